"""A ruleset: the board, the house rules and the answers to the open questions, and their limits."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from gravhund_cli.base.limits import (
    MAX_FIELDS,
    MAX_SPAN,
    MAX_TEXT,
    FieldNumber,
    Name,
    Pips,
    Schema,
    Text,
)
from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.values import value_class
from gravhund_cli.base.words import nearest_word
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board
from gravhund_cli.engine.own_rules import (
    MAX_OWN_RULES,
    MissedTurns,
    OwnRule,
    Shift,
    misfits,
    repeated_names,
)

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


class Setting(NamedTuple):
    """What there is to know of a house rule beyond its type and its default."""

    rule: str
    """The published rule that it changes."""
    format: int = 1
    """The first log format that has it."""
    effects: tuple[str, ...] = ()
    """The kinds of effect that it alone brings about. Their words stand with its own."""


@value_class()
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


@dataclass(frozen=True)
class Special:
    """Something laid on the board, the same in every lane. It has one effect."""

    name: Name
    fields: Annotated[
        tuple[FieldNumber, ...], Schema(minItems=1, maxItems=MAX_FIELDS, uniqueItems=True)
    ]
    miss_turns: MissedTurns | None = None
    move: Shift | None = None
    """Fields forwards, or backwards. The dog does not land."""
    roll_again: Literal[True] | None = None


@value_class(kw_only=True)
class HouseRules:
    """What a table may do its own way. The defaults are the game as published."""

    die: Annotated[tuple[Pips, ...], Schema(minItems=1, maxItems=100), Setting("move")] = (
        1,
        2,
        3,
        4,
        5,
        6,
    )
    """The faces of the die. A face may be repeated."""
    start_pieces: Annotated[int, Schema(minimum=0, maximum=20), Setting("setup")] = 1
    """A dog's body pieces at the start, at most `max_pieces`."""
    max_pieces: Annotated[int, Schema(minimum=1, maximum=20), Setting("full_length")] = 7
    """A dog's body pieces at full length."""
    spans: Annotated[tuple[Span, ...] | None, Setting("lengthen")] = None
    """Fields from hind paws to front paws at 0, 1, … pieces, at least up to `max_pieces` and
    never falling. With null it is pieces + 1."""
    step_back: Annotated[int, Schema(minimum=0, maximum=20), Setting("full_length")] = 1
    """How many fields a dog at full length goes back when it is hit."""
    who_grows: Annotated[Literal["paw_owner", "lander"], Setting("lengthen")] = "paw_owner"
    """Who is hit when a dog lands on another player's colour."""
    nothing_to_remove: Annotated[
        Literal["nothing", "step_forward"], Setting("shorten", effects=("stepped_forward",))
    ] = "nothing"
    """What a dog on its own colour does when it has no piece to lose."""
    finish: Annotated[
        Literal["any_roll", "exact", "bounce"], Setting("crossing", effects=("overshot", "bounced"))
    ] = "any_roll"
    """A roll that is higher than needed moves nothing with `exact`, and with `bounce` the spare
    pips are counted backwards. For both, the die must have a 1."""
    roll_again_on: Annotated[tuple[Pips, ...], Setting("turn_order", effects=("rolls_again",))] = ()
    """Faces of the die, but not all of them, that give another roll."""
    first_player: Annotated[Literal["youngest", "any"], Setting("first_player")] = "youngest"
    """Who may start."""
    ends: Annotated[
        Literal["first_home", "all_home", "end_of_round"], Setting("game_end", 2, ("came_home",))
    ] = "first_home"
    """With `all_home` the others race on for their places. With `end_of_round` everybody gets
    as many turns, and of the dogs home the furthest wins."""
    start_on: Annotated[
        tuple[Pips, ...], Schema(maxItems=100), Setting("move", 2, ("waited",))
    ] = ()
    """If it names any faces of the die, a dog on field 0 moves only on one of them."""
    specials: Annotated[
        tuple[Special, ...],
        Schema(maxItems=20),
        Setting("move", 2, ("carried", "not_carried", "misses_turns")),
    ] = ()
    """No field is in more than one."""
    own_rules: Annotated[
        tuple[OwnRule, ...],
        Schema(maxItems=MAX_OWN_RULES),
        Setting("move", 3, ("stayed", "pips_added", "resized", "turn_over", "reminded")),
    ] = ()
    """A family's own rules, tried in this order. No two have one name."""
    readings: Readings = Readings()


