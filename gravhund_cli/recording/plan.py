"""Completes the events that an action asks for, and refuses those that break the rules."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import UNKNOWN, Board
from gravhund_cli.game.acts import IMPORT, INSERT, REMOVE
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.game.replay import with_events
from gravhund_cli.log import events
from gravhund_cli.log.events import Corrected, Event, GameEnded, Observed, Rolled, numbered
from gravhund_cli.log.marks import as_one_act, copied_from
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.amendment import Amendment, Paws
from gravhund_cli.recording.claims import End, claims_after_an_update, follow_ups
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import Field, MendField, SeeBoard
from gravhund_cli.recording.mend import Mend, SetUpAnew
from gravhund_cli.recording.play import PLAY_ON, Join, Skip
from gravhund_cli.recording.reimport import Reimport
from gravhund_cli.recording.rolls import Roll, Rolls, as_logged
from gravhund_cli.recording.seats import Seat
from gravhund_cli.recording.undo import Redo, Undo
from gravhund_cli.recording.use import refused_use


def plan(game: Game, action: Action) -> list[Event]:
    """Returns all the events that the action adds to the log, in order and marked as acts.

    Raises if they may not be written.
    """
    if isinstance(action, Amendment) and action.retake is None and (due := to_retake(game, action)):
        raise DecisionsInDoubt("decisions.retake.question", each=due)
    if isinstance(action, Amendment) and paws_are_in_doubt(game, action):
        raise PawsInDoubt("refusals.paws_in_doubt")
    planned = action.plan(game)
    if not planned:
        return []
    if isinstance(action, Amendment):
        for look in action.looks:  # each may change where the dogs land later
            planned += look.plan(with_events(game, planned))
    logged = [as_logged(event) for event in planned]
    if isinstance(action, Redo):
        return logged
    if action == Undo():  # it gives the game as it was, faults and all
        return _marked(game, logged, "undo")
    after = with_events(game, logged)
    is_undo = isinstance(action, Undo)
    # A rewrite checks what it would lose instead, and an undo only brings back what once stood.
    if not (is_rewrite(action) or is_undo):
        check_new_events(game, planned, after)
    if isinstance(action, Reimport):
        logged += claims_after_an_update(game, after)
    elif not isinstance(action, End):  # it brings its own claim
        logged += follow_ups(game, after, with_checks=not is_undo)
    if isinstance(action, Roll | Rolls):  # each roll is an act of its own
        earlier = len(planned) - 1
        return logged[:earlier] + _marked(game, logged[earlier:], "roll", skipping=earlier)
    return _marked(game, logged, _asked_for(action))


def to_retake(game: Game, wanted: Amendment) -> list[Message]:
    """Returns a sentence for each of the table's decisions that would differ if it were made again
    after the amendment."""
    if not any(isinstance(step.event, events.Decided) for step in game.steps):
        return []

    def decisions(*, retake: bool) -> dict[int, Step]:
        tried = replace(wanted, paws="follow", anyway=True, retake=retake)
        after = with_events(game, plan(game, tried))
        steps = (step for step in after.steps if isinstance(step.event, events.Decided))
        return {after.history.first_written(step.event.seq): step for step in steps}

    as_written = {seq: _outcome(step) for seq, step in decisions(retake=False).items()}
    return [
        Message(f"decisions.retake.{'step' if step.table_rule else 'leader'}", step=step)
        for seq, step in decisions(retake=True).items()
        if as_written.get(seq) != _outcome(step)
    ]


def _outcome(decision: Step) -> object:
    assert isinstance(decision.event, events.Decided)
    return decision.event.dogs, decision.event.winner


def paws_are_in_doubt(game: Game, wanted: Amendment) -> bool:
    """Whether the user must still choose if paw prints follow the dogs or stay on their fields."""
    if wanted.paws or not lessons(game):
        return False

    def board_if(paws: Paws) -> Board | None:
        try:
            events = plan(game, replace(wanted, paws=paws, anyway=True))
        except Refusal:  # the write itself will say why, if it is that way
            return None
        return with_events(game, events).rules.board

    followed = board_if("follow")
    return followed != game.rules.board and followed != board_if("stay")


def _asked_for(action: Action) -> str:
    """Returns the word for the action in an act's mark: its command, `insert` or `remove`."""
    if isinstance(action, Correct) and is_rewrite(action):
        return INSERT if action.insert else REMOVE
    if isinstance(action, Reimport):
        return IMPORT
    if isinstance(action, SetUpAnew):
        return "mend"
    return "field" if isinstance(action, MendField | SeeBoard) else action.command()


