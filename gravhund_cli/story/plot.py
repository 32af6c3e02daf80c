"""What happened in a game and how much it matters, as data apart from any wording."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gravhund_cli.engine import play
from gravhund_cli.engine.state import CHANGES, Effect
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log import events
from gravhund_cli.story import highlights

# The weights of beats: how much each matters.
DULL, NOTABLE, STRIKING, ESSENTIAL = 1, 4, 7, 10
A_COMEBACK = 4
"""The fewest fields that a winner must have been behind for the win to be a comeback."""
LEAD_KINDS = ("level", "keeps_lead", "takes_lead", "leads", "leads_again")
"""The kinds of beat that say who leads."""
AFTERTHOUGHTS = ("full", "set_back", "tail_at_home")
"""The kinds of beat that follow from the beat before them, and are told once of a dog."""
_LAST_CHANCES = 3
_LAST_ASIDES = 4


class Beat(NamedTuple):
    """One true thing to tell about a step."""

    kind: str
    weight: int
    step: Step
    facts: dict[str, Any]


def beats(game: Game) -> list[Beat]:
    """Returns all that a tale could tell of the game, in the order in which it happened."""
    race = highlights.race_for_the_win(game)
    rolls = [step for step in race if isinstance(step.event, events.Rolled)]
    asides = [step for step in game.steps if _is_an_aside(step.event)]
    ordinary = [*_roll_beats(rolls), *_quiet_spells(game, rolls), *_landings(rolls)]
    found = [
        *(beat for beat in ordinary if not any(effect.name for effect in beat.step.effects)),
        *_own_rule_beats(rolls),
        *(Beat("aside", ESSENTIAL, step, {}) for step in asides[-_LAST_ASIDES:]),
        *_leads(game, rolls),
        *_homecomings(game),
    ]
    low = highlights.comeback(race, game.winner) if game.winner else None
    if low and low.size >= A_COMEBACK:
        found.append(Beat("far_behind", ESSENTIAL, low.step, {"dog": low.dog, "fields": low.size}))
    last = {(beat.kind, beat.facts["dog"]): beat for beat in found if beat.kind in AFTERTHOUGHTS}
    found = [b for b in found if b.kind not in AFTERTHOUGHTS or last[b.kind, b.facts["dog"]] is b]
    return sorted(found, key=lambda beat: beat.step.event.seq)


def ends_a_round(game: Game, step: Step) -> bool:
    """Whether the step passes the turn back to the first player, with no dog home yet.

    Only then is the lead worth telling: within a round it passes to whoever has just rolled.
    """
    return step.after.turn == game.setup.first != step.before.turn and not step.after.places


def leaders_and_gap(step: Step) -> tuple[list[str], int]:
    """Returns who leads after the step, and by how many fields."""
    left = highlights.to_go(step)
    best, second, *_ = [*sorted(left.values()), 0, 0]
    return [dog for dog, fields in left.items() if fields == best], max(second - best, 0)


def _is_an_aside(event: events.Event) -> bool:
    """Whether it is no turn, and yet matters enough to interrupt the tale."""
    is_other_play = event.traits.is_play and not isinstance(event, events.Turn)
    return is_other_play or isinstance(event, events.Ruled)


def _own_rule_beats(rolls: Sequence[Step]) -> Iterator[Beat]:
    """Yields a beat for the first roll on which each own rule acted."""
    seen: set[str] = set()
    for step in rolls:
        names = {effect.name for effect in step.effects if effect.name}
        if names - seen:
            yield Beat("own_rule", ESSENTIAL, step, {})
        seen |= names


def _roll_beats(rolls: Sequence[Step]) -> Iterator[Beat]:
    """Yields beats about the rolls themselves, apart from what the dogs landed on."""
    chances = {step.roll for step in rolls if _could_get_home(step)}
    last_chances = sorted(chances)[-_LAST_CHANCES:]
    run_ups = set(_rolls_just_before(last_chances, rolls))
    runs: dict[str, list[int]] = {}
    paces = {"trot"}
    waits: Counter[str] = Counter()
    last_waits = {step.rolled.player: step for step in rolls if step.arrival.kind == "waited"}
    for step in rolls:
        dog, pips, arrival = step.rolled.player, step.rolled.pips, step.arrival
        runs[dog] = [*runs[dog], pips] if pips in runs.get(dog, ()) else [pips]
        times = len(runs[dog])
        if arrival.kind == "waited":
            waits[dog] += 1
        facts = {"dog": dog, "pips": pips}
        if step.roll in last_chances:
            yield from _chance_beats(step, facts)
        elif arrival.kind == "waited":
            yield _waiting_beat(step, facts, waits[dog], step is last_waits[dog])
        elif step is rolls[0]:
            yield Beat("first_roll", ESSENTIAL, step, facts)
        elif _could_get_home(step) and pips > _to_go_before(step) and _to_go_after(step) > 0:
            yield Beat("overshoots", STRIKING + 1, step, facts | {"fields": _to_go_after(step)})
        elif times > 1:
            weight = NOTABLE if times > 2 or pips in (1, max(step.rules.die)) else DULL + 1
            yield Beat("same_again", weight, step, facts | {"times": times})
        elif arrival.after.front - arrival.before.front == pips:
            pace = _pace(pips)
            weight = DULL if pace in paces else NOTABLE + 1
            yield Beat(pace, STRIKING + 2 if step.roll in run_ups else weight, step, facts)
            paces.add(pace)


def _pace(pips: int) -> str:
    if pips > 4:
        return "dash"
    return "trot" if pips > 2 else "crawl"


def _rolls_just_before(numbers: Sequence[int], rolls: Sequence[Step]) -> Iterator[int]:
    """Yields the number of the same player's previous roll, for each of those rolls."""
    latest: dict[str, int] = {}
    for step in rolls:
        if step.roll in numbers:
            yield latest.get(step.rolled.player, 0)
        latest[step.rolled.player] = step.roll


