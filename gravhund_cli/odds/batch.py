"""Many games that are played on look-up tables at once, a turn at a time."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import turns
from gravhund_cli.engine.own_rules import MAX_ROLL_IN_TURN
from gravhund_cli.engine.state import State
from gravhund_cli.odds.own_rules import OWED, OwnRuleTables, RollsInPlay
from gravhund_cli.odds.tables import NO_PAW, NOBODY, Array, Mask, Tables

Dice = Callable[[int | Array, Array], NDArray[Any]]
"""From how many rolls they have had, and the games, an index into `Tables.faces` for each."""

_CLOSE_UP_BELOW = 0.7
"""The share of a batch's games that are still going when the finished ones are cleared away."""


class Outcomes(NamedTuple):
    """The winner of each game in a batch, and how many rolls the game took."""

    winners: Array
    """A seat for each game, or `NOBODY` if it reached the most rolls allowed."""
    rolls: Array


class Positions(NamedTuple):
    """States as arrays, with a column for each. Rows go clockwise from whose turn it is."""

    dogs: Array
    counts: NDArray[Any]
    """For each thing that `OwnRuleTables.counts_of` counts, a table like `dogs`."""
    rolls_in_turn: NDArray[Any]
    home: NDArray[Any]
    """The seats that are home, as bits."""
    leader: Array
    """The best placed of those seats, or `NOBODY`."""
    merit: Array
    last_seat: Array
    """The one that ends a round."""

    @classmethod
    def of(cls, own: OwnRuleTables, states: Sequence[State]) -> Self:
        columns = zip(*(_column(own, state) for state in states), strict=True)
        kinds = (np.intp, np.int32, np.int8, np.int8, np.intp, np.intp, np.intp)
        return cls(*(np.array(each, kind).T for each, kind in zip(columns, kinds, strict=True)))


def _column(own: OwnRuleTables, state: State) -> tuple[Any, ...]:
    """Returns one state's part of each of the `Positions`."""
    tables, seats = own.tables, own.tables.seats
    turn = seats.index(state.turn)
    rows = [*seats[turn:], *seats[:turn]]
    merits = {colour: turns.merit(tables.rules, state.dogs[colour]) for colour in state.race.home}
    leader = max(merits, key=merits.__getitem__, default=None)
    return (
        [tables.code(seats.index(colour), state.dogs[colour]) for colour in rows],
        [own.counts_of(state, colour) for colour in rows],
        state.race.rolls_in_turn,
        sum(1 << seats.index(colour) for colour in state.race.home),
        seats.index(leader) if leader else NOBODY,
        merits[leader] if leader else -1,
        seats.index([colour for colour in turns.round_of(state) if colour in seats][-1]),
    )


