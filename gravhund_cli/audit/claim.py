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


class Seen(NamedTuple):
    """What is said of one dog. A measure that is None is not part of the claim."""

    front: int | None = None
    pieces: int | None = None

    def applied_to(self, dog: Dog) -> Dog:
        """Returns the dog with the measures that were seen in place of its own."""
        return dog._replace(**given_measures(*self))

    def measured_on(self, dog: Dog) -> "Seen":
        """Returns the same measures as that dog has them."""
        return Seen(**{measure: getattr(dog, measure) for measure in given_measures(*self)})

    def joined_with(self, more: "Seen") -> "Seen":
        return self._replace(**given_measures(*more))


@dataclass(frozen=True, kw_only=True)
class Claim:
    """That these dogs stand as they were seen to, and that `winner` has won. Both are by colour."""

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
        """Returns the claim with this said of that dog too."""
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
        """Yields, for each dog that is claimed wrongly, how to get from the claim to `dogs`."""
        for colour in self.wrong_about(dogs):
            due = dogs[colour]
            seen = self.dogs[colour].applied_to(due)
            steps = []
            if seen.front != due.front:
                steps.append("ahead" if due.front > seen.front else "back")
            if seen.pieces != due.pieces:
                steps.append("longer" if due.pieces > seen.pieces else "shorter")
            key = "dispute.put_right." + "_and_".join(steps)
            yield Message(key, player=colour, due=due, n=abs(due.pieces - seen.pieces))


def parse_dog(text: str) -> tuple[str, Seen]:
    """Returns the player and the measures of `PLAYER=FRONT:PIECES`. One may be left out."""
    found = re.fullmatch(r"(.+?) *= *([0-9]{1,7})? *(?:: *([0-9]{1,7})?)?", tidy(text))
    numbers = [None if n is None else int(n) for n in found.groups()[1:]] if found else []
    given = [number for number in numbers if number is not None]
    if not (found and given) or max(given) > MAX_NUMBER:
        raise WrongUsage("dispute.usage.dog", text=shorten(text))
    return found[1], Seen(*numbers)
