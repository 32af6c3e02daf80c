"""Reads the rows of an `.xlsx` workbook, and passes an `.ods` on to `open_document`."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock

from gravhund_cli.importer.cells import one_throw, tidy_cell
from gravhund_cli.importer.model import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Row,
    Unreadable,
)
from gravhund_cli.importer.open_document import read_open_document

_MOST_PLACES = 2 * MAX_ROWS * MAX_COLUMNS
_WIDEST_WORKSHEET = 16_384
_ROW_TAG = re.compile(rb"<(?:\w+:)?row\b[^>]*>")
_COLUMN_TAG = re.compile(rb"<(?:\w+:)?col\b[^>]*>")
_STRIKE = re.compile(rb"""<(?:\w+:)?strike\b(?![^>]*["'](?:0|false))""")
_HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)""")


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """Returns the rows of each worksheet that holds anything, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other things that we do not read
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(None, "sheets.too_large_unpacked", limit=MAX_UNPACKED_BYTES >> 20)
            if "content.xml" in archive.namelist():
                return read_open_document(data, archive)
            _check_limits(archive)
            return _worksheets(data, archive)
    except Unreadable:
        raise
    except Exception as error:  # a broken workbook can make a library raise almost anything
        raise Unreadable(None, "sheets.not_a_workbook") from error


def _check_limits(archive: zipfile.ZipFile) -> None:
    """Refuses a workbook that is too large, by counting tags before the costly parsing."""
    filled = every = 0
    for name in archive.namelist():
        xml = archive.read(name) if name.endswith(".xml") else b""
        if b"sheetData" not in xml:
            continue
        rows = 0
        for row, begin, end in _row_spans(xml):
            in_row = xml.count(b"</c>", begin, end) + xml.count(b":c>", begin, end)
            if in_row > MAX_COLUMNS or xml.count(b"<c", begin, end) > _WIDEST_WORKSHEET:
                raise Unreadable(row, "sheets.too_many_columns", limit=MAX_COLUMNS)
            if in_row:
                rows += 1
            if rows > MAX_ROWS:
                raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
            filled += in_row
        every += len(xml.split(b"<c", 4 * MAX_CELLS))  # the empty cells that have a style too
    if filled > MAX_CELLS or every > 4 * MAX_CELLS:
        raise Unreadable(None, "sheets.too_many_cells_in_all", limit=MAX_CELLS)


def _row_spans(xml: bytes) -> Iterator[tuple[int, int, int]]:
    """Yields each row's number, and where in the XML it begins and ends."""
    number = begin = 0
    for tag in _ROW_TAG.finditer(xml):
        yield number, begin, tag.start()
        number = _attribute(tag[0], b"r") or number + 1
        begin = tag.start()
    yield number, begin, len(xml)


def _attribute(tag: bytes, name: bytes) -> int:
    """Returns the number in an attribute of an XML tag, or 0 if it has none."""
    match = re.search(rb"\b" + name + rb"""=["'](\d+)""", tag)
    return int(match[1]) if match else 0


def _worksheets(data: bytes, archive: zipfile.ZipFile) -> dict[str, list[Row]]:
    values = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, rich_text=True
    )
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    if not values.worksheets:  # as with Excel's "strict" form
        raise Unreadable(None, "sheets.not_a_workbook")
    found = {}
    for computed, written in zip(values.worksheets, formulas.worksheets, strict=True):
        # In this mode openpyxl does not tell what is hidden.
        xml = archive.read(vars(computed)["_worksheet_path"])
        if rows := list(_rows(computed, written, xml)):
            found[computed.title] = rows
    return found


def _rows(computed: Any, written: Any, xml: bytes) -> Iterator[Row]:
    """Yields a worksheet's filled rows, from its `computed` values and its `written` formulas."""
    hidden_rows = {_attribute(t, b"r") for t in _ROW_TAG.findall(xml) if _HIDDEN.search(t)}
    # Nor does it tell what is struck out in text that stands in the worksheet itself.
    hidden_rows |= {
        row for row, begin, end in _row_spans(xml) if row and _STRIKE.search(xml, begin, end)
    }
    hidden_columns = {
        column
        for tag in filter(_HIDDEN.search, _COLUMN_TAG.findall(xml))
        for column in range(_attribute(tag, b"min"), min(_attribute(tag, b"max"), MAX_COLUMNS) + 1)
    }
    for worksheet in (computed, written):
        worksheet.reset_dimensions()  # some programs state them wrongly
    all_formulas = written.values if re.search(rb"[<:]f[ >/]", xml) else iter(())
    seen = 0
    for number, cells in enumerate(computed.rows, start=1):
        formulas = next(all_formulas, ())
        seen += len(cells) + 1
        if seen > _MOST_PLACES:
            raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
        if any(cell.value is not None for cell in cells[MAX_COLUMNS:]):
            raise Unreadable(number, "sheets.too_many_columns", limit=MAX_COLUMNS)
        texts = []
        is_struck = number in hidden_rows
        for index, cell in enumerate(cells[:MAX_COLUMNS]):
            value = cell.value
            if value is None and cell.data_type != "str" and index < len(formulas):
                value = formulas[index]  # never computed, and not to be taken for an empty cell
            texts.append("" if value is None else tidy_cell(str(value)))
            if texts[-1] and not is_struck:
                is_unseen = index + 1 in hidden_columns and any(map(one_throw, texts[-1].split()))
                is_struck = is_unseen or _is_struck(cell)
        if any(texts):
            yield Row(number, texts, is_struck)


def _is_struck(cell: Any) -> bool:
    """Whether a cell's text is struck out, wholly or in part."""
    parts = cell.value if isinstance(cell.value, CellRichText) else ()
    fonts = (cell.font, *(part.font for part in parts if isinstance(part, TextBlock)))
    return any(font and font.strike for font in fonts)
