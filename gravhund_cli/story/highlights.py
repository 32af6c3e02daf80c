"""What stood out in a game, as data apart from any wording."""

from collections.abc import Sequence
from typing import NamedTuple

from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step

LONG = 4
"""The fewest body pieces of a long dog."""


class Feat(NamedTuple):
    """A number of fields or body pieces, the dog that reached it, and the step at which it did."""

    size: int
    dog: str
    step: Step


def race_for_the_win(game: Game) -> Sequence[Step]:
    """Returns the steps up to the one that decided the winner, or all of them if none did."""
    won = (number for number, step in enumerate(game.steps, 1) if step.after.winner)
    return game.steps[: next(won, None)]


def to_go(step: Step) -> dict[str, int]:
    """Returns the fields left after that step, for each dog that has not been taken out of the
    race."""
    rules, after = step.rules, step.after
    return {c: max(play.fields_to_go(rules, after.dogs[c]), 0) for c in after.staying}


def leaders_and_gap(step: Step) -> tuple[list[str], int]:
    """Returns who leads after the step, and by how many fields."""
    left = to_go(step)
    best, second, *_ = [*sorted(left.values()), 0, 0]
    return [dog for dog, fields in left.items() if fields == best], max(second - best, 0)


def longest_dog(steps: Sequence[Step]) -> Feat | None:
    """Returns the most body pieces that a dog grew to, and the first to do so."""
    best = None
    for step in steps:
        for effect in step.effects:
            if effect.kind == "grew" and (best is None or effect.after.pieces > best.size):
                best = Feat(effect.after.pieces, effect.dog, step)
    return best


def runner_up(won: Step) -> Feat | None:
    """Returns the fewest fields that another dog had to go when the game was won."""
    others = (Feat(n, c, won) for c, n in to_go(won).items() if c != won.after.winner)
    return min(others, key=lambda feat: feat.size, default=None)


def comeback(steps: Sequence[Step], dog: str) -> Feat | None:
    """Returns the furthest that the dog was behind the leader after any step, or None if it never
    was behind."""
    each = ((step, to_go(step)) for step in steps if step.changes_the_race)
    gaps = (Feat(left[dog] - min(left.values()), dog, s) for s, left in each if dog in left)
    return max((gap for gap in gaps if gap.size), key=lambda feat: feat.size, default=None)


def great_comeback(game: Game) -> Feat | None:
    """Returns how far the winner was behind at worst, if at least 1.5 times the highest face.

    Any dog can be one roll behind just by waiting for its turn.
    """
    low = comeback(race_for_the_win(game), game.winner) if game.winner else None
    return low if low and 2 * low.size >= 3 * max(game.rules.die) else None
