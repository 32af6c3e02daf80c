import csv
import shutil
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import gravhund, ok, refused
from tests.support.seasons import game, save

NOON = "2026-09-08T12:00:00+02:00"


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


@pytest.fixture
def season():
    """Freja wins a, b and e, Bo wins c, Ida wins d, and Frejja wins f."""
    a = save("a", game("Freja Bo", [6], date="2026-09-01"))
    b = game("Bo FREJA", [1, 3, 2, 3], date="2026-09-02")
    save("b", b)
    save("c", game("Ida Bo Freja", [5, 6], date="2026-09-03"))
    save("d", game("Freja Ida", [4, 1, 1, 5], date="2026-09-04"))
    save("e", game("Freja Bo", [3, 2, 3], clock=NOON))
    save("f", game("Frejja Ida", [2, 2, 4], date="2026-09-09"))
    shutil.copy(a, "klub/a - Kopi.jsonl")
    save("gamle/b", b[:3])
    save("e (konflikt)", game("Freja Bo", [3, 5], clock=NOON))
    save("i gang", game("Bo Ida", [1]))
    save("fejl", [*game("Ida Freja", [1]), rolled("rød", 6)])
    Path("klub/revet.jsonl").write_bytes(a.read_bytes().replace(b'"pips":6', b'"pips":5'))


def table(*flags):
    found = gravhund("standings", "klub", "--json", *flags).json
    return found, {player["name"]: player for player in found["players"]}


def whys(found):
    return {
        Path(each["file"]).relative_to("klub").as_posix(): each["why"]
        for each in found["passed_over"]
    }


def test_the_table(season):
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


def test_the_records(season):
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
        "best_comeback": (3, "Ida", "d"),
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


def test_a_period_includes_both_its_days_and_names_what_has_no_date(season):
    found, players = table("--since", "2.9.2026", "--until", "2026-09-08")
    assert (found["games"], players["Freja"]["wins"], found["outside_period"]) == (4, 2, 2)
    assert whys(found)["i gang.jsonl"] == "no_date"
    for flags in ("--since juleaften", "--since 2026-09-09 --until 2026-09-01"):
        refused(f"standings klub {flags}", 2)


def test_the_day_of_an_import_is_not_the_day_of_the_game():
    Path("ark.csv").write_text("Ida;Bo\n3;4\n")
    ok("import ark.csv g.jsonl")
    assert ok("verify g.jsonl --json").json["date"] is None
    assert ok("verify --json", save("a", game("Ida Bo", [], clock=NOON))).json["date"] == NOON[:10]


def test_the_command_for_a_misspelt_name_works(season):
    (mend,) = [c for c in gravhund("standings", "klub").commands() if c[0] == "mend"]
    assert gravhund(*mend).code == 0
    found, players = table()
    assert (players["Freja"]["wins"], found["near_misses"]) == (4, [])


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        *(("Søren", "Soeren", True), ("Freja", "Ferja", True), ("Frederikke", "Fredrike", True)),
        *(("Bo", "Jo", False), ("Spiller1", "Spiller2", False), ("Alma", "Ella", False)),
    ],
)
def test_which_names_are_near_misses(one, other, is_near):
    save("a", game(f"{one} Xerxes", [6]))
    save("b", game(f"{other} Xerxes", [6]))
    assert bool(table()[0]["near_misses"]) == is_near
    save("c", game(f"{one} {other}", [6]))
    assert not table()[0]["near_misses"]


def test_versions_with_different_winners_count_for_nobody():
    save("a", game("Ida Bo", [3, 2, 3], clock=NOON))
    save("b", game("Ida Bo", [3, 6], clock=NOON))
    found = table()[0]
    assert (found["games"], set(whys(found).values())) == (0, {"conflict_of_winners"})


def test_games_that_merely_begin_alike_all_count():
    save("a", game("Ida Bo", [3, 2, 3]))
    save("b", game("Ida Bo", [3, 6]))
    for name in "cd":
        ok(f"new klub/{name}.jsonl --like klub/a.jsonl")
        ok(f"roll klub/{name}.jsonl 2 6")
    found = table()[0]
    assert (found["games"], found["passed_over"]) == (4, [])
    assert [[Path(file).stem for file in files] for files in found["lookalikes"]] == [["c", "d"]]


def test_an_unsealed_log_and_its_sealed_copy_are_one_game():
    save("a", []).write_bytes(logs.as_lines(logs.numbered(*game("Ida Bo", [6]))))
    ok("import klub/a.jsonl klub/b.jsonl")
    assert whys(table()[0]) == {"a.jsonl": "earlier_copy"}


def test_a_log_named_twice_counts_once(season):
    found = table("klub/c.jsonl", "./klub")[0]
    assert (found["games"], len(found["passed_over"])) == (6, 6)


def test_verify_counts_each_game_once(season):
    result = gravhund("verify", "klub")
    summary = result.out.split("\n\n")[-1]
    assert "Sejre: Freja 3," in summary
    for said in ("a - Kopi.jsonl er en kopi", "ældre kopi", "e (konflikt).jsonl og", "»Frejja«"):
        assert said in summary


@pytest.mark.parametrize("lang", ["da", "en"])
def test_every_form_names_what_was_passed_over(season, lang):
    for flags in ([], ["--csv"], ["-o", "s.html"]):
        result = gravhund("standings", "klub", "missing.jsonl", "--lang", lang, *flags)
        assert result.code == 2
        for name in ("Kopi", "konflikt", "i gang", "fejl", "revet", "missing", "Frejja"):
            assert name in result.out + result.err
    page = Path("s.html").read_text("utf-8")
    assert [word in page for word in ("Kopi", "revet", "missing", "klub")] == [1, 1, 1, 0]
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


def test_an_empty_folder_says_so():
    Path("klub").mkdir()
    for command in ("standings klub", "dice klub", "manifest klub -o m.txt"):
        assert "ingen .jsonl-filer" in refused(command, 2, log="m.txt").err
