"""Reads a season's logs, and says which of them count."""

from calendar import monthrange
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from gravhund_cli.audit.verify import Demands, verify
from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import CannotOpen, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.log.finder import FoundLog, LogFinder, NotFetched, folders_with_a_bin
from gravhund_cli.log.reader import Log
from gravhund_cli.season.duplicates import Duplicate, find_duplicates, whole_copy_of
from gravhund_cli.season.game_summary import GameResult, LogSummary, order_played
from gravhund_cli.season.marked_games import MarkedGame, marked_games
from gravhund_cli.season.player_names import Roster
from gravhund_cli.season.scan import batches, read_logs
from gravhund_cli.season.two_players import told_apart_in
from gravhund_cli.versions.bins import discarded_from

Progress = Callable[[int], object]
"""A callback that gets the number of logs or games just finished."""


class PassedOver(NamedTuple):
    """A log that does not count, and why."""

    file: str
    why: str
    other: str | None = None
    """The log that holds the same game."""
    failure: Message | None = None
    duplicate: Duplicate | None = None
    can_be_salvaged: bool = False


class Period(NamedTuple):
    """The days from `since` to `until`, both included. Either end may be open."""

    since: str | None = None
    until: str | None = None

    @classmethod
    def of(cls, since: object, until: object) -> Self:
        """Parses two dates as the user gave them, and refuses a period that runs backwards."""
        first, last = parse_date(since), parse_date(until)
        if first and last and first > last:
            raise WrongUsage("season.backwards")
        return cls(first, last)

    @classmethod
    def of_month(cls, month: str) -> Self:
        """Returns the period of a month such as `2026-09`."""
        _, days = monthrange(*map(int, month.split("-")))
        return cls(f"{month}-01", f"{month}-{days}")

    def has(self, date: str) -> bool:
        return (self.since or date) <= date <= (self.until or date)


class SeasonGame(NamedTuple):
    summary: LogSummary
    result: GameResult


@dataclass(frozen=True)
class Season:
    """The games that count in a period, and what was left out or looks doubtful."""

    entries: Sequence[SeasonGame]
    """Each good game once, finished or not, in the order played."""
    passed_over: Sequence[PassedOver]
    period: Period
    outside_period: int
    roster: Roster
    lookalikes: Sequence[Sequence[str]]
    paths: Sequence[str] = ()
    """The files and folders that it was read from."""
    hidden_folders: Sequence[str] = ()
    marked: Sequence[MarkedGame] = ()
    discarded_wins: int = 0
    """How many games with a winner are in the bins."""
    logs: Mapping[str, LogSummary] = field(default_factory=dict)
    """Every log that could be read, by its path."""

    @property
    def names(self) -> set[str]:
        """Every player's name, also from the logs that do not count."""
        return {name for summary in self.logs.values() for name in summary.names}

    def with_missing(self, unfetched: Iterable[Message]) -> Self:
        """Returns the season with those logs passed over too, as not fetched from the cloud."""
        missing = (PassedOver(each.values["file"], "missing", failure=each) for each in unfetched)
        return replace(self, passed_over=[*self.passed_over, *missing])

    @property
    def without_a_result(self) -> list[PassedOver]:
        """The logs that are passed over, and the games that have no winner, by file."""
        unfinished = (
            PassedOver(summary.file, summary.status)
            for summary, result in self.entries
            if not result.outcome
        )
        return sorted([*self.passed_over, *unfinished], key=lambda each: each.file)


def read_season(
    paths: Sequence[str],
    period: Period,
    progress: Progress | None = None,
    *,
    in_process: bool = False,
    folder: str | None = None,
) -> Season:
    """Verifies every log under the paths, and returns each good game in the period once.

    `folder` is the one that holds the paths, if they are all its logs.
    Raises `CannotOpen` if there was just one path to read, and it could not be opened.
    """
    finder = LogFinder(paths)
    summaries, results, passed_over = _read_all(finder, progress, in_process or "-" in paths)
    if not summaries and len(passed_over) == 1 and (failure := passed_over[0].failure):
        raise CannotOpen(failure.key, **failure.values)
    distinct = find_duplicates(summaries)
    passed_over += (
        PassedOver(each.file, each.why, each.other, duplicate=each) for each in distinct.duplicates
    )
    entries = []
    for summary in distinct.games:
        result = results.get(summary.file)
        if result and result.date and not period.has(result.date):
            continue
        if not summary.outline:
            copy = whole_copy_of(summary, (game for game in distinct.games if game.ok))
            passed_over.append(
                PassedOver(summary.file, "damaged", copy, can_be_salvaged=bool(summary.readable))
            )
        elif not result:
            passed_over.append(PassedOver(summary.file, "errors"))
        elif any(period) and not result.date:
            passed_over.append(PassedOver(summary.file, "no_date"))
        else:
            entries.append(SeasonGame(summary, result))
    entries.sort(key=lambda e: order_played(e.result.date, e.result.began_at, e.summary.file))
    dates = {file: result.date for file, result in results.items() if result.date}
    outside = {file for file, date in dates.items() if not period.has(date)}
    folders = [folder] if folder else paths
    apart = told_apart_in(folders)
    bins = folders_with_a_bin(folder) if folder else finder.bins
    return Season(
        entries,
        [each for each in passed_over if each.file not in outside],
        period,
        sum(summary.file in outside for summary in distinct.games),
        Roster((entry.summary for entry in entries), apart),
        [files for files in distinct.lookalikes if not outside.issuperset(files)],
        paths,
        finder.hidden_folders,
        marked_games((entry.summary for entry in entries), Roster(distinct.games, apart)),
        sum(game.is_won for game in discarded_from(bins)),
        {summary.file: summary for summary in summaries},
    )


def _read_all(
    finder: LogFinder, progress: Progress | None, in_process: bool
) -> tuple[list[LogSummary], dict[str, GameResult], list[PassedOver]]:
    """Returns every log's summary, the good logs' results by file, and what could not be opened."""
    summaries = []
    results = {}
    unopened = []
    for batch in map_in_parallel(_read_batch, batches(finder), in_process=in_process):
        if progress:
            progress(len(batch))
        for read in batch:
            if isinstance(read, Message):
                why = "missing" if isinstance(read, NotFetched) else "cannot_open"
                unopened.append(PassedOver(read.values["file"], why, failure=read))
                continue
            summary, result = read
            summaries.append(summary)
            if result:
                results[summary.file] = result
    return summaries, results, unopened


def _read_batch(jobs: list[FoundLog]) -> list[tuple[LogSummary, GameResult | None] | Message]:
    logs = read_logs(jobs)
    return [x if isinstance(x, Message) else _summarise(x) for x in logs]


def _summarise(log: Log) -> tuple[LogSummary, GameResult | None]:
    """Returns the log's summary, and its result unless it has errors."""
    verdict = verify(log, Demands())
    result = GameResult.of(verdict.game) if verdict.game and verdict.ok else None
    return LogSummary.of(verdict, log), result
