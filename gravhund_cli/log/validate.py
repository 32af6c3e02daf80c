"""Checks each event against the schema, the header and the events before it."""

from calendar import monthrange
from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.findings import Damage
from gravhund_cli.base.limits import MAX_EVENTS
from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.schema import not_one_of
from gravhund_cli.engine.board import BLANK
from gravhund_cli.engine.own_rules import repeated_names
from gravhund_cli.engine.rules import first_inconsistency
from gravhund_cli.engine.setup import Setup
from gravhund_cli.log.events import (
    Adopted,
    Corrected,
    Decided,
    Event,
    FieldSeen,
    GameStarted,
    Joined,
    Named,
    Rolled,
    Ruled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.log.formats import NEWEST, event_from_json, schema_fault
from gravhund_cli.log.seal import hash_of
from gravhund_cli.log.undos import Undos

_Known = Mapping[Named, Sequence[Any]]
_REFERRING = frozenset({Ruled, FieldSeen, Corrected, Voided})
_LAST_SURE_DAY = "28"


class EventValidator:
    """Collects a log's events one at a time, and raises `Damage` for one that cannot follow the
    others."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        self._undos = Undos()
        self._known: _Known = {}
        """What an event may name: all that any line so far has had, standing or not."""

    def add(self, line: int, value: Any, flaw: Message | None = None) -> None:
        """Checks a line's JSON value in every way, and keeps its event. `flaw` is one that the
        scanner found."""
        seq = len(self.events)
        if seq == MAX_EVENTS:
            raise Damage(line, "too_large", "events", limit=MAX_EVENTS)
        if fault := Fault((), flaw) if flaw else schema_fault(value):
            if type(value) is dict and type(named := value.get("format")) is int and named > NEWEST:
                raise Damage(line, "newer_format", None, found=named, known=NEWEST)
            raise Damage(line, "schema", "event", fault=fault.message)
        event = event_from_json(value)
        if fault := self._misfit(event, seq):
            raise Damage(line, "schema", "event", fault=fault.message)
        if event.seq != seq:
            raise Damage(line, "sequence", "gap", found=event.seq, expected=seq)
        previous, seal = self.events[-1].hash if seq else "", value.pop("hash", None)
        if seq and (seal is None) != (previous is None):
            raise Damage(line, "seal_broken", "partly")
        if seal and seal != hash_of(previous or "", value):
            raise Damage(line, "seal_broken", "wrong_hash")
        if type(event) in _REFERRING:
            self._check_reference(line, event)
        self.events.append(event)
        self.lines.append(line)

    def has_roll_for(self, player: str, paw: str | None) -> bool:
        """Whether a roll may name this player and paw print, given the events so far."""
        known = self._known
        return bool(known) and player in known["player"] and (paw is None or paw in known["paw"])

    def _misfit(self, event: Event, seq: int) -> Fault | None:
        """Checks what a schema cannot: that the day exists, and that the game has what the event
        names. Returns the first fault."""
        if (at := event.at) and at[8:10] > _LAST_SURE_DAY and not _is_a_day(at[:10]):
            return Fault(("at",), Message("faults.shape.timestamp", value=f'"{at[:10]}"'))
        if (type(event) is GameStarted) != (seq == 0):
            return Fault((), Message("faults.second_header" if seq else "faults.no_header"))
        for key, kind in event.traits.names.items():
            if (named := getattr(event, key)) is not None and named not in self._known[kind]:
                return _not_among(key, named, self._known[kind])
        match event:
            case GameStarted() | SetupCorrected():
                return self._set_up(event.setup)
            case Joined():
                self._know({"player": (event.colour,)})
            case Adopted(rule="own_rules"):
                return next(repeated_names([rule["name"] for rule in event.value]), None)
            case Decided(dogs=tuple(dogs)):
                return self._placement_fault([dog.player for dog in dogs])
        return None

    def _placement_fault(self, colours: Sequence[str]) -> Fault | None:
        for colour in colours:
            if colour not in self._known["player"]:
                return _not_among("dogs.player", colour, self._known["player"])
        is_repeated = len(set(colours)) < len(colours)
        return Fault(("dogs",), Message("faults.repeated_item")) if is_repeated else None

    def _set_up(self, setup: Setup) -> Fault | None:
        fault = _setup_fault(setup)
        if not fault:
            self._know(_named_in(setup))
        return fault

    def _know(self, more: _Known) -> None:
        if not self._known:
            self._known = more
            return
        self._known = {key: _union(known, more.get(key, ())) for key, known in self._known.items()}

    def _check_reference(self, line: int, event: Event) -> None:
        """Checks that the event's `target` or `since` points at something that it may."""
        if isinstance(event, Ruled | FieldSeen):
            if not 1 <= event.since <= event.seq:
                raise Damage(line, "bad_reference", "since", since=event.since, seq=event.seq)
            return
        assert isinstance(event, Corrected | Voided)
        stands = 0 < event.target < event.seq and event.target not in self._undos.voided
        if isinstance(event, Voided):
            if not stands:
                raise Damage(line, "bad_reference", "voided", target=event.target)
            self._undos.add(event)
        elif not (stands and isinstance(self.events[event.target], Rolled)):
            raise Damage(line, "bad_reference", "corrected", target=event.target)


def _named_in(setup: Setup) -> _Known:
    board = setup.rules.board
    return {
        "player": tuple(setup.names),
        "seat": board.colours,
        "lane": board.colours,
        "field": range(1, board.length + 1),
        "paw": (*board.colours, BLANK),
    }


def _union(known: Sequence[Any], more: Sequence[Any]) -> Sequence[Any]:
    return (
        max(known, more, key=len) if isinstance(known, range) else [*dict.fromkeys([*known, *more])]
    )


def _is_a_day(day: str) -> bool:
    """Whether a date such as `2026-02-30`, which has passed the schema, exists."""
    return int(day[8:]) <= monthrange(int(day[:4]), int(day[5:7]))[1]


def _not_among(key: str, value: object, choices: Sequence[Any]) -> Fault:
    if isinstance(choices, range):
        return Fault((key,), Message("faults.range", value=value, low=1, high=len(choices)))
    return Fault((key,), not_one_of(value, list(choices)))


def _setup_fault(setup: Setup) -> Fault | None:
    players, first, rules = setup
    board = rules.board
    if fault := first_inconsistency(rules):
        return Fault(("rules", *fault.path), fault.cause)
    for key in ("name", "colour"):
        if len({normalize("NFC", getattr(player, key)) for player in players}) < len(players):
            return Fault(("players", key), Message("faults.repeated_item"))
    for player in players:
        if player.colour not in board.colours:
            return _not_among("players.colour", player.colour, board.colours)
        if (player.head_start or 0) > board.length:
            return _not_among("players.head_start", player.head_start, range(1, board.length + 1))
        if (player.start_pieces or 0) > rules.max_pieces:
            cause = Message("faults.range", value=player.start_pieces, low=0, high=rules.max_pieces)
            return Fault(("players.start_pieces",), cause)
    seats = [player.colour for player in players]
    return None if first in seats else _not_among("first", first, seats)
