"""Reads a log that is spelt as we write it, in a fraction of the scanner's time.

Such lines differ in their number, time and hash, around a body that comes again and again. Each
body meets the schema once and is remembered. The time must fit the schema's own pattern, and the
number and the hash must be the very ones that are due. Any doubt is left for the scanner.
"""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from hashlib import sha256

from gravhund_cli.base.findings import Damage
from gravhund_cli.base.limits import MAX_EVENT_BYTES, MAX_EVENTS
from gravhund_cli.base.schema import published_schema
from gravhund_cli.log.events import Event
from gravhund_cli.log.formats import event_from_json, schema_fault
from gravhund_cli.log.json_scanner import parse_if_flawless
from gravhund_cli.log.seal import canonical
from gravhund_cli.log.validate import EventValidator

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 1024, 2000
_ROOM_AROUND_A_BODY = 200
_A_BARE_ROLL = r'"type":"rolled","player":"[^"\n]++","pips":[0-9]++'  # it saves a search
_A_DOUBTFUL_DAY = "....-(?:02-(?:29|3)|(?:0[469]|11)-31)"
_ANY_TIME, _ANY_HASH = ',"at":"2026-01-01T00:00:00Z"', f',"hash":"{"0" * 64}"'


class _Doubt(Exception):
    """Something in the log that the careful reader must judge."""


@dataclass(frozen=True)
class _Body:
    """What a line holds apart from its number, time and hash."""

    event: Event
    sealing: bytes
    """What is hashed, with slots for the previous hash, the time and the number."""


@cache
def _line_pattern() -> re.Pattern[bytes]:
    """Returns the pattern of a line: its number, a body and its time or a body alone, and its
    hash."""
    time = published_schema("formats/1")["$defs"]["timestamp"]["pattern"].strip("^$")
    time = time.replace("(", "(?:").replace("[0-9]+", "[0-9]{1,9}")
    timed = rf'({_A_BARE_ROLL}|.+),"at":"(?!{_A_DOUBTFUL_DAY})({time})"'
    line = rf'^\{{"seq":(0|[1-9][0-9]{{0,5}}),(?:{timed}|(.+)),"hash":"(.{{64}})"\}}$'
    return re.compile(line.encode(), re.MULTILINE)


def _body_of(timed: bytes, untimed: bytes) -> _Body:
    """Returns a line's body. One of the texts is empty, by whether a time follows it."""
    text = timed or untimed
    parse = _remembered_body if len(text) < _LONGEST_REMEMBERED else _body
    return parse(text, is_timed=not untimed)


def read_fast(data: bytes) -> list[Event] | None:
    """Returns the events, one for each line, or None unless the log is plainly sealed and whole."""
    lines = data.count(b"\n")
    if lines > MAX_EVENTS or not data.endswith(b"\n"):
        return None
    rows = _line_pattern().findall(data)
    if len(rows) != lines:
        return None
    validator, previous = EventValidator(), b""
    try:
        for seq, (number, timed, at, untimed, seal) in enumerate(rows):
            body = _body_of(timed, untimed)
            due = sha256(body.sealing % (previous, at, number)).hexdigest()
            if int(number) != seq or seal != due.encode():
                return None
            event = replace(body.event, seq=seq, at=at.decode() or None, hash=due)
            validator.check_fit(seq + 1, event)
            validator.check_reference(seq + 1, event)
            validator.events.append(event)
            previous = seal
    except (UnicodeDecodeError, Damage, _Doubt):
        return None
    return validator.events


def _body(text: bytes, *, is_timed: bool) -> _Body:
    """Parses a line's body, and checks it against the schema. Raises `_Doubt` if it does not
    pass."""
    if len(text) > MAX_EVENT_BYTES - _ROOM_AROUND_A_BODY:
        raise _Doubt
    time = _ANY_TIME if is_timed else ""
    value = parse_if_flawless(f'{{"seq":0,{text.decode()}{time}{_ANY_HASH}}}')
    if value is None or schema_fault(value) or ("at" in value) != is_timed:
        raise _Doubt
    event = event_from_json(value)
    del value["hash"]
    slots = {"seq": "%s", "at": '"%s"'}
    parts = (
        f'"{key}":{slots.get(key) or canonical(value[key]).decode().replace("%", "%%")}'
        for key in sorted(value)
    )
    slots_before = "%s" if is_timed else "%s%s"  # with no time, its empty value goes here
    sealing = slots_before + "{" + ",".join(parts) + "}"
    return _Body(event, sealing.encode())


_remembered_body = lru_cache(_MOST_REMEMBERED)(_body)
