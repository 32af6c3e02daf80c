"""Logs with the results that they must give."""

import hashlib
import json

import pytest

from gravhund_cli.rulesets.loader import shipped_rulesets
from tests.support.running import FIXTURES, gravhund

DIGESTS = {
    "format-1": "ee6f071ee47dbbd1d0ed3b1e05ec937492c1f2f411e8adc591336238335a5b02",
    "format-2": "69f30f76765082508d4230a2eb4dfd9a01e896a86fa67fa12a6a5acc70ee2ee6",
    "format-3": "9135f3f3ecf835ada0b68834e199712e53d88704d6d83087ca1a4ba50aa5d2dd",
    "format-4": "1f69728443f33b988ec0d774ca97ac784cbdf3895638134ffaf3f0c8268eaf6d",
}


def cases(*folders):
    for folder in folders:
        expected = json.loads((FIXTURES / folder / "expected.json").read_bytes())
        assert set(expected) == {path.stem for path in (FIXTURES / folder).glob("*.jsonl")}
        for name, results in expected.items():
            yield pytest.param(FIXTURES / folder / f"{name}.jsonl", results, id=f"{folder}/{name}")


@pytest.mark.parametrize(
    ("log", "expected"), list(cases("cases", "cases-2", "cases-3", "cases-4", "games", *DIGESTS))
)
def test_a_log_gives_its_expected_result(log, expected):
    verified, replayed = gravhund("verify", log, "--json"), gravhund("replay", log, "--json")
    found = {**replayed.json, **verified.json, "about": expected["about"]}
    found["findings"] = [
        {key: finding[key] for key in ("code", "severity", "line")} for finding in found["findings"]
    ]
    found["effects"] = [[[e["kind"], e["dog"]] for e in step["effects"]] for step in found["steps"]]
    assert {key: found[key] for key in expected} == expected
    assert verified.code == replayed.code == (0 if expected["ok"] else 1)
    assert [replayed.json[key] for key in ("winner", "places")] == [
        found["winner"],
        found["places"],
    ]


@pytest.mark.parametrize(("folder", "digest"), DIGESTS.items())
def test_the_fixtures_that_pin_a_format_are_never_changed(folder, digest):
    files = sorted((FIXTURES / folder).iterdir())
    assert hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest() == digest


@pytest.mark.parametrize("name", shipped_rulesets())
def test_each_shipped_ruleset_has_a_whole_game(name):
    log = FIXTURES / "games" / f"{name}.jsonl"
    assert gravhund("verify", log, "--rules", name, "--finished", "--strict").code == 0
