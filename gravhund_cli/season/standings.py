"""The league table of a season: wins, places, records, and the wins that each could expect."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.base.words import name_key, nearest_word, shorten
from gravhund_cli.engine.state import State
from gravhund_cli.odds.playouts import margin, wins_from
from gravhund_cli.season.counted_games import PassedOver, Progress, Season, SeasonGame
from gravhund_cli.season.game_summary import Figure, WonGame, unpack_rules

BUDGET = 30_000_000
"""How many rolls to simulate for a whole season, shared equally among its games."""
MOST_PLAYOUTS_A_GAME = 20_000
_BATCH = 400


_BEST = {"longest_dog": max, "closest_finish": min, "best_comeback": max}
_Task = tuple[bytes, State, int, int, int]
"""The arguments of `wins_from`, with the rules packed."""


class Expected(NamedTuple):
    """How many games a player would win on average, from the seats and rules that they had."""

    wins: float
    margin: float
    """Half the width of a 95% interval for the estimate, at its widest."""


@dataclass
class Meetings:
    """One player's results against one other."""

    games: int = 0
    ahead: int = 0
    """Games in which this player got home, and the other did so later or never."""
    behind: int = 0


@dataclass
class PlayerRow:
    """One player's line in the league table."""

    name: str
    expected: Expected
    rank: int = 0
    """By wins. Equals share it."""
    games: int = 0
    places: Counter[int] = field(default_factory=Counter)
    streak: int = 0
    longest_streak: int = 0
    played: list[tuple[SeasonGame, int | None]] = field(default_factory=list)
    """Each game in order, with the player's place in it if their dog got home."""
    head_to_head: defaultdict[str, Meetings] = field(default_factory=lambda: defaultdict(Meetings))

    @property
    def wins(self) -> int:
        return self.places[1]

    @property
    def share(self) -> float:
        return self.wins / self.games

    def add(self, game: SeasonGame, place: int | None) -> None:
        """Counts the player's next game. `place` is None if their dog did not get home."""
        self.played.append((game, place))
        self.games += 1
        self.streak = self.streak + 1 if place == 1 else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if place:
            self.places[place] += 1


class Record(NamedTuple):
    """The season's best figure of one kind, and the game that set it."""

    figure: Figure
    file: str
    date: str | None
    equalled: int
    """How many later games did as well."""


@dataclass(frozen=True)
class Standings:
    """The league table and the records, with the games that were and were not counted."""

    season: Season
    counted: Sequence[SeasonGame]
    rows: Sequence[PlayerRow]
    records: Mapping[str, Record]
    passed_over: Sequence[PassedOver]
    without: Sequence[str]
    """The players who are left off the table and the records."""

    @property
    def margin(self) -> float:
        """The widest margin of any player's expected wins."""
        return max((row.expected.margin for row in self.rows), default=0)

    @property
    def lowest_place(self) -> int:
        return max((place for row in self.rows for place in row.places), default=1)


def standings_of(
    season: Season,
    progress: Progress | None = None,
    *,
    without: Sequence[str] = (),
    in_process: bool = False,
) -> Standings:
    """Returns the standings from those of the season's games that have a winner.

    The players named in `without` get no row and no record, but their games count for the rest.
    """
    guests = sorted({player_called(name, season) for name in without})
    usual_spelling = season.roster.usual_spelling
    counted = [entry for entry in season.entries if entry.result.outcome]
    outcomes = [
        won._replace(names={colour: usual_spelling(name) for colour, name in won.names.items()})
        for entry in counted
        if (won := entry.result.outcome)
    ]
    expected = expected_wins(outcomes, progress, in_process)
    rows = {name: PlayerRow(name, expected=wins) for name, wins in expected.items()}
    for game, outcome in zip(counted, outcomes, strict=True):
        _add_game(rows, game, outcome)
    for guest in guests:
        rows.pop(guest, None)
        for row in rows.values():
            row.head_to_head.pop(guest, None)
    records = dict(_records(season, guests))
    return Standings(season, counted, _rank(rows), records, season.without_a_result, guests)


