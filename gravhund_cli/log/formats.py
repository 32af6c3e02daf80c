"""From a line of any format to the one model, and back to the lowest format that fits.

A format is its frozen schema, `schemas/formats/N.schema.json`. A line is in the format that it
names, and in format 1 if it names none.
"""

from dataclasses import fields
from functools import cache, partial
from typing import Any

from gravhund_cli.base.messages import Fault
from gravhund_cli.base.schema import fast_validator, first_fault
from gravhund_cli.engine.rules import HOUSE_RULES, Rules, value_to_json
from gravhund_cli.engine.setup import Player
from gravhund_cli.engine.table_rules import Placement
from gravhund_cli.log.events import EVENT_CLASSES, Event, GameEnded

FIRST_FORMAT_OF = {name: getattr(kind, "format", 1) for name, kind in EVENT_CLASSES.items()}
NEWEST = max(*FIRST_FORMAT_OF.values(), *(setting.format for setting in HOUSE_RULES.values()))

_NAMING_THEIR_FORMAT = {name for name, kind in EVENT_CLASSES.items() if hasattr(kind, "format")}
_format_1 = cache(partial(fast_validator, "formats/1"))
_LAST_KEYS = ("at", "meta", "hash")


def schema_fault(value: Any) -> Fault | None:
    """Returns the first way in which a line's value breaks the schema of its format, or None."""
    kind = value.get("type") if type(value) is dict else None
    if type(kind) is not str or kind not in EVENT_CLASSES:
        return first_fault(value, "event")
    if kind not in _NAMING_THEIR_FORMAT:
        return None if _format_1(kind)(value) else first_fault(value, "formats/1", kind)
    named, first = value.get("format"), FIRST_FORMAT_OF[kind]
    number = named if type(named) is int and first < named <= NEWEST else first
    return first_fault(value, f"formats/{number}", kind)


def event_from_json(data: dict[str, Any]) -> Event:
    """Builds an event from JSON that has passed the schema."""
    if "rules" in data:
        players = tuple(Player(**player) for player in data["players"])
        data = {**data, "players": players, "rules": Rules.from_json(data["rules"])}
    elif "dogs" in data:
        data = {**data, "dogs": tuple(Placement(**dog) for dog in data["dogs"])}
    return EVENT_CLASSES[data["type"]](**data)


def event_to_json(event: Event) -> dict[str, Any]:
    """Returns the event as a log holds it, in the lowest format that fits and with its keys in
    reading order."""
    keys = sorted((field.name for field in fields(event)), key=_LAST_KEYS.__contains__)
    is_a_claim = isinstance(event, GameEnded)  # its null says that the game was given up
    data = {
        key: value
        for key in keys
        if (value := getattr(event, key)) is not None or (is_a_claim and key == "winner")
    }
    if "dogs" in data:
        data["dogs"] = value_to_json(data["dogs"])
    if "rules" in data:
        data["players"] = list(map(value_to_json, data["players"]))
        data["rules"] = data["rules"].to_json()
    if "format" in data:
        lower = range(FIRST_FORMAT_OF[event.type], NEWEST)
        fits = (
            n for n in lower if fast_validator(f"formats/{n}", event.type)({**data, "format": n})
        )
        data["format"] = next(fits, NEWEST)
    return data
