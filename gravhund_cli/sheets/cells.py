"""What a single cell, heading or column of a score sheet means."""

import re
from collections.abc import Sequence
from typing import Literal

from gravhund_cli import words
from gravhund_cli.sheets.sheet import Remark, Row, Sheet, Unreadable
from gravhund_cli.throws import Throw, parse_throw

Role = Literal[
    "name", "colour", "pips", "paw", "landed", "front", "pieces", "note", "number", "derived"
]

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
    words.plain_letters(heading): role
    for role, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
_SKIPPED = re.compile(r"[-–—−]+|(?:sprunget|springer|sprang|spring) over|skipped|skip")
_COUNTER = re.compile(r"[^\d]{0,10}([0-9]{1,7})(?:[.,]0+)?[^\d]{0,10}")
_CLAIM = re.compile(
    r"(?:[0-9]+\.? )?(?:(?:vinder(?:en)?|winner)(?: er| is| blev| var)?\b[\s:=;,–-]*(?P<after>.+?)"
    r"|(?P<before>.+?)[\s:;,–-]+(?:har vundet|vandt|vinder|has won|won|wins))[\s!.;,]*",
    re.IGNORECASE,
)
_WITH_COLOUR = re.compile(r"(.+?) ?\(([^()]+)\)")
_LONGEST_CLAIM = 120


def tidy_cell(text: str) -> str:
    """An apostrophe before `=`, `+`, `-` or `@` only told the spreadsheet that this is text."""
    text = words.tidy(text)
    return text[1:] if re.match(r"'+[=+@-]", text) else text


def role_of(heading: str) -> Role | None:
    bare = re.sub(r"\([^()]*\)|[.:_*]", " ", heading[:100])
    return _ROLES.get(words.plain_letters(words.fold(bare)))


def is_skip(cell: str) -> bool:
    return bool(_SKIPPED.fullmatch(words.fold(cell)))


def is_turn(cell: str) -> bool:
    return is_skip(cell) or parse_throw(cell) is not None


def throw_in(row: Row, cell: str) -> Throw | None:
    """None for a skipped turn."""
    if is_skip(cell):
        return None
    if throw := parse_throw(cell):
        return throw
    key = "sheets.not_a_roll" if cell else "sheets.no_pips"
    raise Unreadable(row.number, key, cell=words.shorten(cell))


def number_in(row: Row, cell: str) -> int | None:
    if not cell:
        return None
    number = words.number(cell)
    if number is None:
        raise Unreadable(row.number, "sheets.not_a_number", cell=words.shorten(cell))
    return number


def is_running_number(cells: Sequence[str]) -> bool:
    """1, 2, 3 and so on, also as `1.`, `#1`, `001` or `Runde 1`."""
    matches = [_COUNTER.fullmatch(cell) for cell in cells]
    numbers = [int(match[1]) for match in matches if match]
    return len(numbers) == len(cells) > 0 and numbers == [
        *range(numbers[0], numbers[0] + len(cells))
    ]


def name_and_colour(cell: str) -> tuple[str, str]:
    """`Alma (rød)` gives both."""
    match = _WITH_COLOUR.fullmatch(cell[:100])
    return (match[1], match[2]) if match else (cell.rstrip(": "), "")


def column_name(heading: Row, column: int) -> str:
    """Its heading, or else its letters in a spreadsheet."""
    letters = chr(ord("A") + column % 26)
    if column >= 26:
        letters = chr(ord("A") + column // 26 - 1) + letters
    return words.shorten(heading.cell(column)) or letters


def take_claim(sheet: Sheet, rows: Sequence[Row]) -> Sequence[Row]:
    """Moves a last row such as `Vinder: Åse` to the sheet's claim, and gives the other rows."""
    last = rows[-1].text if rows else ""
    match = _CLAIM.fullmatch(last) if len(last) <= _LONGEST_CLAIM else None
    winner = match and (match["after"] or match["before"])
    if not winner or any(is_turn(word) for word in winner.split()[:1] + rows[-1].cells[1:]):
        return rows  # a player may be called Vinder
    sheet.claim = Remark(rows[-1].number, winner)
    return rows[:-1]
