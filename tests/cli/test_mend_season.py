"""`mend` for a folder or several logs, in a made-up club."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from gravhund_cli.cli.mend_season import SeasonMend
from tests.season.club import NOON, table
from tests.support.running import gravhund, ok
from tests.support.seasons import game, save


@pytest.fixture(autouse=True)
def club():
    save("a", game("Frejja Bo", [6]))
    save("forår/b", game("Bo FREJJA", [1, 6]))
    save("c", game("Freja Ida", [2, 1, 4]))


def contents():
    return {path: path.read_bytes() for path in Path("klub").rglob("*.jsonl")}


def mend(arguments, code=0):
    """Returns what was said, and the logs that were added to."""
    before = contents()
    result = gravhund("mend", *shlex.split(arguments))
    assert result.code == code, result.out + result.err
    assert all(data.startswith(before[path]) for path, data in contents().items())
    changed = sorted(path.stem for path, data in contents().items() if data != before[path])
    return result.out + result.err, changed


@pytest.mark.parametrize("paths", ["klub", "klub/a.jsonl klub/forår klub/c.jsonl klub/a.jsonl"])
def test_a_rename_touches_the_games_with_that_name_once(paths):
    said, changed = mend(f"{paths} --rename Frejja=Freja --dry-run")
    assert ("2 af 3 spil" in said, changed) == (True, [])
    assert mend(f"{paths} --rename Frejja=Freja")[1] == ["a", "b"]
    assert table()[1]["Freja"]["wins"] == 3
    assert mend(f"{paths} --rename Frejja=Freja")[1] == []
    ok("undo klub/a.jsonl")
    assert table()[1]["Frejja"]["wins"] == 1


def test_a_first_name_or_a_colour_is_nobody_in_a_folder():
    ok("new klub/d.jsonl --board standard --player 'Ida Hansen' --player Bo")
    assert mend("klub --rename Ida=Idun")[1] == ["c"]
    said, changed = mend("klub --rename rød=Carl")
    assert ("»rød« er ikke med" in said, changed) == (True, [])


def test_a_game_in_which_the_names_would_collide_is_refused_whole():
    save("d", game("Frejja Freja Bo", [6]))
    said, changed = mend("klub --rename Bo=Bob --rename Frejja=Freja", 3)
    assert changed == ["a", "b"]
    assert "d.jsonl): To spillere hedder Freja" in said


def test_copies_and_other_versions_are_named_and_left_alone():
    shutil.copy("klub/a.jsonl", "klub/a - Kopi.jsonl")
    save("d", game("Frejja Ida", [3, 2, 3], clock=NOON))
    save("d (konflikt)", game("Frejja Ida", [3, 5], clock=NOON))
    shutil.copy("klub/c.jsonl", "klub/c - Kopi.jsonl")
    said, changed = mend("klub --rename Frejja=Freja")
    assert changed == ["a", "b", "d"]
    assert [name in said for name in ("a - Kopi", "d (konflikt)", "c - Kopi")] == [
        True,
        True,
        False,
    ]
    assert mend("klub --rename Frejja=Freja")[1] == []
    assert table()[0]["games"] == 4


def test_a_mend_never_makes_two_games_of_one():
    Path("ark.csv").write_text("Carll;Bo\n" + "1;2\n2;1\n" * 3)
    for name in ("d", "e"):
        ok(f"import ark.csv klub/{name}.jsonl --board standard")
    rolls = ok("dice klub --json").json["rolls"]
    gravhund("mend", "klub", "--rename", "Carll=Carl")
    assert ok("dice klub --json").json["rolls"] == rolls


def test_a_damaged_log_is_named_if_it_may_have_the_name():
    log = save("d", game("Frejja Ida", [1, 2]))
    log.write_bytes(log.read_bytes().replace(b'"pips":2', b'"pips":3'))
    said, changed = mend("klub --rename Frejja=Freja", 1)
    assert ("d.jsonl er beskadiget" in said, changed) == (True, ["a", "b"])
    assert "d.jsonl" not in mend("klub --rename Bo=Bob")[0]


def test_a_forgotten_board_mends_the_errors_that_it_caused_and_says_who_no_longer_wins():
    save("d", game("Ida Bo", [6, 1, 1]))  # on 3 fields, two rolls come after the end
    save("e", game("Carl Bo", [6, 1, 1], fields=4))
    said, changed = mend("klub --fields 4")
    assert changed == ["a", "b", "c", "d"]
    assert "d.jsonl): Loggen har ikke længere fejl" in said
    assert "a.jsonl): Frejja har ikke vundet alligevel" in said
    assert mend("klub --fields 4")[1] == []


def test_a_renamed_player_is_known_by_both_names():
    flags = "--rename Frejja=Freja --colour Freja=gul --head-start Frejja=1"
    assert mend(f"klub {flags}")[1] == ["a", "b", "c"]
    assert {"name": "Freja", "colour": "gul"} in ok("verify klub/a.jsonl --json").json["players"]
    assert mend(f"klub {flags}")[1] == []


@pytest.mark.parametrize(
    "arguments",
    [
        *("klub", "klub --rename Frejja", "klub --date juleaften", "klub --board findes-ikke"),
        *("klub --player Ida --player Bo", "klub --like klub/c.jsonl", "klub --set finish=snart"),
        *("klub --rename Bo=Ida --rename Ida=Bo", "klub/a.jsonl --rename Bo=Bo Hansen"),
    ],
)
def test_wrong_usage_writes_to_no_game(arguments):
    assert mend(arguments, 2)[1] == []


def test_a_log_that_is_added_to_while_the_user_thinks_is_left_alone(monkeypatch):
    monkeypatch.setattr(SeasonMend, "_is_agreed", lambda _: ok("note klub/a.jsonl hej"))
    assert "i mellemtiden" in mend("klub --rename Frejja=Freja", 3)[0]
    assert table()[1]["Frejja"]["games"] == 1


def test_json_has_a_line_for_each_log_that_is_concerned():
    save("d", game("Frejja Freja", [6]))
    shutil.copy("klub/a.jsonl", "klub/a2.jsonl")
    out = gravhund("mend", "klub", "--rename", "Frejja=Freja", "--json").out
    records = map(json.loads, out.splitlines())
    assert {Path(r["file"]).stem: (r["outcome"], len(r["written"])) for r in records} == {
        "a": ("mended", 1),
        "b": ("mended", 1),
        "a2": ("not_counted", 0),
        "d": ("refused", 0),
    }


def test_a_dry_run_of_one_log_takes_a_colour_for_a_player():
    said, changed = mend("klub/a.jsonl --rename rød=Freja --dry-run")
    assert ("Frejja hedder nu Freja" in said, changed) == (True, [])
