"""The chances from one position, as well as a given amount of work can tell them."""

from collections import Counter
from random import Random

import numpy as np

from gravhund_cli.engine import actions
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.odds.playouts import BATCH, MAX_ROLLS, Playouts, fair_dice
from gravhund_cli.odds.tables import NOBODY, are_modelled, is_ordinary

# Work is counted in rolls on the tables.
_AN_ENGINE_ROLL = 300
_A_FIELD_OF_TABLES = 20_000
_PILOT = 200


def wins_from(rules: Rules, state: State, work: int, most: int, seed: int) -> Counter[str]:
    """Who won the playouts: at least one is played, and not many more than `most`."""
    filling = _A_FIELD_OF_TABLES * (rules.board.length + rules.span(rules.max_pieces))
    if are_modelled(rules) and is_ordinary(state) and work > filling:
        return _on_tables(rules, state, work - filling, most, seed)
    return _by_the_engine(rules, state, work // _AN_ENGINE_ROLL, most, Random(seed))


def _on_tables(rules: Rules, state: State, rolls: int, most: int, seed: int) -> Counter[str]:
    games, dice = Playouts(rules, [state]), fair_dice(rules, seed)
    wins = np.zeros(len(games.seats), np.intp)
    size, played, spent = _PILOT, 0, 0
    while size > 0:
        winners, lengths = games.play(np.zeros(size, np.intp), dice)
        wins += np.bincount(winners[winners != NOBODY], minlength=len(wins))
        played, spent = played + size, spent + int(lengths.sum())
        size = min(BATCH, most - played, (rolls - spent) * played // spent)
    return Counter(dict(zip(games.seats, wins.tolist(), strict=True)))


def _by_the_engine(
    rules: Rules, start: State, rolls: int, most: int, random: Random
) -> Counter[str]:
    wins: Counter[str] = Counter()
    for _ in range(most):
        state = start
        for _ in range(MAX_ROLLS):
            if state.is_over:
                break
            roll = actions.Roll(state.turn, random.choice(rules.die))
            state, rolls = actions.apply(rules, state, roll)[0], rolls - 1
        if state.winner:
            wins[state.winner] += 1
        if rolls <= 0:
            break
    return wins
