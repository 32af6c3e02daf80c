"""The rows of an `.ods` workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from html import unescape

from python_calamine import CalamineSheet, CalamineWorkbook

from gravhund_cli.importer.cells import tidy_cell
from gravhund_cli.importer.model import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, Unreadable

_UNSEEN = re.compile(
    rb"""text-line-through-(?:style|type)=["'](?!none)|table:visibility=["'](?:collapse|filter)"""
)
_PART = re.compile(
    rb"<table:(?:covered-)?table(?:-(row|cell))?(?=[\s/>])([^<>]*)>(?:<text:p>([^<]*))?"
)
_REPEATED = re.compile(rb"""-repeated=["'](\d+)""")

Texts = dict[int, dict[int, str]]
"""The text of cells, by the number of the row and the index of the column."""


def read_open_document(data: bytes, archive: zipfile.ZipFile) -> dict[str, list[Row]]:
    """Returns the rows of each worksheet that holds anything, by its name.

    calamine gives only the values. So a workbook in which anything is struck out or hidden is
    refused, since that may be a roll.
    """
    shown = _shown_by_page(archive.read("content.xml"))
    parts = {"content.xml", "styles.xml"}.intersection(archive.namelist())
    if any(_UNSEEN.search(archive.read(name)) for name in parts):
        raise Unreadable(None, "sheets.unseen_in_ods")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    pages = (
        (name, list(_rows(workbook.get_sheet_by_name(name), texts)))
        for name, texts in zip(workbook.sheet_names, shown, strict=True)
    )
    return {name: rows for name, rows in pages if rows}


def _shown_by_page(xml: bytes) -> list[Texts]:
    """Returns the text that each worksheet shows in its cells, up to any formatting in a cell.

    It refuses a workbook that is too large, before calamine unfolds its repeated rows and cells.
    """
    pages: list[Texts] = []
    filled = rows = 0
    row = column = height = last_row = 0
    for tag in _PART.finditer(xml):
        kind, attributes, text = tag.groups()
        repeated = _REPEATED.search(attributes)
        times = int(repeated[1]) if repeated else 1
        if kind is None:
            pages.append({})
            row = last_row = 0
        elif kind == b"row":
            row, column, height = row + times, 0, times
        else:
            column += times
        if kind == b"cell" and (
            text or re.search(rb"office:[\w-]*value|table:formula", attributes)
        ):
            filled += times * height
            rows += row - last_row
            last_row = row
            _check_limits(row, column, rows, filled)
            for number in range(row - height + 1, row + 1):
                cells = dict.fromkeys(
                    range(column - times, column), unescape((text or b"").decode())
                )
                pages[-1].setdefault(number, {}).update(cells)
    return pages


def _check_limits(row: int, columns: int, rows: int, cells: int) -> None:
    if columns > MAX_COLUMNS:
        raise Unreadable(row, "sheets.too_many_columns", limit=MAX_COLUMNS)
    if rows > MAX_ROWS:
        raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
    if cells > MAX_CELLS:
        raise Unreadable(None, "sheets.too_many_cells_in_all", limit=MAX_CELLS)


def _rows(worksheet: CalamineSheet, shown: Texts) -> Iterator[Row]:
    """Yields the filled rows. A cell with no value, such as an error, has the text it shows."""
    values = worksheet.to_python(skip_empty_area=False)
    for number, texts in sorted(shown.items()):
        own = dict(enumerate(map(_text, values[number - 1]))) if number <= len(values) else {}
        cells = [own.get(c) or tidy_cell(texts.get(c, "")) for c in range(max(texts) + 1)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _text(value: object) -> str:
    """Returns a cell's value as text. Whole numbers are stored as floats."""
    is_whole = isinstance(value, float) and value.is_integer()
    return tidy_cell(f"{value:.0f}" if is_whole else str(value))
