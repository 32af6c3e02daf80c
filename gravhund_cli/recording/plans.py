"""From what a table wants to the events that it adds to a game. Nothing here touches a file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.corrections import paw_to_keep
from gravhund_cli.game.game import Game
from gravhund_cli.game.players import check_head_starts, paw_print, player_colour
from gravhund_cli.game.replay import extended
from gravhund_cli.log import events
from gravhund_cli.log.events import Event
from gravhund_cli.recording.claims import claim_winner, claims_to_follow
from gravhund_cli.recording.looking import MendField, SeeBoard, see_board, see_fields, seq_of_roll
from gravhund_cli.recording.mending import Mend, mend, move_rolls
from gravhund_cli.recording.seating import Seat, deal_colours, parse_seat
from gravhund_cli.recording.undoing import undo
from gravhund_cli.recording.vetting import as_logged, check_face, vet
from gravhund_cli.rulesets.loading import parse_setting


@dataclass
class Rolls(Intent):
    """Several, each with its own paw print or miscount."""

    rolls: tuple[intents.Roll, ...]


def planned(game: Game, intent: Intent) -> list[Event]:
    """All that the intent adds to the log, in order. It raises if that may not be written."""
    plan = _PLANNERS[type(intent)](game, intent)
    if not plan:
        return []
    after = extended(game, logged := [as_logged(event) for event in plan])
    # A rewrite checks what it would lose instead, and an undo only brings back what once stood.
    if not (rewrites(intent) or isinstance(intent, intents.Undo)):
        vet(game, plan, after)
    return logged if isinstance(intent, intents.End) else [*logged, *claims_to_follow(game, after)]


def rewrites(intent: Intent) -> bool:
    moves_rolls = isinstance(intent, intents.Correct) and (intent.insert or intent.remove)
    return moves_rolls or isinstance(intent, Mend)


def _rolls(game: Game, wanted: Sequence[intents.Roll]) -> list[Event]:
    """Rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""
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
    tried = extended(game, map(as_logged, rolls), deal=True).steps[len(game.steps) :]
    # Rolls that are left over when the game ends are planned too, and vetting says no.
    in_turn = chain((step.before.turn for step in tried), repeat(game.state.turn))
    return [
        replace(r, player=r.player or next_up) for r, next_up in zip(rolls, in_turn, strict=False)
    ]


def _correct(game: Game, wanted: intents.Correct) -> list[Event]:
    if rewrites(wanted):
        return move_rolls(game, wanted)
    target, pips = game.standing_roll(wanted.roll).seq, check_face(game, wanted.pips)
    landed, reason = wanted.landed, _text(wanted.reason)
    if wanted.paw is None:
        seen = paw_to_keep(game, wanted.roll, pips, landed)
    else:
        seen = paw_print(wanted.paw, game.rules.board)
    return [events.Corrected(target=target, pips=pips, paw=seen, landed=landed, reason=reason)]


def _observe(game: Game, wanted: intents.Observe) -> list[Event]:
    colour = player_colour(wanted.player, game.names)
    return [events.Observed(player=colour, front=wanted.front, pieces=wanted.pieces)]


def _adjust(game: Game, wanted: intents.Adjust) -> list[Event]:
    colour, reason = player_colour(wanted.player, game.names), _text(wanted.reason)
    return [events.Adjusted(player=colour, front=wanted.front, pieces=wanted.pieces, reason=reason)]


def _agree(game: Game, wanted: intents.Agree) -> list[Event]:
    question = _one_of(wanted.question, list(QUESTIONS), "usage.no_such_question")
    answer = _one_of(wanted.answer, list(QUESTIONS[question]), "usage.no_such_answer")
    latest = game.latest_roll or None
    since = seq_of_roll(game, latest if wanted.from_roll is None else wanted.from_roll)
    return [
        events.Ruled(question=question, answer=answer, since=since, reason=_text(wanted.reason))
    ]


def _one_of(word: str, choices: list[str], key: str) -> str:
    found = spelling.find(re.sub("[- ]", "_", word), choices)
    if found is None:
        words = [Message(f"intents.words.{choice}") for choice in choices]
        raise WrongUsage(key, word=spelling.shorten(word), choices=words)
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
    """One who left comes back by name. A newcomer sits last, in the first colour that is free."""
    seat, board, left = parse_seat(wanted.seat), game.rules.board, game.state.race.left
    if seat.colour is None:
        own = (c for c in left if spelling.fold(game.names[c]) == spelling.fold(seat.name))
        free = (colour for colour in board.colours if colour not in game.dogs)
        if (colour := next(own, None) or next(free, None)) is None:
            if not left:
                raise Refusal("refusals.no_free_dog")
            way_out = intents.Join(f"{seat.name}:{min(left)}")
            raise Refusal("refusals.no_new_dog", dog=min(left), name=seat.name, way_out=way_out)
        name = game.names[colour] if colour in left else seat.name
        seat = seat._replace(name=name, colour=colour)
    taken_over = spelling.find(seat.colour or "", left)
    others = [Seat(p.name, p.colour) for p in game.players if p.colour != taken_over]
    *_, player = deal_colours([*others, seat._replace(head_start=wanted.head_start or None)], board)
    check_head_starts([player], board)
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
    return spelling.tidy(text or "") or None


_PLANNERS: dict[type[Intent], Callable[[Game, Any], list[Event]]] = {
    intents.Roll: lambda game, wanted: _rolls(game, [wanted]),
    Rolls: lambda game, wanted: _rolls(game, wanted.rolls),
    intents.Undo: undo,
    intents.Correct: _correct,
    intents.Field: see_fields,
    MendField: see_fields,
    SeeBoard: see_board,
    Mend: mend,
    intents.Leave: _leave,
    intents.Join: _join,
    intents.Adopt: _adopt,
    intents.Observe: _observe,
    intents.Adjust: _adjust,
    intents.Skip: lambda game, wanted: [
        events.Skipped(player=game.state.turn, reason=_text(wanted.reason))
    ],
    intents.Agree: _agree,
    intents.Note: _note,
    intents.End: claim_winner,
}
