"""Checks each event against the schema, the header and the events before it."""

from calendar import monthrange
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import orjson

from gravhund_cli.engine.consistency import first_inconsistency
from gravhund_cli.engine.rules import Board, Rules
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
    from_json,
)
from gravhund_cli.log.seal import canonical, hash_of
from gravhund_cli.messages import Fault, Message
from gravhund_cli.validation import first_fault, not_one_of
from gravhund_cli.words import BLANK


class _Misfit(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Chain:
    """The events accepted so far. `add` raises `Damage` for one that cannot follow them."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        self._hash: str | None = ""
        self._fallen: set[int] = set()
        self._seats: list[str] = []
        self._board = Board((), {})

    def add(self, line: int, value: Any, flaw: Message | None = None) -> None:
        seq = len(self.events)
        if seq == MAX_EVENTS:
            raise Damage(line, "findings.too_large.events", limit=MAX_EVENTS)
        if seq == 0:
            _check_format(line, value)
        try:
            if flaw:
                raise _Misfit(Fault((), flaw))
            _check_schema(value)
            event = self._later_event(value) if seq else self._first_event(value)
        except _Misfit as misfit:
            raise Damage(line, "findings.schema.event", fault=misfit.fault.message) from None
        if event.seq != seq:
            raise Damage(line, "findings.sequence.gap", found=event.seq, expected=seq)
        previous, self._hash = self._hash, value.pop("hash", None)
        if seq and (self._hash is None) != (previous is None):
            raise Damage(line, "findings.seal_broken.partly")
        if self._hash and self._hash != hash_of(previous or "", value):
            raise Damage(line, "findings.seal_broken.wrong_hash")
        if isinstance(event, _REFERRING):
            self._check_reference(line, event)
        self.events.append(event)
        self.lines.append(line)

    def _first_event(self, value: dict[str, Any]) -> GameStarted:
        if value["type"] != GameStarted.type:
            raise _Misfit(Fault((), Message("faults.no_header")))
        header = _header(value)
        self._seats, self._board = list(header.names), header.rules.board
        return header

    def _later_event(self, value: dict[str, Any]) -> Event:
        """It may only name the players, colours and fields that the header has."""
        if "player" in value:
            _check_among("player", value["player"], self._seats)
        elif value.get("winner"):
            _check_among("winner", value["winner"], self._seats)
        elif "lane" in value:
            _check_among("lane", value["lane"], self._board.colours)
            if value["field"] > (last := self._board.length):
                cause = Message("faults.range", value=value["field"], low=1, high=last)
                raise _Misfit(Fault(("field",), cause))
        elif value["type"] == GameStarted.type:
            raise _Misfit(Fault((), Message("faults.second_header")))
        if "paw" in value:
            _check_among("paw", value["paw"], (*self._board.colours, BLANK))
        return from_json(value)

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
    if fault := first_fault(value, "event", definition):
        raise _Misfit(fault)
    at = value.get("at")
    if at and at[8:10] > "28" and int(at[8:10]) > monthrange(int(at[:4]), int(at[5:7]))[1]:
        raise _Misfit(Fault(("at",), Message("faults.shape.timestamp", value=f'"{at[:10]}"')))


def _check_among(key: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise _Misfit(Fault((key,), not_one_of(value, list(choices))))


def _header(value: dict[str, Any]) -> GameStarted:
    rules = _rules(canonical(value["rules"]))
    players = tuple(Player(**player) for player in value["players"])
    for key in ("name", "colour"):
        if len({normalize("NFC", getattr(player, key)) for player in players}) < len(players):
            raise _Misfit(Fault(("players", key), Message("faults.repeated_item")))
    for player in players:
        _check_among("players.colour", player.colour, rules.board.colours)
    _check_among("first", value["first"], [player.colour for player in players])
    return GameStarted(**{**value, "players": players, "rules": rules})


@lru_cache(maxsize=8)  # the games in a folder mostly share one ruleset
def _rules(source: bytes) -> Rules:
    rules = Rules.from_json(orjson.loads(source))
    if fault := first_inconsistency(rules):
        raise _Misfit(Fault(("rules", *fault.path), fault.cause))
    return rules
