"""Facts about a game as messages, for any floor above to pass on."""

import json
from typing import Any

from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import PUBLISHED, Rules, Special
from gravhund_cli.engine.state import State, given_measures

_TWO_DICE = sorted(one + other for one in range(1, 7) for other in range(1, 7))


def statement_of(key: str, value: Any) -> Message:
    """What a setting says, as a clause."""
    if key == "specials" and value:
        return Message("settings.specials.some", value=list(map(special_statement, value)))
    if key == "die" and sorted(value) == _TWO_DICE:
        return Message("settings.die.two_dice")
    if isinstance(value, str):
        return Message(f"settings.{key}.{value}")
    return Message(f"settings.{key}.{'some' if value else 'none'}", value=value)


def setting_text(key: str, value: Any) -> str:
    """As `--set` and `adopt` take it. `value` is as JSON has it."""
    return f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"


def special_statement(special: Special) -> Message:
    move = special.move or 0
    effect = "ahead" if move > 0 else "back" if move else "wait" if special.miss_turns else "again"
    return Message(f"settings.specials.{effect}", special=special, distance=abs(move))


def statement(rules: Rules, key: str) -> Message:
    return statement_of(key, rules.setting(key))


def house_rules(rules: Rules) -> list[Message]:
    """Where the rules differ from those published. The size of the dogs is no house rule."""
    keys = [key for key in rules.differences(PUBLISHED) if key not in ("spans", "specials")]
    return [*(statement(rules, key) for key in keys), *map(special_statement, rules.specials)]


def measures(front: int | None, pieces: int | None) -> list[Message]:
    given = given_measures(front, pieces)
    return [Message(f"events.measure.{key}", value=value) for key, value in given.items()]


def how_it_stands(rules: Rules, state: State, colour: str) -> Message:
    dog, owed = state.dogs[colour], state.race.owed.count(colour)
    to_go = play.fields_to_go(rules, dog)
    if colour in state.race.left:
        return Message("board.left", dog=dog)
    if to_go > 0:
        key = "board.waiting" if owed and not state.is_over else "board.racing"
        return Message(key, dog=dog, to_go=to_go, owed=owed)
    if state.winner and len(state.places) > 1:
        return Message("board.placed", dog=dog, place=state.places.index(colour) + 1)
    return Message("board.home", dog=dog)
