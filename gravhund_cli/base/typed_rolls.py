"""A roll as people write it, at the prompt or in a score sheet: `4`, `firer gul`, `4 til 9`."""

import re
from typing import NamedTuple

from gravhund_cli.base import spelling

_THROW = re.compile(
    r"(?P<pips>(?:en )?[^ ]+?)(?: (?:øjne|øje|oejne|pips?))?"
    r"(?: (?:til|to) (?:felt |field )?(?P<landed>[^ ]+))?"
    r"(?: (?P<paw>[^ ]+))?"
)


class TypedRoll(NamedTuple):
    pips: int
    paw: str | None = None
    """As typed: only the board can tell whether it is a colour."""
    landed: int | None = None


def parse_roll(text: str) -> TypedRoll | None:
    spaced = re.sub(r"[()]|, ", " ", text)
    match = _THROW.fullmatch(spelling.fold(spaced))
    if not match:
        return None
    pips, landed = spelling.number(match["pips"]), spelling.number(match["landed"] or "")
    paw = match["paw"]
    if pips is None or (match["landed"] and landed is None):
        return None
    if paw and (paw == "til" or spelling.number(paw) is not None or paw[0].isdigit()):
        return None
    return TypedRoll(pips, paw, landed)
