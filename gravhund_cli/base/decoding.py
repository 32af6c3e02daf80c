"""Bytes to text, for files as editors and spreadsheets really save them."""

import codecs
import re
from typing import NamedTuple

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UNMARKED_UTF16 = (
    (re.compile(rb"(?:[^\0]\0){4}"), "utf-16-le"),
    (re.compile(rb"(?:\0[^\0]){4}"), "utf-16-be"),
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    damaged_at: int | None = None
    """The index in `text` of the first character that the bytes did not spell."""

    def line_at(self, index: int) -> int:
        return self.text.count("\n", 0, index) + 1


def decode(data: bytes) -> Decoded:
    """Never fails: the caller reports damage, since it knows what a line is."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return _decode_as(data[len(mark) :], encoding)
    for pattern, encoding in _UNMARKED_UTF16:
        if pattern.match(data):
            return _decode_as(data, encoding)
    as_utf8 = _decode_as(data, "utf-8")
    # One good letter beyond ASCII shows that the file is UTF-8, and the bad bytes are damage.
    if as_utf8.damaged_at is None or not data.decode("utf-8", "ignore").isascii():
        return as_utf8
    return _decode_as(data, "cp1252")


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        intact = data[: error.start].decode(encoding)
        return Decoded(data.decode(encoding, "replace"), encoding, len(intact))