class Batch:
    """A game from each of some positions, played to its end.

    There is a row of dogs for each turn of a round, and a column for each game. The same row moves
    in every game. Where a player keeps the turn, that game's column is rotated instead.
    A last, spare row takes the hits that hit nobody.
    """

    def __init__(self, own: OwnRuleTables, positions: Positions, origins: Array) -> None:
        """`origins` has the index of each game's position."""
        self._own, self._tables = own, own.tables
        tables, own_rules = own.tables, own.tables.rules.own_rules
        self._seats, self._width = len(tables.seats), len(origins)
        self._has_debts = bool(
            tables.owes.any()
            or positions.counts[OWED].any()
            or any(rule.then.miss_turns for rule in own_rules)
        )
        self._passes = self._has_debts or not tables.ends_at_once
        self._again = tables.keeps_turn.any() or any(r.then.turn == "again" for r in own_rules)
        self._chains = bool((tables.paw_after_hit != NO_PAW).any())
        self._targets_shift = _targets_shift(tables)
        hits = tables.targets[0].take(tables.paw)
        # For each turn and roll: where, in `_cells`, the row that it hits starts.
        self._row_starts = [self._row_start(turn, hits) for turn in range(self._seats)]

        self._dogs = np.full((self._seats + 1, self._width), tables.parked, np.intp)
        self._dogs[:-1] = positions.dogs.take(origins, axis=1)
        self._cells = self._dogs.reshape(-1)
        self._columns = np.arange(self._width)
        self._going = self._width
        # By column. Columns are closed up as their games end.
        self._games = np.arange(self._width)
        counted = slice(None if self._has_debts or own.counted else 0)
        self._counts = positions.counts[counted].take(origins, axis=2)
        self._rolls = np.zeros(self._width, np.intp)
        self._rolls_in_turn = positions.rolls_in_turn.take(origins)
        self._home = positions.home.take(origins)
        self._has_the_turn = np.ones(self._width, np.bool_)  # and rolls, whatever it owes
        # By game:
        self._outcomes = Outcomes(positions.leader.take(origins), np.zeros_like(self._games))
        self._best_merit = positions.merit.take(origins)
        self._last_seats = positions.last_seat.take(origins)

    def play(self, dice: Dice, max_rolls: int) -> Outcomes:
        """Plays every game until it is over, or has had `max_rolls` rolls."""
        for step in count():
            self._play_a_turn(step, dice)
            if step + 1 >= max_rolls:
                self._give_up(step, max_rolls)
            if not self._going:
                break
            if self._going < _CLOSE_UP_BELOW * len(self._games):
                self._close_up()
        return self._outcomes

    def _play_a_turn(self, step: int, dice: Dice) -> None:
        """Plays one turn in every game that is still going. `step` counts the turns from 0."""
        tables, turn, size = self._tables, step % self._seats, len(self._games)
        dogs = self._dogs[:-1, :size]
        faces = dice(self._rolls if self._passes else step, self._games)
        rolls = dogs[turn] + faces
        if self._has_debts:
            self._pay_debts(turn, rolls)
        in_play = None
        if self._own.rules:
            in_play = RollsInPlay(self._own, dogs, self._counts, turn, self._rolls_in_turn + 1)
            rolls = in_play.with_pips_added(rolls, faces)
        movers = tables.after_roll.take(rolls, out=dogs[turn], mode="wrap")
        if self._passes:
            self._rolls += tables.is_roll.take(rolls, mode="wrap")
        if tables.ends_at_once:
            self._end(self._note_winners(movers), step)
        self._hit(self._cells_hit(turn, rolls))
        if tables.rules.specials:
            self._meet_specials(turn, rolls, movers)
        keeps_turn = (
            tables.keeps_turn.take(rolls, mode="wrap") if self._again else np.zeros(size, np.bool_)
        )
        if in_play:
            keeps_turn = in_play.conclude(rolls, keeps_turn) & ~tables.gets_home.take(rolls)
            self._rolls_in_turn = np.minimum(self._rolls_in_turn + 1, MAX_ROLL_IN_TURN) * keeps_turn
        self._has_the_turn = keeps_turn
        if not tables.ends_at_once:
            self._end(self._note_arrivals(rolls, movers, keeps_turn), step)
        if self._again:
            again = np.flatnonzero(keeps_turn)
            for table in (dogs, *self._counts):
                _rotate(table, again)

    def _pay_debts(self, turn: int, rolls: Array) -> None:
        """Lets the dogs in that row that owe a turn pass, and pay it."""
        owed = self._counts[OWED, turn]
        paying = np.flatnonzero((owed > 0) & ~self._has_the_turn)
        owed[paying] -= 1
        rolls[paying] = self._dogs[turn].take(paying) + self._tables.passing

    def _meet_specials(self, turn: int, rolls: Array, movers: Array) -> None:
        tables = self._tables
        if any(special.move for special in tables.rules.specials):
            special = tables.special.take(rolls, mode="wrap")
            on = np.flatnonzero(special != 0)
            movers[on] = tables.after_special[special.take(on), movers.take(on)]
        if self._has_debts:
            self._counts[OWED, turn] += tables.owes.take(rolls, mode="wrap")

    def _row_start(self, turn: int | Array, hits: Array) -> Array:
        """Returns where in `_cells` the rows start that lie so many seats after the turn's."""
        return np.where(hits == NOBODY, self._seats, (turn + hits) % self._seats) * self._width

    def _cells_hit(self, turn: int, rolls: Array) -> Array:
        """Returns the cell of the dog that each roll hits."""
        cells: Array = self._row_starts[turn].take(rolls, mode="wrap")
        if self._targets_shift:
            late = np.flatnonzero(self._home)
            paws = self._tables.paw.take(rolls.take(late))
            cells[late] = self._row_start(turn, self._tables.targets[self._home.take(late), paws])
        cells += self._columns[: len(rolls)]
        return cells

    def _hit(self, targets: Array) -> None:
        """Hits the dogs in these cells, and then any that they hit in turn."""
        tables, cells = self._tables, self._cells
        while len(targets):
            struck = cells.take(targets, mode="wrap")
            cells[targets] = tables.after_hit.take(struck, mode="wrap")
            if not self._chains:
                return
            paws = tables.paw_after_hit.take(struck)
            links = np.flatnonzero(paws != NO_PAW)
            rows, columns = np.divmod(targets.take(links), self._width)
            hits = tables.targets[self._home.take(columns), paws.take(links)]
            targets = self._row_start(rows, hits) + columns

    def _note_winners(self, movers: Array) -> Array:
        """Notes who has won by getting home, and returns the columns of those games."""
        ended = np.flatnonzero(movers >= self._tables.won)
        self._outcomes.winners[self._games.take(ended)] = movers.take(ended) - self._tables.won
        return ended

    def _note_arrivals(self, rolls: Array, movers: Array, keeps_turn: Mask) -> Array:
        """Places the dogs that got home in a game that goes on, and returns the columns whose
        games this turn ends."""
        tables = self._tables
        arrived = np.flatnonzero(tables.gets_home.take(rolls, mode="wrap"))
        games, seats = self._games.take(arrived), tables.seat.take(rolls.take(arrived))
        homes = self._home[arrived] = self._home.take(arrived) | 1 << seats
        merits = tables.merit.take(movers.take(arrived))
        leads = merits > self._best_merit.take(games)
        self._outcomes.winners[games[leads]] = seats[leads]
        self._best_merit[games[leads]] = merits[leads]
        if not tables.ends_with_the_round:
            return arrived.compress(homes == 2**self._seats - 1)
        closing = np.flatnonzero(self._home > 0)
        is_last = tables.seat.take(rolls.take(closing)) == self._last_seats.take(
            self._games.take(closing)
        )
        return closing.compress(is_last & ~keeps_turn.take(closing))

    def _end(self, columns: Array, step: int) -> None:
        """Records how many rolls the games in these columns took, and takes them out of play."""
        if len(columns):
            rolls = self._rolls.take(columns) if self._passes else step + 1
            self._outcomes.rolls[self._games.take(columns)] = rolls
            self._dogs[:-1, columns] = self._tables.parked
            self._home[columns] = 0
            self._going -= len(columns)

    def _give_up(self, step: int, max_rolls: int) -> None:
        """Ends, with no winner, the games that have had the most rolls allowed."""
        spent = self._dogs[0, : len(self._games)] != self._tables.parked
        if self._passes:
            spent &= self._rolls >= max_rolls
        self._outcomes.winners[self._games[spent]] = NOBODY
        self._end(np.flatnonzero(spent), step)

    def _close_up(self) -> None:
        """Keeps only the columns of the games that are going, so the others cost no more time."""
        going = np.flatnonzero(self._dogs[0, : len(self._games)] != self._tables.parked)
        self._dogs[:-1, : len(going)] = self._dogs[:-1].take(going, axis=1)
        self._counts = self._counts.take(going, axis=2)
        self._games = self._games.take(going)
        self._rolls = self._rolls.take(going)
        self._rolls_in_turn = self._rolls_in_turn.take(going)
        self._home = self._home.take(going)
        self._has_the_turn = self._has_the_turn.take(going)


def _rotate(table: NDArray[Any], columns: Array) -> None:
    """Moves what those columns hold one row down, and the last row's to the top."""
    rows = [row.take(columns) for row in table]
    for row, moved in zip(table, [rows[-1], *rows[:-1]], strict=True):
        row[columns] = moved


def _targets_shift(tables: Tables) -> bool:
    """Whether a dog's getting home changes what paw prints do to the dogs that still race."""
    seats = len(tables.seats)
    usual = tables.targets[0, 1:].reshape(seats, -1)
    landers = np.arange(seats)[:, None]
    for home, targets in enumerate(tables.targets):
        is_void = (home >> landers | home >> (landers + usual) % seats) & 1
        if (targets[1:].reshape(seats, -1) != np.where(is_void, NOBODY, usual)).any():
            return True
    return False
