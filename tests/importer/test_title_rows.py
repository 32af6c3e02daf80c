"""What stands around the play: dates, ages, colours and the winner."""

import pytest

from tests.importer.sheets import LINES, LONGER, ROLLS, as_text, assert_refused, imported, rolls_in
from tests.support.running import events_in, ok

TABLE = "Alma;Bo\n3;2\n1;4\n5;2\n"
MAY_3 = "2026-05-03"
# Made up with Alma as yellow and Bo as green. As red against blue, Alma wins.
OTHER_COLOURS = "Alma: 5 6 6 6 1 2\nBo: 3 3 6 5 4 6\nVinder: Bo"


def colours():
    return {player["name"]: player["colour"] for player in events_in()[0]["players"]}


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Alma;Bo;;Dato\n3;2;;3. maj 2026\n1;4\n5;2", MAY_3),
        ("Alma;Bo;;Dato:;03-05-2026\n3;2\n1;4\n5;2", MAY_3),
        ("Alma;3;1;5;;3/5-2026\nBo;2;4;2", MAY_3),
        ("navn;kast\nAlma;3;;03.05.2026\nBo;2\nAlma;1\nBo;4\nAlma;5\nBo;2", MAY_3),
        ("Dato;46145\n" + TABLE, MAY_3),
        ("46145,6\n" + TABLE, MAY_3),
        ("Dato;Alma;Bo\n46145;3;2\n;1;4\n;5;2", MAY_3),
        ("Medlem;46145\n" + TABLE, None),
        ("Eksporteret 12-06-2026 14:02\n" + TABLE, None),
        ("Gemt;12-06-2026\n" + TABLE, None),
        ("Spillet 3. maj 2026, udskrevet 12. juni 2026\n" + TABLE, MAY_3),
        ("Alma;Bo;;Dato;Eksporteret\n3;2;;03-05-2026;12-06-2026\n1;4\n5;2", MAY_3),
        ("3. maj 2026\n" + TABLE + "4. maj 2026", None),
    ],
)
def test_the_day_played_is_found_wherever_it_stands(text, date):
    assert (imported(text).code, rolls_in()) == (0, LONGER)
    assert events_in()[0]["meta"].get("date") == date


def test_rolls_with_dashes_between_are_no_date():
    imported("Alma: 2-5-11-6\nBo: 3-4-1-2")
    assert "date" not in events_in()[0]["meta"]


@pytest.mark.parametrize("name", ["Alma 5 år", "Alma, 5½ år", "Alma (rød) 5 år", "Alma 5 år, rød"])
@pytest.mark.parametrize(
    "form",
    ["{};Bo\n3;2\n1;4\n5;2", "{}: 3 1 5\nBo: 2 4 2", "{} 3 1 5\nBo 2 4 2", "{}\n3-1-5\nBo\n2-4-2"],
)
def test_an_age_is_no_part_of_a_name(form, name):
    assert (imported(form.format(name)).code, rolls_in()) == (0, LONGER)


@pytest.mark.parametrize(
    "text",
    [
        "Alma;Bo\ngul;grøn\n3;2\n1;4\n5;2",
        "Navn;Farve;1;2;3\nAlma;gul;3;1;5\nBo;grøn;2;4;2",
        "Alma er gul, og Bo er grøn\n" + LINES,
        "Alma = gul\nBo = grøn\n" + LINES,
        "Spillere: Alma (gul), Bo (grøn)\n" + TABLE,
        "Gul = Alma, Grøn = Bo\n" + LINES.replace("Alma", "gul").replace("Bo", "grøn"),
    ],
)
def test_colours_are_used_and_not_said_to_be_passed_over(text):
    said = imported(text, "--fields=20").err
    assert (colours(), rolls_in(), said) == ({"Alma": "gul", "Bo": "grøn"}, LONGER, "")


def test_only_the_rows_that_told_nothing_are_said_to_be_passed_over():
    above = [["Hos mormor"], ["3. maj 2026"], ["Spil 1"], ["Alma begyndte"], ["Bo vil være gul"]]
    said = imported(as_text([*above, *ROLLS, ["Vinder: Alma"]])).err
    assert [line.split()[1] for line in said.splitlines() if "sprunget over" in line] == ["1", "5"]


def test_a_wrong_winner_may_be_down_to_the_colours_that_we_shared_out():
    result = imported(OTHER_COLOURS)
    assert_refused(result, "hvilken farve Alma og Bo havde")
    ok("import sheet g.jsonl --board standard --colour Alma=gul --colour Bo=grøn")
    assert "Bo (grøn) har vundet" in ok("verify g.jsonl").out


def test_colours_that_were_given_are_not_doubted():
    result = imported(OTHER_COLOURS, "--player=Alma:rød", "--player=Bo:blå")
    assert "Meld den rigtige vinder" in result.out
    assert "farverne" not in result.out
