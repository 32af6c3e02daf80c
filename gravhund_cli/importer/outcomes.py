"""Carries out what was decided of each imported game: writes a log for it, or corrects one."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gravhund_cli.base.errors import CannotOpen, GravhundError, Refusal
from gravhund_cli.base.files import failure_message
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.game.game import Game
from gravhund_cli.importer.draft import Draft, MissingFacts, draft_of
from gravhund_cli.importer.folder import AlreadyThere, Corrects, Decision, NearlyThere, New
from gravhund_cli.importer.run import LogFile, SheetGame
from gravhund_cli.importer.update import SheetAndLog, Update
from gravhund_cli.log.events import SEPARATE
from gravhund_cli.log.finder import unfetched_in
from gravhund_cli.recording.recent_games import recent_games, usual_colours
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.write import restore
from gravhund_cli.versions.outline import Outline, compare


class Imported(NamedTuple):
    """A game that has become a log, and what the user should be told about it."""

    game: Game
    notices: Sequence[Message]
    is_from_a_sheet: bool


class Updated(NamedTuple):
    """A log's game before and after an import corrected it."""

    before: Game
    after: Game


Ready = Draft | Update | MissingFacts | Decision
"""A decision, with a sheet's game worked out as far as it can be without writing."""
Outcome = Imported | Updated | AlreadyThere | NearlyThere | MissingFacts | GravhundError


@dataclass
class Destination:
    """The folder that an import writes to. With a `log`, its one game gets that path."""

    folder: str
    log: str | None
    dry_run: bool
    _paths: dict[tuple[str, str], str] = field(default_factory=dict)
    _taken: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.unfetched = [] if self.log else unfetched_in(self.folder)
        self._taken.update(str(Path(each.values["file"])).casefold() for each in self.unfetched)

    def path_for(self, found: SheetGame | LogFile) -> str:
        """Returns the path of a new game's log, which is named after its file."""
        key = found.job.file, found.label
        if self.log is None and key not in self._paths:
            name = "-".join(filter(None, [Path(found.job.file).stem, found.label]))
            stem = re.sub(r"[^\w .-]+", "_", name)[:100]
            stems = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
            paths = (str(Path(self.folder, f"{each}.jsonl")) for each in stems)
            self._paths[key] = next(filter(self._is_free, paths))
            self._taken.add(self._paths[key].casefold())
        return self.log or self._paths[key]

    def _is_free(self, path: str) -> bool:
        return not (os.path.lexists(path) or path.casefold() in self._taken)

    @cached_property
    def _usual_colours(self) -> Mapping[str, Sequence[str]]:
        return usual_colours(recent_games(self.folder))

    def prepare(self, decision: Decision) -> Ready:
        """Works out what a decision would write, or what must be known first."""
        try:
            match decision:
                case New(SheetGame() as sheet):
                    return draft_of(sheet, self._usual_colours)
                case Corrects(SheetGame() as sheet, game):
                    return SheetAndLog(sheet, game).vouched_for()
        except GravhundError as error:
            return _about_the_log(decision, error)
        return decision

    def write(self, decision: Decision, ready: Ready) -> Outcome:
        """Writes what was prepared, unless this is a dry run, and returns what came of it."""
        try:
            return self._write(decision, ready)
        except GravhundError as error:
            return error

    def _write(self, decision: Decision, ready: Ready) -> Outcome:
        match ready:
            case Draft():
                notes = (
                    {SEPARATE: "yes"} if isinstance(decision, New) and decision.is_separate else {}
                )
                game = ready.seal(self._new_path(ready.source), notes, dry_run=self.dry_run)
                return Imported(game, list(ready.notices()), True)
            case Update(intent, before, after):
                return Updated(
                    before, after if self.dry_run else Store().write(before, intent).after
                )
            case New(LogFile() as found):
                return Imported(*found.copy(self._new_path(found), dry_run=self.dry_run), False)
            case Corrects(LogFile() as found, game):
                return self._add_lines(found, game)
        assert not isinstance(ready, New | Corrects)
        return ready

    def _new_path(self, found: SheetGame | LogFile) -> str:
        try:
            if not self.dry_run:
                Path(self.folder).mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            why = failure_message(error)
            raise CannotOpen("files.cannot_open", file=self.folder, why=why) from None
        return self.path_for(found)

    def _add_lines(self, found: LogFile, game: Game) -> Updated:
        """Extends a log from a longer copy of it. Refuses if the log has lines the copy lacks."""
        path, source = game.log.file, found.job.file
        longer, _ = found.copy(path, dry_run=True)
        if compare(Outline.of(longer), Outline.of(game)).shared_events < len(game.log.events):
            values = {"source": source, "other": path, "log": path, "diff": Run("diff", source)}
            raise Refusal("versions.import.diverged_log", **values)
        return Updated(game, longer if self.dry_run else restore(longer, path))


def _about_the_log(decision: Decision, error: GravhundError) -> GravhundError:
    """Returns the error, wrapped in `NotUpdated` if it stopped the update of a log."""
    if not isinstance(decision, Corrects):
        return error
    return NotUpdated(decision.game, decision.found.job.file, error.message)


class NotUpdated(Refusal):
    """A sheet's changes cannot be brought into this `game`."""

    def __init__(self, game: Game, source: str, cause: Message) -> None:
        super().__init__(
            "versions.import.not_updated", other=game.log.file, source=source, cause=cause
        )
        self.game = game
