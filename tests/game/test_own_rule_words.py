"""A family's own rule, told in plain words."""

from random import Random

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.clauses.own_rules import own_rule_statement
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.text.voice import Voice
from tests.support.logs import rules
from tests.support.random_games import random_own_rule


@pytest.mark.parametrize(
    ("when", "then", "says"),
    [
        (
            {"beside": True},
            {"who": "beside", "go_to": 0},
            "Lander du ved siden af en anden hund, må den hjem til hundehuset.",
        ),
        (
            {"rolled": [6], "in_a_row": 3},
            {"go_to": 0, "turn": "over"},
            "Slår du en sekser tre gange i træk, må din hund hjem til hundehuset, og så går turen "
            "videre.",
        ),
        (
            {"rolled": [1, 2], "was": "last"},
            {"add_pips": "pips"},
            "Ligger du bagest før dit kast, og slår du en etter eller en toer, "
            "tæller kastet dobbelt.",
        ),
    ],
)
def test_a_rule_is_told_by_its_name_and_its_parts(when, then, says):
    rule = OwnRule.from_json({"name": "åh nej", "when": when, "then": then})
    assert Voice().tell(own_rule_statement(rule)) == f"Åh nej: {says}"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.slow
def test_rules_that_do_different_things_are_told_differently(lang):
    random, told = Random(3), {}
    for _ in range(2000):
        data = random_own_rule(random, rules("- " * 4), "r")
        if data["then"].get("who") == "roller" or data["then"].keys() == {"who", "turn"}:
            del data["then"]["who"]  # it makes no difference
        rule = OwnRule.from_json(data)
        assert told.setdefault(Voice(lang).tell(own_rule_statement(rule)), rule) == rule
