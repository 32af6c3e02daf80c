import shutil
from pathlib import Path

import pytest

from gravhund_cli import standings
from tests.season.club import NOON, table, whys
from tests.support import logs
from tests.support.running import gravhund, ok
from tests.support.seasons import game, save


def test_versions_with_different_winners_count_for_nobody():
    save("a", game("Ida Bo", [3, 2, 3], clock=NOON))
    save("b", game("Ida Bo", [3, 6], clock=NOON))
    found = table()[0]
    assert (found["games"], set(whys(found).values())) == (0, {"conflict_of_winners"})


@pytest.mark.parametrize(("pips", "games"), [([3, 2, 3], 1), ([3, 2], 0)])
def test_a_version_with_errors_is_never_the_best(pips, games):
    """Though it has a winner, more events and a shorter name."""
    save("a", game("Ida Bo", [3, 6, 1, 1], clock=NOON))  # the rolls go on after Bo has won
    save("good", game("Ida Bo", pips, clock=NOON))
    faulty = gravhund("verify", "klub/a.jsonl", "--json").json
    assert (faulty["ok"], faulty["winner"]) == (False, "blå")
    found = table()[0]
    assert (found["games"], whys(found)["a.jsonl"]) == (games, "conflict")
    assert Path(found["passed_over"][0]["other"]).name == "good.jsonl"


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


@pytest.mark.parametrize("clock", [None, NOON])
def test_five_copies_of_a_won_game_that_each_played_on_are_one_win(clock):
    for number in range(1, 6):
        log = save(str(number), game("Ida Bo", [3, 2, 3], clock=clock))
        ok("adopt", log, "ends=all_home")
        ok("roll", log, number)
    found = table()[0]
    assert (found["games"], list(whys(found).values())) == (1, ["conflict"] * 4)


def test_games_that_a_script_began_from_one_log_in_one_second_all_count():
    for number, pips in enumerate([[3, 2, 3], [3, 6], [1, 6], [2, 6], [4, 6], [4, 1, 2]]):
        save(str(number), game("Ida Bo", pips, clock=NOON))
    assert table()[0]["games"] == 6


def test_a_conflict_is_told_once_with_its_winners_and_the_command_that_shows_it():
    save("a/spil", game("Ida Bo", [3, 2, 3], clock=NOON))
    save("b/spil", game("Ida Bo", [3, 6], clock=NOON))
    result = ok("standings klub")
    assert result.out.count("to udgaver") == 1
    assert f"{Path('klub/a/spil.jsonl')} vinder Ida" in result.out
    assert f"{Path('klub/b/spil.jsonl')} vinder Bo" in result.out
    (command,) = result.commands()
    assert "De skilles ved kast 2." in gravhund(*command).out
    page = ok("standings klub -o -").out
    assert (
        f"Ida og Bo den 8. september 2026 ({Path('b/spil.jsonl')}) og {Path('a/spil.jsonl')}"
        in page
    )
    assert "klub" not in page


def two_versions(ours, theirs):
    Path("klub").mkdir()
    ok("new klub/a.jsonl --board standard --player Alma --player Bo")
    ok("roll klub/a.jsonl 6 2 6")
    shutil.copy("klub/a.jsonl", "klub/b.jsonl")
    for log, commands in (("klub/a.jsonl", ours), ("klub/b.jsonl", theirs)):
        for verb, *words in map(str.split, commands):
            ok(f"{verb} {log}", *words)
    return {Path(each["file"]).stem: each["why"] for each in standings("klub")["passed_over"]}


def test_of_two_versions_the_one_played_further_counts_however_few_its_lines():
    whys = two_versions(["roll 1", *["note x"] * 5], ["roll 2 1 1 1"])
    assert whys == {"a": "conflict", "b": "in_progress"}


def test_of_two_versions_played_as_far_the_mended_one_counts():
    whys = two_versions(["roll 1", "note x", "note y"], ["roll 1", "correct 2 3"])
    assert whys == {"a": "conflict", "b": "in_progress"}


def test_the_same_dog_winning_under_a_corrected_name_is_no_conflict_of_winners():
    win = "roll 1 6 3 6 4 6"
    assert two_versions([win], [win.replace("4", "5"), "mend --rename Alma=Ida"]) == {
        "a": "conflict"
    }


def test_a_damaged_log_names_its_whole_copy_or_else_how_to_save_it():
    two_versions(["roll 1 6 3 6 4 6"], [])
    Path("klub/b.jsonl").write_bytes(
        Path("klub/a.jsonl").read_bytes().replace(b'"pips":4', b'"pips":5')
    )
    result = gravhund("standings", "klub")
    assert ("spillet er talt med" in result.out, result.commands()) == (True, [])
    Path("klub/a.jsonl").unlink()
    [salvage] = gravhund("standings", "klub").commands()
    assert (salvage[-1], gravhund(*salvage).code) == ("--salvage", 0)


@pytest.mark.parametrize("placeholder", [".c.jsonl.icloud", "c.jsonl.nextcloud"])
def test_a_log_that_is_still_in_the_cloud_is_named_as_missing(placeholder):
    two_versions(["roll 1 6 3 6 4 6"], [])
    Path("klub", placeholder).write_bytes(b"bplist")
    Path("klub", placeholder.replace("c.json", "a.json")).write_bytes(b"bplist")
    assert [each["why"] for each in standings("klub")["passed_over"]] == ["earlier_copy", "missing"]
    for command in (["standings"], ["verify"], ["dice"], ["manifest", "-o", "-"]):
        result = gravhund(*command, "klub")
        assert (result.code, "c.jsonl mangler" in result.out + result.err) == (2, True)
    Path("c.csv").write_text("Ida;Per\n1;2\n3;4")
    assert "c.jsonl mangler" in ok("import c.csv klub --all --board standard").err
    assert not Path("klub/c.jsonl").exists()
