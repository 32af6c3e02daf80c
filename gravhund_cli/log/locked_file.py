"""The locked append: all of it reaches the disk before it returns, or none of it stays."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

import portalocker

from gravhund_cli.base.errors import CannotOpen, CannotWrite, LogChanged, Refusal
from gravhund_cli.base.files import (
    failure_message,
    failure_reason,
    read_file,
    read_up_to,
    saving,
    sync,
    sync_folder,
)
from gravhund_cli.base.limits import MAX_LOG_BYTES

LOCK_SECONDS = 5


class LockedFile:
    """A log that is open for writing, with its bytes in `data`.

    The lock keeps out other writers, but not a program that moves or copies over the log.
    """

    def __init__(self, path: str, stream: BinaryIO) -> None:
        self._path = path
        self._stream = stream
        self.data = self._read()

    def append(self, addition: bytes, after: int) -> None:
        """Writes from byte `after` on, and syncs. A torn tail beyond that is first set aside."""
        kept = self.data[:after]
        if not _is_at(self._path, self._stream) or self._read() != self.data:
            raise LogChanged("refusals.replaced")
        if torn := self.data[after:]:
            self._set_aside(torn)
            self._stream.truncate(after)
        with saving(self._path):
            try:
                self._write(addition, after)
                if not self._now_at_path().startswith(kept + addition):
                    raise LogChanged("refusals.replaced")
            except BaseException as error:
                with suppress(OSError):  # what somebody has copied into the file is not ours to cut
                    if not isinstance(error, LogChanged) or self._read() == kept + addition:
                        self._stream.truncate(after)
                        sync(self._stream)
                raise

    def _read(self) -> bytes:
        self._stream.seek(0)
        with open(self._stream.fileno(), "rb", closefd=False) as buffered:
            return read_up_to(buffered, MAX_LOG_BYTES)

    def _write(self, addition: bytes, after: int) -> None:
        self._stream.seek(after)
        while addition:  # a disk that is nearly full takes a part, and fails on the rest
            addition = addition[self._stream.write(addition) :]
        sync(self._stream)

    def _now_at_path(self) -> bytes:
        """Returns the bytes now at the path, since a copy with the new lines may have taken the
        log's place."""
        if _is_at(self._path, self._stream):
            return self._read()
        with suppress(CannotOpen):
            return read_file(self._path, MAX_LOG_BYTES)
        return b""

    def _set_aside(self, torn: bytes) -> None:
        name = self._path + ".torn"
        try:
            with open(name, "ab") as aside:
                aside.write(torn)
                sync(aside)
        except OSError as error:
            raise CannotWrite("refusals.torn", file=name, because=failure_reason(error)) from error
        sync_folder(os.path.dirname(name) or ".")


@contextmanager
def locked(path: str) -> Iterator[LockedFile]:
    """Yields the log, opened and locked for writing, after waiting for any other writer.

    The lock is on the log itself, so there is no lock file to litter a folder or outlive a crash.
    """
    deadline = time.monotonic() + LOCK_SECONDS
    try:
        while True:
            with ExitStack() as held:
                # Opened anew at each try, since the log may be replaced while we wait.
                stream = _opened(path)
                held.callback(_let_go, stream)
                if _lock(path, stream) and _is_at(path, stream):
                    yield LockedFile(path, stream)
                    return
            if time.monotonic() > deadline:
                raise Refusal("refusals.locked", seconds=LOCK_SECONDS)
            time.sleep(0.01)
    except OSError as error:
        raise CannotWrite("files.cannot_write", file=path, why=failure_message(error)) from error


def _opened(path: str) -> BinaryIO:
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):
            raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL, "not a file")
    except (OSError, ValueError) as error:
        raise CannotOpen("files.cannot_open", file=path, why=failure_message(error)) from error
    if not mode & 0o222:  # the system would let an administrator write all the same
        raise PermissionError(errno.EACCES, "read-only")
    return open(path, "r+b", buffering=0)


def _lock(path: str, stream: BinaryIO) -> bool:
    try:
        portalocker.lock(stream, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        return False
    except portalocker.LockException as error:
        because = failure_reason(error.__cause__ or error)
        raise CannotWrite("refusals.cannot_lock", file=path, because=because) from error
    return True


def _let_go(stream: BinaryIO) -> None:
    """Unlocks and closes. What was written is on the disk by now, so a failure here is passed
    over."""
    with suppress(OSError, portalocker.LockException), stream:
        portalocker.unlock(stream)


def _is_at(path: str, stream: BinaryIO) -> bool:
    """Whether the open file is still the one at that path."""
    try:
        return os.path.samestat(os.stat(path), os.fstat(stream.fileno()))
    except FileNotFoundError:
        return False
