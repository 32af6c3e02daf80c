from pathlib import Path

from tests.season.club import NOON, table, whys
from tests.support.running import ok, refused
from tests.support.seasons import game, save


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


def test_an_empty_folder_says_so():
    Path("klub").mkdir()
    for command in ("standings klub", "dice klub", "manifest klub -o m.txt"):
        assert "ingen .jsonl-filer" in refused(command, 2, log="m.txt").err
