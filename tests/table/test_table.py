"""What holds at any prompt or question: help, going back, and the end of the game."""

import pytest

from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import dogs_in, events_in, ok
from tests.table.support import at_the_prompt, at_the_table


@pytest.mark.parametrize("typed", ["", "?", "stilling", "pause"])
def test_some_answers_write_nothing(typed):
    at_the_prompt("- - -", typed)
    assert len(events_in()) == 1


def test_a_question_can_be_backed_out_of():
    at_the_prompt("? ?", "2", "fortryd", "1", "4", "tom")
    assert events_in()[1:] == [rolled("rød", 1, paw="blank")]


@pytest.mark.parametrize("question", [["2"], ["uenig"], ["1 tom", "ret 1 2"]])
def test_help_at_a_question_asks_it_again(question):
    before, after = at_the_table("? ?", *question, "hjælp").split("> hjælp\n")
    assert before.splitlines()[-1] in after
    assert "fortryd" in after


def test_going_back_many_rolls_lists_them_and_fits_a_small_screen():
    logs.write_log(header(rules("? " * 12), logs.COLOURS))
    said = ok(
        "record g.jsonl",
        stdin="1 tom\n2 gul\n2 til 3 tom\n1 rød\n" + "4 tom\n" * 4 + "fortryd til 1\n",
    ).out
    answer = said.split("fortryd til 1\n")[1].split("Kast 2, ")[0]
    assert "Søren 2 gul, Åse 2 til 3 tom, Niels 1 rød, Alma 4 tom" in answer
    assert sum(len(line) // 80 + 1 for line in answer.splitlines()) < 24


def test_a_rule_can_be_looked_up_at_the_prompt():
    assert "Hvis tur er det?" in at_the_prompt("-", "regel må man slå om?")


def test_the_fingerprint_to_note_comes_only_once_the_result_is_final():
    before, after = at_the_prompt("?", "1 ?", "4", "felt rød 1 tom").split("> felt rød 1 tom")
    assert "felt rød 1" in before.split("> 4")[1]
    assert "fingeraftryk" not in before
    assert ok("verify g.jsonl --json").json["fingerprint"] in after.replace(" ", "")


def test_a_win_can_still_be_taken_back():
    said = at_the_prompt("-", "4", "1", "fortryd", "1")
    assert "Alma (rød) har vundet" in said
    assert dogs_in() == {"rød": (1, 1), "blå": (0, 1)}
