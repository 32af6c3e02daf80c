"""Writes the published schemas. Run: python schemas/generate.py"""

import json
from itertools import combinations
from pathlib import Path
from types import GenericAlias
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from gravhund_cli.engine.board import FIELD_WORDS
from gravhund_cli.engine.rules import ADOPTABLE, HOUSE_RULES, QUESTIONS, HouseRules
from gravhund_cli.log.events import EVENT_CLASSES, BaseEvent
from gravhund_cli.log.formats import NEWEST
from gravhund_cli.rulesets.model import RulesetFile

Json = dict[str, Any]

FROZEN = 4
"""The formats up to this one are released."""

FOLDER = Path(__file__).parent
DIALECT = "https://json-schema.org/draft/2020-12/schema"
BASES = (BaseEvent, HouseRules)
NULLABLE = ("spans",)


def definitions(*classes: type) -> Json:
    """pydantic's schemas for the classes and their parts, closed to unknown keys and to null."""
    found = pydantic_definitions(*classes)
    for definition in list(found.values()):
        del definition["title"]
        definition["additionalProperties"] = False
        definition["description"] = " ".join(definition.get("description", "").split())
        for key, schema in definition["properties"].items():
            schema.pop("default", None)
            schema.pop("title", None)
            if "const" in schema:  # some releases of pydantic say it twice
                schema.pop("enum", None)
            if "anyOf" in schema and key not in NULLABLE:
                forms = [form for form in schema.pop("anyOf") if form != {"type": "null"}]
                schema.update({"anyOf": forms} if len(forms) > 1 else forms[0])
            if "description" in schema:
                schema["description"] = " ".join(schema["description"].split())
        name_shapes(definition, found)
    found["Special"]["oneOf"] = [
        {"required": [key]} for key in ("miss_turns", "move", "roll_again")
    ]
    limit_own_rules(found)
    return found


def never(title: str, *together: Json) -> Json:
    return {"title": title, "not": {"allOf": list(together)}}


def given(*keys: str) -> Json:
    return {"anyOf": [{"required": [key]} for key in keys]}


def among(key: str, *values: str) -> Json:
    return {"required": [key], "properties": {key: {"enum": list(values)}}}


def under(key: str, schema: Json) -> Json:
    return {"required": [key], "properties": {key: {"type": "object", **schema}}}


def only_for_objects(schema: Json, *limits: Json) -> None:
    """Adds the limits, so that a value that is no object has one fault and not five."""
    schema |= {"if": {"type": "object"}, "then": {"allOf": list(limits)}}


def limit_own_rules(found: Json) -> None:
    """Adds the limits that tie an own rule's keys together. Each is worded by its title."""

    when, then = found["When"], found["Then"]
    effects = [key for key in then["properties"] if key != "who"]
    not_with_pips = ["who", *(key for key in effects if key not in ("add_pips", "turn"))]
    moves = [{"allOf": [given(a), given(b)]} for a, b in combinations(("move", "go_to", "swap"), 2)]
    others = {"not": among("who", "others", "first", "last", "beside")}
    only_for_objects(
        when,
        given(*when["properties"]),
        never("in_a_row_alone", given("in_a_row"), {"not": given("rolled")}),
    )
    only_for_objects(
        then,
        given(*effects),
        never("pips_and_more", given("add_pips"), given(*not_with_pips)),
        never("two_moves", {"anyOf": moves}),
        never("swap_with_whom", given("swap"), {"not": among("who", "first", "last")}),
        never("miss_and_again", given("miss_turns"), among("turn", "again"), others),
    )
    after_the_move = under("when", given("paw", "beside"))
    only_for_objects(
        found["OwnRule"],
        given("then", "text"),
        never("then_without_when", given("then"), {"not": given("when")}),
        never("pips_too_late", under("then", given("add_pips")), after_the_move),
    )


def limit_decisions(decided: Json, placement: Json) -> None:
    """Adds the limits that give a `decided` one of its three shapes."""
    decided["allOf"] = [
        given("rule", "winner"),
        never(
            "rule_and_player", given("rule", "player"), {"not": {"required": ["rule", "player"]}}
        ),
        never("winner_and_more", given("winner"), given("dogs", "turn")),
    ]
    only_for_objects(placement, given("front", "pieces"))


def pydantic_definitions(*classes: type) -> Json:
    config = ConfigDict(use_attribute_docstrings=True)
    together: Any = GenericAlias(tuple, (*classes, *BASES))
    found: Json = TypeAdapter(together, config=config).json_schema()["$defs"]
    for base in BASES:  # pydantic does not pass a description on to a subclass
        inherited = found.pop(base.__name__)["properties"]
        for definition in found.values():
            if inherited.keys() <= definition["properties"].keys():
                for key, schema in inherited.items():
                    definition["properties"][key] = schema | definition["properties"][key]
    return found


