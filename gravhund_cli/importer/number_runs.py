"""Recognises numbers that are not rolls: the numbering of rounds or games, and running totals."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import normalize

from gravhund_cli.base.dates import clock_in, dates_in
from gravhund_cli.base.words import normalise, shorten
from gravhund_cli.importer.cells import BULLET, bare, column_name, role_of
from gravhund_cli.importer.model import Break, Row

LONGEST_RUN_BY_CHANCE = 6
"""A die can show 1, 2, 3, 4, 5, 6 in a row, and no more."""

_COUNTER = re.compile(r"(\D{0,20}?)([0-9]{1,7})(?:[.,]0+)?(?:e\+00)?(?!'?er|'s)(\D{0,20})")
_ORDINALS = [
    "første",
    "anden",
    "tredje",
    "fjerde",
    "femte",
    "sjette",
    "syvende",
    "ottende",
    "niende",
    "tiende",
]


class Count(NamedTuple):
    """The number of a roll, round or game, as a sheet labels it."""

    number: int
    word: str
    """What is counted, as in `Runde 3`. It may be empty."""


@lru_cache(4096)
def count_in(cell: str) -> Count | None:
    """Returns the count in `3`, `3.`, `#3`, `Runde 3`, `3. kast` or `tredje runde`, or None."""
    text = normalise(normalize("NFKC", bare(cell[:50])))
    if re.fullmatch(r"\d[.,]\d+e\+0[0-3]", text):  # as a spreadsheet may show it
        text = f"{float(text.replace(',', '.')):g}"
    first, _, rest = text.partition(" ")
    if first in _ORDINALS:
        return Count(_ORDINALS.index(first) + 1, rest)
    match = _COUNTER.fullmatch(text)
    if not match:
        return None
    return Count(int(match[2]), " ".join(re.findall(r"\w+", f"{match[1]} {match[3]}")))


def heads_a_game(text: str) -> bool:
    """Whether a row's text is like `Spil 2`, perhaps with more after it."""
    start = re.split(r"[:,(]| [-–] ", BULLET.sub("", text[:100], count=1))[0]
    count = count_in(start)
    return bool(count and role_of(count.word) == "game")


def counts_in(cells: Sequence[str]) -> list[int]:
    """Returns each cell's number, as 3 for `Runde 3`. Empty unless every cell has one."""
    counts = [count.number for cell in cells if (count := count_in(cell))]
    return counts if len(counts) == len(cells) else []


def is_running(numbers: Sequence[int]) -> bool:
    """Whether the numbers run like 1, 2, 3, upwards or downwards."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return steps in ({1}, {-1}) and (min(numbers) <= 1 or len(numbers) > LONGEST_RUN_BY_CHANCE)


def keeps_count(numbers: Sequence[int]) -> bool:
    """Whether the numbers count something, and so are no rolls.

    They may run, or at some length go 4, 4, 4, 4, or 1, 1, 2, 2, or 1, 2, 3, 1, 2, 3.
    """
    if len(numbers) < 4:
        return is_running(numbers) and (len(numbers) > 2 or numbers[0] < numbers[1])
    steps = list(pairwise(numbers))
    climbs = all(later - earlier in (0, 1) for earlier, later in steps)
    restarts = len(numbers) > 5 and all(later in (earlier + 1, 1) for earlier, later in steps)
    return (
        len(set(numbers)) == 1 or is_running(numbers) or (numbers[0] == 1 and (climbs or restarts))
    )


def adds_up(totals: Sequence[int], parts: Sequence[int]) -> bool:
    """Whether `totals` are the running totals of `parts`, as 2, 5, 9 are of 2, 3, 4."""
    return len(totals) > 1 and list(totals) == list(accumulate(parts))


def game_starts(
    heading: Row, play: Sequence[Row], columns: Iterable[int], is_long: Callable[[list[Row]], bool]
) -> dict[int, Break]:
    """Returns a `Break`, by row, wherever one of the columns shows that a new game begins.

    Such a column keeps its value for rounds on end, and then changes.
    """
    starts = {}
    for column in columns:
        role = role_of(heading.cell(column))
        runs: list[tuple[str, list[Row]]] = []
        for row in play:
            value = next(dates_in(row.cell(column)), row.cell(column))
            if value and not (runs and runs[-1][0] == value):
                runs.append((value, []))
            if runs:
                runs[-1][1].append(row)
        values = [value for value, _ in runs]
        is_a_count = role in ("number", "pips") or any(map(clock_in, values[:1]))
        is_filled = all(row.cell(column) for row in play[:1])
        if role == "game" or (is_filled and not is_a_count and all(is_long(r) for _, r in runs)):
            is_sure = role == "game" or is_running(counts_in(values))
            for value, rows in runs[1:]:
                text = f"{column_name(heading, column)} {shorten(value)}"
                starts[rows[0].number] = Break(rows[0].number, text, "sure" if is_sure else "words")
    return starts
