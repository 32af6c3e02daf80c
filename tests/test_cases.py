"""Logs with the results that they must give."""

import hashlib
import json

import pytest

from gravhund_cli.rulesets.shipped import shipped_rulesets
from tests.support.running import FIXTURES, gravhund

FORMAT_1_DIGEST = "ee6f071ee47dbbd1d0ed3b1e05ec937492c1f2f411e8adc591336238335a5b02"


def cases(*folders):
    for folder in folders:
        expected = json.loads((FIXTURES / folder / "expected.json").read_bytes())
        assert set(expected) == {path.stem for path in (FIXTURES / folder).glob("*.jsonl")}
        for name, results in expected.items():
            yield pytest.param(FIXTURES / folder / f"{name}.jsonl", results, id=f"{folder}/{name}")


@pytest.mark.parametrize(("log", "expected"), list(cases("cases", "games", "format-1")))
def test_a_log_gives_its_expected_result(log, expected):
    verified, replayed = gravhund("verify", log, "--json"), gravhund("replay", log, "--json")
    found = {**replayed.json, **verified.json, "about": expected["about"]}
    found["findings"] = [
        {key: finding[key] for key in ("code", "severity", "line")} for finding in found["findings"]
    ]
    found["effects"] = [[[e["kind"], e["dog"]] for e in step["effects"]] for step in found["steps"]]
    assert {key: found[key] for key in expected} == expected
    assert verified.code == replayed.code == (0 if expected["ok"] else 1)
    assert replayed.json["winner"] == expected["winner"]


def test_the_fixtures_that_pin_format_1_are_never_changed():
    files = sorted((FIXTURES / "format-1").iterdir())
    assert (
        hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest() == FORMAT_1_DIGEST
    )


@pytest.mark.parametrize("name", shipped_rulesets())
def test_each_shipped_ruleset_has_a_whole_game(name):
    log = FIXTURES / "games" / f"{name}.jsonl"
    assert gravhund("verify", log, "--rules", name, "--finished", "--strict").code == 0
