"""What can be done in a game, and the one function that does it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, assert_never

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Played, State


class Roll(NamedTuple):
    player: str
    pips: int
    landed: int | None = None


class Skip(NamedTuple):
    player: str


class Adjust(NamedTuple):
    player: str
    front: int | None = None
    pieces: int | None = None


class Stop(NamedTuple):
    """The table plays no further."""


Action = Roll | Skip | Adjust | Stop


def apply(rules: Rules, state: State, action: Action) -> Played:
    """A roll or skip out of turn is played as if it were that player's turn."""
    if isinstance(action, Roll):
        colour, pips, landed = action
        arrival = play.move(rules, colour, state.dogs[colour], pips, landed)
        return play.complete(rules, state, arrival, pips)
    match action:
        case Skip():
            return turns.passed_on(state, state.dogs, action.player), ()
        case Adjust():
            return play.adjust(rules, state, *action)
        case Stop():
            return turns.stopped(state), ()
        case _:
            assert_never(action)


def dealt(rules: Rules, state: State, pips_of: Callable[[str], int | None]) -> Iterator[Roll]:
    """Rolls for whoever's turn it is, until that player has no pips or the game is over."""
    while not state.is_over and (pips := pips_of(state.turn)):
        yield (roll := Roll(state.turn, pips))
        state, _ = apply(rules, state, roll)
