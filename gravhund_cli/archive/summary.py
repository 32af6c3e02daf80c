"""Counts the results and the wins of many verdicts."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from gravhund_cli.archive.cards import Card
from gravhund_cli.archive.doubles import Sorting, sorted_out
from gravhund_cli.archive.names import Roster


@dataclass
class Summary:
    cards: list[Card] = field(default_factory=list)
    unopened: int = 0
    other_files: int = 0

    @property
    def failed(self) -> int:
        return sum(not card.ok for card in self.cards)

    @cached_property
    def sorting(self) -> Sorting:
        return sorted_out(self.cards)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.sorting.games)

    @property
    def wins(self) -> list[tuple[str, int]]:
        winners = (card.winner_name for card in self.sorting.games if card.winner_name)
        return Counter(map(self.roster.spelt, winners)).most_common()

    def by(self, attribute: str) -> list[tuple[object, int]]:
        values = (getattr(card, attribute) for card in self.sorting.games)
        return Counter(filter(None, values)).most_common()
