"""Could a fair die have given these counts? Pearson's test, simulated where rolls are few."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

ENOUGH_OF_EACH = 50
"""With this many expected of every face, the chi-square curve holds far out in its tail."""
POWER = 0.9
_TRIALS = 5000
_ROUNDING = 1e-9
_DRAWS_AT_A_TIME = 5000
_ENOUGH_AS_FAR = 5
"""Simulating goes on until chance alone has been as uneven this often, or should have been."""
_ROUND_NUMBERS = (50, 60, 80, 100, 150, 200, 250, 300, 400)

Counts = Sequence[int]


class FairDie:
    """Tests counts of faces against a fair die, with `draws` simulated series where needed."""

    def __init__(self, sides: Counts, draws: int) -> None:
        """`sides` has, for each face, on how many sides of the die it is."""
        self._shares = np.array(sides) / sum(sides)
        self._draws = draws
        self._by_chance: dict[int, NDArray[Any]] = {}

    def p_value(self, counts: Counts, level: float = 1) -> float:
        """Returns how often a fair die is at least as uneven as these counts.

        It simulates as much more as it takes to tell whether that is below `level`.
        """
        rolls = sum(counts)
        if not rolls:
            return 1.0
        expected = rolls * self._shares
        distance = float(_distances(np.array(counts), expected))
        if expected.min() >= ENOUGH_OF_EACH:
            return _chi_square_tail(distance, len(counts) - 1)

        def simulate(draws: int, seed: int) -> Any:
            drawn = np.random.default_rng([rolls, seed]).multinomial(rolls, self._shares, draws)
            return _distances(drawn, expected)

        if rolls not in self._by_chance:
            self._by_chance[rolls] = simulate(self._draws, 0)
        return _share_as_far(distance, self._by_chance[rolls], simulate, level)

    def p_value_among(self, own: Counts, everybody: Counts, level: float) -> float:
        """Returns how often a blind pick of everybody's rolls differs as much from them as `own`.

        It simulates as much as it takes to tell whether that is below `level`.
        """
        seen = np.array(everybody) > 0
        mine, pool = np.array(own)[seen], np.array(everybody)[seen]
        rolls = mine.sum()
        expected = pool * rolls / pool.sum()
        if min(expected.min(), (pool - expected).min()) >= ENOUGH_OF_EACH:
            return _chi_square_tail(float(_distances_between(mine, pool - mine)), len(pool) - 1)

        def simulate(draws: int, seed: int) -> Any:
            drawn = np.random.default_rng(seed).multivariate_hypergeometric(pool, rolls, draws)
            return _distances(drawn, expected)

        return _share_as_far(_distances(mine, expected), simulate(self._draws, 0), simulate, level)

    def can_tell(self, rolls: int, level: float, others: int | None = None) -> bool:
        """Whether so many rolls show up a loaded die nine times in ten.

        Loaded means that one face is twice as likely as it should be, next to the rest. With
        `others`, the rolls must also stand out from that many of a fair die.
        """
        if len(self._shares) == 1:
            return True
        if not rolls or others == 0:
            return False
        weights = self._shares.copy()
        weights[weights.argmin()] *= 2
        draw = np.random.default_rng(0).multinomial
        loaded = draw(rolls, weights / weights.sum(), _TRIALS)
        distances = _distances(loaded, rolls * self._shares)
        if others:
            fair = draw(others, self._shares, _TRIALS)
            distances = np.minimum(distances, _distances_between(loaded, fair))
        return bool((distances > _critical_distance(level, len(weights) - 1)).mean() >= POWER)

    def rolls_needed(self, level: float, rivals: int = 0) -> int:
        """Returns the least round number of rolls that `can_tell`.

        With `rivals`, it is for one player among so many others who have each rolled as often.
        """
        if len(self._shares) == 1:
            return 0
        round_numbers = (step * 10**zeros for zeros in count() for step in _ROUND_NUMBERS)
        return int(next(n for n in round_numbers if self.can_tell(n, level, n * rivals or None)))


def _distances(counts: Any, expected: NDArray[Any]) -> Any:
    """Returns Pearson's statistic for the counts, or for each row of them."""
    return ((counts - expected) ** 2 / expected).sum(axis=-1)


def _distances_between(own: NDArray[Any], others: NDArray[Any]) -> Any:
    """Returns Pearson's statistic for whether two series, or each pair of rows, have one die."""
    pool = np.maximum(own + others, _ROUNDING)  # a face that nobody rolled adds nothing
    share = own.sum(axis=-1) / pool.sum(axis=-1)
    return _distances(own, pool * np.expand_dims(share, -1)) / (1 - share)


@lru_cache(16)
def _critical_distance(level: float, freedom: int) -> float:
    """Returns the distance that a fair die exceeds with probability `level`, rounded up."""
    return next(d for d in count(step=0.05) if _chi_square_tail(d, freedom) <= level)


def _chi_square_tail(distance: float, freedom: int) -> float:
    """Returns the upper tail of chi-square, which for whole degrees of freedom is a short sum."""
    half = distance / 2
    odd = freedom % 2
    if not (half and freedom):
        return 1.0
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    first_term = math.erfc(math.sqrt(half)) if odd else 0.0
    return min(first_term + sum(terms), 1.0)


def _share_as_far(
    distance: float, by_chance: NDArray[Any], simulate: Callable[[int, int], Any], level: float
) -> float:
    """Returns the share of the simulated distances that are at least this large.

    While they are too few to tell that from `level`, `simulate` gives more, by number and seed.
    The rolls seen count as one of the draws, so a simulated value is never too bold.
    """
    as_far, draws = int((by_chance >= distance - _ROUNDING).sum()), len(by_chance)
    while as_far < _ENOUGH_AS_FAR and draws * level < _ENOUGH_AS_FAR:
        as_far += int((simulate(_DRAWS_AT_A_TIME, draws + 1) >= distance - _ROUNDING).sum())
        draws += _DRAWS_AT_A_TIME
    return (as_far + 1) / (draws + 1)
