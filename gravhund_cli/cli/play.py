"""The commands that add to a log."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Intent
from gravhund_cli.cli.common import (
    COUNT,
    Command,
    command,
    front_option,
    json_option,
    log_argument,
    pieces_option,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.recording.write import write
from gravhund_cli.render.json import written_json
from gravhund_cli.text.confirmations import commands_to_retype, confirmation, what_next

paw_option = click.option(
    "--paw", metavar="COLOUR", help="The paw print under the front paws, blank, or unknown."
)
landed_option = click.option(
    "--landed", type=COUNT, metavar="FIELD", help="Where the front paws were really put."
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the record.")


def write_command(name: str, *examples: str) -> Callable[[Callable[..., Intent]], Command]:
    """Makes a command of a function that turns its arguments into an intent."""

    def decorate(intend: Callable[..., Intent]) -> Command:
        @wraps(intend)
        def run(console: Console, log: str, as_json: bool, **arguments: Any) -> None:
            write_and_confirm(console, log, intend(**arguments), as_json)

        return command(name, *examples, writes=True)(log_argument(json_option(run)))

    return decorate


def write_and_confirm(console: Console, log: str, intent: Intent, as_json: bool) -> None:
    """Carries out an intent on a log, and says what was written and what comes next."""
    written = write(log, intent, console.attend_to)
    console.attend_to(written.after)
    if as_json:
        console.json(written_json(console.voice, written.after, len(written.before.log.events)))
    else:
        console.prose(confirmation(console.voice, written))
        if isinstance(intent, intents.Undo) and intent.to is not None:
            console.prose(commands_to_retype(console.voice, written))
        console.prose(what_next(console.voice, written.after))
    news = set(written.news)
    console.findings([f for f in written.after.findings if f.is_error or f in news])


@write_command("roll", "roll spil.jsonl 4", "roll spil.jsonl 3 --paw gul")
@click.argument("pips", nargs=-1, required=True, type=int)
@click.option("--player", metavar="PLAYER", help="Who rolled. It is checked against the turn.")
@paw_option
@landed_option
def roll(pips: tuple[int, ...], **flags: Any) -> Intent:
    """All of them are written, or none. It says what to do on the board."""
    if len(pips) > 1 and any(value is not None for value in flags.values()):
        raise WrongUsage("arguments.single_roll")
    return intents.Roll(pips, **flags)


@write_command("field", "field spil.jsonl blå 7 gul", "field spil.jsonl alle 1 r b t gu")
@click.argument("lane", metavar="COLOUR")
@click.argument("number", metavar="FIELD", type=int)
@click.argument("paw", nargs=-1, required=True)
@click.option("--from-roll", type=int, metavar="N", help="The first roll for which it holds.")
def field(lane: str, number: int, paw: tuple[str, ...], **flags: Any) -> Intent:
    """Several paw prints are for FIELD and those after it, and their first letters will do.
    COLOUR may be `alle` or `all`, for lanes that are alike. Each holds from the first roll at
    which a dog landed there unknown, else from now on."""
    return intents.Field(lane, number, paw, **flags)


@write_command("observe", "observe spil.jsonl Alma --front 7")
@click.argument("player")
@front_option
@pieces_option
def observe(player: str, **flags: Any) -> Intent:
    """It is written even if it is wrong, and changes nothing."""
    _need_a_measure(flags)
    return intents.Observe(player, **flags)


@write_command("adjust", "adjust spil.jsonl Alma --front 7")
@click.argument("player")
@front_option
@pieces_option
@reason_option
def adjust(player: str, **flags: Any) -> Intent:
    """The dog is set down there, and does not land."""
    _need_a_measure(flags)
    return intents.Adjust(player, **flags)


def _need_a_measure(flags: dict[str, Any]) -> None:
    if flags["front"] is None and flags["pieces"] is None:
        raise WrongUsage("arguments.one_of", flags=["--front", "--pieces"])


@write_command("skip", "skip spil.jsonl --reason 'henter saft'")
@click.option("--player", metavar="PLAYER", help="Who is skipped. It is checked against the turn.")
@reason_option
def skip(player: str | None, reason: str | None) -> Intent:
    return intents.Skip(player=player, reason=reason)


@write_command("agree", "agree spil.jsonl last_piece keep")
@click.argument("question")
@click.argument("answer")
@click.option("--from-roll", type=int, metavar="N", help="Default: the latest roll.")
@reason_option
def agree(question: str, answer: str, **flags: Any) -> Intent:
    """`gravhund rules explain` lists the questions and their answers. Any other agreement is a
    note or an adjust."""
    return intents.Agree(question, answer, **flags)


@write_command("leave", "leave spil.jsonl Bo --reason sengetid")
@click.argument("player")
@reason_option
def leave(player: str, reason: str | None) -> Intent:
    """The dog has no more turns and cannot be hit. `join` brings it back where it stood."""
    return intents.Leave(player, reason=reason)


@write_command("join", "join spil.jsonl Åse:gul --after Alma")
@click.argument("seat", metavar="NAME[:COLOUR[:AGE]]")
@click.option(
    "--after", metavar="PLAYER", help="Whom they follow clockwise. Default: the last listed."
)
@click.option("--head-start", type=COUNT, metavar="N", help="The new dog begins on field N.")
@click.option("--start-pieces", type=COUNT, metavar="N", help="It begins with N body pieces.")
@reason_option
def join(seat: str, **flags: Any) -> Intent:
    """The turn stays where it is. In the colour of a dog that has left, that dog comes back."""
    return intents.Join(seat, **flags)


@write_command("adopt", "adopt spil.jsonl roll_again_on=6", "adopt spil.jsonl ends=all_home")
@click.argument("setting", metavar="KEY=VALUE")
@reason_option
def adopt(setting: str, reason: str | None) -> Intent:
    """KEY is step_back, who_grows, nothing_to_remove, finish, roll_again_on, start_on, specials,
    own_rules or ends. ends=all_home takes a finished game up again, for the other places."""
    return intents.Adopt(setting, reason=reason)


@write_command("note", "note spil.jsonl 'Pause til æbleskiver'")
@click.argument("text", metavar="TEXT", nargs=-1, required=True)
def note(text: Sequence[str]) -> Intent:
    return intents.Note(" ".join(text))


@write_command("end", "end spil.jsonl --winner Alma")
@click.option("--winner", metavar="PLAYER", help="Who the table says has won.")
def end(winner: str | None) -> Intent:
    """A winning roll ends the game by itself. With no --winner, the game is given up, or those
    who play on after a win stop."""
    return intents.End(winner=winner)
