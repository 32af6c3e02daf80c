"""Reads a log that is spelt as we write it, in a fraction of the scanner's time.

Such lines differ in their number, time and hash, around a body that comes again and again. Each
body meets the schema once and is remembered. The time must fit the schema's own pattern, and the
number and the hash must be the very ones that are due. Any doubt is left for the scanner.
"""

import re
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from gravhund_cli.base.schema_checks import published
from gravhund_cli.log.checking import Chain, is_a_day
from gravhund_cli.log.damage import MAX_EVENT_BYTES, MAX_EVENTS, Damage
from gravhund_cli.log.events import Event, Rolled
from gravhund_cli.log.formats import from_json, schema_fault
from gravhund_cli.log.scanning import flawless
from gravhund_cli.log.seal import canonical

_LONGEST_REMEMBERED = 2000
_ROOM_AROUND_A_BODY = 200
_A_BARE_ROLL = r'"type":"rolled","player":"[^"\n]++","pips":[0-9]++'  # it saves a search
_A_DOUBTFUL_DAY = "....-(?:02-(?:29|3)|(?:0[469]|11)-31)"
_ANY_TIME, _ANY_HASH = ',"at":"2026-01-01T00:00:00Z"', f',"hash":"{"0" * 64}"'


class _Body(NamedTuple):
    kind: type[Event]
    values: dict[str, Any]
    sealing: str
    """What is hashed, with slots for the previous hash, the time and the number."""
    player: str | None
    """Of a roll."""
    paw: str | None


@cache
def _line_pattern() -> re.Pattern[str]:
    time = published("formats/1")["$defs"]["timestamp"]["pattern"].strip("^$")
    time = time.replace("(", "(?:").replace("[0-9]+", "[0-9]{1,9}")
    timed = rf'({_A_BARE_ROLL}|.+),"at":"(?!{_A_DOUBTFUL_DAY})({time})"'
    return re.compile(
        rf'^\{{"seq":(0|[1-9][0-9]{{0,5}}),(?:{timed}|(.+)),"hash":"(.{{64}})"\}}$', re.MULTILINE
    )


def skimmed(data: bytes) -> list[Event] | None:
    """The events, one a line, if the log is sealed and whole."""
    lines = data.count(b"\n")
    if lines > MAX_EVENTS or not data.endswith(b"\n"):
        return None
    try:
        rows = _line_pattern().findall(data.decode())
        return _events(rows) if len(rows) == lines else None
    except (UnicodeDecodeError, Damage):
        return None


def _events(rows: list[tuple[str, str, str, str, str]]) -> list[Event] | None:
    chain, previous = Chain(), ""
    events, new, fill = chain.events, object.__new__, object.__setattr__
    players, paws = chain.players_and_paws
    for seq, (number, timed, at, untimed, seal) in enumerate(rows):
        text = timed or untimed
        body = (_remembered if len(text) < _LONGEST_REMEMBERED else _body)(text, not untimed)
        if body is None or int(number) != seq:
            return None
        kind, values, sealing, player, paw = body
        if sha256((sealing % (previous, at, number)).encode()).hexdigest() != seal:
            return None
        values = values.copy()
        values["seq"], values["hash"] = seq, (previous := seal)
        if at:
            values["at"] = at
        fill(event := new(kind), "__dict__", values)
        if not (player in players and paw in paws):  # that is all there is to check of a roll
            chain.check_fit(seq + 1, event)
            chain.check_reference(seq + 1, event)
            players, paws = chain.players_and_paws
        events.append(event)
    return events


def _body(text: str, is_timed: bool) -> _Body | None:
    if len(text.encode()) > MAX_EVENT_BYTES - _ROOM_AROUND_A_BODY:
        return None
    value = flawless(f'{{"seq":0,{text}{_ANY_TIME * is_timed}{_ANY_HASH}}}')
    if value is None or schema_fault(value):
        return None
    event = from_json(value)
    if event.at and not is_a_day(event.at[:10]):
        return None
    del value["hash"]
    slots = {"seq": "%s", **({"at": '"%s"'} if is_timed else {})}
    parts = (
        f'"{key}":{slots.get(key) or canonical(value[key]).decode().replace("%", "%%")}'
        for key in sorted(value)
    )
    sealing = f"%s{'' if is_timed else '%s'}{{{','.join(parts)}}}"
    named = (event.player, event.paw) if isinstance(event, Rolled) else (None, None)
    return _Body(type(event), vars(event), sealing, *named)


_remembered = lru_cache(1024)(_body)
