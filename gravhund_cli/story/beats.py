"""All that happened in a game, as beats that a tale may choose among. None has any wording."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from gravhund_cli.engine import play
from gravhund_cli.engine.state import Effect
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log import events

GROWING = ("hit", "grew", "passed_on")
"""The kinds of beat in which a paw print makes a dog longer."""
LANDINGS = (*GROWING, "shrank", "pushed_back", "hopped", "chain")
"""The kinds of beat for what a paw print did."""
SPECIALS = ("carried", "carried_back", "delayed", "bonus")
"""The kinds of beat for what a special field did."""

_OTHER_LANDINGS = {"shrank": "shrank", "stepped_back": "pushed_back", "stepped_forward": "hopped"}


@dataclass(frozen=True, eq=False)
class Beat:
    """One thing that a tale may tell about a step, such as a dog growing, with its facts."""

    kind: str
    step: Step
    facts: dict[str, Any]
    """All that a wording may state."""
    effects: tuple[Effect, ...] = ()
    """The effects that it tells of. A remark on how things stand has none."""

    @property
    def dog(self) -> str:
        """The dog that it is about, or an empty string."""
        return str(self.facts.get("dog", ""))

    @property
    def is_of_the_move(self) -> bool:
        """Whether it tells the pips or how far they count. Such beats are told all or none."""
        return any(e is self.step.arrival or e.kind == "pips_added" for e in self.effects)


def all_beats(game: Game, chances: Collection[int]) -> dict[int, list[Beat]]:
    """Returns the beats of each step in order, by its `seq`.

    `chances` are the numbers of the rolls that are told with bated breath.
    """
    counts = _Counts()
    found = {}
    for step in game.steps:
        if isinstance(step.event, events.Rolled):
            beats = list(_roll(step, step.roll in chances, counts))
        else:
            beats = list(_aside(step))
        found[step.event.seq] = [*beats, *_homecomings(game, step)]
    return found


class _Counts:
    """How often things have happened, up to and including the latest roll."""

    def __init__(self) -> None:
        self.tries: Counter[str] = Counter()
        """Each dog's rolls since it last moved."""
        self.runs: dict[str, tuple[int, int]] = {}
        """Each dog's latest pips, and how many times in a row it has rolled them."""
        self.visits: Counter[tuple[str, str]] = Counter()
        """By dog and special field."""
        self.uses: Counter[str] = Counter()
        """By own rule."""


def _roll(step: Step, is_a_chance: bool, counts: _Counts) -> Iterator[Beat]:
    rules = list(_own_rules(step, counts))
    yield _move(step, is_a_chance, counts)
    yield from (rule for rule in rules if rule.is_of_the_move)
    yield from _falling_short(step, is_a_chance)
    yield from _landing(step)
    yield from _special(step, counts)
    yield from (rule for rule in rules if not rule.is_of_the_move)
    for effect in step.effects:
        if effect.decided_by == ("roll_again_on",):
            yield Beat("again", step, {"dog": effect.dog, "face": step.rolled.pips}, (effect,))


def _move(step: Step, is_a_chance: bool, counts: _Counts) -> Beat:
    """Returns the beat for the pips rolled, of the kind that fits best, such as `in_a_row`."""
    dog, pips, arrival = step.rolled.player, step.rolled.pips, step.arrival
    last_pips, run = counts.runs.get(dog, (0, 0))
    run = run + 1 if pips == last_pips else 1
    counts.runs[dog] = pips, run
    tries = counts.tries[dog] + 1
    counts.tries[dog] = tries if arrival.kind == "waited" else 0

    def beat(kind: str, **facts: Any) -> Beat:
        return Beat(kind, step, {"dog": dog, "pips": pips, **facts}, (arrival,))

    if step.rolled.landed is not None:
        return beat("by_rule" if step.table_rule else "miscounted", front=arrival.after.front)
    starting_faces = step.rules.setting("start_on")
    if arrival.kind == "waited":
        return beat("still_stuck" if tries > 3 else "stuck", times=tries, faces=starting_faces)
    if is_a_chance:
        return beat("chance", fields=play.fields_to_go(step.rules, arrival.before))
    if starting_faces and arrival.before.front == 0 < arrival.after.front:
        return beat("out_at_last" if tries > 3 else "out", times=tries)
    if cause := _cause_of_own_rule(step, run):
        return beat(cause[0], **cause[1])
    if run > 2:
        return beat("in_a_row", times=run)
    if arrival.kind != "moved" or any(effect.name for effect in step.effects):
        return beat("rolls")
    return beat("dash" if pips > 4 else "trot" if pips > 2 else "crawl")


