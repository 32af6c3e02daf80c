"""Where the dogs stand, and what can happen to them."""

from collections.abc import Collection, Hashable, Mapping
from typing import Literal, NamedTuple, Self, get_args

from gravhund_cli.base.values import value_class
from gravhund_cli.engine.own_rules import OwnRule

Change = Literal[
    "moved",
    "overshot",
    "won",
    "shrank",
    "stepped_forward",
    "grew",
    "stepped_back",
    "waited",
    "bounced",
    "carried",
    "came_home",
    "stayed",
    "pips_added",
    "resized",
]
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
    "not_carried",
    "misses_turns",
    "turn_over",
    "reminded",
]
CHANGES = frozenset(get_args(Change))


class Dog(NamedTuple):
    """Where a dog stands, and how many body pieces it has."""

    front: int
    """The field of the front paws. It counts on past the finish line."""
    pieces: int


def given_measures(front: int | None, pieces: int | None) -> dict[str, int]:
    """Returns those of a dog's two measures that are not None, by name."""
    both = {"pieces": pieces, "front": front}
    return {measure: value for measure, value in both.items() if value is not None}


Dogs = Mapping[str, Dog]
"""By colour, in clockwise order."""


Status = Literal["in_progress", "finished", "abandoned"]


class Tally(NamedTuple):
    """What is counted for one own rule and one dog."""

    streak: int = 0
    """Its latest rolls in a row with the rule's faces."""
    uses: int = 0


class Race(NamedTuple):
    """What the engine must remember beyond what the board shows."""

    status: Status = "in_progress"
    home: tuple[str, ...] = ()
    """The dogs with their hind paws over the line, in the order of their places."""
    left: frozenset[str] = frozenset()
    owed: frozenset[tuple[str, int]] = frozenset()
    """Each dog that must miss any turns, and how many."""
    first: str | None = None
    """Where a round begins, if not at the first seat."""
    waiting: str | None = None
    """In a finished game, who would have had the turn if it had gone on."""
    rolls_in_turn: int = 0
    """The rolls since the turn last passed, as far as a rule can tell them apart."""
    tallies: frozenset[tuple[tuple[str, str], Tally]] = frozenset()
    """By an own rule's `identity` and a colour. Those that have counted nothing are left out."""

    def tally(self, rule: OwnRule, colour: str) -> Tally:
        """Returns what has been counted for that rule and that dog."""
        return dict(self.tallies).get((rule.identity, colour), Tally())

    def owed_by(self, colour: str) -> int:
        """Returns how many turns that dog must miss."""
        return dict(self.owed).get(colour, 0)


@value_class(slots=True)
class State:
    """A game at one moment. Only the engine makes one."""

    dogs: Dogs
    turn: str
    """Once the game is over, who had it last."""
    winner: str | None
    race: Race

    def with_race(self, race: Race) -> "State":
        return State(self.dogs, self.turn, self.winner, race)

    @property
    def is_over(self) -> bool:
        return self.race.status != "in_progress"

    @property
    def is_decided(self) -> bool:
        """Whether the table has named the winner, with no dog home."""
        return self.winner is not None and not self.race.home

    @property
    def staying(self) -> list[str]:
        """The dogs that have not left, whether racing or home, clockwise."""
        return [colour for colour in self.dogs if colour not in self.race.left]

    @property
    def racing(self) -> Collection[str]:
        """The dogs that have turns and can be hit, clockwise."""
        race = self.race
        if not (race.home or race.left):
            return self.dogs
        return [colour for colour in self.dogs if colour not in (*race.home, *race.left)]

    @property
    def places(self) -> tuple[str, ...]:
        """The dogs that are home, the best placed first, or else a winner that the table named.

        A game that was given up has none.
        """
        if self.winner and not self.race.home:
            return (self.winner,)
        return () if self.race.status == "abandoned" else self.race.home

    @property
    def key(self) -> Hashable:
        """A value that is equal for two states from which a game goes on alike."""
        return *self.dogs.items(), self.turn, self.race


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
    own_rule: OwnRule | None = None
    """The family's own rule that did this, if one did."""

    @property
    def is_move(self) -> bool:
        """Whether a roll's first effect moved the dog, so that it reads a field."""
        return self.kind in ("moved", "bounced")

    @property
    def name(self) -> str | None:
        """The name of the `own_rule`."""
        return self.own_rule.name if self.own_rule else None

    def by(self, rule: OwnRule) -> Self:
        """Returns the effect as decided by that own rule."""
        return self._replace(decided_by=("own_rules",), own_rule=rule)


class Hit(NamedTuple):
    """A landing that is about to lengthen a dog, or push it back."""

    dog: str
    paw: str
    lander: str
    decided_by: tuple[str, ...] = ()


Played = tuple[State, tuple[Effect, ...]]
