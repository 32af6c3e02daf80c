"""Makes a new rule from the table's answers: an own rule, or something to lay on the board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal, TypeVar

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NAME, MAX_PIPS, MAX_RULE_TEXT
from gravhund_cli.base.messages import Message
from gravhund_cli.base.schema import first_fault
from gravhund_cli.base.words import normalise, parse_roll, shorten, tidy
from gravhund_cli.engine.own_rules import MAX_ROLL_IN_TURN, OwnRule, Then, When
from gravhund_cli.engine.rules import Rules, Special, value_to_json
from gravhund_cli.recording.setup import split_list
from gravhund_cli.table.dialogue import Dialogue, Question, number_between

_EFFECTS = {
    "ahead": Then(move=1),
    "back": Then(move=-1),
    "home": Then(go_to=0),
    "field": Then(go_to=1),
    "swap": Then(who="first", swap=True),
    "longer": Then(pieces=1),
    "shorter": Then(pieces=-1),
    "wait": Then(miss_turns=1),
    "again": Then(turn="again"),
    "over": Then(turn="over"),
    "double": Then(add_pips="pips"),
    "more_pips": Then(add_pips=1),
    "fewer_pips": Then(add_pips=-1),
    "instead": Then(add_pips=-MAX_PIPS, turn="again"),
}
"""What an own rule can do, each with an example, of which the size is then asked."""

_MOST_EFFECTS = 9

_CONDITIONS = {
    "rolled": When(rolled=(1,)),
    "in_a_row": When(rolled=(1,), in_a_row=2),
    "field": When(field=(1,)),
    "paw": When(paw="own"),
    "beside": When(beside=True),
    "roll_in_turn": When(roll_in_turn=(1,)),
}
"""What can set an own rule off, each with an example."""

_Part = TypeVar("_Part", When, Then)


def ask_for_own_rule(dialogue: Dialogue, rules: Rules, names: Mapping[str, str]) -> OwnRule:
    """Asks when a rule applies, to whose rolls, what it does and what it is called."""
    rule = OwnRule(name="-", when=_ask_for_trigger(dialogue, rules, names))
    rule = _with_an_effect(dialogue, rule, rules)
    while True:
        possible = {
            "effect": _can_be_added(rule, "then"),
            "condition": _can_be_added(rule, "when"),
            "whose": not (rule.when.was and rule.when.dog),
            "times": not rule.times,
            "done": True,
        }
        match _choose(dialogue, "more", [key for key in possible if possible[key]], default=True):
            case "effect":
                rule = _with_an_effect(dialogue, rule, rules)
            case "condition":
                kind = _choose(dialogue, "when", _can_be_added(rule, "when"))
                rule = replace(rule, when=_joined(rule.when, _ask_about(dialogue, kind, rules)))
            case "whose":
                rule = replace(rule, when=_ask_whose_rolls(dialogue, rule.when, names))
            case "times":
                rule = replace(rule, times=_ask_how_many_times(dialogue))
            case _:
                return replace(rule, name=_ask_for_name(dialogue, rules))


def ask_for_table_rule(
    dialogue: Dialogue, rules: Rules, names: Mapping[str, str], text: str | None = None
) -> OwnRule:
    """Asks for a rule in the family's own words, whether to remind them of it, and how often."""
    question = Question(Message("house_rules.ask.text"), takes_a_sentence=True)
    text = dialogue.ask(question, parse_text) if text is None else parse_text(text)
    is_reminder = _choose(dialogue, "remind", ["no", "yes"]) == "yes"
    when = _ask_for_trigger(dialogue, rules, names) if is_reminder else When()
    often = _choose(dialogue, "often", ["once", "some", "any"])
    times = _ask_how_many_times(dialogue) if often == "some" else {"once": 1}.get(often)
    return OwnRule(name=_ask_for_name(dialogue, rules), when=when, text=text, times=times)


def parse_text(typed: str) -> str:
    """Returns a rule's own words as a log holds them. Raises if they are too few or too many."""
    text = tidy(typed)
    if not 1 <= len(text) <= MAX_RULE_TEXT:
        raise WrongUsage("house_rules.text_length", length=len(text), limit=MAX_RULE_TEXT)
    return text


def ask_for_setting(dialogue: Dialogue, rules: Rules, key: str) -> Any:
    """Asks for the value of a house rule that is a number, or some faces of the die."""
    question = Message(f"house_rules.ask.{key}")
    if key == "die":
        return dialogue.ask(Question(question), _parse_sides)
    if key in ("roll_again_on", "start_on"):
        return _ask_for_faces(dialogue, rules)
    limits = {
        "max_pieces": (max(rules.start_pieces, 1), 20),
        "start_pieces": (0, rules.max_pieces),
        "step_back": (0, 20),
    }
    return dialogue.number(question, *limits[key])