def _marked(game: Game, act: list[Event], asked: str, *, skipping: int = 0) -> list[Event]:
    """Returns the events marked as one act. A lone event or a winning roll mostly needs no mark."""
    first, *rest = act
    about = game.history.event(first.target) if isinstance(first, events.Voided) else first
    is_plain = (
        not rest
        and not isinstance(about, events.GameEnded)
        and asked not in (INSERT, REMOVE, IMPORT)
    )
    is_a_win = asked == "roll" and [event.type for event in rest] == ["game_ended"]
    if is_plain or is_a_win:
        return act
    return as_one_act(act, asked, game.history.next_seq + skipping)


def is_rewrite(action: Action) -> bool:
    """Whether the action is carried out by voiding events and writing them again."""
    moves_rolls = isinstance(action, Correct) and (action.insert or action.remove)
    return moves_rolls or isinstance(action, Mend | SetUpAnew | Reimport)


class PawsInDoubt(Refusal):
    """A mend moves a landing, and the paw print seen there may follow the dog or stay."""


class DecisionsInDoubt(Refusal):
    """A mend moves the dogs before a decision of the table's, which may be made again."""


class _AboutAField(Refusal):
    @property
    def place(self) -> tuple[str, int]:
        return self.message.values["lane"], self.message.values["field"]


class PawMismatch(_AboutAField):
    """The table saw another paw print than the board has."""

    code = "paw_mismatch"


class UnknownField(_AboutAField):
    """A roll ends on a field that nobody has named."""

    code = "unknown_field"


def check_new_events(before: Game, planned: Sequence[Event], after: Game) -> None:
    """Raises if a new event breaks the rules. Errors that it reveals in older ones are allowed."""
    errors: dict[int, list[Finding]] = {}
    for finding in after.findings:
        if finding.is_error:
            errors.setdefault(finding.line, []).append(finding)
    steps = {step.event.seq: step for step in after.steps[-len(planned) :]}
    for index, event in enumerate(numbered(planned, before.history.next_seq)):
        if copied_from(event):
            continue
        if isinstance(event, Corrected):
            _check_correction(errors.get(after.log.line_of(event.target), []))
        elif not isinstance(event, Observed | GameEnded):  # a claim is a fact, even when wrong
            for finding in errors.get(after.log.line_of(event.seq), []):
                if finding.code == "after_end" and before.turn:
                    raise Refusal("refusals.too_many_rolls", enough=index)
                raise _refusal(finding, after)
        if isinstance(event, Rolled) and event.paw is None:
            _check_field_is_known(steps[event.seq], alone=len(planned) == 1)


def _check_correction(errors_on_the_roll: list[Finding]) -> None:
    for finding in errors_on_the_roll:
        if finding.code == "paw_mismatch":
            on_board = "mend" in finding.values
            key = "refusals.corrected_paw.field" if on_board else "refusals.paw_mismatch.no_field"
            raise PawMismatch(key, **{**finding.values, "correct": None})


def _refusal(finding: Finding, game: Game) -> Refusal:
    """Turns an error in a new event into a refusal, with a suggestion of what to do instead."""
    values, kind = finding.values, Refusal
    way_out: Intent | None = None
    match finding.code:
        case "out_of_turn":
            way_out = Skip()
        case "after_end":
            way_out = Undo(line=game.ending_line)
            if turns.can_play_on(game.state):
                ways = {"play_on": PLAY_ON, "way_out": way_out}
                return Refusal("refusals.after_end.may_play_on", winner=game.winner, **ways)
        case "not_in_game" if values["player"] in game.state.race.left:
            way_out = Join(Seat(game.names[values["player"]]))
        case "impossible_rule" if "player" in values:
            return refused_use(game, values["name"], values["player"])
        case "ruling_conflict":
            way_out = Undo(line=values["first_line"])
        case "paw_mismatch":
            kind = PawMismatch
            if game.rules.board.has(values["field"]):
                way_out = Field(values["lane"], values["field"], (values["seen"],))
    facts = {key: value for key, value in values.items() if not isinstance(value, Intent)}
    return kind(finding.key_in("refusals"), **facts, way_out=way_out)


def _check_field_is_known(step: Step, *, alone: bool) -> None:
    if step.ended_on_unknown:
        place = {"lane": step.arrival.dog, "field": step.arrival.after.front, "roll": step.roll}
        if not alone:
            raise UnknownField("refusals.unknown_field_among_many", **place)
        way_out = Roll((step.rolled.pips,), paw=UNKNOWN, landed=step.rolled.landed)
        raise UnknownField("refusals.unknown_field", **place, way_out=way_out)
