"""A game so small that its odds can be worked out exactly."""

from functools import cache

from tests.support.logs import rules
from tests.support.reference import Reference

TINY = rules("blå - rød", die=[1, 2, 3])
SEATS = ("rød", "blå")


@cache
def exactly(*dice):
    """Red's chance after these rolls, and the mean length, by trying every way on."""
    game = Reference(TINY, SEATS).play(dice)
    if game.winner:
        return float(game.winner == "rød"), len(dice)
    ways = [exactly(*dice, pips) for pips in TINY["die"]]
    return tuple(sum(figures) / len(ways) for figures in zip(*ways, strict=True))
