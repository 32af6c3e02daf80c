"""Reads many logs in batches, and spreads the batches over the processor's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import TypeVar

from gravhund_cli.base.ctrl_c import ctrl_c_held
from gravhund_cli.base.errors import CannotOpen
from gravhund_cli.base.files import read_file
from gravhund_cli.base.limits import MAX_LOG_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.log.finder import FoundLog
from gravhund_cli.log.reader import Log, parse_log

BATCH_FILES = 200
BATCH_BYTES = 1024 * 1024  # what is said about a log can be longer than the log
MOST_WORKERS = 16
_WORTH_A_POOL = 3  # batches


Input = TypeVar("Input")
Output = TypeVar("Output")


def batches(jobs: Iterable[FoundLog]) -> Iterator[list[FoundLog]]:
    """Groups the logs, in order, into batches of a limited number and size."""
    batch: list[FoundLog] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += _size(job)
        if len(batch) == BATCH_FILES or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def read_logs(jobs: Sequence[FoundLog]) -> list[Log | Message]:
    """Returns each log, or why it could not be opened.

    One stage at a time for a whole batch is faster than one log at a time, since the processor
    keeps to the same code.
    """
    contents = [job if isinstance(job, Message) else _contents_of(job) for job in jobs]
    return [
        data if isinstance(data, Message) else parse_log(data, str(job))
        for job, data in zip(jobs, contents, strict=True)
    ]


def map_in_parallel(
    work: Callable[[Input], Output], batches: Iterator[Input], *, in_process: bool = False
) -> Iterator[Output]:
    """Yields `work` of each batch, in order, using other processes if there are enough batches.

    Only a few are under way at once, so memory does not grow with their number. `in_process` keeps
    to this process: no other has our standard input, and on Windows a new one would run the script
    that called us.
    """
    first = list(islice(batches, _WORTH_A_POOL))
    batches = chain(first, batches)
    workers = min(_cores(), MOST_WORKERS)
    if in_process or len(first) < _WORTH_A_POOL or workers == 1:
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


def _size(job: FoundLog) -> int:
    try:
        return os.path.getsize(job) if isinstance(job, str) else 0
    except (OSError, ValueError):
        return 0


def _contents_of(file: str) -> bytes | Message:
    try:
        return read_file(file, MAX_LOG_BYTES)
    except CannotOpen as error:
        return error.message


@contextmanager
def _starting_processes() -> Iterator[None]:
    """Blocks Ctrl-C, so that new processes are deaf to it until they can ignore it."""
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
