"""Damage to a log file, and the limits past which a file counts as damaged."""

from typing import Any

from gravhund_cli.findings import Finding
from gravhund_cli.messages import Message

MAX_BYTES = 16 * 1024 * 1024
MAX_EVENTS = 20_000
MAX_EVENT_BYTES = 64 * 1024
MAX_DEPTH = 16


class Damage(Exception):
    """Ends the reading: nothing from this line on can be trusted."""

    def __init__(self, line: int, key: str, /, **values: Any) -> None:
        self.finding = Finding("error", line, Message(key, **values))


class TornTail(Damage):
    """A last line that has no newline and does not parse: what a crash leaves behind."""
