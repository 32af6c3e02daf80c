"""Facts about a game as messages, for any floor above to pass on."""

from typing import Any

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.state import given_measures


def statement_of(key: str, value: Any) -> Message:
    """What a setting says, as a clause."""
    if isinstance(value, str):
        return Message(f"settings.{key}.{value}")
    return Message(f"settings.{key}.{'some' if value else 'none'}", value=value)


def statement(rules: Rules, key: str) -> Message:
    return statement_of(key, rules.setting(key))


def house_rules(rules: Rules) -> list[Message]:
    """Where the rules differ from those published. The size of the dogs is no house rule."""
    return [statement(rules, key) for key in rules.differences(PUBLISHED) if key != "spans"]


def measures(front: int | None, pieces: int | None) -> list[Message]:
    given = given_measures(front, pieces)
    return [Message(f"events.measure.{key}", value=value) for key, value in given.items()]
