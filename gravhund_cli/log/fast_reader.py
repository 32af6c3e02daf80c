"""Reads a log that is spelt as we write it, in a fraction of the scanner's time.

A line is spelt so if writing its value gives the very same text. It then has no repeated key or
other flaw that parsing hides. Any doubt is left for the scanner.

Most lines are rolls, which differ in their number, time and hash around a body that comes again
and again. Each body meets the schema once. The time must fit the schema's own pattern, and the
number and the hash must be the very ones that are due.
"""

import re
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import orjson

from gravhund_cli.base.findings import Damage
from gravhund_cli.base.limits import MAX_EVENT_BYTES, MAX_EVENTS
from gravhund_cli.base.schema import published_schema
from gravhund_cli.log.events import Event, Rolled
from gravhund_cli.log.formats import schema_fault
from gravhund_cli.log.seal import canonical
from gravhund_cli.log.validate import EventValidator

_BODY = r'"player":"[^"\n]++","pips":[0-9]++(?:,"paw":"[^"\n]++")?+'
_A_DOUBTFUL_DAY = "....-(?:02-(?:29|3)|(?:0[469]|11)-31)"
_WHOLE_DECIMAL = re.compile(r"\.0[,}\]]")  # a schema takes 4.0 for an integer


class _Doubt(Exception):
    """Something in the log that the careful reader must judge."""


@cache
def _line_pattern() -> re.Pattern[str]:
    """Returns the pattern of a line: a roll's number, body, time and hash, or else all of it."""
    time = published_schema("formats/1")["$defs"]["timestamp"]["pattern"].strip("^$")
    time = time.replace("(", "(?:").replace("[0-9]+", "[0-9]{1,9}")
    rest = rf'"at":"(?!{_A_DOUBTFUL_DAY})({time})","hash":"(.{{64}})"'
    return re.compile(rf'\{{"seq":([0-9]++),"type":"rolled",({_BODY}),{rest}\}}\n|(.*)\n')


def read_fast(data: bytes) -> list[Event] | None:
    """Returns the events, one for each line, or None if the log needs the careful reader."""
    if data.count(b"\n") > MAX_EVENTS or not data.endswith(b"\n"):
        return None
    try:
        return _events_in(data.decode())
    except (UnicodeDecodeError, orjson.JSONDecodeError, orjson.JSONEncodeError, Damage, _Doubt):
        return None


def _events_in(text: str) -> list[Event]:
    validator = EventValidator()
    events = validator.events
    for seq, (number, body, at, seal, other) in enumerate(_line_pattern().findall(text)):
        if not body:
            validator.add(seq + 1, _value_of(other))
            continue
        player, pips, paw, sorted_body = _read_body(body)
        previous = events[-1].hash if validator.has_roll_for(player, paw) else None
        sealed = f'{previous}{{"at":"{at}",{sorted_body},"seq":{number},"type":"rolled"}}'
        if not previous or number != str(seq) or seal != sha256(sealed.encode()).hexdigest():
            raise _Doubt
        events.append(Rolled(seq=seq, at=at, hash=seal, player=player, pips=pips, paw=paw))
    return events


def _value_of(line: str) -> Any:
    """Returns a line's JSON value. Raises unless the line is spelt as we would write that."""
    data = line.encode()
    if len(data) >= MAX_EVENT_BYTES or _WHOLE_DECIMAL.search(line):
        raise _Doubt
    value = orjson.loads(data)
    if orjson.dumps(value) != data:
        raise _Doubt
    return value


@lru_cache(1024)
def _read_body(body: str) -> tuple[str, int, str | None, str]:
    """Returns a roll's player, pips and paw print, and the same as sorted JSON for its hash."""
    value = _value_of(f"{{{body}}}")
    if schema_fault({"seq": 1, "type": "rolled", **value}):
        raise _Doubt
    return value["player"], value["pips"], value.get("paw"), canonical(value).decode()[1:-1]
