"""A ruleset to play by, where a log lends the board that it learned."""

from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.boards import learned_rules
from gravhund_cli.game.replay import read_game
from gravhund_cli.rulesets.loading import is_log, load_rules


def load_as_learned(reference: str) -> Rules:
    return learned_rules(read_game(reference)) if is_log(reference) else load_rules(reference)
