"""Guesses the players' colours where none were given, and says if the guess matters."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from gravhund_cli.base.words import name_key
from gravhund_cli.engine.turns import ends_on_the_winning_roll
from gravhund_cli.game.game import Game

Colours = dict[str, str]
"""A colour for each name."""


class SharedOut(NamedTuple):
    """The colours chosen for players who had none, and how far the choice can be trusted."""

    colours: Colours
    is_safe: bool
    """False if other colours give fewer kinds of error, finish the game, or change its winner."""
    is_provisional: bool
    """Whether a dog lands on an unknown field under any choice of colours that was tried."""


def ways_to_share_out(
    names: Sequence[str], free: Sequence[str], usual: Mapping[str, Sequence[str]]
) -> list[Colours]:
    """Returns every way to give those players the free colours.

    The first gives as many as can be their `usual` one, and the rest the next in the box.
    """

    def unusualness(way: Colours) -> int:
        ranked = ((colour, usual.get(name_key(name), ())) for name, colour in way.items())
        return sum(own.index(c) if c in own else 2 * len(free) for c, own in ranked)

    ways = (dict(zip(names, chosen, strict=True)) for chosen in permutations(free, len(names)))
    return sorted(ways, key=unusualness)


def share_out(
    ways: Sequence[Colours], play: Callable[[Colours], Game | None], *, is_finished: bool
) -> SharedOut:
    """Picks the first of `ways` or, if `is_finished`, the first that ends the game cleanly.

    `play` gives the game with some colours, or None if its rolls cannot be played with them.
    """
    first = play(ways[0])
    if first and is_whole(first) and ends_on_the_winning_roll(first.rules):
        return SharedOut(ways[0], True, first.provisional)  # whoever rolled last has won
    others = ((way, play(way)) for way in ways[1:])
    played = [(way, game) for way, game in [(ways[0], first), *others] if game]
    is_provisional = any(game.provisional for _, game in played)
    whole = [(way, game) for way, game in played if is_whole(game)]
    if whole and (is_finished or whole[0][1] is first):
        winners = {game.names[game.winner or ""] for _, game in whole}
        return SharedOut(whole[0][0], len(winners) == 1, is_provisional)
    is_best = all(first and _shortcomings(first) <= _shortcomings(game) for _, game in played)
    return SharedOut(ways[0], is_best, is_provisional)


def is_whole(game: Game) -> bool:
    """Whether the game is finished, has no errors, and leaves out no roll."""
    return game.status == "finished" and game.ok and len(game.rolls) == len(game.standing_rolls)


def _shortcomings(game: Game) -> tuple[int, bool]:
    """Returns how many kinds of error the game has, and whether it is unfinished."""
    return len({f.code for f in game.findings if f.is_error}), game.status != "finished"
