"""The rules as look-up tables, filled by calling the engine on every dog that there can be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import play, roll, turns
from gravhund_cli.engine.own_rules import OwnRule, Then
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Hit, State

Array = NDArray[np.intp]
Mask = NDArray[np.bool_]

NOBODY = -1
NO_PAW = 0
"""In place of a paw print's number, for a landing that can hit nobody."""


class Throw(NamedTuple):
    """A face of the die, and the pips that own rules add to it."""

    pips: int
    added: int = 0


class _Move(NamedTuple):
    """What one throw does to one dog, which is the same in every lane."""

    arrives: int
    """The index of the dog once it has moved."""
    is_roll: bool = False
    gets_home: bool = False
    lands: bool = False
    special: int = 0
    """The number, from 1, of the special that it lands on."""
    keeps_turn: bool = False
    owes: int = 0


class Tables:
    """What every roll, hit and special does to every dog, as arrays.

    A dog in a seat is one number: its *code*. Codes are multiples of `step`, so that a code plus
    the index of a throw is a *roll*. The first throws are the plain `faces`, and after the last
    comes `passing`, for a dog that misses its turn. A dog that is home passes on any throw.
    """

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self.rules = rules
        self.seats = tuple(seats)
        self.faces = rules.faces
        self.throws = _throws(rules)
        self.passing = len(self.throws)
        self.step = self.passing + 1
        self.ends_at_once, self.ends_with_the_round = _when_it_ends(rules)
        furthest = rules.board.length + rules.span(rules.max_pieces)
        if not self.ends_at_once:
            furthest += max(map(sum, self.throws))
        self._dogs = [
            Dog(front, pieces)
            for front in range(furthest + 1)
            for pieces in range(rules.max_pieces + 1)
        ]
        self._plain = replace(rules, own_rules=())
        self.a_field = (rules.max_pieces + 1) * self.step
        """What a code grows by when its dog moves one field."""
        self.a_seat = len(self._dogs) * self.step
        self.parked = self.a_seat * len(seats)
        """The code of every dog in a game that is over. It never changes, and hits nobody."""
        self.won = self.parked + self.step
        """Plus its seat, the code of a dog that has just got home and so ended the game."""

        self.seat = np.arange(self.won) // self.a_seat
        self.front = self.by_code(lambda dog: dog.front, np.int16)
        self.is_home = self.by_code(lambda dog: play.is_home(rules, dog), np.bool_)
        self.merit = self.by_code(lambda dog: turns.merit(rules, dog), np.intp)
        self.targets = self._targets()
        """By the seats that are home as bits, and a paw print's number: whom it hits, in seats
        clockwise from the dog that landed."""
        landed, paws = self._landings()
        self._fill_rolls(landed, paws)
        self.after_hit, self.paw_after_hit = self._hits(landed, paws)
        self.after_special = np.array(
            [self._after_a_special(number) for number in range(len(rules.specials) + 1)]
        )
        """By the special's number, and a code."""

    def code(self, seat: int, dog: Dog) -> int:
        """Returns the code of a dog in that seat."""
        return seat * self.a_seat + self._index(dog) * self.step

    def by_code(self, value: Callable[[Dog], object], kind: Any) -> NDArray[Any]:
        """Returns a table with that value for the code of each dog, and 0 for `parked`."""
        values = np.array([value(dog) for dog in self._dogs], kind)
        return self._with_parked(np.tile(values, len(self.seats)).repeat(self.step), 0)

    def by_throw(self, value: Callable[[Throw], bool]) -> Mask:
        """Returns a table with that value for each roll that is made, by its throw alone."""
        values = np.array([*map(value, self.throws), False])
        by_roll: Mask = np.tile(values, self.won // self.step) & self.is_roll
        return by_roll

    def after(self, then: Then) -> Array:
        """Returns, by code, the dog once an own rule has resized and moved it."""
        rule = OwnRule(name="", then=Then(pieces=then.pieces, move=then.move, go_to=then.go_to))
        rules = replace(self._plain, own_rules=(rule,))
        return self._codes_after(lambda dog: self._conclude(rules, 0, dog).dogs[self.seats[0]])

    def _index(self, dog: Dog) -> int:
        """Returns a dog's place among all. One beyond them all gets that of a dog that is home."""
        index = dog.front * (self.rules.max_pieces + 1) + dog.pieces
        return index if index < len(self._dogs) else len(self._dogs) - self.rules.max_pieces - 1

    def _with_parked(self, table: NDArray[Any], value: int) -> NDArray[Any]:
        return np.concatenate([table, np.full(self.step, value, table.dtype)])

    def _codes_after(self, change: Callable[[Dog], Dog]) -> Array:
        """Returns a table from each code to that of the dog as changed, in the same seat."""
        in_the_first_seat = self.by_code(lambda dog: self._index(change(dog)) * self.step, np.intp)
        codes: Array = in_the_first_seat + self.seat * self.a_seat
        return codes

    def _conclude(self, rules: Rules, special: int, dog: Dog, pips: int = 0) -> State:
        """Returns the state after a roll that has landed on that special, or on none for 0.

        The game has a second dog, for the turn to pass to.
        """
        colour = self.seats[0]
        front = rules.specials[special - 1].fields[0] if special else 0
        state = turns.start(rules, {colour: 0, "": 0}, colour)
        arrival = play.put(rules, colour, dog, front)
        return roll.conclude_roll(rules, state, {**state.dogs, colour: dog}, pips, (arrival,))[0]

    def _after_a_special(self, number: int) -> Array:
        if not (number and self.rules.specials[number - 1].move):
            return self._codes_after(lambda dog: dog)
        return self._codes_after(
            lambda dog: self._conclude(self._plain, number, dog).dogs[self.seats[0]]
        )

    def _paw_number(self, seat: int, paw: str) -> int:
        """Returns the number of a paw print as the dog in that seat sees it."""
        colours = self.rules.board.colours
        return 1 + seat * len(colours) + colours.index(paw) if paw in colours else NO_PAW

    def _targets(self) -> Array:
        colours, size = self.rules.board.colours, len(self.seats)
        targets = np.full((1 if self.ends_at_once else 2**size, 1 + size * len(colours)), NOBODY)
        for seat, colour in enumerate(self.seats):
            for paw in colours:
                rules = self.rules.with_paw(colour, 1, paw)
                for home, row in enumerate(targets):
                    racing = [each for at, each in enumerate(self.seats) if not home >> at & 1]
                    landing = colour in racing and play.land(rules, racing, colour, Dog(1, 0))
                    if isinstance(landing, Hit):
                        target = self.seats.index(landing.dog)
                        row[self._paw_number(seat, paw)] = (target - seat) % size
        return targets

    def _landings(self) -> tuple[Array, Array]:
        """Returns each seated dog's code after landing, and the paw print that it stands on."""
        landed, paws = [], []
        for seat, colour in enumerate(self.seats):
            for dog in self._dogs:
                landing = play.land(self.rules, self.seats, colour, dog)
                landed.append(self.code(seat, dog if isinstance(landing, Hit) else landing.after))
                paws.append(self._paw_number(seat, self.rules.board.paw(colour, dog.front)))
        return np.array(landed, np.intp), np.array(paws, np.intp)

    def _moves(self) -> Iterator[_Move]:
        """Yields what each throw, and then passing, does to each dog."""
        rules, colour = self.rules, self.seats[0]
        numbers = {f: n for n, special in enumerate(rules.specials, 1) for f in special.fields}

        @cache
        def on_the_turn(special: int, pips: int) -> tuple[bool, int]:
            after = self._conclude(self._plain, special, Dog(1, 0), pips)
            return after.turn == colour, after.race.owed_by(colour)

        for index, dog in enumerate(self._dogs):
            if play.is_home(rules, dog):
                yield from [_Move(index)] * self.step
                continue
            for pips, added in self.throws:
                arrival = play.move(rules, colour, dog, pips, added)
                arrives = self._index(arrival.after)
                if play.is_home(rules, arrival.after):
                    yield _Move(arrives, is_roll=True, gets_home=True)
                else:
                    special = numbers.get(arrival.after.front, 0) if arrival.is_move else 0
                    turn = on_the_turn(special, pips)
                    yield _Move(arrives, True, False, arrival.is_move, special, *turn)
            yield _Move(index)

    def _fill_rolls(self, landed: Array, paws: Array) -> None:
        """Builds the tables that a roll indexes."""
        moves = np.tile(np.array(list(self._moves()), np.intp), (len(self.seats), 1))
        arrives, is_roll, gets_home, lands, special, keeps_turn, owes = moves.T
        seat = self.seat[: self.parked]
        here = arrives + seat * len(self._dogs)
        after = np.where(lands, landed[here], here * self.step)
        if self.ends_at_once:
            after = np.where(gets_home, self.won + seat, after)
        self.after_roll = self._with_parked(after, self.parked)
        self.arrives = self._with_parked(here * self.step, self.parked)
        """The dog's code before the field acts."""
        self.paw = self._with_parked(np.where(lands, paws[here], NO_PAW), NO_PAW)
        self.is_roll = self._with_parked(is_roll.astype(bool), 0)
        self.gets_home = self._with_parked(gets_home.astype(bool), 0)
        self.lands = self._with_parked(lands.astype(bool), 0)
        self.special = self._with_parked(special.astype(np.uint8), 0)
        self.keeps_turn = self._with_parked(keeps_turn.astype(bool), 0)
        self.owes = self._with_parked(owes.astype(np.uint8), 0)

    def _hits(self, landed: Array, paws: Array) -> tuple[Array, Array]:
        """Returns, by code, what being hit makes of a dog, and any paw print that it then reads."""
        rules, colour = self.rules, self.seats[0]
        hit = cache(lambda dog: play.hit(rules, Hit(colour, colour, colour), dog))
        after = self._codes_after(lambda dog: dog if play.is_home(rules, dog) else hit(dog).after)
        lands = (
            self.by_code(lambda dog: play.lands_again(rules, hit(dog)), np.bool_) & ~self.is_home
        )
        there = after[lands] // self.step
        onward = np.full_like(after, NO_PAW)
        after[lands], onward[lands] = landed[there], paws[there]
        return after, onward


def _throws(rules: Rules) -> list[Throw]:
    """Returns each face as it is, and then with each sum of pips that own rules could add."""
    throws = []
    for pips in rules.faces:
        sums = {0}
        for rule in rules.own_rules:
            if pips in (rule.when.rolled or [pips]):
                sums |= {total + rule.pips_added_to(pips) for total in sums}
        throws += [Throw(pips, added) for added in sorted(sums)]
    return sorted(throws, key=lambda throw: throw.added != 0)


def _when_it_ends(rules: Rules) -> tuple[bool, bool]:
    """Returns whether a game of two is over when a dog gets home, and when that round ends."""
    state = turns.start(rules, {"one": 0, "other": 0}, "one")
    state = turns.come_home(rules, state, state.dogs, "one", "one")
    return state.is_over, turns.pass_turn(rules, state, state.dogs, "other").is_over
