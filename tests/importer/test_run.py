"""Choosing a worksheet, asking, dates, dry runs, and importing many games at once."""

import io
import re
from pathlib import Path

import openpyxl
import pytest

from tests.importer.sheets import (
    LINES,
    LONGER,
    PLAYERS,
    ROLLS,
    SHEETS,
    SHORT,
    as_workbook,
    assert_is_the_game,
    imported,
    rolls_in,
)
from tests.support.running import events_in, gravhund, ok


def test_a_dry_run_writes_nothing():
    assert "22 kast" in imported((SHEETS / "clean.csv").read_bytes(), "--dry-run").out
    assert not Path("g.jsonl").exists()


def test_a_workbook_with_two_games_needs_to_be_told_which():
    data = as_workbook([["Noter"], ["hyggeligt"]], ROLLS[:5], ROLLS)
    assert "--sheet" in imported(data).err
    assert_is_the_game(imported(data, "--sheet", "sheet3"))


def test_a_worksheet_that_only_lists_the_players_is_no_game():
    players = [["Navn", "Alder"], ["Alma", 5], ["Søren", 6], ["Åse", 4]]
    assert_is_the_game(imported(as_workbook(players, ROLLS)))


def test_a_player_with_no_rolls_is_named():
    assert "ingen kast for Åse" in imported("Alma 3\nSøren 2\nAlma 1\nVinder: Alma", *PLAYERS).err


def test_a_terminal_is_asked(monkeypatch):
    monkeypatch.setattr("gravhund_cli.cli.import_sheets.can_ask", lambda: True)
    Path("sheet").write_text("Stue 3\n" + LINES)
    assert gravhund("import", "--board=standard", "sheet", "g.jsonl", stdin="\n").code == 3
    assert (
        "2) »Stue« er ikke en spiller"
        in ok("import sheet g.jsonl --board standard", stdin="9\n2\n").out
    )
    assert rolls_in() == LONGER


def test_all_games_are_imported_once_and_a_bad_sheet_stops_none():
    rows = [["Alma", "Bo"], [3, 2], [1, 4]]
    Path("bog.xlsx").write_bytes(
        as_workbook(rows, [["Alma", "Bo"], [3, "x"], [1, 1]], [*rows, [6, 6]])
    )
    Path("to.txt").write_text(
        "3. maj 2026\nParti 1\n" + LINES + "Parti 2\n" + LINES.replace("3", "6")
    )
    for new, doubles in ((4, 0), (0, 4)):
        result = gravhund(
            "import", "--board=standard", "bog.xlsx", "mangler.csv", "to.txt", "klub", "--all"
        )
        assert result.code == 3
        assert re.findall(r"\d+", result.out.splitlines()[-1]) == [str(new), "0", str(doubles), "2"]
    assert len(list(Path("klub").iterdir())) == 4
    assert rolls_in("klub/to-1.jsonl") == LONGER
    assert ok("verify klub/to-2.jsonl --json").json["date"] == "2026-05-03"


@pytest.mark.parametrize("runs", [["a.txt b.txt"], ["a.txt", "b.txt"]], ids=["one run", "two runs"])
@pytest.mark.parametrize(
    ("second_day", "dates"), [(3, ["2026-05-03"]), (10, ["2026-05-03", "2026-05-10"])]
)
def test_the_same_rolls_are_already_there_only_on_the_same_date(runs, second_day, dates):
    Path("a.txt").write_text(f"3. maj 2026\n{LINES}")
    Path("b.txt").write_text(f"{second_day}. maj 2026\n{LINES}")
    for files in runs:
        ok(f"import {files} klub --board standard --all")
    logs = sorted(Path("klub").iterdir())
    assert [events_in(log)[0]["meta"]["date"] for log in logs] == dates
    assert {rolls_in(log) for log in logs} == {LONGER}


@pytest.mark.parametrize(
    "command",
    [
        "import s.txt g.jsonl --board standard",
        "import t.txt g.jsonl --board standard --date 24.12.2026",
        "new g.jsonl --board standard --player A --player B --date 2026-12-24",
    ],
)
def test_the_date_is_kept_and_shown(command):
    Path("s.txt").write_text("Spillet 24/12-2026\n" + LINES)
    Path("t.txt").write_text("1. maj 2020\n" + LINES)
    ok(command)
    assert events_in()[0]["meta"]["date"] == "2026-12-24"
    assert ok("replay g.jsonl --json").json["date"] == "2026-12-24"
    assert "24. december 2026" in ok("narrate g.jsonl").out
    assert "24. december 2026" in ok("report g.jsonl -o -").out


@pytest.mark.parametrize(
    "name", ["Sum", "Runde", "Note", "Nr.", "7", "=1+1", "Bo (den store)", "en"]
)
@pytest.mark.slow
def test_our_own_sheets_read_back(name):
    ok("sheet ark.xlsx --rules hurtig --fields 30 --player Alma", f"--player={name}", "--first=blå")
    workbook = openpyxl.load_workbook("ark.xlsx")
    page = workbook.worksheets[0]
    top = next(row[0].row for row in page.rows if row[0].value == 1)
    for row, rolls in enumerate([(6, 1), (2, 2), (3, None)], start=top):
        page.cell(row, 2).value, page.cell(row, 3).value = rolls
    page["B2"] = "24-12-2026"
    workbook.save(output := io.BytesIO())
    game = f"{name}:6 {name}:2 Alma:1 {name}:3 Alma:2"
    result = imported(output.getvalue())
    assert (result.code, result.code or rolls_in()) == (0, game), result.err
    assert events_in()[0]["meta"]["date"] == "2026-12-24"
    Path("g.csv").write_bytes(ok("replay g.jsonl --csv").out.encode())
    ok(
        "import g.csv back.jsonl",
        *(["--rules=hurtig", "--fields=30"] if name == "Sum" else ["--like=g.jsonl"]),
    )
    assert rolls_in("back.jsonl") == game


def test_a_sheet_without_players_takes_the_names_typed_in():
    ok("sheet ark.xlsx --board standard")
    workbook = openpyxl.load_workbook("ark.xlsx")
    page = workbook.worksheets[0]
    top = next(row[0].row for row in page.rows if row[0].value == 1)
    for row, cells in enumerate([("Alma", "Bo"), (3, 2), (1, 4)], start=top - 1):
        page.cell(row, 2).value, page.cell(row, 3).value = cells
    workbook.save(output := io.BytesIO())
    assert (imported(output.getvalue()).code, rolls_in()) == (0, SHORT)


def test_a_sheet_to_print_has_the_house_rules_and_keeps_names_as_text():
    ok("sheet ark.html --board standard --set roll_again_on=6 --player '<b>Bo' --player Alma")
    page = Path("ark.html").read_text("utf-8")
    assert "&lt;b&gt;Bo (rød)" in page
    assert "Husregel: " in page
    assert [gravhund("sheet", file).code for file in ("ark.html", "ark.pdf")] == [3, 2]
