"""A listener who counts along with a tale is never contradicted, and all that is told is true."""

from collections import Counter
from random import Random

import pytest

from gravhund_cli import replay
from gravhund_cli.story import endings
from gravhund_cli.story.scenes import Scenes
from gravhund_cli.text.catalogue import entry
from tests.support.races import any_game, race
from tests.support.random_games import random_game

SKIPS = ("early", "soon", "later")
GROWS = ("hit", "hit_back", "grew", "passed_on")
CATCHES_UP = {"has_grown": 1, "has_grown_a_lot": 1, "has_shrunk": -1, "has_shrunk_to_none": -1}
MOVES = {"carried": -1, "hopped": -1, "carried_back": 1, "pushed_back": 1}
GIVES_THE_DISTANCE = ("chance", "so_near", "not_enough", "overshot", "bounced", "to_go")


def distances(rules, state):
    """Each dog's fields from its hind paws to the far side of the line."""
    goal = rules.board.length + 1
    dogs = {colour: state.dogs[colour] for colour in state.staying}
    return {c: max(goal - dog.front + rules.span(dog.pieces), 0) for c, dog in dogs.items()}


class Listener:
    """Knows the rules and the start, and after that only what the beats say.

    A length is remembered through the whole tale. A distance is `unsure` once the tale has
    skipped a roll, until it gives a new figure.
    """

    def __init__(self, game):
        self.pieces = {colour: dog.pieces for colour, dog in game.start.dogs.items()}
        self.to_go = distances(game.setup.rules, game.start)
        self.unsure = set()
        self.checked = Counter()

    def hear(self, scene):
        rollers = {beat.step.rolled.player for beat in scene if beat.effects}
        if not any("pips" in beat.facts for beat in scene):
            self.unsure |= rollers  # a dog that lands somewhere has moved
        for beat in scene:
            if beat.facts.get("when") in SKIPS:
                self.unsure |= self.to_go.keys()
            self.count_pieces(beat)
            self.count_fields(beat)
            self.check_gaps(beat)

    def count_pieces(self, beat):
        if beat.kind in CATCHES_UP:
            self.pieces[beat.dog] += CATCHES_UP[beat.kind] * beat.facts["change"]
            self.unsure.add(beat.dog)
        elif beat.kind in (*GROWS, "shrank"):
            self.resize(beat, beat.dog, self.pieces[beat.dog] + (1 if beat.kind in GROWS else -1))
            assert 0 <= self.pieces[beat.dog] <= beat.step.rules.max_pieces
        elif beat.kind in ("pushed_back", "hopped"):
            limit = beat.effects[0].before.pieces  # it can get no longer, or no shorter
            assert self.pieces[beat.dog] == limit
        elif beat.kind == "chain":
            self.unsure |= self.to_go.keys()
        elif beat.kind == "aside" and beat.step.event.type in ("adjusted", "joined"):
            if beat.step.event.type == "adjusted" or beat.dog not in self.pieces:
                self.pieces[beat.dog] = beat.step.after.dogs[beat.dog].pieces
            self.to_go[beat.dog] = distances(beat.step.rules, beat.step.after).get(beat.dog)
        elif beat.kind == "aside" and beat.step.event.type == "decided":
            was, now = beat.step.before.dogs, beat.step.after.dogs
            self.pieces |= {c: dog.pieces for c, dog in now.items() if dog.pieces != was[c].pieces}
            self.unsure |= self.to_go.keys()
        if "pieces" in beat.facts:
            assert beat.facts["pieces"] == self.pieces[beat.dog]
            self.checked["length"] += 1

    def resize(self, beat, dog, pieces):
        rules = beat.step.rules
        if rules.spans is None:
            self.to_go[dog] += pieces - self.pieces[dog]
        else:
            self.unsure.add(dog)
        self.pieces[dog] = pieces

    def count_fields(self, beat):
        kind, dog, facts = beat.kind, beat.dog, beat.facts
        if kind == "chance_again":  # no figure is said, so the last one must still hold
            self.unsure.discard(dog)
        if kind in ("overshot", "bounced", "miscounted", "by_rule"):
            self.unsure.add(dog)
        if kind in (*GIVES_THE_DISTANCE, "chance_again"):
            self.expect([dog], lambda: self.to_go[dog] == facts["fields"])
            self.to_go[dog] = facts["fields"]
            self.unsure.discard(dog)
        if "pips" in facts and kind not in ("stuck", "still_stuck"):
            self.to_go[dog] -= facts["pips"]
            if beat.step.arrival.kind in ("overshot", "bounced"):
                self.unsure.add(dog)
        elif kind in MOVES:
            self.to_go[dog] += MOVES[kind] * facts["fields"]
        elif "rule" in facts:
            for effect in beat.effects:
                self.count_own_rule(beat, effect)
        elif kind in ("wins", "home", "placed"):
            self.expect([dog], lambda: self.to_go[dog] <= 0)

    def check_gaps(self, beat):
        kind, dog, facts = beat.kind, beat.dog, beat.facts
        if kind == "far_behind":
            rival = facts["rival"]
            gap = max(self.to_go[dog], 0) - max(self.to_go[rival], 0)
            self.expect([dog, rival], lambda: gap == facts["fields"])
        elif kind in ("leads", "overtakes"):
            for rival in set(beat.step.after.racing) - {dog}:
                gap = self.to_go[rival] - self.to_go[dog]
                self.expect([dog, rival], lambda gap=gap: gap >= facts.get("fields", 1))

    def count_own_rule(self, beat, effect):
        """Counts with what the rule's clause says: pips, a length or a number of fields."""
        before, after, pips = effect.before, effect.after, beat.step.rolled.pips
        if effect.kind == "stayed":
            self.to_go[effect.dog] += pips
        elif effect.kind == "pips_added":
            self.to_go[effect.dog] -= effect.own_rule.pips_added_to(pips)
        elif after.pieces != before.pieces:
            assert (after.pieces > self.pieces[effect.dog]) == (after.pieces > before.pieces)
            self.resize(beat, effect.dog, after.pieces)
        else:
            self.to_go[effect.dog] -= after.front - before.front

    def expect(self, dogs, holds):
        if self.unsure.isdisjoint(dogs):
            assert holds()
            self.checked["distance"] += 1