def name_shapes(schema: Any, found: Json) -> None:
    """Moves each named kind of text to `$defs`, and leaves a reference."""
    if isinstance(schema, dict) and (name := schema.pop("shape", None)):
        shape = {key: schema.pop(key) for key in list(schema) if key != "description"}
        found[name] = {"title": name, **shape}
        schema["$ref"] = f"#/$defs/{name}"
    elif isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            name_shapes(part, found)


def when(key: str, value: str | int, then: Json) -> Json:
    return {"if": {"properties": {key: {"const": value}}, "required": [key]}, "then": then}


def newest_format() -> Json:
    """For the lines that name their format. All others are in format 1 for good."""
    kinds = {name: kind for name, kind in EVENT_CLASSES.items() if hasattr(kind, "format")}
    found = definitions(*kinds.values())
    events = {name: found.pop(kind.__name__) for name, kind in kinds.items()}
    for event in events.values():
        event["required"] = ["seq", "type", "format", *event.get("required", ())]
        event["properties"]["format"] = {"const": NEWEST, "type": "integer"}
    events["adopted"]["allOf"] = [
        when("rule", rule, {"properties": {"value": found["Rules"]["properties"][rule]}})
        for rule in ADOPTABLE
    ]
    other_rule = {"not": among("rule", "own_rules")}
    events["adopted"]["allOf"].append(never("nothing_to_count", given("keep_counts"), other_rule))
    limit_decisions(events["decided"], found["Placement"])
    always_written = [key for key, setting in HOUSE_RULES.items() if setting.format == 1]
    found["Rules"]["required"] += [*always_written, "readings"]
    found["Readings"]["required"] = list(QUESTIONS)
    return {
        "$schema": DIALECT,
        "title": f"An event in a gravhund log, format {NEWEST}",
        "description": "One line of the log. docs/log-format.md lists the checks beyond these.",
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"enum": list(events)}},
        "allOf": [when("type", name, {"$ref": f"#/$defs/{name}"}) for name in events],
        "$defs": events | found,
    }


def event_schema(formats: list[Json]) -> Json:
    """Format 1, with each later one beside it for the lines that name that."""
    schema = formats[0]
    for number, later in enumerate(formats[1:], start=2):
        name, kinds = f"format_{number}", later["properties"]["type"]["enum"]
        inner = json.loads(json.dumps(later).replace('"#/$defs/', f'"#/$defs/{name}/$defs/'))
        del inner["$schema"]
        earlier = {key: schema[key] for key in ("properties", "allOf")}
        schema = schema | {
            "title": f"An event in a gravhund log, format 1 to {number}",
            "properties": {
                "type": {"enum": [*dict.fromkeys(earlier["properties"]["type"]["enum"] + kinds)]}
            },
            "allOf": [when("format", number, {"$ref": f"#/$defs/{name}"}) | {"else": earlier}],
            "$defs": schema["$defs"] | {name: inner},
        }
    return schema


def ruleset_schema() -> Json:
    found = definitions(RulesetFile)
    found["BoardFile"]["oneOf"] = [{"required": [form]} for form in ("lanes", "track", "fields")]
    ruleset = found.pop("RulesetFile")
    # An editor sees the file as it is typed, before the reader has tidied it.
    found["field"] = {"anyOf": [found["field"], {"enum": list(FIELD_WORDS)}]}
    readings = ruleset["properties"]["readings"]
    ruleset["properties"]["readings"] = {"anyOf": [readings, {"type": "null"}]}
    return {"$schema": DIALECT, "title": "A gravhund ruleset file", **ruleset, "$defs": found}


def strict(schema: Any) -> Any:
    """The same schema, as ajv's strict mode wants it: a key that is required is also named, and
    no `format` needs a plug-in. A timestamp has its pattern."""
    if isinstance(schema, list):
        return [strict(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.keys() == {"required"}:
        return {**schema, "properties": dict.fromkeys(schema["required"], True)}
    return {
        key: strict(part) for key, part in schema.items() if (key, part) != ("format", "date-time")
    }


def schema_files() -> dict[str, str]:
    """A frozen format is read, and never written."""
    paths = (FOLDER / "formats" / f"{number}.schema.json" for number in range(1, FROZEN + 1))
    formats = [json.loads(path.read_bytes()) for path in paths]
    schemas = {"ruleset.schema.json": strict(ruleset_schema())}
    if NEWEST > FROZEN:
        formats.append(newest_format())
        schemas[f"formats/{NEWEST}.schema.json"] = formats[-1]
    schemas["event.schema.json"] = strict(event_schema(formats))
    return {name: json.dumps(schema, indent=2) + "\n" for name, schema in schemas.items()}


if __name__ == "__main__":
    for name, text in schema_files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
