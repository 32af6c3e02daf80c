"""Checks each event against the schema, the header and the events before it."""

from calendar import monthrange
from collections.abc import Mapping, Sequence
from functools import lru_cache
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
    Event,
    FieldSeen,
    GameStarted,
    Joined,
    Named,
    Rolled,
    Ruled,
    SetupCorrected,
    Undos,
    Voided,
)
from gravhund_cli.log.formats import NEWEST, event_from_json, schema_fault
from gravhund_cli.log.seal import hash_of

_Known = Mapping[Named, Sequence[Any]]


class EventValidator:
    """Collects a log's events one at a time, and raises `Damage` for one that cannot follow the
    others."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        self._hash: str | None = ""
        self._undos = Undos()
        self._known: _Known = {}
        """What an event may name: all that any line so far has had, standing or not."""

    def add(self, line: int, value: Any, flaw: Message | None = None) -> None:
        """Checks a line's JSON value in every way, and keeps its event. `flaw` is one that the
        scanner found."""
        seq = len(self.events)
        if seq == MAX_EVENTS:
            raise Damage(line, "too_large", "events", limit=MAX_EVENTS)
        if type(value) is dict and type(named := value.get("format")) is int and named > NEWEST:
            raise Damage(line, "newer_format", None, found=named, known=NEWEST)
        if fault := Fault((), flaw) if flaw else schema_fault(value):
            raise Damage(line, "schema", "event", fault=fault.message)
        event = event_from_json(value)
        self.check_fit(line, event)
        if event.seq != seq:
            raise Damage(line, "sequence", "gap", found=event.seq, expected=seq)
        previous, self._hash = self._hash, value.pop("hash", None)
        if seq and (self._hash is None) != (previous is None):
            raise Damage(line, "seal_broken", "partly")
        if self._hash and self._hash != hash_of(previous or "", value):
            raise Damage(line, "seal_broken", "wrong_hash")
        self.check_reference(line, event)
        self.events.append(event)
        self.lines.append(line)

    def check_fit(self, line: int, event: Event) -> None:
        """Checks what a schema cannot: that the day exists, and that the game has what the event
        names."""
        if fault := self._fault_in(event, len(self.events)):
            raise Damage(line, "schema", "event", fault=fault.message)

    def _fault_in(self, event: Event, seq: int) -> Fault | None:
        if event.at and not is_a_day(day := event.at[:10]):
            return Fault(("at",), Message("faults.shape.timestamp", value=f'"{day}"'))
        if (event.type == "game_started") != (seq == 0):
            return Fault((), Message("faults.second_header" if seq else "faults.no_header"))
        for key, kind in event.traits.names.items():
            if (named := getattr(event, key)) is not None and named not in self._known[kind]:
                return _not_among(key, named, self._known[kind])
        if isinstance(event, Adopted) and event.rule == "own_rules":
            return next(repeated_names([rule["name"] for rule in event.value]), None)
        if isinstance(event, Joined):
            self._know({"player": (event.colour,)})
        return (
            self._set_up(event.setup) if isinstance(event, GameStarted | SetupCorrected) else None
        )

    def _set_up(self, setup: Setup) -> Fault | None:
        fault, named = _check_setup(setup)
        if not fault:
            self._know(named)
        return fault

    def _know(self, more: _Known) -> None:
        if not self._known:
            self._known = more
            return
        self._known = {key: _union(known, more.get(key, ())) for key, known in self._known.items()}

    def check_reference(self, line: int, event: Event) -> None:
        """Checks that the event's `target` or `since` points at something that it may."""
        if isinstance(event, Ruled | FieldSeen):
            if not 1 <= event.since <= event.seq:
                raise Damage(line, "bad_reference", "since", since=event.since, seq=event.seq)
            return
        if not isinstance(event, Corrected | Voided):
            return
        stands = 0 < event.target < event.seq and event.target not in self._undos.voided
        if isinstance(event, Voided):
            if not stands:
                raise Damage(line, "bad_reference", "voided", target=event.target)
            self._undos.add(event)
        elif not (stands and isinstance(self.events[event.target], Rolled)):
            raise Damage(line, "bad_reference", "corrected", target=event.target)


@lru_cache(64)
def _check_setup(setup: Setup) -> tuple[Fault | None, _Known]:
    """Returns a set-up's first fault, or else what later events may name."""
    fault = _setup_fault(setup)
    return fault, {} if fault else _named_in(setup)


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


def is_a_day(day: str) -> bool:
    """Whether a date such as `2026-02-30`, which has passed the schema, exists."""
    return day[8:] <= "28" or int(day[8:]) <= monthrange(int(day[:4]), int(day[5:7]))[1]


def _not_among(key: str, value: object, choices: Sequence[Any]) -> Fault:
    if isinstance(choices, range):
        return Fault((key,), Message("faults.range", value=value, low=1, high=len(choices)))
    return Fault((key,), not_one_of(value, list(choices)))


def _setup_fault(setup: Setup) -> Fault | None:
    players, first, rules = setup
    if fault := first_inconsistency(rules):
        return Fault(("rules", *fault.path), fault.cause)
    for key in ("name", "colour"):
        if len({normalize("NFC", getattr(player, key)) for player in players}) < len(players):
            return Fault(("players", key), Message("faults.repeated_item"))
    seats = [player.colour for player in players]
    if stranger := next((seat for seat in seats if seat not in rules.board.colours), None):
        return _not_among("players.colour", stranger, rules.board.colours)
    if (furthest := max(player.head_start or 0 for player in players)) > rules.board.length:
        return _not_among("players.head_start", furthest, range(1, rules.board.length + 1))
    if (longest := max(player.start_pieces or 0 for player in players)) > rules.max_pieces:
        cause = Message("faults.range", value=longest, low=0, high=rules.max_pieces)
        return Fault(("players.start_pieces",), cause)
    return None if first in seats else _not_among("first", first, seats)
