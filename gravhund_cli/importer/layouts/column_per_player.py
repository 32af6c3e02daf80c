"""The layout with a column for each player, and a row for each round."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from gravhund_cli.base.words import normalise
from gravhund_cli.importer import cells, number_runs
from gravhund_cli.importer.layouts.per_player import (
    Band,
    has_colours,
    is_about_the_players,
    read_bands,
)
from gravhund_cli.importer.model import (
    MOST_TITLE_ROWS,
    Break,
    Known,
    Remark,
    Row,
    Sheet,
    Sign,
    Turn,
    Unreadable,
)
from gravhund_cli.importer.sheet_dates import is_a_date

_FACES = cells.FACE_WORDS.split(", ")
_LOOK_AHEAD = 8


def read_columns(sheet: Sheet, rows: Sequence[Row], known: Known) -> None:
    """Fills the sheet from every table of this layout in the rows, if there is any."""
    tops: list[int] = []
    first_round: Row | None = None
    for index, row in enumerate(rows):
        if not tops and index > MOST_TITLE_ROWS:
            return
        if first_round and row.number <= first_round.number:  # still the top of the same table
            continue
        if found := _first_round_under(row, rows[index + 1 : index + _LOOK_AHEAD], known):
            tops.append(index)
            first_round = found
    sheet.titles += rows[: tops[0]] if tops else []
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=False):
        if sheet.entries:
            is_same = rows[top].text.lower() == sheet.headings[-1].text.lower()
            sign: Sign = "names" if is_same else "sure"
            sheet.entries.append(Break(rows[top].number, rows[top].excerpt, sign))
        sheet.headings.append(rows[top])
        above = rows[max(top - 1, 0)]
        body = rows[top + 1 : end]
        if above in sheet.titles and has_colours(
            _band(above, None, _name_columns(above, known)), known
        ):
            sheet.titles.remove(above)
            body = [above, *body]
        else:
            _check_not_two_rows_of_names(above, rows[top], known)
        _read_table(sheet, rows[top], body, known)


def _name_columns(row: Row, known: Known) -> list[int]:
    return [c for c, cell in enumerate(row.cells) if cell and cells.can_be_a_name(cell, known)]


def _band(row: Row, label: int | None, players: Sequence[int]) -> Band:
    """Returns a row's label and its cells in the players' columns."""
    return Band(
        Remark(row.number, row.cell(label)), [Remark(row.number, row.cell(c)) for c in players]
    )


def _is_subheading(row: Row) -> bool:
    """Whether the row has `Slag` and `I alt`, or the like, under each name."""
    return [cells.role_of(cell) for cell in row.cells].count("pips") > 1


def _first_round_under(row: Row, below: Sequence[Row], known: Known) -> Row | None:
    """Returns the first round, if the row has two or more names with mostly rolls under them."""
    if any(cells.one_throw(cell) and not cells.can_be_a_name(cell, known) for cell in row.cells):
        return None
    named = [
        c
        for c in _name_columns(row, known)
        if _may_play(row.cell(c), known) or len(row.cell(c)) == 1
    ]
    if len(named) < 2:
        return None
    label = named[0] - 1 if named[0] else None
    rounds = dropwhile(
        lambda lower: (
            _is_subheading(lower)
            or is_about_the_players(_band(lower, label, named), known)
            or is_about_the_players(_band(lower, named[0], named[1:]), known)
        ),
        below,
    )
    first_rounds = list(rounds)[:3]
    under = [[cell for c in named if (cell := lower.cell(c))] for lower in first_rounds]
    turns = [sum(bool(cells.throws_in(cell, known)) for cell in texts) for texts in under]
    are_rounds = (
        bool(under)
        and turns[0] > 0
        and len({c for lower in first_rounds for c in named if lower.cell(c)}) > 1
        and 2 * sum(turns) > sum(map(len, under))
    )
    return first_rounds[0] if are_rounds else None


def _may_play(title: str, known: Known) -> bool:
    """Whether a heading could be a player's. What stands under it decides the rest."""
    name, colour = cells.name_and_colour(title, known)
    is_also_a_name = name.lower() == cells.ALSO_A_NAME
    return (
        bool(colour or known.plays(name)) or is_also_a_name or cells.role_of(name) in (None, "game")
    )


