"""Reads a season's logs, and says which of them count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from gravhund_cli.audit.verify import Demands, Verdict, verify
from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import CannotOpen, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.log.finder import FoundLog, LogFinder
from gravhund_cli.season.duplicates import find_duplicates
from gravhund_cli.season.game_summary import GameResult, LogSummary
from gravhund_cli.season.player_names import Roster
from gravhund_cli.season.scan import batches, map_in_parallel, read_logs

Progress = Callable[[int], object]


class PassedOver(NamedTuple):
    file: str
    why: str
    other: str | None = None
    """The log that holds the same game."""
    failure: Message | None = None


class Period(NamedTuple):
    """Both days are in it."""

    since: str | None = None
    until: str | None = None

    @classmethod
    def of(cls, since: object, until: object) -> Self:
        first, last = parse_date(since), parse_date(until)
        if first and last and first > last:
            raise WrongUsage("season.backwards")
        return cls(first, last)

    def has(self, date: str) -> bool:
        return (self.since or date) <= date <= (self.until or date)


class SeasonGame(NamedTuple):
    card: LogSummary
    result: GameResult


@dataclass(frozen=True)
class Season:
    entries: Sequence[SeasonGame]
    """Each good game once, finished or not, in the order played."""
    passed_over: Sequence[PassedOver]
    period: Period
    outside_period: int
    roster: Roster
    lookalikes: Sequence[Sequence[str]]


def read_season(
    paths: Sequence[str], period: Period, progress: Progress = id, *, in_process: bool = False
) -> Season:
    cards, results, passed_over = _read_all(paths, progress, in_process or "-" in paths)
    if not cards and len(passed_over) == 1 and (failure := passed_over[0].failure):
        raise CannotOpen(failure.key, **failure.values)
    sorting = find_duplicates(cards)
    passed_over += (PassedOver(*double) for double in sorting.doubles)
    entries = []
    for card in sorting.games:
        result = results.get(card.file)
        if result and result.date and not period.has(result.date):
            continue
        if not result:
            passed_over.append(PassedOver(card.file, "errors" if card.hash_prefixes else "damaged"))
        elif any(period) and not result.date:
            passed_over.append(PassedOver(card.file, "no_date"))
        else:
            entries.append(SeasonGame(card, result))
    entries.sort(key=lambda entry: entry.result.order(entry.card.file))
    dates = {file: result.date for file, result in results.items() if result.date}
    outside = {file for file, date in dates.items() if not period.has(date)}
    return Season(
        entries,
        [each for each in passed_over if each.file not in outside],
        period,
        sum(card.file in outside for card in sorting.games),
        Roster(entry.card for entry in entries),
        [files for files in sorting.lookalikes if not outside.issuperset(files)],
    )


def _read_all(
    paths: Sequence[str], progress: Progress, in_process: bool
) -> tuple[list[LogSummary], dict[str, GameResult], list[PassedOver]]:
    cards, results, unopened = [], {}, []
    work = batches(LogFinder(paths))
    for batch in map_in_parallel(_read_batch, work, in_process=in_process):
        progress(len(batch))
        for read in batch:
            if isinstance(read, Message):
                unopened.append(PassedOver(read.values["file"], "cannot_open", failure=read))
                continue
            card, result = read
            cards.append(card)
            if result:
                results[card.file] = result
    return cards, results, unopened


def _read_batch(jobs: list[FoundLog]) -> list[tuple[LogSummary, GameResult | None] | Message]:
    verdicts = [
        log if isinstance(log, Message) else verify(log, Demands()) for log in read_logs(jobs)
    ]
    return [each if isinstance(each, Message) else _summed_up(each) for each in verdicts]


def _summed_up(verdict: Verdict) -> tuple[LogSummary, GameResult | None]:
    return LogSummary.of(verdict), GameResult.of(
        verdict.game
    ) if verdict.game and verdict.ok else None
