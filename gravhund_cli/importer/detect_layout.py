"""Splits a file into pages and tables, and finds the one layout in which each can be read."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from gravhund_cli.base.limits import MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import parse_number
from gravhund_cli.importer import title_rows
from gravhund_cli.importer.cells import role_of, throws_in
from gravhund_cli.importer.layouts.column_per_player import read_columns
from gravhund_cli.importer.layouts.plain_lines import read_lines
from gravhund_cli.importer.layouts.row_per_player import read_rows
from gravhund_cli.importer.layouts.row_per_roll import read_rolls
from gravhund_cli.importer.model import (
    MAX_COLUMNS,
    MAX_SHEET_BYTES,
    MOST_TITLE_ROWS,
    Choice,
    Known,
    Layout,
    Row,
    Sheet,
    Unreadable,
)
from gravhund_cli.importer.players import without_impostors
from gravhund_cli.importer.text_file import TextFile

_NUMBERED = re.compile(r"\b([A-ZÆØÅ][^\W\d]+) ([1-4])\b")
_ZIP = b"PK"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_READERS: dict[Layout, Callable[[Sheet, Sequence[Row], Known], None]] = {
    "rolls": read_rolls,
    "columns": read_columns,
    "rows": read_rows,
    "lines": read_lines,
}
_OFFERS: dict[Layout, str] = {
    "rolls": "sheets.ask.layout.rolls",
    "columns": "sheets.ask.layout.columns",
    "rows": "sheets.ask.layout.rows",
    "lines": "sheets.ask.layout.lines",
}

Page = TextFile | list[Row]
"""A text file, or one worksheet."""


@dataclass
class _Attempt:
    """One layout's reading of a page, and why it failed if it did."""

    sheet: Sheet
    failure: Unreadable | None = None

    @property
    def passed_over(self) -> set[int]:
        return {row.number for row in self.sheet.titles}


def pages_in(data: bytes) -> dict[str, Page]:
    """Returns a file's pages by name. A text file is one page, whose name is empty."""
    if len(data) > MAX_SHEET_BYTES:
        raise Unreadable(None, "sheets.too_large", limit=MAX_SHEET_BYTES >> 20)
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(None, "sheets.not_a_workbook")
    if data.startswith(_ZIP) and data[2:3] < b"\t":
        from gravhund_cli.importer.workbook import read_workbook  # openpyxl is slow to load

        return dict(read_workbook(data))
    return {"": TextFile(data)}


def may_hold_play(page: Page, known: Known) -> bool:
    """Whether a page seems to hold a game, readable or not: several turns, or headings for them.

    A list of things with a number each, such as a menu, has neither.
    """
    if isinstance(page, list) and _has_only_labelled_numbers(page, known):
        return False
    return any(
        len({turn.player for turn in attempt.sheet.turns}) < len(attempt.sheet.turns)
        or (attempt.sheet.headings and (attempt.failure or attempt.sheet.layout == "columns"))
        for attempt in _attempts(page, known)
    )


def _has_only_labelled_numbers(rows: Sequence[Row], known: Known) -> bool:
    """Whether all that could be rolls stands under headings such as `Alder` or `Placering`."""
    top = next((row for row in rows if sum(map(bool, row.cells)) > 1), Row(0, []))
    columns = {
        column
        for row in rows
        if row.number >= top.number
        for column, cell in enumerate(row.cells)
        if throws_in(cell, known)
    }
    return bool(columns) and all(role_of(top.cell(column)) == "label" for column in columns)


def side_by_side(page: Page, known: Known) -> list[Page]:
    """Splits a page at the empty columns between score tables. A page with one stays whole.

    Whatever else stands beside a table stays with it.
    """
    for rows in page.grids() if isinstance(page, TextFile) else [page]:
        wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
        filled = sorted({column for row in wide for column, cell in enumerate(row.cells) if cell})
        edges = [right for left, right in pairwise(filled) if right > left + 1]
        if not edges:
            continue
        spans = pairwise([0, *edges, MAX_COLUMNS])
        players = {left: _who_rolls(_columns(rows, left, right), known) for left, right in spans}
        tables = {left: names for left, names in players.items() if len(names) >= MIN_PLAYERS}
        everyone = [name for names in tables.values() for name in names]
        are_said_to_be_one = known.names and len(set(everyone)) == len(everyone)
        if len(tables) > 1 and not are_said_to_be_one:
            lefts = [0, *list(tables)[1:], MAX_COLUMNS]
            return [_columns(rows, left, right) for left, right in pairwise(lefts)]
    return [page]


def _columns(rows: Sequence[Row], left: int, right: int) -> list[Row]:
    """Returns the rows with only these columns, and without those that are then empty."""
    return [row._replace(cells=row.cells[left:right]) for row in rows if any(row.cells[left:right])]


def _who_rolls(rows: list[Row], known: Known) -> set[str]:
    """Returns the names that have several rolls, in the reading of the rows that finds most."""
    rolls = (
        Counter(t.player for t in attempt.sheet.turns if t.throw and known.is_face(t.throw.pips))
        for attempt in _attempts(rows, known)
    )
    names = ({name for name, n in counts.items() if n > 1} for counts in rolls)
    return max(names, key=len, default=set())


