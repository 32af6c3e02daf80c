"""What can be done in a game, and the one function that does it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, assert_never

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Effect, Played, State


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


class Leave(NamedTuple):
    player: str


class Join(NamedTuple):
    colour: str
    after: str
    head_start: int = 0


class Adopt(NamedTuple):
    """The rules that it is applied with hold from here on."""


class Stop(NamedTuple):
    """The table plays no further."""


Action = Roll | Skip | Adjust | Leave | Join | Adopt | Stop


def apply(rules: Rules, state: State, action: Action) -> Played:
    """A roll or skip out of turn is played as if it were that player's turn."""
    if isinstance(action, Roll):
        colour, pips, landed = action
        arrival = play.move(rules, colour, state.dogs[colour], pips, landed)
        after, effects = play.complete_roll(rules, state, arrival, pips)
    else:
        after, effects = _apply_other(rules, state, action)
    if after.winner and not state.winner and not (effects and effects[-1].kind == "won"):
        dog = after.dogs[after.winner]  # it came home earlier in the last round
        effects += (Effect("won", after.winner, "game_end", dog, dog, decided_by=("ends",)),)
    return after, effects


def _apply_other(
    rules: Rules, state: State, action: Skip | Adjust | Leave | Join | Adopt | Stop
) -> Played:
    match action:
        case Skip():
            return turns.pass_turn(rules, state, state.dogs, action.player), ()
        case Adjust():
            return play.adjust(rules, state, *action)
        case Leave():
            return turns.leave(rules, state, action.player), ()
        case Join():
            return turns.join(rules, state, *action), ()
        case Adopt():
            return turns.adopt(rules, state), ()
        case Stop():
            return turns.stop(state), ()
        case _:
            assert_never(action)


def is_possible(state: State, action: Action) -> bool:
    """Whether the game is going, or can be taken up, and has the dogs that the action needs."""
    if isinstance(action, Adopt) and state.is_over:
        return turns.can_play_on(state)
    if isinstance(action, Join) and not state.is_over:
        is_new = action.colour not in state.dogs and action.after in state.dogs
        return is_new or action.colour in state.race.left
    return not state.is_over and getattr(action, "player", state.turn) in state.racing


def deal_rolls(rules: Rules, state: State, pips_of: Callable[[str], int | None]) -> Iterator[Roll]:
    """Rolls for whoever's turn it is, until that player has no pips or the game is over."""
    while not state.is_over and (pips := pips_of(state.turn)):
        yield (roll := Roll(state.turn, pips))
        state, _ = apply(rules, state, roll)
