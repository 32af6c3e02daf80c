"""A game as a children's author would tell it: what mattered, in words that vary by the game."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import islice
from typing import Any

from gravhund_cli.game.game import Game
from gravhund_cli.game.messages import own_rules_in_force, rule_clauses
from gravhund_cli.story import endings, plot
from gravhund_cli.story.plot import Beat
from gravhund_cli.text import story
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.effects import roll_in_words
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.story import Passage
from gravhund_cli.text.voice import Voice

# A beat of at least this weight is told while the tale has fewer words than this.
_ROOM = {plot.STRIKING: 380, plot.NOTABLE: 320, plot.DULL: 280}
_SHORT_PARAGRAPH = 25
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def tale(voice: Voice, game: Game) -> Iterator[Passage]:
    """Tells a game as a title, an opening, the beats that there is room for, and an ending."""
    voice = replace(voice, aloud=True)
    teller = _Teller(voice, game)
    wins = list(islice(endings.kinds_of_win(game, game.winner), 2)) if game.winner else []
    if wins and not game.provisional:
        yield Passage("title", teller.beat(wins[0], "titles"))
    else:
        yield Passage("title", teller.say("titles.open", dogs=list(game.setup.names)))
    opening = _join(list(_opening(teller, voice.during(0), game)))
    ending = list(_ending(teller, voice, game, wins))
    beats = _choose_beats(plot.beats(game), teller.words, voice.lang)
    for text in filter(None, [opening, *_paragraphs(teller, beats), *ending]):
        yield Passage("paragraph", text)


class _Teller:
    """Picks among the ways to say a thing, by the game's own dice, and never says one twice."""

    def __init__(self, voice: Voice, game: Game) -> None:
        self._voice = voice
        self._game = game
        self._seed = repr([list(game.names.values()), [step.rolled.pips for step in game.rolls]])
        self._said: set[str] = set()
        self._used: set[tuple[str, int]] = set()
        self.words = 0

    def say(self, key: str, seq: int = 0, /, **facts: Any) -> str:
        """Returns an unused wording of `tale.KEY`, or an empty string if every one has been
        used."""
        key = f"tale.{key}"
        voice = self._voice.during(seq)
        for way in self._ways(key):
            if (key, way) in self._used:
                continue
            if text := self.once(voice.vary(key, way, **facts)):
                self._used.add((key, way))
                return text
        return ""

    def _ways(self, key: str) -> list[int]:
        """Returns the indexes of the wordings that suit this many players, in this game's own
        order."""
        lang = self._voice.lang
        unfit = entry(lang, "tale.of_a_crowd") if len(self._game.dogs) == 2 else ()
        texts = enumerate(entry(lang, key))
        ways = [way for way, text in texts if not any(words in text.lower() for words in unfit)]
        return sorted(ways, key=lambda way: _shuffle_key(f"{self._seed}{key}{way}"))

    def colours(self, dogs: Sequence[str]) -> str:
        """Returns the sentence that says who has which dog."""
        voice = self._voice.during(0)
        way = self._ways("tale.has_dog")[0]
        each = [voice.vary("tale.has_dog_too", way, player=dog) for dog in dogs[1:]]
        first = voice.vary("tale.has_dog", way, player=dogs[0])
        return self.once(voice.say("tale.colours", dogs=[first, *each]))

    def once(self, text: str) -> str:
        """Returns the text and counts its words, or an empty string if a sentence in it has been
        said."""
        sentences = _SENTENCE_END.split(text)
        if not self._said.isdisjoint(sentences):
            return ""
        self._said.update(sentences)
        self.words += len(text.split())
        return text

    def beat(self, beat: Beat, under: str = "beats") -> str:
        """Returns a beat in words, from the table of the catalogue that `under` names."""
        seq = beat.step.event.seq
        if beat.kind == "aside":
            said = story.aside(self._voice.during(seq), self._game, beat.step)
            return self.once(self._voice.vary("tale.beats.aside", 0, said=said))
        if beat.kind == "own_rule":
            said = roll_in_words(self._voice, "story", self._game, beat.step)
            return self.once(self._voice.vary("tale.beats.own_rule", 0, said=said))
        keys = [f"{under}.{beat.kind}"]
        if beat.kind == "chance":
            keys += ["suspense", "shows"]
        return _join([self.say(key, seq, **beat.facts) for key in keys])


