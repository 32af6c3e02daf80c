"""Dates and times of day as people write them. The day comes before the month."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.words import shorten

_MONTHS = ["jan", "feb", "mar", "apr", "ma[jy]", "jun", "jul", "aug", "sep", "o[kc]t", "nov", "dec"]
DATE = re.compile(
    r"(?<![\d.])(?:(?P<iso>(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?)"
    r"|(?P<day>[0-3]?\d)(?:[-/.](?P<month>[01]?\d)[-/. ]-?"
    rf"|\.? ?(?P<name>{'|'.join(_MONTHS)})[a-z]*\.? )"
    r"(?P<year>(?:19|20)\d\d|(?<=[-/.])[1-9]\d))(?!\d)",
    re.IGNORECASE,
)
CLOCK = re.compile(
    r"(?:\bkl\.? ?|(?<=\d)T|(?<![\w.:]))([0-2]?\d)[:.]([0-5]\d)(?:[:.]([0-5]\d))?(?![\d.]?\d)"
    r"(?<!\b\d\.00)",
    re.IGNORECASE,
)


def dates_in(text: str) -> Iterator[str]:
    """Yields each date that the text holds, as `2026-12-24`."""
    for index, match in enumerate(DATE.finditer(text[:300])):
        if index and CLOCK.fullmatch(match[0]):  # `10.07.18` after a date is a time of day
            continue
        if match["iso"]:
            year, month, day = map(int, re.split(r"\D", match["iso"]))
        else:
            named = (n for n, m in enumerate(_MONTHS, 1) if re.match(m, match["name"].lower()))
            day, month = int(match["day"]), int(match["month"] or next(named))
            year = _full_year(int(match["year"]))
        with suppress(ValueError):
            yield date(year, month, day).isoformat()


def _full_year(year: int) -> int:
    """Returns a year of two digits as the latest such one that is no further off than next year."""
    if year >= 100:
        return year
    latest = date.today().year + 1
    return latest - (latest - year) % 100


def parse_date(typed: object) -> str | None:
    """Returns a date, or the one date in a text, as `2026-12-24`. None gives None, and all else
    raises."""
    dates = list(dates_in(str(typed)))
    if typed is not None and len(dates) != 1:
        raise WrongUsage("usage.not_a_date", word=shorten(str(typed)))
    return dates[0] if dates else None


def clock_in(text: str) -> tuple[int, ...] | None:
    """Returns the hour, minute and second of the first time of day in the text, if it has one."""
    match = CLOCK.search(DATE.sub(" ", text[:300], count=1))
    return match and tuple(int(part or 0) for part in match.groups())


def without_times(text: str) -> str:
    """Returns the text with its dates and times of day blanked out."""
    return DATE.sub(" ", CLOCK.sub(" ", DATE.sub(" ", text, count=1)))
