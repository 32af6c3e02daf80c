"""The commands that would enter again what an undo took back."""

from collections.abc import Iterator
from typing import assert_never

from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.decisions import moves_in
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import (
    Adjusted,
    Adopted,
    Corrected,
    Decided,
    Event,
    FieldSeen,
    GameEnded,
    GameStarted,
    Joined,
    Left,
    Noted,
    Observed,
    Rolled,
    Ruled,
    SetupCorrected,
    Skipped,
    Voided,
)
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.fields import Field
from gravhund_cli.recording.play import Adjust, Adopt, Agree, Join, Leave, Note, Observe, Skip
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.seats import Seat
from gravhund_cli.recording.use import Use
from gravhund_cli.recording.write import Written
from gravhund_cli.rulesets.loader import Choice
from gravhund_cli.text.voice import Voice


def commands_to_retype(voice: Voice, written: Written) -> Iterator[str]:
    """Yields the commands that would enter again what an undo took back."""
    game = written.before
    unnamed = {step.event.seq for step in game.rolls if step.ended_on_unknown}
    commands: list[Intent] = []
    for event in sorted(written.change.dropped, key=_when_it_takes_hold):
        intent = _intent_behind(game, event, unnamed)
        earlier = _bare_pips(commands[-1]) if commands else ()
        more = _bare_pips(intent)
        if earlier and more:
            commands[-1] = Roll(earlier + more)
        elif intent:
            commands.append(intent)
    if commands:
        yield voice.say("written.retype")
    yield from map(voice.command, commands)


def _when_it_takes_hold(event: Event) -> tuple[int, int]:
    """Returns a sort key that puts a ruling or a look just before the first event that it
    covers."""
    return (event.since, 0) if isinstance(event, Ruled | FieldSeen) else (event.seq, 1)


def _bare_pips(intent: Intent | None) -> tuple[int, ...]:
    """Returns the pips of a roll that gives nothing else, and no pips for any other intent."""
    if isinstance(intent, Roll) and intent == Roll(intent.pips):
        return intent.pips
    return ()


def _intent_behind(game: Game, event: Event, unnamed: set[int]) -> Intent | None:  # noqa: C901
    """Returns the intent that would enter the event again, or None if it is not to be retyped.

    A correction is part of its roll, and a claim follows by itself unless it stopped play.
    `unnamed` holds the `seq` of each roll that ended on an unknown field.
    """
    match event:
        case Rolled():
            paw = UNKNOWN if event.seq in unnamed else event.paw
            return Roll((event.pips,), paw=paw, landed=event.landed)
        case Skipped():
            return Skip(reason=event.reason)
        case Adjusted():
            return Adjust(event.player, front=event.front, pieces=event.pieces, reason=event.reason)
        case Noted():
            return Note(event.text)
        case Ruled():
            since = game.history.first_roll_from(event.since)
            return Agree(event.question, event.answer, from_roll=since, reason=event.reason)
        case FieldSeen():
            since = game.history.first_roll_from(event.since)
            return Field(event.lane, event.field, (event.paw,), from_roll=since)
        case Left():
            return Leave(event.player, reason=event.reason)
        case Joined():
            return Join(
                Seat(event.name, event.colour, event.age),
                after=event.after,
                head_start=event.head_start,
                start_pieces=event.start_pieces,
                reason=event.reason,
            )
        case Adopted():
            return Adopt(Choice(event.rule, event.value), reason=event.reason)
        case Decided(rule=str(rule), player=str(player)):
            dog = tuple(moves_in(event))
            return Use(
                rule,
                player=player,
                dog=dog,
                turn=event.turn,
                winner=event.winner,
                reason=event.reason,
            )
        case Decided():
            return End(leader=True, winner=event.winner)
        case Observed():
            return Observe(event.player, front=event.front, pieces=event.pieces)
        case GameEnded():
            return End() if game.ending and game.ending.event is event else None
        case Corrected() | Voided() | GameStarted() | SetupCorrected():
            return None
        case _:
            assert_never(event)
