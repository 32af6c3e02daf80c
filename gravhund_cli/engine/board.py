"""The board: what each field of each lane holds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Self

from gravhund_cli.base.limits import Colour, Colours, Lanes
from gravhund_cli.base.values import value_class
from gravhund_cli.base.words import normalise

BLANK = "blank"
UNKNOWN = "unknown"

FIELD_WORDS = {
    "tom": BLANK,
    "intet": BLANK,
    "ingenting": BLANK,
    "-": BLANK,
    "ukendt": UNKNOWN,
    "?": UNKNOWN,
}


@lru_cache(256)
def field_word(text: str) -> str:
    """Returns a colour, `blank` or `unknown`, from any of the words for it."""
    word = normalise(text)
    return FIELD_WORDS.get(word, word)


@value_class()
class Board:
    """A lane for each colour. Field 0 is the doghouse, and the line lies after the last field."""

    colours: Colours
    """The colours of the set, played or not, in order."""
    lanes: Lanes
    """What fields 1 to N of each lane hold: a colour, `blank` or `unknown`."""

    def __post_init__(self) -> None:
        self.length = len(self.lanes.get(self.colours[0], ())) if self.colours else 0

    @classmethod
    def of_track(cls, colours: tuple[Colour, ...], track: tuple[str, ...]) -> Self:
        """Returns a board on which every lane holds the same."""
        return cls(colours, dict.fromkeys(colours, track))

    @classmethod
    def unknown(cls, colours: tuple[Colour, ...], length: int) -> Self:
        """Returns a board of which no field is known yet."""
        return cls.of_track(colours, (UNKNOWN,) * length)

    @cached_property
    def unknown_fields(self) -> int:
        """How many fields are unknown, in all lanes together."""
        return self.unknown_in(self.colours)

    def unknown_in(self, lanes: Iterable[str]) -> int:
        """Returns how many fields are unknown in those lanes."""
        return sum(self.lanes[lane].count(UNKNOWN) for lane in lanes)

    def has(self, field: int) -> bool:
        """Whether a lane has a field with that number. The doghouse is none."""
        return 1 <= field <= self.length

    def paw(self, lane: str, field: int) -> str:
        """Returns what a field holds. The doghouse and the places past the line are blank."""
        return self.lanes[lane][field - 1] if 1 <= field <= self.length else BLANK

    def reshaped(self, colours: tuple[Colour, ...], length: int) -> Self:
        """Returns a board with those colours and that length, which keeps what is known and still
        fits."""

        def paw(lane: str, field: int) -> str:
            known = self.paw(lane, field) if lane in self.lanes and self.has(field) else UNKNOWN
            return known if known in (*colours, BLANK) else UNKNOWN

        lanes = {c: tuple(paw(c, field) for field in range(1, length + 1)) for c in colours}
        return replace(self, colours=colours, lanes=lanes)

    def with_paw(self, lane: str, field: int, paw: str) -> Self:
        """Returns the board with one field changed."""
        paws = list(self.lanes[lane])
        paws[field - 1] = paw
        return type(self)(self.colours, {**self.lanes, lane: tuple(paws)})


def fields_of(board: Board) -> Iterator[tuple[str, int, str]]:
    """Yields the lane, number and paw print of every field, lane by lane."""
    for lane in board.colours:
        for field, paw in enumerate(board.lanes[lane], start=1):
            yield lane, field, paw


def same_shape(board: Board, other: Board) -> bool:
    """Whether two boards have the same colours and length."""
    return (set(board.colours), board.length) == (set(other.colours), other.length)


def fill_unknown(board: Board, knowledge: Board) -> Board:
    """Returns the board with its unknown fields taken from another, if that has the same shape."""
    if not (board.unknown_fields and same_shape(board, knowledge)):
        return board
    lanes = {
        colour: tuple(
            known if paw == UNKNOWN else paw
            for paw, known in zip(lane, knowledge.lanes[colour], strict=True)
        )
        for colour, lane in board.lanes.items()
    }
    return Board(board.colours, lanes)
