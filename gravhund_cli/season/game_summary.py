"""Small summaries of logs, so that a season of thousands fits in memory."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

import orjson

from gravhund_cli.audit.verify import Verdict
from gravhund_cli.audit.win_marks import WinMark, has_only_slips, marks_on, winners_former_name
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.engine.turns import until_won
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.revisions import Changes
from gravhund_cli.log.events import Rolled
from gravhund_cli.log.reader import Log
from gravhund_cli.story import highlights
from gravhund_cli.versions.outline import Outline, short_hashes


class LogSummary(NamedTuple):
    """What `verify` and the search for duplicates need of a log, even a damaged one."""

    file: str
    ok: bool
    status: str = "damaged"
    names: tuple[str, ...] = ()
    winner_name: str | None = None
    provisional: bool = False
    on_example_board: bool = False
    outline: Outline | None = None
    """What tells its game from others. A damaged log has none."""
    first_roll_at: str | None = None
    ages: tuple[int | None, ...] = ()
    """In the order of `names`, or empty if no age is known."""
    is_cut: bool = False
    """Whether the file ends in the middle of a write."""
    readable: bytes = b""
    """Of a damaged log, the `Outline.hashes` of what comes before the damage."""
    marks: tuple[WinMark, ...] = ()
    winners_former_name: str | None = None

    @classmethod
    def of(cls, verdict: Verdict, log: Log | None = None) -> Self:
        """Summarises a verdict. For a damaged log, `log` supplies the readable part's hashes."""
        game = verdict.game
        if game is None or verdict.status is None:
            return cls(verdict.file, False, readable=short_hashes(log.hashes) if log else b"")
        outline = Outline.of(game)
        names = outline.names
        ages = tuple(player.age for player in game.in_turn_order)
        changes = Changes([], 0) if has_only_slips(game) else verdict.changes
        return cls(
            verdict.file,
            verdict.ok,
            verdict.status,
            names,
            None if outline.winner is None else names[outline.winner],
            verdict.provisional,
            not has_own_board(game.setup.rules),
            outline,
            game.log.began_at,
            () if set(ages) == {None} else ages,
            game.log.torn_line is not None,
            marks=tuple(marks_on(game, changes)),
            winners_former_name=winners_former_name(game, changes),
        )


class Figure(NamedTuple):
    """A dog's length or a distance in fields that may be a season's record, and whose it is."""

    size: int
    name: str
    rival: str | None = None


class WonGame(NamedTuple):
    """What the standings need of a game that has a winner."""

    names: dict[str, str]
    """The name, by colour, of each player who had joined by the time of the win."""
    places: tuple[str, ...]
    rules: bytes
    start: State
    """The game's start or, if players or rules changed before the win, the state after that."""
    figures: dict[str, Figure]

    @classmethod
    def of(cls, game: Game, winner: str) -> Self:
        steps = highlights.race_for_the_win(game)
        won = steps[-1]
        changes = [s for s in steps if s.event.traits.changes_terms]
        holders = game.names_at(won.event.seq)
        names = {colour: holders[colour] for colour in won.after.dogs}
        last = next((step for step in reversed(changes) if not step.after.winner), None)
        rules, start = (last.rules, last.after) if last else (steps[0].rules, game.start)
        figures = {}
        if feat := highlights.longest_dog(game.steps):
            figures["longest_dog"] = Figure(feat.size, game.names_at(feat.step.event.seq)[feat.dog])
        if feat := highlights.runner_up(won):
            figures["closest_finish"] = Figure(feat.size, names[winner], names[feat.dog])
        if feat := highlights.comeback(steps, winner):
            figures["best_comeback"] = Figure(feat.size, names[winner])
        places = (winner, *(c for c in game.places if c != winner and c in names))
        return cls(names, places, _pack_rules(rules, game.rules.board), start, figures)


class GameResult(NamedTuple):
    """What a season needs of a game without errors, finished or not."""

    date: str | None
    began_at: str
    die: tuple[int, ...]
    rolls: dict[str, bytes]
    """Each player's pips, by name."""
    outcome: WonGame | None

    @classmethod
    def of(cls, game: Game) -> Self:
        rolls: defaultdict[str, bytearray] = defaultdict(bytearray)
        names = game.names
        has_joinings = bool(game.joinings)
        for roll in (step.event for step in game.steps):
            if type(roll) is Rolled:
                holders = game.names_at(roll.seq) if has_joinings else names
                rolls[holders[roll.player]].append(roll.pips)
        return cls(
            game.log.played_on,
            game.log.began_at or "",
            tuple(sorted(game.rules.die)),
            {name: bytes(pips) for name, pips in rolls.items()},
            WonGame.of(game, game.winner) if game.winner else None,
        )


def order_played(date: str | None, began_at: str, file: str) -> tuple[str, str, str]:
    """Returns a key that sorts games by day, then by the clock, then by name: x, x-9, x-10."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), os.path.splitext(file)[0])
    return date or began_at[:10], began_at, padded


def unpack_rules(rules: bytes) -> Rules:
    """Returns the rules that `WonGame.rules` holds as bytes."""
    return Rules.from_json(orjson.loads(rules))


def _pack_rules(rules: Rules, board: Board) -> bytes:
    """Returns the rules on that board as JSON bytes, which are equal if the rules play alike."""
    return _as_bytes(rules if rules.board is board else replace(rules, board=board))


@lru_cache(8)
def _as_bytes(rules: Rules) -> bytes:
    return orjson.dumps(replace(until_won(rules), name="", description=None).to_json())
