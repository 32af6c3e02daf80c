"""The little that must be kept of each log, to count thousands of them."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, Self

from gravhund_cli.audit.verify import Verdict
from gravhund_cli.game.boards import has_own_board
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Rolled

TRAIL_STEP = 4
"""Bytes of each event's hash. Two logs are only alike if all of them are."""


class Card(NamedTuple):
    file: str
    ok: bool
    status: str = "damaged"
    names: tuple[str, ...] = ()
    winner_name: str | None = None
    provisional: bool = False
    on_example_board: bool = False
    trail: bytes = b""
    """The start of each event's hash. A log that has only been added to begins as it did."""
    opening: int = 0
    """How much of the trail it takes to reach a roll that was recorded at the table, if any was."""
    dice: bytes = b""
    """A digest of who rolled what, and on which date."""

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        game = verdict.game
        if game is None or verdict.status is None:
            return cls(verdict.file, False)
        names, log = _shared(tuple(game.names.values())), game.log
        timed = (event.seq + 1 for event in log.events if event.type == "rolled" and event.at)
        return cls(
            verdict.file,
            verdict.ok,
            verdict.status,
            names,
            names[list(game.names).index(verdict.winner)] if verdict.winner else None,
            verdict.provisional,
            not has_own_board(game.setup.rules),
            bytes.fromhex("".join([whole[: 2 * TRAIL_STEP] for whole in log.hashes])),
            TRAIL_STEP * next(timed, 0),
            _digest(game),
        )


@lru_cache(256)
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """One tuple for all the games of the same players."""
    return names


def _digest(game: Game) -> bytes:
    rolls = bytes([event.pips for event in game.history.standing if type(event) is Rolled])
    return blake2b(f"{game.log.date}{game.names}".encode() + rolls, digest_size=8).digest()
