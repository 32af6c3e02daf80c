"""Every fact that a tale is given is checked against what `replay --json` prints."""

import re
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from gravhund_cli import LANGUAGES, narrate, replay
from gravhund_cli.render.json import replay_json
from gravhund_cli.story import endings, plot
from gravhund_cli.text.catalogue import entry, topic
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.random_games import random_game
from tests.support.running import ok


class Seen:
    """A game from its JSON alone, at one roll."""

    def __init__(self, game, roll):
        self.game, self.all = game, replay_json(game)
        self.steps = [step for step in self.all["steps"] if step["roll"] <= roll]
        self.now = self.steps[-1] if self.steps else None

    def to_go(self, dog, step=None):
        return max(self.game.rules.board.length + 1 - (step or self.now)["dogs"][dog]["hind"], 0)

    def gaps(self, step=None):
        step = step or self.now
        left = self.game.roll(step["roll"]).after.race.left
        return {dog: self.to_go(dog, step) for dog in step["dogs"] if dog not in left}

    def leaders(self, step=None):
        gaps = self.gaps(step)
        return [dog for dog in gaps if gaps[dog] == min(gaps.values())]

    def leads_by(self, dog, fields):
        return (
            self.leaders() == [dog] and sorted(self.gaps().values())[1] == self.to_go(dog) + fields
        )

    def has_led(self, dog):
        return any(self.leaders(step) == [dog] for step in self.steps[:-1])

    def did(self, kind, dog, step=None):
        effects = (step or self.now)["effects"] + (step or self.now)["reasons"]
        return sum((effect["kind"], effect["dog"]) == (kind, dog) for effect in effects)

    def rolled(self, dog, pips):
        return (self.now["player"], self.now["pips"]) == (dog, pips)

    def growths(self, dog):
        return sum(self.did("grew", dog, step) for step in self.steps)

    def is_hit(self, dog, lander, pieces, step=None):
        step = step or self.now
        field = step["dogs"][step["player"]]["front"]
        is_carried = self.did("carried", step["player"], step)
        is_its_colour = (
            is_carried or self.game.roll(step["roll"]).rules.board.paw(step["player"], field) == dog
        )
        is_so = lander in (None, step["player"]) and pieces in (None, step["dogs"][dog]["pieces"])
        return is_so and is_its_colour and step["player"] != dog and self.did("grew", dog, step)

    def needed(self, dog):
        before = self.game.roll(self.now["roll"]).before.dogs[dog]
        return self.game.rules.board.length + 1 - before.front + self.game.rules.span(before.pieces)

    def own(self, dog):
        return [step for step in self.steps if step["player"] == dog]


def moved(s, f):
    return s.rolled(f.dog, f.pips) and s.did("moved", f.dog)


def hit(s, f):
    return s.is_hit(f.dog, f.lander, f.pieces) and s.growths(f.dog) == f.times


def short(s, f):
    return f.pips < s.needed(f.dog) == f.pips + f.fields


def overshot(s, f):
    (arrival, *_) = s.game.roll(s.now["roll"]).effects
    hind = arrival.after.front - s.game.rules.span(arrival.after.pieces)
    is_so = s.rolled(f.dog, f.pips) and hind + f.fields == s.game.rules.board.length + 1
    return is_so and (s.did("overshot", f.dog) or s.did("bounced", f.dog))


def pieces(s, f):
    return s.now["dogs"][f.dog]["pieces"]


def behind(s, dog, step):
    return s.to_go(dog, step) - min(s.gaps(step).values())


