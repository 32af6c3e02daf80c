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
from gravhund_cli.game.changes import differences
from gravhund_cli.importer.folder import (
    AlreadyImported,
    FolderImport,
    NearlyThere,
    Outcome,
    Updated,
    Way,
)
from gravhund_cli.importer.model import Choice, Layout
from gravhund_cli.importer.run import Imported, ImportJob, only_game, source_note
from gravhund_cli.recording.setup import SetupBuilder
from gravhund_cli.recording.write import check_creatable, create_log, header_for
from gravhund_cli.render.json import Json, written_json
from gravhund_cli.text.confirmations import introduction, rolls_by_player
from gravhund_cli.text.events import result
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
@click.option(
    "--update", is_flag=True, help="With --all: a game that is nearly there corrects its log."
)
@click.option("--as-new", is_flag=True, help="With --all: a game that is nearly there is another.")
@click.option("--sheet", "worksheet", metavar="NAME", help="Which worksheet of a workbook.")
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
    update: bool,
    as_new: bool,
    dry_run: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """FILE is CSV, text, .xlsx, .ods, or a log that is unsealed or saved in another form. The game
    is imported with its mistakes, and then verified. A sheet that can be read in several ways, or
    in none, is not imported."""
    if update and as_new:
        raise WrongUsage("arguments.only_one_of", flags=["--update", "--as-new"])
    if (update or as_new) and not everything:
        raise WrongUsage("versions.import.needs_all")
    way: Way | None = "update" if update else None
    way = "as_new" if as_new else way
    options["date"] = parse_date(options["date"])
    options["builder"] = SetupBuilder(options.pop("setup"))
    with console.talking_aside(as_json):
        ask = partial(_ask, console) if _can_ask() and "-" not in file else None
        sources = [
            ImportJob(file=each, word=console.voice.tell, ask=ask, **options) for each in file
        ]
        if everything:
            records = _import_all(console, sources, log, dry_run, way)
        else:
            records = _import_one(console, sources, log, dry_run)
        for record in records:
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
    found = only_game(sources[0])
    imported = found.seal(log, dry_run, source_note(sources[0], found))
    console.exit_code = 0 if _report(console, imported, sources[0].file, dry_run) else 1
    if imported.builder and not imported.builder.board_is_chosen:
        console.warn("setup.example_board")
    yield _as_json(console, imported, sources[0].file, dry_run)


def _as_json(console: Console, imported: Imported, source: str, dry_run: bool) -> Json:
    record = written_json(console.voice, imported.game) | {"source": source}
    return record | {"written": [], "fingerprint": None} if dry_run else record


def _import_all(
    console: Console, sources: Sequence[ImportJob], folder: str, dry_run: bool, way: Way | None
) -> Iterator[Json]:
    """Imports into a folder, says a line of each game, and yields its JSON."""

    def choose(source: str, near: NearlyThere) -> Way | None:
        return way or (_ask_which_way(console, source, near) if sources[0].ask else None)

    tally: Counter[str] = Counter()
    on_example_board = False
    for file, outcome in FolderImport(folder, choose, dry_run).run(sources):
        kind, record = _report_outcome(console, file, outcome, dry_run)
        tally[kind] += 1
        if isinstance(outcome, Imported) and outcome.builder:
            on_example_board |= not outcome.builder.board_is_chosen
        yield {"source": file, "file": None, "written": [], **record}
    if on_example_board:
        console.warn("setup.example_board")
    counts = {key: tally[key] for key in ("fine", "faulty", "doubles", "refused")}
    key = "sheets.all.dry_run" if dry_run else "sheets.all.summary"
    console.say(key, folder=folder, new=tally["fine"] + tally["faulty"], **counts)
    if (updated := tally["updated"] + tally["updated_faulty"]) or tally["near"]:
        console.say("versions.import.summary", updated=updated, near=tally["near"])
    if tally["refused"] or tally["near"]:
        console.exit_code = Refusal.exit_code
    else:
        console.exit_code = 1 if tally["faulty"] or tally["updated_faulty"] else 0


def _report_outcome(
    console: Console, file: str, outcome: Outcome, dry_run: bool
) -> tuple[str, Json]:
    """Says what came of one game, and returns what to count it as, and its JSON."""
    if isinstance(outcome, GravhundError):
        why = console.voice.about(file).tell(outcome.message)
        console.aside([why])
        return "refused", {"error": why}
    if isinstance(outcome, AlreadyImported):
        console.say("sheets.all.double", file=file, other=outcome.log)
        return "doubles", {"file": outcome.log}
    if isinstance(outcome, NearlyThere):
        values = {"source": file, "other": outcome.log, "differences": outcome.differences}
        why = console.voice.about(file, outcome.game).say("versions.import.near", **values)
        console.aside([why])
        return "near", {"error": why, "near": outcome.log}
    if isinstance(outcome, Updated):
        return _report_update(console, file, outcome, dry_run)
    game = console.attend_to(outcome.game)
    if game.ok:
        console.aside(f"{game.log.file}: {console.voice.tell(each)}" for each in outcome.notices)
        console.say("versions.import.new", file=game.log.file, result=result(game))
    else:
        _report(console, outcome, file, dry_run)
        console.gap()
    return "fine" if game.ok else "faulty", _as_json(console, outcome, file, dry_run)


def _report_update(
    console: Console, file: str, updated: Updated, dry_run: bool
) -> tuple[str, Json]:
    before, after = updated.before, console.attend_to(updated.after)
    changed = differences(before, after) or [Message("versions.difference.other")]
    key = "versions.import.would_update" if dry_run else "versions.import.updated"
    console.say(key, other=before.log.file, source=file, differences=changed, result=result(after))
    kind = "updated" if after.ok else "updated_faulty"
    if dry_run:
        return kind, {"file": before.log.file, "updated": True}
    console.findings([finding for finding in after.findings if finding.is_error])
    return kind, written_json(console.voice, after, len(before.log.events)) | {"updated": True}


def _ask_which_way(console: Console, source: str, near: NearlyThere) -> Way | None:
    """Asks whether a game corrects the one that it is like. Returns None to pass it over."""
    console.attend_to(near.game)
    console.say("versions.import.ask", source=source, other=near.log, differences=near.differences)
    ways: list[Way | None] = [*get_args(Way), None]
    offers = [Message(f"versions.import.{way or 'stop'}", other=near.log) for way in ways]
    return ways[_ask_for_number(console, offers) - 1]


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
    # Nor should the table crown another child if it is we who have the colours wrong.
    findings_voice = voice.without_remedies if imported.other_colours else voice
    console.prose(verdict_lines(findings_voice, verdict, in_full=False))
    if imported.other_colours:
        console.prose([voice.tell(imported.other_colours)])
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
    console.prose([console.voice.tell(doubt), console.voice.say("sheets.ask.which")])
    offers = [*(choice.offer for choice in choices), Message("sheets.ask.stop")]
    return [*choices, None][_ask_for_number(console, offers) - 1]


def _ask_for_number(console: Console, offers: Sequence[Message]) -> int:
    """Lists the offers, and returns the number of the one chosen. Enter alone takes the last."""
    console.prose(f"  {n}) {console.voice.tell(offer)}" for n, offer in enumerate(offers, start=1))
    while True:
        console.prompt("> ")
        typed = sys.stdin.readline()
        number = parse_number(typed) if typed.strip() else len(offers)
        if number and number <= len(offers):
            return number
        console.say("table.number_between", low=1, high=len(offers))
