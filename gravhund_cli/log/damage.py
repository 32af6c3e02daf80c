"""Damage to a log file, and the limits past which a file counts as damaged."""

from typing import Any

from gravhund_cli.base.findings import Code, Finding

MAX_BYTES = 16 * 1024 * 1024
MAX_EVENTS = 20_000
MAX_EVENT_BYTES = 64 * 1024
MAX_DEPTH = 16


class Damage(Exception):
    """Ends the reading: nothing from this line on can be trusted."""

    def __init__(self, line: int, code: Code, variant: str | None, /, **values: Any) -> None:
        self.finding = Finding("error", line, code, variant, values)


class TornTail(Damage):
    """A last line that has no newline and does not parse: what a crash leaves behind."""
