"""Finds the day played among the dates that a sheet holds."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date, timedelta

from gravhund_cli.base.dates import DATE, dates_in
from gravhund_cli.importer.model import Known, Row, Unreadable

_OF_ANOTHER_DAY = re.compile(
    r"\b(?:e[kx]s?port|udskr|print|gemt\b|saved|sendt|sent\b|hentet|download|udtr[æu]k|oprettet"
    r"|created|gener[ae]|opdater|updated|ændret|modified|rediger|edited|fød|born\b|næste|next\b)",
    re.IGNORECASE,
)
_OF_A_DAY = re.compile(r"dato|date|dag|day|tid|time|spillet|played", re.IGNORECASE)
_SERIAL = re.compile(r"(?P<label>\D*)(?P<days>4\d{4}|5[0-4]\d{3})(?:[.,]\d+)?")
"""A day from 2009 to 2050, as a spreadsheet shows it in a cell that has lost its format."""
_DASHED = re.compile(r"\d+(?:-\d+)+")
_MONTH = r"(?:jan|feb|mar|apr|ma[jy]|jun|jul|aug|sep|o[kc]t|nov|dec)[a-z]*\b"
_NO_WHOLE_DATE = re.compile(
    rf"\b\d\d?(?:\.|st|nd|rd|th)? ?{_MONTH}|\b{_MONTH}\.? \d"
    r"|\b\d\d?/\d\d?\b|\b\d\d?[.-]\d\d?[.-]\d{4}|\b(?:dato|date)\b\W+\w"
    r"|\b(?:man|tirs|ons|tors|fre|lør|søn)dag|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    re.IGNORECASE,
)
_IN_NUMBERS = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2(?:\d{4}|(?<=/)\d\d)(?!\d)")
_MADE_BY_A_SPREADSHEET = re.compile(rf"[\d./ :-]+|(\d\d?)[. -]+{_MONTH}", re.IGNORECASE)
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


def speaks_of_a_day(row: Row) -> bool:
    """Whether a row names a day of play in some way, such as `19. december` with no year."""
    text = row.text[:_LONGEST_CELL]
    return bool(_NO_WHOLE_DATE.search(text)) and not _OF_ANOTHER_DAY.search(text)


def check_day_comes_first(rows: Iterable[Row]) -> None:
    """Refuses a file where one date has the month first, and another could be read either way."""
    dates = [
        (r, int(m[1]), int(m[3]))
        for r in rows
        for m in _IN_NUMBERS.finditer(r.text[:_LONGEST_CELL])
    ]
    telling = next((row for row, first, second in dates if first <= 12 < second <= 31), None)
    if telling and any(first != second and max(first, second) <= 12 for _, first, second in dates):
        raise Unreadable(telling.number, "sheets.month_first", text=telling.excerpt)


def may_have_been_rolls(cell: str, known: Known) -> bool:
    """Whether a cell is a date such as a spreadsheet makes of two rolls that are typed as `6-3`."""
    match = _MADE_BY_A_SPREADSHEET.fullmatch(cell)
    days = (
        dates_in(f"{cell.replace('-', ' ')} 2000" if match and match[1] else cell) if match else ()
    )
    return any(known.is_face(int(day[5:7])) and known.is_face(int(day[8:])) for day in days)


def is_a_date(cell: str) -> bool:
    """Whether the cell holds a date, or only the word for one."""
    is_the_word = _OF_A_DAY.fullmatch(cell.rstrip(":"))
    return bool(is_the_word or _SERIAL.fullmatch(cell) or any(dates_in(cell)))


def _labelled_dates(cell: str, beside: str, known: Known) -> Iterator[tuple[str, str]]:
    """Yields (label, date) for each date in a cell. A label is the text before it, or `beside`."""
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
