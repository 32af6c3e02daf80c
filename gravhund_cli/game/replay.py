"""From a log, or from a set-up and events that no file holds, to the game."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from gravhund_cli.base.files import FilePath
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.folding import fold
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import resolve
from gravhund_cli.log.events import Event, numbered
from gravhund_cli.log.reading import Log, read_log

_UNWRITTEN = Log("-", (), (1,))


def replay(log: Log) -> Game:
    """The whole game. A damaged log has none."""
    log.check_whole()
    return _of_log(log)


def read_game(path: FilePath) -> Game:
    return replay(read_log(path))


def replay_what_is_left(log: Log) -> Game:
    """For a damaged log, the play before the damage, short of any result."""
    game = _of_log(log)
    if not log.damage:
        return game
    steps = takewhile(lambda step: not (step.after.winner or step.after.is_over), game.steps)
    return replace(game, steps=list(steps), findings=[log.damage])


def played(setup: Setup, events: Iterable[Event]) -> Game:
    return fold(setup, resolve(numbered(events, 1)), _UNWRITTEN)


def extended(game: Game, events: Iterable[Event]) -> Game:
    """The game that writing these events would give."""
    more = numbered(events, game.history.next_seq)
    return fold(game.setup, resolve([*game.history.events, *more]), game.log)


def _of_log(log: Log) -> Game:
    return fold(log.header.setup, resolve(log.events[1:]), log, log.warnings)
