"""What one game has to say about its board, for other games on that board to learn from."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from gravhund_cli.engine.board import UNKNOWN, Board, fields_of
from gravhund_cli.game.game import Game
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.game.revisions import changes_in

Place = tuple[str, int]
"""A lane, and the number of a field in it."""


class Look(NamedTuple):
    """A paw print that the players saw on a field, rather than got from the set-up."""

    paw: str
    at: str
    """When, to the second. It is empty in a log with no times."""
    witness: str
    """The event's hash, or else the log's file, so that a copied log's look counts once."""
    is_a_correction: bool


class BoardReport(NamedTuple):
    """A game's paw prints: those from its set-up, those seen in play, and those corrected away."""

    told: Mapping[Place, str]
    """The paw prints that its set-up gave it."""
    seen: Mapping[Place, Look]
    withdrawn: frozenset[tuple[Place, str]]
    """Each paw print that it once had on a field, and has no longer."""

    @classmethod
    def of(cls, game: Game) -> Self:
        told = known_fields(game.setup.rules.board)
        if game.assumed_colours:  # its dogs may have run in other lanes than we think
            return cls(told, {}, frozenset())
        now, learned = known_fields(game.rules.board), lessons(game)
        earlier = (each for c in changes_in(game).found for each in lessons(c.before).values())
        once = {(each.place, each.paw) for each in (*learned.values(), *earlier)} | {*told.items()}
        withdrawn = frozenset((place, paw) for place, paw in once if now.get(place) != paw)
        corrected = {place for place, _ in withdrawn}
        seen = {}
        for seq, sighting in learned.items():
            if now.get(place := sighting.place) == sighting.paw:
                event = game.history.event(seq)
                witness = event.hash or game.log.file
                seen[place] = Look(sighting.paw, (event.at or "")[:19], witness, place in corrected)
        return cls(told, seen, withdrawn)

    def paws_by_place(self) -> dict[Place, set[str]]:
        """Returns every paw print that the game has ever had on each field."""
        paws = {place: {paw} for place, paw in self.told.items()}
        for place, paw in (*self.withdrawn, *((at, look.paw) for at, look in self.seen.items())):
            paws.setdefault(place, set()).add(paw)
        return paws


def known_fields(board: Board) -> dict[Place, str]:
    """Returns what each field holds, but for those that are unknown."""
    return {(lane, field): paw for lane, field, paw in fields_of(board) if paw != UNKNOWN}
