"""What a change of rules would do to a game: its length, each player's chance, and its ending."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gravhund_cli.engine.board import BLANK, Board, fill_unknown
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.odds.playouts import Playouts, fair_dice, margin
from gravhund_cli.odds.tables import NOBODY

_BUDGET = 1_200_000
"""Rolls on the tables to spend on each set of rules. A family is waiting."""
_MOST_GAMES = 20_000
_PILOT = 12
_FEWEST_ROLLS_ALLOWED = 400
_ROLLS_ALLOWED_A_FIELD = 20
_SMALLEST_GAIN = 0.03
"""A chance that grows by less is not worth a family's while."""


class Trial(NamedTuple):
    """How games went under one set of rules."""

    games: int
    finished: int
    mean_rolls: float
    """Of the games that finished, as are the `chances`. Both are 0 if none did."""
    chances: dict[str, float]


class Forecast(NamedTuple):
    """Games from one position, before and after a change of rules."""

    before: Trial
    after: Trial
    most_rolls: int
    """A game that had not ended after so many was given up."""

    @property
    def favoured(self) -> str | None:
        """The colour whose chance grows most, if that is by more than the dice could explain."""
        before, after = self.before, self.after
        if not (before.finished and after.finished):
            return None
        gains = {colour: after.chances[colour] - was for colour, was in before.chances.items()}
        best = max(gains, key=gains.__getitem__)
        doubt = (margin(before.finished) ** 2 + margin(after.finished) ** 2) ** 0.5
        return best if gains[best] > max(doubt, _SMALLEST_GAIN) else None


def forecast(before: Rules, after: Rules, state: State) -> Forecast:
    """Plays on from the state many times under both rules, which share a board.

    Unknown fields are taken to hold each colour, and nothing, equally often.
    """
    board = fill_unknown(before.board, _evenly_printed(before.board))
    most_rolls = max(_FEWEST_ROLLS_ALLOWED, _ROLLS_ALLOWED_A_FIELD * board.length)
    was, now = (_trial(replace(rules, board=board), state, most_rolls) for rules in (before, after))
    return Forecast(was, now, most_rolls)


def _evenly_printed(board: Board) -> Board:
    """Returns a board of the same size, with each colour and blank in turn along every lane."""
    colours = board.colours
    lanes = {}
    for index, colour in enumerate(colours):
        paws = (*colours[index + 1 :], *colours[: index + 1], BLANK)
        lanes[colour] = tuple(paws[field % len(paws)] for field in range(board.length))
    return Board(colours, lanes)


def _trial(rules: Rules, state: State, most_rolls: int) -> Trial:
    """Returns the chances and mean length of as many games from the state as the budget allows."""
    playouts, dice = Playouts(rules, [state]), fair_dice(rules, 0)
    winners, rolls = playouts.play(np.zeros(_PILOT, np.intp), dice, most_rolls)
    affordable = min(int(_BUDGET / rolls.mean()), _MOST_GAMES)
    if affordable > _PILOT:
        more = playouts.play(np.zeros(affordable - _PILOT, np.intp), dice, most_rolls)
        winners, rolls = np.append(winners, more.winners), np.append(rolls, more.rolls)
    has_ended = winners != NOBODY
    finished = int(has_ended.sum())
    chances = dict.fromkeys(state.racing, 0.0)
    if not finished:
        return Trial(len(winners), 0, 0.0, chances)
    for seat, colour in enumerate(playouts.seats):
        if colour in chances:
            chances[colour] = float((winners == seat).sum() / finished)
    return Trial(len(winners), finished, float(rolls[has_ended].mean()), chances)
