from pathlib import Path

import pytest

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
    ok("import ark.csv g.jsonl --board standard")
    assert ok("verify g.jsonl --json").json["date"] is None
    assert ok("verify --json", save("a", game("Ida Bo", [], clock=NOON))).json["date"] == NOON[:10]


def test_an_empty_folder_says_so():
    Path("klub").mkdir()
    for command in ("standings klub", "dice klub", "manifest klub -o m.txt"):
        assert "ingen .jsonl-filer" in refused(command, 2, log="m.txt").err


@pytest.mark.parametrize(
    "hidden", [".Trash-1000", "$RECYCLE.BIN", "$Recycle.Bin", "2026/.stversions"]
)
@pytest.mark.slow
def test_a_hidden_folder_is_passed_over_and_named_unless_it_is_given(hidden):
    save(f"{hidden}/dybt/x", game("Carl Bo", [6]))
    folder = Path("klub", hidden)
    assert str(folder) in refused("standings klub", 2).err
    save("a", game("Ida Bo", [6]))
    Path("klub/.git").mkdir()
    found, players = table()
    assert (list(players), found["hidden_folders"]) == (["Ida", "Bo"], [str(folder)])
    for command in ("standings", "dice", "verify", "mend --rename Carl=Karl"):
        said = ok(f"{command} klub").out
        assert (str(folder) in said, "x.jsonl" in said, ".git" in said) == (True, False, False)
    assert "klub" not in ok("standings klub -o -").out
    assert ok("standings --json", folder).json["games"] == 1
