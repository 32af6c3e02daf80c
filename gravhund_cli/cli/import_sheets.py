"""`import`: make logs from score sheets, or correct the logs that were made from them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, get_args

import click

from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import name_key
from gravhund_cli.cli.asking import ask, say_which_board
from gravhund_cli.cli.common import FILE, command, json_option, log_argument
from gravhund_cli.cli.console import Console, can_ask
from gravhund_cli.cli.import_report import ImportReport
from gravhund_cli.cli.missing_facts import ask_for_facts
from gravhund_cli.cli.setup_options import (
    colour_option,
    date_option,
    finished_option,
    parse_pairs,
    setup_options,
)
from gravhund_cli.game.replay import read_game
from gravhund_cli.importer.draft import MissingFacts
from gravhund_cli.importer.folder import (
    AlreadyThere,
    Corrects,
    Decision,
    FolderImport,
    NearlyThere,
    New,
    Way,
    correction_of,
)
from gravhund_cli.importer.model import Choice, Layout
from gravhund_cli.importer.outcomes import Destination, Ready
from gravhund_cli.importer.run import ImportJob, NotRead, SheetGame, every_game, games_in_files
from gravhund_cli.log.finder import folders_with_a_bin, logs_in
from gravhund_cli.recording.recent_games import folder_of, recent_games
from gravhund_cli.recording.setup import NoBoard, SetupBuilder
from gravhund_cli.recording.write import check_creatable
from gravhund_cli.rulesets.loader import STANDARD
from gravhund_cli.table.boards import choose_board
from gravhund_cli.versions.bins import discarded_from


@command(
    "import",
    "import ark.csv spil.jsonl --board vores.yaml --colour Alma=gul --colour Søren=rød",
    "import uge1.xlsx uge2.xlsx klub --all --finished",
    writes=True,
)
@click.argument("file", type=FILE, nargs=-1, required=True)
@log_argument
@setup_options
@date_option
@click.option("--all", "everything", is_flag=True, help="Import every game. LOG is then a folder.")
@colour_option
@finished_option
@click.option(
    "--anyway",
    is_flag=True,
    help="Seal a game as it stands, though a fact that is missing could mend it.",
)
@click.option(
    "--update", is_flag=True, help="A sheet that has changed corrects its log: LOG, or one in it."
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
    """FILE is CSV, text, .xlsx, .ods, or a log that is unsealed or saved in another form. With no
    board named it takes the folder's. A game is imported with its mistakes, but not if it comes out
    unfinished or faulty for want of the colours or the board. A sheet that can be read in several
    ways, or in none, is not imported."""
    if update and as_new:
        raise WrongUsage("arguments.only_one_of", flags=["--update", "--as-new"])
    if not everything:
        _check_for_one(file, log, update=update, as_new=as_new)
    folder = log if everything else folder_of(log)
    said = SetupBuilder(options.pop("setup"))
    options["date"] = parse_date(options["date"])
    colours = parse_pairs(options.pop("recolourings"), "--colour")
    options["colours"] = {name_key(name): colour for name, colour in colours}
    known = (name_key(name) for game in recent_games(folder) for name in game.names)
    options["regulars"] = {*known, *options["colours"]}
    way: Way | None = "update" if update else "as_new" if as_new else None
    with console.talking_aside(as_json):
        run = _Run(console, Destination(folder, None if everything else log, dry_run), way)
        run.may_ask = can_ask() and "-" not in file
        decided = run.decide(file, said, options)
        console.aside(map(console.voice.tell, run.destination.unfetched))
        report = ImportReport(console, dry_run, everything, as_json)
        for (source, decision), ready in zip(decided, run.prepare(decided), strict=True):
            outcome = run.destination.write(decision, ready)
            if isinstance(outcome, GravhundError) and not (everything or update):
                raise outcome
            record = report.add(source, outcome)
            if as_json and (everything or "error" not in record):
                console.json(record)
        report.close()


def _check_for_one(files: Sequence[str], log: str, *, update: bool, as_new: bool) -> None:
    if len(files) > 1:
        raise WrongUsage("sheets.needs_all")
    if as_new or (update and os.path.isdir(log)):
        raise WrongUsage("versions.import.needs_all")
    if not update:
        check_creatable(log)
    elif not read_game(log).log.is_from_a_sheet:
        raise Refusal(
            "versions.import.is_recorded", other=log, diff=Run("diff"), correct=Run("correct")
        )


@dataclass
class _Run:
    """The steps of one import before it writes, with the questions that they may need."""

    console: Console
    destination: Destination
    way: Way | None
    may_ask: bool = False

    def decide(
        self, files: Sequence[str], said: SetupBuilder, options: Mapping[str, Any]
    ) -> list[tuple[str, Decision]]:
        """Returns what is to come of each game, with the file that it is from.

        It raises `NoBoard` if a game needs a board, none is known, and nobody can be asked.
        """
        folder, seats = self.destination.folder, said.seats
        try:
            builder = said.in_folder(folder)
        except NoBoard:
            # A log needs no board, nor does a sheet that has its own or has been imported before.
            stand_in = said.answered(board=STANDARD)
            decided = replace(self, may_ask=False)._decide_on(files, said, stand_in, options)
            if not any(_needs(stand_in, decision) for _, decision in decided):
                return self._decide_on(files, said, stand_in, options) if self.may_ask else decided
            if not self.may_ask:
                raise
            builder = ask(self.console, lambda asking: choose_board(asking, said, folder, seats))
        decided = self._decide_on(files, said, builder, options)
        if any(isinstance(d, New) and d.found.job.builder is builder for _, d in decided):
            say_which_board(self.console, builder)
        return decided

    def prepare(self, decided: Sequence[tuple[str, Decision]]) -> list[Ready]:
        """Works out each game. What some of them lack is asked for once for all."""
        decisions = [decision for _, decision in decided]
        ready = list(map(self.destination.prepare, decisions))
        while self.may_ask and (missing := [r for r in ready if isinstance(r, MissingFacts)]):
            told = ask(self.console, partial(ask_for_facts, missing=missing))
            if told is None:
                break
            told_once = cache(told)
            for index, decision in enumerate(decisions):
                if isinstance(decision, New | Corrects) and isinstance(decision.found, SheetGame):
                    found = replace(decision.found, job=told_once(decision.found.job))
                    decisions[index] = decision._replace(found=found)
                    ready[index] = self.destination.prepare(decisions[index])
        return ready

    def _decide_on(
        self,
        files: Sequence[str],
        said: SetupBuilder,
        builder: SetupBuilder,
        options: Mapping[str, Any],
    ) -> list[tuple[str, Decision]]:
        destination, word = self.destination, self.console.voice.tell
        asking = self._ask_how_to_read if self.may_ask else None
        jobs = [
            ImportJob(
                file=f,
                said=said,
                builder=builder,
                folder=destination.folder,
                word=word,
                ask=asking,
                **options,
            )
            for f in dict.fromkeys(files)
        ]
        in_the_bin = discarded_from(
            [destination.folder] if destination.log else folders_with_a_bin(destination.folder)
        )
        binned = [] if self.way == "as_new" else [game.logs[0] for game in in_the_bin]
        if destination.log and self.way:
            return [(jobs[0].file, correction_of(destination.log, list(every_game(jobs[0]))))]
        if destination.log:
            [found] = every_game(jobs[0], just_one=True)
            [decision] = FolderImport(binned, lambda *_: None, destination.path_for).decide([found])
            if not (isinstance(decision, AlreadyThere) or isinstance(found, GravhundError)):
                decision = New(found)
            return [(jobs[0].file, decision)]
        logs = [*logs_in(destination.folder, subfolders=True), *binned]
        folder = FolderImport(logs, self._choose, destination.path_for)
        read = zip(jobs, games_in_files(jobs), strict=True)
        return [(job.file, each) for job, games in read for each in folder.decide(games)]

    def _choose(self, source: str, near: NearlyThere) -> Way | None:
        """Returns what a game that is like one in the folder is, or None to pass it over."""
        if self.way == "as_new" or (self.way and near.kind == "evident"):
            return self.way
        if not self.may_ask:
            return None
        if near.game:
            self.console.attend_to(near.game)
        text = Message(
            "versions.import.ask", source=source, other=near.log, differences=near.differences
        )
        ways: list[Way | None] = [*near.ways, None]
        choices = [(Message(f"versions.import.{w or 'stop'}", other=near.log), w) for w in ways]
        return ask(self.console, lambda asking: asking.choose(text, choices, last_is_default=True))

    def _ask_how_to_read(self, doubt: Message, choices: Sequence[Choice]) -> Choice | None:
        """Asks which way to read a sheet. Returns None if the user would rather mend it."""
        text = Message("sheets.ask.which", doubt=doubt)
        offers: list[tuple[Message, Choice | None]] = [(each.offer, each) for each in choices]
        offers.append((Message("sheets.ask.stop"), None))
        return ask(self.console, lambda asking: asking.choose(text, offers, last_is_default=True))


def _needs(stand_in: SetupBuilder, decision: Decision) -> bool:
    """Whether a game would get a log on the stand-in's board, or could not be read on it."""
    if isinstance(decision, New):
        return isinstance(decision.found, SheetGame) and decision.found.job.builder is stand_in
    return isinstance(decision, NotRead) and decision.job.builder is stand_in
