"""The layout with headings, and a row for each roll."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from gravhund_cli.base.dates import clock_in
from gravhund_cli.base.words import shorten
from gravhund_cli.engine.board import field_word
from gravhund_cli.importer import cells, number_runs
from gravhund_cli.importer.layouts.plain_lines import parse_line
from gravhund_cli.importer.model import (
    MOST_TITLE_ROWS,
    Break,
    Known,
    Remark,
    Row,
    Sheet,
    Turn,
    Unreadable,
)
from gravhund_cli.importer.sheet_dates import is_a_date

_USED = ("name", "colour", "pips", "paw", "landed", "front", "pieces", "note")


def read_rolls(sheet: Sheet, rows: Sequence[Row], known: Known) -> None:
    """Fills the sheet from the rows under a heading of this layout, if there is one."""
    tops = enumerate(rows[: MOST_TITLE_ROWS + 1])
    top = next((i for i, row in tops if _heads_rolls(row, rows[i + 1 : i + 4], known)), None)
    if top is None:
        return
    heading = rows[top]
    body = rows[top + 1 :]
    sheet.headings.append(heading)
    sheet.titles += rows[:top]
    is_again = {row.number for row in body if row.text.lower() == heading.text.lower()}
    play = [row for row in body if row.number not in is_again and _has_play(row, known)]
    columns = _columns_by_role(sheet, heading, play, known)
    if all(len(cells.throws_in(row.cell(columns["pips"]), known)) > 1 for row in play):
        return  # each player's rolls in one cell
    others = [c for c in range(len(heading.cells)) if c not in columns.values()]
    counts = _counts(heading, play, others)
    clocks = _clocks(play, others)
    who = columns.get("name", columns.get("colour"))
    starts = number_runs.game_starts(
        heading, play, others, lambda run: len(run) >= 2 * len({r.cell(who) for r in run}) > 2
    )
    played = {row.number for row in play}
    names = {row.cell(who) for row in play} - {""}
    for row in body:
        cell = defaultdict(str, {role: row.cell(column) for role, column in columns.items()})
        name = cell["name"] or cell["colour"]
        is_label = cells.role_of(next(filter(None, row.cells))) == "label" and not known.plays(name)
        if row.number in is_again:
            sheet.headings.append(row)
            sheet.entries.append(Break(row.number, row.excerpt, "names"))
        elif is_label and not (name and cells.has_a_face(cell["pips"], known)):
            sheet.labels.append(row)
        elif name and (row.number in played or name in names):
            if not all(map(is_a_date, filter(None, row.cells[len(heading.cells) :]))):
                raise Unreadable(row.number, "sheets.too_many_cells", text=row.excerpt)
            if row.number in starts:
                sheet.entries.append(starts[row.number])
            sheet.entries += _turns(
                row, cell, counts.get(row.number), clocks.get(row.number), known
            )
            sheet.entries += _remarks(row, cell)
        else:
            _check_holds_no_roll(row, cell, heading, play[-1], known)
            is_only_numbered = re.fullmatch(r"\W*\d+\W*\d*", row.text)
            if not (cell["note"] or is_only_numbered):
                sheet.titles.append(row)
            sheet.entries += _remarks(row, cell)


def _remarks(row: Row, cell: dict[str, str]) -> list[Remark]:
    return [Remark(row.number, cell["note"])] if cell["note"] else []


def _check_holds_no_roll(
    row: Row, cell: dict[str, str], heading: Row, last: Row, known: Known
) -> None:
    """Refuses a row that was not read as a turn, but may be meant as one."""
    name = cell["name"] or cell["colour"]
    if not name and cells.throws_in(cell["pips"], known):
        raise Unreadable(row.number, "sheets.no_player", text=row.excerpt)
    if name and (cell["pips"] or name.isalpha()) and row.number <= last.number + 2:
        cells.turns_of(row.number, cell["pips"], known)
    is_in_the_last_column = any(row.cells[len(heading.cells) - 1 :]) and not (name or cell["note"])
    if is_in_the_last_column or (row.number < last.number and parse_line(row, known)):
        raise Unreadable(row.number, "sheets.not_a_row", text=row.excerpt)


def _role(title: str) -> str | None:
    """Returns what a heading stands for, also where it is a question such as `Hvem slog?`."""
    by_word = {cells.role_of(word) for word in title.split()} if title.endswith("?") else set()
    return cells.role_of(title) or next((r for r in ("name", "pips") if r in by_word), None)


def _heads_rolls(row: Row, below: Sequence[Row], known: Known) -> bool:
    """Whether the row has headings for the player and the pips, or one of them over a turn."""
    roles = set(map(_role, row.cells))
    if "pips" in roles and roles & {"name", "colour"}:
        return True
    if not (below and roles & {"name", "pips"}) or any(map(cells.one_throw, row.cells)):
        return False
    titled = [below[0].cell(column) for column, title in enumerate(row.cells) if title]
    return any(cells.can_be_a_name(cell, known) for cell in titled) and any(
        map(cells.one_throw, titled)
    )


def _has_play(row: Row, known: Known) -> bool:
    filled = list(filter(None, row.cells))
    return len(filled) > 1 and any(cells.throws_in(cell, known) for cell in filled)


def _turns(
    row: Row, cell: dict[str, str], count: int | None, clock: tuple[int, ...] | None, known: Known
) -> list[Turn]:
    """Returns a row's turns. Its paw print, field and pieces go with the last roll in the row."""
    name, colour = cells.name_and_colour(cell["name"] or cell["colour"], known)
    colour = cell["colour"] if cell["name"] and cell["colour"] else colour
    throws = cells.turns_of(row.number, cell["pips"], known)
    if len(throws) > 1 and re.search(r"\d,\d", cell["pips"]):  # a decimal comma
        raise Unreadable(row.number, "sheets.not_a_roll", cell=shorten(cell["pips"]))
    if last := throws[-1]:
        if cell["paw"] and last.paw and field_word(last.paw) != field_word(cell["paw"]):
            raise Unreadable(row.number, "sheets.two_paws")
        landed = cells.number_in(row, cell["landed"])
        last = last._replace(paw=cell["paw"] or last.paw)
        throws = [*throws[:-1], last if landed is None else last._replace(landed=landed)]
    front = cells.number_in(row, cell["front"])
    pieces = cells.number_in(row, cell["pieces"])
    return [
        Turn(
            row.number,
            name,
            throw,
            colour,
            front=front if index == len(throws) - 1 else None,
            pieces=pieces if index == len(throws) - 1 else None,
            step=row.number,
            count=count,
            clock=clock,
            follows=index > 0,
        )
        for index, throw in enumerate(throws)
    ]


