"""A family's own rules, against the reference and against games worked out from their text."""

from random import Random

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.running import findings_in, ok

R, B, G, Y = logs.COLOURS


def own(when, then, name="regel", **times):
    return {"name": name, "when": when, "then": then, **times}


def game(own_rules, *events, track="- " * 12, seats=(R, B), **changes):
    start = header(rules(track, own_rules=own_rules, **changes), seats, format=3)
    return replay(logs.write_log(start, *events))


@pytest.mark.parametrize("seeds", range(0, 600, 100))
@pytest.mark.slow
def test_the_engine_plays_random_own_rules_as_the_reference_does(seeds):
    for seed in range(seeds, seeds + 100):
        truth = random_game(Random(seed), unknown=seed % 5 == 0, format_3=True)
        played = replay(truth.log())
        assert played.ok, seed
        assert (played.dogs, list(played.places)) == (truth.dogs, truth.places), seed
        assert {dog: played.state.race.owed_by(dog) for dog in truth.racing()} == {
            dog: truth.owed[dog] for dog in truth.racing()
        }
        for step in played.rolls:  # the effects account for all that moved
            dogs = dict(step.before.dogs)
            for effect in step.effects:
                if effect.before != effect.after:
                    assert dogs[effect.dog] == effect.before
                    dogs[effect.dog] = effect.after
            assert dogs == step.after.dogs


def test_an_effect_names_its_rule():
    played = game([own({"rolled": [3]}, {"who": "others", "pieces": 2}, "pølse")], rolled(R, 3))
    effect = played.rolls[0].effects[-1]
    assert (effect.name, played.rolls[0].effects[0].name) == ("pølse", None)
    assert ok("replay g.jsonl --json").json["steps"][0]["effects"][-1] == {
        "kind": "resized",
        "dog": B,
        "rule": "lengthen",
        "decided_by": ["own_rules"],
        "name": "pølse",
    }


def test_a_rule_adopted_in_mid_turn_knows_which_roll_of_the_turn_it_is():
    second = own({"roll_in_turn": [2]}, {"go_to": 1})
    adopted = event("adopted", format=3, rule="own_rules", value=[second])
    assert game([], rolled(R, 6), adopted, rolled(R, 2), roll_again_on=[6]).dogs[R] == (1, 1)


def test_a_miscount_is_judged_by_the_sum_and_uses_the_rule_up():
    wind = own({"rolled": [1]}, {"add_pips": 2}, times=1)
    played = game([wind], rolled(R, 1, landed=3), rolled(B, 1, landed=1), rolled(R, 1))
    assert played.dogs == {R: (4, 1), B: (1, 1)}
    assert findings_in() == [("miscounted", "warning", 3)]


def test_turns_that_pile_up_are_paid_without_going_round_for_each():
    greedy = [
        own({"rolled": [1]}, {"who": "others", "miss_turns": 3, "turn": "again"}, f"{n}")
        for n in range(20)
    ]
    wait = own({"rolled": [2]}, {"miss_turns": 1})
    played = game([*greedy[:19], wait], *[rolled(R, 1)] * 3, rolled(R, 2))
    assert (played.turn, played.state.race.owed_by(B)) == (R, 3 * 19 * 3 - 2)


SIX = {"rolled": [6]}


@pytest.mark.parametrize(
    "faulty",
    [
        [own({}, {"move": 1})],
        [own(SIX, {})],
        [own(SIX, {"who": "others"})],
        [own({"in_a_row": 2}, {"move": 1})],
        [own(SIX, {"add_pips": 1, "move": 1})],
        [own(SIX, {"add_pips": 1, "who": "roller"})],
        [own({"paw": "own"}, {"add_pips": 1})],
        [own({"beside": True}, {"add_pips": "pips"})],
        [own(SIX, {"move": 1, "go_to": 0})],
        [own(SIX, {"swap": True})],
        [own(SIX, {"swap": True, "who": "others"})],
        [own(SIX, {"miss_turns": 1, "turn": "again"})],
        [own(SIX, {"miss_turns": 1, "turn": "again", "who": "roller"})],
        [own(SIX, {"add_pips": 0})],
        [own({"beside": False}, {"move": 1})],
        [own(SIX, {"move": 1}, times=0)],
        [own(SIX, {"move": 1}), own(SIX, {"move": 2})],
        [own(SIX, {"move": 1}, str(n)) for n in range(21)],
    ],
    ids=str,
)
def test_a_rule_that_breaks_a_limit_of_its_own_is_damage_wherever_it_stands(faulty):
    logs.write_log(header(rules(own_rules=faulty), format=3))
    assert findings_in() == [("schema", "error", 1)]
    logs.write_log(header(), event("adopted", format=3, rule="own_rules", value=faulty))
    assert findings_in() == [("schema", "error", 2)]


@pytest.mark.parametrize(
    "unfit",
    [
        own({"rolled": [7]}, {"move": 1}),
        own({"field": [13]}, {"move": 1}),
        own({"dog": ["lilla"]}, {"move": 1}),
        own(SIX, {"go_to": 13}),
    ],
    ids=str,
)
def test_a_rule_that_does_not_fit_the_board_or_the_die_cannot_be_adopted(unfit):
    logs.write_log(header(rules(own_rules=[unfit]), format=3))
    assert findings_in() == [("schema", "error", 1)]
    logs.write_log(header(), event("adopted", format=3, rule="own_rules", value=[unfit]))
    assert findings_in() == [("impossible_rule", "error", 2)]


def test_an_earlier_format_has_no_own_rules_nor_handicaps():
    logs.write_log(header(rules(own_rules=[own(SIX, {"move": 1})]), format=2))
    assert findings_in() == [("schema", "error", 1)]
    joined = event("joined", format=2, name="Bo", colour=G, after=R, start_pieces=2)
    logs.write_log(header(), joined)
    assert findings_in() == [("schema", "error", 2)]


def test_a_dog_cannot_start_longer_than_its_full_length():
    start = header(format=3)
    start["players"][0]["start_pieces"] = 8
    logs.write_log(start)
    assert findings_in() == [("schema", "error", 1)]
    logs.write_log(
        header(), event("joined", format=3, name="Bo", colour=G, after=R, start_pieces=8)
    )
    assert findings_in() == [("impossible_position", "error", 2)]
    assert G not in replay("g.jsonl").dogs
