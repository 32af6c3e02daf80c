"""Which files a command has saved, so that nothing that goes wrong later invites a second try."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def ctrl_c_held(*, firmly: bool = False) -> Iterator[None]:
    """Ctrl-C takes effect at the end. Unless it is held firmly, a second one does at once."""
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
