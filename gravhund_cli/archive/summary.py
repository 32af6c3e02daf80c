"""Counts the results and the wins of many verdicts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from gravhund_cli.audit.verify import Verdict
from gravhund_cli.game.boards import has_own_board


class Score(NamedTuple):
    """The little that a summary needs to know of a verdict."""

    ok: bool
    status: str
    winner_name: str | None
    provisional: bool
    on_example_board: bool

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        game = verdict.game
        return cls(
            verdict.ok,
            verdict.status or "damaged",
            game.names[verdict.winner] if game and verdict.winner else None,
            verdict.provisional,
            game is not None and not has_own_board(game.setup.rules),
        )


@dataclass
class Summary:
    scores: Counter[Score] = field(default_factory=Counter)
    unopened: int = 0
    other_files: int = 0

    @property
    def failed(self) -> int:
        return sum(count for score, count in self.scores.items() if not score.ok)

    def by(self, attribute: str) -> list[tuple[object, int]]:
        counts: Counter[object] = Counter()
        for score, count in self.scores.items():
            if value := getattr(score, attribute):
                counts[value] += count
        return counts.most_common()
