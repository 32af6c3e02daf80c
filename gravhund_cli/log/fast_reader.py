"""Reads a log that is spelt as we write it, in a fraction of the scanner's time.

Such lines differ in their number, time and hash, around a body that comes again and again. Each
body meets the schema once and is remembered. The time must fit the schema's own pattern, and the
number and the hash must be the very ones that are due. Any doubt is left for the scanner.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256

from gravhund_cli.base.findings import Damage
from gravhund_cli.base.limits import MAX_EVENT_BYTES, MAX_EVENTS
from gravhund_cli.base.schema import published_schema
from gravhund_cli.log.events import Event, Rolled
from gravhund_cli.log.formats import event_from_json, schema_fault
from gravhund_cli.log.json_scanner import parse_if_flawless
from gravhund_cli.log.seal import canonical
from gravhund_cli.log.validate import EventValidator

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 1024, 2000
_MOST_SHARED = 100
_ROOM_AROUND_A_BODY = 200
_A_BARE_ROLL = r'"type":"rolled","player":"[^"\n]++","pips":[0-9]++'  # it saves a search
_A_DOUBTFUL_DAY = "....-(?:02-(?:29|3)|(?:0[469]|11)-31)"
_ANY_TIME, _ANY_HASH = ',"at":"2026-01-01T00:00:00Z"', f',"hash":"{"0" * 64}"'

_Column = tuple[bytes, ...]
"""The same part of every line."""


class _Doubt(Exception):
    pass


@dataclass(slots=True)
class _Body:
    event: Event
    sealing: bytes
    """What is hashed, with slots for the previous hash, the time and the number."""
    player: str | None
    """Of a roll."""
    paw: str | None
    shared: dict[int, Event] = field(default_factory=dict)
    """The event under each number, with no time or hash, for all the logs that have it."""

    def numbered(self, seq: int, at: bytes = b"", seal: bytes = b"") -> Event:
        """As `replace` would make it, in a tenth of the time."""
        event, values = object.__new__(type(self.event)), vars(self.event).copy()
        values["seq"], values["hash"] = seq, seal.decode() or None
        values["at"] = at.decode() or None
        object.__setattr__(event, "__dict__", values)
        return event


@cache
def _line_pattern() -> re.Pattern[bytes]:
    time = published_schema("formats/1")["$defs"]["timestamp"]["pattern"].strip("^$")
    time = time.replace("(", "(?:").replace("[0-9]+", "[0-9]{1,9}")
    timed = rf'({_A_BARE_ROLL}|.+),"at":"(?!{_A_DOUBTFUL_DAY})({time})"'
    line = rf'^\{{"seq":(0|[1-9][0-9]{{0,5}}),(?:{timed}|(.+)),"hash":"(.{{64}})"\}}$'
    return re.compile(line.encode(), re.MULTILINE)


class _Bodies(dict[tuple[bytes, bytes], _Body]):
    """By the text before a time, or else the text of a line that has none."""

    def __missing__(self, texts: tuple[bytes, bytes]) -> _Body:
        timed, untimed = texts
        body = _body(timed or untimed, is_timed=not untimed)
        if len(self) == _MOST_REMEMBERED:
            self.clear()
        if len(timed or untimed) < _LONGEST_REMEMBERED:
            self[texts] = body
        return body


_bodies = _Bodies()


def read_fast(data: bytes, in_brief: bool = False) -> tuple[list[Event], list[str]] | None:
    """The events, one a line, and their hashes, if the log is sealed and whole. `in_brief`, a
    roll that follows a timed one, and is not the last, may come without its time and hash."""
    lines = data.count(b"\n")
    if lines > MAX_EVENTS or not data.endswith(b"\n"):
        return None
    if len(rows := _line_pattern().findall(data)) != lines:
        return None
    numbers, timed, times, untimed, seals = zip(*rows, strict=True)
    try:
        bodies = list(map(_bodies.__getitem__, zip(timed, untimed, strict=True)))
        slots = zip(bodies, zip((b"", *seals), times, numbers, strict=False), strict=True)
        hashes = [sha256(body.sealing % values).hexdigest() for body, values in slots]
        if "".join(hashes).encode() != b"".join(seals) or [*map(int, numbers)] != [*range(lines)]:
            return None
        share_below = min(lines - 1, _MOST_SHARED) if in_brief else 0
        return _events(bodies, times, seals, share_below), hashes
    except (UnicodeDecodeError, Damage, _Doubt):
        return None


def _events(bodies: list[_Body], times: _Column, seals: _Column, share_below: int) -> list[Event]:
    chain, follows_a_timed_roll = EventValidator(), False
    events, (players, paws) = chain.events, chain.players_and_paws
    for seq, body in enumerate(bodies):
        is_a_roll = body.player in players and body.paw in paws  # there is no more to check of one
        if is_a_roll and follows_a_timed_roll and seq < share_below:
            events.append(body.shared.get(seq) or body.shared.setdefault(seq, body.numbered(seq)))
            continue
        event = body.numbered(seq, times[seq], seals[seq])
        if not is_a_roll:
            chain.check_fit(seq + 1, event)
            chain.check_reference(seq + 1, event)
            players, paws = chain.players_and_paws
        follows_a_timed_roll = is_a_roll and bool(event.at)
        events.append(event)
    return events


def _body(text: bytes, *, is_timed: bool) -> _Body:
    if len(text) > MAX_EVENT_BYTES - _ROOM_AROUND_A_BODY:
        raise _Doubt
    value = parse_if_flawless(f'{{"seq":0,{text.decode()}{_ANY_TIME * is_timed}{_ANY_HASH}}}')
    if value is None or schema_fault(value) or ("at" in value) != is_timed:
        raise _Doubt
    event = event_from_json(value)
    del value["hash"]
    slots = {"seq": "%s", "at": '"%s"'}
    parts = (
        f'"{key}":{slots.get(key) or canonical(value[key]).decode().replace("%", "%%")}'
        for key in sorted(value)
    )
    sealing = f"%s{'' if is_timed else '%s'}{{{','.join(parts)}}}"
    player, paw = (event.player, event.paw) if isinstance(event, Rolled) else (None, None)
    return _Body(event, sealing.encode(), player, paw)
