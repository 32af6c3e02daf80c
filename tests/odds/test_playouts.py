from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.odds.playouts import Playouts, fair_dice
from gravhund_cli.odds.vectorised import NOBODY, are_modelled
from tests.support import logs
from tests.support.random_games import random_rules, random_seats
from tests.support.reference import Reference

GAMES, CAP = 25, 150


@pytest.fixture(params=["tables", "engine"])
def simulator(request, monkeypatch):
    if request.param == "engine":
        monkeypatch.setattr("gravhund_cli.odds.playouts.are_modelled", lambda rules: False)
    return request.param


@pytest.mark.parametrize("seed", range(200))
def test_on_the_same_dice_it_gives_the_references_winner_and_length(seed, simulator):
    random = Random(seed)
    ruleset = random_rules(random, unknown=True, format_2=seed % 2)
    if seed % 4 == 1:  # which the tables model with any end
        ruleset["who_grows"], ruleset["readings"]["absent_colour"] = "paw_owner", "nothing"
    rules = Rules.from_json(ruleset)
    seats = random_seats(random, ruleset)
    fronts = {seat: random.randint(0, rules.board.length) * (seed % 3 == 0) for seat in seats}
    playouts = Playouts(rules, [turns.start(rules, fronts, first) for first in seats])
    hits_others = (rules.who_grows, rules.readings.absent_colour) != ("paw_owner", "nothing")
    is_plain = rules.ends == "first_home" or not hits_others
    assert (playouts.cost == 1) == (simulator == "tables" and is_plain)
    origins = np.arange(GAMES) % len(seats)
    faces = np.random.default_rng(seed).integers(len(rules.faces), size=(CAP, GAMES))

    winners, rolls = playouts.play(origins, lambda had, games: faces[had % CAP, games], CAP)

    for game, first in enumerate(origins):
        reference = Reference(
            ruleset,
            [*seats[first:], *seats[:first]],
            head_starts={s: n for s, n in fronts.items() if n},
        )
        reference.play(rules.faces[face] for face in faces[:, game])
        winner = seats.index(reference.winner) if reference.over else NOBODY
        assert (winners[game], rolls[game]) == (winner, len(reference.rolls))


def test_a_dog_that_has_the_turn_takes_it_even_if_it_owes_the_next():
    rules = Rules.from_json(logs.rules("-", die=[5, 6]))  # any roll wins
    state = turns.owe_turns(turns.start(rules, {"rød": 0, "blå": 0}, "rød"), "rød", 1)
    winners, rolls = Playouts(rules, [state]).play(np.zeros(1, int), fair_dice(rules, 0))
    assert (winners[0], rolls[0]) == (0, 1)


def test_a_setting_that_the_tables_do_not_know_goes_to_the_engine(monkeypatch):
    rules = Rules.from_json(logs.rules(step_back=2))
    assert are_modelled(rules)
    assert not are_modelled(replace(rules, finish="a later way to finish"))
    monkeypatch.setattr("gravhund_cli.odds.vectorised._ANY_VALUE", set())
    assert not are_modelled(rules)


@pytest.mark.parametrize(
    ("die", "shares"), [([6, 1, 1, 2], [0.5, 0.25, 0.25]), ([1] * 30 + [2] * 70, [0.3, 0.7])]
)
def test_the_dice_are_fair_to_repeated_faces(die, shares):
    faces = fair_dice(Rules.from_json(logs.rules(die=die)), 0)(0, np.arange(100_001))
    assert np.bincount(faces) / 100_001 == pytest.approx(shares, abs=0.006)
