"""Ordinary rolls, put together from what `play` answered before. It holds no rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Effect, Hit, Race, State

_new = tuple.__new__  # `State` itself takes twice as long


Seen = tuple[str, int, str | None]
"""A roll's player, its pips, and any paw print that was seen."""
Turn = tuple[tuple[Effect, ...], str]
"""What a roll did, and who had the turn after it."""


@dataclass(slots=True)
class _Roll:
    turn: Turn
    """Without any hit."""
    dog: Dog
    paw: str | None
    blow: Hit | None
    hits: dict[Dog, Effect]
    """What the blow does, by how the dog that it hits stands."""


class Transitions:
    """For games by these rules, with the same seats and `race`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._rolls: dict[tuple[str, Dog, int], _Roll] = {}
        self._hits: defaultdict[Hit | None, dict[Dog, Effect]] = defaultdict(dict)

    def play(self, state: State, rolls: Iterable[Seen]) -> tuple[State, list[Turn]]:
        """It stops at the first roll that is out of turn, or is more than a move and one landing,
        or saw another paw print."""
        dogs, whose, known_rolls = dict(state.dogs), state.turn, self._rolls
        played = []
        for colour, pips, seen in rolls:
            if colour != whose:
                break
            if not (known := known_rolls.get(key := (colour, dogs[colour], pips))):
                if not (known := self._learn(State(dogs, colour, state.winner, state.race), pips)):
                    break
                known_rolls[key] = known
            if seen and seen != known.paw:
                break
            turn, dog = known.turn, known.dog
            if (blow := known.blow) is None:
                dogs[colour] = dog
            else:
                struck = dog if (victim := blow.dog) == colour else dogs[victim]
                if not (effect := known.hits.get(struck) or self._learn_hit(blow, struck)):
                    break
                dogs[colour], dogs[victim] = dog, effect.after
                turn = (turn[0][0], effect), turn[1]
            played.append(turn)
            whose = turn[1]
        return State(dogs, whose, state.winner, state.race), played

    def _learn_hit(self, blow: Hit, dog: Dog) -> Effect | None:
        if play.lands_again(self._rules, effect := play.hit(self._rules, blow, dog)):
            return None
        return self._hits[blow].setdefault(dog, effect)

    def _learn(self, state: State, pips: int) -> _Roll | None:
        colour = state.turn
        arrival = play.move(self._rules, colour, state.dogs[colour], pips)
        if pips not in self._rules.die or play.is_home(self._rules, arrival.after):
            return None
        after, effects = play.complete_roll(self._rules, state, arrival, pips)
        is_ordinary = after.race is state.race and after.turn != colour and arrival.is_move
        if (
            not is_ordinary
            or effects[1].kind == "unknown"
            or self._rules.special_on(arrival.after.front)
        ):
            return None
        landing = play.land(self._rules, state.racing, colour, arrival.after)
        blow = landing if isinstance(landing, Hit) else None
        turn, dog = (effects[:1], arrival.after) if blow else (effects, after.dogs[colour])
        return _Roll((turn, after.turn), dog, landing.paw, blow, self._hits[blow])


def states_on_the_way(state: State, played: Iterable[Turn]) -> list[State]:
    """From this one on."""
    states, dogs, winner, race = [state], dict(state.dogs), state.winner, state.race
    for effects, whose in played:
        dogs = dogs.copy()
        for effect in effects:
            dogs[effect.dog] = effect.after
        states.append(state := _new(State, (dogs, whose, winner)))
        if race is not State.race:
            state.race = race
    return states


@lru_cache(32)
def transitions(rules: Rules, _seats: tuple[str, ...], _race: Race) -> Transitions:
    return Transitions(rules)
