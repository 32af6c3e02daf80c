"""Every layout gives the same game however it is written, and a doubtful sheet is refused."""

import unicodedata
from pathlib import Path

import pytest

from tests.importer.sheets import (
    NAMES,
    PLAYERS,
    ROLLS,
    SHEETS,
    as_text,
    as_workbook,
    assert_is_the_game,
    imported,
)
from tests.support.running import events_in, findings_in, gravhund

PIPS = [pips for _, pips in ROLLS]

LAYOUTS = {
    "a row per roll": [["Spiller", "Øjne"], *ROLLS],
    "a column per player": [
        list(NAMES.values()),
        *(PIPS[i : i + 3] for i in range(0, len(PIPS), 3)),
    ],
    "no headings": ROLLS,
}


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def each_number(change):
    return each_cell(lambda cell: change(cell) if isinstance(cell, int) else cell)


def numbered(heading, form):
    def change(rows):
        has_heading = isinstance(rows[0][1], str)
        numbers = [form.format(n) for n in range(1, 99)]
        if has_heading:
            numbers.insert(0, heading)
        return [[number, *row] for number, row in zip(numbers, rows, strict=False)]

    return change


CHANGES = {
    "clean": list,
    "capitals": each_cell(lambda cell: str(cell).upper()),
    "spaces": each_cell(lambda cell: f" {cell}\u00a0"),
    "decomposed": each_cell(lambda cell: unicodedata.normalize("NFD", str(cell))),
    "decimal point": each_number(float),
    "scientific": each_number("{:.2E}".format),
    "words": each_number(lambda pips: ["en", "toer", "tre", "firer", "fem", "sekser"][pips - 1]),
    "titles": lambda rows: [["Gravhund, juleaften 2026"], ["Dato", "24-12-2026"], [], *rows],
    "empty rows": lambda rows: [line for row in rows for line in (row, [], ["", ""])],
    "empty columns": lambda rows: [["", row[0], "", *row[1:], ""] for row in rows],
    "a running number": numbered("Nr.", "{}."),
    "a running number with no heading": numbered("", "#{}"),
    "rounds": numbered("Omg", "{:03}"),
    "rows never used": lambda rows: (
        rows if rows is ROLLS else [*numbered("Nr", "{}")(rows), [len(rows)], [len(rows) + 1]]
    ),
    "a claim": lambda rows: [*rows, ["Vinder: Alma"]],
}


FORMS = {
    "commas": lambda rows: as_text(rows, ",").encode(),
    "excel": lambda rows: ("sep=;\r\n" + as_text(rows)).encode("utf-8-sig"),
    "unicode text": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "old mac": lambda rows: as_text(rows).replace("\r\n", "\r").encode(),
    "xlsx": as_workbook,
}


@pytest.mark.parametrize("flags", [PLAYERS, []], ids=["seated", "unseated"])
@pytest.mark.parametrize(
    "sheet", sorted(set(SHEETS.iterdir()) - {SHEETS / "expected.json"}), ids=lambda p: p.name
)
def test_every_sheet_gives_the_expected_game(sheet, flags):
    assert_is_the_game(imported(sheet.read_bytes(), *flags))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_variants_give_the_same_game(layout, change, form):
    assert_is_the_game(imported(FORMS[form](CHANGES[change](LAYOUTS[layout]))))
    assert [player["name"] for player in events_in()[0]["players"]] == list(NAMES.values())


@pytest.mark.parametrize("form", FORMS)
def test_a_row_per_player(form):
    rows = [[name, *PIPS[seat::3]] for seat, name in enumerate(NAMES.values())]
    assert_is_the_game(
        imported(FORMS[form]([["Navn", "1. kast", "2. kast"], *rows, ["Alma vandt!"]]))
    )


def test_kast_may_number_the_rolls_beside_the_pips():
    assert_is_the_game(imported(as_text(numbered("Kast", "{}")(LAYOUTS["a row per roll"]))))


