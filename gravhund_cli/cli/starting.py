"""The commands that prepare a game: `new` and `sheet`."""

from dataclasses import replace
from pathlib import Path

import click

from gravhund_cli.base.dates import one_date
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import create_file
from gravhund_cli.cli.command import FILE, command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import date_option, setup_options
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.recording.writing import check_creatable, create, header_for
from gravhund_cli.render.json_objects import written_json
from gravhund_cli.text.written import introduction, lapsed_rulings


@command(
    "new",
    "new spil.jsonl --player Alma:rød:5 --player Søren:blå:38",
    "new spil2.jsonl --like spil.jsonl",
    writes=True,
)
@log_argument
@setup_options
@date_option
@json_option
def new(console: Console, log: str, flags: SetupFlags, date: str | None, as_json: bool) -> None:
    """With no board chosen it takes our example board, which is not the publisher's."""
    check_creatable(log)
    game = console.attend_to(create(log, [header_for(flags.setup(), one_date(date))]))
    if as_json:
        console.json(written_json(console.voice, game))
    else:
        console.say("written.created")
        console.prose(introduction(console.voice, game))
    console.aside(lapsed_rulings(console.voice, flags.earlier, game))
    if not flags.board_is_chosen:
        console.warn("setup.example_board")


@command(
    "sheet",
    "sheet ark.xlsx --player Alma --player Søren",
    "sheet ark.html --rules hurtig",
    writes=True,
)
@click.argument("file", type=FILE)
@setup_options
def sheet(console: Console, file: str, flags: SetupFlags) -> None:
    """FILE is .xlsx to type in and import, or .html to print. With no players, the names are left
    open."""
    from gravhund_cli.render import blank_sheet  # its libraries are slow to load

    write = blank_sheet.WRITERS.get(Path(file).suffix.lower())
    if write is None:
        raise WrongUsage("sheets.blank.which_kind", file=file)
    check_creatable(file)
    has_names = bool(flags.seats)
    setup = (flags if has_names else replace(flags, players=flags.rules.board.colours)).setup()
    game = console.attend_to(create(file, [header_for(setup)], dry_run=True))
    create_file(file, write(console.voice, game, has_names))
    key = "to_type_in" if write is blank_sheet.as_workbook else "to_print"
    console.say(f"sheets.blank.{key}", file=file)
    if not flags.board_is_chosen:
        console.warn("setup.example_board")
