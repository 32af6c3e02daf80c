"""Mending the set-up and correcting rolls at the table."""

import re

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event
from tests.support.running import dogs_in, events_in
from tests.table.support import at_the_prompt, at_the_table, typed

R, B, G, Y = logs.COLOURS


@pytest.mark.parametrize(("answer", "length"), [("ja", 3), ("nej", 6), ("fortryd", 6)])
def test_it_asks_before_a_mend_loses_a_paw_print(answer, length):
    assert "gå tabt" in at_the_table("? " * 6, "4 gul", "felter 3", answer)
    assert replay("g.jsonl").rules.board.length == length


def test_a_colour_that_is_taken_asks_whether_they_are_swapped():
    at_the_table("- - -", "1", "Alma er blå", "nej", "Alma er blå", "ja")
    assert (replay("g.jsonl").names, dogs_in()[B]) == ({B: "Alma", R: "Søren"}, (1, 1))


def test_after_a_mend_it_asks_about_the_fields_that_dogs_turn_out_to_have_stood_on():
    assert "på felt 3 ved kast 1" in at_the_table("? ?", "3", "felter 6", "blå")
    assert (dogs_in()[B], replay("g.jsonl").provisional) == ((0, 2), False)


def test_talk_is_not_taken_for_a_name_without_asking():
    at_the_table("- -", "Alma hedder Freya med y", "nej")
    assert len(events_in()) == 1


@pytest.mark.parametrize(("answers", "front", "shifts"), [("ja", 3, False), ("n 1", 4, True)])
def test_a_correction_never_shifts_learned_fields_without_a_word(answers, front, shifts):
    said = at_the_prompt("? " * 6, "1 gul", "1 tom", "2 blå", "ret 1 2", "måske", *answers.split())
    assert dogs_in()["rød"][0] == front
    assert ("Hvor kiggede I" in said, "fra felt 3 til felt 4" in said) == (shifts, shifts)


def test_correcting_an_overshoot_does_not_land_the_dog_again():
    at_the_prompt("- - blå", "3", "1", "6", "ret 3 5", finish="exact")
    assert events_in()[-1] == event("corrected", target=3, pips=5)


@pytest.mark.parametrize(
    "mend", ["glemt 2 5", "glemt 1 6", "dobbelt 1", "dobbelt 3", "Søren begyndte", "Søren er gul"]
)
def test_undo_takes_a_whole_mend_back_and_after_that_a_roll(mend):
    def told():
        game = replay("g.jsonl")
        return game.setup, [(step.rolled.player, step.rolled.pips) for step in game.rolls]

    at_the_table("- " * 7, "3", "2", "1")
    setup, rolls = told()
    typed(mend)
    assert told() != (setup, rolls)
    typed("fortryd")
    assert told() == (setup, rolls)
    typed("fortryd")
    assert told() == (setup, rolls[:-1])


BEFORE_THE_MEND = ("3 rød", "4 rød", "3 blå", "2 grøn")
UP_TO_THE_NEW_FIELDS = (*BEFORE_THE_MEND, "ret 1 2", "nej", "2")


def red_lane():
    return " ".join(replay("g.jsonl").rules.board.lanes[R][:6]).replace("unknown", "?")


@pytest.mark.parametrize(
    "mend",
    [
        ("ret 1 2", "nej", "2", "blå", "gul"),
        ("glemt 1 1", "1", "gul"),
        ("dobbelt 1", "2", "blå", "tom", "?"),
        ("forspring Alma 1", "2", "blå", "gul"),
    ],
)
def test_one_undo_takes_back_a_mend_with_the_answers_to_its_questions(mend):
    at_the_table("? " * 12, *BEFORE_THE_MEND)
    before = replay("g.jsonl")
    said = typed(*mend)
    assert "Med rettelsen lander den" in said
    assert "forstår vi ikke" not in said
    assert len(replay("g.jsonl").acts.all) == len(before.acts.all) + 1
    typed("fortryd")
    after = replay("g.jsonl")
    assert (after.dogs, after.rules, after.provisional) == (before.dogs, before.rules, False)


def test_the_dogs_are_put_right_first_after_the_last_answer():
    said = at_the_table("? " * 12, *UP_TO_THE_NEW_FIELDS, "blå", "blå")
    assert red_lane() == "? blå rød ? blå blå"
    assert said.count("Stil Almas") == 1
    assert re.search(r"> blå\nStil Almas.* felt 5 .*Sørens på felt 6", said.rpartition("?)")[2])


def test_undo_at_a_question_about_a_new_landing_drops_the_whole_mend():
    assert "Det dropper vi" in at_the_table("? " * 12, *UP_TO_THE_NEW_FIELDS, "blå", "fortryd")
    assert len(events_in()) == 1 + len(BEFORE_THE_MEND)


def test_leaving_at_such_a_question_keeps_the_mend_and_the_answers_so_far():
    assert "Kast 1 er rettet" in at_the_table("? " * 12, *UP_TO_THE_NEW_FIELDS, "blå", "pause")
    assert red_lane() == "? blå rød ? ? blå"


def test_help_explains_the_choice_of_where_the_table_looked():
    said = at_the_table("? " * 12, *BEFORE_THE_MEND, "ret 1 2", "nej", "hjælp")
    assert "Kiggede I under poterne" in said
    assert "Fandt I feltet ud fra nummeret" in said