def follow(game):
    listener = Listener(game)
    for scene in Scenes(game).told:
        listener.hear(scene)
    return listener.checked


class Truth:
    """The game's states, at one beat."""

    def __init__(self, game, beat):
        self.game, self.step, self.rules, self.dog = game, beat.step, beat.step.rules, beat.dog
        self.__dict__ |= beat.facts
        self.steps = game.steps[: game.steps.index(beat.step) + 1]
        self.before = distances(self.rules, self.step.before)
        self.after = distances(self.rules, self.step.after)

    def did(self, *kinds):
        return [e for e in self.step.effects if e.dog == self.dog and e.kind in kinds]

    def earlier(self):
        return [e for step in self.steps[:-1] for e in step.effects if e.dog == self.dog]

    def own_rolls(self):
        return [s for s in self.steps if s.event.type == "rolled" and s.rolled.player == self.dog]

    def streak(self, holds, rolls):
        return next((n for n, step in enumerate(reversed(rolls)) if not holds(step)), len(rolls))

    def tries(self):
        return 1 + self.streak(lambda s: s.arrival.kind == "waited", self.own_rolls()[:-1])

    def moved_by(self, kind, fields):
        return any(e.after.front - e.before.front == fields for e in self.did(kind))

    def had(self):
        return self.step.before.dogs[self.dog].pieces

    def has(self):
        return any(e.after.pieces == self.pieces for e in self.did("grew", "shrank"))

    def lead(self):
        return min(n for dog, n in self.after.items() if dog != self.dog) - self.after[self.dog]

    def is_hit(self):
        return self.did("grew") and self.lander == self.step.rolled.player != self.dog

    def arrives_at(self):
        dog = self.step.arrival.after
        return self.rules.board.length + 1 - dog.front + self.rules.span(dog.pieces)

    def is_at_the_thing(self):
        return self.rules.special_on(self.step.arrival.after.front).name == self.thing

    def gaps(self):
        """How far the dog was behind the leader, at the start and after each step."""
        each = [distances(self.game.setup.rules, self.game.start)]
        each += [distances(step.rules, step.after) for step in self.steps]
        return [left[self.dog] - min(left.values()) for left in each if self.dog in left]

    def is_the_longest(self):
        dogs = self.step.after.dogs
        return [c for c in dogs if dogs[c].pieces >= dogs[self.dog].pieces] == [self.dog]

    def is_second(self):
        others = [n for dog, n in self.after.items() if dog != self.dog]
        return self.after[self.rival] == self.fields == min(others)


