"""What a single cell, heading or column of a score sheet means."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from gravhund_cli.base import spelling
from gravhund_cli.base.typed_rolls import TypedRoll, parse_roll
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Unreadable

Role = Literal[
    "name", "colour", "pips", "paw", "landed", "front", "pieces", "note", "number", "derived"
]

LONGEST_RUN_BY_CHANCE = 6
"""A die can show 1, 2, 3, 4, 5, 6 in a row, and no more."""

_HEADINGS: dict[Role, str] = {
    "name": "spiller, player, navn, name, spillernavn, player name, hvem",
    "colour": "farve, colour, color",
    "pips": "øjne, kast, slag, pips, roll, antal øjne, terning, terningkast, terningekast",
    "paw": "pote, paw, poteaftryk, paw print",
    "landed": "sat på, landed",
    "front": "felt, front",
    "pieces": "stykker, pieces, kropsstykker",
    "note": "note, noter, notes, bemærkning, kommentar, comment",
    "number": "nr, no, n, #, nummer, number, løbenummer, løbenr, runde, round, omgang, tur, turn, "
    "kast nr, kastnr, runde nr, række, row, id, index, indeks",
    # What `replay --csv` adds for the reader. It follows from the rolls, so it is not imported.
    "derived": "forpoter efter, bagpoter efter, stykker efter, hændelser, "
    "front after, hind after, pieces after, effects",
}
_ROLES = {
    spelling.plain_letters(heading): role
    for role, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
_SKIPPED = re.compile(r"[-–—−]+|(?:sprunget|springer|sprang|spring) over|skipped|skip")
_COUNTER = re.compile(r"[^\d]{0,10}([0-9]{1,7})(?:[.,]0+)?[^\d]{0,10}")
_BARE_NUMBER = re.compile(r"(?:#|nr\.?|runde|round|kast)? ?[0-9]+(?:[.,]0+)?[.)]?", re.IGNORECASE)
_CLAIM = re.compile(
    r"(?:[0-9]+\.? )?(?:(?:vinder(?:en)?|winner)(?: er| is| blev| var)?\b[\s:=;,–-]*(?P<after>.+?)"
    r"|(?P<before>.+?)[\s:;,–-]+(?:har vundet|vandt|vinder|has won|won|wins))[\s!.;,]*",
    re.IGNORECASE,
)
_WITH_COLOUR = re.compile(r"(.+?) ?\(([^()]+)\)")
_LONGEST_CLAIM = 120


def tidy_cell(text: str) -> str:
    """An apostrophe before `=`, `+`, `-` or `@` only told the spreadsheet that this is text."""
    text = spelling.tidy(text)
    return text[1:] if re.match(r"'+[=+@-]", text) else text


def role_of(heading: str) -> Role | None:
    bare = re.sub(r"\([^()]*\)|[.:_*]", " ", heading[:100])
    return _ROLES.get(spelling.plain_letters(spelling.fold(bare)))


def is_skip(cell: str) -> bool:
    return bool(_SKIPPED.fullmatch(spelling.fold(cell)))


def is_turn(cell: str) -> bool:
    return is_skip(cell) or parse_roll(cell) is not None


def throw_in(row: Row, cell: str) -> TypedRoll | None:
    """None for a skipped turn."""
    if is_skip(cell):
        return None
    if throw := parse_roll(cell):
        return throw
    key = "sheets.not_a_roll" if cell else "sheets.no_pips"
    raise Unreadable(row.number, key, cell=spelling.shorten(cell))


def number_in(row: Row, cell: str) -> int | None:
    if not cell:
        return None
    number = spelling.number(cell)
    if number is None:
        raise Unreadable(row.number, "sheets.not_a_number", cell=spelling.shorten(cell))
    return number


def filled_cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _counts(cells: Sequence[str]) -> list[int]:
    """The numbers in cells such as `1.`, `#1`, `001` or `Runde 1`. Empty if any cell lacks one."""
    numbers = [int(match[1]) for cell in cells if (match := _COUNTER.fullmatch(cell))]
    return numbers if len(numbers) == len(cells) else []


def is_running_number(cells: Sequence[str]) -> bool:
    numbers = _counts(cells)
    return bool(numbers) and numbers == [*range(numbers[0], numbers[0] + len(numbers))]


def counts_up(cells: Sequence[str]) -> bool:
    """A count from the start, in which a number may be repeated or passed over."""
    numbers = _counts(cells)
    is_long = len(numbers) > LONGEST_RUN_BY_CHANCE
    return bool(numbers) and numbers == sorted(numbers) and (numbers[0] <= 1 or is_long)


def is_only_numbered(row: Row) -> bool:
    """A row that was numbered in advance, and never filled in."""
    return bool(_BARE_NUMBER.fullmatch(row.text))


def name_and_colour(cell: str) -> tuple[str, str]:
    """`Alma (rød)` gives both."""
    match = _WITH_COLOUR.fullmatch(cell[:100])
    return (match[1], match[2]) if match else (cell.rstrip(": "), "")


def column_name(heading: Row, column: int) -> str:
    """Its heading, or else its letters in a spreadsheet."""
    letters = chr(ord("A") + column % 26)
    if column >= 26:
        letters = chr(ord("A") + column // 26 - 1) + letters
    return spelling.shorten(heading.cell(column)) or letters


def take_claim(sheet: Sheet, rows: Sequence[Row], has_turn: Callable[[Row], bool]) -> Sequence[Row]:
    """Moves a last row such as `Vinder: Åse` to the sheet's claim, and gives the other rows."""
    if not rows or len(rows[-1].text) > _LONGEST_CLAIM or has_turn(rows[-1]):
        return rows
    match = _CLAIM.fullmatch(rows[-1].text)
    if not match:
        return rows
    sheet.claim = Remark(rows[-1].number, match["after"] or match["before"])
    return rows[:-1]
