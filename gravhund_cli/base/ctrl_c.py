"""Holds Ctrl-C back during the steps that must not be cut in two."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def ctrl_c_held(*, firmly: bool = False) -> Iterator[None]:
    """Delays Ctrl-C until the block ends. Unless it is held `firmly`, a second one acts at once."""
    usual = signal.getsignal(signal.SIGINT)
    if current_thread() is not main_thread() or not callable(usual):
        yield
        return
    presses = 0

    def hold(*_: object) -> None:
        nonlocal presses
        presses += 1
        if presses > 1 and not firmly:
            presses = 0
            usual(signal.SIGINT, None)

    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if presses:
            usual(signal.SIGINT, None)
