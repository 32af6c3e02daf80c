"""From an intent to the events that it adds to a game, and the refusal of those at fault."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.intents import Mend, MendField, Rolls, Run, Seat, SeeBoard
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import find_word, normalise, shorten, tidy
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import UNKNOWN, Board
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.acts import IMPORT, INSERT, REMOVE
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.lookup import check_face, check_handicaps, paw_print, player_colour
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.game.replay import with_events
from gravhund_cli.log import events
from gravhund_cli.log.events import Corrected, Event, GameEnded, Observed, Rolled, numbered
from gravhund_cli.log.marks import as_one_act, copied_from
from gravhund_cli.recording.fields import see_board, see_fields, seq_of_roll
from gravhund_cli.recording.follow_ups import claim_winner, claims_after_an_update, follow_ups
from gravhund_cli.recording.mend import SetUpAnew, correct, mend, set_up_anew
from gravhund_cli.recording.reimport import Reimport, reimport
from gravhund_cli.recording.setup import check_seats, deal_colours, parse_seat
from gravhund_cli.recording.undo import undo
from gravhund_cli.rulesets.loader import parse_setting


def plan(game: Game, intent: Intent) -> list[Event]:
    """Returns all the events that the intent adds to the log, in order and marked as acts.

    Raises if they may not be written.
    """
    if isinstance(intent, intents.Correct | Mend) and paws_are_in_doubt(game, intent):
        raise PawsInDoubt("refusals.paws_in_doubt")
    planned = _PLANNERS[type(intent)](game, intent)
    if not planned:
        return []
    if isinstance(intent, intents.Correct | Mend):
        for look in intent.looks:  # each may change where the dogs land later
            planned += see_fields(with_events(game, planned), look)
    logged = [as_logged(event) for event in planned]
    if intent == intents.Undo():  # it gives the game as it was, faults and all
        return _marked(game, logged, "undo")
    after = with_events(game, logged)
    is_undo = isinstance(intent, intents.Undo)
    # A rewrite checks what it would lose instead, and an undo only brings back what once stood.
    if not (is_rewrite(intent) or is_undo):
        check_new_events(game, planned, after)
    if isinstance(intent, Reimport):
        logged += claims_after_an_update(game, after)
    elif not isinstance(intent, intents.End):  # it brings its own claim
        logged += follow_ups(game, after, with_checks=not is_undo)
    if isinstance(intent, intents.Roll | Rolls):  # each roll is an act of its own
        earlier = len(planned) - 1
        return logged[:earlier] + _marked(game, logged[earlier:], "roll", skipping=earlier)
    return _marked(game, logged, _asked_for(intent))


def paws_are_in_doubt(game: Game, wanted: intents.Correct | Mend) -> bool:
    """Whether the board depends on where the table looked for paw prints, and it has not said."""
    if wanted.paws or not lessons(game):
        return False

    def board_if(paws: intents.Paws) -> Board | None:
        try:
            events = plan(game, replace(wanted, paws=paws, anyway=True))
        except Refusal:  # the write itself will say why, if it is that way
            return None
        return with_events(game, events).rules.board

    followed = board_if("follow")
    return followed != game.rules.board and followed != board_if("stay")


def _asked_for(intent: Intent) -> str:
    """Returns the word for the intent in an act's mark: its command, `insert` or `remove`."""
    if isinstance(intent, intents.Correct) and is_rewrite(intent):
        return INSERT if intent.insert else REMOVE
    if isinstance(intent, Reimport):
        return IMPORT
    if isinstance(intent, SetUpAnew):
        return "mend"
    return "field" if isinstance(intent, MendField | SeeBoard) else type(intent).__name__.lower()


def _marked(game: Game, act: list[Event], asked: str, *, skipping: int = 0) -> list[Event]:
    """Returns the events of an act, marked unless they plainly are one without."""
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


def is_rewrite(intent: Intent) -> bool:
    """Whether the intent is carried out by voiding events and writing them again."""
    moves_rolls = isinstance(intent, intents.Correct) and (intent.insert or intent.remove)
    return moves_rolls or isinstance(intent, Mend | SetUpAnew | Reimport)