def ask_for_special(dialogue: Dialogue, rules: Rules) -> Special:
    """Asks for a special field's name, places and effect."""

    def free_fields(typed: str) -> tuple[int, ...]:
        fields = _parse_fields(typed, rules)
        if any(map(rules.special_on, fields)):
            raise WrongUsage("house_rules.field_taken")
        return fields

    name = dialogue.ask(Question(Message("house_rules.ask.thing")), _parse_name)
    fields = dialogue.ask(Question(Message("house_rules.ask.fields")), free_fields)
    effect = _choose(dialogue, "special", ["ahead", "back", "wait", "again"])
    if effect == "again":
        return Special(name, fields, roll_again=True)
    return Special(name, fields, **_ask_how_much(dialogue, effect, rules))


def _choose(dialogue: Dialogue, topic: str, words: Sequence[str], *, default: bool = False) -> Any:
    """Offers the words as choices under `house_rules.ask.<topic>`, and returns the chosen word.

    With `default`, Enter chooses the last.
    """
    choices = [(Message(f"house_rules.{topic}.{word}"), word) for word in words]
    return dialogue.choose(Message(f"house_rules.ask.{topic}"), choices, last_is_default=default)


def _joined(part: _Part, more: _Part) -> _Part:
    """Returns the conditions or effects of both."""
    return replace(part, **{key: value for key, value in vars(more).items() if value is not None})


def _is_new(part: _Part, more: _Part) -> bool:
    """Whether `more` has only keys that `part` lacks."""
    return not value_to_json(part).keys() & value_to_json(more).keys()


def _fits_the_format(rule: OwnRule) -> bool:
    return not first_fault({"own_rules": [value_to_json(rule)]}, "ruleset")


def _can_be_added(rule: OwnRule, key: Literal["when", "then"]) -> list[str]:
    """Returns the kinds of condition, or of effect, that can be added to the rule."""
    part = getattr(rule, key)
    examples: Mapping[str, Any] = _CONDITIONS if key == "when" else _EFFECTS
    return [
        kind
        for kind, more in examples.items()
        if _is_new(part, more)
        and _fits_the_format(replace(rule, **{str(key): _joined(part, more)}))
    ]


def _ask_for_trigger(dialogue: Dialogue, rules: Rules, names: Mapping[str, str]) -> When:
    """Asks what sets a rule off, and for whose rolls."""
    kind = _choose(dialogue, "when", [*_CONDITIONS, "always"])
    when = When() if kind == "always" else _ask_about(dialogue, kind, rules)
    return _ask_whose_rolls(dialogue, when, names)


def _ask_about(dialogue: Dialogue, condition: str, rules: Rules) -> When:
    """Asks for the particulars of one of the `_CONDITIONS`."""
    match condition:
        case "rolled":
            return When(rolled=_ask_for_faces(dialogue, rules))
        case "in_a_row":
            faces = _ask_for_faces(dialogue, rules)
            times = dialogue.number(Message("house_rules.ask.in_a_row"), 2, 5, 2)
            return When(rolled=faces, in_a_row=times)
        case "field":
            question = Question(Message("house_rules.ask.fields_or_doghouse"))
            return When(field=dialogue.ask(question, lambda typed: _parse_fields(typed, rules, 0)))
        case "paw":
            return When(paw=_choose(dialogue, "paw", ["own", "other", "blank"]))
        case "roll_in_turn":
            question = Question(Message("house_rules.ask.roll_in_turn"))
            numbers = dialogue.ask(
                question, lambda typed: _parse_numbers(typed, 1, MAX_ROLL_IN_TURN)
            )
            return When(roll_in_turn=numbers)
    return _CONDITIONS[condition]


def _ask_whose_rolls(dialogue: Dialogue, when: When, names: Mapping[str, str]) -> When:
    """Returns the conditions, narrowed to the dog that is first or last, or to one player's."""
    anybody = ["anybody"] if when != When() else []  # a rule needs some condition
    match _choose(dialogue, "whose", [*anybody, "last", "first", "player"]):
        case "last":
            return replace(when, was="last")
        case "first":
            return replace(when, was="first")
        case "player":
            players = [(Message("table.player", player=colour), colour) for colour in names]
            return replace(when, dog=(dialogue.choose(Message("house_rules.ask.player"), players),))
    return when


