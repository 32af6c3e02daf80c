"""Words one roll and its effects, in the manner of a story, a brief line or an instruction."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import what_it_says, why_it_does_nothing
from gravhund_cli.clauses.rules import special_statement, statement
from gravhund_cli.engine import play
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.roll import arrive, hindrances
from gravhund_cli.engine.rules import HOUSE_RULES, PUBLISHED, QUESTIONS
from gravhund_cli.engine.state import Effect
from gravhund_cli.engine.turns import turns_imposed
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled
from gravhund_cli.text.voice import Voice

Manner = Literal["story", "brief", "instructions"]
RuleOrigin = Literal["ruling", "house_rule", "reading"]

SELF_EXPLAINING = ("specials", "ends", "start_on", "own_rules")
"""Settings whose effects are worded so as to state the rule. They are cited only where all are."""

_SETTING_OF_EFFECT = {kind: key for key, setting in HOUSE_RULES.items() for kind in setting.effects}


Part = Effect | int | list[Effect]
"""What is told in one go: an effect, how many links of a long chain are left out, or all that one
own rule did."""


def parts_of_roll(step: Step) -> list[Part]:
    """Returns a roll's effects in the order of telling, with each own rule's in one list."""
    parts: list[Part] = []
    by_rule: dict[str, list[Effect]] = {}
    for effect in step.abridged:
        if isinstance(effect, int) or effect.name is None:
            parts.append(effect)
        else:
            by_rule.setdefault(effect.name, []).append(effect)
    for group in by_rule.values():
        if group[0].kind == "stayed":
            parts.insert(0, group)
        elif group[0].kind == "pips_added":
            parts.insert(1, group)
        else:
            parts.append(group)
    # That the roller rolls again is the last thing to hear.
    return sorted(parts, key=lambda part: isinstance(part, Effect) and part.kind == "rolls_again")


def roll_in_words(voice: Voice, manner: Manner, game: Game, step: Step) -> str:
    """Returns a roll as a paragraph: its effects, the rulings and house rules behind them, and
    who is passed over after it."""
    voice = voice.during(step.event.seq)
    sentences = [s for p in parts_of_roll(step) for s in effect_sentences(voice, manner, step, p)]
    for source, key in _departures(game, step):
        sentences.append(voice.say(f"brief.because.{source}", statement=statement(step.rules, key)))
    if manner == "instructions":
        sentences += map(voice.tell, surprises(step))
    return " ".join([*sentences, *who_sits_out(voice, step)])


def surprises(step: Step) -> Iterator[Message]:
    """Yields a sentence for each way in which a house rule did less than the table may expect."""
    rules, roll = step.rules, step.rolled
    for effect in step.effects:
        rule, gained = effect.own_rule, effect.after.front - effect.before.front
        by = rule.then if rule else rules.special_on(step.arrival.after.front)
        if effect.kind == "carried" and by and 0 < gained < (by.move or 0):
            yield Message("own_rules.small_print.line" if rule else "settings.specials.no_further")
        is_swapping = rule and rule.then.swap and effect.dog == roll.player and gained
        if rule and is_swapping and (gained < 0) == (rule.then.who == "first"):
            yield Message("own_rules.small_print.swap")
    if rules.own_rules:
        found = hindrances(rules, step.before, roll.player, roll.pips, roll.landed)
        parting = [e.name for e in step.effects if e.own_rule and e.own_rule.when.beside]
        for rule, hindrance in found.items():
            if hindrance == "beside" and parting:
                yield Message("own_rules.hindered.parted", name=rule.name, earlier=parting[0])
            elif hindrance in ("tie", "tied_target", "at_the_line"):
                yield why_it_does_nothing(rule, hindrance, roll.player)


def who_sits_out(voice: Voice, step: Step) -> list[str]:
    """Returns sentences on the players that miss a turn after this roll, if any do."""
    was, now = step.before.race, step.after.race
    imposed = turns_imposed(step.rules, step.effects)
    paid = {c: was.owed_by(c) + imposed[c] - now.owed_by(c) for c in step.after.racing}
    by_all = 0 if step.after.is_over else paid[step.after.turn]
    said = [voice.say("brief.all_sit_out")] if by_all else []
    if passed_over := [c for c in paid if was.owed_by(c) and paid[c] > by_all]:
        said.append(voice.say("brief.sits_out", players=passed_over))
    return said


def roll_with_rules(voice: Voice, game: Game, step: Step) -> list[str]:
    """Returns a line for each part of a step with the rule that it follows from, and any citations
    under it."""
    voice = voice.during(step.event.seq)
    lines: list[str] = []
    for part in parts_of_roll(step):
        said = " ".join(effect_sentences(voice, "brief", step, part))
        if isinstance(part, int) or not said:
            lines += filter(None, [said])
            continue
        effect = part[0] if isinstance(part, list) else part
        lines.append(voice.say("brief.with_rule", said=said, rule=effect.rule))
        lines += [f"  {citation}" for citation in citations(voice, game, step, effect)]
    return [*lines, *map(voice.tell, surprises(step))] if isinstance(step.event, Rolled) else lines


def outcome_in_words(voice: Voice, manner: Manner, step: Step) -> list[str]:
    """Returns what came of an event that is no roll: a dog may get home, or the last round end."""
    return [s for effect in step.effects for s in effect_sentences(voice, manner, step, effect)]


def effect_sentences(voice: Voice, manner: Manner, step: Step, effect: Part) -> list[str]:
    """Returns sentences on an effect: whose paw print was landed on, if any, and the outcome."""
    if isinstance(effect, int):
        return [voice.say("brief.and_so_on", n=effect)]
    if isinstance(effect, list):
        return _own_rule_sentences(voice, manner, step, effect)
    if manner != "brief" and _is_belied(manner, step, effect):
        return []
    sight = _sight_key(step, effect)
    outcome = _outcome_key(manner, step, effect)
    setting = _SETTING_OF_EFFECT.get(effect.kind)
    if effect.decided_by and effect.kind in ("won", "rolls_again"):
        setting = effect.decided_by[0]
    keys = [f"{manner}.{sight}"] if sight else []
    keys.append(f"settings.{setting}.{outcome}.{manner}" if setting else f"{manner}.{outcome}")
    values = _template_values(step, effect)
    turn = _way(step)
    if len(step.effects) > 3:  # in a chain, the field tells one link from the next
        turn += effect.before.front
    return [voice.vary(key, turn, **values) for key in keys]


def _way(step: Step) -> int:
    """Returns the number that picks among a sentence's wordings at this step."""
    # Not the roll's number alone, or a player could get the same wording round after round.
    return step.roll - 1 + step.roll // 9


