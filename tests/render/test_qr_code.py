"""The QR code is read back from pictures of a light and a dark terminal."""

import pyte
import pytest
import zxingcpp
from PIL import Image, ImageDraw

from gravhund_cli.render.qr_code import code_for_a_terminal

LONGEST = "http://192.168.178.123:65535/?key=0123456789abcd-_"
LIGHT, DARK = ("black", "white"), ("silver", "black")
WIDTH, HEIGHT = 6, 12
INK = {" ": None, "▀": (0, 6), "▄": (6, 12), "█": (0, 12)}


def picture(lines, theme):
    """What a terminal of 80 columns shows, with the ink and the paper of that theme."""
    screen = pyte.Screen(80, len(lines) + 2)
    pyte.Stream(screen).feed("\r\n".join(["", *lines]))
    image = Image.new("RGB", (80 * WIDTH, screen.lines * HEIGHT), theme[1])
    pen = ImageDraw.Draw(image)
    for row, cells in screen.buffer.items():
        for column, cell in cells.items():
            ink, paper = (
                usual if chosen == "default" else f"#{chosen}"
                for usual, chosen in zip(theme, (cell.fg, cell.bg), strict=True)
            )
            left, top = column * WIDTH, row * HEIGHT
            pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), paper)
            if span := INK[cell.data]:
                pen.rectangle((left, top + span[0], left + WIDTH - 1, top + span[1] - 1), ink)
    return image


def read(image):
    """As a phone that reads no negative."""
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


@pytest.mark.parametrize("needs_ascii", [False, True])
@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_the_code_reads_on_any_theme_and_has_a_border_of_four(theme, needs_ascii):
    image = picture(code_for_a_terminal(LONGEST, has_colour=True, needs_ascii=needs_ascii), theme)
    assert read(image) == [LONGEST]
    square = WIDTH * (2 if needs_ascii else 1)
    diagonal = [image.getpixel((n * square, HEIGHT + n * square)) for n in range(5)]
    assert diagonal == [(255, 255, 255)] * 4 + [(0, 0, 0)]


def test_without_colour_it_reads_on_a_dark_terminal_alone():
    lines = code_for_a_terminal(LONGEST, has_colour=False, needs_ascii=False)
    assert (read(picture(lines, DARK)), read(picture(lines, LIGHT))) == ([LONGEST], [])
