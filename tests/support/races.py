"""Whole made-up games to tell: as a family would play them, or under any rules."""

from functools import cache
from random import Random

from gravhund_cli import replay
from gravhund_cli.rulesets.loader import load_rules
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.random_games import random_game
from tests.support.reference import Reference


@cache
def shipped(name):
    return load_rules(name).to_json()


def race(seed, *rulesets):
    """A game of two to four players on the example board, under the shipped rulesets together."""
    random, standard = Random(seed), shipped("standard")
    rules = dict(standard)
    for name in rulesets:
        rules |= {key: value for key, value in shipped(name).items() if value != standard.get(key)}
    dice = [random.choice(rules["die"]) for _ in range(400)]
    return replay(Reference(rules, logs.COLOURS[: random.randint(2, 4)]).play(dice).log())


def any_game(seed):
    """A game under any rules, finished or not. Every third has people coming, going and mending."""
    random = Random(seed)
    if seed % 3 == 2:
        return replay(logs.log(*random_evening(random, legal=True)))
    return replay(random_game(random, unknown=seed % 7 == 0, format_2=seed % 3 == 1).log())
