"""Asks which house rule the table wants, and adopts it."""

from typing import Any

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NAME
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import shorten
from gravhund_cli.engine.rules import PUBLISHED, Rules, value_from_json, value_to_json
from gravhund_cli.game.messages import setting_text, statement_of
from gravhund_cli.recording.setup import split_list
from gravhund_cli.table.dialogue import Dialogue, Question, number_between

_OFFERED: list[tuple[str, Any]] = [
    ("roll_again_on", [6]),
    ("start_on", [6]),
    ("finish", "exact"),
    ("finish", "bounce"),
    ("step_back", 0),
    ("who_grows", "lander"),
    ("nothing_to_remove", "step_forward"),
    ("ends", "all_home"),
    ("ends", "end_of_round"),
]


def choose_house_rule(dialogue: Dialogue, _: intents.ChooseHouseRule) -> None:
    """Offers the common house rules and a new special field, and adopts the one chosen.

    A rule that holds already is offered the other way round.
    """
    rules = dialogue.game.rules
    choices: list[tuple[Message, tuple[str, Any] | None]] = []
    for key, value in _OFFERED:
        holds = value_to_json(rules.setting(key)) == value
        offered = value_to_json(getattr(PUBLISHED, key)) if holds else value
        said = statement_of(key, value_from_json(offered))
        choices.append((Message("table.house_rule.offer", statement=said), (key, offered)))
    choices.append((Message("table.house_rule.special"), None))
    setting = dialogue.choose(Message("table.house_rule.which"), choices)
    if setting is None:
        setting = "specials", [*value_to_json(rules.specials), _ask_for_special(dialogue, rules)]
    dialogue.write(intents.Adopt(setting_text(*setting)))


def _ask_for_special(dialogue: Dialogue, rules: Rules) -> dict[str, Any]:
    """Asks for a special field's name, places and effect, and returns it as JSON."""

    def free_fields(typed: str) -> list[int]:
        fields = [number_between(word, 1, rules.board.length) for word in split_list(typed)]
        if not fields or any(map(rules.special_on, fields)):
            raise WrongUsage("table.house_rule.field_taken")
        return sorted(set(fields))

    name = dialogue.ask(
        Question(Message("table.house_rule.name")), lambda typed: shorten(typed, MAX_NAME)
    )
    fields = dialogue.ask(Question(Message("table.house_rule.fields")), free_fields)
    effects = [(Message(f"table.house_rule.{e}"), e) for e in ("ahead", "back", "wait", "again")]
    effect = dialogue.choose(Message("table.house_rule.effect"), effects)
    special = {"name": name, "fields": fields}
    if effect == "again":
        return special | {"roll_again": True}
    if effect == "wait":
        return special | {"miss_turns": dialogue.number(Message("table.house_rule.turns"), 1, 3, 1)}
    distance = dialogue.number(Message("table.house_rule.distance"), 1, 20, 2)
    return special | {"move": distance if effect == "ahead" else -distance}
