"""A family's own rules, as they are written: when this happens, then that, or in its own words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from gravhund_cli.base.limits import MAX_FIELDS, MAX_PLAYERS, Colour, Name, Pips, RuleText, Schema
from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.words import nearest_word
from gravhund_cli.engine.board import Board

MAX_OWN_RULES = 20
MAX_ROLL_IN_TURN = 9

Place = Annotated[int, Schema(minimum=0, maximum=MAX_FIELDS)]
Shift = Annotated[int, Schema(minimum=-20, maximum=20, **{"not": {"const": 0}})]
MissedTurns = Annotated[int, Schema(minimum=1, maximum=3)]
_RollNumber = Annotated[int, Schema(minimum=1, maximum=MAX_ROLL_IN_TURN)]


@dataclass(frozen=True, kw_only=True)
class When:
    """The conditions of an own rule. All that are given must hold."""

    rolled: Annotated[tuple[Pips, ...], Schema(minItems=1, maxItems=100)] | None = None
    """The pips are one of these faces of the die."""
    in_a_row: Annotated[int, Schema(minimum=2, maximum=5)] | None = None
    """This is that many of the roller's own rolls in a row with the faces in `rolled`."""
    roll_in_turn: Annotated[tuple[_RollNumber, ...], Schema(minItems=1, maxItems=100)] | None = None
    """This roll has one of these numbers since the turn last passed."""
    field: Annotated[tuple[Place, ...], Schema(minItems=1, maxItems=MAX_FIELDS + 1)] | None = None
    """The roller's front paws are on one of these fields now."""
    paw: Literal["own", "other", "blank"] | None = None
    """The roller moved to a field that holds its own colour, any other, or nothing."""
    beside: Literal[True] | None = None
    """The roller moved, and is on a field with the same number as another racing dog's."""
    was: Literal["first", "last"] | None = None
    """The roller was that just before the roll. In a tie nobody is."""
    dog: Annotated[tuple[Colour, ...], Schema(minItems=1, maxItems=MAX_PLAYERS)] | None = None
    """The roller has one of these colours."""


@dataclass(frozen=True, kw_only=True)
class Then:
    """The effects of an own rule, in the order in which they act."""

    who: Literal["roller", "others", "first", "last", "beside"] | None = None
    """The racing dogs that it acts on. By default the roller."""
    add_pips: Shift | Literal["pips"] | None = None
    """The roll counts so much further, or with `pips` twice. Such a rule acts before the move."""
    pieces: Shift | None = None
    """Body pieces to add, or to remove."""
    move: Shift | None = None
    """Fields forwards, or backwards. The dog does not land."""
    go_to: Place | None = None
    """The field to put the front paws on. The dog does not land."""
    swap: Literal[True] | None = None
    """That dog and the roller change front fields."""
    miss_turns: MissedTurns | None = None
    turn: Literal["again", "over"] | None = None
    """Whether the roller rolls again, whoever `who` is."""

    @property
    def moves(self) -> bool:
        """Whether it puts a dog on another field."""
        return bool(self.move or self.go_to is not None or self.swap)


@dataclass(frozen=True, kw_only=True)
class OwnRule:
    """A rule that a family has made up. One without `then` is for the table to carry out."""

    name: Name
    when: When = When()
    then: Then = Then()
    text: RuleText | None = None
    """The rule in the family's own words."""
    times: Annotated[int, Schema(minimum=1, maximum=20)] | None = None
    """It applies, or may be used, at most so often for each dog."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Builds a rule from JSON that has passed the schema."""
        when: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in data.get("when", {}).items()
        }
        return cls(**{**data, "when": When(**when), "then": Then(**data.get("then", {}))})

    @cached_property
    def kind(self) -> Literal["automatic", "reminder", "at_will"]:
        """Whether the engine carries it out, only tells its text, or waits for the table."""
        if self.then != Then():
            return "automatic"
        return "at_will" if self.when == When() else "reminder"

    @cached_property
    def identity(self) -> str:
        """What its counts are kept under. Rules that differ only in their `text` share it."""
        return repr(replace(self, name=normalize("NFC", self.name), text=None))

    @property
    def is_counted(self) -> bool:
        """Whether the game must remember earlier rolls or uses for it."""
        return bool(self.times or self.when.in_a_row)

    def pips_added_to(self, pips: int) -> int:
        """Returns how much further a roll of that face counts, if the rule applies."""
        return pips if self.then.add_pips == "pips" else self.then.add_pips or 0


def repeated_names(names: Sequence[str]) -> Iterator[Fault]:
    """Yields a fault for each own rule that has the name of an earlier one."""
    alike = [normalize("NFC", name) for name in names]
    for index, name in enumerate(alike):
        if name in alike[:index]:
            yield Fault(("own_rules", index, "name"), Message("faults.same_rule_name", name=name))


def misfits(own_rules: Sequence[OwnRule], board: Board, die: Sequence[int]) -> Iterator[Fault]:
    """Yields a fault for each face, field or colour in the rules that the game does not have."""
    for index, rule in enumerate(own_rules):
        when, then = ("own_rules", index, "when"), ("own_rules", index, "then")
        for face in sorted(set(rule.when.rolled or ()) - set(die))[:1]:
            yield Fault((*when, "rolled"), Message("faults.not_on_die", face=face), ("die",))
        places = {(*when, "field"): max(rule.when.field or [0]), (*then, "go_to"): rule.then.go_to}
        for path, field in places.items():
            if (field or 0) > board.length:
                values = {"name": rule.name, "field": field, "length": board.length}
                yield Fault(path, Message("faults.rule_off_board", **values), ("board",))
        for colour in rule.when.dog or ():
            if colour not in board.colours:
                nearest = nearest_word(colour, board.colours)
                cause = Message(
                    "faults.no_such_dog", colour=colour, colours=board.colours, nearest=nearest
                )
                yield Fault((*when, "dog"), cause, ("board",))
