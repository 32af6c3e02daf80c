"""Finds the logs that hold the same game, so that each game is counted once."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from gravhund_cli.season.game_summary import PREFIX_BYTES, LogSummary

MOST_VERSIONS = 4
"""More logs than this with one first line were made from a pattern, and not by a sync client."""

Relation = Literal["copy", "earlier_copy", "conflict", "conflict_of_winners"]


class Duplicate(NamedTuple):
    """A log that does not count, because `other` holds the same game."""

    file: str
    why: Relation
    other: str


@dataclass
class DistinctGames:
    """Some logs, parted into those that count and their duplicates."""

    games: list[LogSummary] = field(default_factory=list)
    """One for each game, and one for each damaged log, in the order given."""
    duplicates: list[Duplicate] = field(default_factory=list)

    @property
    def lookalikes(self) -> list[list[str]]:
        """Groups of won games with the same players, date and dice: a sheet imported twice?"""
        alike = defaultdict(list)
        for log in self.games:
            if log.winner_name:
                alike[log.dice].append(log.file)
        return [files for files in alike.values() if len(files) > 1]


def find_duplicates(given: Sequence[LogSummary]) -> DistinctGames:
    """Picks one log for each game, and says how each of the others relates to it."""
    # A file that was given twice is taken once, by the name that it was first given.
    by_path = {os.path.abspath(log.file): log for log in reversed(given)}
    logs = list(reversed(by_path.values()))
    # In this order a log comes just before any that it is the beginning of. Of equal ones, the
    # shortest name comes last and is kept, since a copy is named by adding to the name.
    by_name = sorted(logs, key=lambda log: (len(log.file), log.file), reverse=True)
    ordered = sorted(
        (log for log in by_name if log.hash_prefixes), key=lambda log: log.hash_prefixes
    )
    duplicates: list[Duplicate] = []
    longest: list[LogSummary] = []
    for log in reversed(ordered):
        if longest and longest[-1].hash_prefixes.startswith(log.hash_prefixes):
            is_equal = log.hash_prefixes == longest[-1].hash_prefixes
            why: Relation = "copy" if is_equal else "earlier_copy"
            duplicates.append(Duplicate(log.file, why, longest[-1].file))
        else:
            longest.append(log)
    duplicates += _conflicts(longest)
    passed_over = {duplicate.file for duplicate in duplicates}
    return DistinctGames([log for log in logs if log.file not in passed_over], sorted(duplicates))


def _conflicts(logs: Iterable[LogSummary]) -> Iterator[Duplicate]:
    """Yields the versions that lose, where logs agree up to a first timed roll and then part."""
    for _, same_first_line in groupby(logs, lambda log: log.hash_prefixes[:PREFIX_BYTES]):
        versions_of_one = [log for log in same_first_line if log.opening_bytes]
        if 1 < len(versions_of_one) <= MOST_VERSIONS:
            for _, versions in groupby(
                versions_of_one, lambda log: log.hash_prefixes[: log.opening_bytes]
            ):
                yield from _all_but_the_best(list(versions))


def _all_but_the_best(versions: list[LogSummary]) -> Iterator[Duplicate]:
    """Yields every version of one game but the best, which is one without errors if possible, then
    one with a winner, then the longest.

    If good versions name different winners, none of them is best.
    """
    best, *others = sorted(
        versions,
        key=lambda v: (not v.ok, not v.winner_name, -len(v.hash_prefixes), len(v.file), v.file),
    )
    rivals = [v for v in others if v.ok and v.winner_name not in (None, best.winner_name)]
    why: Relation = "conflict_of_winners" if rivals else "conflict"
    yield from (Duplicate(log.file, why, best.file) for log in others)
    if rivals:
        yield Duplicate(best.file, why, rivals[0].file)
