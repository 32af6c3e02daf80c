"""Imports every game in some files into a folder, and knows the games that it has already."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from gravhund_cli.base.errors import CannotOpen, GravhundError, Refusal
from gravhund_cli.base.files import failure_message
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Message
from gravhund_cli.game.changes import differences
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game, with_events
from gravhund_cli.game.versions import Comparison, Outline, compare
from gravhund_cli.importer.run import FoundGame, Imported, ImportJob, every_game, source_note
from gravhund_cli.log.events import SEPARATE
from gravhund_cli.log.finder import logs_in
from gravhund_cli.recording.plan import plan
from gravhund_cli.recording.reimport import Reimport, as_last_imported
from gravhund_cli.recording.write import restore, write

Way = Literal["update", "as_new"]
"""What to do with a game that is nearly one in the folder."""


class AlreadyImported(NamedTuple):
    """The outcome for a game that the folder already has, in this log."""

    log: str


class NearlyThere(NamedTuple):
    """The outcome for a game that is nearly the one in this log, and was left out."""

    log: str
    game: Game
    """The game that was not imported."""
    differences: Sequence[Message]


class Updated(NamedTuple):
    """The outcome for a game that has corrected its log."""

    before: Game
    after: Game


Outcome = Imported | AlreadyImported | NearlyThere | Updated | GravhundError


@dataclass
class FolderImport:
    """One import into a folder. `choose` says what to do with a near match, or None to leave it."""

    folder: str
    choose: Callable[[str, NearlyThere], Way | None]
    dry_run: bool

    def __post_init__(self) -> None:
        self._there: dict[str, list[Outline]] = {}
        """Each log as it stands and, if that is different, as its sheet last had it."""
        self._unwritten: dict[str, Game] = {}

    def run(self, sources: Sequence[ImportJob]) -> Iterator[tuple[str, Outcome]]:
        """Yields what came of each game, with the file that it is from."""
        try:
            if not self.dry_run:
                Path(self.folder).mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            why = failure_message(error)
            raise CannotOpen("files.cannot_open", file=self.folder, why=why) from None
        for path in logs_in(self.folder, subfolders=True):
            with suppress(GravhundError):  # a damaged log must not keep its own sheet out
                self._remember(read_game(path))
        for source in sources:
            for found in every_game(source):
                try:
                    if isinstance(found, GravhundError):
                        raise found
                    outcome = self._import(source, found)
                except GravhundError as error:
                    outcome = error
                yield source.file, outcome

    def _remember(self, game: Game) -> None:
        versions = [game]
        if (imported := as_last_imported(game)) and imported is not game:
            versions.append(imported)
        self._there[game.log.file] = [Outline.of(version) for version in versions]

    def _import(self, source: ImportJob, found: FoundGame) -> Outcome:
        path, notes = self._free_path(source, found), source_note(source, found)
        tried = found.seal(path, True, notes)
        if match := self._best_match(Outline.of(tried.game)):
            log, comparison = match
            there = self._unwritten.get(log) or read_game(log)
            # A sheet that has lost its last rolls may have been corrected by that.
            is_shortened = bool(tried.builder) and there.log.is_from_a_sheet
            if comparison.relation == "same" or (
                comparison.relation == "earlier" and not is_shortened
            ):
                return AlreadyImported(log)
            changed = differences(as_last_imported(there) or there, tried.game)
            near = NearlyThere(log, tried.game, changed or [Message("versions.difference.other")])
            way = self.choose(source.file, near)
            if way is None:
                return near
            if way == "update":
                return self._update(there, tried, comparison, source.file)
            notes[SEPARATE] = "yes"
        imported = found.seal(path, self.dry_run, notes)
        self._remember(imported.game)
        if self.dry_run:
            self._unwritten[path] = imported.game
        return imported

    def _free_path(self, source: ImportJob, found: FoundGame) -> str:
        name = "-".join(filter(None, [Path(source.file).stem, found.name]))
        stem = re.sub(r"[^\w .-]+", "_", name)[:100]
        stems = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
        paths = (str(Path(self.folder, f"{each}.jsonl")) for each in stems)
        return next(path for path in paths if path not in self._there and not Path(path).exists())

    def _best_match(self, outline: Outline) -> tuple[str, Comparison] | None:
        """Returns the log that is most surely this game, if any may be."""
        matches = [
            (log, found)
            for log, versions in self._there.items()
            for version in versions
            if (found := compare(_dated_as(version, outline), version)).relation != "unrelated"
        ]
        order = ["same", "earlier", "later", "diverged"]
        return min(
            matches,
            key=lambda match: (order.index(match[1].relation), not match[1].is_certain),
            default=None,
        )

    def _update(self, there: Game, new: Imported, found: Comparison, source: str) -> Updated:
        """Appends to a log what makes it say what the sheet, or a longer copy of it, does."""
        path = there.log.file
        if new.builder:
            wanted = Reimport(new.game)
            after = (
                with_events(there, plan(there, wanted))
                if self.dry_run
                else write(path, wanted).after
            )
        elif found.shared_events == len(there.log.events):
            after = new.game if self.dry_run else restore(new.game, path)
        else:
            raise Refusal(
                "versions.import.diverged_log",
                source=source,
                other=path,
                log=path,
                diff=Run("diff", source),
            )
        if not self.dry_run:
            self._remember(after)
        return Updated(there, after)


def _dated_as(log: Outline, sheet: Outline) -> Outline:
    """Returns an undated sheet with the date of a log made from it: to give none corrects none."""
    is_its_log = bool(sheet.source) and sheet.source == log.source
    return sheet._replace(date=log.date) if is_its_log and not sheet.date else sheet
