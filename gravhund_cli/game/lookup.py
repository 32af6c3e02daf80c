"""Finds the player, colour, face or paw print that a typed word means."""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.words import find_word, normalise, shorten
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board, field_word
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player
from gravhund_cli.game.game import Game


def find_player(word: str, names: Mapping[str, str]) -> str | None:
    """Returns the colour of the player with that name or colour, or None. `names` is by colour."""
    if word in names:  # the commands that we print use colours, and must mean them
        return word
    by_name = {name: colour for colour, name in names.items()}
    name = word if word in by_name else find_word(word, by_name)
    if name:
        return by_name[name]
    by_first_name = [c for c, full in names.items() if find_word(word, full.split()[:1])]
    return find_word(word, names) or (by_first_name[0] if len(by_first_name) == 1 else None)


def player_colour(word: str, names: Mapping[str, str]) -> str:
    """Returns the colour of the player with that name or colour, or raises and lists the
    players."""
    colour = find_player(word, names)
    if colour is None:
        raise WrongUsage(
            "usage.no_such_player", word=shorten(word), players=names_with_colours(names)
        )
    return colour


def names_with_colours(names: Mapping[str, str]) -> list[str]:
    """Returns each player as `Alma (rød)`."""
    return [f"{name} ({colour})" for colour, name in names.items()]


def check_handicaps(players: Iterable[Player], rules: Rules) -> None:
    """Raises if a dog would begin beyond the board, or longer than a dog can be."""
    for player in players:
        if (player.head_start or 0) > rules.board.length:
            raise WrongUsage("setup.head_start_too_long", player=player, length=rules.board.length)
        if (player.start_pieces or 0) > rules.max_pieces:
            raise WrongUsage("setup.too_many_start_pieces", player=player, limit=rules.max_pieces)


def find_paw(word: str, board: Board) -> str | None:
    """Returns the board's colour, `blank` or `unknown` that the word spells, or None."""
    return find_word(field_word(word), [*board.colours, BLANK, UNKNOWN])


def paw_print(word: str, board: Board) -> str:
    """Returns the paw print that the word spells or begins, or raises and lists the choices."""
    if paw := find_paw(word, board):
        return paw
    begun = _beginning_with(normalise(word), board)
    if len(begun) == 1:
        return begun[0]
    key = "usage.which_paw" if begun else "usage.no_such_paw"
    raise WrongUsage(key, word=shorten(word), colours=board.colours, paws=begun)


def _beginning_with(letters: str, board: Board) -> list[str]:
    spelt = {**{colour: colour for colour in board.colours}, "tom": BLANK}
    return [paw for word, paw in spelt.items() if letters and word.startswith(letters)]


def initials(board: Board) -> dict[str, str]:
    """Returns the shortest prefix that identifies each colour, such as `gu` for `gul`."""
    return {
        c: next((c[:n] for n in range(1, len(c)) if _beginning_with(c[:n], board) == [c]), c)
        for c in board.colours
    }


def paw_prints(text: str, board: Board) -> tuple[str, ...]:
    """Returns the paw prints of several words in a row, as a lane is read aloud."""
    words = re.split(r"[\s,;]+", text.strip(" ,;"))
    return tuple(BLANK if word == "." else paw_print(word, board) for word in words)


def lane_colour(word: str, board: Board, names: Mapping[str, str]) -> str:
    """Returns the lane that is named by its colour or by the player who runs in it, or raises."""
    lane = find_word(word, board.colours) or find_player(word, names)
    if lane is None:
        raise WrongUsage("usage.no_such_colour", word=shorten(word), colours=board.colours)
    return lane


DICE = re.compile(r"(?<![\d+])[1-6](?: ?\+ ?[1-6])+(?![\d+])")
"""Several dice, as in `3+4`."""


class DiceSum(int):
    """The pips of several dice together, which remembers what each showed."""

    dice: tuple[int, ...]

    @classmethod
    def of(cls, text: str) -> Self:
        """Adds up a text that fits `DICE`."""
        dice = tuple(map(int, text.split("+")))
        pips = cls(sum(dice))
        pips.dice = dice
        return pips

    def checked(self, game: Game) -> int:
        """Returns the sum. Raises if the game has too few dice, since they may be several rolls."""
        if min(game.rules.die) < len(self.dice):
            raise WrongUsage("usage.one_die", faces=" ".join(map(str, self.dice)))
        return int(self)


def parse_pips(text: str) -> int:
    """Returns the pips that were typed as a number, or as dice with a plus between."""
    try:
        return DiceSum.of(text) if DICE.fullmatch(text) else int(text)
    except ValueError:
        raise WrongUsage("usage.not_pips", text=shorten(text)) from None


def check_face(game: Game, pips: int | None) -> int:
    """Returns the pips, or refuses them if the game's dice cannot show them."""
    if isinstance(pips, DiceSum):
        pips = pips.checked(game)
    if pips is None or pips not in game.rules.die:
        raise Refusal("refusals.impossible_pips", pips=pips, faces=game.rules.faces)
    return pips
