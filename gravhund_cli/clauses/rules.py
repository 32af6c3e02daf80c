"""Rules and positions as messages, for any floor above to pass on."""

from collections.abc import Iterable
from typing import Any

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import own_rule_item, what_it_says
from gravhund_cli.engine import play
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import PUBLISHED, Rules, Special
from gravhund_cli.engine.setup import Player
from gravhund_cli.engine.state import State, given_measures

TWO_DICE = tuple(sorted(one + other for one in range(1, 7) for other in range(1, 7)))


def statement_of(key: str, value: Any) -> Message:
    """Returns the clause that says what a setting with that value means."""
    if key == "specials" and value:
        return Message("settings.specials.some", value=list(map(special_statement, value)))
    if key == "own_rules" and value:
        return Message("settings.own_rules.some", names=[rule.name for rule in value])
    if key == "die" and tuple(sorted(value)) == TWO_DICE:
        return Message("settings.die.two_dice")
    if isinstance(value, str):
        return Message(f"settings.{key}.{value}")
    return Message(f"settings.{key}.{'some' if value else 'none'}", value=value)


def special_statement(special: Special) -> Message:
    """Returns the clause that says where a special lies and what it does."""
    move = special.move or 0
    if move:
        key = "settings.specials.ahead" if move > 0 else "settings.specials.back"
    else:
        key = "settings.specials.wait" if special.miss_turns else "settings.specials.again"
    return Message(key, special=special, distance=abs(move))


def statement(rules: Rules, key: str) -> Message:
    """Returns the clause that says what that setting is in these rules."""
    return statement_of(key, rules.setting(key))


def rule_clauses(rules: Rules) -> list[Message]:
    """Returns a clause for each way in which the rules differ from those published, but for the
    dogs' size and the own rules."""
    told_apart = ("spans", "specials", "own_rules")
    keys = [key for key in rules.differences(PUBLISHED) if key not in told_apart]
    return [*(statement(rules, key) for key in keys), *map(special_statement, rules.specials)]


def house_rules(rules: Rules) -> list[Message]:
    """Returns the `rule_clauses` and the own rules, as items for a list."""
    return [*rule_clauses(rules), *map(own_rule_item, rules.own_rules)]


def handicaps(players: Iterable[Player]) -> list[Message]:
    """Returns an item for a list, of each head start and each dog with its own start pieces."""
    return [
        Message(key, player=player)
        for player in players
        for key, value in (
            ("setup.has_head_start", player.head_start),
            ("setup.has_start_pieces", player.start_pieces),
        )
        if value is not None
    ]


def own_rules_in_force(own_rules: Iterable[OwnRule]) -> list[Message]:
    """Returns a sentence for each own rule, with its name and what it says."""
    return [Message("own_rules.in_force", name=r.name, says=what_it_says(r)) for r in own_rules]


def measures(front: int | None, pieces: int | None) -> list[Message]:
    """Returns a phrase for each of a dog's measures that is given."""
    given = given_measures(front, pieces)
    return [Message(f"events.measure.{key}", value=value) for key, value in given.items()]


def how_it_stands(rules: Rules, state: State, colour: str) -> Message:
    """Returns the phrase for where a dog is, and whether it races, waits, is home or has left."""
    dog, owed = state.dogs[colour], state.race.owed_by(colour)
    to_go = play.fields_to_go(rules, dog)
    if colour in state.race.left:
        return Message("board.left", dog=dog)
    if to_go > 0:
        key = "board.waiting" if owed and not state.is_over else "board.racing"
        return Message(key, dog=dog, to_go=to_go, owed=owed)
    if state.winner and len(state.places) > 1:
        return Message("board.placed", dog=dog, place=state.places.index(colour) + 1)
    return Message("board.home", dog=dog)
