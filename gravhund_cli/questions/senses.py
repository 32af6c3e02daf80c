"""Reads a question's words as senses: what each means, and which player, face or field it names."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gravhund_cli.base.files import PACKAGE
from gravhund_cli.base.words import find_word
from gravhund_cli.engine.board import BLANK
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player
from gravhund_cli.questions.matcher import respelt, spellings, stem, vocabulary, words_in

ASKER = "<asker>"
"""Stands for the colour of whoever says "I"."""
OWN = "<own>"
"""Stands for the colour of the dog that lands."""

_GAP = " … "
_WIDEST_GAP = 3
_LONG_WORD = 8
_NAME_ENDINGS = ("s", " s")
_RULE_ENDINGS = ("s", "n", "t", "en", "et", "er", "e", "erne", "reglen")


class Sense(NamedTuple):
    """One thing that a word can mean."""

    name: str
    value: Any = None
    """Which one it names, if it is a player, a colour, a number or a house rule."""


Token = list[Sense]
"""A word or a phrase, as the senses that it may have, the likeliest first."""

_Phrase = tuple[str, ...]


class _Lexicon:
    """One language's words, from its file in `words/`."""

    def __init__(self, lang: str) -> None:
        path = PACKAGE / "questions" / "words" / f"{lang}.toml"
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        self.lang = lang
        self.past = set(words_in(data["past"]))
        self.numeral = re.compile(rf"(\d{{1,7}})(?:({data['face_ending']})|(st|nd|rd|th))?")
        self.senses: defaultdict[_Phrase, Token] = defaultdict(list)
        self.split_phrases: list[tuple[list[str], list[str]]] = []
        for table, name in (("numbers", "numeral"), ("faces", "face"), ("ordinals", "rank")):
            for number, words in enumerate(data[table].split(",")):
                for word in words_in(words):
                    self.senses[word,].append(Sense(name, number))
        for name, entries in data["senses"].items():
            for entry in entries.split(","):
                self.senses[tuple(words_in(entry))].append(Sense(name))
                if _GAP in entry:
                    start, end = entry.split(_GAP)
                    self.split_phrases.append((words_in(start), words_in(end)))
        self.words = spellings([*(word for phrase in self.senses for word in phrase), *self.past])

    def known_form(self, word: str, names: Mapping[str, str]) -> str:
        """Returns the word as the lexicon or the `names` have it, whatever its ending or a slip
        of the finger."""
        if names.get(word) == word or not word.isalpha():
            return word
        if word in self.words or word in names:
            return self.words.get(word) or names[word]
        root = stem(self.lang, word)
        kin = (each for each in self.words if each.startswith(root) and each not in self.past)
        if alike := next((each for each in kin if stem(self.lang, each) == root), None):
            return self.words[alike]
        near = word if word in vocabulary(self.lang) else respelt(word, self.words)
        # One letter for another often makes a short word another word: "kostede" and "kastede".
        may_be_a_word = len(near) == len(word) < _LONG_WORD and sorted(near) != sorted(word)
        return word if may_be_a_word else near

    def closed_up(self, words: list[str]) -> list[str]:
        """Returns the words with a split phrase put together: `står Bo over` as `står over Bo`."""
        for start, end in self.split_phrases:
            for at in range(len(start), len(words)):
                for gap in range(1, _WIDEST_GAP + 1):
                    rest = at + gap + len(end)
                    if words[at - len(start) : at] == start and words[at + gap : rest] == end:
                        return [*words[:at], *end, *words[at : at + gap], *words[rest:]]
        return words


lexicon = cache(_Lexicon)


@cache
def known_words(lang: str) -> set[str]:
    """Returns the words by which a question is told to be in that language."""
    return {*lexicon(lang).words, *vocabulary(lang)}


def words_of(text: str) -> list[str]:
    """Returns a question's words, with `6'er` as one, and `4. kast` as `4th kast`."""
    joined = re.sub(r"(?<=\d)['’`-](?=[a-z])", "", text)
    return words_in(re.sub(r"(?<=\d)\.(?= ?[a-zæøå])", "th ", joined))


def tokens_in(words: Sequence[str], game: Game, lang: str) -> list[Token]:
    """Returns the senses of a question's words, in a game with its players and house rules."""
    known, names = lexicon(lang), _names_in(game, lang)
    in_a_name = spellings(word for phrase in names for word in phrase)
    colours = game.rules.board.colours
    spelt = [
        word if find_word(word, colours) else known.known_form(word, in_a_name) for word in words
    ]
    tokens: list[Token] = []
    for phrase in _phrases(known.closed_up(spelt), known, names):
        text = " ".join(phrase)
        if phrase in names:
            tokens.append(names[phrase])
        elif colour := find_word(text, colours):
            tokens.append([Sense("a_colour", colour)])
        elif numeral := known.numeral.fullmatch(text):
            name = "face" if numeral[2] else "rank" if numeral[3] else "numeral"
            tokens.append([Sense(name, int(numeral[1]))])
        else:
            is_past = not known.past.isdisjoint(phrase)
            tokens.append(known.senses.get(phrase) or [Sense("filler" if is_past else "unknown")])
            is_passive = any(Sense("passive") in token for token in tokens)  # "blive slået hjem"
            if is_past and not is_passive and [Sense("past")] not in tokens:
                tokens.append([Sense("past")])
    return _in_context(tokens, game.rules.board.length)


