"""The commands that add to a log."""

from collections.abc import Sequence

import click

from gravhund_cli.cli.command import COUNT, command, front_option, log_argument, pieces_option
from gravhund_cli.cli.console import Console
from gravhund_cli.game.record import Game
from gravhund_cli.log.events import Event
from gravhund_cli.recording import actions, undoing
from gravhund_cli.recording.writing import Plan, Written, write
from gravhund_cli.text.retyping import retyping
from gravhund_cli.text.written import confirmation, what_next

paw_option = click.option(
    "--paw", metavar="COLOUR", help="The paw print under the front paws, blank, or unknown."
)
landed_option = click.option(
    "--landed", type=COUNT, metavar="FIELD", help="Where the front paws were really put."
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the record.")


def commit(console: Console, log: str, plan: Plan, expected: str | None = None) -> Written:
    """Writes, and then confirms."""

    def attentive_plan(game: Game) -> Sequence[Event]:
        return plan(console.attend_to(game))

    written = write(log, attentive_plan, expected)
    console.prose(confirmation(console.voice, written))
    return written


def _conclude(console: Console, written: Written) -> None:
    console.prose(what_next(console.voice, written.after))
    news = set(map(id, written.news))
    console.findings([f for f in written.after.findings if f.is_error or id(f) in news])


def _run(console: Console, log: str, plan: Plan) -> None:
    _conclude(console, commit(console, log, plan))


@command("roll", "roll spil.jsonl 4", "roll spil.jsonl 3 --paw gul", writes=True)
@log_argument
@click.argument("pips", nargs=-1, required=True, type=int)
@click.option("--player", metavar="PLAYER", help="Who rolled. It is checked against the turn.")
@paw_option
@landed_option
def roll(
    console: Console,
    log: str,
    pips: Sequence[int],
    player: str | None,
    paw: str | None,
    landed: int | None,
) -> None:
    """All of them are written, or none. It says what to do on the board."""
    if len(pips) > 1 and (player, paw, landed) != (None, None, None):
        raise click.UsageError("--player, --paw and --landed go with a single roll.")
    _run(console, log, lambda game: actions.roll(game, pips, player, paw, landed))


@command("undo", "undo spil.jsonl", "undo spil.jsonl --to 11", writes=True)
@log_argument
@click.option("--to", type=int, metavar="ROLL", help="Take back all after that roll.")
@click.option("--line", type=int, metavar="N", help="Take back the event on that line.")
def undo(console: Console, log: str, to: int | None, line: int | None) -> None:
    """Nothing is deleted: the undo is a new line. With --to, the rolls taken back are printed as
    a command to edit, which is how to add a forgotten roll."""
    if to is not None and line is not None:
        raise click.UsageError("Give --to or --line, not both.")
    written = commit(console, log, lambda game: undoing.undo(game, to, line))
    if to is not None:
        console.prose(retyping(console.voice, written))
    _conclude(console, written)


@command("correct", "correct spil.jsonl 12 5", writes=True)
@log_argument
@click.argument("number", metavar="ROLL", type=int)
@click.argument("pips", type=int)
@paw_option
@landed_option
@reason_option
def correct(
    console: Console,
    log: str,
    number: int,
    pips: int,
    paw: str | None,
    landed: int | None,
    reason: str | None,
) -> None:
    """It shows what changed. If the dog really stood where it was recorded, --landed keeps it
    there."""
    _run(console, log, lambda game: actions.correct(game, number, pips, paw, landed, reason))


@command("field", "field spil.jsonl blå 7 gul", writes=True)
@log_argument
@click.argument("lane", metavar="COLOUR")
@click.argument("number", metavar="FIELD", type=int)
@click.argument("paw")
@click.option("--from-roll", type=int, metavar="N", help="The first roll for which it holds.")
def field(
    console: Console, log: str, lane: str, number: int, paw: str, from_roll: int | None
) -> None:
    """It holds from the first roll at which a dog landed there unknown, else from now on."""
    _run(console, log, lambda game: actions.see_field(game, lane, number, paw, from_roll))


@command("observe", "observe spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
def observe(console: Console, log: str, player: str, front: int | None, pieces: int | None) -> None:
    """It is written even if it is wrong, and changes nothing."""
    _need_a_measure(front, pieces)
    _run(console, log, lambda game: actions.observe(game, player, front, pieces))


@command("adjust", "adjust spil.jsonl Alma --front 7", writes=True)
@log_argument
@click.argument("player")
@front_option
@pieces_option
@reason_option
def adjust(
    console: Console,
    log: str,
    player: str,
    front: int | None,
    pieces: int | None,
    reason: str | None,
) -> None:
    """The dog is set down there, and does not land."""
    _need_a_measure(front, pieces)
    _run(console, log, lambda game: actions.adjust(game, player, front, pieces, reason))


def _need_a_measure(front: int | None, pieces: int | None) -> None:
    if front is None and pieces is None:
        raise click.UsageError("Give --front, --pieces or both.")


@command("skip", "skip spil.jsonl --reason 'henter saft'", writes=True)
@log_argument
@reason_option
def skip(console: Console, log: str, reason: str | None) -> None:
    _run(console, log, lambda game: actions.skip(game, reason))


@command("agree", "agree spil.jsonl last_piece keep", writes=True)
@log_argument
@click.argument("question")
@click.argument("answer")
@click.option("--from-roll", type=int, metavar="N", help="Default: the latest roll.")
@reason_option
def agree(
    console: Console,
    log: str,
    question: str,
    answer: str,
    from_roll: int | None,
    reason: str | None,
) -> None:
    """`gravhund rules explain` lists the questions and their answers. Any other agreement is a
    note or an adjust."""
    _run(console, log, lambda game: actions.agree(game, question, answer, from_roll, reason))


@command("note", "note spil.jsonl 'Pause til æbleskiver'", writes=True)
@log_argument
@click.argument("text", metavar="TEXT", nargs=-1, required=True)
def note(console: Console, log: str, text: Sequence[str]) -> None:
    _run(console, log, lambda game: actions.note(" ".join(text)))


@command("end", "end spil.jsonl --winner Alma", writes=True)
@log_argument
@click.option("--winner", metavar="PLAYER", help="Who the table says has won.")
def end(console: Console, log: str, winner: str | None) -> None:
    """A winning roll ends the game by itself. With no --winner, the game is given up."""
    _run(console, log, lambda game: actions.claim_winner(game, winner))
