"""The rules as look-up tables, and a batch of games played on them with numpy.

The tables are filled by calling the engine on every dog that there can be.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravhund_cli.engine import play, roll, turns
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
    "specials",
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
    "ends": ("all_home", "end_of_round"),
}
# With these, a dog that gets home changes what its colour does to the others.
_NOT_WITH_ENDS = {"who_grows", "absent_colour"}


Dice = Callable[[int | Array, Array], NDArray[Any]]
"""From how many rolls they have had, and the games, an index into `Tables.faces` for each."""


class Outcomes(NamedTuple):
    """The winner of each game in a batch, and how many rolls the game took."""

    winners: Array
    """A seat for each game, or `NOBODY` if it reached the most rolls allowed."""
    rolls: Array


def are_modelled(rules: Rules) -> bool:
    """Whether the tables can play by these rules."""
    unusual = set(rules.without_table_rules().differences(PUBLISHED)) - _ANY_VALUE
    if "ends" in unusual and unusual & _NOT_WITH_ENDS:
        return False
    return all(rules.setting(key) in _THESE_VALUES.get(key, ()) for key in unusual)


def is_ordinary(state: State) -> bool:
    """Whether the tables can start from this state.

    They know nobody who is home already, nor a dog that has the turn and owes one.
    """
    return not state.places and not state.race.owed_by(state.turn)


def _when_it_ends(rules: Rules) -> tuple[bool, bool]:
    """Returns whether a game of two is over when a dog gets home, and when that round ends."""
    state = turns.start(rules, {"one": 0, "other": 0}, "one")
    state = turns.come_home(rules, state, state.dogs, "one", "one")
    return state.is_over, turns.pass_turn(rules, state, state.dogs, "other").is_over


class Tables:
    """What every roll, hit and special does to every dog, as arrays.

    A dog in a seat, with the turns that it owes, is one number: its *code*.

    Codes are multiples of the number of distinct faces, so `code + face` indexes a roll. A hit
    names its target by how many seats clockwise it sits from the dog that landed. A dog that owes
    a turn, or is home, is given its roll too, and passes.
    """

    def __init__(self, rules: Rules, seats: Sequence[str], most_owed: int = 0) -> None:
        self._rules = rules
        self.seats = tuple(seats)
        self.faces = rules.faces
        self.ends_at_once, self.ends_with_the_round = _when_it_ends(rules)
        plays_on = not self.ends_at_once
        furthest = rules.board.length + rules.span(rules.max_pieces)
        if plays_on:
            furthest += self.faces[-1]
        self._dogs = [
            Dog(front, pieces)
            for front in range(furthest + 1)
            for pieces in range(rules.max_pieces + 1)
        ]
        self._seated_dogs = len(self._dogs) * len(seats)
        self._debts = 1 + max([most_owed, *(special.miss_turns or 0 for special in rules.specials)])
        self._is_home = np.array([play.is_home(rules, dog) for dog in self._dogs] * len(seats))
        self.step = len(self.faces)
        self.parked = self._seated_dogs * self._debts * self.step
        """The code of every dog in a game that is over. It never changes, and hits nobody."""
        self.won = self.parked + self.step
        """Plus its seat, the code of a dog that has just got home and so ended the game."""
        landed, strikes = self._landings()
        self._fill_rolls(landed, strikes, plays_on)
        self.after_hit, self.hit_hits = self._hits(landed, strikes)
        self.after_special = self._specials()
        """By the special's number from 1, and a code over `step`."""
        self.chains = bool((self.hit_hits != NOBODY).any())
        self.passes = plays_on or self._debts > 1
        self.seat = self._full_table(
            np.arange(self._seated_dogs * self.step) // (len(self._dogs) * self.step)
        )
        merits = [turns.merit(rules, dog) for dog in self._dogs] * len(seats)
        self.merit = np.repeat(merits, self.step)

    def codes(self, state: State) -> list[int]:
        """Returns the code of each dog, clockwise from the player whose turn it is."""
        turn = self.seats.index(state.turn)
        size = len(self.seats)
        seats = [(turn + offset) % size for offset in range(size)]
        places = ((s, state.dogs[self.seats[s]], state.race.owed_by(self.seats[s])) for s in seats)
        return [(self._index(s, dog) + n * self._seated_dogs) * self.step for s, dog, n in places]

    def _index(self, seat: int, dog: Dog) -> int:
        return seat * len(self._dogs) + dog.front * (self._rules.max_pieces + 1) + dog.pieces

    def _full_table(self, free: NDArray[Any], otherwise: int | None = None) -> NDArray[Any]:
        """Extends a table for the dogs that owe no turn to all codes, the parked one too.

        The added codes get `otherwise`. Without it, a dog that owes is like one that does not.
        """
        owing = free if otherwise is None else np.full_like(free, otherwise)
        parked = np.full(self.step, otherwise or 0, free.dtype)
        return np.concatenate([free, *[owing] * (self._debts - 1), parked])

    def _landings(self) -> tuple[Array, Array]:
        """Returns each dog's index after landing, and whom it hits, in seats clockwise from it."""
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

    def _moves(self) -> Iterator[tuple[int, bool, bool, bool, int, bool]]:
        """Yields what each face does to each dog, which is the same in every lane.

        That is where it arrives, whether it rolled at all, gets home and lands, on which special,
        and whether it keeps the turn.
        """
        rules = self._rules
        numbers = {f: n for n, special in enumerate(rules.specials, 1) for f in special.fields}
        again = cache(
            lambda number, pips: self._conclude_roll(number, Dog(1, 0), pips).turn == self.seats[0]
        )
        for dog in self._dogs:
            was_home = play.is_home(rules, dog)
            for pips in self.faces:
                if was_home:
                    yield self._index(0, dog), False, False, False, 0, False
                    continue
                arrival = play.move(rules, self.seats[0], dog, pips)
                home = play.is_home(rules, arrival.after)
                lands = arrival.is_move and not home
                special = numbers.get(arrival.after.front, 0) if lands else 0
                keeps_turn = not home and again(special, pips)
                yield self._index(0, arrival.after), True, home, lands, special, keeps_turn

    def _conclude_roll(self, special: int, dog: Dog, pips: int) -> State:
        """Returns the state after a roll onto that special, or onto none for 0.

        The game has a second dog, for the turn to pass to.
        """
        colour = self.seats[0]
        front = self._rules.specials[special - 1].fields[0] if special else 0
        state = turns.start(self._rules, {colour: 0, "": 0}, colour)
        arrival = play.put(self._rules, colour, dog, front)
        return roll.conclude_roll(
            self._rules, state, {**state.dogs, colour: dog}, pips, (arrival,)
        )[0]

    def _fill_rolls(self, landed: Array, strikes: Array, plays_on: bool) -> None:
        """Builds the tables that `code + face` indexes."""
        moves = np.tile(np.array(list(self._moves()), np.intp), (len(self.seats), 1))
        arrives, rolls, gets_home, lands, special, again = moves.T
        seat = np.arange(len(moves)) // (len(self._dogs) * self.step)
        here = np.minimum(arrives, len(self._dogs) - 1) + seat * len(self._dogs)
        after = np.where(lands, landed[here], here) * self.step
        after = after if plays_on else np.where(gets_home, self.won + seat, after)
        paying = np.arange(self.parked - len(moves)) // self.step * self.step
        self.after_roll = np.concatenate([after, paying, np.full(self.step, self.parked)])
        self.roll_hits = self._full_table(np.where(lands, strikes[here], NOBODY), NOBODY)
        self.is_roll = self._full_table(rolls, 0)
        self.gets_home = self._full_table(gets_home.astype(bool), 0)
        self.special = self._full_table(special.astype(np.uint8), 0)
        self.keeps_turn = self._full_table(again.astype(bool), 0)

    def _hits(self, landed: Array, strikes: Array) -> tuple[Array, Array]:
        """Returns, by code, what being hit makes of a dog and whom that dog hits in turn."""
        rules = self._rules
        after = np.arange(self._seated_dogs)
        hits = np.full(self._seated_dogs, NOBODY)
        for seat, colour in enumerate(self.seats):
            for dog in self._dogs:
                index = self._index(seat, dog)
                if not self._is_home[index]:
                    effect = play.hit(rules, Hit(colour, colour, colour), dog)
                    after[index] = back = self._index(seat, effect.after)
                    if play.lands_again(rules, effect):
                        after[index], hits[index] = landed[back], strikes[back]
        owing = [after + debt * self._seated_dogs for debt in range(self._debts)]
        codes = np.concatenate([*owing, [self._seated_dogs * self._debts]]) * self.step
        onward = np.concatenate([*[hits] * self._debts, [NOBODY]])
        return np.repeat(codes, self.step), np.repeat(onward, self.step)

    def _specials(self) -> Array:
        """Returns the code that each special leaves each dog with."""
        rows = [np.zeros(self._seated_dogs, np.intp)]
        seats = np.arange(len(self.seats))[:, None] * len(self._dogs)
        for number in range(1, len(self._rules.specials) + 1):
            ends = (self._conclude_roll(number, dog, self.faces[0]) for dog in self._dogs)
            first_seat = [
                self._index(0, end.dogs[self.seats[0]])
                + end.race.owed_by(self.seats[0]) * self._seated_dogs
                for end in ends
            ]
            rows.append((seats + first_seat).ravel() * self.step)
        return np.array(rows)


