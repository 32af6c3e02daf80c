"""Finds the logs in folders, in a fixed order."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gravhund_cli.base.files import failure_message
from gravhund_cli.base.messages import Message

FoundLog = str | Message
"""A log's path, or why a folder gave none."""


class LogFinder:
    """Yields each path that is not a folder, and every log below each one that is."""

    def __init__(self, paths: Sequence[str], *, subfolders: bool = True) -> None:
        self._paths, self._subfolders = paths, subfolders
        self.other_files = 0
        """How many files were passed over so far, as not named like logs."""

    def __iter__(self) -> Iterator[FoundLog]:
        for path in self._paths:
            if not os.path.isdir(path):
                yield path
                continue
            found = self._below(path)
            yield next(found, None) or Message("files.no_logs", file=path)
            yield from found

    def _below(self, top: str) -> Iterator[FoundLog]:
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            try:
                logs, folders = self._contents(folder)
            except OSError as error:
                yield Message("files.cannot_open", file=folder, why=failure_message(error))
                continue
            yield from (os.path.join(folder, name) for name in sorted(logs))
            if self._subfolders:
                waiting += sorted(folders, reverse=True)

    def _contents(self, folder: str) -> tuple[list[str], list[str]]:
        """Returns the names of a folder's logs, and the paths of its folders."""
        logs, folders = [], []
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif is_log_name(entry.name) and _is_file_or_dead_link(entry):
                    logs.append(entry.name)
                else:
                    self.other_files += 1
        return logs, folders


def logs_in(folder: str, *, subfolders: bool = False) -> list[str]:
    """Returns the paths of a folder's logs by name, and none for a folder that cannot be read."""
    found = LogFinder([folder], subfolders=subfolders) if os.path.isdir(folder) else ()
    return [os.path.normpath(path) for path in found if isinstance(path, str)]


def latest_first(paths: Sequence[str]) -> list[str]:
    """Returns those of the paths that still exist, the latest written first."""
    written = {}
    for path in paths:
        with suppress(OSError):
            written[path] = os.stat(path).st_mtime_ns
    # Of two written at once, `x-10` came after `x-9`.
    return sorted(written, key=lambda path: (written[path], len(path), path), reverse=True)


def _is_file_or_dead_link(entry: os.DirEntry[str]) -> bool:
    if entry.is_symlink():  # `is_file` raises for one that leads to itself
        return os.path.isfile(entry) or not os.path.exists(entry)
    return entry.is_file()


def is_log_name(name: str) -> bool:
    """Whether a file is named as a log. The `._` twins that macOS leaves on a stick are not."""
    return name.lower().endswith(".jsonl") and not name.startswith("._")
