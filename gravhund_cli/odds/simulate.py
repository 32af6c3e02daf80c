"""How long games under a ruleset last, and how fair they are to each seat."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.turns import until_won
from gravhund_cli.odds.playouts import BATCH, MAX_ROLLS, Playouts, fair_dice, margin
from gravhund_cli.odds.vectorised import NOBODY, Array, Outcomes, are_modelled

_PILOT = 1000
_WAVE = 4  # batches under way at once, which bounds the memory

HeadStarts = tuple[int, ...]
"""Fields, by seat."""


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """How long simulated games lasted, and each seat's share of the wins.

    The figures are those of the games that finished, and None if none did.
    """

    rules: Rules
    players: int
    head_starts: Sequence[int]
    """By seat."""
    games: int
    unfinished: int
    mean_rolls: float | None = None
    rolls_margin: float | None = None
    usual_rolls: tuple[int, int] | None = None
    """Nine games in ten take between these two numbers of rolls."""
    wins: Sequence[float] | None = None
    margin: float | None = None


def seats_for(rules: Rules, players: int | None) -> Sequence[str]:
    """Returns the board's first colours for so many players, or all of them for None."""
    colours = rules.board.colours
    if players is not None and players > len(colours):
        raise WrongUsage("setup.too_few_colours", count=players, colours=colours)
    return colours[:players]


def usual_games(rules: Rules) -> int:
    """Returns how many games to simulate by default: as many as are played in a moment."""
    return 100_000 if are_modelled(rules) else 10_000


def simulate(
    rules: Rules,
    head_starts: Mapping[str, int],
    games: int,
    seed: int,
    progress: Callable[[int], None],
) -> Simulation:
    """Plays so many games with a seat for each colour in `head_starts`, and sums them up.

    The first seat starts. It stops early if not one of the first games finishes. `progress` is told
    the number of games in each batch that is done.
    """
    seats = list(head_starts)
    playouts = Playouts(rules, [turns.start(rules, head_starts, seats[0])])

    def play_batch(batch: range) -> Outcomes:
        dice = fair_dice(rules, seed, batch.start)  # its own, so the threads' order is no matter
        return playouts.play(np.zeros(len(batch), np.intp), dice)

    wins = np.zeros(len(seats), np.intp)
    lengths = np.zeros(MAX_ROLLS + 1, np.intp)
    played = 0
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _WAVE)) as pool:  # numpy lets go of the GIL
        while played < games and (not played or wins.any()):
            for winners, rolls in pool.map(play_batch, _next_batches(played, games, playouts.cost)):
                finished = winners != NOBODY
                wins += np.bincount(winners[finished], minlength=len(wins))
                lengths += np.bincount(rolls[finished], minlength=len(lengths))
                played += len(winners)
                progress(len(winners))
    return _with_figures(
        Simulation(
            rules=rules,
            players=len(seats),
            head_starts=list(head_starts.values()),
            games=played,
            unfinished=played,
        ),
        wins,
        lengths,
    )


def fairest_head_starts(rules: Rules, seats: Sequence[str], seed: int) -> dict[str, int]:
    """Returns the head starts, by colour, that it finds to even out the wins best.

    It helps the worst seat a field at a time, and then looks around the best that it passed. Each
    try gets the same dice, so that they differ by little but the head starts.
    """
    rules = until_won(rules)
    games = 200_000 if are_modelled(rules) else 3000
    furthest = min(rules.board.length, 2 * max(rules.die))

    @cache
    def wins(starts: HeadStarts) -> Sequence[float]:
        run = simulate(rules, dict(zip(seats, starts, strict=True)), games, seed, lambda _: None)
        return run.wins or [0.0] * len(seats)

    def unfairness(starts: HeadStarts) -> tuple[float, int]:
        return max(wins(starts)) - min(wins(starts)), sum(starts)

    def shift(starts: HeadStarts, seat: int, fields: int) -> HeadStarts:
        return (*starts[:seat], starts[seat] + fields, *starts[seat + 1 :])

    starts = (0,) * len(seats)
    path = [starts]
    while min(starts) == 0 and max(starts) < furthest and any(wins(starts)):
        worst_seat = wins(starts).index(min(wins(starts)))
        starts = shift(starts, worst_seat, 1)
        path.append(starts)
    best = None
    better = min((starts for starts in path if 0 in starts), key=unfairness)
    while better != best:
        best = better
        near = (shift(best, seat, fields) for seat in range(len(seats)) for fields in (1, -1))
        better = min(
            [best, *(s for s in near if min(s) == 0 and max(s) <= furthest)], key=unfairness
        )
    return dict(zip(seats, better, strict=True))


def _next_batches(played: int, games: int, cost: int) -> list[range]:
    """Returns the game numbers of the next batches: a small pilot first, then several at once."""
    if not played:
        return [range(min(max(_PILOT // cost, 50), games))]
    size = BATCH // cost
    return [range(first, min(first + size, games)) for first in range(played, games, size)[:_WAVE]]


def _with_figures(run: Simulation, wins: Array, lengths: Array) -> Simulation:
    """Returns the simulation with its figures filled in, if any game finished.

    `wins` are by seat, and `lengths` count the finished games by their number of rolls.
    """
    count = int(wins.sum())
    if not count:
        return run
    rolls = np.arange(len(lengths))
    mean = float(np.average(rolls, weights=lengths))
    variance = float(np.average((rolls - mean) ** 2, weights=lengths))
    shortest, longest = np.searchsorted(lengths.cumsum(), (0.05 * count, 0.95 * count)).tolist()
    return replace(
        run,
        unfinished=run.games - count,
        mean_rolls=mean,
        rolls_margin=1.96 * (variance / count) ** 0.5,
        usual_rolls=(shortest, longest),
        wins=(wins / count).tolist(),
        margin=margin(count),
    )
