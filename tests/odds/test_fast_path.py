from random import Random

import numpy as np
import pytest

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.odds.playouts import fair_dice, play_out
from gravhund_cli.odds.tables import NOBODY, Tables
from tests.support import logs
from tests.support.random_games import random_rules, random_seats

GAMES, CAP = 25, 150


def by_the_engine(rules, state, dice):
    for number, pips in enumerate(dice, start=1):
        state, _ = play.roll(rules, state, state.turn, pips)
        if state.winner:
            return list(state.dogs).index(state.winner), number
    return NOBODY, len(dice)


@pytest.mark.parametrize("seed", range(120))
def test_on_the_same_dice_it_gives_the_engines_winner_and_length(seed):
    random = Random(seed)
    rules = Rules.from_json(ruleset := random_rules(random, unknown=True))
    seats = random_seats(random, ruleset)
    tables = Tables(rules, seats)
    starts = [play.start(rules, seats, random.choice(seats)) for _ in range(GAMES)]
    faces = np.random.default_rng(seed).integers(len(tables.faces), size=(CAP, GAMES))

    codes = np.array([tables.codes(start) for start in starts]).T
    winners, rolls = play_out(tables, codes, lambda roll, games: faces[roll, games], CAP)

    for game, start in enumerate(starts):
        dice = [tables.faces[face] for face in faces[:, game]]
        assert (winners[game], rolls[game]) == by_the_engine(rules, start, dice)


@pytest.mark.parametrize(
    ("die", "shares"), [([6, 1, 1, 2], [0.5, 0.25, 0.25]), ([1] * 30 + [2] * 70, [0.3, 0.7])]
)
def test_the_dice_are_fair_to_repeated_faces(die, shares):
    faces = fair_dice(Rules.from_json(logs.rules(die=die)), 0)(0, np.arange(100_001))
    assert np.bincount(faces) / 100_001 == pytest.approx(shares, abs=0.006)