def for_each(kinds, check):
    return dict.fromkeys(kinds.split(), check)


BEATS = {
    **for_each("rolls trot", lambda t: t.step.rolled.player == t.dog),
    "dash": lambda t: t.pips >= 5 and t.moved_by("moved", t.pips),
    "crawl": lambda t: t.pips <= 2 and t.moved_by("moved", t.pips),
    "in_a_row": lambda t: t.times == t.streak(lambda s: s.rolled.pips == t.pips, t.own_rolls()),
    "beside": lambda t: t.step.before.dogs[t.rival].front == t.step.arrival.after.front,
    "was_first": lambda t: t.before[t.dog] == min(t.before[c] for c in t.step.before.racing),
    "was_last": lambda t: t.before[t.dog] == max(t.before[c] for c in t.step.before.racing),
    "lands": lambda t: t.step.arrival.after.front == t.field,
    "miscounted": lambda t: t.step.rolled.landed is not None,
    "again": lambda t: t.face == t.step.rolled.pips in t.rules.roll_again_on,
    **for_each("stuck still_stuck", lambda t: t.did("waited") and t.times == t.tries()),
    **for_each(
        "out out_at_last", lambda t: t.step.before.dogs[t.dog].front == 0 and t.times == t.tries()
    ),
    **for_each("hit hit_back", lambda t: t.is_hit() and t.did("grew")[0].paw == t.dog),
    "passed_on": lambda t: t.is_hit() and t.did("grew")[0].paw not in t.step.before.racing,
    "grew": lambda t: t.did("grew") and t.did("grew")[0].paw != t.dog == t.step.rolled.player,
    "shrank": lambda t: t.did("shrank")[0].paw == t.dog,
    "pushed_back": lambda t: t.moved_by("stepped_back", -t.fields),
    "hopped": lambda t: t.moved_by("stepped_forward", 1),
    "chain": lambda t: any(effect.kind == "stepped_back" for effect in t.step.effects),
    "carried": lambda t: t.is_at_the_thing() and t.moved_by("carried", t.fields),
    "carried_back": lambda t: t.is_at_the_thing() and t.moved_by("carried", -t.fields),
    "delayed": lambda t: t.is_at_the_thing() and t.did("misses_turns"),
    "bonus": lambda t: t.is_at_the_thing() and t.did("rolls_again"),
    "not_again": lambda t: t.is_at_the_thing() and 1 < t.times <= len(t.own_rolls()),
    **for_each(
        "rule rule_again",
        lambda t: t.times == sum(any(e.name == t.rule for e in s.effects) for s in t.steps),
    ),
    **for_each(" ".join(CATCHES_UP), lambda t: t.pieces == t.had() or t.has()),
    "level": lambda t: t.dogs == [c for c, n in t.after.items() if n == min(t.after.values())],
    "by_rule": lambda t: t.step.table_rule and t.step.arrival.after.front == t.front,
    "reminder": lambda t: any(e.name == t.name for e in t.did("reminded")),
    **for_each("lesson longer long shorter", Truth.has),
    "bare": lambda t: t.has() and t.pieces == 0,
    "full": lambda t: t.has() and (t.pieces == t.rules.max_pieces or t.rules.spans),
    "tail_at_home": lambda t: t.did("grew")[0].after.front <= t.rules.span(t.pieces),
    "leads": lambda t: t.lead() == t.fields > 0,
    "overtakes": lambda t: t.lead() > 0 and t.before[t.rival] <= t.before[t.dog],
    "far_behind": lambda t: t.after[t.dog] - t.after[t.rival] == t.fields,
    **for_each("chance chance_again", lambda t: t.before[t.dog] == t.fields),
    **for_each("so_near not_enough overshot bounced", lambda t: t.arrives_at() == t.fields),
    "to_go": lambda t: t.after[t.dog] == t.fields,
    **for_each("wins wins_the_round", lambda t: t.game.winner == t.dog),
    "home": lambda t: t.after[t.dog] == 0,
    "placed": lambda t: t.game.places[t.place - 1] == t.dog,
}
WINS = {
    "comeback": lambda t: t.fields == max(t.gaps()),
    "close": lambda t: t.is_second() and t.fields <= 2,
    "walkover": lambda t: max(t.gaps()) == 0,
    "late_starter": lambda t: sum(s.arrival.kind == "waited" for s in t.own_rolls()) >= 3,
    "long_winner": Truth.is_the_longest,
    "bare_winner": lambda t: t.step.after.dogs[t.dog].pieces == 0,
    "far_ahead": lambda t: t.is_second() and t.fields >= 8,
}
FAREWELLS = {
    "at_home": lambda t: t.step.after.dogs[t.dog].front == 0,
    "close": lambda t: t.after[t.dog] <= 2,
    "longest": Truth.is_the_longest,
    "last": lambda t: t.after[t.dog] == max(t.after.values()),
    "other": lambda t: t.dog != t.game.winner,
}
CHECKS = {"beats": BEATS, "wins": WINS, "farewells": FAREWELLS}


