"""A family's own rules, tried and carried out in many games at once.

It does on arrays what `engine/interpreter.py` does in one roll. A test holds the two together.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import play
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.state import State
from gravhund_cli.odds.tables import Array, Mask, Tables

OWED = 0
"""The index of the count of turns that a dog must miss. Each counted rule's two come after it."""
_NOWHERE = -30_000
"""A rank below any that a racing dog can have."""


class _Rule(NamedTuple):
    """An own rule, with the tables that it needs."""

    rule: OwnRule
    has_the_face: Mask
    """By roll."""
    fits: Mask
    """By roll, whether the conditions hold that the roll alone decides."""
    on_the_field: Mask
    """By code."""
    after: Array
    """By code, the dog as the rule resizes and moves it."""
    streak: int
    """The index of the count of rolls in a row. That of the uses is the next."""


class OwnRuleTables:
    """The look-up tables for a game's own rules."""

    def __init__(self, tables: Tables) -> None:
        rules = tables.rules
        self.tables = tables
        self.counted = [rule for rule in rules.own_rules if rule.is_counted]
        self.rules = [self._tabulate(rule) for rule in rules.own_rules]
        hinds = tables.by_code(lambda dog: play.hind(rules, dog), np.int16)
        self.ranks = {
            "first": np.where(tables.is_home, _NOWHERE, hinds),
            "last": np.where(tables.is_home, _NOWHERE, -hinds),
        }
        """By code. The greatest is the furthest ahead, or the furthest behind."""
        is_on_the_board = (tables.front > 0) & (tables.front <= rules.board.length)
        self.field = np.where(is_on_the_board, tables.front, 0)
        """By code, the field of the front paws, or 0 if they are on none."""
        self.least_added = min(throw.added for throw in tables.throws)
        most_added = max(throw.added for throw in tables.throws)
        self.throw_with = np.zeros((tables.step, most_added - self.least_added + 1), np.intp)
        """By a face's index and the pips added, less `least_added`: the index of that throw."""
        for index, (pips, added) in enumerate(tables.throws):
            self.throw_with[tables.faces.index(pips), added - self.least_added] = index

    def counts_of(self, state: State, colour: str) -> list[int]:
        """Returns the turns that a dog owes, and then its streak and uses of each counted rule."""
        tallies = (state.race.tally(rule, colour) for rule in self.counted)
        return [state.race.owed_by(colour), *(count for tally in tallies for count in tally)]

    def _tabulate(self, rule: OwnRule) -> _Rule:
        tables, when = self.tables, rule.when
        has_the_face = tables.by_throw(lambda throw: throw.pips in (when.rolled or [throw.pips]))
        seats = [at for at, colour in enumerate(tables.seats) if colour in (when.dog or [colour])]
        fits = has_the_face & np.isin(tables.seat, seats)
        # A rule that adds pips is tried before there is any landing, and the others only after one.
        has_landed = tables.lands & (not rule.then.add_pips)
        if not rule.then.add_pips:
            fits &= ~tables.gets_home
        if when.beside:
            fits &= has_landed
        if when.paw:
            fits &= has_landed & self._stands_on(when.paw)[tables.arrives]
        streak = 1 + 2 * self.counted.index(rule) if rule.is_counted else 0
        on_the_field = np.isin(tables.front, when.field or [])
        return _Rule(rule, has_the_face, fits, on_the_field, tables.after(rule.then), streak)

    def _stands_on(self, kind: str) -> Mask:
        """Returns, by code, whether the dog is on its `own` colour, an `other` or a `blank`."""
        tables, board = self.tables, self.tables.rules.board
        stands_on = np.zeros((len(tables.seats) + 1, tables.front.max() + 1), np.bool_)
        for seat, colour in enumerate(tables.seats):
            kinds = {colour: "own", BLANK: "blank", UNKNOWN: None}
            for field, paw in enumerate(board.lanes[colour], start=1):
                stands_on[seat, field] = kinds.get(paw, "other") == kind
        by_code: Mask = stands_on[tables.seat, tables.front]
        return by_code


