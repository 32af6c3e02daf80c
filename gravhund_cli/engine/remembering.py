"""Ordinary rolls, put together from what `play` answered before. It holds no rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Effect, Hit, Race, State

_new = tuple.__new__  # `State` itself takes twice as long


class _Roll(NamedTuple):
    effects: tuple[Effect, ...]
    """Those before any hit."""
    dog: Dog
    blow: Hit | None
    turn: str


class Transitions:
    """For games by these rules, with the same seats and `race`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._rolls: dict[tuple[str, Dog, int], _Roll] = {}
        self._hits: dict[tuple[Hit, Dog], Effect] = {}

    def play(
        self, state: State, rolls: Iterable[tuple[str, int, str | None]]
    ) -> tuple[list[State], list[tuple[Effect, ...]]]:
        """Each roll is a player, pips and any paw print seen. It stops at the first that is out of
        turn, or is more than a move and one landing, or saw another paw print. Gives the states,
        from this one on, and the effects that led from each to the next."""
        states, played, race = [state], [], state.race
        known_rolls, known_hits = self._rolls, self._hits
        dogs, turn, winner = state
        for colour, pips, seen in rolls:
            if colour != turn:
                break
            if not (known := known_rolls.get(key := (colour, dogs[colour], pips))):
                if not (known := self._learn(state, pips)):
                    break
                known_rolls[key] = known
            effects, dog, blow, turn = known
            dogs = {**dogs, colour: dog}
            if blow:
                if not (effect := known_hits.get(struck := (blow, dogs[blow[0]]))):
                    if play.lands_again(self._rules, effect := play.hit(self._rules, *struck)):
                        break
                    known_hits[struck] = effect
                dogs[blow[0]], effects = effect.after, (effects[0], effect)
            if seen and seen != effects[1].paw:
                break
            states.append(state := _new(State, (dogs, turn, winner)))
            if race is not State.race:
                state.race = race
            played.append(effects)
        return states, played

    def _learn(self, state: State, pips: int) -> _Roll | None:
        colour = state.turn
        arrival = play.move(self._rules, colour, state.dogs[colour], pips)
        if pips not in self._rules.die or play.is_home(self._rules, arrival.after):
            return None
        after, effects = play.complete(self._rules, state, arrival, pips)
        is_ordinary = after.race is state.race and after.turn != colour and arrival.is_move
        if (
            not is_ordinary
            or effects[1].kind == "unknown"
            or self._rules.special_on(arrival.after.front)
        ):
            return None
        landing = play.land(self._rules, state.racing, colour, arrival.after)
        if isinstance(landing, Hit):
            return _Roll((arrival,), arrival.after, landing, after.turn)
        return _Roll(effects, after.dogs[colour], None, after.turn)


@lru_cache(32)
def transitions(rules: Rules, _seats: tuple[str, ...], _race: Race) -> Transitions:
    return Transitions(rules)
