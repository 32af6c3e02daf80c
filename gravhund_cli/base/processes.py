"""Spreads batches of work over the processor's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import TypeVar

from gravhund_cli.base.ctrl_c import ctrl_c_held

MOST_WORKERS = 16
_WORTH_A_POOL = 3  # batches

Input = TypeVar("Input")
Output = TypeVar("Output")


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