class RollsInPlay:
    """One roll in each game of a batch, as the own rules see it and change it.

    `dogs` and `counts` have a row for each seat and a column for each game, and are changed in
    place. The roller is in row `turn`, and `numbers` say which roll of its turn this is.
    """

    def __init__(
        self,
        own: OwnRuleTables,
        dogs: Array,
        counts: NDArray[Any],
        turn: int,
        numbers: NDArray[Any],
    ) -> None:
        self._own, self._dogs, self._counts = own, dogs, counts
        self._turn, self._numbers = turn, numbers
        self._others = [row for row in range(len(dogs)) if row != turn]
        ends = {each.rule.when.was for each in own.rules if each.rule.when.was}
        self._was = {end: _is_alone_in_front(own.ranks[end].take(dogs), turn) for end in ends}
        self._on_the_turn: list[tuple[Mask, bool]] = []
        self._misses_turns: list[Array] = []

    def with_pips_added(self, rolls: Array, faces: NDArray[Any]) -> Array:
        """Tries the rules that add pips, and returns the rolls as they then count."""
        own, tables = self._own, self._own.tables
        added = 0
        for each in own.rules:
            if each.rule.then.add_pips:
                by_face = np.array([each.rule.pips_added_to(pips) for pips in tables.faces])
                added += self._applies(each, rolls) * by_face.take(faces)
        if isinstance(added, int):
            return rolls
        width = own.throw_with.shape[1]
        throws = own.throw_with.take(faces.astype(np.intp) * width + added - own.least_added)
        return rolls + (throws - faces)

    def conclude(self, rolls: Array, keeps_turn: Mask) -> Mask:
        """Carries out the other rules, once the dogs have landed. Returns who keeps the turn."""
        for each in self._own.rules:
            if not each.rule.then.add_pips:
                games = np.flatnonzero(self._applies(each, rolls))
                if len(games):
                    self._act(each, games)
        for applies, is_again in self._on_the_turn:
            keeps_turn = keeps_turn | applies if is_again else keeps_turn & ~applies
        if self._on_the_turn and self._own.tables.owes.any():
            keeps_turn &= self._own.tables.owes.take(rolls) == 0
        for games in self._misses_turns:
            keeps_turn[games] = False
        return keeps_turn

    def _applies(self, each: _Rule, rolls: Array) -> Mask:
        """Returns where the rule's conditions hold. It counts the roll, so ask once."""
        rule, when, rollers = each.rule, each.rule.when, self._dogs[self._turn]
        applies = each.fits.take(rolls)
        if when.roll_in_turn:
            applies &= reduce(np.logical_or, (self._numbers == n for n in set(when.roll_in_turn)))
        if when.field:
            applies &= each.on_the_field.take(rollers)
        if when.beside:
            fields = self._own.field.take(self._dogs)
            applies &= reduce(np.logical_or, self._beside(fields), np.zeros_like(applies))
        if when.was:
            applies &= self._was[when.was]
        if when.in_a_row:
            streak = self._counts[each.streak, self._turn]
            has_the_face = each.has_the_face.take(rolls)
            streak += has_the_face
            streak *= has_the_face | ~self._own.tables.is_roll.take(rolls)
            is_complete = streak == when.in_a_row
            streak *= ~is_complete
            applies &= is_complete
        if rule.times:
            uses = self._counts[each.streak + 1, self._turn]
            applies &= uses != rule.times
            uses += applies
        if rule.then.turn:
            self._on_the_turn.append((applies, rule.then.turn == "again"))
        return applies

    def _beside(self, fields: NDArray[Any]) -> Iterator[Mask]:
        """Yields, for each other row, where its dog is on the roller's field."""
        is_on_a_field = fields[self._turn] > 0
        return ((fields[row] == fields[self._turn]) & is_on_a_field for row in self._others)

    def _act(self, each: _Rule, games: Array) -> None:
        """Carries out a rule in those games."""
        then, dogs, tables = each.rule.then, self._dogs, self._own.tables
        if not (then.pieces or then.moves or then.miss_turns):
            return
        for row, where in list(self._named_by(then.who, games)):
            dogs[row, where] = each.after.take(dogs[row].take(where))
            if then.swap:
                self._swap(row, where)
            if then.miss_turns:
                self._counts[OWED, row, where] += then.miss_turns
                if row == self._turn:
                    self._misses_turns.append(where)
        if then.miss_turns:
            # Of the rounds in which every racing dog would pass, one is enough to play.
            owed = self._counts[OWED].take(games, axis=1)
            is_home = tables.is_home.take(dogs.take(games, axis=1))
            fewest = np.where(is_home, owed.max(), owed).min(axis=0)
            self._counts[OWED][:, games] = np.maximum(owed - np.maximum(fewest - 1, 0), 0)

    def _named_by(self, who: str | None, games: Array) -> Iterator[tuple[int, Array]]:
        """Yields each row, with those of the games in which a rule's `who` means its dog."""
        if who in (None, "roller"):
            yield self._turn, games
            return
        own, dogs = self._own, self._dogs.take(games, axis=1)
        if who in own.ranks:
            ranks = own.ranks[who].take(dogs)
            named = {row: _is_alone_in_front(ranks, row) for row in range(len(dogs))}
        elif who == "beside":
            named = dict(zip(self._others, self._beside(own.field.take(dogs)), strict=True))
        else:
            named = {row: ~own.tables.is_home.take(dogs[row]) for row in self._others}
        yield from ((row, games.compress(is_named)) for row, is_named in named.items())

    def _swap(self, row: int, games: Array) -> None:
        """Lets that row's dog and the roller change front fields, unless one is over the line."""
        dogs, tables = self._dogs, self._own.tables
        theirs, own = (tables.front.take(dogs[each].take(games)) for each in (row, self._turn))
        can_swap = np.maximum(theirs, own) <= tables.rules.board.length
        shift = (theirs - own).astype(np.intp) * can_swap * tables.a_field
        dogs[self._turn, games] += shift
        dogs[row, games] -= shift


def _is_alone_in_front(ranks: NDArray[Any], row: int) -> Mask:
    """Returns where that row has a greater rank than each of the others, of which one races."""
    others = (each for at, each in enumerate(ranks) if at != row)
    best = reduce(np.maximum, others, np.full_like(ranks[row], _NOWHERE))
    is_in_front: Mask = (ranks[row] > best) & (best > _NOWHERE)
    return is_in_front
