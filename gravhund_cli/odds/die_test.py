"""Could a fair die have given these counts? Pearson's test, simulated where rolls are few."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

ENOUGH_OF_EACH = 50
"""With this many expected of every face, the chi-square curve holds far out in its tail."""
POWER = 0.9
_TRIALS = 2000
_ROUNDING = 1e-9

Counts = Sequence[int]


class FairDie:
    """Tests counts of faces against a fair die, with `draws` simulated series where needed."""

    def __init__(self, sides: Counts, draws: int) -> None:
        """`sides` has, for each face, on how many sides of the die it is."""
        self._shares = np.array(sides) / sum(sides)
        self._draws = draws
        self._by_chance: dict[int, NDArray[Any]] = {}

    def p_value(self, counts: Counts) -> float:
        """Returns how often a fair die is at least as uneven as these counts."""
        rolls = sum(counts)
        if not rolls:
            return 1.0
        expected = rolls * self._shares
        distance = float(_distances(np.array(counts), expected))
        if expected.min() >= ENOUGH_OF_EACH:
            return _chi_square_tail(distance, len(counts) - 1)
        if rolls not in self._by_chance:
            drawn = np.random.default_rng(rolls).multinomial(rolls, self._shares, self._draws)
            self._by_chance[rolls] = _distances(drawn, expected)
        return _share_as_far(distance, self._by_chance[rolls])

    def p_value_among(self, own: Counts, everybody: Counts) -> float:
        """Returns how often a blind pick of everybody's rolls differs as much from them as
        `own`."""
        seen = np.array(everybody) > 0
        mine, pool = np.array(own)[seen], np.array(everybody)[seen]
        expected = pool * mine.sum() / pool.sum()
        drawn = np.random.default_rng(0).multivariate_hypergeometric(pool, mine.sum(), self._draws)
        return _share_as_far(_distances(mine, expected), _distances(drawn, expected))

    def rolls_needed(self, level: float) -> int:
        """Returns a round number of rolls that nine times in ten shows up a loaded die.

        Loaded means that one face is twice as likely as it should be.
        """
        if len(self._shares) == 1:
            return 0
        loaded = self._shares.copy()
        loaded[loaded.argmin()] *= 2
        draw = np.random.default_rng(0).multinomial

        def is_enough(rolls: int) -> bool:
            fair, unfair = (
                _distances(draw(rolls, weights / weights.sum(), _TRIALS), rolls * self._shares)
                for weights in (self._shares, loaded)
            )
            return bool((unfair > np.quantile(fair, 1 - level)).mean() >= POWER)

        round_numbers = (step * 10**zeros for zeros in count() for step in (50, 100, 150, 250))
        return int(next(filter(is_enough, round_numbers)))


def _distances(counts: Any, expected: NDArray[Any]) -> Any:
    """Returns Pearson's statistic for the counts, or for each row of them."""
    return ((counts - expected) ** 2 / expected).sum(axis=-1)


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


def _share_as_far(distance: float, by_chance: NDArray[Any]) -> float:
    """Returns the share of the simulated distances that are at least this large.

    The rolls seen count as one of the draws, so a simulated value is never too bold.
    """
    return (int((by_chance >= distance - _ROUNDING).sum()) + 1) / (len(by_chance) + 1)
