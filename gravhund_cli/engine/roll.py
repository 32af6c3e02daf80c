"""One whole roll, from the steps in `play`: the move, the landing, the house rules and the turn."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.engine import play, turns
from gravhund_cli.engine.interpreter import Hindrance, RollInPlay
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Dogs, Effect, Played, State


def arrive(rules: Rules, state: State, colour: str, pips: int, landed: int | None = None) -> Effect:
    """Returns a roll's first effect: the move, or why the dog stays. `landed` overrides `pips`."""
    adding = RollInPlay(rules, state, colour, pips).adding if rules.own_rules else ()
    return _arrival(rules, colour, state.dogs[colour], pips, landed, adding)


def play_roll(rules: Rules, state: State, colour: str, pips: int, landed: int | None) -> Played:
    """Returns the state after a roll, and its effects."""
    has_house_rules = rules.own_rules or rules.specials or pips in rules.roll_again_on
    in_play = RollInPlay(rules, state, colour, pips) if has_house_rules else None
    return _play(rules, state, colour, pips, landed, in_play)


def _play(
    rules: Rules,
    state: State,
    colour: str,
    pips: int,
    landed: int | None,
    in_play: RollInPlay | None,
) -> Played:
    adding = in_play.adding if in_play else ()
    arrival = _arrival(rules, colour, state.dogs[colour], pips, landed, adding)
    dogs = {**state.dogs, colour: arrival.after}
    added = _pips_added(arrival, adding) if adding and landed is None else ()
    if play.is_home(rules, arrival.after):
        after, home = play.come_home(rules, state, dogs, colour, colour)
        return after, (arrival, *added, *home)
    landing = []
    if arrival.is_move:
        racing = state.racing
        landing = play.chain(rules, racing, dogs, play.land(rules, racing, colour, arrival.after))
    if not in_play:
        return turns.pass_turn(rules, state, dogs, colour), (arrival, *landing)
    after, effects = in_play.conclude(dogs, arrival)
    return after, (arrival, *landing, *added, *effects)


def play_forgetting(
    rules: Rules, state: State, colour: str, pips: int, landed: int | None, rule: OwnRule | None
) -> Played:
    """Plays a roll in which that own rule, or else a special field, moves and resizes no dog."""
    rules = rules if rule else replace(rules, specials=())
    return _play(rules, state, colour, pips, landed, RollInPlay(rules, state, colour, pips, rule))


def hindrances(
    rules: Rules, state: State, colour: str, pips: int, landed: int | None = None
) -> dict[OwnRule, Hindrance]:
    """Returns each own rule that a roll tries in vain, and why it does nothing."""
    in_play = RollInPlay(rules, state, colour, pips)
    _, effects = _play(rules, state, colour, pips, landed, in_play)
    acting = {effect.name for effect in effects}
    return {
        rule: in_play.hindrances.get(rule.name, "home")
        for rule in rules.own_rules
        if rule.kind != "at_will" and rule.name not in acting
    }


def conclude_roll(
    rules: Rules, state: State, dogs: Dogs, pips: int, so_far: tuple[Effect, ...]
) -> Played:
    """Plays the rest of a roll after its landing: any special, the own rules, and the turn.

    `dogs` stand as the effects `so_far` left them, and `state` is from before the roll.
    """
    arrival = so_far[0]
    after, effects = RollInPlay(rules, state, arrival.dog, pips).conclude(dogs, arrival)
    return after, so_far + effects


def _arrival(
    rules: Rules, colour: str, dog: Dog, pips: int, landed: int | None, adding: Sequence[OwnRule]
) -> Effect:
    """Returns the effect of the move, given the own rules that are `adding` pips to it."""
    if landed is not None:
        return play.put(rules, colour, dog, landed)
    if not adding:
        return play.move(rules, colour, dog, pips)
    moved = play.move(rules, colour, dog, pips, sum(rule.pips_added_to(pips) for rule in adding))
    if moved.kind == "stayed":
        return moved.by(min(adding, key=lambda rule: rule.pips_added_to(pips)))
    return moved


def _pips_added(arrival: Effect, adding: Sequence[OwnRule]) -> tuple[Effect, ...]:
    """Returns an effect for each own rule that had a share in how far the dog moved."""
    if arrival.kind in ("waited", "stayed"):
        return ()
    effect = Effect("pips_added", arrival.dog, "move", arrival.after, arrival.after)
    return tuple(effect.by(rule) for rule in adding)
