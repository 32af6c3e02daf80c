"""What a change of rules would do to a game."""

import pytest

from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.odds.forecast import forecast
from tests.support import logs

R, B, G, Y = logs.COLOURS


def with_rule(track, when, then, **changes):
    rules = Rules.from_json(logs.rules(track, **changes))
    changed = rules.with_house_rule("own_rules", [{"name": "x", "when": when, "then": then}])
    return forecast(rules, changed, turns.start(rules, {R: 0, B: 0}, R))


def test_with_a_die_of_ones_the_figures_are_exact():
    # A dog needs 8 fields. Red gets there on roll 15, unless blue's count double: then on roll 8.
    found = with_rule("- " * 5, {"dog": [B]}, {"add_pips": "pips"}, die=[1])
    assert (found.before.mean_rolls, found.before.chances) == (15, {R: 1, B: 0})
    assert (found.after.mean_rolls, found.after.chances) == (8, {R: 0, B: 1})
    assert found.favoured == B


def test_a_rule_that_changes_nothing_favours_nobody():
    found = with_rule("- " * 9, {"paw": "own"}, {"move": 5})
    assert found.favoured is None
    assert found.after.mean_rolls == pytest.approx(found.before.mean_rolls, rel=0.05)


def test_no_game_ends_if_every_roll_sends_the_dog_home():
    found = with_rule("- " * 9, {"dog": [R, B]}, {"go_to": 0})
    assert (found.after.finished, found.favoured) == (0, None)
    assert found.before.finished == found.before.games


def test_unknown_fields_are_taken_to_hold_paw_prints():
    assert with_rule("? " * 12, {"paw": "other", "dog": [B]}, {"move": 5}).favoured == B
