"""The commands that create a log: `new` and `import`."""

from dataclasses import replace
from typing import Any

import click

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.cli.command import FILE, command, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.recording.importing import Source, import_file
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.recording.writing import check_creatable, create, header_for
from gravhund_cli.text.verdicts import verdict_lines
from gravhund_cli.text.written import introduction, lapsed_rulings

_DEPEND_ON_THE_BOARD = ("paw_mismatch", "observation_mismatch", "after_end", "wrong_winner")


@command(
    "new",
    "new spil.jsonl --player Alma:rød:5 --player Søren:blå:38",
    "new spil2.jsonl --like spil.jsonl",
    writes=True,
)
@log_argument
@setup_options
def new(console: Console, log: str, flags: SetupFlags) -> None:
    """With no board chosen it takes our example board, which is not the publisher's."""
    check_creatable(log)
    game = console.attend_to(create(log, [header_for(flags.setup())]))
    console.say("written.created")
    console.prose(introduction(console.voice, game))
    console.aside(lapsed_rulings(console.voice, flags.earlier, game))
    if not flags.board_is_chosen:
        console.warn("setup.example_board")


@command("import", "import ark.csv spil.jsonl --player Alma --player Søren", writes=True)
@click.argument("file", type=FILE)
@log_argument
@setup_options
@click.option("--sheet", "worksheet", metavar="NAME", help="Which worksheet of an .xlsx file.")
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and write nothing.")
@click.option("--salvage", is_flag=True, help="Of a damaged log, copy what precedes the damage.")
def import_(console: Console, log: str, dry_run: bool, **options: Any) -> None:
    """FILE is CSV, text, .xlsx, or a log that is unsealed or saved in another form. The game is
    imported with its mistakes, and then verified."""
    check_creatable(log)
    source = Source(**options)
    file, flags = source.file, source.flags
    imported = import_file(source, log, console.voice.tell, dry_run=dry_run)
    game = console.attend_to(imported.game)
    console.aside(map(console.voice.tell, imported.notices))
    key = "written.import.dry_run" if dry_run else "written.import.done"
    console.say(key, file=file, rolls=len(game.history.roll_numbers))
    console.prose(introduction(console.voice, game))
    verdict = replace(verdict_on(game, Demands()), file=file if dry_run else log)
    # After a dry run there is no log for a remedy to mend.
    voice = console.voice.without_remedies if dry_run else console.voice
    console.prose(verdict_lines(voice, verdict, in_full=False))
    if verdict.fingerprint and not dry_run:
        console.say("verdict.fingerprint", digits=verdict.fingerprint)
    if imported.from_sheet and not flags.board_is_chosen:
        if any(finding.code in _DEPEND_ON_THE_BOARD for finding in verdict.findings):
            console.warn("sheets.perhaps_the_board")
        console.warn("setup.example_board")
    console.exit_code = 0 if verdict.ok else 1
