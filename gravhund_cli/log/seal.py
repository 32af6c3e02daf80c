"""The chain of hashes that shows an edit, and the fingerprint that sums it up."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import orjson

FINGERPRINT_DIGITS = 20


def canonical(value: Any) -> bytes:
    """RFC 8785. With whole numbers only, and keys of Latin letters, that is sorted JSON."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def hash_of(previous: str, content: dict[str, Any]) -> str:
    """`content` is an event as parsed, without its `hash`."""
    return sha256(previous.encode() + canonical(content)).hexdigest()


def sealed_lines(previous: str, contents: Iterable[dict[str, Any]]) -> bytes:
    lines = []
    for content in contents:
        previous = hash_of(previous, content)
        lines.append(orjson.dumps({**content, "hash": previous}) + b"\n")
    return b"".join(lines)
