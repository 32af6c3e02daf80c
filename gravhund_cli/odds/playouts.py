"""Plays a batch of games to the end, one roll in all of them at a time.

That is done on tables where they model the rules, and else by the engine itself.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import actions
from gravhund_cli.engine.actions import apply
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.odds.tables import NOBODY, Array, Tables, are_modelled

MAX_ROLLS = 5000
"""Some house rules allow a game that never ends."""
BATCH = 65_536
"""Games at a time: enough to hide Python's overhead, few enough to stay in the cache."""
ENGINE_COST = 100
"""About how many rolls the tables play in the time that the engine takes for one."""
_FEW_SIDES = 12

Dice = Callable[[int, Array], NDArray[Any]]
"""For a roll's number and the games still going, an index into `Tables.faces` for each."""


class Outcomes(NamedTuple):
    winners: Array
    """A seat for each game, or `NOBODY` if it reached `MAX_ROLLS`."""
    rolls: Array


def fair_dice(rules: Rules, *seed: int) -> Dice:
    """Random numbers are the dearest part of a roll, so each one picks a whole handful of dice."""
    generator = np.random.default_rng(seed)
    faces = rules.faces
    sides = [faces.index(pips) for pips in sorted(rules.die)]
    count = 4 if len(sides) <= _FEW_SIDES else 2
    handfuls = np.array(list(product(sides, repeat=count)), np.uint8).view(f"u{count}").ravel()

    def dice(roll: int, games: Array) -> NDArray[Any]:
        picks = generator.integers(len(handfuls), size=len(games) // count + 1)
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
        is_plain = are_modelled(rules) and not any(s.race.owed or s.places for s in positions)
        self.seats = list(positions[0].racing if is_plain else positions[0].dogs)
        self._tables = Tables(rules, self.seats) if is_plain else None
        self.cost = 1 if self._tables else ENGINE_COST
        if self._tables:
            self._codes = np.array([self._tables.codes(state) for state in positions]).T

    def play(self, origins: Array, dice: Dice, max_rolls: int = MAX_ROLLS) -> Outcomes:
        """`origins` has an index into the positions for each game."""
        batch = (
            _Batch(self._tables, self._codes.take(origins, axis=1))
            if self._tables
            else _EngineBatch(self._rules, [self._positions[origin] for origin in origins])
        )
        for roll in range(max_rolls):
            batch.roll(roll, dice(roll, batch.games))
            if not batch.going:
                break
        batch.outcomes.rolls[batch.outcomes.winners == NOBODY] = max_rolls
        return batch.outcomes


class _EngineBatch:
    def __init__(self, rules: Rules, states: list[State]) -> None:
        self._rules, self._states = rules, states
        self.games, self.going = np.arange(len(states)), len(states)
        self.outcomes = Outcomes(np.full(self.going, NOBODY, np.intp), np.zeros_like(self.games))

    def roll(self, roll: int, faces: NDArray[Any]) -> None:
        rules, states, pips = self._rules, self._states, self._rules.faces
        for game, face in zip(self.games.tolist(), faces.tolist(), strict=True):
            state = states[game]
            state = states[game] = apply(rules, state, actions.Roll(state.turn, pips[face]))[0]
            if state.is_over and state.winner:
                self.outcomes.winners[game] = list(state.dogs).index(state.winner)
                self.outcomes.rolls[game] = roll + 1
        self.games = self.games[self.outcomes.rolls[self.games] == 0]
        self.going = len(self.games)


class _Batch:
    """A row of dogs for each turn of a round, and a column for each game.

    The same row moves in every game. Where a player keeps the turn, that game's column is
    rotated instead. A last, spare row takes the hits that hit nobody.
    """

    def __init__(self, tables: Tables, starts: Array) -> None:
        self._tables = tables
        self._seats, self._width = starts.shape
        self._dogs = np.full((self._seats + 1, self._width), tables.parked, np.intp)
        self._dogs[:-1] = starts
        self._cells = self._dogs.reshape(-1)
        self._columns = np.arange(self._width)
        hits, seats = tables.roll_hits, self._seats
        # For each turn and roll: where, in `_cells`, the row that it hits starts.
        self._row_starts = [
            np.where(hits == NOBODY, seats, (turn + hits) % seats) * self._width
            for turn in range(seats)
        ]
        self._again = bool(tables.keeps_turn.any())
        self.games = np.arange(self._width)
        self.going = self._width
        self.outcomes = Outcomes(np.full(self._width, NOBODY, np.intp), np.zeros_like(self.games))

    def roll(self, roll: int, faces: NDArray[Any]) -> None:
        tables, turn, size = self._tables, roll % self._seats, len(self.games)
        dogs = self._dogs[:-1, :size]
        index = dogs[turn] + faces
        movers = tables.after_roll.take(index, out=dogs[turn], mode="wrap")
        ended = np.flatnonzero(movers >= tables.won)
        if len(ended):
            self.outcomes.winners[self.games[ended]] = movers[ended] - tables.won
            self.outcomes.rolls[self.games[ended]] = roll + 1
            dogs[:, ended] = tables.parked
            self.going -= len(ended)
        targets = self._row_starts[turn].take(index, mode="wrap")
        targets += self._columns[:size]
        self._hit(targets)
        if self._again:
            again = np.flatnonzero(tables.keeps_turn.take(faces))
            dogs[:, again] = np.roll(dogs[:, again], 1, axis=0)
        if self.going < 0.7 * size:
            still_going = np.flatnonzero(dogs[0] != tables.parked)
            dogs[:, : self.going] = dogs.take(still_going, axis=1)
            self.games = self.games.take(still_going)

    def _hit(self, targets: Array) -> None:
        tables, cells = self._tables, self._cells
        while len(targets):
            struck = cells.take(targets, mode="wrap")
            cells[targets] = tables.after_hit.take(struck, mode="wrap")
            if not tables.chains:
                return
            onward = tables.hit_hits.take(struck)
            links = np.flatnonzero(onward != NOBODY)
            targets = (targets[links] + onward[links] * self._width) % (self._seats * self._width)
