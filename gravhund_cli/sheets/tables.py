"""Finds the headings of a table, and with them its layout."""

import re
from collections.abc import Sequence

from gravhund_cli.base import spelling
from gravhund_cli.sheets.rolls import heads_rolls, read_rolls
from gravhund_cli.sheets.rounds import heads_rounds, read_rounds
from gravhund_cli.sheets.sheet import MOST_TITLE_ROWS, Row, Sheet, Unreadable

_TOTAL = re.compile(r"(?:i alt|ialt|sum|total)\b", re.IGNORECASE)


def read_table(rows: Sequence[Row]) -> Sheet | None:
    """None if no row can be the headings of either layout."""
    for is_heading, read in ((heads_rolls, read_rolls), (heads_rounds, read_rounds)):
        for index, heading in enumerate(rows[: MOST_TITLE_ROWS + 1]):
            if is_heading(heading, rows[index + 1 : index + 4]):
                sheet = Sheet(titles=list(rows[:index]))
                read(sheet, heading, _body(sheet, heading, rows[index + 1 :]))
                return sheet
    return None


def _body(sheet: Sheet, heading: Row, rows: Sequence[Row]) -> Sequence[Row]:
    """Without a row of sums, or headings that are repeated for a new page."""
    body, headings = [], spelling.fold(heading.text)
    for row in rows:
        if spelling.fold(row.text) == headings or _TOTAL.match(row.text):
            sheet.titles.append(row)
        elif any(row.cells[len(heading.cells) :]):
            raise Unreadable(row.number, "sheets.too_many_cells", text=row.excerpt)
        else:
            body.append(row)
    return body
