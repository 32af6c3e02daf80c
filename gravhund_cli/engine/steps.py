"""Plays one step of a game. Each function returns the state afterwards, and the step's effects.

A roll or a skip out of turn is played as if it were that player's turn.
"""

from collections.abc import Callable, Iterator

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.roll import play_roll
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Effect, Played, State


def roll(rules: Rules, state: State, player: str, pips: int, landed: int | None = None) -> Played:
    """Plays a roll. `landed` is where the front paws were put, if not by the count."""
    after, effects = play_roll(rules, state, player, pips, landed)
    return _with_any_win(state, after, effects) if after.winner else (after, effects)


def skip(rules: Rules, state: State, player: str) -> Played:
    """Lets a player's turn pass without a roll."""
    return _with_any_win(state, turns.pass_turn(rules, state, state.dogs, player))


def adjust(
    rules: Rules, state: State, player: str, front: int | None, pieces: int | None = None
) -> Played:
    """Moves or resizes a dog by hand. What is None stays as it is."""
    return _with_any_win(state, *play.adjust(rules, state, player, front, pieces))


def leave(rules: Rules, state: State, player: str) -> Played:
    """Takes a player's dog out of the race."""
    return _with_any_win(state, turns.leave(rules, state, player))


def join(
    rules: Rules, state: State, colour: str, after: str, head_start: int, pieces: int | None
) -> Played:
    """Lets a dog into the race, in the seat after the colour `after`."""
    return _with_any_win(state, turns.join(rules, state, colour, after, head_start, pieces))


def adopt(rules: Rules, state: State, key: str, keep_counts: bool = False) -> Played:
    """Goes on under `rules`, in which the table has just changed that key."""
    return _with_any_win(state, turns.adopt(rules, state, key, keep_counts))


def stop(state: State) -> Played:
    """Ends the game where it stands."""
    return _with_any_win(state, turns.stop(state))


def play_turns(
    rules: Rules, state: State, pips_for: Callable[[str], int | None]
) -> Iterator[tuple[str, int, State]]:
    """Plays roll after roll, and yields each one's player and pips with the state after it.

    `pips_for` is given the colour whose turn it is, and is not asked until the next roll is
    wanted. Play stops when it returns None, or when the game is over.
    """
    while not state.is_over and (pips := pips_for(player := state.turn)) is not None:
        state, _ = roll(rules, state, player, pips)
        yield player, pips, state


def _with_any_win(before: State, after: State, effects: tuple[Effect, ...] = ()) -> Played:
    """Returns what was played, with the win of a dog that came home earlier in the last round."""
    if after.winner and not before.winner and not (effects and effects[-1].kind == "won"):
        dog = after.dogs[after.winner]
        effects += (Effect("won", after.winner, "game_end", dog, dog, decided_by=("ends",)),)
    return after, effects
