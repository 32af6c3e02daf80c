"""Sample games, and ways to write a sheet, import it and check the log."""

import csv
import io
import json
from pathlib import Path

import openpyxl

from tests.support.running import FIXTURES, events_in, findings_in, gravhund, ok

SHEETS = FIXTURES / "sheets"
EXPECTED_GAME = json.loads((SHEETS / "expected.json").read_bytes())
PLAYERS = ["--player=Alma:rød", "--player=Søren:blå", "--player=Åse:grøn"]
NAMES = {"rød": "Alma", "blå": "Søren", "grøn": "Åse"}
ROLLS = [[NAMES[colour], pips] for colour, pips in EXPECTED_GAME["rolls"]]
SHORT = "Alma:3 Bo:2 Alma:1 Bo:4"
LONGER = "Alma:3 Bo:2 Alma:1 Bo:4 Alma:5 Bo:2"
LINES = "Alma 3\nBo 2\nAlma 1\nBo 4\nAlma 5\nBo 2\n"


def as_text(rows, separator=";"):
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(rows)
    return output.getvalue()


def as_workbook(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        worksheet = workbook.create_sheet()
        for row in rows:
            worksheet.append(row)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def imported(data, *flags):
    Path("sheet").write_bytes(data.encode() if isinstance(data, str) else data)
    has_a_board = any(flag.startswith(("--board", "--fields", "--like")) for flag in flags)
    return gravhund(
        "import", "sheet", "g.jsonl", *flags, *[] if has_a_board else ["--board=standard"]
    )


def assert_is_the_game(result):
    assert result.code == 0, result.err
    game = ok("replay g.jsonl --json").json
    rolls = [[step["player"], step["pips"]] for step in game["steps"]]
    assert {"rolls": rolls, "winner": game["winner"], "dogs": game["dogs"]} == EXPECTED_GAME
    assert findings_in() == []


def rolls_in(log="g.jsonl"):
    header, *events = events_in(log)
    names = {player["colour"]: player["name"] for player in header["players"]}
    return " ".join(
        f"{names[e['player']]}:{e.get('pips', '-')}"
        for e in events
        if e["type"] in ("rolled", "skipped")
    )


def assert_refused(result, *said):
    assert (result.code, Path("g.jsonl").exists()) == (3, False), result.out
    assert all(part in result.err for part in said), result.err
