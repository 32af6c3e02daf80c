"""A family's own rule as a sentence, made from its parts."""

from collections.abc import Iterator, Sequence

from gravhund_cli.base.limits import MAX_PIPS
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.interpreter import Hindrance
from gravhund_cli.engine.own_rules import OwnRule, When


def own_rule_statement(rule: OwnRule) -> Message:
    """Returns the rule's name, and what it says."""
    return Message("own_rules.named", name=rule.name, says=what_it_says(rule))


def own_rule_item(rule: OwnRule) -> Message:
    """Returns the rule's name and what it says, with no full stop, for a list of house rules."""
    return Message("own_rules.named", name=rule.name, says=_wording(rule))


def what_it_says(rule: OwnRule) -> Message:
    """Returns the rule as one sentence, addressed to the player who rolls."""
    ends_with_text = rule.text and (rule.kind == "automatic" or not rule.times)  # and its stop
    return _wording(rule) if ends_with_text else Message("own_rules.full_stop", says=_wording(rule))


def with_small_print(said: Message, rule: OwnRule, others: Sequence[OwnRule]) -> Message:
    """Returns what is said of a rule, and then whatever about it would come as a surprise.

    `others` are all the own rules in the game.
    """
    then = rule.then
    place = others.index(rule)
    later = others[place + 1 :]
    on_fields = [r.name for r in later if (r.when.field or r.when.beside) and not r.then.add_pips]
    earlier = [r.name for r in others[:place] if r.when.beside and r.then.moves]
    surprises = {
        "tie": rule.when.was or then.who in ("first", "last"),
        "line": (then.move or 0) > 0,
        "swap": then.swap,
        "field_rules": on_fields and then.moves,
        "parted": earlier and rule.when.beside,
        "all_wait": then.miss_turns,
    }
    keys = [f"own_rules.small_print.{kind}" for kind, holds in surprises.items() if holds]
    small_print = [Message(key, names=on_fields, earlier=earlier) for key in keys]
    if not small_print:
        return said
    return Message("own_rules.with_small_print", said=said, small_print=small_print)


def why_it_does_nothing(rule: OwnRule, hindrance: Hindrance, roller: str) -> Message:
    """Returns the sentence that says why the rule has no effect in that player's roll."""
    when = rule.when
    which = {"paw": when.paw, "was": when.was, "tie": when.was, "tied_target": rule.then.who}
    key = f"{hindrance}_{which[hindrance]}" if hindrance in which else hindrance
    facts = {"faces": sorted(set(when.rolled or ())), "places": _places(when), "times": rule.times}
    why = Message(f"own_rules.hindered.{key}", when=when, roller=roller, **facts)
    return Message("own_rules.hindered.sentence", name=rule.name, why=why)


def own_rule_changes(was: Sequence[OwnRule], now: Sequence[OwnRule]) -> list[Message]:
    """Returns a sentence for each rule that went, came or was changed between two lists."""
    old_names, new_names = ({rule.name for rule in rules} for rules in (was, now))
    changes = [Message("own_rules.went", name=r.name) for r in was if r.name not in new_names]
    for rule in now:
        if rule not in was:
            key = "own_rules.changed" if rule.name in old_names else "own_rules.came"
            changes.append(Message(key, name=rule.name, says=what_it_says(rule)))
    if changes:
        return changes
    key = "own_rules.unchanged" if list(was) == list(now) else "own_rules.reordered"
    return [Message(key, names=[rule.name for rule in now])]


def _wording(rule: OwnRule) -> Message:
    conditions = list(_conditions(rule))
    if rule.when.was or rule.when.field:  # their clauses say which roll of the turn it is
        conditions = [each for each in conditions if each.key != "own_rules.when.roll_in_turn"]
    if rule.kind != "automatic":
        key = "own_rules.at_will_limited" if rule.times else "own_rules.at_will"
        words = Message(key, text=rule.text, times=rule.times)
        reminder = Message("own_rules.reminder", conditions=conditions, words=words)
        return reminder if conditions else words
    key = "own_rules.limited" if rule.times else "own_rules.sentence"
    says = Message(key, conditions=conditions, effects=list(_effects(rule)), times=rule.times)
    return Message("own_rules.with_text", says=says, text=rule.text) if rule.text else says


def _conditions(rule: OwnRule) -> Iterator[Message]:
    """Yields a clause for each condition, in the order in which they come about."""
    when = rule.when
    numbers = sorted(set(when.roll_in_turn or ()))
    roll = Message("own_rules.roll.numbered" if numbers else "own_rules.roll.any", numbers=numbers)
    if when.dog:
        yield Message("own_rules.when.dog", colours=when.dog)
    if when.was:
        yield Message(f"own_rules.when.was_{when.was}", roll=roll)
    if when.field and rule.then.add_pips:
        yield Message("own_rules.when.field", places=_places(when), roll=roll)
    if when.rolled:
        key = "own_rules.when.in_a_row" if when.in_a_row else "own_rules.when.rolled"
        yield Message(key, faces=sorted(set(when.rolled)), n=when.in_a_row)
    if when.roll_in_turn:
        yield Message("own_rules.when.roll_in_turn", roll=roll)
    if when.paw:
        yield Message(f"own_rules.when.paw_{when.paw}")
    if when.field and not rule.then.add_pips:
        yield Message("own_rules.when.field_after", places=_places(when), roll=roll)
    if when.beside:
        yield Message("own_rules.when.beside")


def _places(when: When) -> list[Message]:
    """Returns the doghouse and the fields that a rule names, with a long run as its two ends."""
    fields = sorted(set(when.field or ()) - {0})
    places = [Message("own_rules.place.doghouse")] if 0 in (when.field or ()) else []
    if len(fields) > 3 and fields[-1] - fields[0] == len(fields) - 1:
        return [*places, Message("own_rules.place.run", first=fields[0], last=fields[-1])]
    return [*places, Message("own_rules.place.fields", fields=fields)] if fields else places


def _effects(rule: OwnRule) -> Iterator[Message]:
    """Yields a clause for each effect, in the order in which they act."""
    then = rule.then
    who = "just_named" if then.who == "beside" and rule.when.beside else then.who or "roller"
    dog = Message(f"own_rules.who.{who}")
    again = Message("own_rules.who.them" if who == "others" else "own_rules.who.just_named")
    said: list[tuple[str, int]] = []
    if then.pieces:
        key = "own_rules.then.longer" if then.pieces > 0 else "own_rules.then.shorter"
        said.append((key, abs(then.pieces)))
    if then.move:
        key = "own_rules.then.ahead" if then.move > 0 else "own_rules.then.back"
        said.append((key, abs(then.move)))
    if then.go_to is not None:
        key = "own_rules.then.go_to" if then.go_to else "own_rules.then.go_home"
        said.append((key, then.go_to))
    if then.swap:
        said.append(("own_rules.then.swap", 0))
    if then.miss_turns:
        said.append(("own_rules.then.miss_turns", then.miss_turns))
    if then.add_pips == "pips":
        said.append(("own_rules.then.double", 0))
    elif (then.add_pips or 0) <= -max(rule.when.rolled or [MAX_PIPS]):
        said.append(("own_rules.then.void", 0))
    elif then.add_pips:
        key = "own_rules.then.more_pips" if then.add_pips > 0 else "own_rules.then.fewer_pips"
        said.append((key, abs(then.add_pips)))
    if then.turn:
        said.append((f"own_rules.then.{then.turn}", 0))
    for index, (key, n) in enumerate(said):
        yield Message(key, who=again if index else dog, n=n)
