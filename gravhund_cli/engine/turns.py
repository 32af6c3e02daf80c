"""Whose turn it is, when the game is over, and who is placed."""

from collections.abc import Collection, Iterable

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Dogs, Race, State


def start(rules: Rules, seats: Iterable[str], first: str) -> State:
    return State(dict.fromkeys(seats, Dog(0, rules.start_pieces)), first)


def clockwise_from(seats: Collection[str], colour: str) -> str:
    order = tuple(seats)
    return order[(order.index(colour) + 1) % len(order)]


def keeps_turn(rules: Rules, pips: int) -> bool:
    return pips in rules.roll_again_on


def passed_on(state: State, dogs: Dogs, colour: str) -> State:
    """With the dogs standing so, the turn passes from that seat."""
    return State(dogs, clockwise_from(dogs, colour), state.winner, state.race)


def came_home(dogs: Dogs, turn: str, colour: str) -> State:
    return State(dogs, turn, colour, Race("finished", (colour,)))


def stopped(state: State) -> State:
    """The table plays no further."""
    return state if state.is_over else State(state.dogs, state.turn, None, Race("abandoned"))
