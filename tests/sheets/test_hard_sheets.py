"""Sheets that a hasty reader would seal as another game."""

import io
import json
import re
from pathlib import Path

import openpyxl
import pytest

from tests.sheets.test_import import as_workbook, imported
from tests.support.running import FIXTURES, events_in, findings_in, gravhund, ok

HARD = FIXTURES / "hard-sheets"
EXPECTED = json.loads((HARD / "expected.json").read_bytes())
SHORT = "Alma:3 Bo:2 Alma:1 Bo:4"
LONGER = "Alma:3 Bo:2 Alma:1 Bo:4 Alma:5 Bo:2"
LINES = "Alma 3\nBo 2\nAlma 1\nBo 4\nAlma 5\nBo 2\n"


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


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hard_sheet_does_what_it_must(name):
    case = EXPECTED[name]
    result = imported((HARD / name).read_bytes(), *case["flags"])
    if case["must"] == "refuse" or (case["must"] == "read or refuse" and result.code == 3):
        assert_refused(result, "række", "--all" * ("game" in name))
    else:
        assert (result.code, rolls_in()) == (0, case["rolls"])


@pytest.mark.parametrize("name", ["merged-names", "formula-shows-blank"])
def test_a_hard_workbook_is_read(name):
    imported((HARD / f"{name}.xlsx").read_bytes(), "--fields=18")
    assert rolls_in() == SHORT
    assert "noted" not in [event["type"] for event in events_in()]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("struck-out-row", "række 3: Noget"),
        ("hidden-row", "række 3: Noget"),
        ("strict", "almindelig .xlsx"),
        ("one-long-row", "256"),
    ],
)
def test_a_hard_workbook_is_refused(name, said):
    assert_refused(imported((HARD / f"{name}.xlsx").read_bytes()), said)


@pytest.mark.parametrize(
    "text",
    [
        "Alma: 3, 1 og 5\nBo: 2, 4 og 2",
        "🐶 Alma – ⚂ ⚀ ⚄\nBo – ⚁⚃⚁",
        "Alma 3 + 1 + 5 = 9\nBo 2 + 4 + 2 = 8",
        "Alma\n• 3\n• 1\n• 5\n\nBo\n• 2\n• 4\n• 2",
        "Navn;Alder;Farve;1. kast;2. kast;3. kast;Sum\nAlma;5;rød;3;1;5;9\nBo;6;gul;2;4;2;8",
        ";Alder;1;2;3\nAlma;5;3;1;5\nBo;6;2;4;2",
        "Runde;Alma slag;Alma sum;Bo slag;Bo sum\n1;3;3;2;2\n2;1;4;4;6\n3;5;9;2;8",
        "Rød;Gul\nAlma;Bo\n3;2\n1;4\n5;2",
        "Bo;Alma (starter)\n-;-\n2;3\n\n4;1\n2;5",
        "1. Bo: 2, 4, 2\n2. Alma (begynder): 3, 1, 5",
        "Tur;Alma;Bo\n1;3;\n2;;2\n3;1;\n4;;4\n5;5;\n6;;2",
        "Rød = Alma\nGul = Bo\nrød 3, gul 2\nrød 1, gul 4\nrød 5, gul 2",
        "Alma / Bo\n3 / 2\n1 / 4\n5 / 2",
        LINES.replace("Alma 1", "\nAlma 1"),
        "I alt;Alma;Bo;Runde\n7;5;2;3\n5;1;4;2\n5;3;2;1",
        "Gruppe 1\nHund,Alder,1.,2.,3.\nAlma,8,3,1,5\nBo,9,2,4,2",
        "Alma;Bo;Fangst\n3;2;5\n1;4;5\n5;2;7",
        "Alma;Bo\n5 år;6 år\n3;2\n1;4\n5;2\n9;8",
        "Bo;Alma\n2;3\n4;1\n2;5\nAlma begyndte",
        "Runde;Alma;Bo\n3;5;2\n2;1;4\n1;3;2",
        "14:09 Bo 2\n14:08 Alma 5\n14:06 Bo 4\n14:05 Alma 1\n14:05 Bo 2\n14:02 Alma 3",
        "spiller;øjne\nAlma;3\nAlma;1\nAlma;5\nBo;2\nBo;4\nBo;2",
        LINES + "I alt: Alma 9, Bo 8",
        LINES + "\nPlacering\nAlma 1\nBo 2",
        "Lokale 12\n" + LINES,
    ],
)
def test_more_of_what_people_write(text):
    result = imported(text)
    assert (result.code, result.code or rolls_in()) == (0, LONGER), result.err
    assert "Alma: 3 1 5" in result.out


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Stue 3\n" + LINES, "--player=Alma --player=Bo"),
        (
            "Etape 1\nAlma 3\nBo 2\nEtape 2\nAlma 1\nBo 4\nEtape 3\nAlma 5\nBo 2",
            "--player=Alma --player=Bo",
        ),
        ("Hund 1 2 3\nAlma 3 1 5\nBo 2 4 2", "--player=Alma --player=Bo"),
        ("Hund;1;2;3\nAlma;3;1;5\nBo;2;4;2", "--player=Alma --player=Bo"),
        (LINES.replace("Alma 5", "Saftevand!\nAlma 5"), "--layout=lines"),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(text, flags):
    assert_refused(imported(text), flags.partition("=")[0])
    assert (imported(text, *flags.split()).code, rolls_in()) == (0, LONGER)


