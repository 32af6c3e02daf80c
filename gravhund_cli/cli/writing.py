"""The commands that add to a log."""

from collections.abc import Sequence
from typing import Any

import click

from gravhund_cli.base import intents
from gravhund_cli.base.messages import Intent
from gravhund_cli.cli.command import COUNT, command, front_option, log_argument, pieces_option
from gravhund_cli.cli.console import Console
from gravhund_cli.recording.plans import plan_for
from gravhund_cli.recording.writing import write
from gravhund_cli.text.retyping import retyping
from gravhund_cli.text.written import confirmation, what_next

paw_option = click.option(
    "--paw", metavar="COLOUR", help="The paw print under the front paws, blank, or unknown."
)
landed_option = click.option(
    "--landed", type=COUNT, metavar="FIELD", help="Where the front paws were really put."
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the record.")


def _write(console: Console, log: str, intent: Intent) -> None:
    """Writes, and then confirms."""
    written = write(log, lambda game: plan_for(intent)(console.attend_to(game)))
    console.prose(confirmation(console.voice, written))
    if isinstance(intent, intents.Undo) and intent.to is not None:
        console.prose(retyping(console.voice, written))
    console.prose(what_next(console.voice, written.after))
    news = set(written.news)
    console.findings([f for f in written.after.findings if f.is_error or f in news])


@command("roll", "roll spil.jsonl 4", "roll spil.jsonl 3 --paw gul", writes=True)
@log_argument
@click.argument("pips", nargs=-1, required=True, type=int)
@click.option("--player", metavar="PLAYER", help="Who rolled. It is checked against the turn.")
@paw_option
@landed_option
def roll(console: Console, log: str, pips: tuple[int, ...], **flags: Any) -> None:
    """All of them are written, or none. It says what to do on the board."""
    if len(pips) > 1 and any(value is not None for value in flags.values()):
        raise click.UsageError("--player, --paw and --landed go with a single roll.")
    _write(console, log, intents.Roll(pips, **flags))


@command("undo", "undo spil.jsonl", "undo spil.jsonl --to 11", writes=True)
@log_argument
@click.option("--to", type=int, metavar="ROLL", help="Take back all after that roll.")
@click.option("--line", type=int, metavar="N", help="Take back the event on that line.")
def undo(console: Console, log: str, **flags: Any) -> None:
    """Nothing is deleted: the undo is a new line. With --to, the rolls taken back are printed as
    a command to edit, which is how to add a forgotten roll."""
    if None not in flags.values():
        raise click.UsageError("Give --to or --line, not both.")
    _write(console, log, intents.Undo(**flags))


@command("correct", "correct spil.jsonl 12 5", writes=True)
@log_argument
@click.argument("number", metavar="ROLL", type=int)
@click.argument("pips", type=int)
@paw_option
@landed_option
@reason_option
def correct(console: Console, log: str, number: int, pips: int, **flags: Any) -> None:
    """It shows what changed. If the dog really stood where it was recorded, --landed keeps it
    there."""
    _write(console, log, intents.Correct(number, pips, **flags))


@command("field", "field spil.jsonl blå 7 gul", writes=True)
@log_argument
@click.argument("lane", metavar="COLOUR")
@click.argument("number", metavar="FIELD", type=int)
@click.argument("paw")
@click.option("--from-roll", type=int, metavar="N", help="The first roll for which it holds.")
def field(console: Console, log: str, lane: str, number: int, paw: str, **flags: Any) -> None:
    """It holds from the first roll at which a dog landed there unknown, else from now on."""
    _write(console, log, intents.Field(lane, number, paw, **flags))


@command("observe", "observe spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
def observe(console: Console, log: str, player: str, **flags: Any) -> None:
    """It is written even if it is wrong, and changes nothing."""
    _need_a_measure(flags)
    _write(console, log, intents.Observe(player, **flags))


@command("adjust", "adjust spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
@reason_option
def adjust(console: Console, log: str, player: str, **flags: Any) -> None:
    """The dog is set down there, and does not land."""
    _need_a_measure(flags)
    _write(console, log, intents.Adjust(player, **flags))


def _need_a_measure(flags: dict[str, Any]) -> None:
    if flags["front"] is None and flags["pieces"] is None:
        raise click.UsageError("Give --front, --pieces or both.")


@command("skip", "skip spil.jsonl --reason 'henter saft'", writes=True)
@log_argument
@reason_option
def skip(console: Console, log: str, reason: str | None) -> None:
    _write(console, log, intents.Skip(reason=reason))


@command("agree", "agree spil.jsonl last_piece keep", writes=True)
@log_argument
@click.argument("question")
@click.argument("answer")
@click.option("--from-roll", type=int, metavar="N", help="Default: the latest roll.")
@reason_option
def agree(console: Console, log: str, question: str, answer: str, **flags: Any) -> None:
    """`gravhund rules explain` lists the questions and their answers. Any other agreement is a
    note or an adjust."""
    _write(console, log, intents.Agree(question, answer, **flags))


@command("note", "note spil.jsonl 'Pause til æbleskiver'", writes=True)
@log_argument
@click.argument("text", metavar="TEXT", nargs=-1, required=True)
def note(console: Console, log: str, text: Sequence[str]) -> None:
    _write(console, log, intents.Note(" ".join(text)))


@command("end", "end spil.jsonl --winner Alma", writes=True)
@log_argument
@click.option("--winner", metavar="PLAYER", help="Who the table says has won.")
def end(console: Console, log: str, winner: str | None) -> None:
    """A winning roll ends the game by itself. With no --winner, the game is given up."""
    _write(console, log, intents.End(winner=winner))
