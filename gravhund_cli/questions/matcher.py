"""Finds the rule that a question is about, by its likeness to the example questions."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache, partial
from heapq import nlargest
from itertools import pairwise
from math import hypot, log
from typing import Any

from gravhund_cli import LANGUAGES
from gravhund_cli.base.files import PACKAGE
from gravhund_cli.base.words import normalise, plain_letters
from gravhund_cli.engine.rules import HOUSE_RULES, QUESTIONS, RULE_IDS

TOPICS = (*RULE_IDS, *QUESTIONS)
UNANSWERED = "unanswered"
STEMMERS = {"da": "danish", "en": "english"}
MOST_WORDS = 60
LONGEST_PART = 15
SHORTEST_SLIP = 4
_WORD = re.compile(r"[^\W_]+")
_DIGRAPH_END = re.compile("(?<=a)[ae]|(?<=o)e")

# All of these are tuned by cross-validation.
# The weights of terms, beside a word's meaning, which has 1:
STOP_WORD = 0.7
STEM = 0.3
PAIR = 0.5
OFF_TOPIC = 1.5
# The regression on the nearest examples:
NEIGHBOURS = 100
SWEEPS = 6
DAMPING = 1.0
# The scores:
CENTROID = 0.5  # the weight of likeness to a topic's examples taken together
UNKNOWN = 0.2  # how much unknown words count towards giving no answer
LEAST_SCORE = 0.25
SURE_SCORE = 0.5  # what a topic needs where a near miss would mislead
SURE_LEAD = 0.7  # and the share of its score that the next must stay below
RUNNER_UP = 0.4  # the share of the best score that another topic needs to be listed

Vector = dict[str, float]


def find_topics(question: str, lang: str) -> list[str]:
    """Returns the ids of the rules that answer a question, the best first, or none if none seems
    to."""
    identifier = re.sub("[ -]", "_", normalise(question))
    if identifier in TOPICS:
        return [identifier]
    if identifier in HOUSE_RULES:
        return [HOUSE_RULES[identifier].rule]
    words = words_in(question)[:MOST_WORDS]
    return matcher(language_of(words, lang, vocabulary)).find(words)


def language_of(words: Sequence[str], usual: str, known: Callable[[str], Container[str]]) -> str:
    """Returns the language that knows most of the words, and the usual one in a tie.

    One language decides, or the other would find a topic for what the first rightly declined.
    """
    return max((usual, *LANGUAGES), key=lambda lang: sum(w in known(lang) for w in words))


@cache
def search_data(lang: str) -> dict[str, Any]:
    """Returns that language's example questions, synonyms and stop words."""
    path = PACKAGE / "questions" / "examples" / f"{lang}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def word_list(lang: str, key: str) -> frozenset[str]:
    """Returns one of the lists of words in that language's file."""
    return frozenset(words_in(search_data(lang)[key]))


def words_in(text: str) -> list[str]:
    """Returns the words of a text, spelt as they are compared."""
    return _WORD.findall(plain_letters(normalise(text)))


@cache
def vocabulary(lang: str) -> dict[str, str]:
    """Returns the `spellings` of the words in that language's examples."""
    data = search_data(lang)
    texts = [data["stop_words"], data["off_topic"], *data["synonyms"]]
    texts += map(" ".join, data["examples"].values())
    return spellings(words_in(" ".join(texts)))


def spellings(words: Iterable[str]) -> dict[str, str]:
    """Maps each word to itself, also from how it is typed with a and o for æ, å and ø."""
    right = {word: word for word in words}
    # Right spellings come first, so that they win a tie for a slip.
    bare_spellings = {_DIGRAPH_END.sub("", word): word for word in right}
    return right | {bare: word for bare, word in bare_spellings.items() if bare not in right}


@cache
def stem(lang: str, word: str) -> str:
    """Returns the word without its ending."""
    import snowballstemmer  # type: ignore[import-untyped]  # only a question should wait for it

    # A stemmer must not be shared between threads, so each new word gets its own.
    return str(snowballstemmer.stemmer(STEMMERS[lang]).stemWord(word))


def respelt(word: str, known: Mapping[str, str]) -> str:
    """Returns the known word that this one misspells, or else the word as it is."""
    from rapidfuzz.distance import OSA  # only a slip should wait for it
    from rapidfuzz.process import extractOne

    alike = [each for each in known if each[0] == word[0] and len(word) >= SHORTEST_SLIP]
    near = extractOne(word, alike, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2)
    return known[near[0]] if near else word


