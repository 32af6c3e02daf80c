"""`import` and `sheet`: make logs from score sheets, and write an empty sheet."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import create_file
from gravhund_cli.base.intents import SetupAnswers
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import parse_number
from gravhund_cli.cli.common import FILE, command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import date_option, setup_options
from gravhund_cli.importer.model import Choice, Layout
from gravhund_cli.importer.run import AlreadyImported, Imported, ImportJob, import_all, only_game
from gravhund_cli.recording.setup import SetupBuilder
from gravhund_cli.recording.write import check_creatable, create_log, header_for
from gravhund_cli.render.json import Json, written_json
from gravhund_cli.text.confirmations import introduction, rolls_by_player
from gravhund_cli.text.verdicts import verdict_lines

_DEPEND_ON_THE_BOARD = ("paw_mismatch", "observation_mismatch", "after_end", "wrong_winner")


@command(
    "import",
    "import ark.csv spil.jsonl --player Alma --player Søren",
    "import uge1.xlsx uge2.xlsx klub --all",
    writes=True,
)
@click.argument("file", type=FILE, nargs=-1, required=True)
@log_argument
@setup_options
@date_option
@click.option("--all", "everything", is_flag=True, help="Import every game. LOG is then a folder.")
@click.option("--sheet", "worksheet", metavar="NAME", help="Which worksheet of an .xlsx file.")
@click.option(
    "--layout",
    type=click.Choice(get_args(Layout)),
    help="A row per roll, a column or row per player, or plain lines.",
)
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and write nothing.")
@click.option("--salvage", is_flag=True, help="Of a damaged log, copy what precedes the damage.")
@json_option
def import_(
    console: Console,
    file: Sequence[str],
    log: str,
    everything: bool,
    dry_run: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """FILE is CSV, text, .xlsx, or a log that is unsealed or saved in another form. The game is
    imported with its mistakes, and then verified. A sheet that can be read in several ways, or in
    none, is not imported."""
    options["date"] = parse_date(options["date"])
    options["builder"] = SetupBuilder(options.pop("setup"))
    with console.talking_aside(as_json):
        ask = partial(_ask, console) if _can_ask() and "-" not in file else None
        sources = [
            ImportJob(file=each, word=console.voice.tell, ask=ask, **options) for each in file
        ]
        run = _import_all if everything else _import_one
        for record in run(console, sources, log, dry_run):
            if as_json:
                console.json(record)


@command(
    "sheet",
    "sheet ark.xlsx --player Alma --player Søren",
    "sheet ark.html --rules hurtig",
    writes=True,
)
@click.argument("file", type=FILE)
@setup_options
def sheet(console: Console, file: str, setup: SetupAnswers) -> None:
    """FILE is .xlsx to type in and import, or .html to print. With no players, the names are left
    open."""
    from gravhund_cli.render import blank_sheet  # its libraries are slow to load

    write = blank_sheet.WRITERS.get(Path(file).suffix.lower())
    if write is None:
        raise WrongUsage("sheets.blank.which_kind", file=file)
    check_creatable(file)
    builder = SetupBuilder(setup)
    has_names = bool(builder.seats)
    if not has_names:
        builder = SetupBuilder(replace(setup, players=builder.rules.board.colours))
    game = console.attend_to(create_log(file, [header_for(builder.setup())], dry_run=True))
    create_file(file, write(console.voice, game, has_names))
    key = "to_type_in" if write is blank_sheet.as_workbook else "to_print"
    console.say(f"sheets.blank.{key}", file=file)
    if not builder.board_is_chosen:
        console.warn("setup.example_board")


def _import_one(
    console: Console, sources: Sequence[ImportJob], log: str, dry_run: bool
) -> Iterator[Json]:
    if len(sources) > 1:
        raise WrongUsage("sheets.needs_all")
    check_creatable(log)
    imported = only_game(sources[0]).seal(log, dry_run)
    console.exit_code = 0 if _report(console, imported, sources[0].file, dry_run) else 1
    if imported.builder and not imported.builder.board_is_chosen:
        console.warn("setup.example_board")
    yield _as_json(console, imported, sources[0].file, dry_run)


def _as_json(console: Console, imported: Imported, source: str, dry_run: bool) -> Json:
    record = written_json(console.voice, imported.game) | {"source": source}
    return record | {"written": [], "fingerprint": None} if dry_run else record


def _import_all(
    console: Console, sources: Sequence[ImportJob], folder: str, dry_run: bool
) -> Iterator[Json]:
    tally: Counter[str] = Counter()
    on_example_board = False
    for file, outcome in import_all(sources, folder, dry_run=dry_run):
        if isinstance(outcome, GravhundError):
            why = console.voice.about(file).tell(outcome.message)
            console.aside([why])
            tally["refused"] += 1
            yield {"source": file, "file": None, "written": [], "error": why}
        elif isinstance(outcome, AlreadyImported):
            console.say("sheets.all.double", file=file, other=outcome.log)
            tally["doubles"] += 1
            yield {"source": file, "file": outcome.log, "written": []}
        else:
            tally["fine" if _report(console, outcome, file, dry_run) else "faulty"] += 1
            if outcome.builder and not outcome.builder.board_is_chosen:
                on_example_board = True
            yield _as_json(console, outcome, file, dry_run)
        console.gap()
    if on_example_board:
        console.warn("setup.example_board")
    counts = {key: tally[key] for key in ("fine", "faulty", "doubles", "refused")}
    key = "sheets.all.dry_run" if dry_run else "sheets.all.summary"
    console.say(key, folder=folder, new=tally["fine"] + tally["faulty"], **counts)
    if tally["refused"]:
        console.exit_code = Refusal.exit_code
    else:
        console.exit_code = 1 if tally["faulty"] else 0


def _report(console: Console, imported: Imported, file: str, dry_run: bool) -> bool:
    """Says what was read, and returns whether the game is in order."""
    game = console.attend_to(imported.game)
    console.aside(map(console.voice.tell, imported.notices))
    key = "written.import.dry_run" if dry_run else "written.import.done"
    console.say(key, file=file, rolls=len(game.history.roll_numbers))
    console.prose(introduction(console.voice, game))
    if imported.builder:
        console.prose(rolls_by_player(console.voice, game))
    verdict = replace(verdict_on(game, Demands()), file=file if dry_run else game.log.file)
    # After a dry run there is no log for a remedy to mend.
    voice = console.voice.without_remedies if dry_run else console.voice
    console.prose(verdict_lines(voice, verdict, in_full=False))
    if verdict.fingerprint and not dry_run:
        console.say("verdict.fingerprint", digits=verdict.fingerprint)
    may_be_the_board = any(finding.code in _DEPEND_ON_THE_BOARD for finding in verdict.findings)
    if imported.builder and not imported.builder.board_is_chosen and may_be_the_board:
        console.warn("sheets.perhaps_the_board")
    return verdict.ok


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _ask(console: Console, doubt: Message, choices: Sequence[Choice]) -> Choice | None:
    """Asks which way to read the sheet. Returns None if the user would rather mend it."""
    offers = [*(choice.offer for choice in choices), Message("sheets.ask.stop")]
    console.prose([console.voice.tell(doubt), console.voice.say("sheets.ask.which")])
    console.prose(f"  {n}) {console.voice.tell(offer)}" for n, offer in enumerate(offers, start=1))
    while True:
        console.prompt("> ")
        typed = sys.stdin.readline()
        number = parse_number(typed) if typed.strip() else len(offers)
        if number and number <= len(offers):
            return [*choices, None][number - 1]
        console.say("table.number_between", low=1, high=len(offers))
