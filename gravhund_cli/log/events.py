"""The events, as one model for logs of every format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, get_args

from gravhund_cli.base import limits
from gravhund_cli.base.values import value_class
from gravhund_cli.engine.rules import ADOPTABLE, Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.engine.table_rules import Placement

DATE_PLAYED = "date"
"""The key in a set-up's `meta` for the day of the game, as `2026-12-24`."""
ASSUMED_COLOURS = "assumed_colours"
"""The key in a set-up's `meta` for the colours that nobody has vouched for, as `rød,blå`."""
SOURCE = "source"
"""The key in an imported log's first `meta` for the sheet, and the game in it, that it is from."""
SEPARATE = "separate"
"""The key in an imported log's first `meta` that says that it is not the game that it resembles."""
COPY_OF = "copy_of"
"""The key in a note's `meta` that says that the log is a copy of an `unsealed` or `damaged` one."""
SHEET_ROW = "row"
"""The key in `meta` under which an imported event has its row in the score sheet."""


Players = Annotated[
    tuple[Player, ...], limits.Schema(minItems=limits.MIN_PLAYERS, maxItems=limits.MAX_PLAYERS)
]


Placements = Annotated[
    tuple[Placement, ...], limits.Schema(minItems=1, maxItems=limits.MAX_PLAYERS)
]
Named = Literal["player", "seat", "lane", "field", "paw"]
"""What a key's value names. A `player` is the colour of a dog that is in the game, and a `seat` the
colour of one that may not be yet. Both follow that player when the colours are mended."""


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What the program must know of a kind of event. Every class in `Event` has its `traits`."""

    names: Mapping[str, Named]
    """The keys that name something in the game. A header's own are checked as a set-up."""
    is_play: bool
    """It acts on the race, so the game must be going and each `player` in it racing."""
    is_told: bool
    """A telling that goes step by step has a line for it."""
    changes_terms: bool
    """It changes who races, or by which rules."""
    lapses_in_what_if: bool
    """A replay of the same dice under other rules leaves it out, and says so."""


@value_class(kw_only=True)
class BaseEvent:
    seq: limits.Number = 0
    """0, 1, 2, … without gaps."""
    type: str
    at: limits.Timestamp | None = None
    """When it was written: RFC 3339 with an offset. Clocks may run backwards."""
    meta: limits.Meta | None = None
    """Text under ASCII keys. It is sealed, and ignored by replay."""
    hash: limits.Hash | None = None
    """SHA-256 of the previous event's hash followed by this event without `hash`, in the form
    of RFC 8785. Either every event has one, or none has."""


@value_class(kw_only=True)
class GameStarted(BaseEvent):
    """The first event, and only that. It holds the whole ruleset."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=False, is_told=False, changes_terms=False, lapses_in_what_if=False
    )

    type: Literal["game_started"] = "game_started"
    format: int = 1
    players: Players
    """Clockwise. No two share a name or a colour, and each colour has a lane."""
    first: limits.Colour
    rules: Rules

    @property
    def setup(self) -> Setup:
        return Setup(self.players, self.first, self.rules)


@value_class(kw_only=True)
class Rolled(BaseEvent):
    """A roll of the die."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player", "paw": "paw"},
        is_play=True,
        is_told=True,
        changes_terms=False,
        lapses_in_what_if=False,
    )

    type: Literal["rolled"] = "rolled"
    player: limits.Colour
    pips: limits.Pips
    paw: limits.Paw | None = None
    """The colour, or `blank`, that the table saw under the front paws."""
    landed: limits.Number | None = None
    """Where the front paws were really put, when a miscount was let stand."""


@value_class(kw_only=True)
class Observed(BaseEvent):
    """What the physical board showed. It changes nothing, and is checked."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player"},
        is_play=False,
        is_told=False,
        changes_terms=False,
        lapses_in_what_if=True,
    )

    type: Literal["observed"] = "observed"
    player: limits.Colour
    front: limits.Number | None = None
    pieces: limits.Number | None = None


@value_class(kw_only=True)
class Adjusted(BaseEvent):
    """The table agreed to play on from here. The dog does not land, but it can get home."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player"},
        is_play=True,
        is_told=True,
        changes_terms=False,
        lapses_in_what_if=True,
    )

    type: Literal["adjusted"] = "adjusted"
    player: limits.Colour
    front: limits.Number | None = None
    pieces: limits.Number | None = None
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Skipped(BaseEvent):
    """The player whose turn it was lost it."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player"},
        is_play=True,
        is_told=True,
        changes_terms=False,
        lapses_in_what_if=True,
    )

    type: Literal["skipped"] = "skipped"
    player: limits.Colour
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Ruled(BaseEvent):
    """The table settled an open question."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=False, is_told=True, changes_terms=False, lapses_in_what_if=True
    )

    type: Literal["ruled"] = "ruled"
    question: str
    answer: str
    since: limits.Number
    """It holds for every event from this `seq` on: at least 1, at most its own."""
    reason: limits.Text | None = None


