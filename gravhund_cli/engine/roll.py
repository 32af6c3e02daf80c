"""One whole roll, from the steps in `play`: the move, the landing, the house rules and the turn."""

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.interpreter import RollInPlay
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dogs, Effect, OwnEffect, Played, State


def arrive(rules: Rules, state: State, colour: str, pips: int, landed: int | None = None) -> Effect:
    """Returns a roll's first effect: the move, or why the dog stays. `landed` overrides `pips`."""
    dog = state.dogs[colour]
    if landed is not None:
        return play.put(rules, colour, dog, landed)
    if not rules.own_rules:
        return play.move(rules, colour, dog, pips)
    adding = RollInPlay(rules, state, colour, pips).adding
    moved = play.move(rules, colour, dog, pips, sum(rule.pips_added_to(pips) for rule in adding))
    if moved.kind == "stayed":
        return OwnEffect.of(min(adding, key=lambda rule: rule.pips_added_to(pips)), moved)
    return moved


def play_roll(rules: Rules, state: State, colour: str, pips: int, landed: int | None) -> Played:
    """Returns the state after a roll, and its effects."""
    arrival = arrive(rules, state, colour, pips, landed)
    dogs = {**state.dogs, colour: arrival.after}
    added = _pips_added(rules, state, arrival, pips) if rules.own_rules and landed is None else ()
    if play.is_home(rules, arrival.after):
        after, home = play.come_home(rules, state, dogs, colour, colour)
        return after, (arrival, *added, *home)
    landing = []
    if arrival.is_move:
        racing = state.racing
        landing = play.chain(rules, racing, dogs, play.land(rules, racing, colour, arrival.after))
    return conclude_roll(rules, state, dogs, pips, (arrival, *landing, *added))


def conclude_roll(
    rules: Rules, state: State, dogs: Dogs, pips: int, so_far: tuple[Effect, ...]
) -> Played:
    """Plays the rest of a roll after its landing: any special, the own rules, and the turn.

    `dogs` stand as the effects `so_far` left them, and `state` is from before the roll.
    """
    arrival = so_far[0]
    if not (rules.specials or rules.own_rules or pips in rules.roll_again_on):
        return turns.pass_turn(rules, state, dogs, arrival.dog), so_far
    after, effects = RollInPlay(rules, state, arrival.dog, pips).conclude(dogs, arrival)
    return after, so_far + effects


def _pips_added(rules: Rules, state: State, arrival: Effect, pips: int) -> tuple[Effect, ...]:
    """Returns an effect for each own rule that had a share in how far the dog moved."""
    if arrival.kind in ("waited", "stayed"):
        return ()
    effect = Effect("pips_added", arrival.dog, "move", arrival.after, arrival.after)
    adding = RollInPlay(rules, state, arrival.dog, pips).adding
    return tuple(OwnEffect.of(rule, effect) for rule in adding)
