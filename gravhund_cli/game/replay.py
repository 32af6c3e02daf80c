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


def replay(log: Log, *, in_brief: bool = False) -> Game:
    """The whole game. A damaged log has none."""
    log.check_whole()
    return _of_log(log, in_brief)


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
    history = resolve(setup, numbered(events, 1))
    return fold(history.setup, history, _UNWRITTEN)


def extended(game: Game, events: Iterable[Event], *, deal: bool = False) -> Game:
    """The game that writing these events would give. With `deal`, their rolls and skips go to
    whoever's turn it is."""
    first, earlier = game.history.next_seq, game.history
    history = resolve(earlier.first_setup, [*earlier.events, *numbered(events, first)])
    return fold(history.setup, history, game.log, deal_from=first if deal else None)


def _of_log(log: Log, in_brief: bool = False) -> Game:
    history = resolve(log.header.setup, log.events[1:])
    return fold(history.setup, history, log, log.warnings, in_brief=in_brief)