@value_class(kw_only=True)
class Rules(HouseRules):
    """A whole ruleset, with nothing left to look up."""

    name: Text
    description: Text | None = None
    board: Board

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((settings_of(self), *map(self.board.lanes.get, self.board.colours)))

    @property
    def faces(self) -> list[int]:
        """The different numbers that the die can show."""
        return sorted(set(self.die))

    @property
    def table_rules(self) -> list[OwnRule]:
        """The own rules that the table carries out: the reminders, and those used at will."""
        return [rule for rule in self.own_rules if rule.kind != "automatic"]

    def without_table_rules(self) -> Self:
        """Returns the rules that the dice alone can play."""
        automatic = tuple(rule for rule in self.own_rules if rule.kind == "automatic")
        return self if automatic == self.own_rules else replace(self, own_rules=automatic)

    def span(self, pieces: int) -> int:
        """Returns how many fields lie from hind paws to front paws on a dog with that many
        pieces."""
        return pieces + 1 if self.spans is None else self.spans[pieces]

    def setting(self, key: str) -> Any:
        """Returns the value of a house rule, or the answer to an open question."""
        return getattr(self.readings if key in QUESTIONS else self, key)

    def special_on(self, field: int) -> Special | None:
        """Returns the special that lies on that field, if any does."""
        return next((special for special in self.specials if field in special.fields), None)

    def with_house_rule(self, key: str, value: Any) -> Self:
        """Returns the rules with one house rule changed. `value` is as JSON has it."""
        return replace(self, **{key: value_from_json(value)})

    def with_paw(self, lane: str, field: int, paw: str) -> Self:
        """Returns the rules with one field of the board changed."""
        values: dict[str, Any] = vars(self) | {"board": self.board.with_paw(lane, field, paw)}
        values.pop("_hash", None)  # `replace` takes twice as long, and a game learns many fields
        return type(self)(**values)

    def with_answer(self, question: str, answer: Any) -> Self:
        """Returns the rules with one open question answered."""
        return replace(self, readings=replace(self.readings, **{question: answer}))

    def renamed_from(self, original: "Rules") -> Self:
        """Returns the rules named after the original and the keys that differ: `hurtig +
        finish`."""
        name, _, earlier = original.name.partition(" + ")
        if not (keys := [key for key in self.differences(original) if key != "spans"]):
            return self
        listed = ", ".join(dict.fromkeys(filter(None, [*earlier.split(", "), *keys])))
        return replace(self, name=f"{name} + {listed}"[:MAX_TEXT], description=None)

    def with_board_of(self, other: "Rules") -> Self:
        """Returns these rules with the other's board and `spans`. Those go on by their last step if
        too few."""
        spans = other.spans and list(other.spans)
        while spans and len(spans) <= self.max_pieces:
            spans.append(min(2 * spans[-1] - spans[-2], MAX_SPAN))
        return replace(self, board=other.board, spans=tuple(spans) if spans else None)

    def differences(self, other: HouseRules) -> list[str]:
        """Returns the settings in which the two differ. The order of a die's faces is no
        difference."""
        return [key for key in SETTINGS if _comparable(self, key) != _comparable(other, key)]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Builds the rules from their form in a log's header, which must have passed the schema."""
        board = data["board"]
        lanes = {colour: tuple(lane) for colour, lane in board["lanes"].items()}
        values = {key: value_from_json(v) if type(v) is list else v for key, v in data.items()}
        values["board"] = Board(tuple(board["colours"]), lanes)
        values["readings"] = Readings(**data["readings"])
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        """Returns the form in a log's header. A key from after format 1 is left out while it has
        its default."""
        colours = self.board.colours
        lanes = {colour: list(self.board.lanes[colour]) for colour in colours}
        settings = {
            key: getattr(self, key)
            for key, setting in HOUSE_RULES.items()
            if setting.format == 1 or getattr(self, key) != getattr(PUBLISHED, key)
        }
        return {
            "name": self.name,
            **({} if self.description is None else {"description": self.description}),
            "board": {"colours": list(colours), "lanes": lanes},
            **{key: value_to_json(value) for key, value in settings.items()},
            "readings": {question: self.setting(question) for question in QUESTIONS},
        }


def value_from_json(value: Any) -> Any:
    """Returns a setting's value as `Rules` holds it, from the value in JSON."""
    if not isinstance(value, list):
        return value
    has_objects = value and isinstance(value[0], dict)
    return tuple(map(_item_from_json, value) if has_objects else value)


def _item_from_json(item: dict[str, Any]) -> Special | OwnRule:
    if "fields" in item:
        return Special(**{**item, "fields": tuple(item["fields"])})
    return OwnRule.from_json(item)


def value_to_json(value: Any) -> Any:
    """Returns a setting's value as JSON holds it."""
    if is_dataclass(value):
        parts = {field.name: value_to_json(getattr(value, field.name)) for field in fields(value)}
        return {key: part for key, part in parts.items() if part not in (None, {})}
    return list(map(value_to_json, value)) if isinstance(value, tuple) else value


