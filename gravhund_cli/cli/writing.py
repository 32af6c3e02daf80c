"""The commands that add to a log."""

from collections.abc import Sequence
from typing import Any

import click

from gravhund_cli.base import intents
from gravhund_cli.base.messages import Intent
from gravhund_cli.cli.command import COUNT, command, front_option, log_argument, pieces_option
from gravhund_cli.cli.console import Console
from gravhund_cli.recording.writing import write
from gravhund_cli.text.retyping import retyping
from gravhund_cli.text.written import confirmation, what_next

paw_option = click.option(
    "--paw", metavar="COLOUR", help="The paw print under the front paws, blank, or unknown."
)
landed_option = click.option(
    "--landed", type=COUNT, metavar="FIELD", help="Where the front paws were really put."
)
anyway_option = click.option(
    "--anyway",
    is_flag=True,
    help="Go on, though a roll or a paw print no longer fits and is left out.",
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the record.")


def write_and_confirm(console: Console, log: str, intent: Intent) -> None:
    """Writes, and then confirms."""
    written = write(log, intent, console.attend_to)
    console.attend_to(written.after)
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
    write_and_confirm(console, log, intents.Roll(pips, **flags))


@command("undo", "undo spil.jsonl", "undo spil.jsonl --to 11", writes=True)
@log_argument
@click.option("--to", type=int, metavar="ROLL", help="Take back all after that roll.")
@click.option("--line", type=int, metavar="N", help="Take back the event on that line.")
def undo(console: Console, log: str, **flags: Any) -> None:
    """Nothing is deleted: the undo is a new line. With --to, what is taken back is printed as
    commands to edit."""
    if None not in flags.values():
        raise click.UsageError("Give --to or --line, not both.")
    write_and_confirm(console, log, intents.Undo(**flags))


@command("correct", "correct spil.jsonl 12 5", "correct spil.jsonl 4 5 --insert", writes=True)
@log_argument
@click.argument("number", metavar="ROLL", type=int)
@click.argument("pips", type=int, required=False)
@paw_option
@landed_option
@click.option("--insert", is_flag=True, help="A forgotten roll becomes number ROLL.")
@click.option("--remove", is_flag=True, help="Roll ROLL was written twice, and goes. Give no PIPS.")
@anyway_option
@reason_option
def correct(console: Console, log: str, number: int, pips: int | None, **flags: Any) -> None:
    """It shows what changed. If the dog really stood where it was recorded, --landed keeps it
    there. After --insert or --remove, later rolls go to the players whose turns they really were,
    with their paw prints."""
    if flags["remove"] and (
        flags["insert"] or (pips, flags["paw"], flags["landed"]) != (None,) * 3
    ):
        raise click.UsageError("--remove takes only the roll's number.")
    if pips is None and not flags["remove"]:
        raise click.UsageError("Missing argument 'PIPS'.")
    write_and_confirm(console, log, intents.Correct(number, pips, **flags))


@command("field", "field spil.jsonl blå 7 gul", "field spil.jsonl alle 1 r b t gu", writes=True)
@log_argument
@click.argument("lane", metavar="COLOUR")
@click.argument("number", metavar="FIELD", type=int)
@click.argument("paw", nargs=-1, required=True)
@click.option("--from-roll", type=int, metavar="N", help="The first roll for which it holds.")
def field(
    console: Console, log: str, lane: str, number: int, paw: tuple[str, ...], **flags: Any
) -> None:
    """Several paw prints are for FIELD and those after it, and their first letters will do.
    COLOUR may be `alle` or `all`, for lanes that are alike. Each holds from the first roll at
    which a dog landed there unknown, else from now on."""
    write_and_confirm(console, log, intents.Field(lane, number, paw, **flags))


@command("observe", "observe spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
def observe(console: Console, log: str, player: str, **flags: Any) -> None:
    """It is written even if it is wrong, and changes nothing."""
    _need_a_measure(flags)
    write_and_confirm(console, log, intents.Observe(player, **flags))


@command("adjust", "adjust spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
@reason_option
def adjust(console: Console, log: str, player: str, **flags: Any) -> None:
    """The dog is set down there, and does not land."""
    _need_a_measure(flags)
    write_and_confirm(console, log, intents.Adjust(player, **flags))


def _need_a_measure(flags: dict[str, Any]) -> None:
    if flags["front"] is None and flags["pieces"] is None:
        raise click.UsageError("Give --front, --pieces or both.")


@command("skip", "skip spil.jsonl --reason 'henter saft'", writes=True)
@log_argument
@reason_option
def skip(console: Console, log: str, reason: str | None) -> None:
    write_and_confirm(console, log, intents.Skip(reason=reason))


@command("agree", "agree spil.jsonl last_piece keep", writes=True)
@log_argument
@click.argument("question")
@click.argument("answer")
@click.option("--from-roll", type=int, metavar="N", help="Default: the latest roll.")
@reason_option
def agree(console: Console, log: str, question: str, answer: str, **flags: Any) -> None:
    """`gravhund rules explain` lists the questions and their answers. Any other agreement is a
    note or an adjust."""
    write_and_confirm(console, log, intents.Agree(question, answer, **flags))


@command("leave", "leave spil.jsonl Bo --reason sengetid", writes=True)
@log_argument
@click.argument("player")
@reason_option
def leave(console: Console, log: str, player: str, reason: str | None) -> None:
    """The dog has no more turns and cannot be hit. `join` brings it back where it stood."""
    write_and_confirm(console, log, intents.Leave(player, reason=reason))


@command("join", "join spil.jsonl Åse:gul --after Alma", writes=True)
@log_argument
@click.argument("seat", metavar="NAME[:COLOUR[:AGE]]")
@click.option(
    "--after", metavar="PLAYER", help="Whom they follow clockwise. Default: the last listed."
)
@click.option("--head-start", type=COUNT, metavar="N", help="The new dog begins on field N.")
@reason_option
def join(console: Console, log: str, seat: str, **flags: Any) -> None:
    """The turn stays where it is. In the colour of a dog that has left, that dog comes back."""
    write_and_confirm(console, log, intents.Join(seat, **flags))


@command("adopt", "adopt spil.jsonl roll_again_on=6", "adopt spil.jsonl ends=all_home", writes=True)
@log_argument
@click.argument("setting", metavar="KEY=VALUE")
@reason_option
def adopt(console: Console, log: str, setting: str, reason: str | None) -> None:
    """KEY is step_back, who_grows, nothing_to_remove, finish, roll_again_on, start_on, specials or
    ends. ends=all_home takes a finished game up again, for the other places."""
    write_and_confirm(console, log, intents.Adopt(setting, reason=reason))


@command("note", "note spil.jsonl 'Pause til æbleskiver'", writes=True)
@log_argument
@click.argument("text", metavar="TEXT", nargs=-1, required=True)
def note(console: Console, log: str, text: Sequence[str]) -> None:
    write_and_confirm(console, log, intents.Note(" ".join(text)))


@command("end", "end spil.jsonl --winner Alma", writes=True)
@log_argument
@click.option("--winner", metavar="PLAYER", help="Who the table says has won.")
def end(console: Console, log: str, winner: str | None) -> None:
    """A winning roll ends the game by itself. With no --winner, the game is given up, or those
    who play on after a win stop."""
    write_and_confirm(console, log, intents.End(winner=winner))
