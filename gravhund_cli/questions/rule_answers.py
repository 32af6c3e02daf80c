"""Answers a question about a rule, as the rule holds in one game."""

import re
from collections.abc import Collection, Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import parts_of
from gravhund_cli.clauses.rules import (
    own_rules_in_force,
    rule_clauses,
    special_statement,
    statement,
)
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import HOUSE_RULES, PUBLISHED, QUESTIONS, Rules
from gravhund_cli.game.game import Game
from gravhund_cli.questions.matcher import TOPICS, search_data, words_in
from gravhund_cli.questions.reading import Reading

_ALWAYS = {
    "clockwise": ("turn_order", True),
    "anticlockwise": ("turn_order", False),
    "move_less": ("move", False),
    "whole_dog": ("goal", True),
    "nose_is_enough": ("goal", False),
    "longest_wins": ("goal", False),
    "swap": ("players", False),
    "teams": ("players", False),
    "overtake": ("no_blocking", True),
    "block": ("no_blocking", False),
    "front_paws_count": ("front_paws", True),
    "hind_paws_count": ("front_paws", False),
    "own_colour_shortens": ("shorten", True),
    "own_colour_lengthens": ("shorten", False),
    "blank_acts": ("blank", False),
}
"""The yes-or-no questions that no setting changes, each with its rule and its answer."""

_BY_VALUE = {
    "exact_finish": ("finish", {"any_roll": False, "exact": True, "bounce": True}),
    "overshoot": ("finish", {"any_roll": True, "exact": False, "bounce": False}),
    "bounce": ("finish", {"any_roll": False, "exact": False, "bounce": True}),
    "youngest_starts": ("first_player", {"youngest": True}),
    "oldest_starts": ("first_player", {"youngest": False}),
    "others_play_on": ("ends", {"first_home": False, "all_home": True}),
    "ends_at_once": ("ends", {"first_home": True, "all_home": False, "end_of_round": False}),
    "loses_last_piece": ("last_piece", {"remove": True, "keep": False}),
    "keeps_last_piece": ("last_piece", {"remove": False, "keep": True}),
    "absent_colour_counts": (
        "absent_colour",
        {"nothing": False, "next_player": True, "lander": True},
    ),
    "step_back_counts": ("step_back_field", {"ignored": False, "applies": True}),
    "hit_past_line": ("past_line", {"affected": True, "safe": False}),
    "safe_past_line": ("past_line", {"affected": False, "safe": True}),
}
"""Those that a setting decides, with the answer for each of its values that has a plain one."""

_BY_FACE = {"rolls_again": "roll_again_on", "face_to_start": "start_on"}
"""Those that ask whether a face is among a setting's."""

_ADDITIONS = ("die", "nothing_to_remove", "roll_again_on", "start_on", "specials", "last_piece")
"""Settings that add to a published rule. Any other makes its words untrue."""
_ALSO_UNDER = {"shorten": "last_piece", "blank": "specials"}
_SHORT_WORD = 3


def rule_answer(game: Game, rule: str, reading: Reading) -> list[Message]:
    """Returns the sentences that state a rule, led by yes or no if the question has one."""
    asked = reading.yes_no or ""
    verdict = None
    sentences = _as_it_holds(game, rule)
    if asked in _ALWAYS and _ALWAYS[asked][0] == rule:
        verdict = _ALWAYS[asked][1]
    elif asked in _BY_VALUE and _rule_of(key := _BY_VALUE[asked][0]) == rule:
        verdict = _BY_VALUE[asked][1].get(game.rules.setting(key))
        sentences = [_setting(game, key)]
    elif asked in _BY_FACE and _rule_of(key := _BY_FACE[asked]) == rule:
        verdict = _is_among(reading.face, game.rules.setting(key))
        sentences = [_setting(game, key)]
        again = [special_statement(each) for each in game.rules.specials if each.roll_again]
        if again and asked == "rolls_again":  # a field gives another roll on any face
            verdict = verdict if reading.face else None
            sentences.append(Message("answers.rule.but", statements=again))
    if verdict is None:
        return sentences
    return [Message("answers.yes" if verdict else "answers.no", because=sentences)]


def own_rule_answer(game: Game, reading: Reading) -> list[Message]:
    """Returns the house rules that a question names or describes, or nothing if there is none.

    One that is only described comes with the rule that the question seems to be about, and with no
    yes or no, since the own rule may overturn it.
    """
    own_rules, topic = game.rules.own_rules, reading.topic
    cues = search_data(reading.lang)["own_rules"]
    is_about_a_rule = topic is None or topic in TOPICS

    def says(phrase: str) -> bool:
        """Whether the question has these words, the last with any ending if it is long."""
        start = " ".join(words_in(phrase))
        pattern = rf"\b{start}" if len(start) > _SHORT_WORD else rf"\b{start}\b"
        return bool(start and re.search(pattern, " ".join(reading.words)))

    def likeness(rule: OwnRule) -> int:
        parts = sum(any(map(says, cues.get(part, ()))) for part in parts_of(rule))
        return parts + (reading.face in (rule.when.rolled or ()))

    # A rule called "tur" must not answer whose turn it is.
    may_be_a_name = is_about_a_rule or any(map(says, cues["named"]))
    named = [r for r in own_rules if says(r.name) and (may_be_a_name or " " in r.name)]
    specials = [each for each in game.rules.specials if says(each.name.split()[-1])]
    if any(map(says, cues["passed_over"])):
        named += [rule for rule in own_rules if rule.then.miss_turns and rule not in named]
        specials = [each for each in game.rules.specials if each.miss_turns]
    elif not may_be_a_name:
        specials = []
    if named or specials:
        return _stated(list(map(special_statement, specials)), named)
    if is_about_a_rule and any(map(says, cues["all"])):
        return _stated(rule_clauses(game.rules), own_rules) or [Message("answers.rule.none")]
    if not (own_rules and is_about_a_rule):
        return []
    best = max(map(likeness, own_rules))
    described = own_rules_in_force(rule for rule in own_rules if likeness(rule) == best > 0)
    if topic and described and topic != "no_blocking":  # which says that no dog is sent home
        return [*_as_it_holds(game, topic), *described]
    return described


def _stated(clauses: Sequence[Message], own_rules: Sequence[OwnRule]) -> list[Message]:
    """Returns one sentence for any clauses, and one for each own rule."""
    here = [Message("answers.rule.here", statements=clauses)] if clauses else []
    return here + own_rules_in_force(own_rules)


def _is_among(face: int | None, faces: Collection[int]) -> bool | None:
    """Whether the face is one of these, or None if that depends on a face that was not named."""
    return None if face is None and faces else face in faces


def _rule_of(key: str) -> str:
    return key if key in QUESTIONS else HOUSE_RULES[key].rule


def _as_it_holds(game: Game, rule: str) -> list[Message]:
    """Returns the sentences that state a rule as this game plays it, house rules included."""
    rules = game.rules
    if rule in QUESTIONS:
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