def _comparable(rules: HouseRules, key: str) -> object:
    value = getattr(rules.readings if key in QUESTIONS else rules, key)
    return sorted(value, key=repr) if isinstance(value, tuple) and key != "own_rules" else value


PUBLISHED = HouseRules()
QUESTIONS: dict[str, tuple[str, ...]] = {f.name: get_args(f.type) for f in fields(Readings)}
HOUSE_RULES: dict[str, Setting] = {
    f.name: get_args(f.type)[-1] for f in fields(HouseRules) if f.name != "readings"
}
SETTINGS = (*HOUSE_RULES, *QUESTIONS)
settings_of = attrgetter(*HOUSE_RULES, "readings")
ADOPTABLE = (
    *("step_back", "who_grows", "nothing_to_remove", "finish", "roll_again_on"),
    *("start_on", "specials", "ends", "own_rules"),
)
"""The house rules that can change during a game."""


def first_inconsistency(rules: Rules) -> Fault | None:
    """Returns the first of the rules' `inconsistencies`, or None if they are sound."""
    return next(inconsistencies(rules), None)


def inconsistencies(rules: Rules) -> Iterator[Fault]:
    """Yields each broken limit that ties one key to another, which a JSON Schema cannot express."""
    yield from _in_board(rules.board)
    yield from _in_settings(rules)
    if rules.specials:
        yield from _in_specials(rules)
    if rules.own_rules:
        yield from repeated_names([rule.name for rule in rules.own_rules])
        yield from misfits(rules.own_rules, rules.board, rules.die)


def _in_board(board: Board) -> Iterator[Fault]:
    colours = list(board.colours)
    for colour in colours:
        if colour != unicodedata.normalize("NFC", colour.lower()):
            yield Fault(("board", "colours"), Message("faults.shape.colour", value=f'"{colour}"'))
    if set(colours) != set(board.lanes):
        cause = Message("faults.other_lanes", colours=colours, lanes=list(board.lanes))
        yield Fault(("board", "colours"), cause)
    allowed = {*colours, BLANK, UNKNOWN}
    for colour, lane in board.lanes.items():
        if len(lane) != board.length:
            cause = Message("faults.lane_length", length=len(lane), expected=board.length)
            yield Fault(("board", "lanes", colour), cause)
        if not allowed.issuperset(lane):
            for index, paw in ((i, paw) for i, paw in enumerate(lane) if paw not in allowed):
                nearest = nearest_word(paw, [*colours, BLANK, UNKNOWN])
                cause = Message("faults.no_lane", field=index + 1, colour=paw, nearest=nearest)
                yield Fault(("board", "lanes", colour, index), cause)


def _in_settings(rules: Rules) -> Iterator[Fault]:
    if rules.start_pieces > rules.max_pieces:
        cause = Message("faults.start_above_max", start=rules.start_pieces, max=rules.max_pieces)
        yield Fault(("start_pieces",), cause, ("max_pieces",))
    if rules.spans is not None and len(rules.spans) <= rules.max_pieces:
        cause = Message("faults.spans_short", max=rules.max_pieces, needed=rules.max_pieces + 1)
        yield Fault(("spans",), cause, ("max_pieces",))
    if rules.spans and any(shorter > longer for shorter, longer in pairwise(rules.spans)):
        yield Fault(("spans",), Message("faults.spans_fall"))
    if rules.finish != "any_roll" and 1 not in rules.die:
        yield Fault(("finish",), Message("faults.exact_needs_one", finish=rules.finish), ("die",))
    for key in ("roll_again_on", "start_on"):
        if (faces := getattr(rules, key)) and (strangers := set(faces) - set(rules.die)):
            yield Fault((key,), Message("faults.not_on_die", face=min(strangers)), ("die",))
    if rules.roll_again_on and set(rules.roll_again_on) == set(rules.die):
        yield Fault(("roll_again_on",), Message("faults.again_on_all"), ("die",))


def _in_specials(rules: Rules) -> Iterator[Fault]:
    taken: dict[int, str] = {}
    for index, special in enumerate(rules.specials):
        path = ("specials", index, "fields")
        for field in special.fields:
            values = {"name": special.name, "field": field}
            if not rules.board.has(field):
                cause = Message("faults.special_off_board", **values, length=rules.board.length)
                yield Fault(path, cause, ("board",))
            elif field in taken:
                yield Fault(
                    path, Message("faults.special_on_special", **values, other=taken[field])
                )
            taken[field] = special.name
