"""Where the dogs stand, and what can happen to them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

Change = Literal["moved", "overshot", "won", "shrank", "stepped_forward", "grew", "stepped_back"]
Reason = Literal[
    "blank",
    "unknown",
    "past_the_line",
    "nobody_plays_it",
    "no_piece_to_lose",
    "keeps_last_piece",
    "safe",
    "no_step_back",
    "rolls_again",
]
CHANGES = frozenset(get_args(Change))


class Dog(NamedTuple):
    front: int
    """The field of the front paws. It counts on past the finish line."""
    pieces: int


def given_measures(front: int | None, pieces: int | None) -> dict[str, int]:
    """Those of a dog's two measures that somebody has spoken of."""
    both = {"pieces": pieces, "front": front}
    return {measure: value for measure, value in both.items() if value is not None}


Dogs = Mapping[str, Dog]
"""By colour, in clockwise order."""


class State(NamedTuple):
    dogs: Dogs
    turn: str
    winner: str | None = None


class Effect(NamedTuple):
    """What happened to one dog, or the reason why nothing did."""

    kind: Change | Reason
    dog: str
    rule: str
    before: Dog
    after: Dog
    paw: str | None = None
    """What the field held, if a landing caused this."""
    lander: str | None = None
    decided_by: tuple[str, ...] = ()
    """The house rules and open questions without which it would have gone otherwise."""


class Hit(NamedTuple):
    """A landing that is about to lengthen a dog, or push it back."""

    dog: str
    paw: str
    lander: str
    decided_by: tuple[str, ...] = ()
