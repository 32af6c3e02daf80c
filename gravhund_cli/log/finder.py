"""Finds the logs in folders, in a fixed order."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from gravhund_cli.base.files import failure_message
from gravhund_cli.base.messages import Message

FoundLog = str | Message
"""A log's path, or why a folder gave none."""

BIN = ".gravhund-bin"
"""Our own bin in a folder, for games that were not real."""
_BINS = ("$recycle.bin", "recycler", "#recycle", "@recycle")
"""Those of Windows and of network drives. Other bins have names that begin with a dot."""


_PLACEHOLDER = re.compile(
    r"\.(.+\.jsonl)\.icloud|(.+\.jsonl)\.(?:nextcloud|owncloud|cloud|rsls)", re.I
)
"""What a sync client leaves in place of a log that it has not fetched."""


class NotFetched(Message):
    """Says that a log is in the cloud, and only a placeholder for it on this machine."""


class LogFinder:
    """Yields each path that is not a folder, and every log below each one that is.

    Hidden folders and bins below a path are passed over, but for the logs that `wanted_anyway`
    accepts.
    """

    def __init__(
        self,
        paths: Sequence[str],
        *,
        subfolders: bool = True,
        wanted_anyway: Callable[[str], bool] | None = None,
    ) -> None:
        self._paths, self._subfolders, self._wanted_anyway = paths, subfolders, wanted_anyway
        self._hidden: list[str] = []
        self.other_files = 0
        """How many files were passed over so far, as not named like logs."""
        self.bins: list[str] = []
        """The folders so far that have a bin of ours."""
        self.from_hidden: set[str] = set()
        """The logs that were yielded so far only because they were wanted anyway."""

    def __iter__(self) -> Iterator[FoundLog]:
        for path in self._paths:
            if not os.path.isdir(path):
                yield path
                continue
            earlier = len(self._hidden)
            found = self._below(path)
            yield next(found, None) or _why_no_logs(path, self._hidden[earlier:])
            yield from found

    @property
    def hidden_folders(self) -> list[str]:
        """The hidden folders and bins that were passed over so far, and hold logs."""
        return _with_logs(self._hidden)

    def _below(self, top: str) -> Iterator[FoundLog]:
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            if folder != top and _is_hidden(os.path.basename(folder)):
                yield from self._pass_over(folder)
                continue
            try:
                logs, unfetched, folders = self._contents(folder)
            except OSError as error:
                yield Message("files.cannot_open", file=folder, why=failure_message(error))
                continue
            yield from (os.path.join(folder, name) for name in sorted(logs))
            for name in sorted(unfetched.difference(logs)):
                yield NotFetched("files.not_fetched", file=os.path.join(folder, name))
            if self._subfolders:
                waiting += sorted(folders, reverse=True)

    def _pass_over(self, folder: str) -> list[str]:
        """Notes a hidden folder, and returns those of its logs that are wanted anyway."""
        if os.path.basename(folder) == BIN:
            self.bins.append(os.path.dirname(folder))
        else:
            self._hidden.append(folder)
        wanted = self._wanted_anyway
        logs = sorted(filter(wanted, _every_log_below(folder))) if wanted else []
        self.from_hidden.update(logs)
        return logs

    def _contents(self, folder: str) -> tuple[list[str], set[str], list[str]]:
        """Returns the names of a folder's logs and of those not fetched, and its folders' paths."""
        logs, unfetched, folders = [], set(), []
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif is_log_name(entry.name) and _is_file_or_dead_link(entry):
                    logs.append(entry.name)
                elif placeholder := _PLACEHOLDER.fullmatch(entry.name):
                    unfetched.add(placeholder[1] or placeholder[2])
                else:
                    self.other_files += 1
        return logs, unfetched, folders


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _BINS


def _every_log_below(top: str) -> Iterator[str]:
    """Yields the logs in a folder that is passed over. What cannot be read there is no fault."""
    for folder, _, names in os.walk(top):
        paths = (os.path.join(folder, name) for name in names if is_log_name(name))
        yield from filter(os.path.isfile, paths)


def _with_logs(folders: Sequence[str]) -> list[str]:
    return [folder for folder in dict.fromkeys(folders) if any(_every_log_below(folder))]


def _why_no_logs(folder: str, hidden: Sequence[str]) -> Message:
    if with_logs := _with_logs(hidden):
        return Message("season.only_hidden", file=folder, folders=with_logs)
    return Message("files.no_logs", file=folder)


def logs_in(folder: str, *, subfolders: bool = False) -> list[str]:
    """Returns the paths of a folder's logs by name, and none for a folder that cannot be read."""
    found = LogFinder([folder], subfolders=subfolders) if os.path.isdir(folder) else ()
    return [os.path.normpath(path) for path in found if isinstance(path, str)]


def folders_with_a_bin(folder: str) -> list[str]:
    """Returns that folder and those below it, as far as they have a bin of ours."""
    finder = LogFinder([folder] if os.path.isdir(folder) else [])
    list(finder)
    return finder.bins


def unfetched_in(folder: str) -> list[Message]:
    """Returns a message for each log in or below a folder that a sync client has not fetched."""
    found = LogFinder([folder]) if os.path.isdir(folder) else ()
    return [each for each in found if isinstance(each, NotFetched)]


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
