"""Record, verify, replay and narrate games of the dachshund race.

The names in `__all__` are the public API, and all else is private. They load on first use, so
the command line starts without them.
"""

TYPE_CHECKING = False  # `typing` is slow to load, and Ctrl-C is not yet taken care of

if TYPE_CHECKING:
    from gravhund_cli.api import (
        ask,
        chances,
        create,
        describe,
        dispute,
        load_rules,
        narrate,
        read,
        replay,
        roll,
        simulate,
        standings,
        undo,
        verify,
    )
    from gravhund_cli.audit.verify import Verdict
    from gravhund_cli.base.errors import GravhundError
    from gravhund_cli.base.findings import Finding
    from gravhund_cli.engine.rules import Rules
    from gravhund_cli.engine.state import Dog, Effect
    from gravhund_cli.game.game import Game, Step
    from gravhund_cli.log.reader import Log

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
    "Rules",
    "Step",
    "Verdict",
    "ask",
    "chances",
    "create",
    "describe",
    "dispute",
    "load_rules",
    "narrate",
    "read",
    "replay",
    "roll",
    "simulate",
    "standings",
    "undo",
    "verify",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    """Loads a public name from `api` on first use."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gravhund_cli import api

    return getattr(api, name)
