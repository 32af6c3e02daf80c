"""Who the players in a score sheet are."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from gravhund_cli.base import spelling
from gravhund_cli.base.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.players import find_player, listed
from gravhund_cli.sheets.cells import role_of
from gravhund_cli.sheets.impostors import player_or_not
from gravhund_cli.sheets.sheet import Known, Sheet, Turn, Unreadable

_ALIKE = 0.7
# What is left of æ, ø and å when a file is read in another encoding than it was saved in.
_GARBLED = re.compile(
    r"[\x80-\xa9\xab-\xb4\xb6-\xb9\xbb-\xbf\u2018\u201a-\u2026\u2039\u203a\u221a\ufffd]"
    r"|[a-zæøå][ÃÂŒŽ]|Ã[^a-zA-Z]|\w\?|\?\w"
)


def _first_turns(sheet: Sheet, board: Board) -> tuple[dict[str, Turn], Counter[str]]:
    """By name, whichever way it is spelt, and how many turns each has."""
    first_turns: dict[str, Turn] = {}
    counts: Counter[str] = Counter()
    by_spelling: dict[str, Turn] = {}
    for turn in sorted(sheet.turns, key=lambda turn: turn.seat):
        by_spelling.setdefault(turn.player, turn)
    times = Counter(turn.player for turn in sheet.turns)
    for typed, turn in list(by_spelling.items())[: 10 * MAX_PLAYERS]:
        name = spelling.find(typed, board.colours) or spelling.plain_letters(spelling.fold(typed))
        first_turns.setdefault(name, sheet.naming(turn))
        counts[name] += times[typed]
    return first_turns, counts


def players_in(sheet: Sheet, known: Known) -> list[tuple[str, str | None]]:
    """Each name, and its colour if the sheet gives one, in the sheet's own order."""
    first_turns, counts = _first_turns(sheet, known.rules.board)
    for turn in first_turns.values():
        name = spelling.shorten(turn.player)
        if len(turn.player) > MAX_NAME:
            raise Unreadable(turn.row, "setup.name_length", name=name, limit=MAX_NAME)
        if _GARBLED.search(turn.player):
            raise Unreadable(turn.row, "sheets.garbled", name=name)
    if len(counts) > MAX_PLAYERS:
        turn, nearest = _rarest(first_turns, counts)
        raise Unreadable(turn.row, "sheets.fifth_player", name=turn.player, nearest=nearest)
    if len(counts) < MIN_PLAYERS:
        turn = sheet.turns[0]
        raise Unreadable(turn.row, "sheets.one_player", name=_as_name(turn.player))
    return [(_as_name(t.player), _colour_of(t, known.rules.board)) for t in first_turns.values()]


def _rarest(first_turns: dict[str, Turn], counts: Counter[str]) -> tuple[Turn, str | None]:
    turn = first_turns[min(reversed(counts), key=counts.__getitem__)]
    others = [other.player for other in first_turns.values() if other is not turn]
    return turn, spelling.nearest(turn.player, others, _ALIKE)


def check_names(sheet: Sheet, known: Known, *, fits: bool) -> None:
    """Where the turns do not fit the rules, a rare name is most likely a title or a slip."""
    if known.names:
        return
    first_turns, counts = _first_turns(sheet, known.rules.board)
    turn, nearest = _rarest(first_turns, counts)
    fewest, most = min(counts.values()), max(counts.values())
    is_rare = 2 * fewest <= most or (nearest and fewest + 1 < most)
    if len(counts) > MIN_PLAYERS and is_rare and not fits and not known.plays(turn.player):
        raise player_or_not(turn, "sheets.rare_player", known, turns=fewest, nearest=nearest)
    for turn in first_turns.values():
        first_word, *rest = turn.player.split()
        is_a_sentence = first_word.istitle() and any(map(str.islower, rest[-1:]))
        is_free_text = sheet.layout in ("lines", "rows") or any(map(role_of, rest))
        is_a_colour = spelling.find(turn.player, known.rules.board.colours)
        is_said = known.plays(turn.player) or known.layout
        if is_a_sentence and is_free_text and not (is_a_colour or is_said):
            raise player_or_not(turn, "sheets.name_or_sentence", known)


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
    colour = find_player(word, names) or find_player(re.sub(r" ?\(.*", "", word), names)
    if colour is None:
        nearest = spelling.nearest(word, [*names.values(), *names])
        values = {"name": spelling.shorten(word), "nearest": nearest, "players": listed(names)}
        raise Unreadable(row, "sheets.stranger", **values)
    return colour


def with_colours(sheet: Sheet, setup: Setup) -> Sheet:
    """With a colour for the player of each turn."""
    names, colours = setup.names, dict[str, str]()
    for turn in sheet.turns:
        if turn.player not in colours:
            colours[turn.player] = colour_for(turn.row, turn.player, names)
    entries = [
        replace(e, player=colours[e.player]) if isinstance(e, Turn) else e for e in sheet.entries
    ]
    return replace(sheet, entries=entries)
