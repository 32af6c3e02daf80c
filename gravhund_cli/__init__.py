"""Read, verify, replay and narrate games of the dachshund race.

The names in `__all__` are the public API, and all else is private. They load on first use, so
the command line starts without them.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gravhund_cli.api import (
        Dog,
        Effect,
        Finding,
        Game,
        GravhundError,
        Log,
        Step,
        Verdict,
        describe,
        narrate,
        read,
        replay,
        verify,
    )

__version__ = "1.0.0"

LANGUAGES = ("da", "en")

__all__ = [
    "LANGUAGES",
    "Dog",
    "Effect",
    "Finding",
    "Game",
    "GravhundError",
    "Log",
    "Step",
    "Verdict",
    "describe",
    "narrate",
    "read",
    "replay",
    "verify",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gravhund_cli import api

    return getattr(api, name)
