"""What an undo took back, as commands to edit and run again."""

from collections.abc import Iterator

from gravhund_cli.base import intents
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game
from gravhund_cli.game.statements import setting_text
from gravhund_cli.log.events import (
    Adjusted,
    Adopted,
    Event,
    FieldSeen,
    Joined,
    Left,
    Noted,
    Rolled,
    Ruled,
    Skipped,
)
from gravhund_cli.recording.writing import Written
from gravhund_cli.text.voice import Voice


def retyping(voice: Voice, written: Written) -> Iterator[str]:
    game = written.before
    unnamed = {step.event.seq for step in game.rolls if step.ended_on_unknown}
    commands: list[Intent] = []
    for event in sorted(written.taken_back, key=_when_it_takes_hold):
        intent = _intent_behind(game, event, unnamed)
        if commands and (earlier := _bare_pips(commands[-1])) and (more := _bare_pips(intent)):
            commands[-1] = intents.Roll(earlier + more)
        elif intent:
            commands.append(intent)
    if commands:
        yield voice.say("written.retype")
    yield from map(voice.command, commands)


def _when_it_takes_hold(event: Event) -> tuple[int, int]:
    return (event.since, 0) if isinstance(event, Ruled | FieldSeen) else (event.seq, 1)


def _bare_pips(intent: Intent | None) -> tuple[int, ...]:
    return (
        intent.pips
        if isinstance(intent, intents.Roll) and intent == intents.Roll(intent.pips)
        else ()
    )


def _intent_behind(game: Game, event: Event, unnamed: set[int]) -> Intent | None:
    """A correction is part of its roll, and claims were about the game as it then stood."""
    match event:
        case Rolled():
            paw = UNKNOWN if event.seq in unnamed else event.paw
            return intents.Roll((event.pips,), paw=paw, landed=event.landed)
        case Skipped():
            return intents.Skip(reason=event.reason)
        case Adjusted():
            return intents.Adjust(
                event.player, front=event.front, pieces=event.pieces, reason=event.reason
            )
        case Noted():
            return intents.Note(event.text)
        case Ruled():
            since = game.history.first_roll_from(event.since)
            return intents.Agree(event.question, event.answer, from_roll=since, reason=event.reason)
        case FieldSeen():
            since = game.history.first_roll_from(event.since)
            return intents.Field(event.lane, event.field, (event.paw,), from_roll=since)
        case Left():
            return intents.Leave(event.player, reason=event.reason)
        case Joined():
            seat = f"{event.name}:{event.colour}" + ("" if event.age is None else f":{event.age}")
            return intents.Join(
                seat, after=event.after, head_start=event.head_start, reason=event.reason
            )
        case Adopted():
            return intents.Adopt(setting_text(event.rule, event.value), reason=event.reason)
    return None
