"""Carries out a family's own rules, and a special field, during one roll."""

from typing import Literal

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.own_rules import MAX_ROLL_IN_TURN, OwnRule, Then, When
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Change, Dog, Dogs, Effect, Played, Reason, State, Tally

Hindrance = Literal[
    "rolled",
    "dog",
    "roll_in_turn",
    "field",
    "paw",
    "beside",
    "was",
    "in_a_row",
    "times",
    "tie",
    "tied_target",
    "no_target",
    "at_the_line",
    "no_change",
    "home",
]
"""Why an own rule did nothing in a roll: a key of its own that did not hold, or another cause."""


class RollInPlay:
    """One roll, as the house rules see it and change it.

    Making one tries the rules that add pips. `conclude` tries the rest, once the dog has landed.
    """

    def __init__(
        self, rules: Rules, before: State, roller: str, pips: int, forgotten: OwnRule | None = None
    ) -> None:
        """A `forgotten` rule moves and resizes no dog, as when the table overlooks it."""
        self._forgotten = forgotten
        self._rules, self._before, self._roller, self._pips = rules, before, roller, pips
        self._number = before.race.rolls_in_turn + 1 if roller == before.turn else 1
        self._tallies = dict(before.race.tallies)
        self._has_counted = False
        self._state, self._dogs = before, before.dogs
        self._arrival: Effect | None = None
        self._effects: list[Effect] = []
        self._on_the_turn: list[OwnRule] = []
        self._misses_turns = False
        self.hindrances: dict[str, Hindrance] = {}
        """For each own rule that was tried, by name, what stopped it if it has no effect."""
        self.adding = [r for r in rules.own_rules if r.then.add_pips and self._applies(r)]
        """The rules that change how far this roll counts."""

    def conclude(self, dogs: Dogs, arrival: Effect) -> Played:
        """Plays any special, the own rules and the turn, with the dogs as they have landed."""
        self._dogs, self._arrival = dogs, arrival
        again = ("roll_again_on",) if self._pips in self._rules.roll_again_on else ()
        special = self._rules.specials and self._rules.special_on(arrival.after.front)
        if special and arrival.is_move:
            self._carry_out(Then(move=special.move, miss_turns=special.miss_turns), self._roller)
            again = again or (("specials",) if special.roll_again else ())
        for rule in self._rules.own_rules:
            if rule.kind != "at_will" and not rule.then.add_pips and self._applies(rule):
                self._act(rule)
        return self._after_the_turn(again), tuple(self._effects)

    def _applies(self, rule: OwnRule) -> bool:
        """Whether the rule's conditions hold. It counts the roll for the rule, so ask once."""
        when = rule.when
        unmet = self._first_unmet(when)
        if when.in_a_row or rule.times:
            key = rule.identity, self._roller
            streak, uses = was = self._tallies.get(key, (0, 0))
            streak = streak + 1 if when.in_a_row and self._pips in (when.rolled or ()) else 0
            if unmet in (None, "tie") and streak != (when.in_a_row or 0):
                unmet = "in_a_row"
            if unmet in (None, "tie") and uses == rule.times:
                unmet = "times"
            uses += bool(rule.times and not unmet)
            streak = 0 if streak == when.in_a_row else streak
            if (streak, uses) != was:
                self._tallies[key], self._has_counted = Tally(streak, uses), True
        self.hindrances[rule.name] = unmet or "no_change"
        if rule.then.turn and not unmet:
            self._on_the_turn.append(rule)
        return not unmet

    def _first_unmet(self, when: When) -> Hindrance | None:
        """Returns the first of the conditions that does not hold, or None if all do."""
        roller = self._roller
        if when.rolled and self._pips not in when.rolled:
            return "rolled"
        if when.dog and roller not in when.dog:
            return "dog"
        if when.roll_in_turn and self._number not in when.roll_in_turn:
            return "roll_in_turn"
        if when.field and self._dogs[roller].front not in when.field:
            return "field"
        if when.paw and when.paw != self._paw_reached():
            return "paw"
        if when.beside and not self._has_moved_beside():
            return "beside"
        if when.was and (there := self._furthest(when.was, self._before.dogs)) != [roller]:
            return "tie" if roller in there else "was"
        return None

    def _act(self, rule: OwnRule) -> None:
        """Carries out a rule that applies or, if it is a reminder, notes that it does."""
        if rule.kind == "reminder":
            self._note("reminded", self._roller, rule)
            return
        then, line = rule.then, self._rules.board.length
        targets = self._named_by(then.who)
        last_free = line - 1 if (then.move or 0) > 0 else line
        if then.who in ("first", "last") and len(self._furthest(then.who, self._dogs)) > 1:
            self.hindrances[rule.name] = "tied_target"
        elif not targets or (then.swap and targets == [self._roller]):
            self.hindrances[rule.name] = "no_target"
        elif any(self._dogs[c].front > last_free for c in targets) or (
            then.swap and self._dogs[self._roller].front > line
        ):
            self.hindrances[rule.name] = "at_the_line"
        for colour in targets:
            self._carry_out(then, colour, rule)

    def _has_moved_beside(self) -> bool:
        return bool(self._arrival and self._arrival.is_move and self._named_by("beside"))

    def _paw_reached(self) -> str | None:
        """Returns what the roll moved the dog onto, as a rule names it. None is no known field."""
        arrival, board = self._arrival, self._rules.board
        if not (arrival and arrival.is_move and board.has(arrival.after.front)):
            return None
        paw = board.paw(self._roller, arrival.after.front)
        return {self._roller: "own", BLANK: "blank", UNKNOWN: None}.get(paw, "other")

    def _named_by(self, who: str | None) -> list[str]:
        """Returns the racing dogs that a rule's `who` means, as they stand now."""
        if who in (None, "roller"):
            return [self._roller]
        if who in ("first", "last"):
            there = self._furthest(who, self._dogs)
            return there if len(there) == 1 else []
        others = [colour for colour in self._before.racing if colour != self._roller]
        if who == "others":
            return others
        field = self._dogs[self._roller].front
        return [c for c in others if self._dogs[c].front == field and self._rules.board.has(field)]

    def _furthest(self, end: str, dogs: Dogs) -> list[str]:
        """Returns the racing dogs that are `first` or `last`. A race of one has none."""
        hinds = {colour: play.hind(self._rules, dogs[colour]) for colour in self._before.racing}
        furthest = max(hinds.values()) if end == "first" else min(hinds.values())
        return [colour for colour, hind in hinds.items() if hind == furthest and len(hinds) > 1]

    def _carry_out(self, then: Then, colour: str, rule: OwnRule | None = None) -> None:
        """Does to one dog what an own rule says or, with no `rule`, a special field."""
        rules, (front, pieces) = self._rules, self._dogs[colour]
        line = rules.board.length
        if not rule or (front <= line and rule is not self._forgotten):
            if then.pieces:
                fewest = min(pieces, 1) if rules.readings.last_piece == "keep" else 0
                pieces = min(max(pieces + then.pieces, fewest), rules.max_pieces)
                self._change("resized", colour, Dog(front, pieces), rule)
            if then.move:
                ahead = min(max(front + then.move, 0), max(line, front))
                self._change("carried", colour, Dog(ahead, pieces), rule)
            if then.go_to is not None:
                self._change("carried", colour, Dog(then.go_to, pieces), rule)
            if then.swap and (roller := self._dogs[self._roller]).front <= line:
                self._change("carried", self._roller, Dog(front, roller.pieces), rule)
                self._change("carried", colour, Dog(roller.front, pieces), rule)
        if then.miss_turns:
            self._state = turns.owe_turns(self._state, colour, then.miss_turns)
            self._misses_turns |= colour == self._roller
            self._note("misses_turns", colour, rule)

    def _change(self, kind: Change, colour: str, after: Dog, rule: OwnRule | None) -> None:
        """Puts a dog so, and notes it. Only a special field is told of when it changes nothing."""
        before = self._dogs[colour]
        if after != before:
            self._dogs = {**self._dogs, colour: after}
            resizing = "lengthen" if after.pieces > before.pieces else "shorten"
            about = resizing if kind == "resized" else "move"
            self._add(Effect(kind, colour, about, before, after), rule)
        elif not rule:
            self._add(Effect("not_carried", colour, "move", before, after), rule)

    def _note(self, kind: Reason, colour: str, rule: OwnRule | None) -> None:
        self._add(Effect(kind, colour, "turn_order", self._dogs[colour], self._dogs[colour]), rule)

    def _add(self, effect: Effect, rule: OwnRule | None) -> None:
        cited = effect.by(rule) if rule else effect._replace(decided_by=("specials",))
        self._effects.append(cited)

    def _after_the_turn(self, again: tuple[str, ...]) -> State:
        """Returns the state once the roller has kept or passed the turn.

        `again` is the setting by which it would roll again, but for the own rules.
        """
        keeps_turn = bool(again or self._on_the_turn) and self._settle_the_turn(again)
        state = self._state
        if self._has_counted:
            tallies = frozenset(item for item in self._tallies.items() if any(item[1]))
            state = state.with_race(state.race._replace(tallies=tallies))
        if not keeps_turn:
            return turns.pass_turn(self._rules, state, self._dogs, self._roller)
        race = state.race._replace(rolls_in_turn=min(self._number, MAX_ROLL_IN_TURN))
        return State(self._dogs, self._roller, state.winner, race)

    def _settle_the_turn(self, again: tuple[str, ...]) -> bool:
        """Whether the roller keeps a turn on which a setting or a rule has a say. It notes why."""
        if self._misses_turns:
            return False
        roller, dog = self._roller, self._dogs[self._roller]
        said = [rule.then.turn for rule in self._on_the_turn]
        if not said:
            self._effects.append(
                Effect("rolls_again", roller, "turn_order", dog, dog, decided_by=again)
            )
            return True
        keeps_turn = said[-1] == "again"
        if again or "again" in said:
            self._note("rolls_again" if keeps_turn else "turn_over", roller, self._on_the_turn[-1])
        return keeps_turn
