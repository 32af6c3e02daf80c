"""Finds the own rules that can never apply, or never change anything.

It tries every roll from every field, in each lane. What depends on the other dogs, on earlier
rolls or on an unknown field is taken to be possible, so it may miss an idle rule, but never calls
a working one idle.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import Literal, NamedTuple, get_args

from gravhund_cli.engine import play
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.own_rules import MAX_ROLL_IN_TURN, OwnRule, Then, When
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Effect

MOST_TRIALS = 20_000

Obstacle = Literal["never", "roll_in_turn", "paw", "field", "beside", "no_change"]
"""What keeps a rule from doing anything. The later in this list, the closer it came."""


class _Trial(NamedTuple):
    """A roll as an own rule meets it."""

    pips: int
    arrival: Effect
    front: int | None
    """Where the roller is by then, or None if something may have moved it anywhere."""
    may_roll_again: bool
    may_pass: bool


def idle_rules(
    rules: Rules, played: Collection[str] | None = None
) -> dict[OwnRule, Obstacle | Literal["dog"]]:
    """Returns each own rule that does nothing, and why. `played` are the colours in the game."""
    rules = replace(rules, own_rules=tuple(r for r in rules.own_rules if r.kind != "at_will"))
    if not rules.own_rules:
        return {}
    idle: dict[OwnRule, Obstacle] = dict.fromkeys(rules.own_rules, "never")
    arrivals, longest_turn = _arrivals(rules), _longest_turn(rules)
    for pips, arrival in islice(arrivals, MOST_TRIALS):
        for rule, obstacle in _tried(rules, pips, arrival, longest_turn):
            if obstacle is None:
                idle.pop(rule, None)
            elif rule in idle:
                idle[rule] = max(idle[rule], obstacle, key=get_args(Obstacle).index)
        if not idle:
            break
    if next(arrivals, None):  # what was not tried might have used them
        idle = {}
    found: dict[OwnRule, Obstacle | Literal["dog"]] = {**idle}
    for rule in rules.own_rules:
        if played and rule.when.dog and set(played).isdisjoint(rule.when.dog):
            found.setdefault(rule, "dog")
    return found


def _arrivals(rules: Rules) -> Iterator[tuple[int, Effect]]:
    """Yields the face and the move of each roll that a dog might make."""
    # With `any_roll` the length only decides when a dog is home, and the longest races longest.
    lengths = range(rules.max_pieces * (rules.finish == "any_roll"), rules.max_pieces + 1)
    fronts = range(rules.board.length + rules.span(rules.max_pieces) + 1)
    for pieces, front, colour, pips in product(lengths, fronts, rules.board.colours, rules.faces):
        dog, sums = Dog(front, pieces), {0}
        if play.is_home(rules, dog):
            continue
        for rule in rules.own_rules:
            when = rule.when
            if (
                rule.then.add_pips
                and _is_for(when, colour, pips)
                and front in (when.field or [front])
            ):
                sums |= {added + rule.pips_added_to(pips) for added in sums}
        yield from ((pips, play.move(rules, colour, dog, pips, added)) for added in sums)


def _longest_turn(rules: Rules) -> int:
    """Returns how many rolls a turn might have, as far as a rule can count them."""
    if rules.roll_again_on or any(special.roll_again for special in rules.specials):
        return MAX_ROLL_IN_TURN
    giving = [rule.when.roll_in_turn for rule in rules.own_rules if rule.then.turn == "again"]
    for number in range(1, MAX_ROLL_IN_TURN):
        if not any(numbers is None or number in numbers for numbers in giving):
            return number
    return MAX_ROLL_IN_TURN


def _tried(
    rules: Rules, pips: int, arrival: Effect, longest_turn: int
) -> Iterator[tuple[OwnRule, Obstacle | None]]:
    """Yields each rule that a roll gets to, with what stops it, or None if it might act."""
    special = rules.special_on(arrival.after.front) if arrival.is_move else None
    again = pips in rules.roll_again_on or bool(special and special.roll_again)
    is_carried = bool(special and special.move) or _landing_may_move(rules, arrival)
    trial = _Trial(pips, arrival, None if is_carried else arrival.after.front, again, not again)
    for rule in sorted(rules.own_rules, key=lambda rule: not rule.then.add_pips):
        then = rule.then
        if not then.add_pips and play.is_home(rules, arrival.after):
            return
        met = trial._replace(front=arrival.before.front) if then.add_pips else trial
        if obstacle := _unmet(rules, rule.when, met, longest_turn):
            yield rule, obstacle
            continue
        acts = rule.kind == "reminder" or _may_change(rules, then, met)
        yield rule, None if acts else "no_change"
        trial = trial._replace(
            front=None if then.moves and then.who not in ("others", "beside") else trial.front,
            may_roll_again=trial.may_roll_again or then.turn == "again",
            may_pass=trial.may_pass or then.turn == "over",
        )


def _landing_may_move(rules: Rules, arrival: Effect) -> bool:
    """Whether the paw print might make the roller step forward or back."""
    paw = rules.board.paw(arrival.dog, arrival.after.front)
    if paw == BLANK or not arrival.is_move:
        return False
    readings = rules.readings
    hits_back = "lander" in (rules.who_grows, readings.absent_colour)
    steps_back = hits_back or readings.step_back_field == "applies"
    steps_forward = rules.nothing_to_remove == "step_forward"
    return (steps_back and paw != arrival.dog) or (steps_forward and paw in (arrival.dog, UNKNOWN))


def _is_for(when: When, colour: str, pips: int) -> bool:
    return colour in (when.dog or [colour]) and pips in (when.rolled or [pips])


def _unmet(rules: Rules, when: When, trial: _Trial, longest_turn: int) -> Obstacle | None:
    """Returns the first condition that cannot hold for the roll, or None if all might."""
    arrival, board = trial.arrival, rules.board
    if not _is_for(when, arrival.dog, trial.pips):
        return "never"
    if min(when.roll_in_turn or [1]) > longest_turn:
        return "roll_in_turn"
    if when.paw:
        paw = board.paw(arrival.dog, arrival.after.front)
        kind = {arrival.dog: "own", BLANK: "blank", UNKNOWN: when.paw}.get(paw, "other")
        if not (arrival.is_move and board.has(arrival.after.front) and kind == when.paw):
            return "paw"
    places = _places(when, trial)
    if places == []:
        return "field"
    if when.beside and not (arrival.is_move and any(map(board.has, places or [1]))):
        return "beside"
    return None


def _places(when: When, trial: _Trial) -> list[int] | None:
    """Returns the fields on which the roller might meet the condition, or None for anywhere."""
    if trial.front is None:
        return list(when.field) if when.field else None
    return [trial.front] if trial.front in (when.field or [trial.front]) else []


def _may_change(rules: Rules, then: Then, trial: _Trial) -> bool:
    """Whether the effects might leave the game otherwise than it would have been."""
    front, line = trial.front, rules.board.length
    if then.turn and (trial.may_pass if then.turn == "again" else trial.may_roll_again):
        return True
    if then.add_pips:
        return trial.arrival.kind != "waited"
    if then.who == "beside" and front is not None and not rules.board.has(front):
        return False
    if then.miss_turns:
        return True
    if front is None or then.who not in (None, "roller"):
        return bool(then.pieces or then.moves)
    moved_to = min(max(front + (then.move or 0), 0), line)
    return front <= line and bool(
        then.pieces or moved_to != front or then.go_to not in (None, front)
    )
