"""The two layouts with headings: a row for each roll, and a column for each player."""

import re
from collections import defaultdict
from collections.abc import Sequence

from gravhund_cli import words
from gravhund_cli.sheets.cells import (
    Role,
    column_name,
    is_running_number,
    is_turn,
    name_and_colour,
    number_in,
    role_of,
    take_claim,
    throw_in,
)
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Turn, Unreadable

MOST_TITLE_ROWS = 50

_LONGEST_RUN_BY_CHANCE = 6  # a die can show 1, 2, 3, 4, 5, 6, and no more in a row
_TOTAL = re.compile(r"(?:i alt|ialt|sum|total)\b", re.IGNORECASE)


def read_table(rows: Sequence[Row]) -> Sheet | None:
    """None if no row can be the headings of either layout."""
    for is_heading, read in ((_heads_rolls, _row_per_roll), (_heads_players, _column_per_player)):
        for index, heading in enumerate(rows[:MOST_TITLE_ROWS]):
            if is_heading(heading, rows[index + 1 : index + 4]):
                sheet = Sheet(titles=list(rows[:index]))
                read(sheet, heading, _body(sheet, heading, rows[index + 1 :]))
                return sheet
    return None


def _body(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> Sequence[Row]:
    """Without headings repeated for a new page, a row of sums, or the claim."""
    body = []
    for row in rows:
        if words.fold(row.text) == words.fold(heading.text) or _TOTAL.match(row.text):
            sheet.titles.append(row)
        else:
            body.append(row)
    kept = take_claim(sheet, body)
    for row in kept:
        if any(row.cells[len(heading.cells) :]):
            raise Unreadable(row.number, "sheets.too_many_cells", text=row.excerpt)
    return kept


def _heads_rolls(row: Row, below: Sequence[Row]) -> bool:
    roles = {role_of(cell) for cell in row.cells}
    return "pips" in roles and bool(roles & {"name", "colour"})


def _row_per_roll(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> None:
    columns = _columns(sheet, heading, rows)
    for row in rows:
        cell = defaultdict(str, {role: row.cell(column) for role, column in columns.items()})
        name, colour = name_and_colour(cell["name"] or cell["colour"])
        if name:
            throw = throw_in(row, cell["pips"])
            if throw and cell["paw"]:
                if throw.paw and words.field_word(throw.paw) != words.field_word(cell["paw"]):
                    raise Unreadable(row.number, "sheets.two_paws")
                throw = throw._replace(paw=cell["paw"])
            if throw and cell["landed"]:
                throw = throw._replace(landed=number_in(row, cell["landed"]))
            front, pieces = number_in(row, cell["front"]), number_in(row, cell["pieces"])
            colour = cell["colour"] if cell["name"] and cell["colour"] else colour
            sheet.entries.append(Turn(row.number, name, throw, colour, front, pieces))
        elif any(text for role, text in cell.items() if role != "note"):
            raise Unreadable(row.number, "sheets.no_player", text=row.excerpt)
        elif not (cell["note"] or is_running_number([row.text])):
            raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)
        if cell["note"]:
            sheet.entries.append(Remark(row.number, cell["note"]))


def _columns(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> dict[Role, int]:
    found: defaultdict[Role, list[int]] = defaultdict(list)
    for column, title in enumerate(heading.cells):
        role, cells = role_of(title), _filled(rows, column)
        if role not in (None, "number", "derived"):
            found[role].append(column)
        elif role is None and cells and not is_running_number(cells):
            sheet.unused_columns.append(column_name(heading, column))
    # `Kast` can head the pips or number the rolls.
    counting = [c for c in found["pips"] if is_running_number(_filled(rows, c))]
    if 0 < len(counting) < len(found["pips"]):
        found["pips"] = [column for column in found["pips"] if column not in counting]
    elif counting and len(rows) > (2 if sheet.unused_columns else _LONGEST_RUN_BY_CHANCE):
        raise Unreadable(heading.number, "sheets.counts_rolls", name=heading.cell(counting[0]))
    for columns in found.values():
        if len(columns) > 1:
            names = [column_name(heading, column) for column in columns]
            raise Unreadable(heading.number, "sheets.same_meaning", names=names)
    return {role: columns[0] for role, columns in found.items()}


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _heads_players(row: Row, below: Sequence[Row]) -> bool:
    """Two or more names, with rolls under them."""
    named = _named_columns(row)
    if len(named) < 2 or not below or any(row.cell(column)[0].isdigit() for column in named):
        return False
    under = [[c for column in named if (c := lower.cell(column))] for lower in below]
    mostly_rolls = [2 * sum(map(is_turn, cells)) > len(cells) for cells in under]
    is_names = not any(is_turn(row.cell(column)) for column in named[1:])
    return is_names and mostly_rolls[0] and any(len(cells) > 1 for cells in under)


def _named_columns(heading: Row) -> list[int]:
    return [i for i, cell in enumerate(heading.cells) if cell and role_of(cell) in (None, "name")]


def _column_per_player(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> None:
    players = [c for c in _named_columns(heading) if not _numbers_rounds(heading, rows, c)]
    notes = [c for c, title in enumerate(heading.cells) if role_of(title) == "note"]
    for column in range(len(heading.cells)):
        cells = _filled(rows, column)
        if column in (*players, *notes) or not cells or is_running_number(cells):
            continue
        if not heading.cell(column) and all(map(is_turn, cells)):
            raise Unreadable(heading.number, "sheets.no_heading", name=column_name(heading, column))
        if role_of(heading.cell(column)) != "number":
            sheet.unused_columns.append(column_name(heading, column))
    sheet.column_order = [heading.cell(column) for column in players]
    for name in sheet.column_order:
        if [words.fold(other) for other in sheet.column_order].count(words.fold(name)) > 1:
            raise Unreadable(heading.number, "sheets.same_meaning", names=[name, name])
    for row in rows:
        known = len(sheet.entries)
        for column in filter(row.cell, players):
            name, colour = name_and_colour(heading.cell(column))
            sheet.entries.append(Turn(row.number, name, throw_in(row, row.cell(column)), colour))
        sheet.entries += (Remark(row.number, row.cell(c)) for c in notes if row.cell(c))
        if len(sheet.entries) == known and not is_running_number([row.text]):
            raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)


def _numbers_rounds(heading: Row, rows: Sequence[Row], column: int) -> bool:
    """Under a heading that we do not know, only a long run tells round numbers from rolls."""
    cells = _filled(rows, column)
    if not is_running_number(cells):
        return False
    return len(cells) > _LONGEST_RUN_BY_CHANCE or not all(map(is_turn, cells))