class _Matcher:
    """Scores topics by TF-IDF over stems and their pairs. What has no answer competes as a
    topic."""

    def __init__(self, lang: str) -> None:
        data = search_data(lang)
        self.vocabulary = vocabulary(lang)
        self.stem = partial(stem, lang)
        self.stems = set(map(self.stem, self.vocabulary.values()))
        self.stop_words = word_list(lang, "stop_words")
        self.off_topic = word_list(lang, "off_topic")
        groups = [[self.stem(word) for word in words_in(line)] for line in data["synonyms"]]
        self.meanings = {each: group[0] for group in groups for each in group}
        self.verbatim = {
            tuple(words_in(question)): topic
            for topic, questions in data["examples"].items()
            for question in questions
        }
        rows = [(topic, self._terms(words)) for words, topic in self.verbatim.items()]
        counts = Counter(term for _, terms in rows for term in terms)
        self.rarity = {term: log(len(rows) / count) for term, count in counts.items()}
        self.rarest = log(len(rows))
        self.examples = [(topic, self._vector(terms)) for topic, terms in rows]
        self.sums: dict[str, Vector] = defaultdict(lambda: defaultdict(float))
        for topic, vector in self.examples:
            for term, weight in vector.items():
                self.sums[topic][term] += weight

    def find(self, words: Sequence[str]) -> list[str]:
        """Returns the plausible topics for a question's words, the best first."""
        scores = self._scores(words, LEAST_SCORE)
        best = max(scores.values(), default=0)
        plausible = [topic for topic in scores if scores[topic] >= RUNNER_UP * best]
        return sorted(plausible, key=lambda topic: -scores[topic])

    def find_surely(self, words: Sequence[str]) -> str | None:
        """Returns the best topic for a question's words, if it fits well and has no close rival."""
        if known := self.verbatim.get(tuple(words)):
            return None if known == UNANSWERED else known
        scores = self._scores(words, SURE_SCORE)
        best = nlargest(2, scores, key=scores.__getitem__)
        return best[0] if best and scores[best[1]] < SURE_LEAD * scores[best[0]] else None

    def _scores(self, words: Sequence[str], least: float) -> dict[str, float]:
        """Returns each topic's score, or none at all if the best is doubtful or below `least`."""
        words = tuple(
            part for word in words for part in self._split_compound(self._correct_spelling(word))
        )
        asked = self._vector(self._terms(words))
        scores = {t: CENTROID * _dot(asked, v) / hypot(*v.values()) for t, v in self.sums.items()}
        # Ridge regression of the question on its nearest examples, by coordinate descent. Unlike
        # a vote, it counts a word that many examples share once, so the telling word decides.
        near = nlargest(NEIGHBOURS, self.examples, key=lambda example: _dot(asked, example[1]))
        rest = defaultdict(float, asked)
        shares = [0.0] * len(near)
        for n, (topic, vector) in SWEEPS * list(enumerate(near)):
            step = (_dot(vector, rest) - DAMPING * shares[n]) / (1 + DAMPING)
            shares[n] += step
            scores[topic] += step
            for term, weight in vector.items():
                rest[term] -= step * weight
        if known := self.verbatim.get(words):  # so that adding an example always mends a mistake
            scores[known] = max(*scores.values(), least) * 1.1
        unknown = sum(weight**2 for term, weight in asked.items() if term not in self.rarity)
        doubt = scores.pop(UNANSWERED) + UNKNOWN * unknown
        return scores if max(scores.values()) >= max(doubt, least) else {}

    def _correct_spelling(self, word: str) -> str:
        """Returns the known word that this one misspells, or else the word as it is."""
        if word in self.vocabulary or self.stem(word) in self.stems:
            return self.vocabulary.get(word, word)
        return respelt(word, self.vocabulary)

    def _split_compound(self, word: str) -> tuple[str, ...]:
        """Splits an unknown compound into the two known words in it, which an s or an e may
        join."""
        if word not in self.vocabulary and self.stem(word) not in self.stems:
            for cut in range(3, min(len(word) - 3, LONGEST_PART)):
                for head in word[:cut], word[:cut].rstrip("es"):
                    if len(head) > 2 and {self.stem(head), self.stem(word[cut:])} <= self.stems:
                        return head, word[cut:]
        return (word,)

    def _terms(self, words: Sequence[str]) -> Vector:
        """Returns the weighted terms of a question: its stop words, stems, meanings and their
        pairs."""
        stems = [self.stem(word) for word in words if word not in self.stop_words]
        meant = [self.meanings.get(each, each) for each in stems]
        terms = {f"~{word}": STOP_WORD for word in words if word in self.stop_words}
        terms |= dict.fromkeys(stems, STEM) | dict.fromkeys(meant, 1.0)
        terms |= dict.fromkeys(map(" ".join, pairwise(meant)), PAIR)
        # A word said twice, as in "red dog on a red paw", tells of one's own colour.
        if len(set(stems)) < len(stems):
            terms |= {f"2*{self.meanings.get(s, s)}": 1.0 for s in stems if stems.count(s) > 1}
        return terms if self.off_topic.isdisjoint(words) else terms | {"!": OFF_TOPIC}

    def _vector(self, terms: Vector) -> Vector:
        """Returns the terms weighted by their rarity, and scaled to length 1."""
        # An unknown word weighs against every topic. An unknown pair is only a new word order.
        vector = {
            term: weight * self.rarity.get(term, self.rarest if term.isalnum() else 0.0)
            for term, weight in terms.items()
        }
        length = hypot(*vector.values()) or 1
        return {term: weight / length for term, weight in vector.items()}


matcher = cache(_Matcher)


def _dot(one: Vector, other: Vector) -> float:
    return sum([weight * other[term] for term, weight in one.items() if term in other])
