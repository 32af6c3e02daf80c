"""What the colours of a set look like. Nothing depends on this alone: letters say the same."""

from collections.abc import Sequence
from functools import cache

from gravhund_cli.base.words import find_word

# For a terminal, and for a page. Black and white stay the terminal's own, or one would vanish.
_COLOURS: dict[str, tuple[str | int | None, str]] = {
    "rød": ("red", "#d1432f"),
    "blå": (33, "#2f6fc4"),
    "grøn": ("green", "#2f8f4e"),
    "gul": (178, "#f2c230"),
    "brun": (130, "#96592b"),
    "sort": (None, "#37322f"),
    "hvid": (None, "#ffffff"),
    "grå": (245, "#a3a6ab"),
    "lilla": ("magenta", "#8a4fb8"),
    "orange": (208, "#f08a24"),
    "turkis": ("cyan", "#33bdb5"),
    "pink": (205, "#f07fb2"),
    "lyserød": (218, "#f7b1cb"),
    "lyseblå": (117, "#96cdf2"),
    "lysegrøn": (120, "#a4dc85"),
    "mørkeblå": (26, "#1e3f87"),
    "mørkegrøn": (28, "#1c5c34"),
    "beige": (180, "#e0c9a0"),
}
_SPARE = ("#7b6fb0", "#c9873d", "#4a9c9c", "#b85c7c")


@cache
def terminal_colour(colour: str) -> str | int | None:
    """Returns the terminal's name or number for a colour, or None to leave the text as it is."""
    known = find_word(colour, _COLOURS)
    return _COLOURS[known][0] if known else None


def page_colour(colour: str, colours: Sequence[str]) -> str:
    """Returns a colour's CSS value. An unknown one gets a spare, by its place among `colours`."""
    known = find_word(colour, _COLOURS)
    return _COLOURS[known][1] if known else _SPARE[colours.index(colour)]


def ink_on(background: str) -> str:
    """Returns near-black or white, whichever shows better on the background."""
    red, green, blue = bytes.fromhex(background[1:])
    return "#1d1712" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
