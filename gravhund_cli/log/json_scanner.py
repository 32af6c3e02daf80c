"""Splits a log's text into JSON values: one a line, pretty-printed, or all in one array."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from gravhund_cli.base.decoding import Decoded
from gravhund_cli.base.findings import Damage, TornTail
from gravhund_cli.base.limits import MAX_DEPTH, MAX_EVENT_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import shorten

ScannedValue = tuple[int, Any, Message | None]
"""A line number, the value that starts there, and a flaw that parsing would have hidden."""

_GAP = re.compile(r"[ \t\r\n]*")
_REST_OF_LINE = re.compile(r"[ \t\r]*(?:\n|\Z)")
_BRACKET_OR_STRING = re.compile(r'[\[\]{}]|"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LONGEST_NUMBER = 18


class _Flaw(Exception):
    """Well-formed JSON that no event may hold."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _Flaw(Message("faults.repeated_key", key=shorten(key)))
            seen.add(key)
    return value


def _decimal(text: str) -> NoReturn:
    raise _Flaw(Message("faults.type.integer", value=shorten(text)))


def _integer(text: str) -> int:
    return int(text) if len(text) <= _LONGEST_NUMBER else _decimal(text)


def _constant(text: str) -> NoReturn:
    raise json.JSONDecodeError("not JSON", text, 0)


_STRICT = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_decimal, parse_int=_integer, parse_constant=_constant
)
_LENIENT = json.JSONDecoder(
    parse_int=lambda text: int(text[:_LONGEST_NUMBER]), parse_constant=_constant
)


class Scanner:
    """Yields a text's JSON values in order, and raises `Damage` where it stops being JSON."""

    def __init__(self, decoded: Decoded) -> None:
        self._text = decoded.text
        self._intact_until = len(self._text) if decoded.damaged_at is None else decoded.damaged_at
        self._position = 0
        self._line = 1
        self._in_array = False
        self.is_json_lines = True

    def __iter__(self) -> Iterator[ScannedValue]:
        self._move_to(0)
        if self._take("["):
            self._in_array, self.is_json_lines = True, False
            yield from self._array()
        while self._position < len(self._text):
            if self._in_array:
                raise self._not_json()
            yield self._entry()

    def _array(self) -> Iterator[ScannedValue]:
        if self._take("]"):
            return
        yield self._entry()
        while self._take(","):
            yield self._entry()
        if not self._take("]"):
            raise self._not_json()

    def _take(self, mark: str) -> bool:
        found = self._text.startswith(mark, self._position)
        if found:
            self._move_to(self._position + 1)
        return found

    def _move_to(self, position: int) -> None:
        gap = _GAP.match(self._text, position)
        assert gap  # it may be empty
        self._line += self._text.count("\n", self._position, gap.end())
        self._position = gap.end()

    def _entry(self) -> ScannedValue:
        # The parser sees no more than one event may be, so a huge value costs nothing.
        window = self._text[self._position : self._position + MAX_EVENT_BYTES + 1]
        try:
            value, length, flaw = _parse(window)
        except RecursionError:
            raise Damage(self._line, "too_large", "depth", limit=MAX_DEPTH) from None
        except json.JSONDecodeError as error:
            raise self._unparsed(window, error) from None
        source, end = window[:length], self._position + length
        self._check_limits(source)
        if end > self._intact_until:
            raise self._not_json()
        if "\n" in source:
            self.is_json_lines = False
        elif not (self._in_array or _REST_OF_LINE.match(self._text, end)):
            # A crash may leave zeros after a whole event, but nothing else. Other junk is damage,
            # or confirmed rolls could be dropped as a torn tail.
            self.is_json_lines &= not self._text[end:].strip("\0")
            raise self._not_json()
        line = self._line
        self._move_to(end)
        return line, value, flaw or _lone_surrogate(source, value)

    def _check_limits(self, source: str) -> None:
        if len(source.encode()) > MAX_EVENT_BYTES:
            raise Damage(self._line, "too_large", "event", limit=MAX_EVENT_BYTES // 1024)
        if source.count("[") + source.count("{") > MAX_DEPTH and _depth(source) > MAX_DEPTH:
            raise Damage(self._line, "too_large", "depth", limit=MAX_DEPTH)

    def _unparsed(self, window: str, error: json.JSONDecodeError) -> Damage:
        """Returns the damage for an event that did not parse, on the line where it went wrong."""
        first_line = window.partition("\n")[0]
        is_pretty = first_line.strip() == "{"
        if not (is_pretty or self._in_array):
            self._check_limits(first_line)
            return self._not_json()
        cut_by_window = error.msg.startswith("Unterminated") or error.pos > MAX_EVENT_BYTES - 6
        self._check_limits(window if cut_by_window else window[: error.pos])
        lines_in = window.rstrip().count("\n", 0, error.pos) if is_pretty else 0
        return self._not_json(lines_in)

    def _not_json(self, lines_in: int = 0) -> Damage:
        """Returns the damage at this position: a torn tail if no line follows."""
        newline = self._text.find("\n", self._position)
        is_last = self.is_json_lines and newline < 0
        line_end = len(self._text) if newline < 0 else newline
        is_text = self._intact_until >= line_end and "\0" not in self._text[:line_end]
        kind = TornTail if is_last else Damage
        return kind(self._line + lines_in, "not_json", "syntax" if is_text else "not_text")


def _parse(window: str) -> tuple[Any, int, Message | None]:
    """Returns the value that the text begins with, its length, and any flaw in it."""
    try:
        return *_STRICT.raw_decode(window), None
    except _Flaw as flaw:  # other damage on the line ranks above it, so parse on
        return *_LENIENT.raw_decode(window), flaw.args[0]


def _lone_surrogate(source: str, value: Any) -> Message | None:
    if _ESCAPED_SURROGATE.search(source):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            return Message("faults.lone_surrogate")
    return None


def _depth(source: str) -> int:
    depth = deepest = 0
    for token in _BRACKET_OR_STRING.findall(source):
        if token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth -= 1
        deepest = max(deepest, depth)
    return deepest