@pytest.mark.parametrize(
    "text",
    [
        "Alma;Bo;Gennemløb\n3;4;1\n5;2;2\n6;1;3",
        "Alma;Bo;Forspring\n3;4;1\n5;2;3\n6;1;5",
        "Alma: 3 5 6\nBo: 4 2 1\nHøjeste: 4 5 6",
        "Alma;Bo\n1;2\n2;1\n1;2\n---;---\n4;5",
        "|Alma|Bo|\n|---|---|\n|3|4|\n|5|2|\n|6|1|\n|**1.**|**2.**|",
        "Alma;Bo;\n3;4;\n5;2;\n6;1;\n1;2;sådan endte de",
        "spiller;øjne;note\nAlma;3;\nBo;4;\nAlma;2;skulle være 5\nBo;2;",
        LINES.replace("Bo 4", "ups, det var en femmer\nBo 4"),
        "nr;spiller;øjne\n#DIV/0!;Bo;4\n3;Alma;1\n2;Bo;2\n1;Alma;3",
        "Alma;Bo\n3;4\n5;2\n6;\n1;2",
        "Parti;Alma;Bo\nA;3;4\nA;5;2\nB;6;1\nB;2;2",
        "Ved vinduet\nAlma: 3 5 6\nBo: 4 2 1\n\nVed døren\nCarl: 2 2 1\nDina: 5 3 4",
        "Alma: 3 5 6\nBo: 4 2 1\n\nCarl: 2 2 1\nDina: 5 3 4",
        LINES.replace("Bo 4", "~~Bo 4~~"),
    ],
)
def test_what_may_be_something_else_than_rolls_is_not_sealed(text):
    assert_refused(imported(text), "række")


def test_an_empty_line_between_players_drops_none():
    assert imported("Alma: 3, 1\nBo: 2, 4\n\nÅse: 5, 2").code == 0
    assert rolls_in() == "Alma:3 Bo:2 Åse:5 Alma:1 Bo:4 Åse:2"


def test_who_started_is_not_guessed():
    text = "Bo: 2, 4\nAlma: 3, 1, 5"
    assert_refused(imported(text), "--first")
    assert (imported(text, "--first=Alma").code, rolls_in()) == (0, SHORT + " Alma:5")