def _is_belied(manner: Manner, step: Step, effect: Effect) -> bool:
    """Whether "the field is empty" or "nothing happens" is untrue, given a special or own rule."""
    if effect.kind == "blank" and step.rules.special_on(effect.after.front):
        return True
    later = (each for each in step.effects if each.kind != "pips_added")
    settings = {key for each in later for key in each.decided_by}
    says_nothing_happens = manner == "story" and effect.kind in ("blank", "nobody_plays_it")
    return says_nothing_happens and not settings.isdisjoint(("specials", "own_rules"))


def _own_rule_sentences(
    voice: Voice, manner: Manner, step: Step, effects: Sequence[Effect]
) -> list[str]:
    """Returns all that one own rule did in a roll, with the rule named once."""
    first = effects[0]
    text = first.own_rule and first.own_rule.text
    if first.kind == "reminded" and first.own_rule == step.table_rule:
        return []  # the table has just used it
    if first.kind == "reminded":
        key = f"settings.own_rules.reminded.{manner}"
        return [voice.say(key, rule=first.name, text=text, roller=first.dog)]
    names = list(dict.fromkeys(effect.name for effect in step.effects if effect.name))
    way = _way(step) + names.index(first.name or "")
    what = own_rule_clauses(manner, step, effects)
    said = voice.vary(f"settings.own_rules.acts.{manner}", way, rule=first.name, what=what)
    if text:
        said = voice.say("settings.own_rules.with_text", said=said, text=text)
    if first.kind == "stayed":  # no move has told of the roll
        return [
            voice.say(f"settings.own_rules.rolled.{manner}", **_template_values(step, first)),
            said,
        ]
    return [said]


def own_rule_clauses(manner: Manner, step: Step, effects: Sequence[Effect]) -> list[Message]:
    """Returns a clause for each of an own rule's effects. A dog is named once in a row."""
    clauses, last_dog = [], None
    for effect in effects:
        naming = "settings.own_rules.it" if effect.dog == last_dog else "settings.own_rules.the_dog"
        who = Message(naming, dog=effect.dog)
        key = f"settings.own_rules.{_own_outcome_key(manner, step, effect)}.{manner}"
        clauses.append(Message(key, who=who, **_template_values(step, effect)))
        last_dog = effect.dog if effect.after != effect.before else None
    return clauses


def _own_outcome_key(manner: Manner, step: Step, effect: Effect) -> str:
    """Returns the catalogue key for what an own rule did: its kind, or which way that went."""
    rule, before, after = effect.own_rule, effect.before, effect.after
    if rule and rule.pips_added_to(step.rolled.pips) < 0 and effect.kind == "pips_added":
        return "pips_taken"
    if after.pieces < before.pieces:
        return "resized_down" if after.pieces else "resized_to_none"
    if after.front < before.front:
        return "carried_back" if after.front else "carried_home"
    if manner == "story" and rule and rule.then.swap and effect.kind == "carried":
        return "swapped"
    return effect.kind


def citations(voice: Voice, game: Game, step: Step, effect: Effect) -> list[str]:
    """Returns the house rules and answers that decided an effect, each with where it comes from."""
    if effect.own_rule:
        return [
            voice.say("brief.cite.own_rule", says=what_it_says(effect.own_rule), key="own_rules")
        ]
    cited = []
    for key in effect.decided_by:
        ruling = game.history.ruling_on(key, step.event.seq)
        origin: str = origin_of(game, step, key)
        if origin == "ruling" and voice.remedies != "commands":  # a family knows of no lines
            origin = "agreed"
        cited.append(
            voice.say(
                f"brief.cite.{origin}",
                key=key,
                statement=statement_at(step, key),
                line=game.log.lines[ruling.seq] if ruling else None,
            )
        )
    return cited


