"""Reading a file within a limit, and putting a whole file in place or none of it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from gravhund_cli.base.errors import CannotOpen, CannotWrite, Refusal
from gravhund_cli.base.messages import Message

FilePath = str | os.PathLike[str]

_FIRST_READ = 64 * 1024
_KNOWN_FAILURES = {
    errno.ENOENT: "files.missing",
    errno.ENOTDIR: "files.missing",
    errno.EISDIR: "files.is_folder",
    errno.EACCES: "files.not_allowed",
    errno.EPERM: "files.not_allowed",
    errno.EROFS: "files.not_allowed",
    errno.ENOSPC: "files.disk_full",
    errno.EDQUOT: "files.disk_full",
    errno.EFBIG: "files.disk_full",
}


def failure(error: OSError | ValueError) -> Message:
    """Why the system said no. A path that it cannot even spell raises `ValueError`."""
    if isinstance(error, OSError) and error.errno in _KNOWN_FAILURES:
        return Message(_KNOWN_FAILURES[error.errno])
    return Message("files.other_failure", detail=getattr(error, "strerror", None) or str(error))


def read_up_to(stream: BinaryIO, limit: int) -> bytes:
    """One byte past the limit is enough to know that a file is too large."""
    data = stream.read(_FIRST_READ)  # asking for the whole limit would allocate it
    return data + stream.read(limit + 1 - len(data)) if len(data) == _FIRST_READ else data


def read_file(path: FilePath, limit: int) -> bytes:
    """At most `limit + 1` bytes of the file, or of standard input for `-`."""
    try:
        if path == "-":
            return read_up_to(sys.stdin.buffer, limit) if sys.stdin else b""
        with open(path, "rb") as stream:
            return read_up_to(stream, limit)
    except (OSError, ValueError) as error:
        raise CannotOpen("files.cannot_open", file=os.fspath(path), why=failure(error)) from error


def create_file(path: FilePath, data: bytes) -> None:
    """Never overwrites, and never leaves half a file."""
    with _staged(path, data) as staged:
        try:
            os.link(staged, path)
        except FileExistsError:
            raise
        except OSError:  # no hard links, as on a memory stick: claim the name, then fill it
            open(path, "xb").close()
            os.replace(staged, path)


def replace_file(path: FilePath, data: bytes) -> None:
    with _staged(path, data) as staged:
        os.replace(staged, path)


@contextmanager
def _staged(path: FilePath, data: bytes) -> Iterator[str]:
    folder = os.path.dirname(path) or "."
    staged = os.path.join(folder, f".gravhund-{os.urandom(6).hex()}.tmp")
    try:
        with open(staged, "xb") as stream:
            stream.write(data)
            sync(stream)
        yield staged
        sync_folder(folder)
    except FileExistsError as error:
        raise Refusal("files.exists", file=os.fspath(path)) from error
    except (OSError, ValueError) as error:
        raise CannotWrite("files.cannot_write", file=os.fspath(path), why=failure(error)) from error
    finally:
        with suppress(OSError, ValueError):
            os.unlink(staged)


def sync(stream: BinaryIO) -> None:
    stream.flush()
    os.fsync(stream.fileno())
    if sys.platform == "darwin":  # there, fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)


def sync_folder(folder: FilePath) -> None:
    """Makes a new name survive a power cut, on the systems that let a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
