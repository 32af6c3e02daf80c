"""Plays a batch of games to the end, one roll in all of them at a time.

That is done on tables where they model the rules, and else by the engine itself.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import actions, turns
from gravhund_cli.engine.actions import apply
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.odds.vectorised import (
    NOBODY,
    Array,
    Dice,
    Outcomes,
    TableBatch,
    Tables,
    are_modelled,
    is_ordinary,
)

MAX_ROLLS = 5000
"""Some house rules allow a game that never ends."""
BATCH = 65_536
"""Games at a time: enough to hide Python's overhead, few enough to stay in the cache."""
ENGINE_COST = 100
"""About how many rolls the tables play in the time that the engine takes for one."""
_FEW_SIDES = 12


def fair_dice(rules: Rules, *seed: int) -> Dice:
    """Random numbers are the dearest part of a roll, so each one picks a whole handful of dice."""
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
    """Half the width of a 95% interval for a share, at its widest."""
    return float(min(1.96 * 0.5 / playouts**0.5, 1.0))


class Playouts:
    """Games from any of these positions, in which the same dogs are racing.

    A winner is given by its place among `seats`.
    """

    def __init__(self, rules: Rules, positions: Sequence[State]) -> None:
        self._rules, self._positions = rules, positions
        is_plain = are_modelled(rules) and all(map(is_ordinary, positions))
        self.seats = list(positions[0].racing if is_plain else positions[0].dogs)
        most_owed = max(state.race.owed.count(seat) for state in positions for seat in self.seats)
        self._tables = Tables(rules, self.seats, most_owed) if is_plain else None
        self.cost = 1 if self._tables else ENGINE_COST
        if self._tables:
            self._codes = np.array([self._tables.codes(state) for state in positions]).T
            self._last = np.array([self.seats.index(turns.last_in_round(s)) for s in positions])

    def play(self, origins: Array, dice: Dice, max_rolls: int = MAX_ROLLS) -> Outcomes:
        """`origins` has an index into the positions for each game."""
        batch = (
            TableBatch(self._tables, self._codes.take(origins, axis=1), self._last.take(origins))
            if self._tables
            else _EngineBatch(self._rules, [self._positions[origin] for origin in origins])
        )
        for step in count():
            batch.play(step, dice, max_rolls)
            if not batch.going:
                break
        return batch.outcomes


class _EngineBatch:
    def __init__(self, rules: Rules, states: list[State]) -> None:
        self._rules, self._states = rules, states
        self.games, self.going = np.arange(len(states)), len(states)
        self.outcomes = Outcomes(np.full(self.going, NOBODY, np.intp), np.zeros_like(self.games))

    def play(self, roll: int, dice: Dice, max_rolls: int) -> None:
        rules, states, pips, faces = (
            self._rules,
            self._states,
            self._rules.faces,
            dice(roll, self.games),
        )
        for game, face in zip(self.games.tolist(), faces.tolist(), strict=True):
            state = states[game]
            state = states[game] = apply(rules, state, actions.Roll(state.turn, pips[face]))[0]
            if state.is_over and state.winner:
                self.outcomes.winners[game] = list(state.dogs).index(state.winner)
                self.outcomes.rolls[game] = roll + 1
            elif roll + 1 == max_rolls:
                self.outcomes.rolls[game] = max_rolls
        self.games = self.games[self.outcomes.rolls[self.games] == 0]
        self.going = len(self.games)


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
