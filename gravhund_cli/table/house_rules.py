"""Asks which house rule the table wants or drops, says what it would do, and has it agreed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import own_rule_statement, with_small_print
from gravhund_cli.clauses.rules import TWO_DICE, special_statement, statement_of
from gravhund_cli.engine import turns
from gravhund_cli.engine.own_rules import MAX_OWN_RULES, OwnRule
from gravhund_cli.engine.rules import (
    ADOPTABLE,
    PUBLISHED,
    Rules,
    Special,
    first_inconsistency,
    value_to_json,
)
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Adopted
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.play import Adopt, Together
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.rulesets.loader import Choice, load_rules, shipped_rulesets
from gravhund_cli.table.dialogue import Cancel, Dialogue, Hint
from gravhund_cli.table.new_rules import (
    ask_for_own_rule,
    ask_for_setting,
    ask_for_special,
    ask_for_table_rule,
    parse_text,
)
from gravhund_cli.table.requests import ChooseHouseRule
from gravhund_cli.table.setup import ask_who_starts_again, open_rematch, same_again

_LISTS = ("specials", "own_rules")
"""The settings whose items are agreed on and dropped one by one."""
_MOST_CHOICES = 6
"""So many fit on a small phone."""
_MOST_WHOLE_RULES = 5
"""The same, where each is a whole rule with its name."""
_SETTINGS_OFFERED: dict[str, list[tuple[str, Any]]] = {
    "on_the_way": [
        ("roll_again_on", (6,)),
        ("start_on", (6,)),
        ("step_back", 0),
        ("who_grows", "lander"),
        ("nothing_to_remove", "step_forward"),
    ],
    "at_the_line": [
        ("finish", "exact"),
        ("finish", "bounce"),
        ("ends", "all_home"),
        ("ends", "end_of_round"),
    ],
    "equipment": [("die", TWO_DICE)],
}
_SETTINGS_ASKED = {
    "on_the_way": ("roll_again_on", "start_on", "step_back"),
    "equipment": ("max_pieces", "start_pieces", "die"),
}
"""Those that may be given any value, by the kind that they are offered under."""


class Proposal(NamedTuple):
    """A change of rules that the table may agree on."""

    rules: Rules
    """All the rules, as they would be."""
    about: Message
    """The sentence for the rule that is new or dropped."""
    is_dropped: bool = False


_Way = Callable[[], Proposal]
"""Asks whatever more it takes to make a proposal."""


def choose_house_rule(dialogue: Dialogue, wanted: ChooseHouseRule) -> None:
    """Asks for a house rule to add or drop, and applies it: to a rematch if the game is over."""
    game = dialogue.game
    if not game.turn:
        setup = same_again(dialogue.store, game)
        rules = _agree(dialogue, setup.rules, setup.start, setup.names, "next_game", wanted.text)
        setup = setup._replace(rules=rules.renamed_from(setup.rules))
        open_rematch(dialogue, game, ask_who_starts_again(dialogue, setup))
        return
    names = {colour: game.names[colour] for colour in game.state.staying}
    when = "from_start" if _is_being_set_up(game) else "now"
    rules = _agree(dialogue, game.rules, game.state, names, when, wanted.text)
    settings = [
        Choice(key, value_to_json(rules.setting(key))) for key in rules.differences(game.rules)
    ]
    if when == "from_start":
        dialogue.write(Mend(setup=SetupAnswers(settings=tuple(settings))))
    else:
        dialogue.write(Together(tuple(map(Adopt, settings))))
    for rule in rules.table_rules:
        if rule not in game.rules.own_rules:
            dialogue.show(Hint(Message("house_rules.how_to_use", name=rule.name)))


def _is_being_set_up(game: Game) -> bool:
    """Whether nobody has rolled, and no adopted rule would override a change to the set-up."""
    return not (game.rolls or any(isinstance(step.event, Adopted) for step in game.steps))


def _agree(
    dialogue: Dialogue,
    rules: Rules,
    state: State,
    names: dict[str, str],
    when: str,
    text: str | None,
) -> Rules:
    """Asks for a rule change, shows its effect, and returns the new rules once confirmed."""
    if text is None:
        proposal = _ask_for_proposal(dialogue, rules, state, names, when)
    else:
        proposal = _in_own_words(dialogue, rules, names, text)
    if dialogue.is_about_to_wait:  # the forecast takes a moment
        dialogue.show(_read_back(rules, proposal))
        if proposal.rules.without_table_rules().differences(rules.without_table_rules()):
            dialogue.show(_outlook(rules, proposal.rules, state, when))
        elif not proposal.is_dropped:
            dialogue.show(Message("house_rules.by_the_table"))
    verb = "drop" if proposal.is_dropped else "agree"
    if not dialogue.confirm(Message(f"house_rules.{verb}.{when}"), default=True):
        raise Cancel
    return proposal.rules


def _ask_for_proposal(
    dialogue: Dialogue, rules: Rules, state: State, names: dict[str, str], when: str
) -> Proposal:
    """Asks for a kind of rule, and then for one of that kind. What cannot be had is not offered."""
    ways: dict[str, _Way] = {}

    def offer(kind: str, proposals: Iterator[Proposal], most: int = _MOST_CHOICES) -> None:
        choices: list[tuple[Message, _Way]] = [
            (each.about, partial(_as_it_is, each))
            for each in proposals
            if _is_possible(rules, each.rules, state)
        ]
        choices += [
            (Message(f"house_rules.setting.{key}"), partial(_ask_for_value, dialogue, rules, key))
            for key in _SETTINGS_ASKED.get(kind, ())
        ]
        if choices:
            question = Message(f"house_rules.which.{kind}")
            ways[kind] = partial(_pick, dialogue, question, choices, most)

    def in_own_words(typed: str) -> _Way:
        if " " not in typed:  # one word is more likely a slip than a rule
            raise WrongUsage("table.number_between", low=1, high=len(ways))
        return partial(_in_own_words, dialogue, rules, names, parse_text(typed))

    offer("well_known", _well_known(rules), _MOST_WHOLE_RULES)
    for kind in ("on_the_way", "at_the_line"):
        offer(kind, _settings_offered(rules, kind))
    if len(rules.own_rules) < MAX_OWN_RULES:
        ways["own"] = lambda: _with_item(
            rules, "own_rules", ask_for_own_rule(dialogue, rules, names)
        )
        ways["in_words"] = partial(_in_own_words, dialogue, rules, names, None)
    if not all(map(rules.special_on, range(1, rules.board.length + 1))):
        ways["special"] = lambda: _with_item(rules, "specials", ask_for_special(dialogue, rules))
    offer("equipment", _settings_offered(rules, "equipment"))
    if when == "now":
        ways["equipment"] = _refuse_in_mid_game
    offer("drop", _droppings(rules))
    kinds = [(Message(f"house_rules.kind.{kind}"), way) for kind, way in ways.items()]
    return dialogue.choose(Message(f"house_rules.what.{when}"), kinds, or_typed=in_own_words)()


def _pick(
    dialogue: Dialogue,
    question: Message,
    ways: Sequence[tuple[Message, _Way]],
    most: int = _MOST_CHOICES,
) -> Proposal:
    """Asks for one of the ways to a proposal, a screenful at a time, and follows it."""
    choices = list(ways)
    if len(choices) > most:
        rest = partial(_pick, dialogue, question, ways[most - 1 :])
        choices[most - 1 :] = [(Message("house_rules.show_more"), rest)]
    return dialogue.choose(question, choices)()


def _as_it_is(proposal: Proposal) -> Proposal:
    return proposal


def _refuse_in_mid_game() -> Proposal:
    raise Refusal("house_rules.only_from_the_start")


def _settings_offered(rules: Rules, kind: str) -> Iterator[Proposal]:
    return (_with_setting(rules, key, value) for key, value in _SETTINGS_OFFERED[kind])


def _ask_for_value(dialogue: Dialogue, rules: Rules, key: str) -> Proposal:
    """Asks what a setting is to be. Refuses a value that is not new, or breaks another rule."""
    value = ask_for_setting(dialogue, rules, key)
    changed = rules.with_house_rule(key, value_to_json(value)).with_board_of(rules)
    if fault := first_inconsistency(changed):
        raise Refusal("house_rules.does_not_fit", fault=fault.cause)
    if not changed.differences(rules):
        raise Refusal("house_rules.is_so_already")
    return Proposal(changed, _sentence(statement_of(key, value)))


def _in_own_words(
    dialogue: Dialogue, rules: Rules, names: dict[str, str], text: str | None
) -> Proposal:
    if len(rules.own_rules) == MAX_OWN_RULES:
        raise Refusal("house_rules.too_many", limit=MAX_OWN_RULES)
    return _with_item(rules, "own_rules", ask_for_table_rule(dialogue, rules, names, text))


def _is_possible(rules: Rules, changed: Rules, state: State) -> bool:
    """Whether the changed rules differ, are sound, and may take over in that state."""
    keys = changed.differences(rules)
    return (
        bool(keys)
        and len(changed.own_rules) <= MAX_OWN_RULES
        and not first_inconsistency(changed)
        and all(turns.may_change(rules, state, key, changed.setting(key)) for key in keys)
    )


@cache
def _shipped_with_own_rules() -> list[Rules]:
    """Returns the rulesets, with those last that the table must carry out itself."""
    shipped = [rules for rules in map(load_rules, shipped_rulesets()) if rules.own_rules]
    return sorted(shipped, key=lambda rules: bool(rules.table_rules))


def _well_known(rules: Rules) -> Iterator[Proposal]:
    """Yields a proposal for each built-in ruleset that has an own rule, with its other settings."""
    for shipped in _shipped_with_own_rules():
        changed = rules
        for key in shipped.differences(PUBLISHED):
            changed = _added(changed, key, shipped.setting(key))
        yield Proposal(changed, _sentence(shipped.own_rules[0]))


def _added(rules: Rules, key: str, value: Any) -> Rules:
    """Returns the rules with that setting. A list, but for the die's, is added to theirs."""
    if isinstance(value, tuple) and key != "die":
        value = tuple(dict.fromkeys((*rules.setting(key), *value)))
    return rules.with_house_rule(key, value_to_json(value))


