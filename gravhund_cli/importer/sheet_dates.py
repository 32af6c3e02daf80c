"""Finds the day played among the dates that a sheet holds."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date, timedelta

from gravhund_cli.base.dates import DATE, dates_in
from gravhund_cli.importer.model import Known, Row

_OF_ANOTHER_DAY = re.compile(
    r"\b(?:e[kx]s?port|udskr|print|gemt\b|saved|sendt|sent\b|hentet|download|udtr[æu]k|oprettet"
    r"|created|gener[ae]|opdater|updated|ændret|modified|rediger|edited|fød|born\b|næste|next\b)",
    re.IGNORECASE,
)
_OF_A_DAY = re.compile(r"dato|date|dag|day|tid|time|spillet|played", re.IGNORECASE)
_SERIAL = re.compile(r"(?P<label>\D*)(?P<days>4\d{4}|5[0-4]\d{3})(?:[.,]\d+)?")
"""A day from 2009 to 2050, as a spreadsheet shows it in a cell that has lost its format."""
_DASHED = re.compile(r"\d+(?:-\d+)+")
_DAY_ZERO = date(1899, 12, 30)
_LONGEST_CELL = 300


def days_in(rows: Iterable[Row], remarks: Collection[str], known: Known) -> dict[int, set[str]]:
    """Returns, by row, the dates that may be a day of play, wherever in the row they stand.

    A date's label tells if it is that of an export, a birth or the like. The label is the words
    before it in its cell, or else those to the left of it and those above it.
    """
    days: dict[int, set[str]] = {}
    above: dict[int, str] = {}
    for row in rows:
        left = ""
        for column, cell in enumerate(row.cells):
            text = "" if cell in remarks else cell[:_LONGEST_CELL]
            found = list(_labelled_dates(text, f"{left} {above.get(column, '')}", known))
            for label, day in found:
                if not _OF_ANOTHER_DAY.search(label):
                    days.setdefault(row.number, set()).add(day)
            left = "" if found else text
            if left:
                above[column] = left
    return days


def is_a_date(cell: str) -> bool:
    """Whether the cell holds a date, or only the word for one."""
    is_the_word = _OF_A_DAY.fullmatch(cell.rstrip(":"))
    return bool(is_the_word or _SERIAL.fullmatch(cell) or any(dates_in(cell)))


def _labelled_dates(cell: str, beside: str, known: Known) -> Iterator[tuple[str, str]]:
    """Yields each date in a cell after its label, which is `beside` if the cell gives none."""
    if serial := _SERIAL.fullmatch(cell):
        label = serial["label"] or beside
        if _OF_A_DAY.search(label) or not label.strip():
            yield label, (_DAY_ZERO + timedelta(int(serial["days"]))).isoformat()
        return
    cell = _DASHED.sub(lambda run: " " if _are_rolls(run[0], known) else run[0], cell)
    days = set(dates_in(cell))
    start = 0
    for match in DATE.finditer(cell):
        label = cell[start : match.start()] or beside
        start = match.end()
        yield from ((label, day) for day in days.intersection(dates_in(match[0])))


def _are_rolls(dashed: str, known: Known) -> bool:
    """Whether numbers with dashes between, such as `2-5-11-6`, have too many faces for a date."""
    return sum(known.is_face(int(number)) for number in dashed.split("-")) > 2
