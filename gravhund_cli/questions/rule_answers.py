"""Answers a question about a rule, as the rule holds in one game."""

from collections.abc import Callable

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import with_small_print
from gravhund_cli.clauses.rules import (
    own_rules_in_force,
    rule_clauses,
    special_statement,
    statement,
)
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import HOUSE_RULES, PUBLISHED, QUESTIONS, SETTINGS, Rules
from gravhund_cli.game.game import Game
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.sentences import Said

_ADDITIONS = ("die", "nothing_to_remove", "roll_again_on", "start_on", "specials", "last_piece")
"""Settings that add to a published rule. Any other makes its words untrue."""
_ALSO_UNDER = {"shorten": "last_piece", "blank": "specials"}
_BEARS_ON: dict[str, Callable[[OwnRule], object]] = {
    "turn_order": lambda rule: rule.then.turn or rule.then.miss_turns,
    "roll_again_on": lambda rule: rule.then.turn,
    "start_on": lambda rule: 0 in (rule.when.field or ()),
    "move": lambda rule: rule.then.add_pips,
    "no_blocking": lambda rule: rule.when.beside or rule.then.who == "beside" or rule.then.swap,
    "shorten": lambda rule: rule.when.paw == "own" or (rule.then.pieces or 0) < 0,
    "lengthen": lambda rule: rule.when.paw == "other" or (rule.then.pieces or 0) > 0,
    "blank": lambda rule: rule.when.paw == "blank",
}
"""Whether an own rule has a say in that published rule or setting."""
_OVERTURNED = ("no_blocking", "roll_again_on", "start_on")
"""Where such an own rule makes the published words untrue, they are left out."""
_THE_GAME_IN_SHORT = ("goal", "move", "lengthen", "shorten")


def rule(game: Game, reading: Reading) -> Said:
    """States the published rule or the setting that the question is about."""
    assert reading.kind
    sentences = as_it_holds(game, reading.kind)
    # What a rule in the family's own words has a say in, only the family can tell.
    if names := [each.name for each in game.rules.table_rules if reading.kind in _OVERTURNED]:
        sentences.append(Message("answers.rule.table_rules", names=names))
    return Said(sentences)


def how_to_play(game: Game, _: Reading) -> Said:
    """States the few rules that it takes to begin."""
    return Said([said for each in _THE_GAME_IN_SHORT for said in _published_or_changed(game, each)])


def named_rule(game: Game, reading: Reading) -> Said:
    """States the own rule or the special field that the question names."""
    if own := reading.one("rule"):
        return Said([with_small_print(own_rules_in_force([own])[0], own, game.rules.own_rules)])
    return Said(
        [Message("answers.rule.here", statements=[special_statement(reading.one("special"))])]
    )


def pieces_when_sent_home(game: Game, _: Reading) -> Said:
    """Says whether a dog that an own rule sends home keeps its length."""
    sending = [each for each in game.rules.own_rules if each.then.go_to == 0]
    if not sending:
        return Said(as_it_holds(game, "no_blocking"))
    is_kept = not any(each.then.pieces for each in sending)
    return Said([Message("answers.rule.keeps_pieces")] if is_kept else own_rules_in_force(sending))


def house_rules(game: Game, _: Reading) -> Said:
    """States every way in which this game differs from the published one."""
    clauses = rule_clauses(game.rules)
    sentences = [Message("answers.rule.here", statements=clauses)] if clauses else []
    sentences += own_rules_in_force(game.rules.own_rules)
    return Said(sentences or [Message("answers.rule.none")])


def as_it_holds(game: Game, rule: str) -> list[Message]:
    """Returns the sentences that state a rule as this game plays it, house rules included."""
    bears_on_it = _BEARS_ON.get(rule, lambda _: False)
    own = own_rules_in_force(filter(bears_on_it, game.rules.own_rules))
    is_overturned = own and rule in _OVERTURNED and rule not in _changed(game.rules)
    sentences = own if is_overturned else [*_published_or_changed(game, rule), *own]
    specials = [
        special_statement(each)
        for each in game.rules.specials
        if (rule == "turn_order" and not each.move) or (rule == "roll_again_on" and each.roll_again)
    ]
    return [*sentences, Message("answers.rule.but", statements=specials)] if specials else sentences


def _rule_of(key: str) -> str:
    return key if key in QUESTIONS else HOUSE_RULES[key].rule


def _published_or_changed(game: Game, rule: str) -> list[Message]:
    """Returns the sentences that state a rule with this game's settings."""
    rules = game.rules
    if rule in SETTINGS:
        return [_setting(game, rule)]
    if rule in ("setup", "full_length"):
        back = statement(rules, "step_back")
        key = "answers.rule.setup" if rule == "setup" else "answers.rule.full_length"
        said = Message(key, rules=rules, step_back=back)
        players = [p for p in game.setup.players if p.start_pieces is not None and rule == "setup"]
        each = [Message("answers.rule.handicap", player=player) for player in players]
        return [said, Message("answers.rule.handicaps", each=each)] if each else [said]
    changed = [
        key for key in _changed(rules) if rule == _rule_of(key) or key == _ALSO_UNDER.get(rule)
    ]
    if rule == "goal" and rules.setting("ends") == "end_of_round":
        return [Message("answers.rule.home"), _setting(game, "ends")]
    published = [Message(f"rules.{rule}.text")] if set(changed) <= set(_ADDITIONS) else []
    statements = [statement(rules, key) for key in changed]
    return published + ([Message("answers.rule.here", statements=statements)] if changed else [])


def _changed(rules: Rules) -> list[str]:
    """Returns the settings that differ from the published game, but for the dogs' size and the
    own rules."""
    return [key for key in rules.differences(PUBLISHED) if key not in ("spans", "own_rules")]


def _setting(game: Game, key: str) -> Message:
    """Returns the sentence that says what a setting is, and why it is so in this game."""
    said = [statement(game.rules, key)]
    if key in game.history.rulings:
        return Message("answers.rule.agreed", statements=said)
    if key in _changed(game.rules):
        return Message("answers.rule.here", statements=said)
    origin = "answers.rule.open" if key in QUESTIONS else "answers.rule.published"
    return Message(origin, statements=said)