def _with_setting(rules: Rules, key: str, value: Any) -> Proposal:
    return Proposal(_added(rules, key, value), _sentence(statement_of(key, value)))


def _with_item(rules: Rules, key: str, item: OwnRule | Special) -> Proposal:
    return Proposal(_added(rules, key, (item,)), _sentence(item))


def _droppings(rules: Rules) -> Iterator[Proposal]:
    """Yields a proposal to drop each house rule, own rules first. Some may change nothing."""
    for key in sorted(ADOPTABLE, key=lambda key: key != "own_rules"):
        value = rules.setting(key)
        if key in _LISTS:
            left = [(item, tuple(other for other in value if other != item)) for item in value]
        else:
            left = [(statement_of(key, value), getattr(PUBLISHED, key))]
        for dropped, rest in left:
            without = rules.with_house_rule(key, value_to_json(rest))
            yield Proposal(without, _sentence(dropped), is_dropped=True)


def _sentence(rule: OwnRule | Special | Message) -> Message:
    """Returns a whole sentence for an own rule, a special, or the clause of a setting."""
    if isinstance(rule, OwnRule):
        return own_rule_statement(rule)
    clause = special_statement(rule) if isinstance(rule, Special) else rule
    return Message("house_rules.sentence", statement=clause)


def _read_back(rules: Rules, proposal: Proposal) -> Message:
    """Returns the proposal in words, with any setting that comes along with an own rule."""
    if proposal.is_dropped:
        return Message("house_rules.dropped", rule=proposal.about)
    keys = proposal.rules.differences(rules)
    along = [key for key in keys if key not in _LISTS] if "own_rules" in keys else []
    more = [_sentence(statement_of(key, proposal.rules.setting(key))) for key in along]
    about, own_rules = proposal.about, proposal.rules.own_rules
    for rule in own_rules[len(rules.own_rules) :]:
        about = with_small_print(about, rule, own_rules)
    return Message("house_rules.sentences", sentences=[about, *more])


