"""How long games under a ruleset last, and how fair they are to each seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.errors import WrongUsage
from gravhund_cli.odds.playouts import BATCH, MAX_ROLLS, fair_dice, margin, play_out
from gravhund_cli.odds.tables import NOBODY, Tables

_PILOT = 1000


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """The figures are those of the games that finished, and None if none did."""

    rules: Rules
    players: int
    games: int
    unfinished: int
    mean_rolls: float | None = None
    rolls_margin: float | None = None
    usual_rolls: tuple[int, int] | None = None
    """Nine games in ten take between these two numbers of rolls."""
    wins: Sequence[float] | None = None
    margin: float | None = None


def seats_for(rules: Rules, players: int | None) -> Sequence[str]:
    colours = rules.board.colours
    if players is not None and players > len(colours):
        raise WrongUsage("setup.too_few_colours", count=players, colours=colours)
    return colours[:players]


def simulate(
    rules: Rules, seats: Sequence[str], games: int, seed: int, progress: Callable[[int], None]
) -> Simulation:
    """It stops early if not one of the first thousand games finishes."""
    tables, dice = Tables(rules, seats), fair_dice(rules, seed)
    start = np.array(tables.codes(play.start(rules, seats, seats[0])))[:, None]
    wins, lengths = np.zeros(len(seats), np.intp), np.zeros(MAX_ROLLS + 1, np.intp)
    played = 0
    while played < games and (not played or wins.any()):
        size = min(BATCH if played else _PILOT, games - played)
        outcomes = play_out(tables, np.broadcast_to(start, (len(seats), size)), dice)
        finished = outcomes.winners != NOBODY
        wins += np.bincount(outcomes.winners[finished], minlength=len(wins))
        lengths += np.bincount(outcomes.rolls[finished], minlength=len(lengths))
        played += size
        progress(size)
    count = int(wins.sum())
    if not count:
        return Simulation(rules=rules, players=len(seats), games=played, unfinished=played)
    rolls = np.arange(len(lengths))
    mean = float(np.average(rolls, weights=lengths))
    variance = float(np.average((rolls - mean) ** 2, weights=lengths))
    shortest, longest = np.searchsorted(lengths.cumsum(), (0.05 * count, 0.95 * count)).tolist()
    return Simulation(
        rules=rules,
        players=len(seats),
        games=played,
        unfinished=played - count,
        mean_rolls=mean,
        rolls_margin=1.96 * (variance / count) ** 0.5,
        usual_rolls=(shortest, longest),
        wins=(wins / count).tolist(),
        margin=margin(count),
    )