def _check_not_two_rows_of_names(above: Row, heading: Row, known: Known) -> None:
    """Refuses two rows of names, since under the children's may stand those of their dogs."""
    named = [c for c in _name_columns(heading, known) if _may_play(heading.cell(c), known)][-2:]
    is_sure = known.names or any(cells.role_of(cell) == "name" for cell in heading.cells)
    if above.number == heading.number - 1 and not (is_sure or known.layout):
        upper = [above.cell(column) for column in named]
        if all(map(str.isalpha, upper)) and not any(map(cells.role_of, upper)):
            values = {"one": above.excerpt, "other": heading.excerpt}
            raise Unreadable(above.number, "sheets.two_rows_of_names", **values)


def _read_table(sheet: Sheet, heading: Row, body: Sequence[Row], known: Known) -> None:
    """Adds one table's rounds, notes and other rows to the sheet."""
    if _is_subheading(body[0]):
        sheet.labels.append(body[0])
        sheet.used |= {body[0].number}
        under_names = dropwhile(lambda cell: cells.role_of(cell) != "pips", body[0].cells)
        unread = (cell for cell in under_names if cells.role_of(cell) not in ("pips", "paw"))
        sheet.unused_columns += dict.fromkeys(filter(None, unread))
        heading, body = _merge_subheadings(heading, body[0], body[1:])
    sheet.titles += filter(_parts_games, body)
    body = [row for row in body if not _parts_games(row)]
    label, players, notes = _classify_columns(sheet, heading, body, known)
    names = [heading.cell(column) for column in players]
    normalised = [normalise(name) for name in names]
    for name in names:
        if normalised.count(normalise(name)) > 1:
            raise Unreadable(heading.number, "sheets.same_meaning", names=[name, name])
    start = len(sheet.entries)
    untitled = len(heading.cells)
    bands = [_band(r, label, players)._replace(has_remark=any(r.cells[untitled:])) for r in body]
    others = {band.label.row: band for band in read_bands(sheet, names, bands, known)}
    played = {entry.row for entry in sheet.entries[start:] if isinstance(entry, Turn)}
    for row in body:
        remarks = [Remark(row.number, row.cell(column)) for column in notes if row.cell(column)]
        band = others.get(row.number)
        if row.number in played or (remarks and not band):
            sheet.entries += remarks
        elif band and (band.label.text or len(band.texts) > 1):
            sheet.labels.append(row)
            if has_colours(band, known) and row.number < min(played, default=0):
                sheet.used |= {row.number}
        elif not (number_runs.count_in(row.text) and _is_numbered_like(row, body, label)):
            sheet.titles.append(row)
    other_columns = set(range(untitled)) - {*players, *notes}
    rounds = [row for row in body if row.number in played]
    starts = number_runs.game_starts(heading, rounds, other_columns, lambda rows: len(rows) > 1)
    sheet.entries[start:start] = starts.values()
    sheet.entries[start:] = sorted(sheet.entries[start:], key=lambda entry: entry.row)


def _parts_games(row: Row) -> bool:
    """Whether the row is only a heading such as `Spil 2`, whichever columns it stands in."""
    filled = list(filter(None, row.cells))
    return number_runs.heads_a_game(filled[0]) and not any(map(cells.one_throw, filled[1:]))


def _is_numbered_like(row: Row, body: Sequence[Row], label: int | None) -> bool:
    """Whether a row has a round label like the other rows', as an unplayed `Runde 9` has."""
    counts = (
        number_runs.count_in(other.cell(label))
        for other in (row, *(r for r in body[:_LOOK_AHEAD] if r is not row))
    )
    words = [count.word for count in counts if count]
    return bool(row.cell(label)) and words.count(words[0] if words else "") > 1