def _names_in(game: Game, lang: str) -> dict[_Phrase, Token]:
    """Maps each way to name a player, an own rule or a special field to that sense."""
    names: dict[_Phrase, Token] = {}
    rules = [Sense("rule", rule) for rule in game.rules.own_rules]
    for sense in [*(Sense("special", special) for special in game.rules.specials), *rules]:
        name = sense.value.name
        doubled = (name[-1] + ending for ending in ("en", "et"))  # "vandpytten"
        for ending in ("", *_RULE_ENDINGS, *doubled) if words_in(name) else ():
            phrase = tuple(words_in(name + ending))
            usual = [s for s in lexicon(lang).senses.get(phrase, ()) if s.name != "filler"]
            names[phrase] = [sense, *usual]  # a rule may be called "tur"
    for colour, name in game.names.items():
        first_name = name.split()[0]
        is_enough = find_player(first_name, game.names) == colour
        for called in filter(words_in, (name, first_name) if is_enough else (name,)):
            names[tuple(words_in(called))] = token = [Sense("player", colour), Sense("person")]
            for ending in _NAME_ENDINGS:
                names.setdefault(tuple(words_in(called + ending)), token)
    return names


def _phrases(words: list[str], known: _Lexicon, names: dict[_Phrase, Token]) -> Iterator[_Phrase]:
    """Parts the words into phrases, taking the longest that is known at each point."""
    while words:
        starts = (tuple(words[:length]) for length in range(len(words), 1, -1))
        phrase = next(
            (each for each in starts if each in names or each in known.senses), (words[0],)
        )
        yield phrase
        words = words[len(phrase) :]


def _in_context(tokens: Sequence[Token], last_field: int) -> list[Token]:
    """Returns the tokens with each number, colour and "I" as what its neighbours make it."""
    names = [{sense.name for sense in token} for token in tokens]
    settled: list[Token] = []
    for index, token in enumerate(tokens):
        earlier = [each for each in names[:index] if each != {"past"}]
        before, after = (earlier or [set()])[-1], (names[index + 1 :] or [set()])[0]
        name, value = token[0]
        if "me" in names[index]:
            name, value = "player", ASKER
            token = [Sense("me"), Sense("player", ASKER), Sense("person"), Sense("subject")]
        if name == "numeral":
            noun = earlier[-2] if "number" in before and len(earlier) > 1 else before
            if "roll" in noun and len(earlier) > 1 and earlier[-2] & {"player", "me", "one", "who"}:
                noun = noun - {"throw"}  # "did Bo roll 5" has a verb, and no roll's number
            roles = _roles_of_a_number(noun, before, after)
            if roles[0] in ("field", "roll_number") and noun & {"square", "throw"}:
                del settled[-1 if noun is before else -2 :]  # "felt 5" is one thing
            elif "number" in before:
                del settled[-1]
            token = [Sense(role, value) for role in roles]
        elif name == "a_colour":
            roles = _roles_of_a_colour(set().union(*names), before, after)
            token = [*(Sense(role, value) for role in roles), Sense("a_colour")]
        elif name == "player" and before & {"on", "land"} and after & {"print", "colour"}:
            token = [Sense("paw", value)]
        elif name in ("first_square", "last_square"):
            token = [Sense("field", 1 if name == "first_square" else last_field)]
        elif names[index] & {"own", "blank"}:
            token = [Sense("paw", OWN if "own" in names[index] else BLANK)]
        settled.append(token)
    return settled


def _roles_of_a_number(noun: set[str], before: set[str], after: set[str]) -> list[str]:
    """Returns what a number may be, given the senses of the `noun` that it may count, and of the
    words just before and after it."""
    if "square" in noun:
        return ["field"]
    if "throw" in noun:
        return ["roll_number", "face"] if "roll" in noun else ["roll_number"]
    if "number" in before:
        return ["rank", "field"]
    if after & {"lead", "trail"} and "roll" not in before:
        return ["amount"]
    if after & {"piece", "square", "throw", "times", "players", "turn", "round"}:
        return ["amount"]
    return ["field"] if before & {"on", "land"} else ["face", "amount"]


def _roles_of_a_colour(anywhere: set[str], before: set[str], after: set[str]) -> list[str]:
    """Returns whether a colour is a paw print's or a player's, given the senses in the whole
    question and those of the words just before and after it."""
    is_landed_on = "land" in before or (
        "on" in before and anywhere & {"land", "happen", "grow", "shrink"}
    )
    if is_landed_on or after & {"print", "square", "colour"}:
        return ["paw"]
    if "on" in before:
        return ["paw", "player"]
    return ["player", "paw"] if anywhere & {"print", "square"} else ["player"]
