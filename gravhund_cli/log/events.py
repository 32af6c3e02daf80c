"""The events of format 1. `schemas/event.schema.json` is generated from these classes."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, get_args

from gravhund_cli.engine.rules import QUESTIONS, Rules
from gravhund_cli.values import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Colour,
    FieldNumber,
    Hash,
    Meta,
    Name,
    Number,
    Paw,
    Pips,
    Schema,
    Text,
    Timestamp,
)

FORMAT = 1
SHEET_ROW = "row"
"""The key in `meta` under which an imported event has its row in the score sheet."""


@dataclass(frozen=True)
class Player:
    """One who plays. Events name a player by colour."""

    name: Name
    colour: Colour
    age: Number | None = None


@dataclass(frozen=True, kw_only=True)
class BaseEvent:
    seq: Number = 0
    """0, 1, 2, … without gaps."""
    type: str
    at: Timestamp | None = None
    """When it was written: RFC 3339 with an offset. Clocks may run backwards."""
    meta: Meta | None = None
    """Text under ASCII keys. It is sealed, and ignored by replay."""
    hash: Hash | None = None
    """SHA-256 of the previous event's hash followed by this event without `hash`, in the form
    of RFC 8785. Either every event has one, or none has."""


@dataclass(frozen=True, kw_only=True)
class GameStarted(BaseEvent):
    """The first event, and only that. It holds the whole ruleset."""

    type: Literal["game_started"] = "game_started"
    format: Literal[1] = 1
    players: Annotated[tuple[Player, ...], Schema(minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS)]
    """Clockwise. No two share a name or a colour, and each colour has a lane."""
    first: Colour
    rules: Rules

    @property
    def names(self) -> dict[str, str]:
        """Each player's name by colour, clockwise."""
        return {player.colour: player.name for player in self.players}


@dataclass(frozen=True, kw_only=True)
class Rolled(BaseEvent):
    """A roll of the die."""

    type: Literal["rolled"] = "rolled"
    player: Colour
    pips: Pips
    paw: Paw | None = None
    """The colour, or `blank`, that the table saw under the front paws."""
    landed: Number | None = None
    """Where the front paws were really put, when a miscount was let stand."""


@dataclass(frozen=True, kw_only=True)
class Observed(BaseEvent):
    """What the physical board showed. It changes nothing, and is checked."""

    type: Literal["observed"] = "observed"
    player: Colour
    front: Number | None = None
    pieces: Number | None = None


@dataclass(frozen=True, kw_only=True)
class Adjusted(BaseEvent):
    """The table agreed to play on from here. The dog does not land, but it can win."""

    type: Literal["adjusted"] = "adjusted"
    player: Colour
    front: Number | None = None
    pieces: Number | None = None
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Skipped(BaseEvent):
    """The player whose turn it was lost it."""

    type: Literal["skipped"] = "skipped"
    player: Colour
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Ruled(BaseEvent):
    """The table settled an open question."""

    type: Literal["ruled"] = "ruled"
    question: Annotated[str, Schema(enum=list(QUESTIONS))]
    answer: str
    since: Number
    """It holds for every event from this `seq` on: at least 1, at most its own."""
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class FieldSeen(BaseEvent):
    """What a field really holds, whatever the header or a roll said."""

    type: Literal["field_seen"] = "field_seen"
    lane: Colour
    field: FieldNumber
    paw: Paw
    since: Number
    """It holds for every event from this `seq` on: at least 1, at most its own."""
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Corrected(BaseEvent):
    """A roll was written down wrongly. All three of its values are replaced."""

    type: Literal["corrected"] = "corrected"
    target: Number
    """The `seq` of a `rolled` that stands at this point."""
    pips: Pips
    paw: Paw | None = None
    landed: Number | None = None
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Voided(BaseEvent):
    """Takes back an earlier event."""

    type: Literal["voided"] = "voided"
    target: Number
    """The `seq` of an event that stands at this point, and not the first."""
    reason: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Noted(BaseEvent):
    """A remark."""

    type: Literal["noted"] = "noted"
    text: Text


@dataclass(frozen=True, kw_only=True)
class GameEnded(BaseEvent):
    """The table's claim of who won."""

    type: Literal["game_ended"] = "game_ended"
    winner: Colour | None
    """Null for a game that was given up."""


Event = (
    GameStarted
    | Rolled
    | Observed
    | Adjusted
    | Skipped
    | Ruled
    | FieldSeen
    | Corrected
    | Voided
    | Noted
    | GameEnded
)
EVENT_CLASSES: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}

_LAST_KEYS = ("at", "meta", "hash")


def from_json(data: dict[str, Any]) -> Event:
    """From an event that fits the schema. A header's players and rules must be built already."""
    event = object.__new__(EVENT_CLASSES[data["type"]])
    event.__dict__.update(data)  # as pickle does it: a frozen `__init__` costs as much as a roll
    return event


def to_json(event: Event) -> dict[str, Any]:
    """The event as a log holds it, with its keys in the order in which people read them."""
    keys = sorted((field.name for field in fields(event)), key=_LAST_KEYS.__contains__)
    data = {key: getattr(event, key) for key in keys}
    if isinstance(event, GameStarted):
        data["players"] = [_without_nulls(vars(player)) for player in event.players]
        data["rules"] = event.rules.to_json()
    return _without_nulls(data)


def as_arguments(roll: Rolled) -> str:
    """The move as it is typed after `gravhund roll LOG`."""
    return f"{roll.pips}" if roll.landed is None else f"{roll.pips} --landed {roll.landed}"


def _without_nulls(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None or key == "winner"}