def _waiting_beat(step: Step, facts: dict[str, Any], times: int, is_the_last: bool) -> Beat:
    """Returns the beat for a roll that did not get a dog out of the doghouse."""
    if is_the_last and times > 2:
        return Beat("still_stuck", STRIKING + 2, step, facts | {"times": times})
    if step.roll == 1:
        weight = ESSENTIAL
    elif times == 1:
        weight = NOTABLE + 1
    else:
        weight = DULL + 1
    return Beat("stuck", weight, step, facts)


def _to_go_before(step: Step) -> int:
    return play.fields_to_go(step.rules, step.arrival.before)


def _to_go_after(step: Step) -> int:
    return play.fields_to_go(step.rules, step.arrival.after)


def _could_get_home(step: Step) -> bool:
    """Whether the die's highest face would have reached home from where the dog stood."""
    is_counted = step.rolled.landed is None and step.arrival.kind != "waited"
    return is_counted and _to_go_before(step) <= max(step.rules.die)


def _chance_beats(step: Step, facts: dict[str, Any]) -> Iterator[Beat]:
    """Yields a beat for a roll that could get a dog home, and another if it did not."""
    needed, left = _to_go_before(step), _to_go_after(step)
    yield Beat("chance", ESSENTIAL, step, facts | {"fields": needed})
    if left > 0:
        if facts["pips"] > needed:
            kind = "too_much"
        elif left == 1:
            kind = "so_near"
        else:
            kind = "not_enough"
        yield Beat(kind, ESSENTIAL, step, facts | {"fields": left})


def _quiet_spells(game: Game, rolls: Sequence[Step]) -> Iterator[Beat]:
    """Yields a beat for each run of three or more rolls in which dogs only moved."""
    later = {step.event.seq for step in rolls[1:]}

    def is_quiet(step: Step) -> bool:
        changes = [effect.kind for effect in step.effects if effect.kind in CHANGES]
        return step.event.seq in later and changes == ["moved"] and not _could_get_home(step)

    told = (
        step
        for step in game.steps
        if isinstance(step.event, events.Rolled) or _is_an_aside(step.event)
    )
    for quiet, steps in groupby(told, is_quiet):
        spell = list(steps)
        if quiet and len(spell) > 2:
            yield Beat("quiet", NOTABLE, spell[0], {"rolls": len(spell)})


