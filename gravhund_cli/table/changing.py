"""Mending the set-up, and taking up a house rule, with the questions that they need."""

from dataclasses import replace
from typing import Any

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_NAME
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine.rules import PUBLISHED, Rules, value_from_json, value_to_json
from gravhund_cli.game.statements import setting_text, statement_of
from gravhund_cli.recording.mending import Mend, WouldLose
from gravhund_cli.recording.plans import planned
from gravhund_cli.recording.seating import player_and_value, split_list
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import Cancel, Dialogue, number_between
from gravhund_cli.table.shown import Question

_OFFERED: list[tuple[str, Any]] = [
    *(("roll_again_on", [6]), ("start_on", [6]), ("finish", "exact"), ("finish", "bounce")),
    *(("step_back", 0), ("who_grows", "lander"), ("nothing_to_remove", "step_forward")),
    *(("ends", "all_home"), ("ends", "end_of_round")),
]


def write_or_ask(dialogue: Dialogue, wanted: Mend | intents.Correct) -> None:
    """It asks first if something would be lost."""
    try:
        planned(dialogue.game, wanted)
    except WouldLose as refusal:
        if not dialogue.confirm(Message("table.would_lose", **refusal.message.values)):
            raise Cancel from None
        wanted = replace(wanted, anyway=True)
    dialogue.write(wanted)


def mend(dialogue: Dialogue, wanted: Mend) -> Intent:
    game = dialogue.game
    if wanted.flags.fields is not None:
        number_between(str(wanted.flags.fields), 1, MAX_FIELDS)
    for text in wanted.renames[:1]:
        _, name = player_and_value(text, game.names, "--rename")
        may_be_talk = any(word.islower() for word in name.split()[1:])  # `Freya med y`
        if may_be_talk and not dialogue.confirm(Message("table.whole_name", name=name)):
            raise Cancel
    for text in wanted.recolourings[:1]:
        player, word = player_and_value(text, game.names, "--colour")
        if (other := spelling.find(word, game.names)) not in (None, player):
            if not dialogue.confirm(Message("table.swap_colours", player=player, other=other)):
                raise WrongUsage("table.other_colour_first", other=other)
            wanted = replace(wanted, recolourings=(text, f"{other}={player}"))
    write_or_ask(dialogue, wanted)
    return requests.NameLandings(1, tuple(step.roll for step in game.rolls if step.unknown_landing))


def choose_house_rule(dialogue: Dialogue, _: requests.ChooseHouseRule) -> None:
    """A rule that holds already is offered the other way round."""
    rules = dialogue.game.rules
    choices: list[tuple[Message, tuple[str, Any] | None]] = []
    for key, value in _OFFERED:
        holds = value_to_json(rules.setting(key)) == value
        offered = value_to_json(getattr(PUBLISHED, key)) if holds else value
        said = statement_of(key, value_from_json(offered))
        choices.append((Message("table.house_rule.offer", statement=said), (key, offered)))
    choices.append((Message("table.house_rule.special"), None))
    key, value = dialogue.choose(Message("table.house_rule.which"), choices) or (
        "specials",
        [*value_to_json(rules.specials), _ask_for_special(dialogue, rules)],
    )
    dialogue.write(intents.Adopt(setting_text(key, value)))


def _ask_for_special(dialogue: Dialogue, rules: Rules) -> dict[str, Any]:
    def free_fields(typed: str) -> list[int]:
        fields = [number_between(word, 1, rules.board.length) for word in split_list(typed)]
        if not fields or any(map(rules.special_on, fields)):
            raise WrongUsage("table.house_rule.field_taken")
        return sorted(set(fields))

    name = dialogue.ask(
        Question(Message("table.house_rule.name")), lambda typed: spelling.shorten(typed, MAX_NAME)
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
