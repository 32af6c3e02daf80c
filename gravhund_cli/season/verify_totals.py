"""Counts the results and the wins of many verdicts."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from gravhund_cli.season.duplicates import DistinctGames, find_duplicates
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.player_names import Roster


@dataclass
class VerifyTotals:
    cards: list[LogSummary] = field(default_factory=list)
    unopened: int = 0
    other_files: int = 0

    @property
    def failed(self) -> int:
        return sum(not card.ok for card in self.cards)

    @cached_property
    def sorting(self) -> DistinctGames:
        return find_duplicates(self.cards)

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
