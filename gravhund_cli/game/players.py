"""Finds the player, colour or paw print that a typed word means."""

from collections.abc import Mapping

from gravhund_cli.base import spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board, field_word


def find_player(word: str, names: Mapping[str, str]) -> str | None:
    """The colour of the player with that name or colour. `names` is by colour."""
    if word in names:  # the commands that we print use colours, and must mean them
        return word
    by_name = {name: colour for colour, name in names.items()}
    name = word if word in by_name else spelling.find(word, by_name)
    if name:
        return by_name[name]
    by_first_name = [c for c, full in names.items() if spelling.find(word, full.split()[:1])]
    return spelling.find(word, names) or (by_first_name[0] if len(by_first_name) == 1 else None)


def player_colour(word: str, names: Mapping[str, str]) -> str:
    colour = find_player(word, names)
    if colour is None:
        raise WrongUsage("usage.no_such_player", word=spelling.shorten(word), players=listed(names))
    return colour


def listed(names: Mapping[str, str]) -> list[str]:
    return [f"{name} ({colour})" for colour, name in names.items()]


def find_paw(word: str, board: Board) -> str | None:
    """One of the set's colours, `blank` or `unknown`."""
    return spelling.find(field_word(word), [*board.colours, BLANK, UNKNOWN])


def paw_print(word: str, board: Board) -> str:
    paw = find_paw(word, board)
    if paw is None:
        raise WrongUsage("usage.no_such_paw", word=spelling.shorten(word), colours=board.colours)
    return paw


def lane_colour(word: str, board: Board, names: Mapping[str, str]) -> str:
    """A lane, by its colour or by the player who runs in it."""
    lane = spelling.find(word, board.colours) or find_player(word, names)
    if lane is None:
        raise WrongUsage("usage.no_such_colour", word=spelling.shorten(word), colours=board.colours)
    return lane
