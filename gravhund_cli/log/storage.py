"""The locked append: all of it reaches the disk before it returns, or none of it stays."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast

import portalocker

from gravhund_cli.base.errors import CannotOpen, CannotWrite, Refusal
from gravhund_cli.base.files import failure, read_up_to, sync, sync_folder
from gravhund_cli.log.damage import MAX_BYTES

LOCK_SECONDS = 5


class LockedFile:
    def __init__(self, path: str, stream: BinaryIO) -> None:
        self._path = path
        self._stream = stream
        with open(stream.fileno(), "rb", closefd=False) as buffered:
            self.data = read_up_to(buffered, MAX_BYTES)

    def append(self, addition: bytes, after: int) -> None:
        """Writes from byte `after` on. A torn tail beyond that is first set aside."""
        if torn := self.data[after:]:
            with open(self._path + ".torn", "ab") as aside:
                aside.write(torn)
                sync(aside)
            sync_folder(os.path.dirname(self._path) or ".")
            self._stream.truncate(after)
        try:
            self._stream.seek(after)
            while addition:  # a disk that is nearly full takes a part, and fails on the rest
                addition = addition[self._stream.write(addition) :]
            sync(self._stream)
        except BaseException:
            with suppress(OSError):
                self._stream.truncate(after)
                sync(self._stream)
            raise


@contextmanager
def locked(path: str) -> Iterator[LockedFile]:
    """Locks the log itself, so there is no lock file to litter a folder or outlive a crash."""
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):
            raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL, "not a file")
    except (OSError, ValueError) as error:
        raise CannotOpen("files.cannot_open", file=path, why=failure(error)) from error
    lock = portalocker.Lock(path, "r+b", timeout=LOCK_SECONDS, check_interval=0.01, buffering=0)
    try:
        if not mode & 0o222:  # the system would let an administrator write all the same
            raise PermissionError(errno.EACCES, "read-only")
        with lock as stream:
            yield LockedFile(path, cast(BinaryIO, stream))
    except portalocker.LockException as error:
        raise Refusal("refusals.locked", seconds=LOCK_SECONDS) from error
    except OSError as error:
        raise CannotWrite("files.cannot_write", file=path, why=failure(error)) from error