@value_class(kw_only=True)
class FieldSeen(BaseEvent):
    """What a field really holds, whatever the header or a roll said."""

    traits: ClassVar[Traits] = Traits(
        names={"lane": "lane", "field": "field", "paw": "paw"},
        is_play=False,
        is_told=True,
        changes_terms=False,
        lapses_in_what_if=False,
    )

    type: Literal["field_seen"] = "field_seen"
    lane: limits.Colour
    field: limits.FieldNumber
    paw: limits.Paw
    since: limits.Number
    """It holds for every event from this `seq` on: at least 1, at most its own."""
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Corrected(BaseEvent):
    """A roll was written down wrongly. All three of its values are replaced."""

    traits: ClassVar[Traits] = Traits(
        names={"paw": "paw"},
        is_play=False,
        is_told=False,
        changes_terms=False,
        lapses_in_what_if=False,
    )

    type: Literal["corrected"] = "corrected"
    target: limits.Number
    """The `seq` of a `rolled` that stands at this point."""
    pips: limits.Pips
    paw: limits.Paw | None = None
    landed: limits.Number | None = None
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Voided(BaseEvent):
    """Takes back an earlier event."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=False, is_told=False, changes_terms=False, lapses_in_what_if=False
    )

    type: Literal["voided"] = "voided"
    target: limits.Number
    """The `seq` of an event that stands at this point, and not the first."""
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Noted(BaseEvent):
    """A remark."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=False, is_told=True, changes_terms=False, lapses_in_what_if=False
    )

    type: Literal["noted"] = "noted"
    text: limits.Text


@value_class(kw_only=True)
class GameEnded(BaseEvent):
    """The table's claim of who won."""

    traits: ClassVar[Traits] = Traits(
        names={"winner": "player"},
        is_play=False,
        is_told=False,
        changes_terms=False,
        lapses_in_what_if=False,
    )

    type: Literal["game_ended"] = "game_ended"
    winner: limits.Colour | None
    """Null for a game that was given up."""


@value_class(kw_only=True)
class Left(BaseEvent):
    """The dog is taken out of the race."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player"},
        is_play=True,
        is_told=True,
        changes_terms=True,
        lapses_in_what_if=False,
    )

    type: Literal["left"] = "left"
    format: int = 2
    player: limits.Colour
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Joined(BaseEvent):
    """A new player sits down. In the colour of a dog that has left, that dog comes back."""

    traits: ClassVar[Traits] = Traits(
        names={"colour": "seat", "after": "seat", "head_start": "field"},
        is_play=True,
        is_told=True,
        changes_terms=True,
        lapses_in_what_if=False,
    )

    type: Literal["joined"] = "joined"
    format: int = 2
    name: limits.Name
    colour: limits.Colour
    after: limits.Colour
    """The player whom the new one follows clockwise."""
    age: limits.Number | None = None
    head_start: limits.FieldNumber | None = None
    start_pieces: limits.Pieces | None = None
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Adopted(BaseEvent):
    """A house rule holds from here on."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=True, is_told=True, changes_terms=True, lapses_in_what_if=True
    )

    type: Literal["adopted"] = "adopted"
    format: int = 2
    rule: Annotated[str, limits.Schema(enum=list(ADOPTABLE))]
    value: Any
    """As the header's rules would have it."""
    keep_counts: Literal[True] | None = None
    """For `own_rules`: a rule that stays, written alike but for its `text`, keeps its counts."""
    reason: limits.Text | None = None


@value_class(kw_only=True)
class Decided(BaseEvent):
    """A player used a rule that the table carries out, or the table stopped and the leader won."""

    traits: ClassVar[Traits] = Traits(
        names={"player": "player", "turn": "player", "winner": "player"},
        is_play=True,
        is_told=True,
        changes_terms=False,
        lapses_in_what_if=True,
    )

    type: Literal["decided"] = "decided"
    format: int = 4
    rule: limits.Name | None = None
    """The name of a table rule. Without it, `winner` must be a leader."""
    player: limits.Colour | None = None
    """Who used the rule."""
    dogs: Placements | None = None
    """Set down in order, each as by `adjusted`. No dog is there twice."""
    turn: limits.Colour | None = None
    """Whose turn it is once the dogs are set down."""
    winner: limits.Colour | None = None
    """The game is over, and this dog has won without getting home."""
    reason: limits.Text | None = None

    @property
    def is_only_noted(self) -> bool:
        """Whether it does nothing by itself, so that it may cover the next roll or skip."""
        return not (self.dogs or self.turn or self.winner)


@value_class(kw_only=True)
class SetupCorrected(BaseEvent):
    """The set-up was written down wrongly. The latest that stands holds for the whole game."""

    traits: ClassVar[Traits] = Traits(
        names={}, is_play=False, is_told=False, changes_terms=False, lapses_in_what_if=False
    )

    type: Literal["setup_corrected"] = "setup_corrected"
    format: int = 2
    players: Players
    first: limits.Colour
    rules: Rules
    reason: limits.Text | None = None

    @property
    def setup(self) -> Setup:
        return Setup(self.players, self.first, self.rules)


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
    | Left
    | Joined
    | Adopted
    | Decided
    | SetupCorrected
)
Turn = Rolled | Skipped
"""What a player does with a turn."""
Revision = Corrected | Ruled | FieldSeen | SetupCorrected
"""What can change the game before its own line."""
EVENT_CLASSES: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}


def setup_notes(date: str | None, assumed_colours: Iterable[str] = ()) -> dict[str, str]:
    """Returns the `meta` of a set-up that has that day played, and those colours only assumed."""
    notes = {DATE_PLAYED: date, ASSUMED_COLOURS: ",".join(assumed_colours)}
    return {key: text for key, text in notes.items() if text}


def named_in(event: Event, *kinds: Named) -> dict[str, Any]:
    """Returns what the event names of those kinds, by key. Keys with no value are left out."""
    keys = (key for key, kind in event.traits.names.items() if kind in kinds)
    return {key: value for key in keys if (value := getattr(event, key)) is not None}


def numbered(events: Iterable[Event], first: int) -> list[Event]:
    """Returns the events with `seq` counting up from `first`."""
    return [replace(event, seq=seq) for seq, event in enumerate(events, first)]
