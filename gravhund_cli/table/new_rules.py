"""Makes a new rule from the table's answers: an own rule, or something to lay on the board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NAME
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import normalise, parse_roll, shorten, tidy
from gravhund_cli.engine.own_rules import OwnRule, Then, When
from gravhund_cli.engine.rules import Rules, Special
from gravhund_cli.recording.setup import split_list
from gravhund_cli.table.dialogue import Dialogue, Question, number_between


def ask_for_own_rule(dialogue: Dialogue, rules: Rules, names: Mapping[str, str]) -> OwnRule:
    """Asks when a rule applies, to whose rolls, what it does and what it is called."""
    when = _ask_whose_rolls(dialogue, _ask_when(dialogue, rules), names)
    then = _ask_what_happens(dialogue, when, rules)
    return OwnRule(name=_ask_for_name(dialogue, rules), when=when, then=then)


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


def _choose(dialogue: Dialogue, topic: str, words: Sequence[str]) -> Any:
    """Offers the words as choices under `house_rules.ask.<topic>`, and returns the chosen word."""
    choices = [(Message(f"house_rules.{topic}.{word}"), word) for word in words]
    return dialogue.choose(Message(f"house_rules.ask.{topic}"), choices)


def _ask_when(dialogue: Dialogue, rules: Rules) -> When:
    """Asks what triggers the rule. The answer "always" gives an empty `When`."""
    match _choose(dialogue, "when", ["rolled", "in_a_row", "field", "paw", "beside", "always"]):
        case "rolled":
            return When(rolled=_ask_for_faces(dialogue, rules))
        case "in_a_row":
            faces = _ask_for_faces(dialogue, rules)
            times = dialogue.number(Message("house_rules.ask.in_a_row"), 2, 5, 2)
            return When(rolled=faces, in_a_row=times)
        case "field":
            question = Question(Message("house_rules.ask.fields"))
            return When(field=dialogue.ask(question, lambda typed: _parse_fields(typed, rules)))
        case "paw":
            return When(paw=_choose(dialogue, "paw", ["own", "other", "blank"]))
        case "beside":
            return When(beside=True)
    return When()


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


def _ask_what_happens(dialogue: Dialogue, when: When, rules: Rules) -> Then:
    effects = ["ahead", "back", "home", "swap", "longer", "shorter", "wait", "again"]
    if not (when.field or when.paw or when.beside):  # those are known only after the move
        effects.append("double")
    effect = _choose(dialogue, "then", effects)
    if effect == "again":
        return Then(turn="again")
    if effect == "double":
        return Then(add_pips="pips")
    if effect == "swap":
        return Then(who=_choose(dialogue, "swap", ["first", "last"]), swap=True)
    dogs = Then(who=_choose(dialogue, "who", ["roller", "others", "first", "last", "beside"]))
    if effect == "home":
        return replace(dogs, go_to=0)
    return replace(dogs, **_ask_how_much(dialogue, effect, rules))


def _ask_how_much(dialogue: Dialogue, effect: str, rules: Rules) -> dict[str, Any]:
    """Asks for the size of an effect, and returns it as the key and value that a rule has."""
    if effect == "wait":
        return {"miss_turns": dialogue.number(Message("house_rules.ask.turns"), 1, 3, 1)}
    if effect in ("longer", "shorter"):
        pieces = dialogue.number(Message("house_rules.ask.pieces"), 1, rules.max_pieces, 1)
        return {"pieces": pieces if effect == "longer" else -pieces}
    distance = dialogue.number(Message("house_rules.ask.distance"), 1, 20, 2)
    return {"move": distance if effect == "ahead" else -distance}


def _ask_for_faces(dialogue: Dialogue, rules: Rules) -> tuple[int, ...]:
    def understand(typed: str) -> tuple[int, ...]:
        rolls = [parse_roll(word) for word in _items(typed) if normalise(word) not in ("en", "a")]
        faces = [roll.pips for roll in rolls if roll and roll.pips in rules.faces]
        if not faces or len(faces) < len(rolls):
            raise WrongUsage("house_rules.no_such_face", faces=rules.faces)
        return tuple(sorted(set(faces)))

    return dialogue.ask(Question(Message("house_rules.ask.faces")), understand)


def _parse_fields(typed: str, rules: Rules) -> tuple[int, ...]:
    words = [word for word in _items(typed) if normalise(word) not in ("felt", "field")]
    fields = {number_between(word, 1, rules.board.length) for word in words or [typed]}
    return tuple(sorted(fields))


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
