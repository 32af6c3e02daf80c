"""Shared code for the layouts with a column, or a row, for each player.

A band is a row or column with one cell for each player: a round, or colours, ages or sums.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.base.words import find_word, parse_number, shorten
from gravhund_cli.importer import cells
from gravhund_cli.importer.model import Known, Remark, Sheet, Turn, Unreadable
from gravhund_cli.importer.number_runs import count_in
from gravhund_cli.importer.sheet_dates import may_have_been_rolls


class Band(NamedTuple):
    """A row or column that runs across the players, with a label and a cell for each."""

    label: Remark
    cells: Sequence[Remark]
    """One for each player."""
    has_remark: bool = False
    """Whether the row has text to the right of the last heading."""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.text]


def is_about_the_players(band: Band, known: Known) -> bool:
    """Whether the band holds colours, ages, sums, placings or the like, and so is no round."""
    role = cells.role_of(band.label.text)
    return bool(band.texts) and (
        role not in (None, "number", "pips", "name")
        or has_colours(band, known)
        or all(cells.AGE.fullmatch(text) for text in band.texts)
    )


def has_colours(band: Band, known: Known) -> bool:
    """Whether the band gives the players' colours."""
    colours = known.rules.board.colours
    if cells.role_of(band.label.text) == "colour":
        return True
    return len(set(band.texts)) > 1 and all(
        not t.isdigit() and find_word(t, colours) for t in band.texts
    )


def read_bands(
    sheet: Sheet, names: Sequence[str], bands: Sequence[Band], known: Known
) -> list[Band]:
    """Adds the bands that are rounds to the sheet, and returns the others."""
    if len(names) > 3 * MAX_PLAYERS:  # more than sums and counts can explain
        name = shorten(names[MAX_PLAYERS])
        raise Unreadable(sheet.headings[-1].number, "sheets.fifth_player", name=name, nearest=None)
    players = [cells.name_and_colour(name, known) for name in names]
    filled = [band for band in bands if band.texts]
    words = [count.word for band in filled if (count := count_in(band.label.text))]
    word = max(words[:50], key=words.count, default=None)
    rounds: list[Band] = []
    others = []
    for band in filled:
        if not rounds and has_colours(band, known):
            paired = zip(players, band.cells, strict=True)
            players = [(name, cell.text or colour) for (name, colour), cell in paired]
            others.append(band)
        elif _is_a_round(band, word, rounds, band is filled[-1], known):
            rounds.append(band)
        else:
            others.append(band)
    _check_no_rolls_became_a_date(bands, rounds, known)
    _check_the_edges(rounds, known)
    step = len(sheet.entries)
    for band in rounds:
        count = count_in(band.label.text)
        throws = [cells.turns_of(c.row, c.text, known) if c.text else [] for c in band.cells]
        is_a_list = len(rounds) == 1 and not count  # all of a player's rolls in one cell
        turns = [
            Turn(
                cell.row,
                name,
                throw,
                colour,
                step=step + index if is_a_list else step,
                count=count.number if count and not is_a_list else None,
                seat=seat,
                follows=index > 0 and not is_a_list,
            )
            for seat, ((name, colour), cell, own) in enumerate(
                zip(players, band.cells, throws, strict=True)
            )
            for index, throw in enumerate(own)
        ]
        sheet.entries += sorted(turns, key=lambda turn: turn.step)
        step += 1
    return others


def _is_a_round(
    band: Band, word: str | None, above: Sequence[Band], is_last: bool, known: Known
) -> bool:
    """Whether a band is a round of play. One that is in doubt refuses the sheet.

    `word` is what the labels count, if they count.
    """
    label = band.label.text
    count = count_in(label)
    role = cells.role_of(label)
    is_ruled_off = len(band.texts) > 1 and all(map(cells.is_skip, band.texts))
    if count and count.word == word and cells.role_of(count.word) not in ("label", "game"):
        return True
    if is_about_the_players(band, known) or (not above and is_ruled_off):
        return False
    has_face = any(cells.has_a_face(text, known) for text in band.texts)
    if not has_face and (label or _adds_up(band, above) or all(map(_is_prose, band.texts))):
        return bool(label) and all(map(cells.is_skip, band.texts))
    is_amid = bool(above) and (not is_last or len(band.texts) == 1)
    is_repeated = word is not None or not above or label == above[-1].label.text
    if (role in ("number", "pips") and is_repeated) or (not label and (word is None or is_amid)):
        return True
    if word is None and known.layout:
        return True
    text = shorten(" ".join([label, *band.texts]).strip())
    raise Unreadable(band.label.row, "sheets.not_a_round", text=text)


def _check_no_rolls_became_a_date(
    bands: Sequence[Band], rounds: Sequence[Band], known: Known
) -> None:
    """Refuses a date that stands where a player's next turn would, and may be two rolls."""
    played = set(map(id, rounds))
    for before, band in pairwise(bands):
        follows_on = id(before) in played and band.label.row <= before.label.row + 1
        is_everybodys = len(band.texts) == len(band.cells) and len(set(band.texts)) == 1
        if (
            not follows_on
            or id(band) in played
            or is_everybodys
            or is_about_the_players(band, known)
        ):
            continue
        for cell in band.cells:
            if may_have_been_rolls(cell.text, known):
                raise Unreadable(cell.row, "sheets.became_a_date", cell=shorten(cell.text))


def _is_prose(text: str) -> bool:
    """Whether the text is too long to be a badly written roll, or is a formula for a sum."""
    is_computed = text.startswith("=") or cells.ERROR.fullmatch(text)
    return (len(text) > 6 and not is_computed) or text.upper().startswith("=SUM")


def _adds_up(
    band: Band, above: Sequence[Band], enough: Callable[[Iterable[bool]], bool] = any
) -> bool:
    """Whether `enough` of the band's cells are the sums of the rounds above."""
    sums = (
        sum(throw.pips for b in above for throw in cells.one_throw(b.cells[seat].text) if throw)
        for seat in range(len(band.cells))
    )
    matches = [parse_number(c.text) == total for c, total in zip(band.cells, sums, strict=True)]
    return len(above) > 1 and enough(matches)


def _check_the_edges(rounds: Sequence[Band], known: Known) -> None:
    """Refuses a first or last round that may be ages, totals or placings with no label."""

    def excess(band: Band) -> float:
        throws = (throw for text in band.texts for throw in cells.one_throw(text) if throw)
        return sum(throw.pips // (max(known.rules.die) + 1) for throw in throws)

    odd = [band for band in rounds if excess(band)]
    suspects = [band for band in odd if len(odd) == 1 and excess(band) > 1]
    if len(rounds) > 2 and not rounds[-1].label.text:
        last = rounds[-1]
        numbers = [parse_number(cells.bare(text)) for text in last.texts]
        are_placings = set(numbers) == set(range(1, len(last.cells) + 1))
        comes_too_late = len(rounds[-2].texts) < len(last.texts) == len(rounds[-3].texts)
        stands_out = last.has_remark or comes_too_late or not _forms(last) & _forms(rounds[-2])
        if (are_placings and stands_out) or _adds_up(last, rounds[:-1], all):
            suspects.append(last)
    for band in suspects:
        if band in (rounds[0], rounds[-1]):
            text = shorten(" ".join(band.texts))
            raise Unreadable(band.cells[0].row, "sheets.not_a_round", text=text)


def _forms(band: Band) -> set[str]:
    """Returns the punctuation patterns of the band's cells: `3.` gives `0.`, and `12` gives `0`."""
    return {re.sub(r"[\w ⚀-⚅]+", "0", text) for text in band.texts}
