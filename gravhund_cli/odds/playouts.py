"""Plays many games to the end from given positions, to see who wins.

That is done on look-up tables where they model the rules, and else by the engine itself.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count, islice, product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import turns
from gravhund_cli.engine.roll import play_roll
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.engine.steps import play_turns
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
ENGINE_BATCH = 1250
"""The same for the engine: enough to share their first rolls, few enough to spread over cores."""
ENGINE_COST = 100
"""About how many rolls the tables play in the time that the engine takes for one."""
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
    """Plays batches of games from any of these positions, in which the same dogs are racing.

    A winner is given by its place among `seats`. `cost` is the time that a roll takes, counted in
    rolls on the tables.
    """

    def __init__(self, rules: Rules, positions: Sequence[State]) -> None:
        self.rules = rules = rules.without_table_rules()
        self._positions = positions
        fits_tables = are_modelled(rules) and all(map(is_ordinary, positions))
        self.seats = list(positions[0].racing if fits_tables else positions[0].dogs)
        most_owed = max(state.race.owed_by(seat) for state in positions for seat in self.seats)
        self._tables = Tables(rules, self.seats, most_owed) if fits_tables else None
        self.cost = 1 if self._tables else ENGINE_COST
        if self._tables:
            self._codes = np.array([self._tables.codes(state) for state in positions]).T
            self._last = np.array([self.seats.index(turns.last_in_round(s)) for s in positions])

    @property
    def by_engine(self) -> bool:
        return self._tables is None

    def play(self, origins: Array, dice: Dice, max_rolls: int = MAX_ROLLS) -> Outcomes:
        """Plays one game to its end for each of `origins`, which are indices of positions."""
        if not self._tables:
            starts = [self._positions[origin] for origin in origins]
            return _play_by_engine(self.rules, starts, dice, max_rolls)
        codes = self._codes.take(origins, axis=1)
        batch = TableBatch(self._tables, codes, self._last.take(origins))
        for step in count():
            batch.play(step, dice, max_rolls)
            if not batch.going:
                break
        return batch.outcomes


def wins_from(rules: Rules, state: State, work: int, most: int, seed: int) -> Counter[str]:
    """Returns how many playouts from a state each colour won, given about `work` to spend.

    At least one is played, and not many more than `most`.
    """
    filling = _A_FIELD_OF_TABLES * (rules.board.length + rules.span(rules.max_pieces))
    if are_modelled(rules) and is_ordinary(state) and work > filling:
        return _wins_on_tables(rules, state, work - filling, most, seed)
    return _wins_by_engine(rules, state, work // _AN_ENGINE_ROLL, most, Random(seed))


def _play_by_engine(rules: Rules, starts: Sequence[State], dice: Dice, max_rolls: int) -> Outcomes:
    """Plays a game from each state, in step, so that they use the dice as the tables would.

    Games that have had the same start and the same dice so far share one state, and one roll.
    """
    seats = list(starts[0].dogs)
    outcomes = Outcomes(np.full(len(starts), NOBODY, np.intp), np.full(len(starts), max_rolls))
    going = dict(enumerate(starts))
    for rolls in range(max_rolls):
        if not going:
            break
        thrown = np.take(rules.faces, dice(rolls, np.array(list(going)))).tolist()
        after: dict[tuple[int, int], State] = {}
        for (game, before), pips in zip(list(going.items()), thrown, strict=True):
            if (roll := (id(before), pips)) not in after:
                after[roll], _ = play_roll(rules, before, before.turn, pips, None)
            going[game] = state = after[roll]
            if state.is_over:
                outcomes.winners[game] = seats.index(state.winner) if state.winner else NOBODY
                outcomes.rolls[game] = rolls + 1
                del going[game]
    return outcomes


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
