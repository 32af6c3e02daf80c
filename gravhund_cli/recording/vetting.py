"""Refuses a fault of a new event itself. Errors that it reveals elsewhere are let through."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Corrected, Event, GameEnded, Observed, Rolled, numbered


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


def check_face(game: Game, pips: int | None) -> int:
    if pips is None or pips not in game.rules.die:
        raise Refusal("refusals.impossible_pips", pips=pips, faces=game.rules.faces)
    return pips


def as_logged(event: Event) -> Event:
    """In a plan, an `unknown` paw is leave to go on without knowing. A log has no paw there."""
    if isinstance(event, Rolled | Corrected) and event.paw == UNKNOWN:
        return replace(event, paw=None)
    return event


def vet(before: Game, planned: Sequence[Event], after: Game) -> None:
    errors: dict[int, list[Finding]] = {}
    for finding in after.findings:
        if finding.is_error:
            errors.setdefault(finding.line, []).append(finding)
    steps = {step.event.seq: step for step in after.steps[-len(planned) :]}
    for index, event in enumerate(numbered(planned, before.history.next_seq)):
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
    """A finding says how to mend what is written. This says how to get it written."""
    values, kind = finding.values, Refusal
    way_out: Intent | None = None
    match finding.code:
        case "out_of_turn":
            way_out = intents.Skip()
        case "after_end":
            way_out = intents.Undo(line=game.ending_line)
            if turns.can_play_on(game.state):
                ways = {"play_on": intents.PLAY_ON, "way_out": way_out}
                return Refusal("refusals.after_end.may_play_on", winner=game.winner, **ways)
        case "not_in_game" if values["player"] in game.state.race.left:
            way_out = intents.Join(game.names[values["player"]])
        case "ruling_conflict":
            way_out = intents.Undo(line=values["first_line"])
        case "paw_mismatch":
            kind = PawMismatch
            if game.rules.board.has(values["field"]):
                way_out = intents.Field(values["lane"], values["field"], (values["seen"],))
    facts = {key: value for key, value in values.items() if not isinstance(value, Intent)}
    return kind(finding.key_in("refusals"), **facts, way_out=way_out)


def _check_field_is_known(step: Step, *, alone: bool) -> None:
    if step.ended_on_unknown:
        place = {"lane": step.arrival.dog, "field": step.arrival.after.front, "roll": step.roll}
        if not alone:
            raise UnknownField("refusals.unknown_field_among_many", **place)
        way_out = intents.Roll((step.rolled.pips,), paw=UNKNOWN, landed=step.rolled.landed)
        raise UnknownField("refusals.unknown_field", **place, way_out=way_out)
