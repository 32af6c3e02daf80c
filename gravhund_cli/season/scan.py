"""Reads many logs in batches."""

import os
from collections.abc import Iterable, Iterator

from gravhund_cli.base.errors import CannotOpen
from gravhund_cli.base.messages import Message
from gravhund_cli.log.finder import FoundLog
from gravhund_cli.log.reader import Log, read_log

BATCH_FILES = 200
BATCH_BYTES = 1024 * 1024  # what is said about a log can be longer than the log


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


def read_logs(jobs: Iterable[FoundLog]) -> Iterator[Log | Message]:
    """Yields each log, or why it could not be opened.

    Be done with one before taking the next. It then stays in the processor's cache, which saves a
    fifth of the time.
    """
    for job in jobs:
        try:
            yield job if isinstance(job, Message) else read_log(job)
        except CannotOpen as error:
            yield error.message


def _size(job: FoundLog) -> int:
    try:
        return os.path.getsize(job) if isinstance(job, str) else 0
    except (OSError, ValueError):
        return 0