def player_called(typed: str, season: Season) -> str:
    """Returns the name as the table spells it, or raises if no log has it."""
    for name in sorted(season.names):
        if name_key(name) == name_key(typed):
            return season.roster.usual_spelling(name)
    nearest = nearest_word(typed, sorted(season.names))
    raise WrongUsage("season.no_such_player", name=shorten(typed), nearest=nearest)


def expected_wins(
    outcomes: Sequence[WonGame], progress: Progress | None, in_process: bool
) -> dict[str, Expected]:
    """Estimates each player's expected wins by playing the games out from their starts.

    The keys are the names as the outcomes spell them.
    """
    alike: defaultdict[Hashable, list[WonGame]] = defaultdict(list)
    for outcome in outcomes:
        alike[outcome.rules, outcome.start.key].append(outcome)
    groups = list(alike.values())
    work = BUDGET // max(len(outcomes), 1)
    tasks = [
        (games[0].rules, games[0].start, work * len(games), MOST_PLAYOUTS_A_GAME * len(games), seed)
        for seed, games in enumerate(groups)
    ]
    batches = (tasks[first : first + _BATCH] for first in range(0, len(tasks), _BATCH))
    playouts = (
        wins for batch in map_in_parallel(_play, batches, in_process=in_process) for wins in batch
    )
    total: defaultdict[str, float] = defaultdict(float)
    errors: defaultdict[str, list[float]] = defaultdict(list)
    for games, wins in zip(groups, playouts, strict=True):
        if progress:
            progress(len(games))
        error = margin(wins.total() or 1)
        wins = wins if wins.total() else Counter(games[0].start.racing)  # no playout ended
        seats = Counter(seat for game in games for seat in game.names.items())
        for (colour, name), count in seats.items():
            total[name] += count * wins[colour] / wins.total()
            errors[name].append(count * error)
    return {name: Expected(wins, math.hypot(*errors[name])) for name, wins in total.items()}


def _play(tasks: list[_Task]) -> list[Counter[str]]:
    return [wins_from(unpack_rules(task[0]), *task[1:]) for task in tasks]


def _add_game(rows: Mapping[str, PlayerRow], game: SeasonGame, outcome: WonGame) -> None:
    places = {colour: place for place, colour in enumerate(outcome.places, 1)}
    for colour, name in outcome.names.items():
        rows[name].add(game, places.get(colour))
    unplaced = len(places) + 1
    for (colour, name), (other_colour, other) in permutations(outcome.names.items(), 2):
        own, theirs = places.get(colour, unplaced), places.get(other_colour, unplaced)
        meetings = rows[name].head_to_head[other]
        meetings.games += 1
        if own < theirs:
            meetings.ahead += 1
        elif own > theirs:
            meetings.behind += 1


def _rank(rows: Mapping[str, PlayerRow]) -> list[PlayerRow]:
    """Gives each row its rank, and returns them with the most wins first."""
    ordered = sorted(rows.values(), key=lambda row: (-row.wins, row.games, row.name.lower()))
    rank_of: dict[int, int] = {}
    for number, row in enumerate(ordered, 1):
        row.rank = rank_of.setdefault(row.wins, number)
    return ordered


def _records(season: Season, without: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """Yields each kind of record with its holder, who is the first to have set it.

    A marked game sets none.
    """
    marked = {game.summary.file for game in season.marked}
    usual_spelling = season.roster.usual_spelling
    for kind, best in _BEST.items():
        figures = [
            (result.outcome.figures[kind], summary.file, result.date)
            for summary, result in season.entries
            if result.outcome
            and summary.file not in marked
            and kind in result.outcome.figures
            and usual_spelling(result.outcome.figures[kind].name) not in without
        ]
        if figures:
            (size, name, rival), file, date = best(figures, key=lambda each: each[0].size)
            equalled = sum(figure.size == size for figure, _, _ in figures) - 1
            figure = Figure(size, usual_spelling(name), usual_spelling(rival) if rival else None)
            yield kind, Record(figure, file, date, equalled)
