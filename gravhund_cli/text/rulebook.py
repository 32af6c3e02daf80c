"""Explains a rule in our own words, and describes and compares rulesets."""

import json
from collections.abc import Container, Iterator, Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import printable
from gravhund_cli.clauses.own_rules import own_rule_statement, with_small_print
from gravhund_cli.clauses.rules import house_rules, statement, statement_of
from gravhund_cli.engine.board import fields_of, same_shape
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import (
    HOUSE_RULES,
    PUBLISHED,
    QUESTIONS,
    SETTINGS,
    Rules,
    value_to_json,
)
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.questions.matcher import TOPICS as TOPICS
from gravhund_cli.questions.matcher import find_topics as find_topics
from gravhund_cli.recording.play import Agree
from gravhund_cli.text.voice import Voice


def heading(topic: str) -> Message:
    """Returns a rule's title, with the id that looks it up."""
    return Message("rulebook.heading", title=Message(f"rules.{topic}.title"), id=topic)


def explanation(
    voice: Voice, topic: str, rules: Rules, agreed: Container[str] = ()
) -> Iterator[str]:
    """Explains a rule or an open question, with its possible answers and any house rule on it.

    A question that is `agreed` has just the one answer.
    """
    yield voice.tell(heading(topic))
    if topic in agreed:
        yield voice.say("answers.rule.agreed", statements=[statement(rules, topic)])
        return
    yield voice.say(f"rules.{topic}.text")
    for answer in QUESTIONS.get(topic, ()):
        key = "rulebook.answer_in_force" if answer == rules.setting(topic) else "rulebook.answer"
        said = voice.say(key, statement=statement_of(topic, answer))
        if voice.remedies != "none":
            typed = voice.grammar.quoted(voice.typed(Agree(topic, answer)))
            said = f"{typed if voice.at_table else answer}: {said}"
        yield f"- {said}"
    for key in rules.differences(PUBLISHED):
        if key in HOUSE_RULES and HOUSE_RULES[key].rule == topic:
            rule = statement(rules, key)
            yield voice.say("rulebook.house_rule", name=rules.name, key=key, statement=rule)


def ruleset_lines(voice: Voice, rules: Rules) -> Iterator[str]:
    """Lists a ruleset's settings and its board, starring what differs from the published rules."""
    yield voice.say("rulebook.ruleset", name=rules.name)
    if rules.description:
        yield printable(rules.description)
    changed = rules.differences(PUBLISHED)
    for key in SETTINGS:
        yield from _setting_lines(voice, rules, key, "*" if key in changed else "-")
    if changed:
        yield voice.say("rulebook.starred")
    yield board_line(voice, rules)


def _setting_lines(voice: Voice, rules: Rules, key: str, mark: str) -> Iterator[str]:
    """Yields a setting's value and meaning after the mark, and each own rule in plain words."""
    if key == "own_rules" and rules.own_rules:
        yield f"{mark} {key}:"
        for rule in rules.own_rules:
            in_full = with_small_print(own_rule_statement(rule), rule, rules.own_rules)
            yield f"  - {voice.tell(in_full)}"
        return
    value = json.dumps(value_to_json(rules.setting(key)), ensure_ascii=False).strip('"')
    said = voice.say("rulebook.setting", key=key, value=value, statement=statement(rules, key))
    yield f"{mark} {said}"


def board_line(voice: Voice, rules: Rules) -> str:
    """Returns a sentence on the board: still being learned, the family's own, or the example."""
    board = rules.board
    if board.unknown_fields:
        return voice.say("rulebook.board.learning", board=board)
    key = "rulebook.board.own" if has_own_board(rules) else "rulebook.board.example"
    return voice.say(key, board=board)


def kept_house_rules(voice: Voice, kept: Rules, games: Sequence[Game]) -> Iterator[str]:
    """Says which house rules a file made from these games has, and which it lacks."""
    if differences := house_rules(kept):
        yield voice.say("template.house_rules_kept", rules=differences)
    for game in games:
        keys = game.rules.differences(kept)
        lost = [statement(game.rules, key) for key in keys if key != "spans"]
        if lost:
            yield voice.say("template.house_rules_lost", file=game.log.file, rules=lost)


def difference_lines(voice: Voice, one: Rules, other: Rules) -> Iterator[str]:
    """Lists the settings and fields in which two rulesets differ, in the manner of a diff."""
    keys = one.differences(other)
    if not keys and one.board == other.board:
        yield voice.say("rulebook.no_difference", one=one.name, other=other.name)
        return
    yield voice.say("rulebook.differences", one=one.name, other=other.name)
    for key in keys:
        if key == "own_rules":
            yield from _own_rule_differences(voice, one.own_rules, other.own_rules)
        else:
            yield from _setting_lines(voice, one, key, "-")
            yield from _setting_lines(voice, other, key, "+")
    if one.board != other.board:
        yield "- " + board_line(voice, one)
        yield "+ " + board_line(voice, other)
        if same_shape(one.board, other.board):
            for lane, field, paw in fields_of(one.board):
                now = other.board.paw(lane, field)
                if now != paw:
                    yield voice.say(
                        "rulebook.other_field", lane=lane, field=field, was=paw, now=now
                    )


def _own_rule_differences(
    voice: Voice, one: Sequence[OwnRule], other: Sequence[OwnRule]
) -> Iterator[str]:
    """Lists the own rules that only one of two lists has or, if that is none, the two orders."""
    for sign, these, those in (("-", one, other), ("+", other, one)):
        if set(these) == set(those):
            names = [rule.name for rule in these]
            yield f"{sign} {voice.say('rulebook.own_rule_order', names=names)}"
        for rule in these:
            if rule not in those:
                yield f"{sign} own_rules: {voice.tell(own_rule_statement(rule))}"
