"""The layout with a row for each player: `Åse: 3, 6, 2`."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from gravhund_cli.base import spelling
from gravhund_cli.base.limits import MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.sheets.cells import is_skip, name_and_colour, take_claim, throw_in
from gravhund_cli.sheets.sheet import MOST_TITLE_ROWS, Row, Sheet, Turn, Unreadable

_LONGEST_ROW = 4000
_NAME_AND_ROLLS = re.compile(r"([^\W\d][^\d:;,]{0,60}?)[\s:;,]+([0-9]{1,2}\b[\d\s;,–-]*)")
_BEGINS_LIKE_ROLLS = re.compile(r"[^\W\d]\D{0,60}[\s:;,][1-9][\s;,]+(?:\d|\S{1,2}\b)")


def read_player_rows(rows: Sequence[Row]) -> Sheet | None:
    """None unless two to four players have a row of several rolls each."""
    if len(rows) > MOST_TITLE_ROWS + MAX_PLAYERS:
        return None
    sheet = Sheet()
    rows = take_claim(sheet, rows, lambda row: bool(_turns(row)))
    parsed = [(row, _turns(row)) for row in rows]
    own_turns = [turns for _, turns in parsed if turns]
    names = {spelling.fold(turns[0].player) for turns in own_turns}
    is_this_layout = sum(len(turns) > 1 for turns in own_turns) >= MIN_PLAYERS
    if not (is_this_layout and len(names) == len(own_turns) <= MAX_PLAYERS):
        return None
    sheet.titles = [row for row, turns in parsed if not turns]
    for row in sheet.titles:
        if row.number > own_turns[0][0].row or _BEGINS_LIKE_ROLLS.match(row.text):
            raise Unreadable(row.number, "sheets.not_a_players_row", text=row.excerpt)
    sheet.entries = [turn for round_ in zip_longest(*own_turns) for turn in round_ if turn]
    return sheet


def _turns(row: Row) -> list[Turn]:
    match = _NAME_AND_ROLLS.fullmatch(row.text) if len(row.text) <= _LONGEST_ROW else None
    cells = re.split(r"[\s;,]+", match[2].strip(" ;,")) if match else []
    if not (match and all(is_skip(cell) or (cell.isdigit() and int(cell[:3])) for cell in cells)):
        return []  # `3,0` is one roll
    name, colour = name_and_colour(match[1])
    return [Turn(row.number, name, throw_in(row, cell), colour) for cell in cells]
