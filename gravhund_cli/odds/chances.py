"""Each player's chance of winning after each roll, and what the dice did for each of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gravhund_cli.engine.rules import Readings, Rules
from gravhund_cli.engine.state import Dog, State
from gravhund_cli.game.record import Game
from gravhund_cli.odds.playouts import BATCH, Dice, Outcomes, fair_dice, margin, play_out
from gravhund_cli.odds.tables import NOBODY, Array, Tables

MOST_PLAYOUTS = 10_000
"""Gives a margin just under one percentage point."""
BUDGET = 40_000_000
"""Rolls to spend on one log. A long log gets fewer playouts, and so a wider margin."""
_PILOT_POSITIONS, _PILOT_PLAYOUTS = 64, 4

Shares = dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Odds:
    playouts: int
    """From each position."""
    unknown_fields: int
    unfinished: int = 0
    """Playouts that reached the cap. If any did, there are no chances."""
    chances: Sequence[Shares] = ()
    """Before the first roll, and then after each."""
    swings: Sequence[Shares] = ()
    """What each roll changed. An adjustment between two rolls is nobody's luck."""
    luck: Shares | None = None

    @property
    def margin(self) -> float:
        return margin(self.playouts)

    @property
    def turning_point(self) -> int | None:
        """The roll with the largest change in any player's chance."""
        sizes = [max(map(abs, swing.values())) for swing in self.swings]
        return sizes.index(max(sizes)) + 1 if any(sizes) else None


class _Position(NamedTuple):
    readings: Readings
    dogs: tuple[Dog, ...]
    turn: str
    winner: str | None

    @classmethod
    def of(cls, rules: Rules, state: State) -> "_Position":
        return cls(rules.readings, tuple(state.dogs.values()), state.turn, state.winner)


class _Unfinished(Exception):
    def __init__(self, count: int, playouts: int) -> None:
        self.count, self.playouts = count, playouts


def odds(game: Game, seed: int = 0) -> Odds:
    """On the board as the game came to know it, with the readings in force at each roll."""
    seats = list(game.dogs)
    unknown = game.rules.board.unknown_in(seats)
    start = _Position.of(game.rolls[0].rules if game.rolls else game.rules, game.start)
    before = [_Position.of(step.rules, step.before) for step in game.rolls]
    after = [_Position.of(step.rules, step.after) for step in game.rolls]
    try:
        playouts, chance = _estimate(game, list(dict.fromkeys([start, *before, *after])), seed)
    except _Unfinished as unfinished:
        return Odds(
            playouts=unfinished.playouts, unknown_fields=unknown, unfinished=unfinished.count
        )
    swings = [
        {colour: chance[now][colour] - chance[was][colour] for colour in seats}
        for was, now in zip(before, after, strict=True)
    ]
    luck = dict.fromkeys(seats, 0.0)
    for step, swing in zip(game.rolls, swings, strict=True):
        luck[step.rolled.player] += swing[step.rolled.player]
    chances = [chance[position] for position in (start, *after)]
    return Odds(
        playouts=playouts, unknown_fields=unknown, chances=chances, swings=swings, luck=luck
    )


def _estimate(
    game: Game, positions: list[_Position], seed: int
) -> tuple[int, dict[_Position, Shares]]:
    seats, dice = list(game.dogs), fair_dice(game.rules, seed)
    chance = {p: {c: float(c == p.winner) for c in seats} for p in positions if p.winner}
    by_readings: defaultdict[Readings, list[_Position]] = defaultdict(list)
    for position in positions:
        if not position.winner:
            by_readings[position.readings].append(position)
    groups = []
    for readings, group in by_readings.items():
        tables = Tables(replace(game.rules, readings=readings), seats)
        states = (State(dict(zip(seats, p.dogs, strict=True)), p.turn) for p in group)
        groups.append((group, tables, np.array([tables.codes(state) for state in states]).T))
    cost = sum(len(group) * _mean_rolls(tables, starts, dice) for group, tables, starts in groups)
    playouts = min(max(int(BUDGET / cost), 1), MOST_PLAYOUTS)
    for group, tables, starts in groups:
        wins = np.zeros(len(group) * len(seats), np.intp)
        for origins, outcomes in _batches(tables, starts, playouts, dice):
            wins += np.bincount(origins * len(seats) + outcomes.winners, minlength=len(wins))
        shares = (wins.reshape(-1, len(seats)) / playouts).tolist()
        chance |= {
            p: dict(zip(seats, row, strict=True)) for p, row in zip(group, shares, strict=True)
        }
    return playouts, chance


def _mean_rolls(tables: Tables, starts: Array, dice: Dice) -> float:
    """From a small pilot, which also finds out early if games do not end."""
    sample = starts[:, :: -(-starts.shape[1] // _PILOT_POSITIONS)]
    ((_, outcomes),) = _batches(tables, sample, _PILOT_PLAYOUTS, dice)
    return float(outcomes.rolls.mean())


def _batches(
    tables: Tables, starts: Array, playouts: int, dice: Dice
) -> Iterator[tuple[Array, Outcomes]]:
    """The outcomes, with the column of `starts` that each came from."""
    total = starts.shape[1] * playouts
    for first in range(0, total, BATCH):
        origins = np.arange(first, min(first + BATCH, total)) // playouts
        outcomes = play_out(tables, starts.take(origins, axis=1), dice)
        if unfinished := int((outcomes.winners == NOBODY).sum()):
            raise _Unfinished(unfinished, playouts)
        yield origins, outcomes
