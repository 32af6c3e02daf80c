"""Where one game ends and the next begins, also when the first is unfinished."""

from pathlib import Path

import pytest

from tests.importer.sheets import (
    LINES,
    LONGER,
    ROLLS,
    SHORT,
    as_text,
    assert_is_the_game,
    assert_refused,
    imported,
    rolls_in,
)
from tests.support.running import gravhund

SECOND = "Alma:6 Bo:5 Alma:2 Bo:2"
OTHERS = "Carl:6 Dina:5 Carl:2 Dina:2"
FOUR = "Alma:3 Bo:2 Carl:6 Dina:5 Alma:1 Bo:4 Carl:2 Dina:2"
NAMES = ["Alma", "Søren", "Åse"]
ROUNDS = [[pips for _, pips in ROLLS[start : start + 3]] for start in range(0, len(ROLLS), 3)]


def games_in(text):
    Path("sheet").write_text(text, "utf-8")
    result = gravhund("import", "--board=standard", "sheet", "klub", "--all")
    assert result.code == 0, result.err
    return [rolls_in(log) for log in sorted(Path("klub").iterdir())]


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("Alma;Bo\n3;2\n1;4\nAlma;Bo\n6;5\n2;2", SECOND),
        ("Alma: 3 1\nBo: 2 4\n\nAlma: 6 2\nBo: 5 2", SECOND),
        ("navn;kast\nAlma;3\nBo;2\nAlma;1\nBo;4\nnavn;kast\nAlma;6\nBo;5\nAlma;2\nBo;2", SECOND),
        ("Runde;Alma;Bo\n1;3;2\n2;1;4\n1;6;5\n2;2;2", SECOND),
        ("1: Alma 3, Bo 2\n2: Alma 1, Bo 4\n1: Alma 6, Bo 5\n2: Alma 2, Bo 2", SECOND),
        ("Alma;Bo;;Alma;Bo\n3;2;;6;5\n1;4;;2;2", SECOND),
        ("Alma;Bo;;Carl;Dina\n3;2;;6;5\n1;4;;2;2", OTHERS),
        ("Alma  Bo      Carl  Dina\n3     2       6     5\n1     4       2     2", OTHERS),
        ("Alma;3;1;;Carl;6;2\nBo;2;4;;Dina;5;2", OTHERS),
        ("Spil 1;;;;Spil 2\nNr;Alma;Bo;;Nr;Carl;Dina\n1;3;2;;1;6;5\n2;1;4;;2;2;2", OTHERS),
        ("Spil 1\nAlma;Bo\n3;2\n1;4\nSpil 2\n6;5\n2;2", SECOND),
    ],
)
def test_an_unfinished_game_does_not_take_in_the_next(text, second):
    assert_refused(imported(text), "2 spil", "--all")
    assert games_in(text) == [SHORT, second]


@pytest.mark.parametrize("separator", [";", "\t", " ", "   "])
def test_the_next_game_may_have_fewer_players(separator):
    text = "Spil 1\nAlma;Bo;Carl;Dina\n3;2;6;5\n1;4;2;2\n\nSpil 2\nCarl;Dina\n6;5\n2;2"
    assert games_in(text.replace(";", separator)) == [FOUR, OTHERS]


def test_the_names_may_come_again_where_the_count_goes_on():
    assert games_in("Nr;Alma;Bo\n1;3;2\n2;1;4\nNr;Alma;Bo\n3;5;2") == [LONGER]


def test_it_is_in_doubt_if_the_names_come_again_before_the_game_is_just_finished():
    text = as_text([NAMES, *ROUNDS[:4], NAMES, *ROUNDS[4:]])
    assert_refused(imported(text, "--dry-run"), "måske", "--layout columns")
    assert_is_the_game(imported(text, "--layout=columns"))


@pytest.mark.parametrize(
    "rows",
    [
        [["Nr", "A", "B", "", "Nr", "A", "B"], [1, 3, 2, "", 3, 6, 5], [2, 1, 4, "", 4, 2, 2]],
        [[*NAMES, "", *NAMES], *([*ROUNDS[n], "", *ROUNDS[n + 4]] for n in range(4))],
    ],
    ids=["by its count", "by the rules"],
)
def test_a_table_that_goes_on_beside_itself_is_not_two_games(rows):
    assert_refused(imported(as_text(rows)), "til venstre")


def test_the_players_that_are_named_may_sit_on_both_sides_of_an_empty_column():
    players = [f"--player={name}" for name in ("Alma", "Bo", "Carl", "Dina")]
    imported("Alma;Bo;;Carl;Dina\n3;2;;6;5\n1;4;;2;2", *players)
    assert rolls_in() == FOUR


def test_another_starter_after_whole_rounds_is_no_half_played_round():
    assert_refused(imported(LINES + "Om igen\nBo 1\nAlma 2\nBo 3\nAlma 4"), "måske")
