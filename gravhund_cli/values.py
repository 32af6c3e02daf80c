"""The kinds of value that logs and rulesets hold, with the limits that the schemas publish."""

from typing import Annotated, Any

MAX_NUMBER = 1_000_000
MAX_PIPS = 20
MAX_FIELDS = 200
MAX_SPAN = 50
MAX_NAME = 40
MAX_TEXT = 1000
MIN_PLAYERS, MAX_PLAYERS = 2, 4


class Schema:
    """JSON Schema keywords for an annotated type.

    pydantic reads them when it writes `schemas/`. Reading a log needs only those files, so a
    roll at the table does not wait for pydantic to load. A `shape` is published once, under
    that name in `$defs`.
    """

    def __init__(self, **keywords: Any) -> None:
        self.keywords = keywords

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: Any) -> dict[str, Any]:
        return {**handler(core_schema), **self.keywords}


def _shaped(name: str, pattern: str, *reserved: str, **keywords: Any) -> Schema:
    """In some regex dialects `$` matches before a last newline, so that is ruled out apart."""
    newline = {"pattern": r"\n"}
    never = {"anyOf": [newline, {"enum": list(reserved)}]} if reserved else newline
    return Schema(shape=name, pattern=f"^{pattern}$", **{"not": never}, **keywords)


_LETTER = "a-zß-öø-\u024f\u1e00-\u1eff"  # Latin, with accents
_WORD = f"[{_LETTER}][{_LETTER}-]*"
_ONE_LINE = r"[^\x00-\x1f\x7f-\x9f]*"
_CLOCK = "([01][0-9]|2[0-3]):[0-5][0-9]"
_DATE = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_RFC_3339 = rf"{_DATE}[Tt]{_CLOCK}:([0-5][0-9]|60)(\.[0-9]+)?([Zz]|[+-]{_CLOCK})"

Number = Annotated[int, Schema(minimum=0, maximum=MAX_NUMBER)]
Pips = Annotated[int, Schema(minimum=1, maximum=MAX_PIPS)]
FieldNumber = Annotated[int, Schema(minimum=1, maximum=MAX_FIELDS)]
Text = Annotated[str, _shaped("text", _ONE_LINE, maxLength=MAX_TEXT)]
Name = Annotated[str, _shaped("name", _ONE_LINE, minLength=1, maxLength=MAX_NAME)]
Timestamp = Annotated[str, _shaped("timestamp", _RFC_3339, format="date-time")]
Hash = Annotated[str, _shaped("hash", "[0-9a-f]{64}")]

_COLOUR = _shaped("colour", _WORD, "blank", "unknown", "tom", "ukendt", maxLength=20)
Colour = Annotated[str, _COLOUR]
Paw = Annotated[str, _shaped("paw", _WORD, "unknown", "tom", "ukendt", maxLength=20)]
Field = Annotated[str, _shaped("field", _WORD, "tom", "ukendt", maxLength=20)]

Colours = Annotated[
    tuple[Colour, ...], Schema(minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS, uniqueItems=True)
]
Lane = Annotated[tuple[Field, ...], Schema(minItems=1, maxItems=MAX_FIELDS)]
Lanes = Annotated[
    dict[str, Lane],
    Schema(
        propertyNames={"type": "string", **_COLOUR.keywords},
        minProperties=MIN_PLAYERS,
        maxProperties=MAX_PLAYERS,
    ),
]
Meta = Annotated[
    dict[str, Text],
    Schema(propertyNames={"type": "string", **_shaped("key", "[ -~]*").keywords}),
]
