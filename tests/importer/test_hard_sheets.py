"""Sheets that a hasty reader would seal as another game."""

import json

import pytest

from tests.importer.sheets import LINES, LONGER, assert_refused, imported, rolls_in
from tests.support.running import FIXTURES

HARD = FIXTURES / "hard-sheets"
EXPECTED = json.loads((HARD / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hard_sheet_is_read_or_refused_as_expected(name):
    case = EXPECTED[name]
    result = imported(
        (HARD / name).read_bytes(), *case["flags"], "--anyway"
    )  # some are unfinished, and have no colours
    if case["must"] == "refuse" or (case["must"] == "read or refuse" and result.code == 3):
        assert_refused(result, "række", "--all" if "game" in name else "")
    else:
        assert (result.code, rolls_in()) == (0, case["rolls"])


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
        "Spiller;Alma;Bo\nAlder;4;6\nHund;grøn;gul\nKast 1;3;2\nKast 2;1;4\nKast 3;5;2",
        "Alma;Bo\n3;2\n1;4\n5;2\n-;-",
        "Alma: 3, 1, 5\nBo: 2, 4, 2\n\nKøb 2 agurker",
    ],
)
@pytest.mark.slow
def test_untidy_sheets_give_the_same_game(text):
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