TOLD_AS_IN_THE_STORY = ("aside", "own_rule")
TRUE_IF = {
    "first_roll": lambda s, f: len(s.steps) == 1 and s.rolled(f.dog, f.pips),
    "dash": lambda s, f: moved(s, f) and f.pips >= 5,
    "trot": moved,
    "crawl": lambda s, f: moved(s, f) and f.pips <= 2,
    "same_again": lambda s, f: (
        [x["pips"] == f.pips for x in s.own(f.dog)[-f.times - 1 :]][::-1]
        in ([True] * f.times, [True] * f.times + [False])
    ),
    "stuck": lambda s, f: s.rolled(f.dog, f.pips) and s.did("waited", f.dog),
    "still_stuck": lambda s, f: (
        s.did("waited", f.dog) and sum(s.did("waited", f.dog, x) for x in s.steps) == f.times
    ),
    "quiet": lambda s, f: (
        [[e["kind"] for e in x["effects"]] for x in s.all["steps"][len(s.steps) - 1 :][: f.rolls]]
        == [["moved"]] * f.rolls
    ),
    "hit": hit,
    "hit_again": lambda s, f: hit(s, f) and f.times > 1,
    "hit_running": lambda s, f: (
        pieces(s, f) == f.pieces
        and all(s.is_hit(f.dog, None, None, step) for step in s.steps[-f.times :])
    ),
    "hit_back": lambda s, f: (
        hit(s, f) and [x["player"] for x in s.steps if s.did("grew", f.lander, x)][-1] == f.dog
    ),
    "grew": lambda s, f: (
        s.did("grew", f.dog) and (pieces(s, f), s.growths(f.dog)) == (f.pieces, f.times)
    ),
    "full": lambda s, f: pieces(s, f) == s.game.rules.max_pieces,
    "set_back": lambda s, f: s.did("grew", f.dog) and s.to_go(f.dog) == f.fields,
    "tail_at_home": lambda s, f: s.now["dogs"][f.dog]["hind"] <= 0 < s.now["dogs"][f.dog]["front"],
    "pushed_back": lambda s, f: (
        s.did("stepped_back", f.dog) and 0 < f.fields <= s.game.roll(s.now["roll"]).rules.step_back
    ),
    "shrank": lambda s, f: s.did("shrank", f.dog) and pieces(s, f) == f.pieces > 0,
    "bare": lambda s, f: s.did("shrank", f.dog) and pieces(s, f) == 0,
    "carried": lambda s, f: s.did("carried", f.dog) and f.special,
    "carried_back": lambda s, f: s.did("carried", f.dog) and f.special,
    "delayed": lambda s, f: s.did("misses_turns", f.dog) and f.special,
    "leads": lambda s, f: s.leads_by(f.dog, f.fields),
    "keeps_lead": lambda s, f: s.leads_by(f.dog, f.fields) and s.has_led(f.dog),
    "leads_again": lambda s, f: s.leads_by(f.dog, f.fields) and s.has_led(f.dog),
    "takes_lead": lambda s, f: s.leads_by(f.dog, f.fields) and s.has_led(f.rival),
    "level": lambda s, f: s.leaders() == f.dogs,
    "far_behind": lambda s, f: behind(s, f.dog, s.now) == f.fields,
    "chance": lambda s, f: (
        s.rolled(f.dog, f.pips) and s.needed(f.dog) == f.fields <= max(s.game.rules.die)
    ),
    "so_near": lambda s, f: short(s, f) and f.fields == 1,
    "not_enough": short,
    "too_much": overshot,
    "overshoots": overshot,
    "wins": lambda s, f: s.all["winner"] == f.dog,
    "wins_the_round": lambda s, f: s.all["winner"] == f.dog,
    "home": lambda s, f: f.dog in s.game.state.race.home,
    "placed": lambda s, f: s.all["places"][f.place - 1] == f.dog,
}
TRUE_OF_THE_WIN = {
    "comeback": lambda s, f: f.fields in [behind(s, f.dog, step) for step in s.own(f.dog)],
    "close": lambda s, f: s.to_go(f.rival) == f.fields <= 2,
    "walkover": lambda s, f: all(
        s.leaders(step) == [f.dog]
        for step, following in zip(s.steps, s.steps[1:], strict=False)
        if following["player"] == s.steps[0]["player"] != step["player"]
    ),
    "long_winner": lambda s, f: pieces(s, f) == f.pieces,
    "far_ahead": lambda s, f: sorted(s.gaps().values())[1] == f.fields,
    "bare_winner": lambda s, f: pieces(s, f) == 0,
    "plain": lambda s, f: len(s.own(f.dog)) == f.rolls,
}


def is_last(s, dog):
    places = s.all["places"]
    others = s.gaps({"roll": s.now["roll"], "dogs": s.all["dogs"]})
    racing = s.game.state.racing
    return others[dog] == max(map(others.get, racing)) if racing else dog == places[-1]


TRUE_OF_THE_LAST = {
    "longest": lambda s, f: (
        is_last(s, f.dog)
        and [c for c, d in s.all["dogs"].items() if d["pieces"] >= f.pieces] == [f.dog]
    ),
    "unlucky": lambda s, f: is_last(s, f.dog) and s.growths(f.dog) == f.times,
    "plain": lambda s, f: is_last(s, f.dog),
    "several": lambda s, f: all(is_last(s, dog) for dog in f.dogs),
}


