"""Which files a command has saved, so that nothing that goes wrong later invites a second try."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import current_thread, main_thread

_saved: ContextVar[list[str]] = ContextVar("saved")


@contextmanager
def files_saved() -> Iterator[list[str]]:
    """The list grows as this thread saves them."""
    token = _saved.set([])
    try:
        yield _saved.get()
    finally:
        _saved.reset(token)


@contextmanager
def saving(path: str) -> Iterator[None]:
    """Around the step that makes a write count. Ctrl-C cannot come between it and our knowing."""
    with ctrl_c_held(firmly=True):
        yield
        if path not in (saved := _saved.get([])):
            saved.append(path)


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
