"""Many games on the tables at once, one turn in all of them at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.odds.tables import NOBODY, Array, Tables

Dice = Callable[[int | Array, Array], NDArray[Any]]
"""From how many rolls they have had, and the games, an index into `Tables.faces` for each."""


class Outcomes(NamedTuple):
    winners: Array
    """A seat for each game, or `NOBODY` if it reached the most rolls allowed."""
    rolls: Array


class Batch:
    """A row of dogs for each turn of a round, and a column for each game.

    The same row moves in every game. Where a player keeps the turn, that game's column is
    rotated instead. A last, spare row takes the hits that hit nobody.
    """

    def __init__(self, tables: Tables, starts: Array, last_seats: Array) -> None:
        """`last_seats` has the one that ends a round in each game."""
        self._tables, self._last_seats = tables, last_seats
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
        """The game in each column. Columns are closed up as their games end."""
        self.going = self._width
        self.outcomes = Outcomes(np.full(self._width, NOBODY, np.intp), np.zeros_like(self.games))
        # By column, where dogs can pass:
        self._rolls = np.zeros(self._width, np.intp)
        self._dogs_home = np.zeros(self._width, np.int8)
        self._best_merit = np.full(self._width, -1, np.intp)  # by game

    def play(self, step: int, dice: Dice, max_rolls: int) -> None:
        tables, turn, size = self._tables, step % self._seats, len(self.games)
        dogs = self._dogs[:-1, :size]
        index = dogs[turn] + dice(self._rolls if tables.passes else step, self.games)
        movers = tables.after_roll.take(index, out=dogs[turn], mode="wrap")
        if tables.passes:
            self._rolls += tables.is_roll.take(index, mode="wrap")
        self._end(self._ended(index, movers), step)
        targets = self._row_starts[turn].take(index, mode="wrap")
        targets += self._columns[:size]
        self._hit(targets)
        if len(tables.after_special) > 1:
            special = tables.special.take(index, mode="wrap")
            on = np.flatnonzero(special != 0)
            on = on[movers.take(on) != tables.parked]
            movers[on] = tables.after_special[special.take(on), movers.take(on) // tables.step]
        if self._again:
            again = np.flatnonzero(tables.keeps_turn.take(index, mode="wrap"))
            dogs[:, again] = np.roll(dogs.take(again, axis=1), 1, axis=0)
        if step + 1 >= max_rolls:
            self._give_up(step, max_rolls)
        if self.going < 0.7 * size:
            self._close_up(np.flatnonzero(dogs[0] != tables.parked))

    def _ended(self, index: Array, movers: Array) -> Array:
        """Notes the winners, and gives the columns whose games this turn ends."""
        tables, winners = self._tables, self.outcomes.winners
        if tables.ends_at_once:
            ended = np.flatnonzero(movers >= tables.won)
            winners[self.games.take(ended)] = movers.take(ended) - tables.won
            return ended
        arrived = np.flatnonzero(tables.gets_home.take(index, mode="wrap"))
        games, seats = self.games.take(arrived), tables.seat.take(index.take(arrived))
        homes = self._dogs_home[arrived] = self._dogs_home.take(arrived) + 1
        merits = tables.merit.take(movers.take(arrived))
        leads = merits > self._best_merit.take(games)
        winners[games[leads]], self._best_merit[games[leads]] = seats[leads], merits[leads]
        if not tables.ends_with_the_round:
            return arrived.compress(homes == self._seats)
        closing = np.flatnonzero(self._dogs_home > 0)
        moved, last = index.take(closing), self._last_seats.take(self.games.take(closing))
        return closing.compress((tables.seat.take(moved) == last) & ~tables.keeps_turn.take(moved))

    def _end(self, columns: Array, step: int) -> None:
        if len(columns):
            rolls = self._rolls.take(columns) if self._tables.passes else step + 1
            self.outcomes.rolls[self.games.take(columns)] = rolls
            self._dogs[:-1, columns] = self._tables.parked
            self._dogs_home[columns] = 0
            self.going -= len(columns)

    def _give_up(self, step: int, max_rolls: int) -> None:
        spent = self._dogs[0, : len(self.games)] != self._tables.parked
        if self._tables.passes:
            spent &= self._rolls >= max_rolls
        self.outcomes.winners[self.games[spent]] = NOBODY
        self._end(np.flatnonzero(spent), step)

    def _close_up(self, going: Array) -> None:
        self._dogs[:-1, : len(going)] = self._dogs[:-1].take(going, axis=1)
        self.games = self.games.take(going)
        if self._tables.passes:
            self._rolls, self._dogs_home = self._rolls.take(going), self._dogs_home.take(going)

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