def any_game(seed):
    random = Random(seed)
    if seed % 3 == 2:
        return replay(logs.log(*random_evening(random, legal=True)))
    return replay(random_game(random, unknown=seed % 7 == 0, format_2=seed % 3 == 1).log())


def claims(game):
    yield from (
        (beat, TRUE_IF) for beat in plot.beats(game) if beat.kind not in TOLD_AS_IN_THE_STORY
    )
    wins = list(endings.kinds_of_win(game, game.winner)) if game.winner else []
    if wins and wins[0].step.event.type == "rolled":  # else the JSON has no step for it
        yield from ((beat, TRUE_OF_THE_WIN) for beat in wins)
        last = game.status == "finished" and endings.who_came_last(game)
        if last and all(s.event.type != "joined" for s in game.steps):
            yield last, TRUE_OF_THE_LAST


def test_every_fact_is_true():
    checked = set()
    for seed in range(450):
        game = any_game(seed) if seed < 400 else ordinary(seed)
        for beat, checks in claims(game):
            facts = type("Facts", (), beat.facts)
            assert checks[beat.kind](Seen(game, beat.step.roll), facts), (
                seed,
                beat.kind,
                beat.facts,
            )
            checked.add(checks[beat.kind])
    assert checked == {*TRUE_IF.values(), *TRUE_OF_THE_WIN.values(), *TRUE_OF_THE_LAST.values()}


def test_every_kind_that_has_words_has_a_check():
    assert (
        entry("da", "tale.beats").keys() - {*TOLD_AS_IN_THE_STORY, "hit_so_far"} == TRUE_IF.keys()
    )
    assert entry("da", "tale.endings").keys() == TRUE_OF_THE_WIN.keys()
    assert entry("da", "tale.last").keys() == TRUE_OF_THE_LAST.keys()


def sentences(tale):
    return re.split(r"(?<=[.!?])\s+|\n\n", tale.strip())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_game_is_told_to_its_true_end(lang):
    has_won = {"da": r"(\w+)(?: har)? vundet(?:!|\.| løbet|, men)", "en": r"(\w+) has won"}[lang]
    for seed in range(300):
        game = any_game(seed)
        tale = narrate(game, style="tale", lang=lang)
        named = set(re.findall(has_won, tale)) - {"har"}
        assert named == ({game.names[game.winner]} if game.winner else set()), seed
        assert len(sentences(tale)) == len(set(sentences(tale))), seed
        assert bool(re.search("foreløbig|provisional", tale)) == game.provisional


def ordinary(seed):
    random, names = Random(seed), " ".join(f"--player {name}" for name in logs.NAMES)
    ok(f"new {seed}.jsonl {names}")
    events = [logs.header(replay(f"{seed}.jsonl").rules.to_json(), logs.COLOURS)]
    while (game := replay(logs.log(*events))).turn:
        events.append(logs.rolled(game.turn, random.randint(1, 6)))
    return game


def test_ordinary_tales_have_the_right_length_and_little_in_common():
    games = [ordinary(seed) for seed in range(30)]
    for lang in LANGUAGES:
        tales = [narrate(game, style="tale", lang=lang) for game in games]
        assert tales[0] == narrate(games[0], style="tale", lang=lang)
        assert all(250 <= len(tale.split()) <= 550 for tale in tales)
        for ten in (tales[:10], tales[10:20], tales[20:]):
            pairs = combinations([set(sentences(tale)) for tale in ten], 2)
            assert mean(len(a & b) / min(len(a), len(b)) for a, b in pairs) <= 0.08


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_game_of_two_has_no_crowd_and_still_has_words_for_everything(lang):
    def lists(table):
        for value in table.values():
            yield from lists(value) if isinstance(value, dict) else [value]

    crowd = re.compile("|".join(entry(lang, "tale.of_a_crowd")), re.IGNORECASE)
    catalogue = topic(lang, "tale") | {"of_a_crowd": [""], "colours": [""]}
    assert not [ways for ways in lists(catalogue) if all(map(crowd.search, ways))]
    pairs = [game for game in map(any_game, range(150)) if len(game.dogs) == 2]
    tales = [narrate(game, style="tale", lang=lang) for game in pairs]
    assert len(tales) > 20
    assert not re.findall("(?i)de andre(?! hunde)|ingen andre|the others", " ".join(tales))
