"""Collects the findings of one replay, each on its event's line."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Any

from gravhund_cli.base import intents
from gravhund_cli.base.findings import Code, Finding, Severity
from gravhund_cli.game.history import History
from gravhund_cli.log.events import SHEET_ROW
from gravhund_cli.log.reading import Log


class Report:
    def __init__(self, log: Log, history: History) -> None:
        self._log, self._history = log, history
        self.findings: list[Finding] = []

    def error(self, seq: int, code: Code, variant: str | None = None, /, **values: Any) -> None:
        self._add("error", seq, code, variant, **values)

    def warn(self, seq: int, code: Code, variant: str | None = None, /, **values: Any) -> None:
        self._add("warning", seq, code, variant, **values)

    def left_out(self, seq: int, code: Code, variant: str | None, /, **values: Any) -> None:
        """An error, unless a later event changed the game before this one."""
        later = bisect_right(self._history.revisions, seq, key=lambda revision: revision[0])
        if later < len(self._furthest_reach) and self._furthest_reach[later] < seq:
            self.warn(seq, code, "revised")
        else:
            self.error(seq, code, variant, **values)

    def undo(self, seq: int) -> intents.Undo:
        return intents.Undo(line=self._log.line_of(seq))

    def _add(
        self, severity: Severity, seq: int, code: Code, variant: str | None, /, **values: Any
    ) -> None:
        """With a `roll` among the values, it is about that roll and not the event's own."""
        roll = values.pop("roll", None) or self._history.roll_numbers.get(seq)
        meta = self._history.events[seq - 1].meta if seq else None
        line, row = self._log.line_of(seq), (meta or {}).get(SHEET_ROW)
        self.findings.append(Finding(severity, line, code, variant, values, roll, row))

    @cached_property
    def _furthest_reach(self) -> list[int]:
        """For each revision, how far back it or a later one reaches."""
        reaches = (reach for _, reach in reversed(self._history.revisions))
        return list(accumulate(reaches, min))[::-1]