def _texts_in(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _columns_by_role(
    sheet: Sheet, heading: Row, play: Sequence[Row], known: Known
) -> dict[str, int]:
    """Returns the column for each role, and refuses headings that are missing or doubled.

    By what it holds, a column with an unknown heading may be the player's or the pips'.
    """
    found: defaultdict[str | None, list[int]] = defaultdict(list)
    for column, title in enumerate(heading.cells):
        found[_role(title)].append(column)
    texts = {column: _texts_in(play, column) for column in range(len(heading.cells))}
    counts = [c for c in texts if number_runs.is_running(number_runs.counts_in(texts[c]))]
    unknown = [c for c in found[None] if play and len(texts[c]) == len(play) and c not in counts]
    dice = [c for c in unknown if all(cells.has_a_face(text, known) for text in texts[c])]
    if len(play) > 2 and set(found["pips"]) <= set(counts):  # `Kast` can number the rolls
        if found["pips"] and (dice or len(play) > number_runs.LONGEST_RUN_BY_CHANCE):
            name = heading.cell(found["pips"][0])
            raise Unreadable(heading.number, "sheets.counts_rolls", name=name)
    elif len(found["pips"]) > 1:
        not_counting = [column for column in found["pips"] if column not in counts]
        found["pips"] = not_counting or found["pips"]
    found["pips"] = found["pips"] or [
        c for c in dice if not number_runs.keeps_count(number_runs.counts_in(texts[c]))
    ]
    found["name"] = found["name"] or [
        column
        for column in unknown
        if all(cells.can_be_a_name(text, known) for text in texts[column])
        and len(set(texts[column])) > 1
        and not found["colour"]
    ]
    for role in _USED:
        if len(found[role]) > 1:
            names = [cells.column_name(heading, column) for column in found[role]]
            raise Unreadable(heading.number, "sheets.same_meaning", names=names)
    if not (play and found["pips"] and (found["name"] or found["colour"])):
        raise Unreadable(heading.number, "sheets.needs_columns", text=heading.excerpt)
    columns = {role: found[role][0] for role in _USED if found[role]}
    sheet.unused_columns += (
        cells.column_name(heading, column)
        for column in sorted([*found[None], *found["label"]])
        if not all(is_a_date(text) or clock_in(text) for text in texts[column])
        and column not in (*columns.values(), *counts)
    )
    return columns


def _counts(heading: Row, play: Sequence[Row], others: Sequence[int]) -> dict[int, int]:
    """Returns each row's roll or round number, from the numbering column that changes most."""
    best: dict[int, int] = {}
    for column in others:
        role = _role(heading.cell(column))
        counts = {r.number: count for r in play if (count := number_runs.count_in(r.cell(column)))}
        usual = Counter(count.word for count in counts.values()).most_common(1)
        by_row = {row: count.number for row, count in counts.items() if count.word == usual[0][0]}
        numbers = list(by_row.values())
        runs = [number for number, _ in groupby(numbers)]
        steps = [later - earlier for earlier, later in pairwise(runs)]
        is_steady = 5 * max(steps.count(1), steps.count(-1)) >= 4 * len(steps) > 4
        is_whole = sorted(numbers) == [*range(1, len(numbers) + 1)]
        is_a_count = role in ("number", "pips") or (role is None and (is_steady or is_whole))
        if is_a_count and len(runs) > len(list(groupby(best.values()))):
            best = by_row
    return best


def _clocks(play: Sequence[Row], others: Sequence[int]) -> dict[int, tuple[int, ...] | None]:
    """Returns each row's time of day, if a column has times."""
    column = next((c for c in others if clock_in(play[0].cell(c))), None)
    return {row.number: clock_in(row.cell(column)) for row in play if column is not None}
