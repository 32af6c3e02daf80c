"""The layout with a column for each player, and a row for each round."""

from collections.abc import Sequence

from gravhund_cli.base import spelling
from gravhund_cli.sheets import cells
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Turn, Unreadable


def heads_rounds(row: Row, below: Sequence[Row]) -> bool:
    """Two or more names, with mostly rolls under them."""
    titled = [column for column, cell in enumerate(row.cells) if cell]
    named = [
        column for column in titled if cells.role_of(row.cell(column)) in (None, "name", "number")
    ]
    if len(named) < 2 or not below or any(row.cell(column)[0].isdigit() for column in named):
        return False
    under = [[cell for column in named if (cell := lower.cell(column))] for lower in below]
    turns = [sum(map(cells.is_turn, texts)) for texts in under]
    return (
        not any(cells.is_turn(row.cell(column)) for column in named[1:])
        and turns[0] > 0
        and max(map(len, under)) > 1
        and 2 * sum(turns) > sum(map(len, under))
    )


def read_rounds(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> None:
    may_roll = [
        c for c, title in enumerate(heading.cells) if cells.role_of(title) != "number" and title
    ]
    rows = cells.take_claim(
        sheet, rows, lambda row: any(cells.is_turn(row.cell(c)) for c in may_roll)
    )
    players, notes = _columns(sheet, heading, rows)
    names = [heading.cell(column) for column in players]
    sheet.column_order = [Remark(heading.number, name) for name in names]
    folded = [spelling.fold(name) for name in names]
    for name in names:
        if folded.count(spelling.fold(name)) > 1:
            raise Unreadable(heading.number, "sheets.same_meaning", names=[name, name])
    for row in rows:
        known = len(sheet.entries)
        for column in filter(row.cell, players):
            name, colour = cells.name_and_colour(heading.cell(column))
            sheet.entries.append(
                Turn(row.number, name, cells.throw_in(row, row.cell(column)), colour)
            )
        sheet.entries += (Remark(row.number, row.cell(c)) for c in notes if row.cell(c))
        if len(sheet.entries) == known and not cells.is_only_numbered(row):
            raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)


def _columns(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> tuple[list[int], list[int]]:
    """Those of the players, and those with notes."""
    players, notes = [], []
    in_use = [c for c, title in enumerate(heading.cells) if title or cells.filled_cells(rows, c)]
    for column in in_use:
        title, texts = heading.cell(column), cells.filled_cells(rows, column)
        if cells.role_of(title) == "note":
            notes.append(column)
        elif _numbers_rounds(title, texts, is_first=column == in_use[0]):
            continue
        elif _is_a_players(title, texts):
            players.append(column)
            if column == in_use[0] and len(in_use) > 2 and _starts_a_count(texts):
                sheet.doubtful_heading = Remark(heading.number, title)
        elif not title and all(map(cells.is_turn, texts)):
            raise Unreadable(
                heading.number, "sheets.no_heading", name=cells.column_name(heading, column)
            )
        elif texts:
            sheet.unused_columns.append(cells.column_name(heading, column))
    return players, notes


def _is_a_players(title: str, texts: list[str]) -> bool:
    if cells.role_of(title) == "number":  # `N` may be Niels
        return all(map(cells.is_turn, texts))
    has_no_roll = len(texts) > 1 and not any(map(cells.is_turn, texts))
    return bool(title) and cells.role_of(title) in (None, "name") and not has_no_roll


def _numbers_rounds(title: str, texts: list[str], *, is_first: bool) -> bool:
    """Whether the column surely only numbers the rounds, and holds nobody's rolls."""
    if not title or cells.role_of(title) == "number":
        return not texts or (
            cells.counts_up(texts) and (is_first or len(texts) > cells.LONGEST_RUN_BY_CHANCE)
        )
    is_no_die = len(texts) > cells.LONGEST_RUN_BY_CHANCE or not all(map(cells.is_turn, texts))
    return cells.is_running_number(texts) and is_no_die


def _starts_a_count(texts: list[str]) -> bool:
    return len(texts) > 1 and cells.is_running_number(texts) and spelling.number(texts[0]) in (0, 1)
