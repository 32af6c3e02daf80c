"""Who the players in a score sheet are."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gravhund_cli.base import spelling
from gravhund_cli.base.limits import MAX_NAME, MAX_PLAYERS
from gravhund_cli.engine.board import Board
from gravhund_cli.game.players import find_player, listed
from gravhund_cli.sheets.cells import name_and_colour
from gravhund_cli.sheets.lines import parse_line
from gravhund_cli.sheets.sheet import Remark, Sheet, Turn, Unreadable

_ALIKE = 0.7
_MANY_TURNS = 4
_A_ROUND = re.compile(r"[0-9]{1,2}\.?(?: [1-6]){1,4}")


def without_doubt(sheet: Sheet, known_names: Sequence[str]) -> Sheet:
    """Only the players given can tell whether a doubtful column is somebody's."""
    doubt = sheet.doubtful_heading
    if doubt is None or spelling.find(name_and_colour(doubt.text)[0], known_names):
        return sheet
    if not known_names:
        raise Unreadable(doubt.row, "sheets.player_or_round", name=spelling.shorten(doubt.text))
    rounds = name_and_colour(doubt.text)[0]
    entries = [e for e in sheet.entries if not (isinstance(e, Turn) and e.player == rounds)]
    return replace(sheet, entries=entries, unused_columns=[rounds, *sheet.unused_columns])


def players_in(sheet: Sheet, board: Board) -> list[tuple[str, str | None]]:
    """Each name, and its colour if the sheet gives one, in order of first appearance."""
    headings = [_as_turn(heading) for heading in sheet.column_order]
    first_turns: dict[str, Turn] = {}
    counts: Counter[str] = Counter()
    for turn in (*headings, *sheet.turns):
        if len(turn.player) > MAX_NAME:
            raise Unreadable(
                turn.row, "setup.name_length", name=spelling.shorten(turn.player), limit=MAX_NAME
            )
        plain = spelling.plain_letters(spelling.fold(turn.player))
        name = spelling.find(turn.player, board.colours) or plain
        first_turns.setdefault(name, turn)
        counts[name] += 1
        if len(counts) > 10 * MAX_PLAYERS:
            break
    if not sheet.column_order or len(counts) > MAX_PLAYERS:
        _check_spellings(first_turns, counts)
    return [(_as_name(turn.player), _colour_of(turn, board)) for turn in first_turns.values()]


def _as_turn(heading: Remark) -> Turn:
    name, colour = name_and_colour(heading.text)
    return Turn(heading.row, name, None, colour)


def _check_spellings(first_turns: dict[str, Turn], counts: Counter[str]) -> None:
    """A fifth player, or one with a lone turn, is most likely a slip of the pen."""
    rarest = min(reversed(counts), key=counts.__getitem__)
    turn = first_turns[rarest]
    others = [other.player for other in first_turns.values() if other is not turn]
    values = {"name": turn.player, "nearest": spelling.nearest(turn.player, others)}
    if len(counts) > MAX_PLAYERS:
        raise Unreadable(turn.row, "sheets.fifth_player", **values)
    most = max(counts.values())
    is_lone = counts[rarest] == 1 and most >= _MANY_TURNS and len(counts) > 2
    is_alike = counts[rarest] + 1 < most and spelling.nearest(turn.player, others, _ALIKE)
    if is_lone or is_alike:
        raise Unreadable(turn.row, "sheets.rare_player", turns=counts[rarest], **values)


def _as_name(typed: str) -> str:
    is_one_case = typed.islower() or (typed.isupper() and len(typed) > 2)
    keeps_its_letters = typed.title().lower() == typed.lower()
    return " ".join((typed.title() if is_one_case and keeps_its_letters else typed).split())


def _colour_of(turn: Turn, board: Board) -> str | None:
    if not turn.colour:
        return spelling.find(turn.player, board.colours)
    if colour := spelling.find(turn.colour, board.colours):
        return colour
    word = spelling.shorten(turn.colour)
    raise Unreadable(turn.row, "setup.no_such_colour", word=word, colours=board.colours)


def colour_for(row: int, word: str, names: Mapping[str, str]) -> str:
    """The colour of the player whom a cell names."""
    colour = find_player(word, names) or find_player(name_and_colour(word)[0], names)
    if colour is None:
        nearest = spelling.nearest(word, [*names.values(), *names])
        values = {"name": spelling.shorten(word), "nearest": nearest, "players": listed(names)}
        raise Unreadable(row, "sheets.stranger", **values)
    return colour


def check_titles(sheet: Sheet, names: Mapping[str, str]) -> None:
    """A row that was passed over as a title must not be a roll, well or badly written."""
    for row in sheet.titles:
        turn = parse_line(row)
        tokens = re.findall(r"[^\W\d]+|\d+", row.text[:200])[:12]
        mentioned = {colour for token in tokens if (colour := find_player(token, names))}
        first_word = next((token for token in tokens if not token.isdigit()), "")
        is_short = len(tokens) <= 4 and len(mentioned) == 1
        is_a_roll = turn and find_player(turn.player, names)
        is_a_round = bool(_A_ROUND.fullmatch(row.text))
        if is_a_roll or is_a_round or (is_short and find_player(first_word, names)):
            raise Unreadable(row.number, "sheets.title_or_roll", text=row.excerpt)