def _cause_of_own_rule(step: Step, run: int) -> tuple[str, dict[str, Any]] | None:
    """Returns the kind and facts of a move that shows why an own rule acted, if one can."""
    rule = next((effect.own_rule for effect in step.effects if effect.own_rule), None)
    if rule is None:
        return None
    when, dog, field = rule.when, step.rolled.player, step.arrival.after.front
    beside = [c for c in step.before.racing if c != dog and step.before.dogs[c].front == field]
    if when.in_a_row and run > 1:
        return "in_a_row", {"times": run}
    if when.beside and beside and step.arrival.kind == "moved":
        return "beside", {"rival": beside[0]}
    if when.was:
        return f"was_{when.was}", {}
    if when.field and step.arrival.kind == "moved" and step.rules.board.has(field):
        return "lands", {"field": field}
    return None


def _falling_short(step: Step, is_a_chance: bool) -> Iterator[Beat]:
    """Yields a beat if the roll was too high to get home, or too low when home was in reach."""
    arrival = step.arrival
    left = play.fields_to_go(step.rules, arrival.after)
    facts = {"dog": arrival.dog, "fields": left}
    if arrival.kind in ("overshot", "bounced"):
        yield Beat(arrival.kind, step, facts, (arrival,))
    elif is_a_chance and left > 0:
        yield Beat("so_near" if left == 1 else "not_enough", step, facts, (arrival,))


def _landing(step: Step) -> Iterator[Beat]:
    """Yields a beat for what a paw print changed. One that set off others is a single `chain`."""
    changes = tuple(e for e in step.effects if e.paw and e.after != e.before)
    if len(changes) > 1:
        yield Beat("chain", step, {"dog": step.rolled.player}, changes)
    elif changes:
        (effect,) = changes
        if effect.kind != "grew":
            kind = _OTHER_LANDINGS[effect.kind]
        elif effect.dog == effect.lander:
            kind = "grew"
        else:
            kind = "hit" if effect.dog == effect.paw else "passed_on"
        facts = {"dog": effect.dog, "lander": effect.lander, "fields": _distance(effect)}
        yield Beat(kind, step, facts, changes)


def _special(step: Step, counts: _Counts) -> Iterator[Beat]:
    """Yields a beat for what a special field did to the dog that landed on it."""
    acts = (e for e in step.effects if "specials" in e.decided_by and e.kind != "not_carried")
    effect = next(acts, None)
    special = effect and step.rules.special_on(step.arrival.after.front)
    if not (effect and special):
        return
    if special.move:
        kind = "carried" if special.move > 0 else "carried_back"
    else:
        kind = "delayed" if special.miss_turns else "bonus"
    counts.visits[effect.dog, special.name] += 1
    facts = {
        "dog": effect.dog,
        "thing": special.name,
        "fields": _distance(effect),
        "turns": special.miss_turns,
        "times": counts.visits[effect.dog, special.name],
    }
    yield Beat(kind, step, facts, (effect,))


def _own_rules(step: Step, counts: _Counts) -> Iterator[Beat]:
    """Yields a beat for each own rule that acted, with all that it did."""
    for name in dict.fromkeys(effect.name for effect in step.effects if effect.name):
        effects = tuple(effect for effect in step.effects if effect.name == name)
        counts.uses[name] += 1
        if (rule := effects[0].own_rule) and rule.kind == "reminder":
            words = {"dog": effects[0].dog, "name": name, "text": rule.text}
            if counts.uses[name] == 1:
                yield Beat("reminder", step, words, effects)
            continue
        facts = {"dog": effects[0].dog, "rule": name, "times": counts.uses[name]}
        yield Beat("rule" if counts.uses[name] == 1 else "rule_again", step, facts, effects)


def _aside(step: Step) -> Iterator[Beat]:
    """Yields a beat for an event that is no turn, and yet changes the race or its rules."""
    match event := step.event:
        case events.Adjusted() | events.Left():
            yield Beat("aside", step, {"dog": event.player})
        case events.Joined():
            yield Beat("aside", step, {"dog": event.colour})
        case events.Adopted():
            yield Beat("aside", step, {})
        case events.Decided():
            yield Beat("aside", step, {"dog": event.winner or event.player})


def _homecomings(game: Game, step: Step) -> Iterator[Beat]:
    """Yields a beat for each dog that gets home or wins. A damaged log has no winner."""
    for effect in step.effects:
        facts = {"dog": effect.dog}
        if effect.kind == "won" and game.winner:
            yield Beat("wins_the_round" if effect.decided_by else "wins", step, facts)
        elif effect.kind == "came_home" and step.before.winner:
            yield Beat("placed", step, facts | {"place": len(step.after.race.home)})
        elif effect.kind == "came_home":
            yield Beat("home", step, facts)


def _distance(effect: Effect) -> int:
    return abs(effect.after.front - effect.before.front)
