"""A game as a children's author would tell it: what mattered, in words that vary by the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import pairwise
from typing import Any

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import statement
from gravhund_cli.engine.rules import PUBLISHED
from gravhund_cli.game.game import Game
from gravhund_cli.story import endings
from gravhund_cli.story.beats import SPECIALS, Beat
from gravhund_cli.story.scenes import Scenes
from gravhund_cli.text import story
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.effects import own_rule_clauses
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.story import Passage
from gravhund_cli.text.voice import Voice

_PARAGRAPH = 30
"""A new scene begins a paragraph once the last has this many words."""


def tale(voice: Voice, game: Game) -> Iterator[Passage]:
    """Tells a game as a title, an opening, the scenes that mattered, and an ending."""
    voice = replace(voice, aloud=True)
    teller, scenes = _Teller(voice, game), Scenes(game)
    is_won = game.winner and not (game.provisional or game.is_decided)
    win = endings.kind_of_win(game, scenes, game.winner) if game.winner and is_won else None
    if win:
        yield Passage("title", teller.beat(endings.title(scenes, win), "titles"))
    else:
        yield Passage("title", teller.say("titles.open", dogs=list(game.setup.names)))
    opening = " ".join(_opening(teller, voice.during(0), game, scenes))
    middle = list(_paragraphs(_told_scenes(teller, scenes, win)))
    for text in (opening, *middle, " ".join(_ending(teller, voice, game, scenes))):
        yield Passage("paragraph", text)


class _Teller:
    """Picks each sentence's wording, seeded by the game's rolls, and uses all before repeating."""

    def __init__(self, voice: Voice, game: Game) -> None:
        self._voice = voice
        self._game = game
        rolls = repr([list(game.names.values()), [step.rolled.pips for step in game.rolls]])
        self._seed = blake2b(rolls.encode(errors="replace")).hexdigest()
        self._times_said: Counter[str] = Counter()

    def _draw(self, label: str) -> bytes:
        """Returns random-looking bytes that are always the same for this game and label."""
        return blake2b(f"{self._seed}{label}".encode(), digest_size=8).digest()

    def feels_like(self, label: str) -> bool:
        """Whether to tell something that can be left out. Half of all games do."""
        return self._draw(label)[0] % 2 == 0

    def _next_way(self, key: str) -> int:
        count = len(entry(self._voice.lang, f"tale.{key}"))
        ways = sorted(range(count), key=lambda way: self._draw(f"{key}{way}"))
        self._times_said[key] += 1
        return ways[self._times_said[key] % count]

    def say(self, key: str, seq: int = 0, /, **facts: Any) -> str:
        """Returns a wording of `tale.KEY`, with the players as they were at that event."""
        return self._voice.during(seq).vary(f"tale.{key}", self._next_way(key), **facts)

    def colours(self, dogs: Sequence[str]) -> str:
        """Returns the sentence that says who has which dog."""
        voice, way = self._voice.during(0), self._next_way("has_dog")
        each = [voice.vary("tale.has_dog_too", way, player=dog) for dog in dogs[1:]]
        first = voice.vary("tale.has_dog", way, player=dogs[0])
        return voice.say("tale.colours", dogs=[first, *each])

    def beat(self, beat: Beat, under: str = "beats", just_named: str = "") -> str:
        """Returns a beat in words, from the table of the catalogue that `under` names.

        The dog that is `just_named` is not called by its owner's name again.
        """
        step, facts = beat.step, dict(beat.facts)
        seq, key = step.event.seq, f"{under}.{beat.kind}"
        if beat.kind == "aside":
            return story.aside(self._voice.during(seq), self._game, step)
        for role in facts.keys() & {"dog", "lander"}:
            form = "tale.the_dog.known" if facts[role] == just_named else "tale.the_dog.new"
            facts[f"the_{role}"] = Message(form, dog=facts[role])
        if "rule" in facts:
            facts["what"] = own_rule_clauses("story", step, beat.effects)
        if "when" in facts and "{when}" in entry(self._voice.lang, f"tale.{key}")[0]:
            # "Dermed fører Ida" must not follow another's roll, which can only have cut her lead.
            is_by_another = beat.kind == "leads" and beat.dog != step.before.turn
            when = "next" if facts["when"] == "same" and is_by_another else facts["when"]
            facts["when"] = self.say(f"when.{when}")
        said = [self.say(key, seq, **facts)]
        if facts.get("is_a_turn"):
            said = [self._voice.say("tale.but", said=said[0])]
        if beat.kind in ("chance", "chance_again"):
            if facts["fields"] > 1 and self.feels_like(f"suspense{step.roll}"):
                said.append(self.say("suspense", seq, **facts))
            two_dice = statement(step.rules, "die").key == "settings.die.two_dice"
            said.append(self.say("two_dice_show" if two_dice else "die_shows", seq, **facts))
        return " ".join(said)


def _opening(teller: _Teller, voice: Voice, game: Game, scenes: Scenes) -> Iterator[str]:
    """Tells who races and for what. Of the house rules it has only what cannot wait."""
    rules, dogs = game.setup.rules, list(game.setup.names)
    yield teller.say("cast", dogs=dogs)
    yield teller.colours(dogs)
    yield from head_starts(voice, game.setup)
    if story.ends_with_the_round(rules):
        yield teller.say("goal.round")
    else:
        yield teller.say("goal.first")
    if "die" in rules.differences(PUBLISHED):
        yield teller.say("die", statement=statement(rules, "die"))
    met = {b.facts["thing"] for scene in scenes.told for b in scene if b.kind in SPECIALS}
    specials = [special for special in rules.specials if special.name in met]
    if len(specials) == 1:
        yield teller.say("thing", special=specials[0])
    elif specials:
        yield teller.say("things", things=[special.name for special in specials])


def _told_scenes(teller: _Teller, scenes: Scenes, win: Beat | None) -> Iterator[str]:
    """Yields each scene's text. The winning one adds what kind of win it was, unless known."""
    for scene in scenes.told:
        said = [teller.beat(scene[0])]
        said += [teller.beat(beat, just_named=_sole_dog(last)) for last, beat in pairwise(scene)]
        if win and win.step is scene[0].step:
            is_heard = win.kind == "close" and win.facts["rival"] in scenes.near_the_line
            if win.kind != "plain" and not is_heard:
                said.append(teller.beat(win, "wins"))
        yield " ".join(said)


def _sole_dog(beat: Beat) -> str:
    """Returns the dog that a beat tells of, or an empty string if it may tell of another too."""
    is_shared = "rival" in beat.facts or "rule" in beat.facts or beat.kind == "chain"
    return "" if is_shared else beat.dog


def _paragraphs(scenes: Iterable[str]) -> Iterator[str]:
    paragraph: list[str] = []
    for scene in scenes:
        paragraph += [scene]
        if len(" ".join(paragraph).split()) >= _PARAGRAPH:
            yield " ".join(paragraph)
            paragraph = []
    if paragraph:
        yield " ".join(paragraph)


def _ending(teller: _Teller, voice: Voice, game: Game, scenes: Scenes) -> Iterator[str]:
    """Says good night, or tells how far a race without a sure result has got."""
    if game.status != "finished" or game.provisional or game.is_decided:
        if stands := endings.how_it_stands(game, scenes):
            yield teller.beat(stands, "stands")
        yield from story.ending(voice, game)
        return
    farewell = endings.farewell(game, scenes)
    if farewell:
        yield teller.beat(farewell, "farewells")
    if not farewell or teller.feels_like("good night"):
        yield teller.say("good_night", game.steps[-1].event.seq, dog=game.winner)
