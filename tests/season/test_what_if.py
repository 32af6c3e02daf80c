"""A season under other rules. On 3 blank fields a dog is home when it has moved 6."""

import shutil

import pytest

from tests.support.facts import has_line
from tests.support.running import ok, refused
from tests.support.seasons import game, save

BO_DOUBLE = "--set 'own_rules={name: x, when: {dog: blå}, then: {add_pips: pips}}'"


@pytest.fixture(autouse=True)
def three_games():
    save("1", game("Alma Bo", [6], date="2026-09-01"))
    save("2", game("Alma Bo", [3, 3, 3], date="2026-09-02"))
    save("3", game("Alma Bo", [2, 1, 2, 1, 2], date="2026-09-03"))


def test_each_game_gets_a_line_and_each_player_a_sum():
    shutil.copy("klub/2.jsonl", "klub/kopi.jsonl")
    found = ok(f"replay klub {BO_DOUBLE} --json").json
    assert [each["winner"] for each in found["games"]] == ["Alma", "Bo", "Alma"]
    assert [(p["name"], p["real_wins"], p["wins"]) for p in found["players"]] == [
        ("Alma", 3, 2),
        ("Bo", 0, 1),
    ]
    said = ok(f"replay klub {BO_DOUBLE}").out
    assert has_line(said, "2.jsonl", "Alma vandt", "Bo ville")
    assert has_line(said, "Alma", "stadig", "flest spil")


def test_a_game_whose_rolls_run_out_is_shared_by_chance():
    """With a piece more Alma is always one short, and Bo has 7, 4 and 5 to go at his turn."""
    found = ok("replay klub --set start_pieces=2 --json").json
    assert [each["ending"] for each in found["games"]] == ["out_of_rolls"] * 3
    bos_chances = [each["chances"]["Bo"] for each in found["games"]]
    assert bos_chances == pytest.approx([0, 3 / 6, 2 / 6], abs=0.02)
    expected = {p["name"]: p["expected_wins"] for p in found["players"]}
    assert expected == pytest.approx({"Alma": 3 - 5 / 6, "Bo": 5 / 6}, abs=0.04)


@pytest.mark.parametrize("flags", ["", "--rules hurtig --csv", "--rules madskaal"])
def test_a_folder_needs_rules_that_fit_and_no_flag_for_one_log(flags):
    assert refused(f"replay klub {flags}", 2).err
