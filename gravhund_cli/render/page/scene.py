"""The geometry of the board and the chart, in the units of their SVG."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravhund_cli.base.limits import MAX_PIPS
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog
from gravhund_cli.render.board import paw_letters
from gravhund_cli.render.palette import ink_on, page_colour
from gravhund_cli.text.voice import Voice

CELL = 40
LANE = 84
RULER = 26
TILE = 4
"""Fields to a tile. The board is a row of tiles, which wraps as text does on a narrow screen."""

CHART_WIDTH, CHART_HEIGHT = 1000, 300
MOST_CHART_POINTS = 1000
_DASHES = ("none", "10 5", "2 5", "12 4 2 4")


class Look(NamedTuple):
    """How a colour is told from the others: by paint, by letter, and by the dashes of its line."""

    number: int
    paint: str
    ink: str
    letter: str
    dashes: str


def looks(voice: Voice, rules: Rules) -> dict[str, Look]:
    colours, letters = rules.board.colours, paw_letters(voice, rules.board)
    paints = [page_colour(colour, colours) for colour in colours]
    return {
        colour: Look(index, paint, ink_on(paint), letters[colour], _DASHES[index])
        for index, (colour, paint) in enumerate(zip(colours, paints, strict=True))
    }


def shown_front(rules: Rules, dog: Dog) -> int:
    """A dog that was put absurdly far past the line is drawn where a roll could have put it."""
    return min(dog.front, dog.front + play.fields_to_go(rules, dog) + MAX_PIPS)


def tiles(rules: Rules, dogs: Sequence[Dog]) -> Iterator[range]:
    """They cover the board, and every place where one of these dogs has a nose or a tail."""
    first = min(0, *(play.hind(rules, dog) for dog in dogs)) - 1
    last = max(rules.board.length, *(shown_front(rules, dog) for dog in dogs)) + 1
    return (range(start, start + TILE) for start in range(first, last + 1, TILE))


def curve(shares: Sequence[float]) -> str:
    """The points of a polyline. A long game is thinned to what a screen can show."""
    last = len(shares) - 1
    rolls = sorted({*range(0, last, last // MOST_CHART_POINTS + 1), last})
    return " ".join(
        f"{CHART_WIDTH * roll / last:.1f},{CHART_HEIGHT * (1 - shares[roll]):.1f}" for roll in rolls
    )
