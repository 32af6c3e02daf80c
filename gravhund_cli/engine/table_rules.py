"""The rules that the table carries out itself: who may use which, and what a use does."""

from collections.abc import Iterable
from unicodedata import normalize

from gravhund_cli.base.limits import Colour, Number
from gravhund_cli.base.values import value_class
from gravhund_cli.engine import play, steps, turns
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Effect, Played, State, Tally


@value_class(kw_only=True)
class Placement:
    """Where a rule sets a dog down, and how long. What is left out stays as it is."""

    player: Colour
    front: Number | None = None
    pieces: Number | None = None


def table_rule(rules: Rules, name: str | None) -> OwnRule | None:
    """Returns the table rule with that name, or None if there is none."""
    wanted = normalize("NFC", name or "")
    return next((rule for rule in rules.table_rules if normalize("NFC", rule.name) == wanted), None)


def uses_left(state: State, rule: OwnRule, colour: str) -> int | None:
    """Returns how many more times that dog may use the table rule, or None for any number."""
    if rule.kind == "reminder" or not rule.times:
        return None
    return rule.times - state.race.tally(rule, colour).uses


def usable_by(rules: Rules, state: State, colour: str) -> list[OwnRule]:
    """Returns the table rules that the dog has not used up."""
    return [rule for rule in rules.table_rules if uses_left(state, rule, colour) != 0]


def usable_now(rules: Rules, state: State) -> dict[OwnRule, list[str]]:
    """Returns each table rule that can still be used, with the racing dogs that may use it."""
    racing = () if state.is_over else state.racing
    users = {r: [c for c in racing if uses_left(state, r, c) != 0] for r in rules.table_rules}
    return {rule: colours for rule, colours in users.items() if colours}


def racing_leaders(rules: Rules, state: State) -> list[str]:
    """Returns the racing dogs with the fewest fields to go."""
    return play.leaders(rules, {colour: state.dogs[colour] for colour in state.racing})


def use(
    rules: Rules,
    state: State,
    rule: OwnRule,
    colour: str,
    placements: Iterable[Placement],
    turn: str | None,
) -> Played:
    """Plays a dog's use of a table rule: counts it, sets the dogs down, and gives the turn."""
    if uses_left(state, rule, colour) is not None:
        used = Tally(uses=state.race.tally(rule, colour).uses + 1)
        tallies = {**dict(state.race.tallies), (rule.identity, colour): used}
        state = state.with_race(state.race._replace(tallies=frozenset(tallies.items())))
    effects: tuple[Effect, ...] = ()
    for dog in placements:
        if not state.is_over:
            state, more = steps.adjust(rules, state, dog.player, dog.front, dog.pieces)
            effects += more
    if turn and turn in state.racing and not state.is_over:
        state = turns.give_turn(state, turn)
    return state, effects
