"""Checks of the board, and disputes at the table."""

import pytest

from tests.support import logs
from tests.support.logs import event
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok
from tests.table.support import at_the_prompt, at_the_table

R, B, G, Y = logs.COLOURS
BLUE_ON_3 = "4", "3", "1"  # something else: field 3, with 1 piece
SKIP = "4"  # the answer that passes the other dog by


@pytest.mark.parametrize(
    ("choice", "front", "codes"), [(1, 2, 1), (2, 3, 2), (3, 2, 0), ("fortryd", 2, 0)]
)
def test_a_failed_check_gives_the_likely_slip_and_a_way_on(choice, front, codes):
    assert "ét felt for langt" in at_the_prompt("- " * 5, "2", "Alma står 3", SKIP, choice)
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


def test_it_asks_about_the_dog_that_tells_most_and_can_end_in_a_mend():
    """The true rolls were 6 3 1, so Søren's dog is on field 3."""
    said = at_the_table("- " * 20, "6 1", "Alma står 7", *BLUE_ON_3, "4")
    assert "Se på Sørens hund" in said
    assert dogs_in() == {R: (7, 1), B: (3, 1)}
    ok("verify g.jsonl")


def test_the_last_thing_said_is_how_to_put_the_board_right():
    said = at_the_table("blå - -", "1", "uenig", "2", "2", "1", "3", "1")
    assert "Sæt ét stykke på Sørens hund, så den har 2." in said.rpartition("Hvad vil I gøre?")[2]
    assert events_in()[-1]["type"] == "rolled"


def test_playing_on_from_the_board_sets_every_dog_down_in_one_act():
    at_the_table("- " * 20, "6 1", "Alma står 7", *BLUE_ON_3, "2")
    assert dogs_in() == {R: (7, 1), B: (3, 1)}
    gravhund("undo", "g.jsonl")
    assert dogs_in() == {R: (6, 1), B: (1, 1)}