def _with_an_effect(dialogue: Dialogue, rule: OwnRule, rules: Rules) -> OwnRule:
    """Asks for one more thing that the rule does and, the first time that it matters, to whom."""
    effect = _ask_for_an_effect(dialogue, _can_be_added(rule, "then"))
    then = _joined(rule.then, _EFFECTS[effect])
    if effect == "swap":
        then = replace(then, who=_choose(dialogue, "swap", ["first", "last"]))
    elif not (then.who or then.add_pips or _EFFECTS[effect].turn):
        then = replace(
            then, who=_choose(dialogue, "who", ["roller", "others", "first", "last", "beside"])
        )
    return replace(rule, then=replace(then, **_ask_how_much(dialogue, effect, rules)))


def _ask_for_an_effect(dialogue: Dialogue, effects: Sequence[str]) -> Any:
    """Asks for one of the effects, as many at a time as a small phone can show."""
    if len(effects) <= _MOST_EFFECTS + 1:
        return _choose(dialogue, "then", effects)
    effect = _choose(dialogue, "then", [*effects[:_MOST_EFFECTS], "other"])
    return _choose(dialogue, "then", effects[_MOST_EFFECTS:]) if effect == "other" else effect


def _ask_how_many_times(dialogue: Dialogue) -> int:
    return dialogue.number(Message("house_rules.ask.times"), 1, 20)


def _ask_how_much(dialogue: Dialogue, effect: str, rules: Rules) -> dict[str, Any]:
    """Asks for the size of an effect, and returns it as the key and value that a rule has."""
    if effect == "wait":
        return {"miss_turns": dialogue.number(Message("house_rules.ask.turns"), 1, 3, 1)}
    if effect in ("longer", "shorter"):
        pieces = dialogue.number(Message("house_rules.ask.pieces"), 1, rules.max_pieces, 1)
        return {"pieces": pieces if effect == "longer" else -pieces}
    if effect in ("ahead", "back"):
        distance = dialogue.number(Message("house_rules.ask.distance"), 1, 20, 2)
        return {"move": distance if effect == "ahead" else -distance}
    if effect in ("more_pips", "fewer_pips"):
        pips = dialogue.number(Message("house_rules.ask.pips"), 1, MAX_PIPS, 1)
        return {"add_pips": pips if effect == "more_pips" else -pips}
    if effect == "field":
        return {"go_to": dialogue.number(Message("house_rules.ask.field"), 1, rules.board.length)}
    return {}


def _ask_for_faces(dialogue: Dialogue, rules: Rules) -> tuple[int, ...]:
    def understand(typed: str) -> tuple[int, ...]:
        rolls = [parse_roll(word) for word in _items(typed) if normalise(word) not in ("en", "a")]
        faces = [roll.pips for roll in rolls if roll and roll.pips in rules.faces]
        if not faces or len(faces) < len(rolls):
            raise WrongUsage("house_rules.no_such_face", faces=rules.faces)
        return tuple(sorted(set(faces)))

    return dialogue.ask(Question(Message("house_rules.ask.faces")), understand)


def _parse_fields(typed: str, rules: Rules, lowest: int = 1) -> tuple[int, ...]:
    return _parse_numbers(typed, lowest, rules.board.length)


def _parse_numbers(typed: str, low: int, high: int) -> tuple[int, ...]:
    """Returns the different numbers in a list such as `felt 4, 9 og 12-14`, in order."""
    numbers: set[int] = set()
    for word in [w for w in _items(typed) if normalise(w) not in ("felt", "field")] or [typed]:
        first, _, last = word.partition("-")
        ends = sorted(number_between(end, low, high) for end in (first, last or first))
        numbers.update(range(ends[0], ends[1] + 1))
    return tuple(sorted(numbers))


def _parse_sides(typed: str) -> tuple[int, ...]:
    return tuple(number_between(word, 1, MAX_PIPS) for word in _items(typed)[:100] or [typed])


def _items(typed: str) -> list[str]:
    """Returns the words of a list such as `1, 2 eller 6`, without those that join them."""
    words = [word for item in split_list(typed) for word in item.split()]
    return [word for word in words if normalise(word) not in ("eller", "or")]


def _ask_for_name(dialogue: Dialogue, rules: Rules) -> str:
    """Asks for a name that no other rule has, and proposes one with a free number in it."""
    taken = [normalise(rule.name) for rule in rules.own_rules]

    def understand(typed: str) -> str:
        name = _parse_name(typed)
        if normalise(name) in taken:
            raise WrongUsage("house_rules.name_taken", name=name)
        return name

    number = next(n for n in count(1) if not any(name.endswith(f" {n}") for name in taken))
    proposed = Message("house_rules.proposed_name", n=number)
    question = Question(
        Message("house_rules.ask.name"), default=f"regel {number}", worded_default=proposed
    )
    return dialogue.ask(question, understand)


def _parse_name(typed: str) -> str:
    if not (name := shorten(tidy(typed), MAX_NAME)):
        raise WrongUsage("house_rules.no_name")
    return name
