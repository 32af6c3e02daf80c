"""The layout with a row for each roll."""

from collections import defaultdict
from collections.abc import Sequence

from gravhund_cli import words
from gravhund_cli.sheets.cells import (
    LONGEST_RUN_BY_CHANCE,
    Role,
    column_name,
    counts_up,
    filled_cells,
    is_only_numbered,
    is_running_number,
    is_turn,
    name_and_colour,
    number_in,
    role_of,
    take_claim,
    throw_in,
)
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Turn, Unreadable


def heads_rolls(row: Row, below: Sequence[Row]) -> bool:
    roles = {role_of(cell) for cell in row.cells}
    return "pips" in roles and bool(roles & {"name", "colour"})


def read_rolls(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> None:
    pips = [column for column, title in enumerate(heading.cells) if role_of(title) == "pips"]
    rows = take_claim(sheet, rows, lambda row: all(is_turn(row.cell(column)) for column in pips))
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
        elif not (cell["note"] or is_only_numbered(row)):
            raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)
        if cell["note"]:
            sheet.entries.append(Remark(row.number, cell["note"]))


def _columns(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> dict[Role, int]:
    found: defaultdict[Role, list[int]] = defaultdict(list)
    for column, title in enumerate(heading.cells):
        role, cells = role_of(title), filled_cells(rows, column)
        if role not in (None, "number", "derived"):
            found[role].append(column)
        elif role != "derived" and cells and not (counts_up if role else is_running_number)(cells):
            sheet.unused_columns.append(column_name(heading, column))
    # `Kast` can head the pips or number the rolls.
    counting = [c for c in found["pips"] if is_running_number(filled_cells(rows, c))]
    if 0 < len(counting) < len(found["pips"]):
        found["pips"] = [column for column in found["pips"] if column not in counting]
    elif counting and len(rows) > (2 if sheet.unused_columns else LONGEST_RUN_BY_CHANCE):
        raise Unreadable(heading.number, "sheets.counts_rolls", name=heading.cell(counting[0]))
    for columns in found.values():
        if len(columns) > 1:
            names = [column_name(heading, column) for column in columns]
            raise Unreadable(heading.number, "sheets.same_meaning", names=names)
    return {role: columns[0] for role, columns in found.items()}
