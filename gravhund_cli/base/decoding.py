"""Bytes to text, for files as editors and spreadsheets really save them."""

from math import inf
from typing import NamedTuple

_ENCODINGS = ["utf_8", "cp1252"]
# These spell digits and line ends with zero bytes. In a short text without any, they only mislead.
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


class Decoded(NamedTuple):
    """A file's text, and where it first stops being text."""

    text: str
    damaged_at: int | None = None
    """The index in `text` of the first character that the bytes did not spell."""

    def line_at(self, index: int) -> int:
        return self.text.count("\n", 0, index) + 1


def encoding_of(data: bytes) -> str:
    """Returns the likeliest of the encodings that we read, or UTF-8 if none fits."""
    from charset_normalizer import from_bytes  # a log spelt as we write it should not wait for it

    may_be_wide = b"\0" in data
    best = from_bytes(
        data,
        cp_isolation=_ENCODINGS + _WIDE_ENCODINGS if may_be_wide else _ENCODINGS,
        # With next to no sample, the first encoding that fits every byte wins. Judged by its looks,
        # UTF-8 with an emoji or a minus sign can lose to Windows-1252.
        chunk_size=512 if may_be_wide else 1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    return best.encoding if best else "utf_8"


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Returns the text without any byte order mark. It never fails: the caller reports damage."""
    encoding = encoding or encoding_of(data)
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        intact = decode(data[: error.start], encoding).text
        return Decoded(data.decode(encoding, "replace").removeprefix("\ufeff"), len(intact))
