"""The ways in which a command can fail. Each has its own exit code."""

from typing import Any

from gravhund_cli.messages import Message


class GravhundError(Exception):
    """A failure that the user can do something about. `gravhund_cli.describe` words it."""

    exit_code: int

    def __init__(self, key: str, /, **values: Any) -> None:
        self.message = Message(key, **values)
        super().__init__(self.message)


class InvalidFile(GravhundError):
    """A log or ruleset has an error, and nothing can be done with it."""

    exit_code = 1


class WrongUsage(GravhundError):
    """The request names something that does not exist, or a file that cannot be opened."""

    exit_code = 2


class Refusal(GravhundError):
    """A write was refused or failed, and nothing was written."""

    exit_code = 3