@pytest.mark.parametrize(
    "text", ["Alma;Bo\n1;3\n-;2\n4;1", "Alma;Bo\n1;3\n;2\n4;1", "Alma: 1, 4\nBo: 3, 2, 1"]
)
def test_a_missed_turn_is_dealt_by_the_engine(text):
    imported(text, "--set", "specials={name: Mad, fields: [1], miss_turns: 1}")
    assert (rolls_in(), findings_in()) == ("Alma:1 Bo:3 Bo:2 Alma:4 Bo:1", [])


def test_a_terminal_is_asked(monkeypatch):
    monkeypatch.setattr("gravhund_cli.cli.import_sheets._can_ask", lambda: True)
    Path("sheet").write_text("Stue 3\n" + LINES)
    assert gravhund("import", "sheet", "g.jsonl", stdin="\n").code == 3
    assert "2) »Stue« er ikke en spiller" in ok("import sheet g.jsonl", stdin="9\n2\n").out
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
        result = gravhund("import", "bog.xlsx", "mangler.csv", "to.txt", "klub", "--all")
        assert result.code == 3
        assert re.findall(r"\d+", result.out.splitlines()[-1]) == [str(new), "0", str(doubles), "2"]
    assert len(list(Path("klub").iterdir())) == 4
    assert rolls_in("klub/to-1.jsonl") == LONGER
    assert ok("verify klub/to-2.jsonl --json").json["date"] == "2026-05-03"


@pytest.mark.parametrize(
    "command",
    [
        "import s.txt g.jsonl",
        "import t.txt g.jsonl --date 24.12.2026",
        "new g.jsonl --player A --player B --date 2026-12-24",
    ],
)
def test_the_date_is_kept_and_shown(command):
    Path("s.txt").write_text("Spillet 24/12-2026\n" + LINES)
    Path("t.txt").write_text("1. maj 2020\n" + LINES)
    ok(command)
    assert events_in()[0]["meta"] == {"date": "2026-12-24"}
    assert ok("replay g.jsonl --json").json["date"] == "2026-12-24"
    assert "24. december 2026" in ok("narrate g.jsonl").out
    assert "24. december 2026" in ok("report g.jsonl -o -").out


@pytest.mark.parametrize(
    "name", ["Sum", "Runde", "Note", "Nr.", "7", "=1+1", "Bo (den store)", "en"]
)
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
    assert events_in()[0]["meta"] == {"date": "2026-12-24"}
    Path("g.csv").write_bytes(ok("replay g.jsonl --csv").out.encode())
    ok("import g.csv back.jsonl", *(["--rules=hurtig"] if name == "Sum" else ["--like=g.jsonl"]))
    assert rolls_in("back.jsonl") == game


def test_a_sheet_without_players_takes_the_names_typed_in():
    ok("sheet ark.xlsx")
    workbook = openpyxl.load_workbook("ark.xlsx")
    page = workbook.worksheets[0]
    top = next(row[0].row for row in page.rows if row[0].value == 1)
    for row, cells in enumerate([("Alma", "Bo"), (3, 2), (1, 4)], start=top - 1):
        page.cell(row, 2).value, page.cell(row, 3).value = cells
    workbook.save(output := io.BytesIO())
    assert (imported(output.getvalue()).code, rolls_in()) == (0, SHORT)


def test_a_sheet_to_print_has_the_house_rules_and_keeps_names_as_text():
    ok("sheet ark.html --set roll_again_on=6 --player '<b>Bo' --player Alma")
    page = Path("ark.html").read_text("utf-8")
    assert "&lt;b&gt;Bo (rød)" in page
    assert "Husregel: " in page
    assert [gravhund("sheet", file).code for file in ("ark.html", "ark.pdf")] == [3, 2]


def test_many_rolls_after_the_end_are_one_passage():
    result = imported("Alma 6\nBo 5\n" * 100)
    assert result.code == 1
    assert len(result.out.splitlines()) < 15
