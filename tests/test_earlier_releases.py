"""What earlier releases wrote opens whole, and takes new rolls."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.facts import has_line
from tests.support.running import FIXTURES, dogs_in, events_in, findings_in, gravhund, ok

FIRST = FIXTURES / "release-1"
SECOND = FIXTURES / "release-2"
MENDED = json.loads((SECOND / "expected.json").read_bytes())


@pytest.mark.parametrize("ruleset", sorted(FIRST.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_ruleset_means_what_it_meant(ruleset):
    assert ok("rules show --json", ruleset).json == json.loads(
        ruleset.with_suffix(".json").read_bytes()
    )
    ok("new g.jsonl --player A --player B --rules", ruleset, "--board", ruleset)
    ok("roll g.jsonl 2 --paw unknown")
    assert (events_in()[0]["format"], dogs_in()["rød"][0]) == (1, 2)


def test_a_game_goes_on_from_where_it_stood():
    shutil.copy(FIRST / "going.jsonl", "g.jsonl")
    assert dogs_in() == {"rød": (7, 0), "blå": (2, 2)}
    ok("roll g.jsonl 6 --paw rød")
    ok("mend g.jsonl --rename Alma=Ida")
    assert dogs_in() == {"rød": (7, 1), "blå": (8, 2)}
    assert ok("status g.jsonl --json").json["turn"] == "blå"  # its rules give a six another roll
    assert Path("g.jsonl").read_bytes().startswith((FIRST / "going.jsonl").read_bytes())


def test_a_ruleset_of_the_second_release_means_what_it_meant():
    meant = json.loads((SECOND / "house.json").read_bytes())
    assert ok("rules show --json", SECOND / "house.yaml").json == meant


def test_its_manifest_holds_until_a_game_of_its_season_takes_a_new_roll():
    shutil.copytree(SECOND / "season", "season")
    shutil.copy(SECOND / "manifest.txt", "manifest.txt")
    ok("verify season --manifest manifest.txt")
    assert dogs_in("season/going.jsonl") == {"rød": (6, 1), "blå": (7, 2)}
    ok("roll season/going.jsonl 2 --paw rød")
    assert dogs_in("season/going.jsonl") == {"rød": (8, 0), "blå": (7, 2)}
    assert ok("status season/going.jsonl --json").json["turn"] == "rød"  # blå is at the food bowl
    assert gravhund("verify", "season", "--manifest", "manifest.txt").code == 1


def position(log="g.jsonl"):
    status = ok(f"status {log} --json").json
    return [status[key] for key in ("dogs", "turn", "status", "players", "rolls", "rulings")]


@pytest.mark.parametrize("name", MENDED)
def test_a_log_mended_by_the_second_release_keeps_its_result(name):
    expected = dict(MENDED[name])
    assert findings_in(SECOND / name) == list(map(tuple, expected.pop("findings")))
    del expected["commands"]
    assert expected.items() <= ok("status --json", SECOND / name).json.items()


@pytest.mark.parametrize("name", MENDED)
def test_its_acts_are_undone_one_at_a_time(name):
    ok("new again.jsonl --board standard --player Alma --player Bo")
    positions = [position("again.jsonl")]
    for command in MENDED[name]["commands"]:
        verb, *words = command.split()
        for arguments in [[pips] for pips in words] if verb == "roll" else [words]:
            ok(f"{verb} again.jsonl", *arguments)
            positions[-1:] = [] if verb == "undo" else [positions[-1], position("again.jsonl")]
    shutil.copy(SECOND / name, "g.jsonl")
    for earlier in reversed(positions[:-1]):
        ok("undo g.jsonl")
        assert position() == earlier


def test_a_mend_that_it_left_unfinished_counts_for_nothing():
    lines = (SECOND / "inserted.jsonl").read_bytes().splitlines(keepends=True)
    for count in range(6, len(lines)):
        Path("g.jsonl").write_bytes(b"".join(lines[:count]))
        assert findings_in() == [("torn_tail", "warning", 6)]
        assert ok("roll g.jsonl 5 --json").json["rolls"] == 5


def test_its_mends_are_told_as_what_they_were():
    said = ok("narrate --style audit", SECOND / "inserted-twice.jsonl").out
    assert has_line(said, "Kast 2", "sat ind", "Bo", "sekser")
    assert has_line(said, "Kast 4", "sat ind", "Bo", "femmer")
    said = ok("verify", SECOND / "removed.jsonl").out
    assert has_line(said, "Kast 3", "fjernet", "Alma", "toer")