def _landings(rolls: Sequence[Step]) -> Iterator[Beat]:
    """Yields beats for what paw prints and special fields did. Hits in a row on one dog are one
    beat."""
    grown: Counter[str] = Counter()
    last_hit_by: dict[str | None, str | None] = {}
    has_hit_back = False
    for victim, steps in groupby(rolls, _victim):
        run = list(steps)
        for step, effect in [(each, effect) for each in run for effect in each.abridged[1:]]:
            if isinstance(effect, int):
                continue
            dog = effect.dog
            facts = {"dog": dog, "pieces": effect.after.pieces}
            if effect.kind != "grew":
                yield from _other_landing(step, effect, facts)
                continue
            grown[dog] += 1
            hit = facts | {"lander": effect.lander, "times": grown[dog]}
            weight = _weight_of_growing(grown, dog)
            is_back = last_hit_by.get(effect.lander) == dog and not has_hit_back
            last_hit_by[dog] = effect.lander if victim else None
            if not victim:
                yield Beat("grew", weight, step, hit)
            elif step is not run[-1]:
                continue
            elif len(run) > 1:
                yield Beat("hit_running", STRIKING, step, hit | {"times": len(run)})
            elif is_back:
                has_hit_back = True
                yield Beat("hit_back", NOTABLE + 1, step, hit)
            else:
                yield Beat("hit_again" if grown[dog] > 1 else "hit", weight, step, hit)
            yield from _what_growing_did(step, effect, facts)


def _weight_of_growing(grown: Counter[str], dog: str) -> int:
    """Returns most for the game's first growth, and more for a dog's third and fifth."""
    if grown.total() == 1:
        return STRIKING
    return NOTABLE + 1 if grown[dog] in (3, 5) else NOTABLE - 1


def _victim(step: Step) -> str | None:
    """Returns the dog that grew because the roller's stepped on its colour, if any."""
    hits = (e for e in step.effects[1:2] if e.kind == "grew" and e.lander != e.dog == e.paw)
    return next((effect.dog for effect in hits), None)


def _what_growing_did(step: Step, effect: Effect, facts: dict[str, Any]) -> Iterator[Beat]:
    """Yields a beat if growing made a dog full length, set it back near the line, or left its tail
    at home."""
    rules = step.rules
    dog = step.after.dogs[effect.dog]
    if not play.can_be_built(rules, dog.pieces + 1):
        yield Beat("full", STRIKING, step, facts)
    elif play.fields_to_go(rules, effect.before) <= max(rules.die) and dog == effect.after:
        yield Beat("set_back", STRIKING, step, facts | {"fields": play.fields_to_go(rules, dog)})
    elif play.hind(rules, dog) <= 0 < dog.front and dog.pieces > 3:
        yield Beat("tail_at_home", NOTABLE + 1, step, facts)


def _other_landing(step: Step, effect: Effect, facts: dict[str, Any]) -> Iterator[Beat]:
    """Yields a beat for an effect other than growing, if it is worth telling."""
    moved = effect.after.front - effect.before.front
    special = step.rules.special_on(step.arrival.after.front)
    facts = facts | {"fields": abs(moved), "special": special.name if special else None}
    match effect.kind:
        case "shrank":
            yield Beat("shrank" if effect.after.pieces else "bare", NOTABLE, step, facts)
        case "stepped_back":
            yield Beat("pushed_back", NOTABLE + 1, step, facts)
        case "carried":
            yield Beat("carried" if moved > 0 else "carried_back", NOTABLE, step, facts)
        case "misses_turns":
            yield Beat("delayed", NOTABLE, step, facts)


def _leads(game: Game, rolls: Sequence[Step]) -> Iterator[Beat]:
    """Yields a beat on who leads at the end of each round."""
    was: list[str] = []
    last_alone = None
    for step in (s for s in rolls if ends_a_round(game, s) and len(s.after.racing) > 1):
        if not any(dog.front for dog in step.after.dogs.values()):
            continue
        leaders, gap = leaders_and_gap(step)
        facts = {"dog": leaders[0], "fields": gap}
        if len(leaders) > 1:
            yield Beat("level", NOTABLE if leaders == was else NOTABLE + 1, step, {"dogs": leaders})
        elif leaders[0] == last_alone:
            yield Beat("keeps_lead" if leaders == was else "leads_again", NOTABLE, step, facts)
        elif len(was) == 1 and was[0] in step.after.racing:
            yield Beat("takes_lead", STRIKING + 1, step, facts | {"rival": was[0]})
        else:
            yield Beat("leads", STRIKING + 1, step, facts)
        was = leaders
        if len(leaders) == 1:
            last_alone = leaders[0]


def _homecomings(game: Game) -> Iterator[Beat]:
    """Yields a beat for each dog that gets home or wins."""
    for step in game.steps:
        for effect in (e for e in step.effects if e.kind in ("won", "came_home")):
            if effect.kind == "won":
                kind = "wins_the_round" if effect.decided_by else "wins"
            else:
                kind = "placed" if step.before.winner else "home"
            facts = {"dog": effect.dog, "place": len(step.after.places)}
            yield Beat(kind, ESSENTIAL, step, facts)
