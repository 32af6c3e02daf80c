"""Rolls at the table, and the questions about their paw prints."""

import pytest

from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import dogs_in, events_in, findings_in, ok
from tests.table.support import at_the_prompt, at_the_table

R, B, G, Y = logs.COLOURS


def test_several_rolls_on_a_line_are_asked_about_and_written_together():
    at_the_table("? " * 9, "1 gul 2, 3 til 5 4", "t", "b", "?")
    assert events_in()[1:] == [
        rolled(R, 1, paw=Y),
        rolled(B, 2, paw="blank"),
        rolled(R, 3, paw=B, landed=5),
        rolled(B, 4),
    ]


def test_none_of_several_rolls_is_lost_when_the_scribe_leaves_at_a_question():
    at_the_table("? " * 9, "1 2 3", "gul")
    assert events_in()[1:] == [rolled(R, 1, paw=Y), rolled(B, 2), rolled(R, 3)]


@pytest.mark.parametrize("line", ["1 7", "1 1 gul", "4 1", "3+2"])
def test_several_rolls_are_written_all_or_none(line):
    at_the_table("-", line)
    assert len(events_in()) == 1


def test_a_roll_is_not_lost_when_the_scribe_leaves_at_the_question():
    at_the_prompt("? ?", "2")
    assert events_in()[1:] == [rolled("rød", 2)]
    resumed = ok("record g.jsonl", stdin="felt rød 2 blå\n").out
    assert "Kast 1: Alma slår 2" in resumed
    assert (findings_in(), dogs_in()["blå"]) == ([], (0, 2))


@pytest.mark.parametrize(
    ("answers", "written"),
    [
        (["1"], []),
        (["2", ""], [rolled("rød", 1)]),
        (["2", "2"], [rolled("rød", 1, paw="gul", landed=2)]),
        (
            ["3"],
            [
                event("field_seen", lane="rød", field=1, paw="gul", since=1),
                rolled("rød", 1, paw="gul"),
            ],
        ),
    ],
    ids=["the typing", "the count, mended", "the count, let stand", "our board"],
)
def test_another_paw_than_we_know_asks_which_is_wrong(answers, written):
    at_the_prompt("blå gul -", "1 gul", *answers)
    assert events_in()[1:] == written


def test_it_asks_about_a_field_that_a_step_back_makes_count():
    said = at_the_prompt(
        "? ? ? ?", "3 tom", "1 rød", "rød", max_pieces=1, step_back_field="applies"
    )
    assert "bakker til felt 2" in said
    assert (findings_in(), dogs_in()["rød"]) == ([], (2, 0))


def test_a_roll_that_was_left_unsettled_is_said_not_to_be_saved():
    assert "ikke skrevet ned" in at_the_prompt("blå gul -", "1 gul")
    assert len(events_in()) == 1


def test_a_field_that_was_learned_wrongly_is_mended_on_the_spot():
    assert "felt rød 1 blå fra 1" in at_the_prompt(
        "? ?", "1 gul", "felt rød 1 blå", "felt rød 1 blå fra 1"
    )
    assert dogs_in()["blå"] == (0, 2)
    ok("verify g.jsonl")


def test_a_second_game_asks_only_about_fields_not_seen_before():
    at_the_prompt("? " * 6, "1 blå", "2 tom")
    said = ok("record 2.jsonl --like g.jsonl", stdin="1\n2\n2\ngul\n").out
    assert said.count("Hvilket poteaftryk") == 1
    assert dogs_in("2.jsonl") == {"rød": (3, 1), "blå": (2, 2)}
