"""A claim that somebody at the table makes about a dog or the winner."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.state import State, given_measures
from gravhund_cli.game.lookup import player_colour


@dataclass(frozen=True, kw_only=True)
class Claim:
    """That a player's dog has this `front`, or these `pieces`, or that `winner` has won."""

    player: str | None = None
    front: int | None = None
    pieces: int | None = None
    winner: str | None = None

    def __bool__(self) -> bool:
        return bool(self.player or self.winner)

    def in_colours(self, names: Mapping[str, str]) -> Self:
        """Returns the claim with its players, as somebody typed them, turned into colours.

        Refuses a player without a measure, and a measure without a player.
        """
        if bool(self.player) != bool(given_measures(self.front, self.pieces)):
            raise WrongUsage("usage.half_a_claim")
        player = player_colour(self.player, names) if self.player else None
        winner = player_colour(self.winner, names) if self.winner else None
        return replace(self, player=player, winner=winner)

    def holds_in(self, state: State) -> bool:
        if self.winner and state.winner != self.winner:
            return False
        if self.player is None:
            return True
        dog = state.dogs.get(self.player)
        return (
            dog is not None
            and self.front in (None, dog.front)
            and self.pieces in (None, dog.pieces)
        )

    def true_measures(self, state: State) -> tuple[int | None, int | None]:
        """Returns the dog's real `front` and `pieces`, or None for one that is not claimed."""
        dog = state.dogs[self.player or state.turn]
        return (
            None if self.front is None else dog.front,
            None if self.pieces is None else dog.pieces,
        )
