"""What a season needs to know of each game in it."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

import orjson

from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.engine.turns import until_won
from gravhund_cli.game import highlights
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Adopted, Joined, Left, Rolled

_CHANGES = Left, Joined, Adopted


class Mark(NamedTuple):
    """A figure that may be a record."""

    size: int
    name: str
    rival: str | None = None


class Outcome(NamedTuple):
    """A game that has a winner."""

    names: dict[str, str]
    """By colour, of those who had raced for the win."""
    places: tuple[str, ...]
    rules: bytes
    start: State
    """With `rules`, where the race began: at the start, or once its seats and rules were set."""
    marks: dict[str, Mark]

    @classmethod
    def of(cls, game: Game, winner: str) -> Self:
        steps = highlights.race_for_the_win(game)
        won, changes = steps[-1], [s for s in steps if type(s.event) in _CHANGES]
        holders = game.names_at(won.event.seq)
        names = {colour: holders[colour] for colour in won.after.dogs}
        last = next((step for step in reversed(changes) if not step.after.winner), None)
        rules, start = (last.rules, last.after) if last else (steps[0].rules, game.start)
        marks = {}
        if feat := highlights.longest_dog(game.steps):
            marks["longest_dog"] = Mark(feat.size, game.names_at(feat.step.event.seq)[feat.dog])
        if feat := highlights.runner_up(won):
            marks["closest_finish"] = Mark(feat.size, names[winner], names[feat.dog])
        if feat := highlights.comeback(steps, winner):
            marks["best_comeback"] = Mark(feat.size, names[winner])
        places = (winner, *(c for c in game.places if c != winner and c in names))
        return cls(names, places, _packed(rules, game.rules.board), start, marks)


class Result(NamedTuple):
    date: str | None
    began_at: str
    die: tuple[int, ...]
    rolls: dict[str, bytes]
    """Each player's pips, by name."""
    outcome: Outcome | None

    @classmethod
    def of(cls, game: Game) -> Self:
        rolls: defaultdict[str, bytearray] = defaultdict(bytearray)
        names, has_joinings = game.names, game.joinings
        for roll in (step.event for step in game.steps):
            if type(roll) is Rolled:
                holders = game.names_at(roll.seq) if has_joinings else names
                rolls[holders[roll.player]].append(roll.pips)
        return cls(
            game.log.played_on,
            game.log.began_at or "",
            tuple(sorted(game.rules.die)),
            {name: bytes(pips) for name, pips in rolls.items()},
            Outcome.of(game, game.winner) if game.winner else None,
        )

    def order(self, file: str) -> tuple[str, str, str]:
        """By day, then by the clock, then by name with 9 before 10."""
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), file)
        return self.date or self.began_at[:10], self.began_at, padded


def _packed(rules: Rules, board: Board) -> bytes:
    """On the board as it was learned. As bytes they are small, and equal if they play alike."""
    return _as_bytes(rules if rules.board is board else replace(rules, board=board))


@lru_cache(8)
def _as_bytes(rules: Rules) -> bytes:
    return orjson.dumps(replace(until_won(rules), name="", description=None).to_json())


def unpacked(rules: bytes) -> Rules:
    return Rules.from_json(orjson.loads(rules))
