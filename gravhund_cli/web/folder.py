"""The folder that is served: the names that lead into it, and what its logs hold."""

import os
import stat
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from gravhund_cli.base.files import Stamp
from gravhund_cli.base.words import printable
from gravhund_cli.log.finder import folders_with_a_bin, is_log_name, logs_in
from gravhund_cli.recording.known_boards import KnownBoard, known_boards
from gravhund_cli.recording.recent_games import PastGame, recent_games
from gravhund_cli.season.duplicates import Duplicate, find_duplicates
from gravhund_cli.versions.bins import Discarded, discarded_from, is_in_a_bin
from gravhund_cli.web.listed_games import ListedGame


class Contents(NamedTuple):
    """What the folder holds at one moment."""

    games: Mapping[str, ListedGame]
    """Every log by its path, the latest played first."""
    duplicates: Mapping[str, Duplicate]
    """By path, those that do not count because another log holds the same game."""
    running: Sequence[ListedGame]
    """The games to go on with."""
    others: Sequence[ListedGame]
    recent: Sequence[PastGame]
    """What the newest games tell those to come."""
    boards: Sequence[KnownBoard]

    @classmethod
    def of(cls, listed: Sequence[ListedGame], recent: Sequence[PastGame]) -> "Contents":
        ordered = sorted(listed, key=lambda game: game.order, reverse=True)
        found = find_duplicates([game.summary for game in ordered]).duplicates
        duplicates = {duplicate.file: duplicate for duplicate in found}
        running = {g.path: g for g in ordered if g.is_running and g.path not in duplicates}
        return cls(
            {game.path: game for game in ordered},
            duplicates,
            list(running.values()),
            [game for game in ordered if game.path not in running],
            recent,
            known_boards(recent),
        )


class Folder:
    """The folder that is served. Nothing outside it can be named."""

    def __init__(self, path: str) -> None:
        self.root = Path(path).resolve()
        self._lock = Lock()
        self._stamps: dict[str, Stamp] = {}
        self._contents = Contents.of([], [])

    def path_of(self, name: str) -> str | None:
        """Returns the path of the log that a link names, or None if the folder has no such log."""
        if "\\u" in name:  # `name_of` has spelt out what an address cannot hold
            return next((path for path in self.logs() if self.name_of(path) == name), None)
        with suppress(OSError, ValueError, RuntimeError):
            # Checked before the disk is touched: on Windows a name can point at another machine.
            if Path(name).anchor or ".." in Path(name).parts:
                return None
            path = (self.root / name).resolve()
            is_ours = path.is_relative_to(self.root) and not is_in_a_bin(name)
            if is_ours and is_log_name(path.name) and path.is_file():
                return str(path)
        return None

    def name_of(self, path: str) -> str:
        """Returns the name by which pages and links refer to the log at `path`."""
        return printable(Path(path).relative_to(self.root).as_posix())

    def logs(self) -> list[str]:
        """Returns the paths of the logs, those in subfolders too."""
        return list(self._stamps_now())

    def discarded(self) -> list[Discarded]:
        """Returns the games in its bins, the latest discarded first."""
        return discarded_from(folders_with_a_bin(str(self.root)))

    def contents(self) -> Contents:
        """Returns what the folder holds now. It reads only the logs that are new or changed."""
        with self._lock:
            stamps, known = self._stamps_now(), self._contents.games
            if stamps != self._stamps or len(stamps) != len(known):
                listed = [
                    known[path] if stamp == self._stamps.get(path) else ListedGame.read(path)
                    for path, stamp in stamps.items()
                ]
                recent = [game for game in recent_games(str(self.root)) if game.file in stamps]
                self._contents = Contents.of(listed, recent)
                # One that a sync client was holding may open next time, without having changed.
                self._stamps = {game.path: stamps[game.path] for game in listed if game.was_opened}
            return self._contents

    def _stamps_now(self) -> dict[str, Stamp]:
        """Returns each log's stamp by its path. A link is left out, as it may lead anywhere."""
        stamps = {}
        for path in logs_in(str(self.root), subfolders=True):
            try:
                file = os.lstat(path)
            except OSError:
                continue
            if not stat.S_ISLNK(file.st_mode):
                stamps[path] = file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns
        return stamps
