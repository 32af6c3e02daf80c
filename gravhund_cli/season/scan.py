"""Finds the logs under the paths given, in a fixed order and a few at a time."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import TypeVar

from gravhund_cli.base.ctrl_c import ctrl_c_held
from gravhund_cli.base.errors import CannotOpen
from gravhund_cli.base.files import failure_message, read_file
from gravhund_cli.base.limits import MAX_LOG_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.log.reader import Log, parse_log

BATCH_FILES = 200
BATCH_BYTES = 1024 * 1024  # what is said about a log can be longer than the log

Job = str | Message
"""A file to verify, or why a folder gave none."""


class LogFinder:
    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self.other_files = 0

    def __iter__(self) -> Iterator[Job]:
        for path in self._paths:
            if not os.path.isdir(path):
                yield path
                continue
            jobs = self._below(path)
            yield next(jobs, None) or Message("files.no_logs", file=path)
            yield from jobs

    def _below(self, top: str) -> Iterator[Job]:
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            try:
                logs, folders = self._contents(folder)
            except OSError as error:
                yield Message("files.cannot_open", file=folder, why=failure_message(error))
                continue
            yield from (os.path.join(folder, name) for name in sorted(logs))
            waiting += sorted(folders, reverse=True)

    def _contents(self, folder: str) -> tuple[list[str], list[str]]:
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


def _is_file_or_dead_link(entry: os.DirEntry[str]) -> bool:
    if entry.is_symlink():  # `is_file` raises for one that leads to itself
        return os.path.isfile(entry) or not os.path.exists(entry)
    return entry.is_file()


def is_log_name(name: str) -> bool:
    """macOS leaves a `._` twin beside each file on a memory stick."""
    return name.lower().endswith(".jsonl") and not name.startswith("._")


def batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += _size(job)
        if len(batch) == BATCH_FILES or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _size(job: Job) -> int:
    try:
        return os.path.getsize(job) if isinstance(job, str) else 0
    except (OSError, ValueError):
        return 0


def read_logs(jobs: Sequence[Job]) -> list[Log | Message]:
    """Returns each log, or why it could not be opened. One stage at a time for a whole batch is
    a sixth faster than one log at a time, since the processor keeps to the same code."""
    contents = [job if isinstance(job, Message) else _contents_of(job) for job in jobs]
    return [
        data if isinstance(data, Message) else parse_log(data, str(job))
        for job, data in zip(jobs, contents, strict=True)
    ]


def _contents_of(file: str) -> bytes | Message:
    try:
        return read_file(file, MAX_LOG_BYTES)
    except CannotOpen as error:
        return error.message


Input = TypeVar("Input")
Output = TypeVar("Output")

MOST_WORKERS = 16
_WORTH_A_POOL = 3


def map_in_parallel(
    work: Callable[[Input], Output], batches: Iterator[Input], *, here: bool = False
) -> Iterator[Output]:
    """Only a few batches are under way at once, so memory does not grow with their number.
    `here` keeps to this process: no other has our standard input, and on Windows a new one would
    run the script that called us."""
    first = list(islice(batches, _WORTH_A_POOL))
    batches = chain(first, batches)
    workers = min(_cores(), MOST_WORKERS)
    if here or len(first) < _WORTH_A_POOL or workers == 1:
        yield from map(work, batches)
        return
    from concurrent.futures import Future, ProcessPoolExecutor  # a single log should not wait

    try:
        with _starting_processes():
            pool = ProcessPoolExecutor(workers, initializer=_leave_ctrl_c_to_the_parent)
    except OSError:  # a sandbox may have no semaphores
        yield from map(work, batches)
        return

    def submit(batch: Input) -> Future[Output]:
        with _starting_processes():
            return pool.submit(work, batch)

    try:
        pending = deque(submit(batch) for batch in islice(batches, 2 * workers))
        while pending:
            result = pending.popleft().result()
            pending.extend(submit(batch) for batch in islice(batches, 1))
            yield result
    finally:
        with ctrl_c_held(firmly=True):  # a worker that outlived us would complain
            pool.shutdown(cancel_futures=True)


@contextmanager
def _starting_processes() -> Iterator[None]:
    """They inherit a blocked Ctrl-C, and so are deaf to it before they can ignore it."""
    with ctrl_c_held(firmly=True), ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
