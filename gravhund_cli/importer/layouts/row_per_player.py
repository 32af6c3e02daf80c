"""The layout with a row for each player: `Åse: 3, 6, 2`, or the same in cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.base.words import parse_number, shorten
from gravhund_cli.importer import cells, number_runs
from gravhund_cli.importer.layouts.per_player import Band, has_colours, read_bands
from gravhund_cli.importer.layouts.plain_lines import without_fillers
from gravhund_cli.importer.model import Break, Known, Remark, Row, Sheet
from gravhund_cli.importer.sheet_dates import is_a_date

_NAME = rf"(?:(?:spiller|player) \d| \d(?=:)|{cells.AGE.pattern}|[^:(\d]|\([^()]*\)){{1,80}}?"
_NAME_AND_ROLLS = re.compile(
    rf"({_NAME})(?::| [-–=]) (.+)|({_NAME}):? ?(?!{cells.AGE.pattern})(\d.*)", re.IGNORECASE
)


class Series(NamedTuple):
    """A player's name, and the cells with their rolls."""

    row: Row
    name: str
    column: int
    """Where the cells after the name begin."""
    cells: list[Remark]


def read_rows(sheet: Sheet, rows: Sequence[Row], known: Known) -> None:
    """Fills the sheet from every table of this layout in the rows, and keeps the rest as titles."""
    blocks = [block for block in _blocks(rows, known) if _is_a_table(block, known)]
    used: set[int] = set()
    names: set[str] = set()
    above = {lower.number: upper for upper, lower in pairwise(rows)}
    for block in blocks:
        heading = above.get(block[0].row.number)
        if _is_heading(block[0].row, block[0].column, block[0].name, known):
            heading, block = block[0].row, block[1:]
        elif heading and (
            heading.number in used or not _is_heading(heading, block[0].column, "", known)
        ):
            heading = None
        top = heading or block[0].row
        if sheet.entries:
            is_again = not names.isdisjoint(series.name for series in block)
            sheet.entries.append(Break(top.number, top.excerpt, "names" if is_again else "words"))
        names = {series.name for series in block}
        sheet.headings.append(top)
        used |= {
            top.number,
            *(s.row.number for s in block),
            *(c.row for s in block for c in s.cells),
        }
        _read_block(sheet, heading or Row(top.number, []), block, known)
    sheet.titles += (row for row in rows if row.number not in used)


def _blocks(rows: Sequence[Row], known: Known) -> Iterator[list[Series]]:
    """Yields each run of rows with a name and rolls. A run ends where a name comes again."""
    block: list[Series] = []
    is_open = False
    each = [_series(row, known) for row in rows]
    for row, series, following in zip(rows, each, [*each[1:], None], strict=False):
        listed = cells.split_turns(cells.BULLET.sub("", row.text, count=1), known)
        if is_open and listed:  # a name, and its rolls listed under it
            block[-1].cells.extend(Remark(row.number, text) for text in listed)
            continue
        after_a_title = bool(block) and not block[-1].cells
        if after_a_title:
            block.pop()
        is_open = bool(series and not series.cells)
        is_in_line = series and block and _shape(series) == _shape(block[0]) and not after_a_title
        if is_in_line and len(block) > 1 and following:  # after a wide gap, other players begin
            last, before = (above.cells[-1].row for above in block[:-3:-1])
            is_in_line = row.number - last <= block[-1].row.number - before or not following.cells
        if block and not (series and is_in_line and series.name not in (s.name for s in block)):
            yield block
            block = []
        if series:
            block.append(series)
    yield [series for series in block if series.cells]


def _shape(series: Series) -> tuple[int, bool]:
    """Returns where a player's rolls begin, and whether the whole row is one cell."""
    return series.column, series.row.text in series.row.cells


def _series(row: Row, known: Known) -> Series | None:
    """Reads a row as a name and any rolls after it, or returns None if it is not that."""
    filled = [column for column, cell in enumerate(row.cells) if cell]
    if len(filled) > 1:
        column = next(
            (
                c
                for c in filled[:2]
                if not row.cell(c).isdigit() and cells.can_be_a_name(row.cell(c), known)
            ),
            None,
        )
        rest = row.cells[column + 1 :] if column is not None else []
        if column is None or not any(cells.throws_in(cell, known) for cell in rest):
            return None
        return Series(row, row.cell(column), column + 1, [Remark(row.number, c) for c in rest])
    if number_runs.heads_a_game(row.text) and number_runs.count_in(row.text):
        return None  # `Spil 14` is no player with a roll
    text = re.sub("[⚀-⚅]", lambda face: cells.bare(face[0]) + " ", row.text)
    text = re.sub(r"^\d[.)] (?=\D)", "", cells.BULLET.sub("", " ".join(text.split()), count=1))
    match = _NAME_AND_ROLLS.fullmatch(text)
    name, rolls = (match[1] or match[3], match[2] or match[4]) if match else (text, "")
    name = " ".join(without_fillers(name.split()))
    if not cells.can_be_a_name(name, known) or (rolls and not cells.throws_in(rolls, known)):
        return None
    return Series(row, name, 1, [Remark(row.number, rolls)] if rolls else [])


def _is_a_table(block: Sequence[Series], known: Known) -> bool:
    """Whether at least two of the rows have several rolls, and the rows are not too many."""
    lengths = (sum(len(cells.throws_in(c.text, known)) for c in series.cells) for series in block)
    return len(block) <= 3 * MAX_PLAYERS and sum(length > 1 for length in lengths) > 1


def _is_heading(row: Row, column: int, name: str, known: Known) -> bool:
    """Whether a row labels the rounds. `name` is given if the row could be a player's instead."""
    labels = list(filter(None, row.cells[column:]))
    if not name:
        return len(labels) > 1 or any(map(cells.role_of, labels))
    counts = [count.number for label in labels if (count := number_runs.count_in(label))]
    is_no_die = len(counts) > number_runs.LONGEST_RUN_BY_CHANCE or any(map(cells.role_of, labels))
    is_no_name = cells.role_of(name) in ("name", "number", "pips") and len(name) > 1
    plays = known.plays(name)
    return not plays and (
        is_no_name or (number_runs.is_running(counts) and (is_no_die or plays is False))
    )


def _read_block(sheet: Sheet, heading: Row, block: Sequence[Series], known: Known) -> None:
    own = [
        _without_sum(series.cells, known) if not heading.cells else series.cells for series in block
    ]
    bands = [
        Band(
            Remark(heading.number, heading.cell(block[0].column + index)),
            [each[index] if index < len(each) else Remark(each[0].row, "") for each in own],
        )
        for index in range(max(map(len, own)))
    ]
    others = read_bands(sheet, [series.name for series in block], bands, known)
    sheet.unused_columns += (
        shorten(band.label.text or band.texts[0])
        for band in others
        if not (has_colours(band, known) or all(map(is_a_date, band.texts)))
    )


def _without_sum(own: Sequence[Remark], known: Known) -> Sequence[Remark]:
    """Returns a player's cells without the last, if that is the sum of the others."""
    last = max(index for index, cell in enumerate(own) if cell.text)
    rolls = [cell for cell in own[:last] if cell.text]
    total = sum(throw.pips for cell in rolls for throw in cells.one_throw(cell.text) if throw)
    is_sum = rolls and parse_number(own[last].text) == total and not known.is_face(total)
    return own[:last] if is_sum else own
