"""From what a table wants to the events that it adds to a game. Nothing here touches a file."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.actions import dealt
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.game.corrections import landings_misread, paw_to_keep
from gravhund_cli.game.game import Game
from gravhund_cli.game.players import lane_colour, paw_print, player_colour
from gravhund_cli.game.replay import extended
from gravhund_cli.log import events
from gravhund_cli.log.events import Event
from gravhund_cli.recording.undoing import undo

Plan = Callable[[Game], Sequence[Event]]
"""The events to add to the game as it stands once the lock is held. They get `seq` in order."""


def plan_for(intent: Intent) -> Plan:
    return lambda game: _PLANNERS[type(intent)](game, intent)


def _roll(game: Game, wanted: intents.Roll) -> list[Event]:
    """Rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""
    named = None if wanted.player is None else player_colour(wanted.player, game.names)
    seen = None if wanted.paw is None else paw_print(wanted.paw, game.rules.board)
    for face in wanted.pips:
        check_face(game, face)
    faces = iter(wanted.pips)
    in_turn = [roll.player for roll in dealt(game.rules, game.state, lambda _: next(faces, None))]
    # Rolls that are left over when the game ends are planned too, and the write path says no.
    return [
        events.Rolled(
            player=named or turn or game.state.turn, pips=face, paw=seen, landed=wanted.landed
        )
        for face, turn in zip_longest(wanted.pips, in_turn)
    ]


def check_face(game: Game, pips: int | None) -> int:
    if pips is None or pips not in game.rules.die:
        raise Refusal("refusals.impossible_pips", pips=pips, faces=game.rules.faces)
    return pips


def _correct(game: Game, wanted: intents.Correct) -> list[Event]:
    target, pips = game.standing_roll(wanted.roll).seq, check_face(game, wanted.pips)
    landed, reason = wanted.landed, _text(wanted.reason)
    if wanted.paw is None:
        seen = paw_to_keep(game, wanted.roll, pips, landed)
    else:
        seen = paw_print(wanted.paw, game.rules.board)
    return [events.Corrected(target=target, pips=pips, paw=seen, landed=landed, reason=reason)]


def _look(game: Game, wanted: intents.Field) -> events.FieldSeen:
    board, field = game.rules.board, wanted.field
    lane, paw = lane_colour(wanted.lane, board, game.names), paw_print(wanted.paw or "?", board)
    if paw == UNKNOWN:
        raise WrongUsage("usage.paw_must_be_known", colours=board.colours)
    if not board.has(field):
        raise WrongUsage("usage.no_such_field", field=field, length=board.length)
    from_roll = wanted.from_roll
    if from_roll is None:
        from_roll = _first_landing_unknown(game, lane, field)
    return events.FieldSeen(lane=lane, field=field, paw=paw, since=_since(game, from_roll))


def _first_landing_unknown(game: Game, lane: str, field: int) -> int | None:
    """Earlier looks at the field are set aside, so that a wrong one is mended by another."""
    looks = (event for event in game.history.standing if isinstance(event, events.FieldSeen))
    if undos := [events.Voided(target=e.seq) for e in looks if (e.lane, e.field) == (lane, field)]:
        game = extended(game, undos)
    landings = ((step.roll, step.unknown_landing) for step in game.rolls)
    return next((n for n, at in landings if at and (at.dog, at.after.front) == (lane, field)), None)


def mend_field(game: Game, wanted: intents.Field) -> list[Event]:
    """Also corrects the rolls from `from_roll` on that saw something else on the field."""
    look = _look(game, wanted)
    misread = (step.rolled for step in landings_misread(game, look))
    mistaken = (
        roll for roll in misread if wanted.from_roll and roll.seq >= look.since and roll.paw
    )
    return [look, *(events.Corrected(target=r.seq, pips=r.pips, landed=r.landed) for r in mistaken)]


def _since(game: Game, from_roll: int | None) -> int:
    """With no roll, or the one yet to come, it holds from now on."""
    if from_roll is None or from_roll == len(game.history.roll_numbers) + 1:
        return game.history.next_seq
    return game.standing_roll(from_roll).seq


def _observe(game: Game, wanted: intents.Observe) -> list[Event]:
    colour = player_colour(wanted.player, game.names)
    return [events.Observed(player=colour, front=wanted.front, pieces=wanted.pieces)]


def _adjust(game: Game, wanted: intents.Adjust) -> list[Event]:
    colour, reason = player_colour(wanted.player, game.names), _text(wanted.reason)
    return [events.Adjusted(player=colour, front=wanted.front, pieces=wanted.pieces, reason=reason)]


def _agree(game: Game, wanted: intents.Agree) -> list[Event]:
    question = _one_of(wanted.question, list(QUESTIONS), "usage.no_such_question")
    answer = _one_of(wanted.answer, list(QUESTIONS[question]), "usage.no_such_answer")
    latest = len(game.rolls) or None
    since = _since(game, latest if wanted.from_roll is None else wanted.from_roll)
    return [
        events.Ruled(question=question, answer=answer, since=since, reason=_text(wanted.reason))
    ]


def _one_of(word: str, choices: list[str], key: str) -> str:
    found = spelling.find(word.replace("-", "_"), choices)
    if found is None:
        nearest = spelling.nearest(word, choices)
        raise WrongUsage(key, word=spelling.shorten(word), choices=choices, nearest=nearest)
    return found


def _note(game: Game, wanted: intents.Note) -> list[Event]:
    if not (remark := _text(wanted.text)):
        raise WrongUsage("usage.empty_note")
    return [events.Noted(text=remark)]


def claim_winner(game: Game, winner: str | None) -> list[Event]:
    """With no winner, the game is given up. A new claim takes the place of any that stand."""
    claim = events.GameEnded(winner=None if winner is None else player_colour(winner, game.names))
    standing = [event for event in game.history.standing if isinstance(event, events.GameEnded)]
    if len(standing) == 1 and claim.winner == standing[0].winner:
        line = game.log.line_of(standing[0].seq)
        if all(finding.line != line for finding in game.findings):
            return []
    return [*(events.Voided(target=event.seq) for event in reversed(standing)), claim]


def _text(text: str | None) -> str | None:
    return spelling.tidy(text or "") or None


_PLANNERS: dict[type[Intent], Callable[[Game, Any], list[Event]]] = {
    intents.Roll: _roll,
    intents.Undo: undo,
    intents.Correct: _correct,
    intents.Field: lambda game, wanted: [_look(game, wanted)],
    intents.Observe: _observe,
    intents.Adjust: _adjust,
    intents.Skip: lambda game, wanted: [
        events.Skipped(player=game.state.turn, reason=_text(wanted.reason))
    ],
    intents.Agree: _agree,
    intents.Note: _note,
    intents.End: lambda game, wanted: claim_winner(game, wanted.winner),
}
