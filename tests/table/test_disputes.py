"""Checks of the board, and disputes at the table."""

import pytest

from tests.support import logs
from tests.support.logs import event
from tests.support.running import dogs_in, events_in, findings_in, ok
from tests.table.support import at_the_prompt, at_the_table

R, B, G, Y = logs.COLOURS


@pytest.mark.parametrize(
    ("choice", "front", "codes"), [(1, 2, 1), (2, 3, 2), (3, 2, 0), ("fortryd", 2, 0)]
)
def test_a_failed_check_gives_the_likely_slip_and_a_way_on(choice, front, codes):
    assert "1 felt for langt" in at_the_prompt("- " * 5, "2", "Alma står 3", choice)
    assert (dogs_in()["rød"][0], len(findings_in())) == (front, codes)
    ok("verify g.jsonl")


def test_hvorfor_gives_the_rule_behind_the_latest_roll():
    assert "En andens farve" in at_the_prompt("blå -", "1", "hvorfor")


@pytest.mark.parametrize(
    "answers", [("2", "1", "1", "2"), ("4", "2")], ids=["a claim", "the rules"]
)
def test_uenig_can_end_in_a_ruling(answers):
    at_the_prompt("rød - -", "1", "uenig", *answers)
    assert events_in()[-1] == event("ruled", question="last_piece", answer="keep", since=1)


def test_a_dispute_can_end_in_putting_a_forgotten_roll_in():
    said = at_the_table("- " * 20, "6 1", "Alma står 7", "4", "3")
    assert "Sørens glemte kast ind som nr. 2" in said
    assert dogs_in() == {R: (7, 1), B: (3, 1)}
