"""Files on disk: the shipped ones, reading within a limit, and saving whole or not at all."""

import errno
import os
import sys
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from gravhund_cli.base import windows
from gravhund_cli.base.ctrl_c import ctrl_c_held
from gravhund_cli.base.errors import CannotOpen, CannotWrite, Refusal
from gravhund_cli.base.messages import Message

FilePath = str | os.PathLike[str]
Stamp = tuple[int, int, int, int]

# The shipped data lies inside the package when it is installed, and else in the checkout.
PACKAGE = Path(__file__).parents[1]
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent

SCHEMAS = _DATA / "schemas"
RULESETS = _DATA / "rulesets"
DEMO_GAME = _DATA / "fixtures" / "demo.jsonl"

CATALOGUES = PACKAGE / "text" / "catalogues"

READ_SECONDS = 2

_FIRST_READ = 64 * 1024
_KNOWN_FAILURES = {
    errno.ENOENT: "missing",
    errno.ENOTDIR: "missing",
    errno.EISDIR: "is_folder",
    errno.EACCES: "not_allowed",
    errno.EPERM: "not_allowed",
    errno.EROFS: "not_allowed",
    errno.EBUSY: "in_use",
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
}
_saved: ContextVar[list[str]] = ContextVar("saved")


def failure_message(error: OSError | ValueError) -> Message:
    """Returns why the system said no, and what to do. A path that it cannot spell gives a
    `ValueError`."""
    return _worded("files", error)


def failure_reason(error: BaseException) -> Message:
    """Returns only why the system said no, for a sentence that has advice of its own."""
    return _worded("files.because", error)


def _worded(topic: str, error: BaseException) -> Message:
    if isinstance(error, OSError) and (kind := _kind_of(error)):
        return Message(f"{topic}.{kind}")
    return Message(f"{topic}.other_failure", detail=getattr(error, "strerror", None) or str(error))


def _kind_of(error: OSError) -> str | None:
    path = error.filename2 or error.filename
    if windows.IS_WINDOWS and error.errno == errno.EACCES and path:  # one error for three causes
        if os.path.isdir(path):
            return "is_folder"
        if windows.is_held_open(os.fspath(path)):
            return "in_use"
    return _KNOWN_FAILURES.get(error.errno or 0)


def unused_name(path: str, taken: Container[str] = ()) -> str:
    """Returns the path, or else the first of `NAME-2`, `NAME-3`, … that is neither on disk nor
    `taken`."""
    stem, suffix = os.path.splitext(path)
    names = chain([path], (f"{stem}-{n}{suffix}" for n in count(2)))
    return next(name for name in names if not (name in taken or os.path.lexists(name)))


def stamp_of(path: FilePath) -> Stamp | None:
    """Returns a value that changes when the file does, or None if the file cannot be reached."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def read_up_to(stream: BinaryIO, limit: int) -> bytes:
    """Reads at most `limit + 1` bytes, which is enough to know that a file is too large."""
    data = stream.read(_FIRST_READ)  # asking for the whole limit would allocate it
    return data + stream.read(limit + 1 - len(data)) if len(data) == _FIRST_READ else data


def read_file(path: FilePath, limit: int) -> bytes:
    """Returns at most `limit + 1` bytes of the file, or of standard input for `-`."""
    try:
        if path == "-":
            return read_up_to(sys.stdin.buffer, limit) if sys.stdin else b""
        with open(path, "rb") as stream:
            return _read_when_free(stream, limit)
    except (OSError, ValueError) as error:
        raise CannotOpen(
            "files.cannot_open", file=os.fspath(path), why=failure_message(error)
        ) from error


def _read_when_free(stream: BinaryIO, limit: int) -> bytes:
    """Reads the stream, waiting out another's write, during which Windows lets a file open but not
    be read."""
    deadline = time.monotonic() + READ_SECONDS
    while True:
        try:
            return read_up_to(stream, limit)
        except PermissionError as error:
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, error.strerror) from error
        time.sleep(0.01)
        stream.seek(0)


def create_file(path: FilePath, data: bytes) -> None:
    """Writes a new file. It never overwrites, and never leaves half a file."""
    with _staged(path, data) as staged, saving(os.fspath(path)):
        try:
            os.link(staged, path)
        except FileExistsError:
            raise
        except OSError:  # no hard links, as on a memory stick: claim the name, then fill it
            open(path, "xb").close()
            try:
                os.replace(staged, path)
            except BaseException:
                with suppress(OSError):
                    os.unlink(path)
                raise


def replace_file(path: FilePath, data: bytes) -> None:
    """Writes a file in place of any that is there, whole or not at all."""
    with _staged(path, data) as staged, saving(os.fspath(path)):
        os.replace(staged, path)


@contextmanager
def _staged(path: FilePath, data: bytes) -> Iterator[str]:
    """Yields a temporary file beside the path, with the data safely on disk, and removes it
    after."""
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
        raise CannotWrite(
            "files.cannot_write", file=os.fspath(path), why=failure_message(error)
        ) from error
    finally:
        with suppress(OSError, ValueError):
            os.unlink(staged)


def sync(stream: BinaryIO) -> None:
    """Returns once all that was written to the stream is on the disk."""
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


@contextmanager
def files_saved() -> Iterator[list[str]]:
    """Yields a list of the files that this thread saves during the block.

    A command that fails after saving can then say so, and invites no second try.
    """
    token = _saved.set([])
    try:
        yield _saved.get()
    finally:
        _saved.reset(token)


@contextmanager
def saving(path: str) -> Iterator[None]:
    """Wraps the step that makes a write count, and notes the file as saved. Ctrl-C cannot come
    between the two."""
    with ctrl_c_held(firmly=True):
        yield
        if path not in (saved := _saved.get([])):
            saved.append(path)
