"""The head starts that make the seats most equal."""

from collections.abc import Sequence
from functools import cache

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.turns import until_won
from gravhund_cli.odds.simulation import simulate
from gravhund_cli.odds.tables import are_modelled

HeadStarts = tuple[int, ...]


def fairest_head_starts(rules: Rules, seats: Sequence[str], seed: int) -> dict[str, int]:
    """It helps the worst seat a field at a time, and then looks around the best that it passed.
    Each try gets the same dice, so that they differ by little but the head starts."""
    rules = until_won(rules)
    games = 200_000 if are_modelled(rules) else 3000
    furthest = min(rules.board.length, 2 * max(rules.die))

    @cache
    def wins(starts: HeadStarts) -> Sequence[float]:
        run = simulate(rules, dict(zip(seats, starts, strict=True)), games, seed, lambda _: None)
        return run.wins or [0.0] * len(seats)

    def unfairness(starts: HeadStarts) -> tuple[float, int]:
        return max(wins(starts)) - min(wins(starts)), sum(starts)

    def changed(starts: HeadStarts, seat: int, fields: int) -> HeadStarts:
        return (*starts[:seat], starts[seat] + fields, *starts[seat + 1 :])

    path = [(0,) * len(seats)]
    while min(starts := path[-1]) == 0 and max(starts) < furthest and any(wins(starts)):
        path.append(changed(starts, wins(starts).index(min(wins(starts))), 1))
    best, better = None, min((starts for starts in path if 0 in starts), key=unfairness)
    while better != best:
        best = better
        near = (changed(best, seat, fields) for seat in range(len(seats)) for fields in (1, -1))
        better = min(
            [best, *(s for s in near if min(s) == 0 and max(s) <= furthest)], key=unfairness
        )
    return dict(zip(seats, better, strict=True))
