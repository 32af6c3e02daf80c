import csv
import os
import re
import shutil
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import gravhund_cli
from tests.season.club import table, whys
from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import gravhund, ok, refused
from tests.support.seasons import game, save


@cache
def chances(moved):
    """Exactly, on 3 blank fields, for each seat from the one whose turn it is."""
    total = [Fraction(0)] * len(moved)
    for pips in range(1, 7):
        if moved[0] + pips >= 6:
            total[0] += Fraction(1, 6)
            continue
        *others, own = chances((*moved[1:], moved[0] + pips))
        total = [so_far + p / 6 for so_far, p in zip(total, [own, *others], strict=True)]
    return total


def test_the_table_ranks_by_wins_and_names_what_it_passed_over(season):
    found, players = table()
    keys = ("rank", "games", "wins", "longest_streak")
    assert found["games"] == 6
    assert [(name, *map(player.get, keys)) for name, player in players.items()] == [
        *(("Freja", 1, 5, 3, 2), ("Frejja", 2, 1, 1, 1), ("Ida", 2, 3, 1, 1), ("Bo", 2, 4, 1, 1))
    ]
    assert (players["Freja"]["share"], players["Freja"]["places"]) == (0.6, {"1": 3})
    assert players["Freja"]["head_to_head"] == {
        "Bo": {"games": 4, "ahead": 3, "behind": 1},
        "Ida": {"games": 2, "ahead": 0, "behind": 1},
    }
    assert whys(found) == {
        "a - Kopi.jsonl": "copy",
        "gamle/b.jsonl": "earlier_copy",
        "e (konflikt).jsonl": "conflict",
        "i gang.jsonl": "in_progress",
        "fejl.jsonl": "errors",
        "revet.jsonl": "damaged",
    }


def test_expected_wins_come_from_the_seats(season):
    found, players = table()
    two, three = chances((0, 0)), chances((0, 0, 0))
    exactly = {
        "Freja": 3 * two[0] + two[1] + three[2],
        "Bo": two[0] + 2 * two[1] + three[1],
        "Ida": 2 * two[1] + three[0],
        "Frejja": two[0],
    }
    assert 0 < found["margin"] < 0.05
    for name, wins in exactly.items():
        assert players[name]["expected_wins"] == pytest.approx(
            wins, abs=1.5 * players[name]["margin"]
        )


def test_the_margin_holds_when_there_is_little_work_to_spend(monkeypatch):
    monkeypatch.setattr("gravhund_cli.season.standings.BUDGET", 0)
    for number in range(150):  # `max_pieces` changes nothing on a blank board
        rules = {"max_pieces": 1 + number % 20, "step_back": number // 20}
        save(number, game("Freja Bo", [6], **rules))
    freja = table()[1]["Freja"]
    assert freja["margin"] == pytest.approx(0.98 * 150**0.5, abs=0.01)
    assert freja["expected_wins"] == pytest.approx(
        150 * chances((0, 0))[0], abs=1.5 * freja["margin"]
    )


def test_expected_wins_follow_head_starts_rules_and_those_who_leave():
    far_ahead = game("Ida Bo", [3], die=[3])
    far_ahead[0]["players"][0]["head_start"], far_ahead[0]["format"] = 3, 2
    save("a", far_ahead)
    left = event("left", format=2, player="rød")
    save("b", [*game("Ole Eva Max", []), left, rolled("blå", 6)])
    expected = {name: player["expected_wins"] for name, player in table()[1].items()}
    eva, max_ = map(float, chances((0, 0)))
    assert expected == pytest.approx(
        {"Ida": 1, "Bo": 0, "Ole": 0, "Eva": eva, "Max": max_}, abs=0.02
    )


def test_each_record_names_its_holder_and_game(season):
    long = game("Bo Ida", [1, 1, 1, 6, 1, 6], date="2026-09-10")
    long[0]["rules"] = logs.rules("- blå blå - - -")
    save("g", long)
    records = {
        kind: (r["size"], r["name"], Path(r["file"]).stem)
        for kind, r in table()[0]["records"].items()
    }
    assert records == {
        "longest_dog": (3, "Ida", "g"),
        "closest_finish": (1, "Bo", "c"),
        "best_comeback": (5, "Bo", "c"),  # Ida opened with a five
    }


def test_places_count_when_the_others_play_on():
    events = game("Ida Bo Eva", [6, 5, 6], ends="all_home")
    events[0]["format"] = 2
    save("a", [*events, rolled("blå", 1)])
    players = table()[1]
    assert [players[name]["places"] for name in ("Ida", "Eva", "Bo")] == [
        {"1": 1},
        {"2": 1},
        {"3": 1},
    ]
    assert players["Eva"]["head_to_head"]["Bo"] == {"games": 1, "ahead": 1, "behind": 0}
    assert "Nr. 3" in ok("standings klub").out


@pytest.mark.parametrize("lang", ["da", "en"])
def test_every_form_names_what_was_passed_over(season, lang):
    for flags in ([], ["--csv"], ["-o", "s.html"]):
        result = gravhund("standings", "klub", "missing.jsonl", "--lang", lang, *flags)
        assert result.code == 2
        for name in ("Kopi", "konflikt", "i gang", "fejl", "revet", "missing", "Frejja"):
            assert name in result.out + result.err
    page = Path("s.html").read_text("utf-8")
    assert all(word in page for word in ("Kopi", "revet", "missing"))
    # The page may be shared, so it names a folder only to tell two files of one name apart.
    assert re.findall(r"klub[\\/]\S+jsonl", page) == [os.path.join("klub", "b.jsonl")]
    assert gravhund("standings", "klub").code == 1


def test_names_stay_text():
    save("a", game("=1+1 <script>x</script>", [6]))
    rows = list(csv.reader(ok("standings klub --csv").out.splitlines(), delimiter=";"))
    assert [row[1:5] for row in rows[1:]] == [
        ["'=1+1", "1", "1", "100,0 %"],
        ["<script>x</script>", "1", "0", "0,0 %"],
    ]
    assert "<script>" not in ok("standings klub -o -").out


def test_a_page_never_replaces_a_log(season):
    shutil.copy("klub/a.jsonl", "log.html")
    for output in ("klub/a.jsonl", "log.html", "ny.jsonl"):
        refused(f"standings klub -o {output}", log=output)


def test_a_guest_is_left_off_and_the_games_still_count_for_the_others(season):
    _, everybody = table()
    found, players = table("--without", "freja", "--without", "Frejja")
    assert (found["games"], found["without"]) == (6, ["Freja", "Frejja"])
    assert {name: player["rank"] for name, player in players.items()} == {"Ida": 1, "Bo": 1}
    for key in ("games", "wins", "expected_wins"):
        assert players["Bo"][key] == everybody["Bo"][key]
    assert list(players["Bo"]["head_to_head"]) == ["Ida"]
    assert {record["name"] for record in found["records"].values()} <= {"Ida", "Bo"}
    assert gravhund_cli.standings("klub", without=["freja", "Frejja"]) == found


def test_a_guest_must_be_in_some_game_but_need_not_be_in_the_period(season):
    assert "Mente du Ida?" in refused("standings klub --without Idaa", 2).err
    assert table("--without", "Ida", "--until", "2026-09-02")[0]["games"] == 2
