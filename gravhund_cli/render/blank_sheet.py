"""An empty score sheet: a workbook that `import` reads back, or a page to print."""

import io
import json
from collections.abc import Callable
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Border, Font, Side

from gravhund_cli.clauses.rules import house_rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.game.game import Game
from gravhund_cli.importer.model import SETUP_PAGE
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.render.html.page import TEMPLATES
from gravhund_cli.rulesets.loader import STANDARD, load_rules
from gravhund_cli.text.voice import Voice

ROUNDS_TO_TYPE = 40
ROUNDS_TO_PRINT = 20
_LONGEST_PIECE = 8000  # a cell holds 32,767 characters


def _contents(voice: Voice, setup: Setup, has_names: bool) -> dict[str, Any]:
    """Returns the texts for a workbook or a page. The starting player is named first."""
    seats = list(setup.names)
    start = seats.index(setup.first)
    clockwise = seats[start:] + seats[:start]
    return {
        **{key: voice.say(f"sheets.blank.{key}") for key in ("title", "date", "how")},
        "names": [f"{setup.names[c]} ({c})" if has_names else "" for c in clockwise],
        "rules": [voice.say("sheets.blank.rule", rule=rule) for rule in house_rules(setup.rules)],
        "lang": voice.lang,
    }


def as_workbook(voice: Voice, game: Game, has_names: bool) -> bytes:
    """Returns the sheet as an .xlsx file, with the game's set-up on a hidden page for `import`."""
    contents = _contents(voice, game.setup, has_names)
    workbook = openpyxl.Workbook()
    page = workbook.worksheets[0]
    page.title = "Gravhund"
    above = [
        [contents["title"]],
        [contents["date"]],
        [contents["how"]],
        *([rule] for rule in contents["rules"]),
        [],
    ]
    for row in (*above, [None, *contents["names"]], *([n] for n in range(1, ROUNDS_TO_TYPE + 1))):
        page.append(row)
    line = Side(style="thin")
    for index, cells in enumerate(
        page.iter_rows(min_row=len(above) + 1, max_col=len(contents["names"]) + 1)
    ):
        for cell in cells:
            cell.border = Border(line, line, line, line)
            cell.alignment = Alignment("center")
            cell.font = Font(bold=index == 0)
            cell.number_format = "@"  # else 6-3 becomes a date
            if isinstance(cell.value, str):
                cell.data_type = "s"  # a name that begins with = is no formula
    page["A1"].font = Font(bold=True, size=14)
    for letter in "BCDE":
        page.column_dimensions[letter].width = 22
    setup = workbook.create_sheet(SETUP_PAGE)
    setup.sheet_state = "hidden"
    header = {key: value for key, value in event_to_json(game.log.header).items() if key != "hash"}
    text = json.dumps(header, separators=(",", ":")).replace(" ", "\\u0020")  # cells are trimmed
    for start in range(0, len(text), _LONGEST_PIECE):
        setup.append([text[start : start + _LONGEST_PIECE]])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def as_page(voice: Voice, game: Game, has_names: bool) -> bytes:
    """Returns the sheet as an HTML page to print."""
    return _page(voice, _contents(voice, game.setup, has_names)).encode()


def empty_page(voice: Voice, home: str) -> str:
    """Returns the page for any four players, with a link `home` that is not printed."""
    rules = load_rules(STANDARD)
    players = tuple(Player(colour, colour) for colour in rules.board.colours)
    return _page(voice, _contents(voice, Setup(players, players[0].colour, rules), False), home)


def _page(voice: Voice, contents: dict[str, Any], home: str | None = None) -> str:
    return TEMPLATES.fill(voice, "sheet", rounds=ROUNDS_TO_PRINT, home=home, **contents)


WRITERS: dict[str, Callable[[Voice, Game, bool], bytes]] = {".xlsx": as_workbook, ".html": as_page}
