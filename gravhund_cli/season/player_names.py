"""Recognises one player under several spellings, and finds names that may be misspelt."""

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
    """A name that may be a misspelling of `likely`."""

    name: str
    likely: str
    files: dict[str, str]
    """Where it is, and how it is written there."""


@lru_cache(4096)
def name_key(name: str) -> str:
    """Returns what all spellings of a name share, whatever their letter case."""
    return normalise(name).casefold()


class Roster:
    """The players' names in some logs, and the files that each is in."""

    def __init__(self, summaries: Iterable[LogSummary]) -> None:
        by_players = defaultdict(list)
        for summary in summaries:
            by_players[summary.names].append(summary.file)
        self._files: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for names, files in by_players.items():
            for name in names:
                self._files[name_key(name)].update(dict.fromkeys(files, name))
        self._spellings = {key: _commonest(files.values()) for key, files in self._files.items()}

    def usual_spelling(self, name: str) -> str:
        """Returns the name in the letter case in which it is most often written."""
        return self._spellings.get(name_key(name), name)

    def near_misses(self) -> Iterator[NearMiss]:
        """Yields each name that is a typo away from a more common one, and never in a game with
        it."""
        from rapidfuzz.distance import OSA  # a single log should not wait for it
        from rapidfuzz.process import extract

        keys = sorted(self._files, key=lambda key: -len(self._files[key]))
        plain = [plain_letters(key) for key in keys]
        for rank, key in enumerate(keys):
            max_typos = 2 if len(key) >= _LONG_NAME else 1
            regulars = plain[: min(rank, _REGULARS)]
            for _, _, index in extract(
                plain[rank], regulars, scorer=OSA.distance, score_cutoff=max_typos
            ):
                if self._may_be_one(key, keys[index]):
                    yield NearMiss(
                        self._spellings[key], self._spellings[keys[index]], self._files[key]
                    )
                    break

    def _may_be_one(self, key: str, other: str) -> bool:
        """Whether two similar names could be one player's: they are not very short, do not differ
        by a number or an initial, and never met."""
        return (
            max(len(key), len(other)) > 2
            and _TELLS_TWO_APART.findall(key) == _TELLS_TWO_APART.findall(other)
            and self._files[key].keys().isdisjoint(self._files[other])
        )


def _commonest(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=lambda name: (counts[name], name.istitle()))
