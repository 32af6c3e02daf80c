"""The layout with no headings: a player and the pips on each line, as in a phone's notes."""

import re
from collections.abc import Sequence

from gravhund_cli.base.limits import MAX_PIPS
from gravhund_cli.base.typed_rolls import parse_roll
from gravhund_cli.engine.board import Board
from gravhund_cli.game.players import find_paw
from gravhund_cli.sheets.cells import is_skip, name_and_colour, take_claim
from gravhund_cli.sheets.sheet import MOST_TITLE_ROWS, Row, Sheet, Turn, Unreadable

_LONGEST_LINE = 200
_SEPARATOR = re.compile(r'[;:=|→"]|(?<!\d),|,(?!\d)|(?<=[^\W\d])[-–](?=\d)')
_BULLET_OR_NUMBER = re.compile(
    r"\s*(?:[-*•–]\s+)?(?:(?:#|nr\.?|kast|roll|tur|runde)?\s*[0-9]+(?:[.)]\s*|[\s,]+)(?:[-–]\s+)?)?",
    re.IGNORECASE,
)
_HEADLINE = re.compile(r"(?:runde|round|omgang|spil|game|gravhund)\s+[0-9]+\W*", re.IGNORECASE)
_FILLER = re.compile(r"[-–—]|slog|slår|fik|får|kastede|kaster|rolled|rolls|a", re.IGNORECASE)
_NUMBERED_PLAYER = re.compile(r"(?:spiller|player) [1-4]", re.IGNORECASE)


def read_lines(rows: Sequence[Row], board: Board) -> Sheet:
    sheet = Sheet()
    for row in take_claim(sheet, rows, lambda row: bool(parse_line(row))):
        turn = None if _HEADLINE.fullmatch(row.text) else parse_line(row)
        if turn and (sheet.entries or _is_plausible(turn, board)):
            sheet.entries.append(turn)
        elif sheet.entries and not _HEADLINE.fullmatch(row.text):
            raise Unreadable(row.number, "sheets.not_a_line", text=row.excerpt)
        elif not sheet.entries and len(sheet.titles) == MOST_TITLE_ROWS:
            raise Unreadable(None, "sheets.no_rolls")
        else:
            sheet.titles.append(row)
    return sheet


def parse_line(row: Row) -> Turn | None:
    if len(row.text) > _LONGEST_LINE:
        return None
    text = _SEPARATOR.sub(" ", row.text).rstrip(".! ")
    tokens = _BULLET_OR_NUMBER.sub("", text, count=1).split()
    for split in range(1, len(tokens)):
        name, rest = tokens[:split], " ".join(tokens[split:])
        while len(name) > 1 and _FILLER.fullmatch(name[-1]):
            name.pop()
        throw = parse_roll(rest)
        if (throw or is_skip(rest)) and _can_be_a_name(name):
            player, colour = name_and_colour(" ".join(name))
            return Turn(row.number, player, throw, colour)
    return None


def _can_be_a_name(tokens: list[str]) -> bool:
    """`Alma 3 4` is no roll of 4 by somebody called `Alma 3`."""
    has_number = any(token[0].isdigit() for token in tokens)
    return not has_number or bool(_NUMBERED_PLAYER.fullmatch(" ".join(tokens)))


def _is_plausible(turn: Turn, board: Board) -> bool:
    """Tells the first roll from a title such as `Jul 2026` or `Lørdag 5 januar`."""
    throw = turn.throw
    return not throw or (throw.pips <= MAX_PIPS and bool(find_paw(throw.paw or "-", board)))
