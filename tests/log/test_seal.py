import json
from itertools import combinations

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from gravhund_cli import verify
from gravhund_cli.log.seal import canonical
from tests.support import logs
from tests.support.running import FIXTURES, findings_in, gravhund

GAME = (FIXTURES / "cases" / "whole-game-2.jsonl").read_bytes()
LINES = GAME.splitlines(keepends=True)
BEFORE_THE_LAST = range(len(LINES) - 1)


def codes(lines, **demands):
    verdict = verify(b"".join(lines), **demands)
    assert not verdict.ok
    return [finding.code for finding in verdict.findings]


@pytest.mark.parametrize("index", BEFORE_THE_LAST)
def test_changing_dropping_or_doubling_a_line_fails(index):
    event = json.loads(LINES[index])
    changed = {**event, "pips": event["pips"] % 6 + 1} if index else {**event, "first": "blå"}
    before, after = LINES[:index], LINES[index + 1 :]
    assert codes([*before, logs.as_lines([changed]), *after]) == ["seal_broken"]
    assert codes([*before, *after]) == ["sequence" if index else "schema"]
    assert codes([*before, LINES[index], LINES[index], *after]) == [
        "sequence" if index else "schema"
    ]


def test_swapping_any_two_lines_fails():
    for one, other in combinations(range(len(LINES)), 2):
        swapped = list(LINES)
        swapped[one], swapped[other] = swapped[other], swapped[one]
        assert codes(swapped) == ["sequence" if one else "schema"]


@pytest.mark.parametrize("kept", range(1, len(LINES)))
def test_cutting_lines_off_the_end_fails_only_against_the_fingerprint(kept):
    assert verify(b"".join(LINES[:kept])).ok
    assert codes(LINES[:kept], fingerprint=verify(GAME).fingerprint) == ["fingerprint_mismatch"]


def test_a_rewritten_or_unsealed_log_fails_against_the_fingerprint():
    events = [logs.header(), logs.rolled("rød", 1)]
    noted = verify(logs.log(*events)).fingerprint
    assert codes([logs.log(events[0], logs.rolled("rød", 6))], fingerprint=noted)
    unsealed = logs.as_lines(logs.numbered(*events))
    assert codes([unsealed], fingerprint=noted) == ["unsealed", "fingerprint_mismatch"]


def test_an_earlier_fingerprint_says_what_was_added():
    events = [
        logs.header(),
        logs.rolled("rød", 1),
        logs.rolled("blå", 2),
        logs.event("noted", text="x"),
    ]
    earlier = logs.sealed(*events)[1]["hash"][:20]
    said = gravhund("verify", logs.write_log(*events), "--fingerprint", earlier).out
    assert "linje 2" in said
    assert "1 kast og 1 note" in said


def test_a_fingerprint_may_be_typed_in_groups_and_capitals():
    digits = logs.sealed(logs.header())[0]["hash"][:20]
    grouped = " ".join(digits[i : i + 4] for i in range(0, 20, 4))
    assert findings_in(logs.write_log(logs.header()), "--fingerprint", grouped.upper()) == []
    assert grouped in gravhund("verify", "g.jsonl").out
    assert gravhund("verify", "g.jsonl", "--fingerprint", digits[:4]).code == 2


@pytest.mark.parametrize("without", [0, 1, 2])
def test_hashes_on_only_some_lines_are_broken(without):
    events = logs.sealed(logs.header(), logs.rolled("rød", 1), logs.rolled("blå", 1))
    del events[without]["hash"]
    assert codes([logs.as_lines(events)]) == ["seal_broken"]


@given(st.dictionaries(st.text("abcæøåZ -ḁ"), st.text() | st.integers(0, 10**6) | st.none()))
@pytest.mark.slow
def test_our_canonical_form_is_that_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)