def _rolls(game: Game, wanted: Sequence[intents.Roll]) -> list[Event]:
    """Returns rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""
    rolls: list[events.Rolled] = []
    for roll in wanted:
        named = None if roll.player is None else player_colour(roll.player, game.names)
        seen = None if roll.paw is None else paw_print(roll.paw, game.rules.board)
        for pips in roll.pips:
            rolls.append(
                events.Rolled(
                    player=named or "", pips=check_face(game, pips), paw=seen, landed=roll.landed
                )
            )
    tried = with_events(game, map(as_logged, rolls), deal=True).steps[len(game.steps) :]
    # Rolls that are left over when the game ends are planned too, and vetting says no.
    in_turn = chain((step.before.turn for step in tried), repeat(game.state.turn))
    return [
        replace(r, player=r.player or next_up) for r, next_up in zip(rolls, in_turn, strict=False)
    ]


def _observe(game: Game, wanted: intents.Observe) -> list[Event]:
    colour = player_colour(wanted.player, game.names)
    return [events.Observed(player=colour, front=wanted.front, pieces=wanted.pieces)]


def _adjust(game: Game, wanted: intents.Adjust) -> list[Event]:
    colour, reason = player_colour(wanted.player, game.names), _text(wanted.reason)
    return [events.Adjusted(player=colour, front=wanted.front, pieces=wanted.pieces, reason=reason)]


def _skip(game: Game, wanted: intents.Skip) -> list[Event]:
    colour = game.state.turn if wanted.player is None else player_colour(wanted.player, game.names)
    return [events.Skipped(player=colour, reason=_text(wanted.reason))]


def _agree(game: Game, wanted: intents.Agree) -> list[Event]:
    question = _one_of(wanted.question, list(QUESTIONS), "usage.no_such_question")
    answer = _one_of(wanted.answer, list(QUESTIONS[question]), "usage.no_such_answer")
    latest = game.latest_roll or None
    since = seq_of_roll(game, latest if wanted.from_roll is None else wanted.from_roll)
    return [
        events.Ruled(question=question, answer=answer, since=since, reason=_text(wanted.reason))
    ]


def _one_of(word: str, choices: list[str], key: str) -> str:
    found = find_word(re.sub("[- ]", "_", word), choices)
    if found is None:
        words = [Message(f"intents.words.{choice}") for choice in choices]
        raise WrongUsage(key, word=shorten(word), choices=words)
    return found


def _note(game: Game, wanted: intents.Note) -> list[Event]:
    if not (remark := _text(wanted.text)):
        raise WrongUsage("usage.empty_note")
    return [events.Noted(text=remark)]


def _leave(game: Game, wanted: intents.Leave) -> list[Event]:
    return [
        events.Left(player=player_colour(wanted.player, game.names), reason=_text(wanted.reason))
    ]


def _join(game: Game, wanted: intents.Join) -> list[Event]:
    """Returns a joining. One who left comes back by name, and a newcomer sits last, in the first
    free colour."""
    board, left = game.rules.board, game.state.race.left
    # An earlier release let a name hold a colon.
    seat = Seat(wanted.seat) if wanted.seat in game.names.values() else parse_seat(wanted.seat)
    if seat.colour is None:
        own = (c for c in left if normalise(game.names[c]) == normalise(seat.name))
        free = (colour for colour in board.colours if colour not in game.dogs)
        if (colour := next(own, None) or next(free, None)) is None:
            if not left:
                raise Refusal("refusals.no_free_dog")
            for player in game.players:  # else the way out would be refused in its turn
                check_seats([seat, Seat(player.name)])
            way_out = intents.Join(f"{seat.name}:{min(left)}")
            raise Refusal("refusals.no_new_dog", dog=min(left), name=seat.name, way_out=way_out)
        name = game.names[colour] if colour in left else seat.name
        seat = seat._replace(name=name, colour=colour)
    taken_over = find_word(seat.colour or "", left)
    others = [Seat(p.name, p.colour) for p in game.players if p.colour != taken_over]
    pieces = None if wanted.start_pieces == game.rules.start_pieces else wanted.start_pieces
    seat = seat._replace(head_start=wanted.head_start or None, start_pieces=pieces)
    *_, player = deal_colours([*others, seat], board)
    check_handicaps([player], game.rules)
    after = others[-1].colour if wanted.after is None else wanted.after
    return [
        events.Joined(
            **vars(player),
            after=player_colour(after or "", game.names),
            reason=_text(wanted.reason),
        )
    ]


def _adopt(game: Game, wanted: intents.Adopt) -> list[Event]:
    key, value = parse_setting(wanted.setting)
    if key in QUESTIONS:
        raise WrongUsage("usage.agree_instead", key=key, agree=intents.Agree(key, str(value)))
    if key not in ADOPTABLE:
        mend = Run("mend", "--set", wanted.setting)
        raise WrongUsage("usage.mend_instead", key=key, keys=ADOPTABLE, mend=mend)
    if game.turn and not game.rules.with_house_rule(key, value).differences(game.rules):
        return []
    return [events.Adopted(rule=key, value=value, reason=_text(wanted.reason))]


def _text(text: str | None) -> str | None:
    return tidy(text or "") or None


_PLANNERS: dict[type[Intent], Callable[[Game, Any], list[Event]]] = {
    intents.Roll: lambda game, wanted: _rolls(game, [wanted]),
    Rolls: lambda game, wanted: _rolls(game, wanted.rolls),
    intents.Undo: undo,
    intents.Correct: correct,
    intents.Field: see_fields,
    MendField: see_fields,
    SeeBoard: see_board,
    Mend: mend,
    SetUpAnew: set_up_anew,
    Reimport: reimport,
    intents.Leave: _leave,
    intents.Join: _join,
    intents.Adopt: _adopt,
    intents.Adoptions: lambda game, wanted: [e for one in wanted.each for e in _adopt(game, one)],
    intents.Observe: _observe,
    intents.Adjust: _adjust,
    intents.Adjustments: lambda game, wanted: [
        e for one in wanted.each for e in _adjust(game, one)
    ],
    intents.Skip: _skip,
    intents.Agree: _agree,
    intents.Note: _note,
    intents.End: claim_winner,
}


class PawsInDoubt(Refusal):
    """A mend moves a landing, and the paw print seen there may follow the dog or stay."""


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


def as_logged(event: Event) -> Event:
    """Returns the event as a log holds it. In a plan, an `unknown` paw is leave to go on without
    knowing."""
    if isinstance(event, Rolled | Corrected) and event.paw == UNKNOWN:
        return replace(event, paw=None)
    return event


def check_new_events(before: Game, planned: Sequence[Event], after: Game) -> None:
    """Refuses a fault of a new event itself. Errors that it reveals elsewhere are let through."""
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
    """Returns the refusal for a finding. That says how to mend what is written, and this how to get
    it written."""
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
