"""Questions about the table's house rules, of any kind."""

import pytest

from tests.support.running import ok

NEW = "new g.jsonl --player Mor --player Bo --board standard"


@pytest.mark.parametrize(
    ("question", "has_the_six"),
    [
        ("Hvilke husregler har vi?", True),
        ("Hvad er husreglerne?", True),
        ("Hvorfor blev Mor sprunget over?", True),
        ("Hvad betyder madskålen?", False),
    ],
)
def test_a_special_field_is_a_house_rule_too(question, has_the_six):
    ok(f"{NEW} --rules madskaal --set roll_again_on=6")
    said = ok("ask g.jsonl", question).out
    assert ("koster 1 tur" in said, "sekser" in said) == (True, has_the_six)


def test_with_none_it_says_so():
    ok(NEW)
    assert "uden husregler" in ok("ask g.jsonl hvilke husregler har vi").out


def test_a_missed_turn_is_told_when_it_is_missed():
    ok(f"{NEW} --set 'specials={{name: bold, fields: [2], miss_turns: 1}}'")
    told = ["Mor må sidde over nu." in ok(f"roll g.jsonl {pips}").out for pips in (2, 1, 3)]
    assert told == [False, True, False]
