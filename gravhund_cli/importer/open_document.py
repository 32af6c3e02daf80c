"""The rows of an `.ods` workbook."""

import io
import re
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook

from gravhund_cli.importer.cells import tidy_cell
from gravhund_cli.importer.model import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, Unreadable

_UNSEEN = re.compile(
    rb"""text-line-through-style=["'](?!none)|table:visibility=["'](?:collapse|filter)"""
)
_PART = re.compile(rb"<table:(?:covered-)?table(?:-(row|cell))?(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated=["'](\d+)""")


def read_open_document(data: bytes, archive: zipfile.ZipFile) -> dict[str, list[Row]]:
    """Returns the rows of each worksheet that holds anything, by its name.

    calamine gives only the values. So a workbook in which anything is struck out or hidden is
    refused, since that may be a roll.
    """
    _check_limits(archive.read("content.xml"))
    parts = {"content.xml", "styles.xml"}.intersection(archive.namelist())
    if any(_UNSEEN.search(archive.read(name)) for name in parts):
        raise Unreadable(None, "sheets.unseen_in_ods")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    pages = ((name, list(_rows(workbook.get_sheet_by_name(name)))) for name in workbook.sheet_names)
    return {name: rows for name, rows in pages if rows}


def _check_limits(xml: bytes) -> None:
    """Refuses a workbook that is too large, before calamine unfolds its repeated rows and cells."""
    filled = rows = 0
    row = column = height = last_row = 0
    for tag in _PART.finditer(xml):
        kind, attributes = tag.groups()
        repeated = _REPEATED.search(attributes)
        times = int(repeated[1]) if repeated else 1
        if kind is None:  # another worksheet
            row = last_row = 0
        elif kind == b"row":
            row, column, height = row + times, 0, times
        else:
            column += times
        if kind == b"cell" and re.search(rb"office:[\w-]*value|table:formula", attributes):
            filled += times * height
            rows += row - last_row
            last_row = row
            if column > MAX_COLUMNS:
                raise Unreadable(row, "sheets.too_many_columns", limit=MAX_COLUMNS)
            if rows > MAX_ROWS:
                raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
            if filled > MAX_CELLS:
                raise Unreadable(None, "sheets.too_many_cells_in_all", limit=MAX_CELLS)


def _rows(worksheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(worksheet.to_python(skip_empty_area=False), start=1):
        texts = [_text(value) for value in values]
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield Row(number, texts)


def _text(value: object) -> str:
    """Returns a cell's value as text. Whole numbers are stored as floats."""
    is_whole = isinstance(value, float) and value.is_integer()
    return tidy_cell(f"{value:.0f}" if is_whole else str(value))