def _shuffle_key(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def _join(texts: Sequence[str]) -> str:
    return " ".join(filter(None, texts))


def _opening(teller: _Teller, voice: Voice, game: Game) -> Iterator[str]:
    rules = game.setup.rules
    dogs = list(game.setup.names)
    yield teller.say("cast", dogs=dogs)
    yield teller.colours(dogs)
    yield teller.say(f"goal.{'round' if story.ends_with_the_round(rules) else 'first'}")
    yield teller.say(f"paws.{rules.setting('who_grows')}")
    yield teller.say("stakes")
    for rule in rule_clauses(rules):
        yield teller.say("house_rule", statement=rule)
    yield from (teller.once(voice.tell(rule)) for rule in own_rules_in_force(rules.own_rules))
    yield from map(teller.once, head_starts(voice, game.setup))


def _paragraphs(teller: _Teller, beats: Sequence[Beat]) -> Iterator[str]:
    """Tells the beats in paragraphs: about a round to each, and one for each roll that could have
    won."""
    paragraph: list[str] = []
    known_to_grow = set()
    for previous, beat in zip([None, *beats], beats, strict=False):
        is_a_break = beat.kind == "chance" or (
            previous is not None and previous.kind in plot.LEAD_KINDS
        )
        if is_a_break and len(_join(paragraph).split()) > _SHORT_PARAGRAPH:
            yield _join(paragraph)
            paragraph = []
        if previous and _untold_between(previous, beat) > len(beat.step.after.dogs):
            paragraph.append(teller.say("later"))
        is_news = beat.kind == "hit_again" and beat.facts["dog"] not in known_to_grow
        if "lander" in beat.facts:
            known_to_grow.add(beat.facts["dog"])
        paragraph.append(teller.beat(beat._replace(kind="hit_so_far") if is_news else beat))
    yield _join(paragraph)


def _untold_between(earlier: Beat, later: Beat) -> int:
    """Returns how many rolls the tale skips between two beats."""
    return later.step.roll - earlier.step.roll - int(earlier.facts.get("rolls", 1))


def _choose_beats(beats: Sequence[Beat], words: int, lang: str) -> list[Beat]:
    """Returns the weightiest beats that there is room for when `words` words are already used."""
    chosen: set[int] = set()
    told: Counter[str] = Counter()
    # Of equal weights every seventh comes first, so that they spread over the whole game.
    for index in sorted(range(len(beats)), key=lambda index: (-beats[index].weight, index % 7)):
        beat = beats[index]
        room = next(room for weight, room in _ROOM.items() if beat.weight >= weight)
        cause = index - 1 if beat.kind in plot.AFTERTHOUGHTS else index
        with_its_cause = {index, cause} - chosen
        ways = {each: entry(lang, f"tale.beats.{beats[each].kind}") for each in with_its_cause}
        are_fresh = all(told[beats[each].kind] < len(ways[each]) for each in ways)
        if beat.weight == plot.ESSENTIAL or (words < room and are_fresh):
            chosen |= with_its_cause
            told.update(beats[each].kind for each in ways)
            words += sum(len(" ".join(way).split()) // len(way) for way in ways.values())
    return [beats[index] for index in sorted(chosen)]


def _ending(teller: _Teller, voice: Voice, game: Game, wins: Sequence[Beat]) -> Iterator[str]:
    if game.status != "finished" or game.provisional:
        yield " ".join(story.ending(voice, game))
        return
    telling = [win for win in wins if win.kind != "plain"] or wins
    said = [teller.beat(win, "endings") for win in telling]
    if last := endings.who_came_last(game):
        said.append(teller.beat(last, "last"))
    yield _join([*said, teller.say("good_night", game.steps[-1].event.seq, dog=game.winner)])
