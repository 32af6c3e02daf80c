"""The ways in which a request can fail. The type gives the exit code and the stable `code`."""

from collections.abc import Callable
from typing import Any, ClassVar

from gravhund_cli.base.messages import Message


class GravhundError(Exception):
    """A failure that the user can do something about. `gravhund_cli.describe` words it."""

    exit_code: int
    code: str
    in_words: ClassVar[Callable[[Message], str]] = repr
    """Sentences live far above this floor, so the API hands its own wording down."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return GravhundError.in_words(self.message)


class InvalidRuleset(GravhundError):
    """A ruleset file has a fault."""

    exit_code, code = 1, "invalid_ruleset"


class DamagedLog(GravhundError):
    """A log is damaged, so it has no game to give."""

    exit_code, code = 1, "damaged_log"


class WrongUsage(GravhundError):
    """An argument, a name or a number makes no sense."""

    exit_code, code = 2, "wrong_usage"


class CannotOpen(WrongUsage):
    """A file or folder could not be read."""

    code = "cannot_open"


class Refusal(GravhundError):
    """A write was refused or failed, and nothing was written."""

    exit_code, code = 3, "refused"


class CannotWrite(Refusal):
    """The system would not let a file be written."""

    code = "cannot_write"


class LogChanged(Refusal):
    """Somebody else has written since the writer last looked."""

    code = "log_changed"