def read_page(page: Page, known: Known) -> Sheet:
    """Reads a page in the one layout that fits it. Refuses it if none does, or several disagree."""
    attempts = list(_attempts(page, known))
    for row, above in page.open_quotes if isinstance(page, TextFile) else ():
        if any(len(upper.cells) > 1 for upper in above):
            raise Unreadable(row, "sheets.open_quote")
    failed = [attempt for attempt in attempts if attempt.failure]
    holding = _most_thorough(a for a in attempts if not a.failure and not _is_refuted(a, attempts))
    if len(holding) > 1:
        layouts = list(dict.fromkeys(attempt.sheet.layout for attempt in holding))
        if len(layouts) == 1:
            raise Unreadable(holding[0].sheet.turns[0].row, "sheets.several_partings")
        raise Unreadable(
            holding[0].sheet.turns[0].row, "sheets.several_readings", layouts=layouts
        ).unless(Choice(Message(_OFFERS[layout]), {"layout": layout}) for layout in layouts)
    if not holding:
        if not known.numbered_names and (names := _numbered_names(page)):
            with suppress(Unreadable):
                sheet = read_page(page, replace(known, numbered_names=names))
                # With no other name among them, they may number tries or games.
                if any(turn.player not in names for turn in sheet.turns):
                    return sheet
        raise _likeliest_cause(failed, page, known)
    sheet = holding[0].sheet
    title_rows.check_remarks(sheet, known)
    played = {turn.row for turn in sheet.turns}
    for struck in sheet.rows:
        if struck.is_struck and struck.number in played:
            raise Unreadable(struck.number, "sheets.struck_out", text=struck.excerpt)
    return sheet


def _numbered_names(page: Page) -> frozenset[str]:
    """Returns the names that are told apart by a number, as `Emma 1` and `Emma 2` are."""
    numbers = defaultdict(set)
    for row in rows_in(page)[:MOST_TITLE_ROWS]:
        for name, number in _NUMBERED.findall(row.text[:300]):
            numbers[name].add(number)
    return frozenset(
        f"{name} {number}"
        for name, own in numbers.items()
        for number in own
        if {"1", "2"} <= own and not role_of(name)
    )


def rows_in(page: Page) -> list[Row]:
    """Returns a page's rows. For a text file, each line is a row of one cell."""
    return page.plain if isinstance(page, TextFile) else page


def _attempts(page: Page, known: Known) -> Iterator[_Attempt]:
    """Yields the result of trying each layout on the page, with each separator that it may use."""
    grids = list(page.grids()) if isinstance(page, TextFile) else [page]
    plain = rows_in(page)
    has_headings = False
    for layout, read in _READERS.items():
        if known.layout not in (None, layout) or (layout == "lines" and has_headings):
            continue
        for rows in {"lines": [plain], "rows": [*grids, plain]}.get(layout, grids):
            attempt = _Attempt(Sheet(layout, rows))
            try:
                read(attempt.sheet, rows, known)
                if not attempt.sheet.turns:
                    continue
                attempt.sheet = without_impostors(
                    title_rows.with_plain_names(attempt.sheet, known), known
                )
                title_rows.check_titles(attempt.sheet, known)
            except Unreadable as failure:
                attempt.failure = failure
            if layout != "rows":
                has_headings = True  # which plain lines could only pass over
            yield attempt


def _is_refuted(attempt: _Attempt, attempts: Sequence[_Attempt]) -> bool:
    """Whether an attempt took for a title a row that another layout read as a table's headings."""
    sheet = attempt.sheet
    if sheet.layout in ("rolls", "columns"):
        return False
    tables = (other.sheet for other in attempts if other.sheet.layout != "lines")
    tops = {
        top.number for table in tables for top in table.headings[:1] if top not in sheet.headings
    }
    return any(row.number in tops and row.number < sheet.turns[0].row for row in sheet.asides)


def _most_thorough(attempts: Iterable[_Attempt]) -> list[_Attempt]:
    """Returns one attempt for each different game, dropping any that skips rows another reads."""
    different: dict[object, _Attempt] = {}
    for attempt in sorted(attempts, key=lambda attempt: len(attempt.passed_over)):
        game = tuple((t.player, t.throw.pips if t.throw else None) for t in attempt.sheet.turns)
        if not any(other.passed_over < attempt.passed_over for other in different.values()):
            different.setdefault(game, attempt)
    return list(different.values())


def _likeliest_cause(failed: Sequence[_Attempt], page: Page, known: Known) -> Unreadable:
    """Returns the failure to report: that of the layout with the fewest unexplained rows.

    If no layout fitted at all, it points at the first row that looks like play.
    """
    ranked = sorted(
        failed, key=lambda a: (len(a.passed_over), not (a.failure and a.failure.choices))
    )
    if ranked and ranked[0].failure:
        return ranked[0].failure
    rows = rows_in(page)[:200]
    rows = [row for row in rows if not row.text.isdigit()] or rows
    with_numbers = [row for row in rows if any(map(parse_number, re.split(r"\W+", row.text[:999])))]
    like_play = [row for row in rows if title_rows.looks_like_play(row, known.names, known)]
    if suspects := like_play or with_numbers:
        return Unreadable(suspects[0].number, "sheets.no_layout", text=suspects[0].excerpt)
    return Unreadable(None, "sheets.no_rolls")
