"""Bytes to text, for files as editors and spreadsheets really save them."""

from math import inf
from typing import NamedTuple


class Decoded(NamedTuple):
    """A file's text, and where it first stops being text."""

    text: str
    damaged_at: int | None = None
    """The index in `text` of the first character that the bytes did not spell."""

    def line_at(self, index: int) -> int:
        return self.text.count("\n", 0, index) + 1


def encoding_of(data: bytes, code_page: str = "cp1252") -> str:
    """Returns UTF-16 or UTF-32 by a byte order mark, else UTF-8 if it fits, else the code page."""
    from charset_normalizer import from_bytes  # a log spelt as we write it should not wait for it

    best = from_bytes(
        data,
        cp_isolation=["utf_8", code_page, "utf_16", "utf_32"],
        # With next to no sample, the first encoding that fits every byte wins. Judged by its looks,
        # UTF-8 with an emoji or a minus sign can lose to Windows-1252.
        chunk_size=1,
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
