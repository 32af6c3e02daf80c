"""Which logs hold the same game, so that each game is counted once."""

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
    file: str
    why: Relation
    other: str


@dataclass
class DistinctGames:
    games: list[LogSummary] = field(default_factory=list)
    """One for each game, and one for each damaged log, in the order given."""
    doubles: list[Duplicate] = field(default_factory=list)

    @property
    def lookalikes(self) -> list[list[str]]:
        """Games of their own, with the same players, date and dice: a sheet imported twice?"""
        alike = defaultdict(list)
        for card in self.games:
            if card.winner_name:
                alike[card.dice].append(card.file)
        return [files for files in alike.values() if files[1:]]


def find_duplicates(given: Sequence[LogSummary]) -> DistinctGames:
    cards = [*{os.path.abspath(card.file): card for card in reversed(given)}.values()][::-1]
    # In this order a log comes just before any that it is the beginning of. Of equal ones, the
    # shortest name comes last and is kept, since a copy is named by adding to the name.
    by_name = sorted(cards, key=lambda card: (len(card.file), card.file), reverse=True)
    ordered = sorted(
        (card for card in by_name if card.hash_prefixes), key=lambda card: card.hash_prefixes
    )
    doubles: list[Duplicate] = []
    whole: list[LogSummary] = []
    for card in reversed(ordered):
        if not (whole and whole[-1].hash_prefixes.startswith(card.hash_prefixes)):
            whole.append(card)
        else:
            why: Relation = (
                "copy" if card.hash_prefixes == whole[-1].hash_prefixes else "earlier_copy"
            )
            doubles.append(Duplicate(card.file, why, whole[-1].file))
    doubles += _conflicts(whole)
    passed_over = {double.file for double in doubles}
    return DistinctGames([card for card in cards if card.file not in passed_over], sorted(doubles))


def _conflicts(whole: Iterable[LogSummary]) -> Iterator[Duplicate]:
    for _, same_first_line in groupby(whole, lambda card: card.hash_prefixes[:PREFIX_BYTES]):
        versions_of_one = [card for card in same_first_line if card.opening]
        if 1 < len(versions_of_one) <= MOST_VERSIONS:
            for _, versions in groupby(
                versions_of_one, lambda card: card.hash_prefixes[: card.opening]
            ):
                yield from _all_but_the_best(list(versions))


def _all_but_the_best(versions: list[LogSummary]) -> Iterator[Duplicate]:
    """If good versions name different winners, none of them is best."""
    best, *others = sorted(
        versions,
        key=lambda c: (not c.ok, not c.winner_name, -len(c.hash_prefixes), len(c.file), c.file),
    )
    rivals = [c for c in others if c.ok and c.winner_name not in (None, best.winner_name)]
    why: Relation = "conflict_of_winners" if rivals else "conflict"
    yield from (Duplicate(card.file, why, best.file) for card in others)
    if rivals:
        yield Duplicate(best.file, why, rivals[0].file)
