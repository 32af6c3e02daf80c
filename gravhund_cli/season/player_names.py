"""One player under several spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gravhund_cli.base.words import normalise, plain_letters
from gravhund_cli.season.game_summary import LogSummary

_REGULARS = 300
"""A misspelling is looked for among the names that come most often."""
_LONG_NAME = 8
_TELLS_TWO_APART = re.compile(r"\d+| \w\.?$")


class NearMiss(NamedTuple):
    name: str
    likely: str
    files: dict[str, str]
    """Where it is, and how it is written there."""


@lru_cache(4096)
def name_key(name: str) -> str:
    return normalise(name).casefold()


class Roster:
    def __init__(self, cards: Iterable[LogSummary]) -> None:
        by_table = defaultdict(list)
        for card in cards:
            by_table[card.names].append(card.file)
        self._files: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for names, files in by_table.items():
            for name in names:
                self._files[name_key(name)].update(dict.fromkeys(files, name))
        self._spelt = {key: _usual(files.values()) for key, files in self._files.items()}

    def spelt(self, name: str) -> str:
        """As it is most often written, in whichever letter case."""
        return self._spelt.get(name_key(name), name)

    def near_misses(self) -> Iterator[NearMiss]:
        """A name a slip of the finger from a more common one, and never in a game with it."""
        from rapidfuzz.distance import OSA  # a single log should not wait for it
        from rapidfuzz.process import extract

        keys = sorted(self._files, key=lambda key: -len(self._files[key]))
        plain = [plain_letters(key) for key in keys]
        for rank, key in enumerate(keys):
            slips = 1 + (len(key) >= _LONG_NAME)
            regulars = plain[: min(rank, _REGULARS)]
            for _, _, index in extract(
                plain[rank], regulars, scorer=OSA.distance, score_cutoff=slips
            ):
                if self._may_be_one(key, keys[index]):
                    yield NearMiss(self._spelt[key], self._spelt[keys[index]], self._files[key])
                    break

    def _may_be_one(self, key: str, other: str) -> bool:
        return (
            max(len(key), len(other)) > 2
            and _TELLS_TWO_APART.findall(key) == _TELLS_TWO_APART.findall(other)
            and self._files[key].keys().isdisjoint(self._files[other])
        )


def _usual(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=lambda name: (counts[name], name.istitle()))