def _merge_subheadings(heading: Row, sub: Row, body: Sequence[Row]) -> tuple[Row, list[Row]]:
    """Returns the table with one column for each player: the pips, then any paw print."""
    roles = [cells.role_of(cell) for cell in sub.cells]
    first = roles.index("pips")
    titles = [heading.cell(c) or sub.cell(c) for c in range(first)]
    pips = [column for column, role in enumerate(roles) if role == "pips"]
    titles += (next(filter(None, heading.cells[c::-1]), "") for c in pips)

    def merge_cells(row: Row) -> Iterator[str]:
        yield from map(row.cell, range(first))
        for column, end in zip(pips, [*pips[1:], len(roles)], strict=True):
            paws = (
                row.cell(c) for c in range(column, end) if roles[c] == "paw" and row.cell(column)
            )
            yield " ".join([row.cell(column), *paws]).strip()

    return heading._replace(cells=titles), [
        row._replace(cells=list(merge_cells(row))) for row in body
    ]


def _classify_columns(
    sheet: Sheet, heading: Row, body: Sequence[Row], known: Known
) -> tuple[int | None, list[int], list[int]]:
    """Returns the column that labels the rounds, those of the players, and those with notes."""
    label = None
    players: list[int] = []
    notes: list[int] = []
    play = [row for row in body if any(cells.throws_in(cell, known) for cell in row.cells)]
    play = [row for row in play if sum(map(bool, row.cells)) > 1] or play
    for column in range(max(len(row.cells) for row in (heading, *play))):
        title = heading.cell(column)
        texts = [text for row in play if (text := row.cell(column))]
        role = cells.role_of(title)
        turns = sum(1 for text in texts if cells.throws_in(text, known))
        counts = [count.number for text in texts if (count := number_runs.count_in(text))]
        may_play = cells.can_be_a_name(title, known) and _may_play(title, known)
        is_a_number = role == "number" and len(title) > 1 and label is None
        may_label = is_a_number or (not players and role not in ("label", "colour"))
        if role == "note" and not may_play:
            notes.append(column)
        elif not texts:
            continue
        elif may_label and _labels_rounds(title, texts, counts, may_play, known):
            if normalise(title) in _FACES and counts == [*range(1, len(counts) + 1)]:
                raise Unreadable(heading.number, "sheets.tally", name=title)
            label = column
        elif all(map(is_a_date, texts)):
            continue
        elif (may_play and (turns or len(texts) == 1)) or (len(title) == 1 and title.isalpha()):
            players.append(column)
        elif not title and turns == len(texts) and any(cells.has_a_face(t, known) for t in texts):
            name = cells.column_name(heading, column)
            raise Unreadable(heading.number, "sheets.no_heading", name=name)
        else:
            sheet.unused_columns.append(cells.column_name(heading, column))
    if label is None and players[0:1] != [0]:
        label = next((c for c in range(min(players, default=0)) if not heading.cell(c)), None)
    return label, players, notes


def _labels_rounds(
    title: str, texts: Sequence[str], counts: Sequence[int], may_play: bool, known: Known
) -> bool:
    """Whether a column numbers or names the rounds.

    One that could be a player's instead is left for `players.without_impostors` to judge.
    """
    rises = sum(later > earlier for earlier, later in pairwise(counts))
    is_count = len(counts) == 1 or number_runs.keeps_count(counts) or rises > len(counts) - 3 > 0
    is_worded = 2 * sum(bool(cells.throws_in(text, known)) for text in texts) < len(texts)
    if not may_play:
        is_die_like = len(title) < 2 and not is_worded and counts[:1] not in ([0], [1])
        return (is_count and (len(counts) > 1 or not is_die_like)) or (
            len(title) != 1 and (bool(title) or is_worded)
        )
    has_words = any(cells.role_of(text) for text in texts)
    is_no_die = is_worded or has_words or len(counts) > number_runs.LONGEST_RUN_BY_CHANCE
    name, _ = cells.name_and_colour(title, known)
    is_label = number_runs.is_running(counts) and (is_no_die or known.plays(name) is False)
    return not known.plays(name) and (is_label or (is_worded and bool(counts)))
