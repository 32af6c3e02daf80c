import pytest

from tests.importer.sheets import SHORT, assert_refused, imported, rolls_in
from tests.support.running import events_in, findings_in


def test_a_colour_stands_for_itself_and_whoever_rolls_first_is_first():
    assert "Alma (blå)" in imported("Alma;rød\n;2\n3;1").out
    assert (events_in()[0]["first"], findings_in()) == ("rød", [])


def test_a_round_begins_with_the_first_player_given():
    imported("Alma;Søren\n3;2\n1;4", "--first", "Søren")
    assert [e["pips"] for e in events_in()[1:]] == [2, 3, 4, 1]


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


def test_many_rolls_after_the_end_are_one_passage():
    result = imported("Alma 6\nBo 5\n" * 100)
    assert result.code == 1
    assert len(result.out.splitlines()) < 15
