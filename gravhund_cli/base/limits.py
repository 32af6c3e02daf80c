"""The limits of logs and rulesets, and the kinds of value that they hold, as the schemas publish
them."""

from typing import Annotated, Any

MAX_NUMBER = 1_000_000
MAX_PIPS = 20
MAX_FIELDS = 200
MAX_SPAN = 50
MAX_NAME = 40
MAX_TEXT = 1000
MAX_RULE_TEXT = 200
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


def _shaped(name: str, *, never: str, **keywords: Any) -> Schema:
    """Returns the schema of a named kind of text, by what it must `never` hold.

    A pattern for the whole text would not do, since in some dialects `$` lets a last newline pass.
    """
    return Schema(shape=name, **{"not": {"type": "string", "pattern": never}}, **keywords)


def _colour_word(name: str, *reserved: str) -> Schema:
    never = f"[^{_LETTERS}-]|^-|^({'|'.join(reserved)})$"
    return _shaped(name, never=never, minLength=1, maxLength=20)


_LETTERS = "a-zß-öø-\u024f\u1e00-\u1eff"  # Latin, with accents
_CONTROLS = r"[\x00-\x1f\x7f-\x9f]"
_CLOCK = "([01][0-9]|2[0-3]):[0-5][0-9]"
_DATE = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_RFC_3339 = rf"^{_DATE}[Tt]{_CLOCK}:([0-5][0-9]|60)(\.[0-9]+)?([Zz]|[+-]{_CLOCK})$"

Number = Annotated[int, Schema(minimum=0, maximum=MAX_NUMBER)]
Pips = Annotated[int, Schema(minimum=1, maximum=MAX_PIPS)]
FieldNumber = Annotated[int, Schema(minimum=1, maximum=MAX_FIELDS)]
Pieces = Annotated[int, Schema(minimum=0, maximum=20)]
Text = Annotated[str, _shaped("text", never=_CONTROLS, maxLength=MAX_TEXT)]
Name = Annotated[str, _shaped("name", never=_CONTROLS, minLength=1, maxLength=MAX_NAME)]
RuleText = Annotated[str, _shaped("words", never=_CONTROLS, minLength=1, maxLength=MAX_RULE_TEXT)]
Timestamp = Annotated[str, _shaped("timestamp", never="\n", pattern=_RFC_3339, format="date-time")]
Hash = Annotated[str, _shaped("hash", never="[^0-9a-f]", minLength=64, maxLength=64)]

_COLOUR = _colour_word("colour", "blank", "unknown", "tom", "ukendt")
Colour = Annotated[str, _COLOUR]
Paw = Annotated[str, _colour_word("paw", "unknown", "tom", "ukendt")]
Field = Annotated[str, _colour_word("field", "tom", "ukendt")]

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
    Schema(propertyNames={"type": "string", **_shaped("key", never="[^ -~]").keywords}),
]

MAX_LOG_BYTES = 16 * 1024 * 1024
MAX_EVENTS = 20_000
MAX_EVENT_BYTES = 64 * 1024
MAX_DEPTH = 16
