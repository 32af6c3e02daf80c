"""Reads many logs in batches."""

import os
from collections.abc import Iterable, Iterator, Sequence

from gravhund_cli.base.errors import CannotOpen
from gravhund_cli.base.files import read_file
from gravhund_cli.base.limits import MAX_LOG_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.log.finder import FoundLog
from gravhund_cli.log.reader import Log, parse_log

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
