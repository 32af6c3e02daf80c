"""The rows of an `.xlsx` workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence

import openpyxl

from gravhund_cli.sheets.cells import tidy_cell
from gravhund_cli.sheets.sheet import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, Row, Unreadable

_MOST_CELLS = 2 * MAX_ROWS * MAX_COLUMNS


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The worksheets that hold anything, by name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(None, "sheets.too_large_unpacked", limit=MAX_UNPACKED_BYTES >> 20)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other things that we do not read
            return _worksheets(data)
    except Unreadable:
        raise
    except Exception as error:  # a broken workbook can make openpyxl raise almost anything
        raise Unreadable(None, "sheets.not_a_workbook") from error


def _worksheets(data: bytes) -> dict[str, list[Row]]:
    values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    found = {}
    for computed, written in zip(values.worksheets, formulas.worksheets, strict=True):
        for worksheet in (computed, written):
            worksheet.reset_dimensions()  # some programs state them wrongly
        if rows := _rows(zip(computed.values, written.values, strict=True)):
            found[computed.title] = rows
    return found


def _rows(pairs: Iterable[tuple[Sequence[object], Sequence[object]]]) -> list[Row]:
    rows: list[Row] = []
    seen = 0
    for number, (values, formulas) in enumerate(pairs, start=1):
        seen += len(values) + 1
        if seen > _MOST_CELLS or len(rows) > MAX_ROWS:
            raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
        if any(value is not None for value in values[MAX_COLUMNS:]):
            raise Unreadable(number, "sheets.too_many_columns", limit=MAX_COLUMNS)
        # A formula that was never computed shows as itself, and is not taken for an empty cell.
        shown = (
            f if v is None else v for v, f in zip(values[:MAX_COLUMNS], formulas, strict=False)
        )
        cells = ["" if value is None else tidy_cell(str(value)) for value in shown]
        if any(cells):
            rows.append(Row(number, cells))
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(row.number, row.cells + [""] * (width - len(row.cells))) for row in rows]
