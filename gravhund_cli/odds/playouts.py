"""Plays many games to the end from given positions, to see who wins."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.engine.steps import play_turns
from gravhund_cli.odds.batch import Batch, Dice, Outcomes, Positions
from gravhund_cli.odds.own_rules import OwnRuleTables
from gravhund_cli.odds.tables import NOBODY, Array, Tables

MAX_ROLLS = 5000
"""Some house rules allow a game that never ends."""
BATCH = 65_536
"""Games at a time: enough to hide Python's overhead, few enough to stay in the cache."""
_FEW_SIDES = 12
# Work is counted in rolls on the tables.
_AN_ENGINE_ROLL = 300
_A_FIELD_OF_TABLES = 20_000
_PILOT = 200


def fair_dice(rules: Rules, *seed: int) -> Dice:
    """Returns seeded dice on which every side of the rules' die is equally likely.

    Random numbers are the dearest part of a roll, so each one picks a whole handful of dice.
    """
    generator = np.random.default_rng(seed)
    faces = rules.faces
    sides = [faces.index(pips) for pips in sorted(rules.die)]
    at_once = 4 if len(sides) <= _FEW_SIDES else 2
    handfuls = np.array(list(product(sides, repeat=at_once)), np.uint8).view(f"u{at_once}").ravel()

    def dice(_rolls: int | Array, games: Array) -> NDArray[Any]:
        picks = generator.integers(len(handfuls), size=len(games) // at_once + 1)
        return handfuls.take(picks).view(np.uint8)[: len(games)]

    return dice


def margin(playouts: int) -> float:
    """Returns half the width of a 95% interval for a share of so many playouts, at its widest."""
    return float(min(1.96 * 0.5 / playouts**0.5, 1.0))


class Playouts:
    """Plays batches of games from any of these positions, in which the same dogs take part.

    A winner is given by its place among `seats`.
    """

    def __init__(self, rules: Rules, positions: Sequence[State]) -> None:
        self.rules = rules.without_table_rules()
        self.seats = positions[0].staying
        self._own = OwnRuleTables(Tables(self.rules, self.seats))
        self._positions = Positions.of(self._own, positions)

    def play(self, origins: Array, dice: Dice, max_rolls: int = MAX_ROLLS) -> Outcomes:
        """Plays one game to its end for each of `origins`, which are indices of positions."""
        return Batch(self._own, self._positions, origins).play(dice, max_rolls)


def wins_from(rules: Rules, state: State, work: int, most: int, seed: int) -> Counter[str]:
    """Returns how many playouts from a state each colour won, given about `work` to spend.

    At least one is played, and not many more than `most`. Where the work would not even fill the
    tables, as for each of a thousand boards, the engine plays the few that it allows.
    """
    filling = _A_FIELD_OF_TABLES * (rules.board.length + rules.span(rules.max_pieces))
    if work > filling and not state.is_over:
        return _wins_on_tables(rules, state, work - filling, most, seed)
    return _wins_by_engine(rules, state, work // _AN_ENGINE_ROLL, most, Random(seed))


def _wins_on_tables(rules: Rules, state: State, rolls: int, most: int, seed: int) -> Counter[str]:
    """Counts the winners of batch after batch, until about `rolls` rolls are spent."""
    games = Playouts(rules, [state])
    dice = fair_dice(rules, seed)
    wins = np.zeros(len(games.seats), np.intp)
    size = _PILOT
    played = spent = 0
    while size > 0:
        winners, lengths = games.play(np.zeros(size, np.intp), dice)
        wins += np.bincount(winners[winners != NOBODY], minlength=len(wins))
        played += size
        spent += int(lengths.sum())
        size = min(BATCH, most - played, (rolls - spent) * played // spent)
    return Counter(dict(zip(games.seats, wins.tolist(), strict=True)))


def _wins_by_engine(
    rules: Rules, start: State, rolls: int, most: int, random: Random
) -> Counter[str]:
    """Counts the winners of one game after another, until about `rolls` rolls are spent."""

    def next_roll(_colour: str) -> int:
        return random.choice(rules.die)

    wins: Counter[str] = Counter()
    for _ in range(most):
        winner = start.winner
        for _, _, state in islice(play_turns(rules, start, next_roll), MAX_ROLLS):
            winner = state.winner
            rolls -= 1
        if winner:
            wins[winner] += 1
        if rolls <= 0:
            break
    return wins
