"""The folder that is served. Nothing outside it can be named."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gravhund_cli.archive.folders import LogFinder, is_log_name


class Folder:
    def __init__(self, path: str) -> None:
        self.root = Path(path).resolve()

    def path_of(self, name: str) -> str | None:
        """Of the log with that name in a link, if there is one."""
        with suppress(OSError, ValueError, RuntimeError):
            # Checked before the disk is touched: on Windows a name can point at another machine.
            if Path(name).anchor or ".." in Path(name).parts:
                return None
            path = (self.root / name).resolve()
            if path.is_relative_to(self.root) and is_log_name(path.name) and path.is_file():
                return str(path)
        return None

    def name_of(self, path: str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    def logs(self) -> list[str]:
        """Their paths, the latest written first."""
        return [path for _, _, path in sorted(self._written(), reverse=True)]

    def _written(self) -> Iterator[tuple[int, int, str]]:
        for path in LogFinder([str(self.root)]):
            if isinstance(path, str) and path.isprintable() and not os.path.islink(path):
                with suppress(OSError):
                    yield os.stat(path).st_mtime_ns, len(path), path
