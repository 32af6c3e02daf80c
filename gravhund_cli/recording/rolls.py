"""The actions that add rolls."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain, repeat
from typing import Annotated

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import check_face, parse_pips, paw_print, player_colour
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import Corrected, Event, Rolled
from gravhund_cli.recording.action import Action, Asked, Offer

PAW = Asked("word", "COLOUR", "The paw print under the front paws, blank, or unknown.")
LANDED = Asked("count", "FIELD", "Where the front paws were really put.")


@dataclass
class Roll(Action):
    """Add rolls for whoever's turn it is.

    All of them are written, or none. It says what to do on the board. Two dice may be given as
    3+4.
    """

    offer = Offer(
        "Record by commands",
        examples=("roll spil.jsonl 4", "roll spil.jsonl 3 --paw gul"),
        phrases=None,
        menu=None,
    )

    pips: Annotated[tuple[int, ...], Asked("word", several=True, parse=parse_pips)]
    _: KW_ONLY
    player: Annotated[
        str | None, Asked("player", "PLAYER", "Who rolled. It is checked against the turn.")
    ] = None
    paw: Annotated[str | None, PAW] = None
    landed: Annotated[int | None, LANDED] = None

    def __post_init__(self) -> None:
        if len(self.pips) > 1 and (self.player, self.paw, self.landed) != (None, None, None):
            raise WrongUsage("arguments.single_roll")

    def plan(self, game: Game) -> list[Event]:
        return _rolls(game, [self])


@dataclass
class Rolls(Action):
    """Add several rolls, each with its own paw print or miscount."""

    offer = None

    rolls: tuple[Roll, ...]

    def plan(self, game: Game) -> list[Event]:
        return _rolls(game, self.rolls)


def _rolls(game: Game, wanted: Sequence[Roll]) -> list[Event]:
    """Returns rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""
    rolls: list[Rolled] = []
    for roll in wanted:
        named = None if roll.player is None else player_colour(roll.player, game.names)
        seen = None if roll.paw is None else paw_print(roll.paw, game.rules.board)
        for pips in roll.pips:
            rolls.append(
                Rolled(
                    player=named or "", pips=check_face(game, pips), paw=seen, landed=roll.landed
                )
            )
    tried = with_events(game, map(as_logged, rolls), deal=True).steps[len(game.steps) :]
    # Rolls that are left over when the game ends are planned too, and vetting says no.
    in_turn = chain((step.before.turn for step in tried), repeat(game.state.turn))
    return [
        replace(r, player=r.player or next_up) for r, next_up in zip(rolls, in_turn, strict=False)
    ]


def as_logged(event: Event) -> Event:
    """Returns the event as it is written: a roll's `unknown` paw print becomes None."""
    if isinstance(event, Rolled | Corrected) and event.paw == UNKNOWN:
        return replace(event, paw=None)
    return event
