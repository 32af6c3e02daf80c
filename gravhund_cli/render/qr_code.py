"""An address as a QR code, for a terminal and for a page. Both are dark on light, with a border."""

from itertools import zip_longest

import segno

# These colours are from the part of the palette that no terminal's theme changes.
_IN_BLACK, _ON_BLACK, _ON_WHITE = "\x1b[38;5;16m", "\x1b[48;5;16m", "\x1b[48;5;231m"
_AS_BEFORE = "\x1b[0m"
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def code_for_a_terminal(address: str, *, has_colour: bool, needs_ascii: bool) -> list[str]:
    """Returns the code's lines. Without colour, they are drawn for a dark terminal."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter()]
    if needs_ascii and has_colour:  # spaces leave no gaps, as letters would
        squares = f"{_ON_WHITE}  ", f"{_ON_BLACK}  "
        return ["".join(squares[is_dark] for is_dark in row) + _AS_BEFORE for row in rows]
    if needs_ascii:
        return ["".join("  " if is_dark else "##" for is_dark in row) for row in rows]
    inked = rows if has_colour else [[1 - is_dark for is_dark in row] for row in rows]
    pairs = zip_longest(inked[::2], inked[1::2], fillvalue=inked[0])
    lines = ["".join(_HALVES[half] for half in zip(*pair, strict=True)) for pair in pairs]
    return [_IN_BLACK + _ON_WHITE + line + _AS_BEFORE for line in lines] if has_colour else lines


def code_for_a_page(address: str) -> str:
    """Returns the code as a `data:` address of a picture."""
    return segno.make_qr(address).svg_data_uri(scale=6, light="white")
