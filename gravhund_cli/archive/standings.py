"""The table of a season, and its records. The game is pure chance, so nobody is rated."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from gravhund_cli.archive.expected import Expected, expected_wins
from gravhund_cli.archive.results import Mark, Outcome
from gravhund_cli.archive.season import Entry, PassedOver, Progress, Season

_BEST = {"longest_dog": max, "closest_finish": min, "best_comeback": max}


@dataclass
class Meetings:
    games: int = 0
    ahead: int = 0
    """Games in which this player got home, and the other did so later or never."""
    behind: int = 0


@dataclass
class Row:
    name: str
    expected: Expected
    rank: int = 0
    """By wins. Equals share it."""
    games: int = 0
    places: Counter[int] = field(default_factory=Counter)
    streak: int = 0
    longest_streak: int = 0
    head_to_head: defaultdict[str, Meetings] = field(default_factory=lambda: defaultdict(Meetings))

    @property
    def wins(self) -> int:
        return self.places[1]

    @property
    def share(self) -> float:
        return self.wins / self.games

    def add(self, place: int | None) -> None:
        self.games += 1
        self.streak = self.streak + 1 if place == 1 else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if place:
            self.places[place] += 1


class Record(NamedTuple):
    mark: Mark
    file: str
    date: str | None
    equalled: int
    """How many later games did as well."""


@dataclass(frozen=True)
class Standings:
    season: Season
    counted: Sequence[Entry]
    rows: Sequence[Row]
    records: Mapping[str, Record]
    passed_over: Sequence[PassedOver]

    @property
    def margin(self) -> float:
        return max((row.expected.margin for row in self.rows), default=0)

    @property
    def lowest_place(self) -> int:
        return max((place for row in self.rows for place in row.places), default=1)


def standings_of(season: Season, progress: Progress = id, *, here: bool = False) -> Standings:
    spelt = season.roster.spelt
    counted = [entry for entry in season.entries if entry.result.outcome]
    outcomes = [
        won._replace(names={colour: spelt(name) for colour, name in won.names.items()})
        for entry in counted
        if (won := entry.result.outcome)
    ]
    expected = expected_wins(outcomes, progress, here)
    rows = {name: Row(name, expected=wins) for name, wins in expected.items()}
    for outcome in outcomes:
        _add(rows, outcome)
    unfinished = (
        PassedOver(c.file, c.status) for c, result in season.entries if not result.outcome
    )
    passed_over = sorted([*season.passed_over, *unfinished], key=lambda each: each.file)
    return Standings(season, counted, _ranked(rows), dict(_records(season)), passed_over)


def _add(rows: Mapping[str, Row], outcome: Outcome) -> None:
    places = {colour: place for place, colour in enumerate(outcome.places, 1)}
    for colour, name in outcome.names.items():
        rows[name].add(places.get(colour))
    unplaced = len(places) + 1
    for (colour, name), (other_colour, other) in permutations(outcome.names.items(), 2):
        own, theirs = places.get(colour, unplaced), places.get(other_colour, unplaced)
        meetings = rows[name].head_to_head[other]
        meetings.games += 1
        meetings.ahead += own < theirs
        meetings.behind += own > theirs


def _ranked(rows: Mapping[str, Row]) -> list[Row]:
    ordered = sorted(rows.values(), key=lambda row: (-row.wins, row.games, row.name.lower()))
    rank_of: dict[int, int] = {}
    for number, row in enumerate(ordered, 1):
        row.rank = rank_of.setdefault(row.wins, number)
    return ordered


def _records(season: Season) -> Iterator[tuple[str, Record]]:
    """The first to set a record holds it."""
    spelt = season.roster.spelt
    for kind, best in _BEST.items():
        marks = [
            (result.outcome.marks[kind], card.file, result.date)
            for card, result in season.entries
            if result.outcome and kind in result.outcome.marks
        ]
        if marks:
            (size, name, rival), file, date = best(marks, key=lambda marked: marked[0].size)
            equalled = sum(mark.size == size for mark, _, _ in marks) - 1
            yield (
                kind,
                Record(Mark(size, spelt(name), rival and spelt(rival)), file, date, equalled),
            )
