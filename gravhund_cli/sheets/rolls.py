"""The layout with a row for each roll."""

from collections import defaultdict
from collections.abc import Sequence

from gravhund_cli.engine.board import field_word
from gravhund_cli.sheets import cells
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Turn, Unreadable


def heads_rolls(row: Row, below: Sequence[Row]) -> bool:
    roles = {cells.role_of(cell) for cell in row.cells}
    return "pips" in roles and bool(roles & {"name", "colour"})


def read_rolls(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> None:
    pips = [column for column, title in enumerate(heading.cells) if cells.role_of(title) == "pips"]
    rows = cells.take_claim(
        sheet, rows, lambda row: all(cells.is_turn(row.cell(column)) for column in pips)
    )
    columns = _columns(sheet, heading, rows)
    for row in rows:
        cell = defaultdict(str, {role: row.cell(column) for role, column in columns.items()})
        name, colour = cells.name_and_colour(cell["name"] or cell["colour"])
        if name:
            throw = cells.throw_in(row, cell["pips"])
            if throw and cell["paw"]:
                if throw.paw and field_word(throw.paw) != field_word(cell["paw"]):
                    raise Unreadable(row.number, "sheets.two_paws")
                throw = throw._replace(paw=cell["paw"])
            if throw and cell["landed"]:
                throw = throw._replace(landed=cells.number_in(row, cell["landed"]))
            front, pieces = (
                cells.number_in(row, cell["front"]),
                cells.number_in(row, cell["pieces"]),
            )
            colour = cell["colour"] if cell["name"] and cell["colour"] else colour
            sheet.entries.append(Turn(row.number, name, throw, colour, front, pieces))
        elif any(text for role, text in cell.items() if role != "note"):
            raise Unreadable(row.number, "sheets.no_player", text=row.excerpt)
        elif not (cell["note"] or cells.is_only_numbered(row)):
            raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)
        if cell["note"]:
            sheet.entries.append(Remark(row.number, cell["note"]))


def _columns(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> dict[cells.Role, int]:
    found: defaultdict[cells.Role, list[int]] = defaultdict(list)
    for column, title in enumerate(heading.cells):
        role, texts = cells.role_of(title), cells.filled_cells(rows, column)
        if role not in (None, "number", "derived"):
            found[role].append(column)
        elif (
            role != "derived"
            and texts
            and not (cells.counts_up if role else cells.is_running_number)(texts)
        ):
            sheet.unused_columns.append(cells.column_name(heading, column))
    # `Kast` can head the pips or number the rolls.
    counting = [c for c in found["pips"] if cells.is_running_number(cells.filled_cells(rows, c))]
    if 0 < len(counting) < len(found["pips"]):
        found["pips"] = [column for column in found["pips"] if column not in counting]
    elif counting and len(rows) > (2 if sheet.unused_columns else cells.LONGEST_RUN_BY_CHANCE):
        raise Unreadable(heading.number, "sheets.counts_rolls", name=heading.cell(counting[0]))
    for columns in found.values():
        if len(columns) > 1:
            names = [cells.column_name(heading, column) for column in columns]
            raise Unreadable(heading.number, "sheets.same_meaning", names=names)
    return {role: columns[0] for role, columns in found.items()}
