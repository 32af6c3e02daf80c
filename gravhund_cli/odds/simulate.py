"""How long games under a ruleset last, and how fair they are to each seat."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

import numpy as np

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.engine.turns import until_won
from gravhund_cli.odds.batch import Outcomes
from gravhund_cli.odds.playouts import BATCH, MAX_ROLLS, Playouts, fair_dice, margin
from gravhund_cli.odds.tables import NOBODY, Array

BUDGET = 100_000_000
"""Rolls to spend by default. Very long games are fewer, with a wider margin."""
USUAL_GAMES = 100_000
"""As many as are played in a moment."""
_PILOT = 1000
_GAMES_A_TRY = 200_000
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
    start_pieces: Sequence[int]
    """By seat, with or without a handicap."""
    games: int
    unfinished: int
    mean_rolls: float | None = None
    rolls_margin: float | None = None
    usual_rolls: tuple[int, int] | None = None
    """Nine games in ten take between these two numbers of rolls."""
    wins: Sequence[float] | None = None
    margin: float | None = None
    is_cut_short: bool = False
    """Whether the games were so long that fewer were played than asked for."""

    @property
    def has_start_pieces(self) -> bool:
        """Whether any dog began with other pieces than the rules give it."""
        return set(self.start_pieces) != {self.rules.start_pieces}


def seats_for(rules: Rules, players: int | None) -> list[Player]:
    """Returns so many players, named 1, 2 and so on, in the board's first colours. None is all."""
    colours = rules.board.colours
    if players is not None and players > len(colours):
        raise WrongUsage("setup.too_few_colours", count=players, colours=colours)
    return [Player(str(seat), colour) for seat, colour in enumerate(colours[:players], start=1)]


def simulate(
    rules: Rules,
    seats: Sequence[Player],
    games: int | None,
    seed: int,
    progress: Callable[[int], None] = lambda _: None,
    *,
    budget: int | None = None,
) -> Simulation:
    """Plays so many games between these players, with their handicaps, and sums them up.

    The first seat starts. It stops early if not one of the first games finishes, and plays fewer if
    those show that the `budget` of rolls would not last. With no number of `games`, it takes the
    usual number and budget. `progress` is told the number of games in each batch that is done.
    """
    if games is None:
        games, budget = USUAL_GAMES, budget or BUDGET
    start = Setup(tuple(seats), seats[0].colour, rules).start
    playouts = Playouts(rules, [start])
    wins = np.zeros(len(seats), np.intp)
    lengths = np.zeros(MAX_ROLLS + 1, np.intp)
    played = spent = 0
    most = games
    for until in (_PILOT, games):
        for winners, rolls in _play(playouts, seed, range(played, min(until, most))):
            finished = winners != NOBODY
            wins += np.bincount(winners[finished], minlength=len(wins))
            lengths += np.bincount(rolls[finished], minlength=len(lengths))
            played += len(winners)
            spent += int(rolls.sum())
            progress(len(winners))
        if not wins.any():
            break
        if budget:
            most = min(games, budget * played // spent)
    run = Simulation(
        rules=rules,
        players=len(seats),
        head_starts=[dog.front for dog in start.dogs.values()],
        start_pieces=[dog.pieces for dog in start.dogs.values()],
        games=played,
        unfinished=played,
        is_cut_short=played < games,
    )
    return _with_figures(run, wins, lengths)


def with_fairest_head_starts(
    rules: Rules, seats: Sequence[Player], seed: int
) -> tuple[Player, ...]:
    """Returns the players with the head starts that it finds to even out the wins best.

    It helps the worst seat a field at a time, and then looks around the best that it passed. Each
    try gets the same dice, so that they differ by little but the head starts.
    """
    rules = until_won(rules)
    furthest = min(rules.board.length, 2 * max(rules.die))

    def given(starts: HeadStarts) -> tuple[Player, ...]:
        return tuple(replace(p, head_start=n or None) for p, n in zip(seats, starts, strict=True))

    @cache
    def wins(starts: HeadStarts) -> Sequence[float]:
        run = simulate(rules, given(starts), _GAMES_A_TRY, seed, budget=BUDGET // 4)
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
    return given(better)


def _play(playouts: Playouts, seed: int, games: range) -> Iterator[Outcomes]:
    """Yields the outcomes of the games with these numbers, a batch at a time, using every core.

    Threads are enough for that, as numpy lets go of the GIL.
    """
    batches = (games[first : first + BATCH] for first in range(0, len(games), BATCH))
    play = partial(_play_batch, playouts, seed)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _WAVE)) as pool:
        while wave := list(islice(batches, _WAVE)):
            yield from pool.map(play, wave)


def _play_batch(playouts: Playouts, seed: int, games: range) -> Outcomes:
    """Plays these games on dice of their own, so that the order of the batches is no matter."""
    dice = fair_dice(playouts.rules, seed, games.start)
    return playouts.play(np.zeros(len(games), np.intp), dice)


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
