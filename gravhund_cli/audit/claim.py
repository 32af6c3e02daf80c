"""What somebody at the table says is so."""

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
        """From one whose players are as somebody typed them."""
        if bool(self.player) != bool(given_measures(self.front, self.pieces)):
            raise WrongUsage("usage.half_a_claim")
        player, winner = (
            word and player_colour(word, names) for word in (self.player, self.winner)
        )
        return replace(self, player=player or None, winner=winner or None)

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
        """The dog's real `front` and `pieces`, as far as the claim speaks of them."""
        dog = state.dogs[self.player or state.turn]
        return (
            None if self.front is None else dog.front,
            None if self.pieces is None else dog.pieces,
        )
