"""The board: what each field of each lane holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from gravhund_cli.base.limits import Colour, Colours, Lanes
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
    """A colour, `blank` or `unknown`, from any of the words for it."""
    word = normalise(text)
    return FIELD_WORDS.get(word, word)


@dataclass(frozen=True)
class Board:
    """A lane for each colour. Field 0 is the doghouse, and the line lies after the last field."""

    colours: Colours
    """The colours of the set, played or not, in order."""
    lanes: Lanes
    """What fields 1 to N of each lane hold: a colour, `blank` or `unknown`."""

    @classmethod
    def of_track(cls, colours: tuple[Colour, ...], track: tuple[str, ...]) -> Self:
        return cls(colours, dict.fromkeys(colours, track))

    @classmethod
    def unknown(cls, colours: tuple[Colour, ...], length: int) -> Self:
        return cls.of_track(colours, (UNKNOWN,) * length)

    @cached_property
    def length(self) -> int:
        return len(self.lanes[self.colours[0]])

    @cached_property
    def unknown_fields(self) -> int:
        return self.unknown_in(self.colours)

    def unknown_in(self, lanes: Iterable[str]) -> int:
        return sum(self.lanes[lane].count(UNKNOWN) for lane in lanes)

    def has(self, field: int) -> bool:
        return 1 <= field <= self.length

    def paw(self, lane: str, field: int) -> str:
        """The doghouse and the places past the line are blank."""
        return self.lanes[lane][field - 1] if 1 <= field <= self.length else BLANK

    def reshaped(self, colours: tuple[Colour, ...], length: int) -> Self:
        """With all that is known of it and still fits. The rest is unknown."""

        def paw(lane: str, field: int) -> str:
            known = self.paw(lane, field) if lane in self.lanes and self.has(field) else UNKNOWN
            return known if known in (*colours, BLANK) else UNKNOWN

        lanes = {c: tuple(paw(c, field) for field in range(1, length + 1)) for c in colours}
        return replace(self, colours=colours, lanes=lanes)

    def with_paw(self, lane: str, field: int, paw: str) -> Self:
        before = self.lanes[lane]
        after = (*before[: field - 1], paw, *before[field:])
        return type(self)(self.colours, {**self.lanes, lane: after})


def fields_of(board: Board) -> Iterator[tuple[str, int, str]]:
    for lane in board.colours:
        for field, paw in enumerate(board.lanes[lane], start=1):
            yield lane, field, paw


def same_shape(board: Board, other: Board) -> bool:
    return (set(board.colours), board.length) == (set(other.colours), other.length)


def fill_unknown(board: Board, knowledge: Board) -> Board:
    """The board, with its unknown fields taken from another of the same shape."""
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
