"""Every cell that holds anything is read, named as passed over, or the cause of a refusal."""

import io
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from gravhund_cli import replay
from tests.importer.sheets import LONGER, as_workbook, assert_refused, imported, rolls_in
from tests.support.running import FIXTURES, gravhund

MISREAD = FIXTURES / "misread-sheets"
ONE = "Ida;Knud\n6;2\n6;1\n6;3\n6;4\n6;\n"
TWO = "Knud;Ida\n5;6\n2;6\n1;5\n3;6\n2;6\n"


def all_of(data, *flags):
    Path("ark").write_bytes(data.encode() if isinstance(data, str) else data)
    result = gravhund("import", "ark", "klub", "--all", "--board=standard", *flags)
    return result, [replay(log).date for log in sorted(Path("klub").glob("*.jsonl"))]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("struck-in-cell.xlsx", "række 1"),
        ("struck-in-cell.ods", "streget ud"),
        ("error-cells.ods", "række 4"),
        ("rolls-became-a-date.xlsx", "række 6"),
        ("month-first.csv", "måneden før dagen"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(name, said):
    result, dates = all_of((MISREAD / name).read_bytes(), "--set=roll_again_on=6")
    assert (result.code, said in result.err, dates) == (3, True, []), result.err


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#VÆRDI!", "Err:502", "#####"])
def test_a_round_of_errors_is_neither_names_nor_prose(error):
    result, dates = all_of(f"Alma;Bo\n3;2\n1;4\n{error};#REF!\n5;2\n2;2\n1;1")
    assert (result.code, "række 4" in result.err, dates) == (3, True, [])


@pytest.mark.parametrize(
    "rows",
    [
        [["Alma", "Bo"], [3, 2], [1, 4], ["06-mar"]],
        [["Alma", "Bo"], [3, 2], [1, 4], [None, "06.03.2026"]],
        [["Alma", 3, 1, datetime(2026, 3, 6)], ["Bo", 2, 4]],
    ],
)
def test_a_date_in_the_place_of_a_turn_is_refused(rows):
    assert_refused(imported(as_workbook(rows)))


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ((MISREAD / "date-with-no-year.csv").read_text("utf-8"), ["2026-12-05", None]),
        (f"5/12-2026\nSpil 1\n{ONE}Spil 2\nDato: 31/2-2026\n{TWO}", ["2026-12-05", None]),
        (f"5/12-2026\nSpil 1\n{ONE}Spil 2, søndag\n{TWO}", ["2026-12-05", None]),
        (f"5/12-2026\nSpil 1\n{ONE}Spil 2\n{TWO}", ["2026-12-05", "2026-12-05"]),
        (
            f"Spil 1\n{ONE}Dato: 5/12-2026\nSpil 2\n{TWO}Dato: 19/12-2026",
            ["2026-12-05", "2026-12-19"],
        ),
        (
            f"Spil 1\n{ONE}Dato: 5/12-2026\n\nSpil 2\nDato: 19/12-2026\n{TWO}",
            ["2026-12-05", "2026-12-19"],
        ),
    ],
)
def test_a_date_goes_to_its_own_game_or_to_none(text, dates):
    assert all_of(text)[1] == dates


def test_the_month_first_in_one_worksheet_casts_doubt_on_the_others():
    games = [
        [[day], *(row.split(";") for row in ONE.split())] for day in ("12/05/2026", "12/19/2026")
    ]
    assert all_of(as_workbook(*games))[1] == []
    assert all_of(as_workbook(*games), "--date=2026-12-05")[1] == ["2026-12-05"] * 2


@pytest.mark.parametrize(
    "text",
    [(MISREAD / "numbered-names.csv").read_text("utf-8"), "Emma 1;3;2;6\nEmma 2;4;5;1\nBo;1;1;2"],
)
def test_names_may_be_told_apart_by_a_number(text):
    assert imported(text).code == 0
    assert rolls_in().startswith("Emma 1:3 Emma 2:4 Bo:1 Emma 1:2 Emma 2:5")


def test_numbered_headings_alone_are_no_players():
    assert_refused(imported("Forsøg 1;Forsøg 2\n3;4\n2;5\n6;1"))


def test_a_winner_that_is_struck_out_is_not_claimed():
    workbook = openpyxl.load_workbook(
        io.BytesIO(as_workbook([["Alma", "Bo"], [3, 2], [1, 4], ["Vinder: Bo"]]))
    )
    workbook.worksheets[-1]["A4"].font = Font(strike=True)
    workbook.save(output := io.BytesIO())
    assert_refused(imported(output.getvalue()), "række 4")


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (
            as_workbook([["Alma", "Bo"], [3, 2], [1, 4], [5, 2]], [["Lam", 5], ["Fisk", 6]]),
            "Sheet2",
        ),
        (
            "spiller;øjne;alder\n"
            + "".join(f"{turn.replace(':', ';')};9\n" for turn in LONGER.split()),
            "alder",
        ),
        ("Alma;;Bo;\nSlag;Sum;Slag;Sum\n3;3;2;2\n1;4;4;6\n5;9;2;8", "Sum"),
    ],
    ids=["a worksheet", "a label's column", "a column under each name"],
)
def test_what_is_passed_over_is_named(data, named):
    assert (named in imported(data).err, rolls_in()) == (True, LONGER)
