"""The chain of hashes that shows an edit, and the fingerprint that sums it up."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import orjson

FINGERPRINT_DIGITS = 20


def canonical(value: Any) -> bytes:
    """Returns the value in the form of RFC 8785. With whole numbers and Latin keys only, that is
    sorted JSON."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def hash_of(previous: str, content: dict[str, Any]) -> str:
    """Returns an event's hash, from the previous event's and its own `content` without `hash`."""
    return sha256(previous.encode() + canonical(content)).hexdigest()


def sealed_lines(previous: str, contents: Iterable[dict[str, Any]]) -> bytes:
    """Returns the events as lines of a log, each with its hash, going on from the `previous`
    one."""
    lines = []
    for content in contents:
        previous = hash_of(previous, content)
        lines.append(orjson.dumps({**content, "hash": previous}) + b"\n")
    return b"".join(lines)