def claims(game):
    """Yields each beat of the tale that has words of its own, and the table that has them."""
    scenes = Scenes(game)
    yield from (("beats", b) for scene in scenes.told for b in scene if b.kind != "aside")
    if game.winner and (win := endings.kind_of_win(game, scenes, game.winner)).kind != "plain":
        yield "wins", win
    if game.status == "finished" and (farewell := endings.farewell(game, scenes)):
        yield "farewells", farewell


@pytest.fixture(scope="module")
def games():
    house_rules = ["standard", "madskaal", "tre-forsoeg", "slaa-hjem", "medvind", "byt-plads"]
    rare = [1319, 1667, 1679, 2286, 2362]  # a miscount at the line; furthest behind after one roll
    return [
        *map(any_game, [*range(240), *rare]),
        *(replay(random_game(Random(n), format_3=True).log()) for n in [*range(150), *rare]),
        *(race(seed, house_rules[seed % len(house_rules)]) for seed in range(180)),
    ]


@pytest.mark.slow
def test_a_listener_who_counts_along_is_never_contradicted(games):
    checked = sum(map(follow, games), Counter())
    assert checked["length"] > 700
    assert checked["distance"] > 1000


@pytest.mark.slow
def test_every_fact_is_true(games):
    checked = set()
    for number, game in enumerate(games):
        for table, beat in claims(game):
            assert CHECKS[table][beat.kind](Truth(game, beat)), (number, beat.kind, beat.facts)
            checked.add((table, beat.kind))
    unmet = {(table, kind) for table in CHECKS for kind in entry("da", f"tale.{table}")} - checked
    assert unmet <= {("beats", "miscounted"), ("beats", "by_rule")}  # these are rare


@pytest.mark.slow
def test_every_dog_that_rolls_and_every_house_rule_that_acts_is_told_of(games):
    for number, game in enumerate(games):
        beats = [beat for scene in Scenes(game).told for beat in scene]
        effects = [effect for step in game.rolls for effect in step.effects]
        assert {step.rolled.player for step in game.rolls} <= {b.dog for b in beats}, number
        named = {b.facts.get("rule") or b.facts.get("name") for b in beats}
        assert {e.name for e in effects if e.name} <= named, number
        things = {
            step.rules.special_on(step.arrival.after.front).name
            for step in game.rolls
            if any("specials" in e.decided_by and e.kind != "not_carried" for e in step.effects)
        }
        assert things <= {beat.facts.get("thing") for beat in beats}, number


def last_leaders_named(game):
    """Who the tale last said was in front, before the step that won."""
    won = next(step for step in game.steps if step.after.winner)
    beats = [b for scene in Scenes(game).told for b in scene if b.step.event.seq < won.event.seq]
    for beat in reversed(beats):
        if beat.kind in ("leads", "overtakes", "level"):
            return beat.facts.get("dogs", [beat.dog])
        if beat.kind == "far_behind":
            return [beat.facts["rival"]]
    return None


@pytest.mark.slow
def test_the_last_leader_named_before_the_win_is_the_true_one(games):
    checked = 0
    for number, game in enumerate(games):
        won = next((step for step in game.steps if step.after.winner), None)
        if game.winner and won.roll > 1 and len(won.before.racing) > 1 and not won.before.places:
            left = distances(won.rules, won.before)
            leaders = [dog for dog, fields in left.items() if fields == min(left.values())]
            assert last_leaders_named(game) == leaders, number
            checked += 1
    assert checked > 300
