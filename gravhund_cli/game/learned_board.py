"""What games have learned of a board, and the rules that a log gives when used as a ruleset."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import UNKNOWN, Board, fields_of, fill_unknown, same_shape
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import replay
from gravhund_cli.log.events import Adopted, Rolled
from gravhund_cli.log.reader import Log
from gravhund_cli.rulesets.combine import combined
from gravhund_cli.rulesets.loader import STANDARD, is_example, load_rules


class Disagreement(NamedTuple):
    """A field that games on the same board have seen differently."""

    lane: str
    field: int
    paws: dict[str, str]
    """What each log, by its file, has there."""


def has_own_board(rules: Rules) -> bool:
    """Whether the rules have any other board than our example."""
    return not is_example(rules.board)


def knows_a_board(rules: Rules) -> bool:
    """Whether the rules say what is on any field of a board other than our example."""
    lanes = rules.board.lanes.values()
    return has_own_board(rules) and any(paw != UNKNOWN for lane in lanes for paw in lane)


def is_same_board(one: Rules, other: Rules) -> bool:
    """Whether the two have the same lanes, and dogs that are equally long."""
    return one.board.lanes == other.board.lanes and have_same_spans(one, other)


def have_same_spans(one: Rules, other: Rules) -> bool:
    """Whether a dog is equally long under both, at each number of pieces that both allow."""
    pieces = range(min(one.max_pieces, other.max_pieces) + 1)
    return all(one.span(n) == other.span(n) for n in pieces)


def learned_rules(game: Game) -> Rules:
    """Returns the rules to play the next game by.

    They have the house rules adopted and the board learned, but not the rulings, nor playing on.
    """
    *_, (_, rules) = house_rules_in_play(game)
    return replace(rules, board=game.rules.board).renamed_from(game.setup.rules)


def house_rules_in_play(game: Game) -> Iterator[tuple[int, Rules]]:
    """Yields the rules that each stretch of rolls was played by, and last those that hold now.

    Each comes with the `seq` of the adoption that began it, or 0. Playing on changes no rule.
    """
    since, rules, is_played = 0, game.setup.rules, False
    for step in game.steps:
        is_played |= isinstance(step.event, Rolled)
        if isinstance(step.event, Adopted) and not step.before.is_over:
            if is_played:
                yield since, rules
            since, is_played = step.event.seq, False
            rules = rules.with_house_rule(step.event.rule, step.event.value)
    yield since, rules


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


def load_as_learned(*references: str) -> Rules:
    """Returns what a user means by RULES, in any command: a shipped name, a ruleset file, or a log
    for its `learned_rules`. Several are combined, and none is the standard."""
    return combined([load_rules(each, _of_log) for each in references or [STANDARD]])


def _of_log(log: Log) -> Rules:
    return learned_rules(replay(log))
