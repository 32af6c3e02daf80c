"""What the first release wrote opens whole, and takes new rolls."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.running import FIXTURES, dogs_in, events_in, ok

FIRST = FIXTURES / "release-1"


@pytest.mark.parametrize("ruleset", sorted(FIRST.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_ruleset_means_what_it_meant(ruleset):
    assert ok("rules show --json", ruleset).json == json.loads(
        ruleset.with_suffix(".json").read_bytes()
    )
    ok("new g.jsonl --player A --player B --rules", ruleset)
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
