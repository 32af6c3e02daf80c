"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from gravhund_cli.base import windows
from gravhund_cli.log.finder import LogFinder
from gravhund_cli.season.scan import BATCH_FILES


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. With a total of 0 there is no bar."""
    hidden = not (total and sys.stderr.isatty())
    with click.progressbar(
        length=total, label=label, file=sys.stderr, hidden=hidden, show_pos=True
    ) as bar:
        yield bar.update


def clear_bar() -> None:
    """Makes room for output on the bar's own terminal. Its next update draws it again."""
    if sys.stderr.isatty() and sys.stdout.isatty() and windows.obeys_escapes(sys.stderr):
        click.echo("\r\x1b[K", nl=False, err=True)


def logs_to_wait_for(paths: Sequence[str]) -> int:
    """Counts the logs for a progress bar. Returns 0 if they are few, or nobody is watching."""
    total = sum(1 for _ in LogFinder(paths)) if sys.stderr.isatty() else 0
    return total if total > BATCH_FILES else 0
