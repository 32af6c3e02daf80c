"""Spreads batches of work over the machine's cores, and gives the results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import TypeVar

from gravhund_cli.base.saving import ctrl_c_held

Batch = TypeVar("Batch")
Result = TypeVar("Result")

MOST_WORKERS = 16
_WORTH_A_POOL = 3


def in_order(
    work: Callable[[Batch], Result], batches: Iterator[Batch], *, here: bool = False
) -> Iterator[Result]:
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

    def submit(batch: Batch) -> Future[Result]:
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
