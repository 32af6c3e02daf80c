"""Checks a value against a published schema, and says where and why it does not fit."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import jsonschema_rs

from gravhund_cli.base.files import SCHEMAS
from gravhund_cli.base.messages import Fault, KeyPath, Message
from gravhund_cli.base.words import nearest_word, shorten

if TYPE_CHECKING:
    from jsonschema import ValidationError

MOST_FAULTS = 20

_WORDED_AS = {"name": "text", "words": "text", "paw": "colour", "field": "colour"}
_COUNTS = {"minItems", "maxItems", "minProperties", "maxProperties"}


@cache
def published_schema(name: str) -> dict[str, Any]:
    """Returns the schema `event`, `ruleset` or, for one format of the log, `formats/N`."""
    schema: dict[str, Any] = json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
    return schema


def _part(name: str, definition: str | None) -> dict[str, Any]:
    """Returns one definition of a schema as a schema of its own, which is faster and gives clearer
    faults."""
    schema = published_schema(name)
    if definition is None:
        return schema
    return {"$schema": schema["$schema"], "$defs": schema["$defs"], **schema["$defs"][definition]}


@cache
def fast_validator(name: str, definition: str | None = None) -> Callable[[Any], bool]:
    """Returns a function that quickly says whether a value fits the schema, but not why."""
    validator = jsonschema_rs.validator_for(
        _part(name, definition),
        validate_formats=False,
        pattern_options=jsonschema_rs.RegexOptions(),  # no look-around, so no backtracking
    )
    return validator.is_valid


def first_fault(value: object, name: str, definition: str | None = None) -> Fault | None:
    """Returns the first way in which the value does not fit the schema, or None if it fits."""
    if fast_validator(name, definition)(value):
        return None
    return next(schema_faults(value, name, definition), None)


def schema_faults(value: object, name: str, definition: str | None = None) -> Iterator[Fault]:
    """Yields each way in which the value does not fit the schema, or one definition in it.

    `jsonschema` is the authority. It is slow, so it only judges what the fast validator rejects.
    """
    if fast_validator(name, definition)(value):
        return
    errors = list(islice(_judge()(_part(name, definition)).iter_errors(value), MOST_FAULTS))
    # A misspelt key is also a missing one: name the spelling.
    misspelt = [e.absolute_path for e in errors if e.validator == "additionalProperties"]
    for error in errors:
        is_missing = error.validator in ("required", "oneOf", "anyOf")
        is_told_by_const = error.validator == "type" and "const" in error.schema
        if not (is_told_by_const or (is_missing and error.absolute_path in misspelt)):
            yield from _explain(error)


@cache
def _judge() -> Any:
    """Returns the `jsonschema` validator class, made to stop early in a list that is too long."""
    from jsonschema import Draft202012Validator, validators

    def items(validator: Any, wanted: Any, value: Any, schema: dict[str, Any]) -> Any:
        """A list that is too long is wrong already, and going through it could take seconds."""
        checked = value[: schema.get("maxItems")] if isinstance(value, list) else value
        return Draft202012Validator.VALIDATORS["items"](validator, wanted, checked, schema)

    return validators.extend(Draft202012Validator, {"items": items})  # type: ignore[no-untyped-call]


def _explain(error: "ValidationError") -> Iterator[Fault]:
    if error.validator == "anyOf" and error.context[0].validator != "required":
        meant = (each for each in error.context if each.relative_schema_path[0] == 0)
        for each in meant:  # a value, or else null or a word for it, and the value was meant
            yield from _explain(each)
        return
    path: KeyPath = tuple(error.absolute_path)
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "additionalProperties":
        keys = list(schema["properties"])
        for key in islice((key for key in value if key not in keys), MOST_FAULTS):
            nearest = nearest_word(key, keys)
            variant = "misspelt_key" if nearest else "unknown_key"
            yield Fault((*path, key), Message(f"faults.{variant}", nearest=nearest, keys=keys))
        return
    if "propertyNames" in error.relative_schema_path:
        path = (*path, value)
    yield Fault(path, _cause(str(error.validator), schema, value))


def _cause(keyword: str, schema: dict[str, Any], value: Any) -> Message:
    """Returns the message for a value that breaks that keyword of the schema."""
    quoted = quote_json(value)
    match keyword:
        case "required":
            missing = next(key for key in schema["required"] if key not in value)
            return Message("faults.missing_key", key=missing)
        case "type":
            return Message(f"faults.type.{schema['type']}", value=quoted)
        case "enum" | "const":
            choices = [
                quote_json(choice).strip('"') for choice in schema.get("enum") or [schema["const"]]
            ]
            return not_one_of(value, choices)
        case "minimum" | "maximum":
            low, high = schema["minimum"], schema["maximum"]
            return Message("faults.range", value=quoted, low=low, high=high)
        case "minLength" | "maxLength" if schema["title"] != "hash":
            low, high = schema.get("minLength", 1), schema["maxLength"]
            return Message("faults.length", length=len(value), low=low, high=high)
        case "not" if value == 0:
            return Message("faults.not_zero")
        case "not" if "pattern" in schema["not"] and not re.search(
            schema["not"]["pattern"], normalize("NFC", value)
        ):
            return Message("faults.decomposed", value=quoted)
        case "uniqueItems":
            return Message("faults.repeated_item")
        case "oneOf" | "anyOf":
            keys = [form["required"][0] for form in schema[keyword]]
            return Message(
                f"faults.{'one_key_of' if keyword == 'oneOf' else 'any_key_of'}", keys=keys
            )
        case _ if keyword in _COUNTS:
            bound = "too_few" if keyword.startswith("min") else "too_many"
            return Message(f"faults.{bound}", count=len(value), limit=schema[keyword])
    return Message(f"faults.shape.{_WORDED_AS.get(schema['title'], schema['title'])}", value=quoted)


def not_one_of(value: object, choices: list[str]) -> Message:
    """Returns the message for a value that is none of the choices, with any near miss."""
    nearest = nearest_word(str(value), choices)
    return Message("faults.not_one_of", value=quote_json(value), choices=choices, nearest=nearest)


def quote_json(value: object) -> str:
    """Returns the value as short JSON, to quote in a message."""
    return shorten(json.dumps(value, ensure_ascii=False))
