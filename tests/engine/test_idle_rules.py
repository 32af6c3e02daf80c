"""A rule that does nothing gets a warning, and one that does something never does."""

from pathlib import Path
from random import Random

import pytest

from gravhund_cli import load_rules
from gravhund_cli.engine.idle_rules import idle_rules
from gravhund_cli.engine.rules import Rules
from tests.support.random_games import length_of, random_game, random_seats
from tests.support.reference import Reference
from tests.support.running import ok

THREE_TRIES = "when: {field: 0, roll_in_turn: [1, 2]}, then: {turn: again}"


@pytest.mark.parametrize(
    ("rule", "settings", "obstacle"),
    [
        (THREE_TRIES, [], "field"),
        (THREE_TRIES, ["start_on=6"], None),
        ("when: {field: 3, rolled: 6}, then: {move: 1}", [], "field"),
        ("when: {field: 3, rolled: 6}, then: {add_pips: 1}", [], None),
        ("when: {roll_in_turn: 2}, then: {move: 1}", [], "roll_in_turn"),
        ("when: {roll_in_turn: 2}, then: {move: 1}", ["roll_again_on=6"], None),
        ("when: {roll_in_turn: 2}, then: {turn: again}", [], "roll_in_turn"),
        ("when: {field: 0, beside: true}, then: {move: 1}", ["start_on=6"], "beside"),
        ("when: {rolled: 6}, then: {turn: over}", [], "no_change"),
        ("when: {rolled: 6}, then: {turn: again}", ["roll_again_on=6"], "no_change"),
        ("when: {rolled: 5}, then: {turn: again}", ["roll_again_on=6"], None),
        ("when: {field: 5}, then: {go_to: 5}", [], "no_change"),
        ("when: {field: 0}, then: {move: -2}", ["start_on=6"], "no_change"),
        ("when: {field: 0, rolled: 1}, then: {add_pips: 2}", ["start_on=6"], "no_change"),
    ],
)
def test_what_keeps_a_rule_idle(rule, settings, obstacle):
    rules = load_rules("standard", f"own_rules={{name: x, {rule}}}", *settings)
    assert list(idle_rules(rules).values()) == ([obstacle] if obstacle else [])


@pytest.mark.parametrize(("track", "idle"), [("[rød, blå]", ["paw"]), ("[rød, ukendt]", [])])
def test_an_unknown_field_may_hold_anything(track, idle):
    rule = "{name: x, when: {paw: blank}, then: {pieces: 1}}"
    Path("r.yaml").write_text(f"board: {{track: {track}}}\nown_rules: [{rule}]", "utf-8")
    assert list(idle_rules(load_rules("r.yaml")).values()) == idle


def course_of(rules, seats, head_starts, dice):
    game, course = Reference(rules, seats, head_starts), []
    for pips in dice:
        if not game.over:
            game.roll(pips)
            course.append((game.dogs, game.turn, dict(game.owed)))
    return course


@pytest.mark.slow
def test_games_go_the_same_without_a_rule_that_is_called_idle():
    found = 0
    for seed in range(300):
        random = Random(seed)
        rules = random_game(random, rolls=0, format_3=True).rules
        for idle in idle_rules(Rules.from_json(rules)):
            found += 1
            rest = [rule for rule in rules["own_rules"] if rule["name"] != idle.name]
            for _ in range(10):
                seats = random_seats(random, rules)
                starts = {seat: random.randint(0, length_of(rules)) for seat in seats}
                game = seats, starts, random.choices(rules["die"], k=40)
                assert course_of(rules, *game) == course_of(rules | {"own_rules": rest}, *game), (
                    seed
                )
    assert found > 30


def test_the_warning_comes_when_a_rule_is_shown_set_up_or_adopted_and_only_once():
    setting = f"'own_rules={{name: tre forsøg, {THREE_TRIES}}}'"
    warning = "Reglen »tre forsøg« kommer aldrig i brug"
    assert warning in ok(f"new g.jsonl --board standard --player A --player B --set {setting}").out
    assert warning in ok("rules show g.jsonl --json").err
    assert warning not in ok("adopt g.jsonl step_back=2").out
    yellow = "'own_rules={name: gul, when: {dog: gul}, then: {move: 1}}'"
    assert "så længe ingen spiller med den gule" in ok(f"adopt g.jsonl {yellow}").out
    assert warning in ok(f"adopt g.jsonl {setting}").out
