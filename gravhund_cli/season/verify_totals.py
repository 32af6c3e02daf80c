"""Counts the results and the wins of many verdicts."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gravhund_cli.season.duplicates import DistinctGames, find_duplicates
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.marked_games import MarkedGame, marked_games
from gravhund_cli.season.player_names import Roster
from gravhund_cli.season.two_players import told_apart_in


@dataclass
class VerifyTotals:
    """What `verify` sums up after many logs. Fill it before asking: answers are cached."""

    paths: Sequence[str]
    summaries: list[LogSummary] = field(default_factory=list)
    unopened: int = 0
    other_files: int = 0
    hidden_folders: Sequence[str] = ()
    from_hidden: Container[str] = ()
    """The logs in those folders that were checked for a manifest. They are not counted as games."""

    @property
    def failed(self) -> int:
        return sum(not summary.ok for summary in self.summaries)

    @cached_property
    def distinct(self) -> DistinctGames:
        return find_duplicates([log for log in self.summaries if log.file not in self.from_hidden])

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.distinct.games, told_apart_in(self.paths))

    @cached_property
    def marked(self) -> list[MarkedGame]:
        """The games without errors that the report lists by name for a mark on their win."""
        games = marked_games((game for game in self.distinct.games if game.ok), self.roster)
        return [game for game in games if game.named_for]

    @property
    def wins(self) -> list[tuple[str, int]]:
        """Each winner's name and number of wins, the most first."""
        winners = (summary.winner_name for summary in self.distinct.games if summary.winner_name)
        return Counter(map(self.roster.usual_spelling, winners)).most_common()

    def count_by(self, attribute: str) -> list[tuple[object, int]]:
        """Counts the distinct games by an attribute of `LogSummary`, leaving out false values."""
        values = (getattr(summary, attribute) for summary in self.distinct.games)
        return Counter(filter(None, values)).most_common()