@pytest.mark.parametrize(
    ("text", "row", "said"),
    [
        ("spiller,øjne\nAlma,3\nSøren,mange", 3, "mange"),
        ("spiller,øjne\nAlma,3\n\nSøren,", 4, "mangler"),
        ("spiller,øjne\nAlma,3\n,4", 3, "4"),
        ("spiller,øjne\nAlma,3\nSøren,3,5", 3, "celler"),
        ("spiller;øjne\nAlma;3\nSøren;3,5", 3, "3,5"),
        ("spiller,øjne\nAlma,3\nSøren,0", 3, "0"),
        ("spiller,øjne\nAlma,3 lilla\nSøren,1", 2, "lilla"),
        ('spiller,øjne,note\nAlma,3,"hov\nSøren,2,\nAlma,1,', 2, "anførselstegn"),
        ("spiller,kast,slag\nAlma,3,4\nSøren,1,2", 1, "»kast« og »slag«"),
        ("kast,spiller,resultat\n1,Alma,3\n2,Søren,6\n3,Alma,1", 1, "tælle"),
        ("spiller,farve,øjne\nAlma,rød,3\nSøren,blå,1\nAlma,gul,2", 4, "pote"),
        ("Alma,3\nspiller,øjne\nSøren,1\nAlma,2", 1, "ligner et kast"),
        ("Alma;Søren\n3;2\n9;6\n14;11\n16;15", 3, "sum"),
        ("Alma;Søren;\n3;2;4\n1;1;2", 1, "C"),
        ("Alma;Søren\n3;2\nx;1", 3, "x"),
        ("Alma;Søren\n3;x\n5;1\n4;4", 2, "x"),
        ("Omg.;Alma;Søren\n1;3;2\n2;5;1", 1, "--player"),
        ("Jul\nAlma (grå);Bo\n3;2", 2, "grå"),
        ("Alma 3 4\nBo 2 x\nÅse 1 1\nPer 2 2", 2, "Bo"),
        ("Bo: 2, x, 4\nÅse: 1, 1\nPer: 2, 2", 1, "Bo: 2, x"),
        ("Runde;Alma;Søren\n1;3;2\n2;1;1\nSøren,1", 4, "Søren,1"),
        ("nr;spiller;øjne\n1;Alma;3\nSøren 2\n3;Alma;1", 3, "Søren 2"),
        ("3;2\nAlma;Søren\n1;4", 1, "ligner et kast"),
        ("Alma x\nSøren 2\nAlma 3", 1, "ligner et kast"),
        ("Alma 3\nSøren 2\nAlma 3 4", 3, "Alma 3 4"),
        ("Alma 3\nVinder: Alma\nSøren 2", 2, "Vinder"),
        ("Alma 3\nSøren 2\nVinder: Bo", 3, "Bo"),
        ("Alma 1\nBo 1\nÅse 1\nNiels 1\nAlma 1\nBo 1\nÅse 1\nNeils 1", 8, "Mente du Niels"),
        ("Alma 1\nSøren 1\nAlma 1\nSørne 1\nAlma 1\nSøren 1", 4, "Mente du Søren"),
    ],
)
def test_a_sheet_is_never_guessed_at(text, row, said):
    result = imported(text)
    assert (result.code, Path("g.jsonl").exists()) == (3, False)
    assert result.err.startswith(f"sheet, række {row}: ")
    assert said in result.err


@pytest.mark.parametrize(
    "data", [b"", b"bare en tekst", b"PK\x03\x04junk", b"\xd0\xcf\x11\xe0", b"\x89PNG\0"]
)
def test_what_is_no_sheet_is_refused(data):
    assert (imported(data).code, Path("g.jsonl").exists()) == (3, False)


def test_a_row_that_breaks_the_rules_is_imported_and_verification_names_it():
    assert imported("Titel\nspiller,øjne\nAlma,3\nSøren,7\nSøren,1").code == 1
    assert findings_in() == [("impossible_pips", "error", 3), ("out_of_turn", "error", 4)]
    assert "arkets række 5" in gravhund("verify", "g.jsonl").out


def test_paws_skips_checks_notes_and_other_columns():
    result = imported(
        "navn;slag;pote;felt;note;vejr\nAlma;3 grøn;;3;flot;sol\nSøren;-\nAlma;4;tom;;;"
    )
    assert "»vejr«" in result.err
    assert [{k: v for k, v in e.items() if k != "meta"} for e in events_in()[1:]] == [
        {"type": "rolled", "player": "rød", "pips": 3, "paw": "grøn"},
        {"type": "observed", "player": "rød", "front": 3},
        {"type": "noted", "text": "flot"},
        {"type": "skipped", "player": "blå"},
        {"type": "rolled", "player": "rød", "pips": 4, "paw": "blank"},
    ]


@pytest.mark.parametrize(
    ("text", "flags", "pips"),
    [
        ("Alma;Søren;note\n3;2;\n4;;Alma vandt", [], [3, 2, 4]),
        ("øjne;spiller;note\n3;Alma;\n2;Bo;\n4;Alma;vandt", [], [3, 2, 4]),
        ("A;N;S\n3;1;4\n5;2;6", [], [3, 1, 4, 5, 2, 6]),
        ("N;S\n3;4\n5;6", [], [3, 4, 5, 6]),
        ("Omg.;Alma;Bo\n1;3;2\n2;5;1", ["--player=Alma", "--player=Bo"], [3, 2, 5, 1]),
        (
            "Åse;Alma;Bo\n1;3;2\n2;5;1",
            ["--player=Åse", "--player=Alma", "--player=Bo"],
            [1, 3, 2, 2, 5, 1],
        ),
    ],
)
def test_no_roll_is_taken_for_a_claim_or_a_count_and_no_count_for_a_roll(text, flags, pips):
    assert imported(text, *flags).code == 0
    assert [event["pips"] for event in events_in() if "pips" in event] == pips


def test_a_column_with_no_rolls_is_no_player():
    assert "»Vejr«" in imported("Alma;µ;Vejr\n3;2;sol\n1;4;sne").err
    assert [player["name"] for player in events_in()[0]["players"]] == ["Alma", "µ"]


@pytest.mark.parametrize("cells", ["0", "0,0"])
def test_a_row_of_noughts_is_not_its_own_sum(cells):
    result = imported(f"Åse,{cells}\nrød,3,3,1\ngrøn,3,8,1")
    assert (result.code, "Intet er skrevet" in result.err) == (3, True)
