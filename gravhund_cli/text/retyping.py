"""What an undo took back, as commands to edit and run again."""

from collections.abc import Iterator

from gravhund_cli.game.record import Game
from gravhund_cli.log.events import Adjusted, Event, FieldSeen, Noted, Rolled, Ruled, Skipped
from gravhund_cli.recording.writing import Written
from gravhund_cli.text.voice import Voice
from gravhund_cli.words import UNKNOWN

Command = list[object]


def retyping(voice: Voice, written: Written) -> Iterator[str]:
    game = written.before
    unnamed = {step.event.seq for step in game.rolls if step.ended_on_unknown}
    commands: list[Command] = []
    takes_more_pips = False
    for event in sorted(written.taken_back, key=_when_it_takes_hold):
        if isinstance(event, Rolled):
            flags = _flags(paw=UNKNOWN if event.seq in unnamed else event.paw, landed=event.landed)
            if flags or not takes_more_pips:
                commands.append(["roll"])
            commands[-1] += [event.pips, *flags]
            takes_more_pips = not flags
        elif command := _command(game, event):
            commands.append([*command, *_flags(reason=getattr(event, "reason", None))])
            takes_more_pips = False
    if commands:
        yield voice.say("written.retype")
    shell = voice.grammar.shell
    for name, *arguments in commands:
        typed = (shell(str(argument), is_path=False) for argument in arguments)
        yield " ".join([f"  gravhund {name}", shell(voice.log), *typed])


def _when_it_takes_hold(event: Event) -> tuple[int, int]:
    return (event.since, 0) if isinstance(event, Ruled | FieldSeen) else (event.seq, 1)


def _command(game: Game, event: Event) -> Command | None:
    """A correction is part of its roll, and claims were about the game as it then stood."""
    match event:
        case Skipped():
            return ["skip"]
        case Adjusted():
            return ["adjust", event.player, *_flags(front=event.front, pieces=event.pieces)]
        case Noted():
            return ["note", "--", event.text]
        case Ruled():
            since = game.history.first_roll_from(event.since)
            return ["agree", event.question, event.answer, "--from-roll", since]
        case FieldSeen():
            since = game.history.first_roll_from(event.since)
            return ["field", event.lane, event.field, event.paw, "--from-roll", since]
    return None


def _flags(**options: object) -> Command:
    given = {flag: value for flag, value in options.items() if value is not None}
    return [word for flag, value in given.items() for word in (f"--{flag}", value)]