def origin_of(game: Game, step: Step, key: str) -> RuleOrigin:
    """Returns why the rules in force had this setting: by a ruling, by choice, or by default."""
    if key not in QUESTIONS:
        return "house_rule"
    if game.history.ruling_on(key, step.event.seq):
        return "ruling"
    is_default = step.rules.setting(key) == getattr(PUBLISHED.readings, key)
    return "reading" if is_default else "house_rule"


def _template_values(step: Step, effect: Effect) -> dict[str, Any]:
    """Returns all that a sentence about an effect may mention."""
    own, pips = effect.own_rule, getattr(step.event, "pips", 0)
    later = step.effects[step.effects.index(effect) + 1 :] if effect.kind == "carried" else ()
    asks_where = (e.own_rule and (e.own_rule.when.field or e.own_rule.when.beside) for e in later)
    no_landing = "no_paw_print" if any(asks_where) else "no_landing"
    return {
        "no_landing": Message(f"settings.specials.{no_landing}"),
        "used": step.table_rule,
        "added": own and abs(own.pips_added_to(pips)),
        "missed": own and own.then.miss_turns,
        "resize": abs(effect.after.pieces - effect.before.pieces),
        "roll": step.roll,
        "roller": getattr(step.event, "player", None),
        "pips": pips,
        "special": step.rules.special_on(step.arrival.after.front),
        "starts": step.rules.setting("start_on"),
        "needed": play.fields_to_go(step.rules, effect.before),
        "place": len(step.after.places),
        "dog": effect.dog,
        "lander": effect.lander,
        "paw": effect.paw,
        "before": effect.before,
        "after": effect.after,
        "distance": abs(effect.after.front - effect.before.front),
        "to_go": play.fields_to_go(step.rules, effect.after),
    }


def _sight_key(step: Step, effect: Effect) -> str | None:
    """Returns the catalogue key for whose paw print a dog landed on, or None if it needs no
    saying."""
    if effect.paw in (None, BLANK, UNKNOWN) or effect.kind == "nobody_plays_it":
        return None
    if effect.paw == effect.lander:
        return "sees.own"
    if effect.paw == effect.dog:
        return "sees.owner"
    if effect.paw in step.before.racing:
        return "sees.lander"
    return "sees.unplayed_lander" if effect.dog == effect.lander else "sees.unplayed_next"


def _outcome_key(manner: Manner, step: Step, effect: Effect) -> str:
    """Returns the catalogue key for what an effect did: its kind, or a special case of that."""
    match effect.kind:
        case "nobody_plays_it" if effect.paw in step.before.dogs:
            return "out_of_the_race"
        case "carried" if effect.after.front < effect.before.front:
            return "carried_back"
        case "came_home" if not step.before.winner:
            return "came_home_early"
        case "moved":
            return f"moved.{_way_of_moving(manner, step, effect)}"
        case "grew" if not play.can_be_built(step.rules, effect.after.pieces + 1):
            return "grew_to_full"
        case "shrank" if effect.after.pieces == 0:
            return "shrank_to_none"
        case "stepped_forward" if effect.before.pieces:
            return "stepped_forward_whole"
        case "no_step_back" if effect.before.front == 0:
            return "at_doghouse"
        case "blank" if effect.after.front == 0:
            return "blank_doghouse"
    return effect.kind


def _way_of_moving(manner: Manner, step: Step, effect: Effect) -> str:
    """Returns the catalogue key for a move. Only a story tells moves apart by their length."""
    roll = step.rolled
    line = step.rules.board.length
    if effect.after != arrive(step.rules, step.before, effect.dog, roll.pips).after:
        return "by_rule" if step.table_rule else "miscounted"
    if effect.after == effect.before:
        return "not_at_all"
    if manner != "story":
        return "past" if effect.after.front > line else "plain"
    if play.is_home(step.rules, effect.after) and effect.before.front <= line:
        return "home"
    if effect.after.front > line:
        return "beyond" if effect.before.front > line else "across"
    distance = effect.after.front - effect.before.front
    if distance <= 2:
        return "short"
    return "middling" if distance <= 4 else "far"


def statement_at(step: Step, key: str) -> Message:
    """Returns the clause for a setting at this roll. Of the specials, it is the one landed on."""
    special = step.rules.special_on(step.arrival.after.front) if key == "specials" else None
    return special_statement(special) if special else statement(step.rules, key)


def _departures(game: Game, step: Step) -> list[tuple[RuleOrigin, str]]:
    """Returns the rulings and house rules that decided something in this roll, each once."""
    keys = dict.fromkeys(key for effect in step.effects for key in effect.decided_by)
    sources = [(origin_of(game, step, key), key) for key in keys if key not in SELF_EXPLAINING]
    return [(source, key) for source, key in sources if source != "reading"]
