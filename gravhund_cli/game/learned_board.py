"""What games have learned about a board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import UNKNOWN, Board, fields_of, fill_unknown, same_shape
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game
from gravhund_cli.log.events import Adopted
from gravhund_cli.rulesets.loader import is_example, is_log, load_rules


class Disagreement(NamedTuple):
    """A field that games on the same board have seen differently."""

    lane: str
    field: int
    paws: dict[str, str]
    """What each log, by its file, has there."""


@lru_cache(8)
def has_own_board(rules: Rules) -> bool:
    """Whether the rules have any other board than our example."""
    return not is_example(rules.board)


def learned_rules(game: Game) -> Rules:
    """Returns the rules to play the next game by.

    They have the house rules adopted and the board learned, but not the rulings, nor playing on.
    """
    rules = replace(game.setup.rules, board=game.rules.board)
    for step in game.steps:
        if isinstance(step.event, Adopted) and not step.before.is_over:
            rules = rules.with_house_rule(step.event.rule, step.event.value)
    return rules.renamed_from(game.setup.rules)


def pool_boards(games: Sequence[Game]) -> tuple[Board, list[Disagreement]]:
    """Returns all that the games know of their board, and the fields on which they disagree. Those
    stay unknown."""
    first = games[0]
    board = first.rules.board
    for game in games:
        if not same_shape(board, game.rules.board):
            raise WrongUsage("usage.other_boards", first=first.log.file, other=game.log.file)
        board = fill_unknown(board, game.rules.board)
    disagreements = []
    for lane, field, _ in list(fields_of(board)):
        seen = {game.log.file: game.rules.board.paw(lane, field) for game in games}
        known = {file: paw for file, paw in seen.items() if paw != UNKNOWN}
        if len(set(known.values())) > 1:
            disagreements.append(Disagreement(lane, field, known))
            board = board.with_paw(lane, field, UNKNOWN)
    return board, disagreements


def load_as_learned(reference: str) -> Rules:
    """Returns the ruleset with that name or path. A log gives its `learned_rules`."""
    return learned_rules(read_game(reference)) if is_log(reference) else load_rules(reference)
