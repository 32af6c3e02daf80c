"""The actions that can be taken in a game, and the functions that play them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar, assert_never

from gravhund_cli.engine import play, roll, turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Effect, Played, State


class Roll(NamedTuple):
    """A player rolls `pips`. `landed` is where the front paws were put, if not by the count."""

    player: str
    pips: int
    landed: int | None = None


class Skip(NamedTuple):
    """A player's turn passes without a roll."""

    player: str


class Adjust(NamedTuple):
    """A dog is moved or resized by hand. What is None stays as it is."""

    player: str
    front: int | None = None
    pieces: int | None = None


class Leave(NamedTuple):
    """A player's dog is taken out of the race."""

    player: str


class Join(NamedTuple):
    """A dog enters the race, in the seat after the colour `after`."""

    colour: str
    after: str
    head_start: int = 0
    start_pieces: int | None = None


class Adopt(NamedTuple):
    """The table changes a `rule`. Those that this action is applied with hold from here on."""

    rule: str


class Stop(NamedTuple):
    """The table plays no further."""


Action = Roll | Skip | Adjust | Leave | Join | Adopt | Stop
TurnAction = TypeVar("TurnAction", bound=Roll | Skip)


def apply(rules: Rules, state: State, action: Action) -> Played:
    """Returns the state after an action, and the action's effects.

    A roll or skip out of turn is played as if it were that player's turn.
    """
    if isinstance(action, Roll):
        return apply_roll(rules, state, *action)
    after, effects = _apply_other(rules, state, action)
    return after, _with_any_win(state, after, effects)


def apply_roll(rules: Rules, state: State, player: str, pips: int, landed: int | None) -> Played:
    """Returns what `apply` does for a roll, without the cost of a `Roll`."""
    after, effects = roll.play_roll(rules, state, player, pips, landed)
    return after, _with_any_win(state, after, effects) if after.winner else effects


def _with_any_win(before: State, after: State, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Returns the effects, with the win of a dog that came home earlier in the last round."""
    if after.winner and not before.winner and not (effects and effects[-1].kind == "won"):
        dog = after.dogs[after.winner]
        effects += (Effect("won", after.winner, "game_end", dog, dog, decided_by=("ends",)),)
    return effects


def is_possible(state: State, action: Action) -> bool:
    """Whether the game is going, or can be taken up, and has the dogs that the action needs."""
    if isinstance(action, Adopt) and state.is_over:
        return turns.can_play_on(state)
    if isinstance(action, Join) and not state.is_over:
        is_new = action.colour not in state.dogs and action.after in state.dogs
        return is_new or action.colour in state.race.left
    return not state.is_over and getattr(action, "player", state.turn) in state.racing


def play_turns(
    rules: Rules, state: State, action_for: Callable[[str], TurnAction | None]
) -> Iterator[tuple[TurnAction, State, tuple[Effect, ...]]]:
    """Plays turn after turn, and yields each action with the state after it and its effects.

    `action_for` is given the colour whose turn it is, and is not asked until the next turn is
    wanted. Play stops when it returns None, or when the game is over.
    """
    while not state.is_over:
        action = action_for(state.turn)
        if action is None:
            return
        state, effects = apply(rules, state, action)
        yield action, state, effects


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
            return turns.adopt(rules, state, action.rule), ()
        case Stop():
            return turns.stop(state), ()
        case _:
            assert_never(action)
