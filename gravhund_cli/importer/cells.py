"""What a single cell of a score sheet can be: a label, a name, or turns."""

import re
from functools import lru_cache

from gravhund_cli.base.limits import MAX_NAME
from gravhund_cli.base.words import (
    TypedRoll,
    find_word,
    normalise,
    parse_number,
    parse_roll,
    plain_letters,
    shorten,
    tidy,
)
from gravhund_cli.importer.model import Known, Row, Unreadable

FACE_WORDS = "øjne, pips, antal øjne, terning, terningen"
_HEADINGS = {
    "name": "spiller, player, navn, name, spillernavn, player name, hvem, who",
    "colour": "farve, colour, color",
    "pips": f"kast, slag, roll, terningkast, terningekast, {FACE_WORDS}",
    "paw": "pote, paw, poteaftryk, paw print",
    "landed": "sat på, landed",
    "front": "felt, front",
    "pieces": "stykker, pieces, kropsstykker",
    "note": "note, noter, notes, bemærkning, bemærkninger, kommentar, kommentarer, comment",
    "number": "nr, no, n, #, nummer, number, løbenummer, løbenr, runde, round, omgang, tur, turn, "
    "kast nr, kastnr, slag nr, runde nr, tur nr, række, row, id, index, indeks",
    "game": "spil, game, spil nr",
    # These say something about the play or the players, and are no part of it.
    "label": "i alt, ialt, sum, total, point i alt, gennemsnit, snit, average, placering, "
    "placeringer, plads, place, alder, age, vinder, winner, dato, date, tid, kl, time, bord, "
    "gruppe, hold, klasse, årgang, uge, side, page, tabel, gravhund",
    # What `replay --csv` works out for the reader.
    "worked_out": "forpoter efter, bagpoter efter, stykker efter, hændelser, "
    "front after, hind after, pieces after, effects",
}
_ROLES = {
    plain_letters(heading): role
    for role, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
ALSO_A_NAME = "sum"
"""The heading `Sum` may be a child's name, so it is a player unless its numbers are sums."""
_OF_A_SUM = re.compile(r"\b(?:sum|total|i alt)\b", re.IGNORECASE)
BULLET = re.compile(r"^\s*(?:(?:[-*•–>#◦·☐☑☒✅✓✔]\ufe0f?|\[[ xX]?\])+\s*)*(?=\S)")
_SKIPPED = re.compile(r"[-–—−]+|(?:sprunget|springer|sprang|spring) over|skipped|skip")
_PLAIN_SIGNS = str.maketrans(
    {"’": "'", "\u00b4": "'", **{face: f" {pips} " for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", start=1)}}
)
_COLOUR_SIGNS = {"🔴": "rød", "🔵": "blå", "🟢": "grøn", "🟡": "gul"}
_ORNAMENT = re.compile(
    r"[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\u20e3\u0336•·!]|\*+|~~|__+"
    r"|(?<=\d) ?\(?(?:vinder|vandt|i mål|mål)\)?(?=\W*$)",
    re.IGNORECASE,
)
ERROR = re.compile(r"#[A-ZÆØÅ][A-ZÆØÅ/_0]+[!?]?|#{3,}|(?:Err|Fejl):\d+")
"""What a spreadsheet shows where a formula has failed, or a number does not fit."""
AGE = re.compile(
    r"(?:\bpå )?(?<!\d)\d{1,3}(?: ?½|[.,]5| 1/2)?\s?(?:år|aar|years?)\b(?: gammel| old)?",
    re.IGNORECASE,
)
# With a capital, `Grøn` may be a surname.
_AFTER_A_NAME = re.compile(r"([A-ZÆØÅ].*?)(?<!\bDen)(?<!\bThe)[\s,–-]+([a-zæøå]+)")
_BESIDE_A_NAME = re.compile(r"(.+?) ?\(([^()]+)\)")
# `Mads slag` is in doubt.
_OF_THEIR_ROLLS = re.compile(r"(?:(?<=s)'|(?<!s)) (?:slag|kast|øjne)\W*$")
_NUMBERED_PLAYER = re.compile(r"(?:spiller|player) [1-4]", re.IGNORECASE)
_JOINED_BY_DASHES = re.compile(r"(?:\d\d?|[^\W\d]+)(?: ?[-–] ?(?:[1-9]\d?|[^\W\d]+))+")
_LONGEST_CELL = 4000

Throws = list[TypedRoll | None]
"""The rolls in a cell, with None for a skipped turn."""


def tidy_cell(text: str) -> str:
    """Returns a cell's text tidied, and without an apostrophe before `=`, `+`, `-` or `@`.

    That apostrophe only told the spreadsheet that this is text.
    """
    text = tidy(text)
    return text[1:] if re.match(r"'+[=+@-]", text) else text


@lru_cache(4096)
def bare(text: str) -> str:
    """Returns the text without bullets, emoji and emphasis, and with ⚂ as 3."""
    words = _ORNAMENT.sub(" ", text[:_LONGEST_CELL].translate(_PLAIN_SIGNS)).split()
    return re.sub(" (?=[,;])", "", " ".join(words))


@lru_cache(4096)
def role_of(heading: str) -> str | None:
    """Returns what a heading stands for, such as "name" or "pips", or None if it is unknown."""
    words = re.sub(r"\([^()]*\)|[.:_?]", " ", bare(heading[:100]))
    role = _ROLES.get(plain_letters(normalise(words)))
    return role or ("label" if _OF_A_SUM.search(words) else None)


def is_skip(cell: str) -> bool:
    """Whether the cell marks a skipped turn, by a dash or in words."""
    return bool(_SKIPPED.fullmatch(normalise(cell)))


@lru_cache(4096)
def one_throw(cell: str) -> Throws:
    """Returns the cell's single turn in a list, which is empty if the cell is not one turn."""
    text = bare(cell)
    if is_skip(text):
        return [None]
    throw = None if AGE.search(text) else parse_roll(text)
    return [throw] if throw else []


@lru_cache(4096)
def throws_in(cell: str, known: Known) -> Throws:
    """Returns the turns in a cell such as `4`, `4 blå`, `6+3` or `3, 6 og 2`.

    The list is empty unless all of the cell is turns.
    """
    throws = [throw for text in split_turns(cell, known) for throw in one_throw(text)]
    return [] if len(throws) > 1 and any(t and not t.pips for t in throws) else throws


def split_turns(cell: str, known: Known) -> list[str]:
    """Returns the text of each turn in a cell, or nothing unless all of the cell is turns."""
    if len(cell) > _LONGEST_CELL or not cell:
        return []
    if one_throw(cell):
        return [cell]
    text = re.sub(r"\s*\(?(?:=|i alt:?|sum:?|total:?) ?\d+\)?\W*$", "", bare(cell)).strip(",;. ")
    if min(known.rules.die) > 1:  # several dice
        text = re.sub(r"\b([1-6]) ?\+ ?([1-6])\b", lambda d: str(int(d[1]) + int(d[2])), text)
    if _JOINED_BY_DASHES.fullmatch(text):  # so no dash is a skip
        text = re.sub("[-–]", " ", text)
    texts: list[str] = []
    for part in filter(None, re.split(r"\s*(?:[,;+]| / |\bog\b|\band\b)\s*", text)):
        texts += [part] if one_throw(part) else part.split()
    return texts if all(map(one_throw, texts)) else []


def has_a_face(cell: str, known: Known) -> bool:
    """Whether the cell holds a roll that is within the die's range."""
    return any(throw and known.is_face(throw.pips) for throw in throws_in(cell, known))


def turns_of(row: int, cell: str, known: Known) -> Throws:
    """Returns the turns in a cell that must hold some, or refuses the sheet."""
    if throws := throws_in(cell, known):
        return throws
    raise Unreadable(row, "sheets.not_a_roll" if cell else "sheets.no_pips", cell=shorten(cell))


def number_in(row: Row, cell: str) -> int | None:
    """Returns the cell's number, or None if it is empty. Anything else refuses the sheet."""
    if not cell:
        return None
    number = parse_number(cell)
    if number is None:
        raise Unreadable(row.number, "sheets.not_a_number", cell=shorten(cell))
    return number


@lru_cache(4096)
def name_and_colour(cell: str, known: Known) -> tuple[str, str]:
    """Splits a cell into a player's name and their colour, which may be empty.

    `Alma (rød)`, `Alma, rød` and `🔴 Alma` give both. An age is left out, wherever it stands.
    """
    if cell in known.names:
        return cell, ""
    text = cell[:100].rstrip(": ")
    if not any(AGE.search(name) for name in known.names):
        text = re.sub(r"\(\W*\)", "", AGE.sub("", text)).rstrip(":,–- ") or text
    match = _BESIDE_A_NAME.fullmatch(text)
    if not match and (last := _AFTER_A_NAME.fullmatch(text)):
        match = last if find_word(last[2], known.rules.board.colours) else None
    name, beside = (match[1], match[2]) if match else (text, "")
    colour = re.sub(r"\d+", "", beside).strip(", ")
    colour = colour or next((word for sign, word in _COLOUR_SIGNS.items() if sign in cell), "")
    if name not in known.names:
        name = _OF_THEIR_ROLLS.sub("", bare(name)).strip(":,–- ") or name
    return name, colour


@lru_cache(4096)
def can_be_a_name(cell: str, known: Known) -> bool:
    """Whether the cell could name a player, and is not a turn, a number or a list."""
    name, colour = name_and_colour(cell, known)
    if (
        not name
        or name in (*known.names, *known.numbered_names)
        or _NUMBERED_PLAYER.fullmatch(name)
    ):
        return bool(name)
    if ERROR.fullmatch(cell):
        return False
    first, *rest = name.split()
    has_number = first[0].isdigit() or any(one_throw(word) and not word.istitle() for word in rest)
    is_a_turn = is_skip(name) or (one_throw(name) and not (colour or name.istitle()))
    has_signs = re.search(r".[:;|=]|[;|]|,\S| \d", name) or not name.strip("_.?=/ ")
    return len(name) <= 2 * MAX_NAME and not (has_number or is_a_turn or has_signs)


def column_name(heading: Row, column: int) -> str:
    """Returns a column's heading, or else its letters in a spreadsheet."""
    letters = chr(ord("A") + column % 26)
    if column >= 26:
        letters = chr(ord("A") + column // 26 - 1) + letters
    return shorten(heading.cell(column)) or letters
