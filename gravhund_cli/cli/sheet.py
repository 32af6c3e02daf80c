"""`sheet`: write an empty score sheet."""

from pathlib import Path

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import create_file
from gravhund_cli.cli.asking import say_which_board, with_a_board
from gravhund_cli.cli.common import FILE, command
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.recording.seats import Seat
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder
from gravhund_cli.recording.write import check_creatable, create_log, header_for
from gravhund_cli.render import blank_sheet


@command(
    "sheet",
    "sheet ark.xlsx --player Alma --player Søren --board vores.yaml",
    "sheet ark.html --rules hurtig --fields 20",
    writes=True,
)
@click.argument("file", type=FILE)
@setup_options
def sheet(console: Console, file: str, setup: SetupAnswers) -> None:
    """FILE is .xlsx to type in and import, or .html to print. With no players, the names are left
    open. With no board named it takes the folder's, as `new` does."""
    write = blank_sheet.WRITERS.get(Path(file).suffix.lower())
    if write is None:
        raise WrongUsage("sheets.blank.which_kind", file=file)
    check_creatable(file)
    builder = with_a_board(console, SetupBuilder(setup), file)
    has_names = bool(builder.seats)
    if not has_names:
        builder = builder.answered(players=tuple(map(Seat, builder.rules.board.colours)))
    game = console.attend_to(create_log(file, [header_for(builder.setup())], dry_run=True))
    create_file(file, write(console.voice, game, has_names))
    say_which_board(console, builder)
    key = "to_type_in" if write is blank_sheet.as_workbook else "to_print"
    console.say(f"sheets.blank.{key}", file=file)
