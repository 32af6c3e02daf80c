"""Each player's chance of winning after each roll, and what the dice did for each of them."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.engine.turns import until_won
from gravhund_cli.game.game import Game
from gravhund_cli.odds.batch import Dice, Outcomes
from gravhund_cli.odds.playouts import BATCH, Playouts, fair_dice, margin
from gravhund_cli.odds.tables import NOBODY, Array

MOST_PLAYOUTS = 10_000
"""Gives a margin just under one percentage point."""
BUDGET = 40_000_000
"""Rolls to spend on one log. A long log gets fewer playouts, and so a wider margin."""
_PILOT_POSITIONS = 64
_PILOT_PLAYOUTS = 4

Shares = dict[str, float]
"""A chance, or a change in one, by colour."""


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Each player's estimated chance of winning through a game, and the luck of their rolls."""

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
    """The sum of each dog's own swings, whoever played it."""
    after_events: Mapping[int, Shares] = field(default_factory=dict)
    """By `seq`, after each event that is no roll but changed the race."""
    now: Shares | None = None

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval for any of the chances."""
        return margin(self.playouts)

    @property
    def turning_point(self) -> int | None:
        """Which of the rolls played, from 1, made the largest change in any player's chance."""
        sizes = [max(map(abs, swing.values())) for swing in self.swings]
        return sizes.index(max(sizes)) + 1 if any(sizes) else None

    @property
    def has_turned(self) -> bool:
        """Whether the turning point made a new favourite, who is also the favourite at the end."""
        if not (roll := self.turning_point):
            return False
        now = self.chances[roll]
        end = self.now or self.chances[-1]
        was = {colour: now[colour] - swing for colour, swing in self.swings[roll - 1].items()}
        before, after, last = (max(shares, key=shares.__getitem__) for shares in (was, now, end))
        return before != after == last


_Position = tuple[Rules, Hashable]
"""The rules in force, and a state's key."""


class _Unfinished(Exception):
    """Raised when `count` playouts reach the most rolls allowed without a winner."""

    def __init__(self, count: int, playouts: int) -> None:
        self.count = count
        self.playouts = playouts

    def odds(self, unknown_fields: int) -> Odds:
        """Returns the odds that have no chances, for this reason."""
        return Odds(playouts=self.playouts, unknown_fields=unknown_fields, unfinished=self.count)


def odds(game: Game, seed: int = 0) -> Odds:
    """Estimates the chances at every point of a game, by playing on from there many times.

    It uses the board as the game came to know it, and the rules in force at each roll.
    """
    seats = list(game.dogs)
    unknown = game.rules.board.unknown_in(seats)
    states: dict[_Position, State] = {}
    on_this_board = cache(lambda rules: until_won(replace(rules, board=game.rules.board)))

    def position(rules: Rules, state: State) -> _Position:
        key = (on_this_board(rules), state.key)
        states[key] = state
        return key

    start = position(game.rolls[0].rules if game.rolls else game.rules, game.start)
    before = [position(step.rules, step.before) for step in game.rolls]
    after = [position(step.rules, step.after) for step in game.rolls]
    others = {
        step.event.seq: position(step.rules, step.after)
        for step in game.steps
        if step.changes_the_race and step.event.type != "rolled"
    }
    now = position(game.rules, game.state)
    try:
        playouts, chance = _estimate(states, seats, fair_dice(game.rules, seed), BUDGET)
    except _Unfinished as unfinished:
        return unfinished.odds(unknown)
    swings = [
        {colour: chance[then][colour] - chance[was][colour] for colour in seats}
        for was, then in zip(before, after, strict=True)
    ]
    luck = dict.fromkeys(seats, 0.0)
    for step, swing in zip(game.rolls, swings, strict=True):
        luck[step.rolled.player] += swing[step.rolled.player]
    chances = [chance[key] for key in (start, *after)]
    return Odds(
        playouts=playouts,
        unknown_fields=unknown,
        chances=chances,
        swings=swings,
        luck=luck,
        after_events={seq: chance[key] for seq, key in others.items()},
        now=chance[now],
    )


