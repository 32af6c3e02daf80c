from random import Random

import numpy as np
import pytest

from gravhund_cli import replay
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.steps import play_turns
from gravhund_cli.odds.playouts import Playouts, fair_dice
from gravhund_cli.odds.tables import NOBODY
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.random_games import random_game, random_own_rules, random_rules, random_seats
from tests.support.reference import Reference

GAMES, CAP = 25, 150


@pytest.mark.parametrize("seed", range(200))
def test_on_the_same_dice_it_gives_the_references_winner_and_length(seed):
    random = Random(seed)
    ruleset = random_rules(random, unknown=True, format_2=seed % 2)
    if seed % 4 > 1:
        ruleset["own_rules"] = random_own_rules(random, ruleset)
    rules = Rules.from_json(ruleset)
    seats = random_seats(random, ruleset)
    fronts = {seat: random.randint(0, rules.board.length) * (seed % 3 == 0) for seat in seats}
    playouts = Playouts(rules, [turns.start(rules, fronts, first) for first in seats])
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


@pytest.mark.parametrize("seed", range(200))
def test_from_any_moment_of_any_game_it_plays_on_as_the_engine_does(seed):
    random = Random(seed)
    events = random_evening(random, legal=True) if seed % 2 else None
    game = replay(logs.log(*events) if events else random_game(random, format_3=True).log())
    last = random.choice([step for step in game.steps if not step.before.is_over] or [None])
    state, rules = (
        (last.before, game.rules_before(last.event.seq)) if last else (game.start, game.rules)
    )
    playouts = Playouts(rules, [state])
    faces = np.random.default_rng(seed).integers(len(rules.faces), size=(CAP, GAMES))
    winners, rolls = playouts.play(
        np.zeros(GAMES, int), lambda had, games: faces[had % CAP, games], CAP
    )

    for number in range(GAMES):
        dice = (rules.faces[face] for face in faces[:, number])
        played = list(play_turns(rules, state, lambda _, dice=dice: next(dice, None)))
        end = played[-1][2]
        winner = playouts.seats.index(end.winner) if end.is_over else NOBODY
        assert (winners[number], rolls[number]) == (winner, len(played))


def test_a_dog_that_has_the_turn_takes_it_even_if_it_owes_the_next():
    rules = Rules.from_json(logs.rules("-", die=[5, 6]))  # any roll wins
    state = turns.owe_turns(turns.start(rules, {"rød": 0, "blå": 0}, "rød"), "rød", 1)
    winners, rolls = Playouts(rules, [state]).play(np.zeros(1, int), fair_dice(rules, 0))
    assert (winners[0], rolls[0]) == (0, 1)


@pytest.mark.parametrize(
    ("die", "shares"), [([6, 1, 1, 2], [0.5, 0.25, 0.25]), ([1] * 30 + [2] * 70, [0.3, 0.7])]
)
def test_the_dice_are_fair_to_repeated_faces(die, shares):
    faces = fair_dice(Rules.from_json(logs.rules(die=die)), 0)(0, np.arange(100_001))
    assert np.bincount(faces) / 100_001 == pytest.approx(shares, abs=0.006)
