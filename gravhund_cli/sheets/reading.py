"""From a file's bytes to a sheet: which kind of file, which separator, which layout."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from gravhund_cli.base import spelling
from gravhund_cli.base.decoding import decode
from gravhund_cli.engine.board import Board
from gravhund_cli.sheets.cells import tidy_cell
from gravhund_cli.sheets.lines import read_lines
from gravhund_cli.sheets.player_rows import read_player_rows
from gravhund_cli.sheets.players import without_doubt
from gravhund_cli.sheets.sheet import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row, Sheet, Unreadable
from gravhund_cli.sheets.tables import read_table

_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[;,\s]*', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")
_MOST_LINES = 110 * MAX_ROWS  # a spreadsheet may save all its million empty rows


def read_sheet(data: bytes, board: Board, names: Sequence[str], worksheet: str | None) -> Sheet:
    """`names` are those of the players, where they are known beforehand."""
    if len(data) > MAX_BYTES:
        raise Unreadable(None, "sheets.too_large", limit=MAX_BYTES >> 20)
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(None, "sheets.not_a_workbook")
    if data.startswith(_ZIP) and data[2:3] < b"\t":
        sheet = _from_workbook(data, board, worksheet)
    else:
        sheet = _from_text(data, board)
    sheet = without_doubt(sheet, [*names, *board.colours] if names else [])
    if not sheet.turns:
        raise Unreadable(None, "sheets.no_rolls")
    return sheet


def _from_workbook(data: bytes, board: Board, wanted: str | None) -> Sheet:
    from gravhund_cli.sheets.workbook import read_workbook  # openpyxl is slow to load

    worksheets = read_workbook(data)
    if wanted is not None:
        names = [name] if (name := spelling.find(wanted, worksheets)) else []
    elif len(worksheets) > 1:
        names = [name for name, rows in worksheets.items() if _may_hold_play(rows, board)]
    else:
        names = list(worksheets)
    if len(names) != 1:
        key = "sheets.which_worksheet" if worksheets else "sheets.no_rolls"
        raise Unreadable(None, key, names=[spelling.shorten(name) for name in worksheets][:20])
    return _from_rows(worksheets[names[0]], board)


def _may_hold_play(rows: Sequence[Row], board: Board) -> bool:
    with suppress(Unreadable):
        return len(_from_rows(rows, board).turns) > 1
    return True


def _from_rows(rows: Sequence[Row], board: Board) -> Sheet:
    _check_size(rows)
    return read_table(rows) or read_player_rows(rows) or read_lines(rows, board)


def _from_text(data: bytes, board: Board) -> Sheet:
    decoded = decode(data)
    flaw = decoded.text.find("\0") if decoded.damaged_at is None else decoded.damaged_at
    if flaw >= 0:
        raise Unreadable(decoded.line_at(flaw), "sheets.not_text")
    text = decoded.text.rstrip("\x1a")  # the end-of-file mark of old programs
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
    lines = _LINE.findall(text)
    separators = _SEPARATORS
    if lines and (declared := _DECLARED_SEPARATOR.fullmatch(lines[0])):
        lines[0], separators = "\n", declared[1].strip('"\r\n') or separators
    filled = [
        (n, line) for n, line in enumerate(lines, start=1) if line.strip(' \r\n"' + separators)
    ]
    _check_size(filled)
    for separator in separators:
        if separator in text and (sheet := _as_table(lines, separator)):
            return sheet
    plain = [Row(n, [cell]) for n, line in filled if (cell := tidy_cell(line))]
    return read_player_rows(plain) or read_lines(plain, board)


def _as_table(lines: list[str], separator: str) -> Sheet | None:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    start = 1
    try:
        for cells in reader:
            if any(cells[MAX_COLUMNS:]):
                raise Unreadable(start, "sheets.too_many_columns", limit=MAX_COLUMNS)
            if reader.line_num > start and _swallows_rows(cells, separator):
                raise csv.Error
            if any(cells) and any(tidied := [tidy_cell(cell) for cell in cells[:MAX_COLUMNS]]):
                rows.append(Row(start, tidied))
            start = reader.line_num + 1
    except csv.Error:
        if read_table(rows):  # else this was the wrong separator
            raise Unreadable(start, "sheets.open_quote") from None
        return None
    return read_table(rows)


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A note may run over several lines, but a stray quote takes in the rows below it."""
    later_lines = (line for cell in cells for line in cell.splitlines()[1:])
    return any(separator in line and any(c.isdigit() for c in line) for line in later_lines)


def _check_size(rows: Sequence[object]) -> None:
    if len(rows) > MAX_ROWS:
        raise Unreadable(None, "sheets.too_many_rows", limit=MAX_ROWS)
