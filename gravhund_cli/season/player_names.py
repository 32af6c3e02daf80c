"""Recognises one player under several spellings, and finds names that may be misspelt or shared."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gravhund_cli.base.words import name_key, plain_letters
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.two_players import Pair

_REGULARS = 300
"""A misspelling is looked for among the names that come most often."""
_LONG_NAME = 8
_SHORTEST_NICKNAME = 3
_TELLS_TWO_APART = re.compile(r"\d+| \w\.?$")
_FAR_APART = 3
"""Ages this many years apart, allowing for time between games, suggest two players."""


class NearMiss(NamedTuple):
    """A name that may be a misspelling of `likely`."""

    name: str
    likely: str
    files: list[str]


class AgeGap(NamedTuple):
    """A name that may be two players', since it has `age` in `files` and mostly `usual_age`."""

    name: str
    usual_age: int
    age: int
    files: list[str]


class _Age(NamedTuple):
    years: int
    in_year: int | None
    """The year of the game, if it has a date."""


class Roster:
    """The players' names in some logs, and the files that each is in."""

    def __init__(self, summaries: Iterable[LogSummary], apart: Collection[Pair] = ()) -> None:
        """`apart` are the names that somebody has confirmed to be two players'."""
        self._apart = apart
        by_players = defaultdict(list)
        self._ages: defaultdict[str, defaultdict[_Age, list[str]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for summary in summaries:
            by_players[summary.names].append(summary.file)
            date = summary.outline.date if summary.outline else None
            for name, years in zip(summary.names, summary.ages, strict=False):
                if years is not None:
                    age = _Age(years, int(date[:4]) if date else None)
                    self._ages[name_key(name)][age].append(summary.file)
        self._files: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for names, files in by_players.items():
            for name in names:
                self._files[name_key(name)].update(dict.fromkeys(files, name))
        self._spellings = {key: _commonest(files.values()) for key, files in self._files.items()}

    def usual_spelling(self, name: str) -> str:
        """Returns the name in the letter case in which it is most often written."""
        return self._spellings.get(name_key(name), name)

    def near_misses(self) -> Iterator[NearMiss]:
        """Yields each name that may be a typo, short form or long form of a more common one."""
        keys = sorted(self._files, key=lambda key: -len(self._files[key]))
        plain = [plain_letters(key) for key in keys]
        for rank, key in enumerate(keys):
            alike = _look_alike(key, keys, plain[: min(rank, _REGULARS)])
            if likely := next((other for other in alike if self._may_be_one(key, other)), None):
                yield NearMiss(self._spellings[key], self._spellings[likely], [*self._files[key]])

    def is_somebody_else(self, old: str, new: str) -> bool:
        """Whether `old` names a player in these logs, and is not just a misspelling of `new`."""
        was, now = name_key(old), name_key(new)
        if was not in self._files or now not in self._files:
            return was in self._files
        return not (_look_alike(was, [now], [plain_letters(now)]) and self._may_be_one(was, now))

    def age_gaps(self) -> Iterator[AgeGap]:
        """Yields each name that has an age far from its most common one."""
        for key, files in self._ages.items():
            usual, *rarer = sorted(files, key=lambda age: -len(files[age]))
            if odd := [age for age in rarer if _are_far_apart(usual, age)]:
                alike = (age for age in odd if not _are_far_apart(odd[0], age))
                where = sorted(file for age in alike for file in files[age])
                yield AgeGap(self._spellings[key], usual.years, odd[0].years, where)

    def _may_be_one(self, key: str, other: str) -> bool:
        """Whether two names could be one player's: they never met, and their ages fit."""
        if frozenset((key, other)) in self._apart:
            return False
        ages = list(product(self._ages.get(key, ()), self._ages.get(other, ())))
        ages_differ = bool(ages) and all(_are_far_apart(*pair) for pair in ages)
        return not ages_differ and self._files[key].keys().isdisjoint(self._files[other])


def _look_alike(key: str, keys: Sequence[str], plain: Sequence[str]) -> list[str]:
    """Returns the keys that are a typo away from `key`, begin it or begin with it.

    Only the first are looked at: those that `plain` has in plain letters.
    """
    from rapidfuzz.distance import OSA  # a single log should not wait for it
    from rapidfuzz.process import extract

    max_typos = 2 if len(key) >= _LONG_NAME else 1
    close = extract(plain_letters(key), plain, scorer=OSA.distance, score_cutoff=max_typos)
    alike = [keys[index] for _, _, index in close if _may_be_a_typo(key, keys[index])]
    return alike + [other for other in keys[: len(plain)] if _one_begins_the_other(key, other)]


def _may_be_a_typo(key: str, other: str) -> bool:
    """Whether two similar names are not very short, and do not differ by a number or an initial."""
    marks, other_marks = _TELLS_TWO_APART.findall(key), _TELLS_TWO_APART.findall(other)
    return max(len(key), len(other)) > 2 and marks == other_marks


def _one_begins_the_other(key: str, other: str) -> bool:
    """Whether they are as `Alex` and `Alexander` or `Bo` and `Bo Hansen`, but not `Bo` and `Bodil`
    or `Hold 1` and `Hold 12`."""
    short, long = (key, other) if len(key) < len(other) else (other, key)
    if not long.startswith(short) or short[-1:].isdigit():
        return False
    return len(short) >= _SHORTEST_NICKNAME or not long[len(short)].isalnum()


def _are_far_apart(one: _Age, other: _Age) -> bool:
    younger, older = (one, other) if one.years < other.years else (other, one)
    passed = older.in_year - younger.in_year if older.in_year and younger.in_year else 0
    return older.years - younger.years - max(passed, 0) >= _FAR_APART


def _commonest(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=lambda name: (counts[name], name.istitle()))