def everybody(game: Game) -> list[str]:
    """Returns the names of all who took part, also those whose dogs were taken over."""
    return list(dict.fromkeys([*game.setup.names.values(), *(e.name for e in game.joinings)]))


def luck_by_name(game: Game, found: Odds) -> dict[str, float]:
    """Returns the luck of everybody who played. A dog that changed hands gives each their own."""
    luck = dict.fromkeys(everybody(game), 0.0)
    for step, swing in zip(game.rolls, found.swings, strict=True):
        colour = step.rolled.player
        luck[game.names_at(step.event.seq)[colour]] += swing[colour]
    return luck


def odds_now(game: Game, seed: int = 0, budget: int = BUDGET) -> Odds:
    """Estimates only the chances `now`, as the game stands. It has none if it may never end."""
    rules = until_won(game.rules)
    unknown = rules.board.unknown_in(game.dogs)
    now = rules, game.state.key
    try:
        playouts, chance = _estimate(
            {now: game.state}, list(game.dogs), fair_dice(rules, seed), budget
        )
    except _Unfinished as unfinished:
        return unfinished.odds(unknown)
    return Odds(playouts=playouts, unknown_fields=unknown, now=chance[now])


def chances_now(game: Game) -> Shares | None:
    """Estimates each player's chance as the game stands, or gives None if it may never end."""
    return odds_now(game).now


def _estimate(
    states: dict[_Position, State], seats: list[str], dice: Dice, budget: int
) -> tuple[int, dict[_Position, Shares]]:
    """Returns how many playouts the budget gave each position, and the chances in each."""
    chance = {}
    alike: defaultdict[tuple[Rules, Hashable], list[_Position]] = defaultdict(list)
    for position, state in states.items():
        if state.winner or state.is_over:
            chance[position] = {colour: 1.0 if colour == state.winner else 0.0 for colour in seats}
        else:
            alike[position[0], tuple(state.staying)].append(position)
    groups = [(g, Playouts(rules, [states[p] for p in g])) for (rules, _), g in alike.items()]
    cost = sum(len(group) * _playout_cost(games, len(group), dice) for group, games in groups)
    playouts = min(max(int(budget / (cost or 1)), 1), MOST_PLAYOUTS)
    for group, games in groups:
        wins = np.zeros(len(group) * len(games.seats), np.intp)
        for origins, outcomes in _play_batches(games, np.arange(len(group)), playouts, dice):
            wins += np.bincount(origins * len(games.seats) + outcomes.winners, minlength=len(wins))
        shares = (wins.reshape(-1, len(games.seats)) / playouts).tolist()
        for position, row in zip(group, shares, strict=True):
            chance[position] = dict.fromkeys(seats, 0.0) | dict(zip(games.seats, row, strict=True))
    return playouts, chance


def _playout_cost(games: Playouts, positions: int, dice: Dice) -> float:
    """Estimates a playout's number of rolls. Raises `_Unfinished` if a trial never ends."""
    sample = np.arange(
        positions - 1, -1, -math.ceil(positions / _PILOT_POSITIONS)
    )  # the latest too
    rolls = [outcomes.rolls for _, outcomes in _play_batches(games, sample, _PILOT_PLAYOUTS, dice)]
    return float(np.concatenate(rolls).mean())


def _play_batches(
    games: Playouts, starts: Array, playouts: int, dice: Dice
) -> Iterator[tuple[Array, Outcomes]]:
    """Plays `playouts` games from each start, and yields each batch's positions and outcomes."""
    total = len(starts) * playouts
    for played in range(0, total, BATCH):
        origins = starts[np.arange(played, min(played + BATCH, total)) // playouts]
        outcomes = games.play(origins, dice)
        if unfinished := int((outcomes.winners == NOBODY).sum()):
            raise _Unfinished(unfinished, playouts)
        yield origins, outcomes
