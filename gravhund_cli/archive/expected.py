"""How many games each player would win on average, from the seats and rules that each had."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gravhund_cli.archive.parallel import in_order
from gravhund_cli.archive.results import Outcome, unpacked
from gravhund_cli.archive.season import Progress
from gravhund_cli.engine.state import State
from gravhund_cli.odds.expectation import wins_from
from gravhund_cli.odds.playouts import margin

BUDGET = 30_000_000
"""Rolls on the tables for a whole season, shared out by the number of games."""
MOST_PLAYOUTS_A_GAME = 20_000
_BATCH = 400


class Expected(NamedTuple):
    wins: float
    margin: float
    """Half the width of a 95% interval for the estimate, at its widest."""


_Task = tuple[bytes, State, int, int, int]


def expected_wins(
    outcomes: Sequence[Outcome], progress: Progress, here: bool
) -> dict[str, Expected]:
    """By name, as it stands in the outcomes."""
    alike: defaultdict[Hashable, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        alike[outcome.rules, outcome.start.key].append(outcome)
    groups, work = list(alike.values()), BUDGET // max(len(outcomes), 1)
    tasks = [
        (games[0].rules, games[0].start, work * len(games), MOST_PLAYOUTS_A_GAME * len(games), seed)
        for seed, games in enumerate(groups)
    ]
    batches = (tasks[first : first + _BATCH] for first in range(0, len(tasks), _BATCH))
    playouts = (wins for batch in in_order(_play, batches, here=here) for wins in batch)
    total: defaultdict[str, float] = defaultdict(float)
    errors: defaultdict[str, list[float]] = defaultdict(list)
    for games, wins in zip(groups, playouts, strict=True):
        progress(len(games))
        error = margin(wins.total() or 1)
        wins = wins if wins.total() else Counter(games[0].start.racing)  # no playout ended
        for (colour, name), count in Counter(
            s for game in games for s in game.names.items()
        ).items():
            total[name] += count * wins[colour] / wins.total()
            errors[name].append(count * error)
    return {name: Expected(wins, math.hypot(*errors[name])) for name, wins in total.items()}


def _play(tasks: list[_Task]) -> list[Counter[str]]:
    return [wins_from(unpacked(task[0]), *task[1:]) for task in tasks]
