"""Splits a text file into rows of cells, once for each separator that it may use."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from gravhund_cli.base.decoding import decode
from gravhund_cli.importer.cells import one_throw, tidy_cell
from gravhund_cli.importer.model import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, Unreadable
from gravhund_cli.importer.number_runs import heads_a_game

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[;,\s]*', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")
_MOST_LINES = 110 * MAX_ROWS  # a spreadsheet may save all its million empty rows
_RULED_LINE = re.compile(r"(?=.*\|)(?=.*--|.*:-)[-:|+ ]+|[-=_*–—+;,\t ]*[-=_*–—]{3}[-=_*–—+;,\t ]*")
_STRUCK = re.compile(r"~~.+~~|\u0336")
_LONGEST_SPACED_LINE = 300


class TextFile:
    """A decoded text file within the size limits, whose separator is not yet known."""

    def __init__(self, data: bytes) -> None:
        decoded = decode(data)
        flaw = decoded.text.find("\0") if decoded.damaged_at is None else decoded.damaged_at
        if flaw >= 0:
            raise Unreadable(decoded.line_at(flaw), "sheets.not_text")
        text = decoded.text.rstrip("\x1a")  # the end-of-file mark of old programs
        if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
            raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
        self._lines = _LINE.findall(text)
        separators = _SEPARATORS
        if self._lines and (declared := _DECLARED_SEPARATOR.fullmatch(self._lines[0])):
            self._lines[0] = "\n"
            separators = declared[1].strip('"\r\n') or separators
        self._separators = [separator for separator in separators if separator in text]
        if " / " in text:
            self._separators.append("/")
        filled = [n for n, line in enumerate(self._lines) if line.strip(' \r\n"' + separators)]
        if len(filled) > MAX_ROWS:
            raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
        self._check_cells(filled, separators)
        for index in filled:
            line = self._lines[index]
            if len(line) < 300 and _RULED_LINE.fullmatch(line.strip()):
                self._lines[index] = "\n"
        self._filled = [(n + 1, self._lines[n]) for n in filled if self._lines[n] != "\n"]
        self.open_quotes: list[tuple[int, list[Row]]] = []
        """For each separator that met an unclosed quote: that line, and the rows before it."""

    def _check_cells(self, filled: Sequence[int], separators: str) -> None:
        """Refuses a file with too many cells or columns, by counting before any line is parted."""
        cells = 0
        for index in filled:
            line = self._lines[index].rstrip(" \r\n" + separators)
            width = max(map(line.count, separators)) + 1
            if width > MAX_COLUMNS and '"' not in line:
                raise Unreadable(index + 1, "sheets.too_many_columns", limit=MAX_COLUMNS)
            cells += width if width > 1 else len(line.split())
            if cells > MAX_CELLS:
                raise Unreadable(None, "sheets.too_many_cells_in_all", limit=MAX_CELLS)

    @property
    def plain(self) -> list[Row]:
        """Each line as one cell."""
        return [_row(number, [line]) for number, line in self._filled if tidy_cell(line)]

    def grids(self) -> Iterator[list[Row]]:
        """Yields the file as a table for each separator in it, and one for columns of spaces."""
        yield from filter(None, map(self._split_by, self._separators))
        lines = [(n, line.rstrip().expandtabs()) for n, line in self._filled]
        parted = sum(bool(re.search(r"[\t;|]|, ?\d| / ", line)) for _, line in self._filled)
        if 2 * parted < len(lines) and all(len(line) < _LONGEST_SPACED_LINE for _, line in lines):
            tops = [0, *(n for n, (_, line) in enumerate(lines) if n and heads_a_game(line))]
            games = (lines[top:end] for top, end in pairwise([*tops, len(lines)]))
            yield [row for game in games for row in _split_by_spaces(game)]

    def _split_by(self, separator: str) -> list[Row]:
        """Returns the rows as CSV with this separator, or none if a quote is left open."""
        trimmed = (line if '"' in line else line.rstrip("\r\n" + separator) for line in self._lines)
        reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True)
        rows: list[Row] = []
        start = 1
        try:
            for cells in reader:
                if any(cells[MAX_COLUMNS:]):
                    raise Unreadable(start, "sheets.too_many_columns", limit=MAX_COLUMNS)
                if reader.line_num > start and _swallows_rows(cells, separator):
                    raise csv.Error
                if any(cells):
                    row = _row(start, cells[:MAX_COLUMNS])
                    if row.text:
                        rows.append(row)
                start = reader.line_num + 1
        except csv.Error:
            self.open_quotes.append((start, rows))
            return []
        return rows


def _row(number: int, cells: Sequence[str]) -> Row:
    tidied = [tidy_cell(cell) if cell else "" for cell in cells]
    return Row(number, tidied, any(_STRUCK.search(cell[:300]) for cell in tidied))


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines comes from an unclosed quote, and is not a long note."""
    return any(separator in line for cell in cells for line in cell.splitlines()[1:]) and (
        cells[-1].endswith(("\n", "\r", separator))
        or any(
            one_throw(part)
            for cell in cells
            for line in cell.splitlines()[1:]
            for part in line.split(separator)
        )
    )


def _split_by_spaces(lines: Sequence[tuple[int, str]]) -> list[Row]:
    """Returns the rows of a table whose columns are made with spaces.

    A short line's cells go in the columns that they stand under.
    """
    words = [list(re.finditer(r"\S+", line)) for _, line in lines]
    numbers = [bool(each) and all(one_throw(w[0].rstrip(".):")) for w in each) for each in words]
    width = max((len(each) for each, is_it in zip(words, numbers, strict=True) if is_it), default=0)
    parted = []
    for (_, line), each, is_numbers in zip(lines, words, numbers, strict=True):
        is_names = len(each) == width and all(word[0][0].isupper() for word in each)
        by_word = not re.search("  | [-–] ", line.strip()) and (is_numbers or is_names)
        parted.append(each if by_word else list(re.finditer(r"\S+(?: \S+)*", line)))
    model = max(parted, key=len)[:MAX_COLUMNS]
    gaps = _wide_gaps(model)
    rows = []
    for (number, line), cells in zip(lines, parted, strict=True):
        texts = [cell[0] for cell in cells]
        if len(cells) < len(model) and "  " in line:
            columns = [min(range(len(model)), key=lambda c: _offset(model[c], x)) for x in cells]
            placed = dict(zip(columns, texts, strict=True))
            fits = len(placed) == len(cells)
            texts = [placed.get(column, "") for column in range(len(model))] if fits else [line]
        for column in reversed(gaps):
            texts.insert(column, "")
        rows.append(_row(number, texts))
    return [row for row in rows if row.text]


def _wide_gaps(cells: Sequence[re.Match[str]]) -> list[int]:
    """Returns the index of each cell that has a gap as wide as an empty column before it.

    A short word before a wide space is no such gap if the cells keep an even step, by either edge.
    """
    spaces = [right.start() - left.end() for left, right in pairwise(cells)]
    lefts = [right.start() - left.start() for left, right in pairwise(cells)]
    rights = [right.end() - left.end() for left, right in pairwise(cells)]
    return [
        index + 1
        for index, space in enumerate(spaces)
        if space >= 2 * median_low(spaces)
        and all(steps[index] > median_low(steps) for steps in (lefts, rights))
    ]


def _offset(one: re.Match[str], other: re.Match[str]) -> int:
    """Returns how far two cells are from lining up, by their left or right edges."""
    return min(abs(one.start() - other.start()), abs(one.end() - other.end()))
