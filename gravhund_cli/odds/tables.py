"""The rules as look-up tables, filled by calling the engine on every dog that there can be."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.state import Dog, Hit, State

Array = NDArray[np.intp]

NOBODY = -1

# The settings that the tables model: at any value, or at these values beside the default.
_ANY_VALUE = {
    "die",
    "start_pieces",
    "max_pieces",
    "spans",
    "step_back",
    "roll_again_on",
    "start_on",
}
_THESE_VALUES = {
    "who_grows": ("lander",),
    "nothing_to_remove": ("step_forward",),
    "finish": ("exact", "bounce"),
    "first_player": ("any",),
    "last_piece": ("keep",),
    "absent_colour": ("next_player", "lander"),
    "step_back_field": ("applies",),
    "past_line": ("safe",),
}


def are_modelled(rules: Rules) -> bool:
    unusual = set(rules.differences(PUBLISHED)) - _ANY_VALUE
    return all(rules.setting(key) in _THESE_VALUES.get(key, ()) for key in unusual)


class Tables:
    """A dog in a seat is one number, its *code*.

    Codes are multiples of the number of distinct faces, so `code + face` indexes a roll. A hit
    names its target by how many seats clockwise it sits from the dog that landed.
    """

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self._rules, self.seats = rules, tuple(seats)
        self.faces = rules.faces
        longest = rules.span(rules.max_pieces)
        self._dogs = [
            Dog(front, pieces)
            for front in range(rules.board.length + longest + 1)
            for pieces in range(rules.max_pieces + 1)
        ]
        count, step = len(self._dogs) * len(seats), len(self.faces)
        self.parked = count * step
        """The code of every dog in a game that is over. It never changes, and hits nobody."""
        self.won = self.parked + step
        """Plus its seat, the code of a dog that has just won."""
        landed, strikes = self._landings()
        self.after_roll, self.roll_hits = self._rolls(landed, strikes)
        self.after_hit, self.hit_hits = self._hits(landed, strikes)
        self.chains = bool((self.hit_hits != NOBODY).any())
        self.keeps_turn = np.array([play.keeps_turn(rules, pips) for pips in self.faces])

    def codes(self, state: State) -> list[int]:
        """Clockwise from the player whose turn it is."""
        turn, size = self.seats.index(state.turn), len(self.seats)
        seats = [(turn + offset) % size for offset in range(size)]
        return [self._index(s, state.dogs[self.seats[s]]) * len(self.faces) for s in seats]

    def _index(self, seat: int, dog: Dog) -> int:
        return seat * len(self._dogs) + dog.front * (self._rules.max_pieces + 1) + dog.pieces

    def _landings(self) -> tuple[Array, Array]:
        """For each dog: what landing makes of it, and whom it hits."""
        landed, strikes = [], []
        for seat, colour in enumerate(self.seats):
            for dog in self._dogs:
                landing = play.land(self._rules, self.seats, colour, dog)
                if isinstance(landing, Hit):
                    landed.append(self._index(seat, dog))
                    strikes.append((self.seats.index(landing.dog) - seat) % len(self.seats))
                else:
                    landed.append(self._index(seat, landing.after))
                    strikes.append(NOBODY)
        return np.array(landed, np.intp), np.array(strikes, np.intp)

    def _rolls(self, landed: Array, strikes: Array) -> tuple[Array, Array]:
        rules, step = self._rules, len(self.faces)
        moves = []  # the same in every lane
        for dog in self._dogs:
            for pips in self.faces:
                arrival = play.move(rules, self.seats[0], dog, pips)
                wins = play.is_home(rules, arrival.after)
                index = 0 if wins else self._index(0, arrival.after)
                moves.append((index, wins, arrival.is_move and not wins))
        arrives, wins_by, lands = np.array(moves, np.intp).T
        after, hits = [], []
        for seat in range(len(self.seats)):
            here = arrives + seat * len(self._dogs)
            goes_on = np.where(lands, landed[here], here) * step
            after.append(np.where(wins_by, self.won + seat, goes_on))
            hits.append(np.where(lands, strikes[here], NOBODY))
        after.append(np.full(step, self.parked))
        hits.append(np.full(step, NOBODY))
        return np.concatenate(after), np.concatenate(hits)

    def _hits(self, landed: Array, strikes: Array) -> tuple[Array, Array]:
        rules, step = self._rules, len(self.faces)
        after, hits = np.full(self.won, self.parked, np.intp), np.full(self.won, NOBODY, np.intp)
        for seat, colour in enumerate(self.seats):
            for dog in self._dogs:
                effect = play.hit(rules, Hit(colour, colour, colour), dog)
                code, index = self._index(seat, dog) * step, self._index(seat, effect.after)
                if play.lands_again(rules, effect):
                    index, hits[code] = landed[index], strikes[index]
                after[code] = index * step
        return after, hits