def _outlook(rules: Rules, changed: Rules, state: State, when: str) -> Message:
    """Returns what the change does to the game's length and to the players' chances."""
    from gravhund_cli.odds.forecast import forecast  # a roll should not wait for numpy

    found = forecast(rules, changed, state)
    before, after = found.before, found.after
    game = Message("house_rules.outlook.rest" if when == "now" else "house_rules.outlook.whole")
    was, now = round(before.mean_rolls), round(after.mean_rolls)
    if after.finished < after.games:
        key = (
            "house_rules.outlook.may_never_end"
            if after.finished
            else "house_rules.outlook.never_ends"
        )
    elif before.finished < before.games:
        key = "house_rules.outlook.length"
    elif abs(now - was) <= was // 20:
        key = "house_rules.outlook.same_length"
    else:
        key = "house_rules.outlook.other_length"
    values = {"game": game, "was": was, "now": now, "cap": found.most_rolls}
    unfinished = 1 - after.finished / after.games
    said = [Message(key, **values, share=unfinished)]
    if colour := found.favoured:
        chances = {"was": before.chances[colour], "now": after.chances[colour]}
        said.append(Message("house_rules.outlook.favours", player=colour, **chances))
    elif before.finished and after.finished and not state.winner:
        said.append(Message("house_rules.outlook.even"))
    if changed.table_rules:
        said.append(Message("odds.without_table_rules"))
    if rules.board.unknown_in(state.racing):
        said.append(Message("house_rules.outlook.unknown_fields"))
    return Message("house_rules.sentences", sentences=said)
