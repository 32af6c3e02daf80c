"""A ruleset: the board, the house rules and the answers to the open questions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from gravhund_cli.values import MAX_SPAN, Colour, Colours, Lanes, Pips, Schema, Text
from gravhund_cli.words import BLANK, UNKNOWN

RULE_IDS = (
    "goal",
    "players",
    "setup",
    "first_player",
    "turn_order",
    "move",
    "front_paws",
    "lengthen",
    "bone",
    "full_length",
    "shorten",
    "blank",
    "crossing",
    "game_end",
    "no_blocking",
    "disputes",
)

Span = Annotated[int, Schema(minimum=1, maximum=MAX_SPAN)]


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

    def paw(self, lane: str, field: int) -> str:
        """The doghouse and the places past the line are blank."""
        return self.lanes[lane][field - 1] if 1 <= field <= self.length else BLANK

    def with_paw(self, lane: str, field: int, paw: str) -> Self:
        before = self.lanes[lane]
        after = (*before[: field - 1], paw, *before[field:])
        return replace(self, lanes={**self.lanes, lane: after})


@dataclass(frozen=True)
class Readings:
    """Answers to the questions that the published rules leave open. The first is the default."""

    last_piece: Literal["remove", "keep"] = "remove"
    """May a dog lose its only body piece?"""
    absent_colour: Literal["nothing", "next_player", "lander"] = "nothing"
    """Who is hit by a paw print in a colour that nobody plays?"""
    step_back_field: Literal["ignored", "applies"] = "ignored"
    """Does the field that a dog is pushed back onto count?"""
    past_line: Literal["affected", "safe"] = "affected"
    """Can a dog whose front paws are over the line still be hit?"""


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """What a table may do its own way. The defaults are the game as published."""

    die: Annotated[tuple[Pips, ...], Schema(minItems=1, maxItems=100)] = (1, 2, 3, 4, 5, 6)
    """The faces of the die. A face may be repeated."""
    start_pieces: Annotated[int, Schema(minimum=0, maximum=20)] = 1
    """A dog's body pieces at the start, at most `max_pieces`."""
    max_pieces: Annotated[int, Schema(minimum=1, maximum=20)] = 7
    """A dog's body pieces at full length."""
    spans: tuple[Span, ...] | None = None
    """Fields from hind paws to front paws at 0, 1, … pieces, at least up to `max_pieces` and
    never falling. With null it is pieces + 1."""
    step_back: Annotated[int, Schema(minimum=0, maximum=20)] = 1
    """How many fields a dog at full length goes back when it is hit."""
    who_grows: Literal["paw_owner", "lander"] = "paw_owner"
    """Who is hit when a dog lands on another player's colour."""
    nothing_to_remove: Literal["nothing", "step_forward"] = "nothing"
    """What a dog on its own colour does when it has no piece to lose."""
    finish: Literal["any_roll", "exact"] = "any_roll"
    """With `exact`, a roll that is higher than needed moves nothing. The die must have a 1."""
    roll_again_on: tuple[Pips, ...] = ()
    """Faces of the die, but not all of them, that give another roll."""
    first_player: Literal["youngest", "any"] = "youngest"
    """Who may start."""
    readings: Readings = Readings()


@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """A whole ruleset, with nothing left to look up."""

    name: Text
    description: Text | None = None
    board: Board

    @property
    def faces(self) -> list[int]:
        """The different numbers that the die can show."""
        return sorted(set(self.die))

    def span(self, pieces: int) -> int:
        return pieces + 1 if self.spans is None else self.spans[pieces]

    def setting(self, key: str) -> Any:
        """The value of a house rule, or the answer to an open question."""
        return getattr(self.readings if key in QUESTIONS else self, key)

    def with_answer(self, question: str, answer: Any) -> Self:
        return replace(self, readings=replace(self.readings, **{question: answer}))

    def with_board_of(self, other: "Rules") -> Self:
        """These rules, played with another set. Its `spans` go on by their last step."""
        spans = other.spans and list(other.spans)
        while spans and len(spans) <= self.max_pieces:
            spans.append(min(2 * spans[-1] - spans[-2], MAX_SPAN))
        return replace(self, board=other.board, spans=tuple(spans) if spans else None)

    def differences(self, other: HouseRules) -> list[str]:
        """The settings in which the two differ. The order of a die's faces is no difference."""
        return [key for key in SETTINGS if _comparable(self, key) != _comparable(other, key)]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """From the form in a log's header, which must already fit the schema."""
        board = data["board"]
        lanes = {colour: tuple(lane) for colour, lane in board["lanes"].items()}
        values: dict[str, Any] = {
            key: tuple(v) if isinstance(v, list) else v for key, v in data.items()
        }
        values["board"] = Board(tuple(board["colours"]), lanes)
        values["readings"] = Readings(**data["readings"])
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        colours = self.board.colours
        lanes = {colour: list(self.board.lanes[colour]) for colour in colours}
        settings = {key: getattr(self, key) for key in HOUSE_RULES}
        return {
            "name": self.name,
            **({} if self.description is None else {"description": self.description}),
            "board": {"colours": list(colours), "lanes": lanes},
            **{key: list(v) if isinstance(v, tuple) else v for key, v in settings.items()},
            "readings": {question: self.setting(question) for question in QUESTIONS},
        }


def _comparable(rules: HouseRules, key: str) -> object:
    value = getattr(rules.readings if key in QUESTIONS else rules, key)
    return sorted(value) if isinstance(value, tuple) else value


PUBLISHED = HouseRules()
QUESTIONS: dict[str, tuple[str, ...]] = {f.name: get_args(f.type) for f in fields(Readings)}
HOUSE_RULES = tuple(f.name for f in fields(HouseRules) if f.name != "readings")
SETTINGS = (*HOUSE_RULES, *QUESTIONS)
