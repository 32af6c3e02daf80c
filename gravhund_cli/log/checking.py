"""Checks each event against the schema, the header and the events before it."""

from calendar import monthrange
from functools import lru_cache
from typing import Any

import orjson

from gravhund_cli.engine.consistency import first_inconsistency
from gravhund_cli.engine.rules import Rules
from gravhund_cli.log.damage import MAX_EVENTS, Damage
from gravhund_cli.log.events import (
    EVENT_CLASSES,
    FORMAT,
    Corrected,
    Event,
    FieldSeen,
    GameStarted,
    Player,
    Rolled,
    Ruled,
    Voided,
)
from gravhund_cli.log.seal import canonical, hash_of
from gravhund_cli.messages import Fault, Message
from gravhund_cli.validation import acceptor, first_fault, not_one_of
from gravhund_cli.words import BLANK


class _Misfit(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Chain:
    """The events accepted so far. `add` raises `Damage` for one that cannot follow them."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        self._fallen: set[int] = set()
        self._seats: list[str] = []

    def add(self, line: int, value: Any, flaw: Message | None) -> None:
        seq = len(self.events)
        if seq == MAX_EVENTS:
            raise Damage(line, "findings.too_large.events", limit=MAX_EVENTS)
        if seq == 0:
            _check_format(line, value)
        try:
            if flaw:
                raise _Misfit(Fault((), flaw))
            event = self._event(value)
        except _Misfit as misfit:
            raise Damage(line, "findings.schema.event", fault=misfit.fault.message) from None
        if event.seq != seq:
            raise Damage(line, "findings.sequence.gap", found=event.seq, expected=seq)
        self._check_seal(line, value)
        if isinstance(event, _REFERRING):
            self._check_reference(line, event)
        self.events.append(event)
        self.lines.append(line)

    def _event(self, value: Any) -> Event:
        _check_schema(value)
        kind = EVENT_CLASSES[value["type"]]
        if not self.events:
            if kind is not GameStarted:
                raise _Misfit(Fault((), Message("faults.no_header")))
            header = _header(value)
            self._seats = list(header.names)
            return header
        if kind is GameStarted:
            raise _Misfit(Fault((), Message("faults.second_header")))
        self._check_against_header(value)
        return kind(**value)

    def _check_against_header(self, value: dict[str, Any]) -> None:
        header = self.events[0]
        assert isinstance(header, GameStarted)
        board = header.rules.board
        for key in ("player", "winner"):
            if value.get(key) is not None:
                _check_among(key, value[key], self._seats)
        if "paw" in value:
            _check_among("paw", value["paw"], [*board.colours, BLANK])
        if "lane" in value:
            _check_among("lane", value["lane"], list(board.colours))
            if value["field"] > board.length:
                cause = Message("faults.range", value=value["field"], low=1, high=board.length)
                raise _Misfit(Fault(("field",), cause))

    def _check_seal(self, line: int, value: dict[str, Any]) -> None:
        claimed = value.pop("hash", None)
        previous = self.events[-1].hash if self.events else ""
        if self.events and (claimed is None) != (previous is None):
            raise Damage(line, "findings.seal_broken.partly")
        if claimed is not None and claimed != hash_of(previous or "", value):
            raise Damage(line, "findings.seal_broken.wrong_hash")

    def _check_reference(self, line: int, event: Ruled | FieldSeen | Corrected | Voided) -> None:
        if isinstance(event, Ruled | FieldSeen):
            if not 1 <= event.since <= event.seq:
                raise Damage(line, "findings.bad_reference.since", since=event.since, seq=event.seq)
            return
        stands = 0 < event.target < event.seq and event.target not in self._fallen
        if isinstance(event, Voided):
            if not stands:
                raise Damage(line, "findings.bad_reference.voided", target=event.target)
            self._fallen.update((event.target, event.seq))
        elif not (stands and isinstance(self.events[event.target], Rolled)):
            raise Damage(line, "findings.bad_reference.corrected", target=event.target)


_REFERRING = (Ruled, FieldSeen, Corrected, Voided)


def _check_format(line: int, value: Any) -> None:
    found = value.get("format") if isinstance(value, dict) else None
    if type(found) is int and found > FORMAT:
        raise Damage(line, "findings.newer_format", found=found, known=FORMAT)


def _check_schema(value: Any) -> None:
    kind = value.get("type") if isinstance(value, dict) else None
    definition = kind if isinstance(kind, str) and kind in EVENT_CLASSES else None
    if not acceptor("event", definition)(value) and (
        fault := first_fault(value, "event", definition)
    ):
        raise _Misfit(fault)
    at = value.get("at")
    if at and at[8:10] > "28" and int(at[8:10]) > monthrange(int(at[:4]), int(at[5:7]))[1]:
        raise _Misfit(Fault(("at",), Message("faults.shape.timestamp", value=f'"{at[:10]}"')))


def _check_among(key: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise _Misfit(Fault((key,), not_one_of(value, choices)))


def _header(value: dict[str, Any]) -> GameStarted:
    rules = _rules(canonical(value["rules"]))
    players = tuple(Player(**player) for player in value["players"])
    for key in ("name", "colour"):
        if len({getattr(player, key) for player in players}) < len(players):
            raise _Misfit(Fault(("players", key), Message("faults.repeated_item")))
    for player in players:
        _check_among("players.colour", player.colour, list(rules.board.colours))
    _check_among("first", value["first"], [player.colour for player in players])
    return GameStarted(**{**value, "players": players, "rules": rules})


@lru_cache(maxsize=8)  # the games in a folder mostly share one ruleset
def _rules(source: bytes) -> Rules:
    rules = Rules.from_json(orjson.loads(source))
    if fault := first_inconsistency(rules):
        raise _Misfit(Fault(("rules", *fault.path), fault.cause))
    return rules