class TableBatch:
    """Many games that are played on the tables at once, a turn at a time.

    There is a row of dogs for each turn of a round, and a column for each game. The same row moves
    in every game. Where a player keeps the turn, that game's column is rotated instead.
    A last, spare row takes the hits that hit nobody.
    """

    def __init__(self, tables: Tables, starts: Array, last_seats: Array) -> None:
        """`last_seats` has the one that ends a round in each game."""
        self._tables = tables
        self._last_seats = last_seats
        self._seats, self._width = starts.shape
        self._dogs = np.full((self._seats + 1, self._width), tables.parked, np.intp)
        self._dogs[:-1] = starts
        self._cells = self._dogs.reshape(-1)
        self._columns = np.arange(self._width)
        hits = tables.roll_hits
        seats = self._seats
        # For each turn and roll: where, in `_cells`, the row that it hits starts.
        self._row_starts = [
            np.where(hits == NOBODY, seats, (turn + hits) % seats) * self._width
            for turn in range(seats)
        ]
        self._again = bool(tables.keeps_turn.any())
        self.games = np.arange(self._width)
        """The game in each column. Columns are closed up as their games end."""
        self.going = self._width
        self.outcomes = Outcomes(np.full(self._width, NOBODY, np.intp), np.zeros_like(self.games))
        # By column, where dogs can pass:
        self._rolls = np.zeros(self._width, np.intp)
        self._dogs_home = np.zeros(self._width, np.int8)
        self._best_merit = np.full(self._width, -1, np.intp)  # by game

    def play(self, step: int, dice: Dice, max_rolls: int) -> None:
        """Plays one turn in every game that is still going. `step` counts the turns from 0."""
        tables = self._tables
        turn = step % self._seats
        size = len(self.games)
        dogs = self._dogs[:-1, :size]
        index = dogs[turn] + dice(self._rolls if tables.passes else step, self.games)
        movers = tables.after_roll.take(index, out=dogs[turn], mode="wrap")
        if tables.passes:
            self._rolls += tables.is_roll.take(index, mode="wrap")
        self._end(self._note_winners(index, movers), step)
        targets = self._row_starts[turn].take(index, mode="wrap")
        targets += self._columns[:size]
        self._hit(targets)
        if len(tables.after_special) > 1:
            special = tables.special.take(index, mode="wrap")
            on = np.flatnonzero(special != 0)
            on = on[movers.take(on) != tables.parked]
            movers[on] = tables.after_special[special.take(on), movers.take(on) // tables.step]
        if self._again:
            again = np.flatnonzero(tables.keeps_turn.take(index, mode="wrap"))
            dogs[:, again] = np.roll(dogs.take(again, axis=1), 1, axis=0)
        if step + 1 >= max_rolls:
            self._give_up(step, max_rolls)
        if self.going < 0.7 * size:
            self._close_up(np.flatnonzero(dogs[0] != tables.parked))

    def _note_winners(self, index: Array, movers: Array) -> Array:
        """Notes the winners, and returns the columns whose games this turn ends."""
        tables = self._tables
        winners = self.outcomes.winners
        if tables.ends_at_once:
            ended = np.flatnonzero(movers >= tables.won)
            winners[self.games.take(ended)] = movers.take(ended) - tables.won
            return ended
        arrived = np.flatnonzero(tables.gets_home.take(index, mode="wrap"))
        games = self.games.take(arrived)
        seats = tables.seat.take(index.take(arrived))
        homes = self._dogs_home[arrived] = self._dogs_home.take(arrived) + 1
        merits = tables.merit.take(movers.take(arrived))
        leads = merits > self._best_merit.take(games)
        winners[games[leads]] = seats[leads]
        self._best_merit[games[leads]] = merits[leads]
        if not tables.ends_with_the_round:
            return arrived.compress(homes == self._seats)
        closing = np.flatnonzero(self._dogs_home > 0)
        moved = index.take(closing)
        last = self._last_seats.take(self.games.take(closing))
        return closing.compress((tables.seat.take(moved) == last) & ~tables.keeps_turn.take(moved))

    def _end(self, columns: Array, step: int) -> None:
        """Records how many rolls the games in these columns took, and takes them out of play."""
        if len(columns):
            rolls = self._rolls.take(columns) if self._tables.passes else step + 1
            self.outcomes.rolls[self.games.take(columns)] = rolls
            self._dogs[:-1, columns] = self._tables.parked
            self._dogs_home[columns] = 0
            self.going -= len(columns)

    def _give_up(self, step: int, max_rolls: int) -> None:
        """Ends, with no winner, the games that have had the most rolls allowed."""
        spent = self._dogs[0, : len(self.games)] != self._tables.parked
        if self._tables.passes:
            spent &= self._rolls >= max_rolls
        self.outcomes.winners[self.games[spent]] = NOBODY
        self._end(np.flatnonzero(spent), step)

    def _close_up(self, going: Array) -> None:
        """Keeps only the columns in `going`, so that finished games cost no more time."""
        self._dogs[:-1, : len(going)] = self._dogs[:-1].take(going, axis=1)
        self.games = self.games.take(going)
        if self._tables.passes:
            self._rolls = self._rolls.take(going)
            self._dogs_home = self._dogs_home.take(going)

    def _hit(self, targets: Array) -> None:
        """Hits the dogs in these cells, and then any that they hit in turn."""
        tables = self._tables
        cells = self._cells
        while len(targets):
            struck = cells.take(targets, mode="wrap")
            cells[targets] = tables.after_hit.take(struck, mode="wrap")
            if not tables.chains:
                return
            onward = tables.hit_hits.take(struck)
            links = np.flatnonzero(onward != NOBODY)
            targets = (targets[links] + onward[links] * self._width) % (self._seats * self._width)
