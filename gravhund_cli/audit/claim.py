"""A claim that somebody at the table makes about some dogs or the winner."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import shorten, tidy
from gravhund_cli.engine.state import Dog, Dogs, given_measures
from gravhund_cli.game.lookup import player_colour

_PUT_RIGHT = {
    (1, 0): "dispute.put_right.ahead",
    (1, 1): "dispute.put_right.ahead_and_longer",
    (1, -1): "dispute.put_right.ahead_and_shorter",
    (-1, 0): "dispute.put_right.back",
    (-1, 1): "dispute.put_right.back_and_longer",
    (-1, -1): "dispute.put_right.back_and_shorter",
    (0, 1): "dispute.put_right.longer",
    (0, -1): "dispute.put_right.shorter",
}
"""Message keys, by the signs of the changes to a dog's field and to its pieces."""


class Seen(NamedTuple):
    """Where somebody says a dog's front paws are, and its pieces. None is for what is unsaid."""

    front: int | None = None
    pieces: int | None = None

    def applied_to(self, dog: Dog) -> Dog:
        """Returns the dog with the claimed field and pieces in place of its own."""
        return dog._replace(**given_measures(*self))

    def measured_on(self, dog: Dog) -> "Seen":
        """Returns the dog's real field and pieces, leaving None where this claim has None."""
        return Seen(**{measure: getattr(dog, measure) for measure in given_measures(*self)})

    def joined_with(self, more: "Seen") -> "Seen":
        return self._replace(**given_measures(*more))


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What somebody says of where dogs stand, how long they are and who won, all by colour."""

    dogs: Mapping[str, Seen] = field(default_factory=dict)
    winner: str | None = None

    @classmethod
    def of(
        cls,
        names: Mapping[str, str],
        dogs: Iterable[tuple[str | None, Seen]],
        winner: str | None = None,
    ) -> Self | None:
        """Returns the claim about players as somebody typed them, or None if nothing is claimed.

        Refuses a player without a measure, a measure without a player, and a contradiction.
        """
        claim = cls(winner=player_colour(winner, names) if winner else None)
        for player, seen in dogs:
            if bool(player) != (seen != Seen()):
                raise WrongUsage("usage.half_a_claim")
            if player:
                colour = player_colour(player, names)
                earlier = claim.dogs.get(colour, Seen())
                if earlier.joined_with(seen) != seen.joined_with(earlier):
                    raise WrongUsage("dispute.usage.twice", name=names[colour])
                claim = claim.with_dog(colour, seen)
        return claim if claim.dogs or claim.winner else None

    def with_dog(self, colour: str, seen: Seen) -> Self:
        """Returns the claim with what was seen of one more dog added."""
        joined = self.dogs.get(colour, Seen()).joined_with(seen)
        return replace(self, dogs={**self.dogs, colour: joined})

    def holds_for(self, dogs: Dogs, winner: str | None) -> bool:
        return self.winner in (None, winner) and not self.wrong_about(dogs)

    def wrong_about(self, dogs: Dogs) -> list[str]:
        """Returns the colours of the dogs that do not stand as claimed."""
        return [
            colour
            for colour, seen in self.dogs.items()
            if colour not in dogs or seen.applied_to(dogs[colour]) != dogs[colour]
        ]

    def ways_to_put_right(self, dogs: Dogs) -> Iterator[Message]:
        """Yields how to move or resize each wrongly claimed dog, so that it matches `dogs`."""
        for colour in self.wrong_about(dogs):
            due = dogs[colour]
            seen = self.dogs[colour].applied_to(due)
            key = _PUT_RIGHT[_sign(due.front - seen.front), _sign(due.pieces - seen.pieces)]
            yield Message(key, player=colour, due=due, n=abs(due.pieces - seen.pieces))


def parse_dog(text: str) -> tuple[str, Seen]:
    """Parses `PLAYER=FRONT:PIECES`, such as `Alma=12:3`. Either number may be left out."""
    found = re.fullmatch(r"(.+?) *= *([0-9]{1,7})? *(?:: *([0-9]{1,7})?)?", tidy(text))
    numbers = [None if n is None else int(n) for n in found.groups()[1:]] if found else []
    given = [number for number in numbers if number is not None]
    if not (found and given) or max(given) > MAX_NUMBER:
        raise WrongUsage("dispute.usage.dog", text=shorten(text))
    return found[1], Seen(*numbers)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
