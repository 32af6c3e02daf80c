"""Finds the logs that hold the same game, so that each game is counted once."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, permutations
from typing import Literal, NamedTuple

from gravhund_cli.base.words import name_key
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.versions.outline import (
    PREFIX_BYTES,
    Outline,
    compare,
    have_other_winners,
    is_paper_copy,
)

MOST_COMPARED = 60
"""Of more imported games than this with the same players and day, only exact twins are found."""

Why = Literal["copy", "earlier_copy", "conflict", "conflict_of_winners"]
Merit = Literal["no_errors", "a_winner", "further", "recorded", "mended", "name"]


class Duplicate(NamedTuple):
    """A log that does not count, because `other` holds the same game."""

    file: str
    why: Why
    other: str
    winners: tuple[str | None, str | None] = (None, None)
    """In a conflict, who won in this log and in the other."""
    merit: Merit | None = None
    """In a conflict, why the other log is preferred. None if this one is the preferred one."""


@dataclass
class DistinctGames:
    """Some logs, parted into those that count and their duplicates."""

    games: list[LogSummary] = field(default_factory=list)
    """One for each game, and one for each damaged log, in the order given."""
    duplicates: list[Duplicate] = field(default_factory=list)
    lookalikes: list[list[str]] = field(default_factory=list)
    """Games that all count, and are so alike that they may be one."""


class _Version(NamedTuple):
    log: LogSummary
    outline: Outline


def find_duplicates(given: Sequence[LogSummary]) -> DistinctGames:
    """Picks one log for each game, and says how each of the others relates to it."""
    logs = _each_file_once(given)
    left, duplicates = _without_copies([_Version(log, log.outline) for log in logs if log.outline])
    games, lookalikes = _group_by_game(left)
    for versions in games:
        duplicates += _all_but_the_best(versions)
    passed_over = {duplicate.file for duplicate in duplicates}
    return DistinctGames(
        [log for log in logs if log.file not in passed_over],
        sorted(duplicates, key=lambda duplicate: duplicate.file),
        sorted(files for files in lookalikes if passed_over.isdisjoint(files)),
    )


def _each_file_once(logs: Sequence[LogSummary]) -> list[LogSummary]:
    """Returns the logs with each file once, under the path that it was first given by."""
    by_path = {os.path.abspath(log.file): log for log in reversed(logs)}
    return list(reversed(by_path.values()))


def _without_copies(versions: list[_Version]) -> tuple[list[_Version], list[Duplicate]]:
    """Returns the logs to keep, and those that are a copy of another or of its beginning."""
    # In this order a log comes just after any that it is the beginning of. Of equal ones, the
    # shortest name comes first and is kept, since a copy is named by adding to the name.
    by_name = sorted(versions, key=lambda each: (len(each.log.file), each.log.file))
    longest: list[_Version] = []
    copies = []
    for each in sorted(by_name, key=lambda each: each.outline.hashes, reverse=True):
        if longest and longest[-1].outline.hashes.startswith(each.outline.hashes):
            copies.append(_duplicate(each, longest[-1]))
        else:
            longest.append(each)
    return longest, copies


def _group_by_game(versions: list[_Version]) -> tuple[list[list[_Version]], list[list[str]]]:
    """Returns the groups of several versions of one game, and the files that only look alike."""
    group_of: dict[str, list[_Version]] = {}
    lookalikes = set()
    for one, other in _pairs_worth_comparing(versions):
        found = compare(one.outline, other.outline)
        if found.relation != "unrelated" and found.is_certain:
            group, joining = (group_of.get(each.log.file, [each]) for each in (one, other))
            if group is not joining:
                group += joining
                group_of.update({each.log.file: group for each in (one, *joining)})
        elif _may_be_one(one, other, is_related=found.relation != "unrelated"):
            lookalikes.add(tuple(sorted((one.log.file, other.log.file))))
    groups = {id(group): group for group in group_of.values()}
    return list(groups.values()), [list(files) for files in lookalikes]


def _may_be_one(one: _Version, other: _Version, *, is_related: bool) -> bool:
    """Whether two logs that count as separate games are alike enough to warn about."""
    first, second = one.outline, other.outline
    if any(each.paper and each.paper.is_separate for each in (first, second)):
        return False
    are_twins = (first.names, first.date, first.rolls) == (second.names, second.date, second.rolls)
    return is_related or (are_twins and one.log.winner_name is not None)


def _pairs_worth_comparing(versions: list[_Version]) -> Iterator[tuple[_Version, _Version]]:
    """Yields the pairs that may be one game. To compare every pair would take too long."""
    for same_first_line in _grouped(versions, lambda outline: outline.hashes[:PREFIX_BYTES]):
        if not _are_from_a_script(same_first_line):
            for group in _grouped(same_first_line, lambda outline: outline.identity):
                yield from pairwise(group)
    for group in _grouped(versions, lambda outline: outline.rolls):
        ordered = sorted(group, key=lambda each: (each.outline.names, each.outline.date or ""))
        yield from (pair for pair in pairwise(ordered) if not _begin_alike(*pair))
    for group in _grouped(versions, lambda outline: tuple(sorted(map(name_key, outline.names)))):
        for part in _few_enough(group, _day, _source):
            for one, other in combinations(part, 2):
                days = one.outline.date, other.outline.date
                has_a_sheet = one.outline.paper or other.outline.paper
                if (
                    has_a_sheet
                    and (days[0] == days[1] or None in days)
                    and not _begin_alike(one, other)
                ):
                    yield one, other


def _few_enough(
    versions: list[_Version], *keys: Callable[[Outline], Hashable]
) -> Iterator[list[_Version]]:
    """Yields the versions in groups of at most `MOST_COMPARED`, parted by the keys in turn."""
    if len(versions) <= MOST_COMPARED:
        yield versions
    elif keys and any(each.outline.paper for each in versions):
        for group in _grouped(versions, keys[0]):
            yield from _few_enough(group, *keys[1:])


def _day(outline: Outline) -> str:
    return outline.date or "undated"


def _source(outline: Outline) -> str:
    return outline.paper.source if outline.paper else ""


def _begin_alike(one: _Version, other: _Version) -> bool:
    return one.outline.hashes[:PREFIX_BYTES] == other.outline.hashes[:PREFIX_BYTES]


def _are_from_a_script(versions: list[_Version]) -> bool:
    """Whether many games from one empty log began at the very same time, so times tell nothing."""
    identities = {each.outline.identity for each in versions}
    times = {each.log.first_roll_at for each in versions}
    return len(versions) > 4 and len(times) == 1 and None not in times and len(identities) > 1


def _grouped(
    versions: Iterable[_Version], key: Callable[[Outline], Hashable]
) -> Iterator[list[_Version]]:
    """Yields each group of several versions that share a key, unless that is empty."""
    groups = defaultdict(list)
    for each in versions:
        groups[key(each.outline)].append(each)
    return (group for shared, group in groups.items() if shared and len(group) > 1)


def _all_but_the_best(versions: list[_Version]) -> Iterator[Duplicate]:
    """Yields all logs of a game but the best, and that too if valid logs differ on the winner."""
    copies = {
        sheet.log.file: _duplicate(sheet, recording)
        for sheet, recording in permutations(versions, 2)
        if is_paper_copy(sheet.outline, recording.outline)
    }
    yield from copies.values()
    rest = (each for each in versions if each.log.file not in copies)
    best, *others = sorted(rest, key=lambda each: (*_demerits(each).values(), each.log.file))
    duplicates = [_duplicate(each, best) for each in others]
    rivals = [
        duplicate
        for each, duplicate in zip(others, duplicates, strict=True)
        if duplicate.why == "conflict" and each.log.ok
        if have_other_winners(each.outline, best.outline)
    ]
    for duplicate in duplicates:
        is_void = rivals and duplicate.why == "conflict"
        yield duplicate._replace(why="conflict_of_winners") if is_void else duplicate
    for rival in rivals[:1]:
        yield Duplicate(best.log.file, "conflict_of_winners", rival.file, rival.winners[::-1])


def _demerits(version: _Version) -> dict[Merit, object]:
    """Returns the sort keys that rank a game's logs, the most important first. Lower is better."""
    log, outline = version
    return {
        "no_errors": not log.ok,
        "a_winner": not log.winner_name,
        "further": -len(outline.rolls),
        "recorded": outline.paper is not None,
        "mended": -outline.mends,
        "name": len(log.file),
    }


def _duplicate(version: _Version, kept: _Version) -> Duplicate:
    file, other = version.log.file, kept.log.file
    relation = compare(version.outline, kept.outline).relation
    if is_paper_copy(version.outline, kept.outline):
        relation = "same" if version.outline.rolls == kept.outline.rolls else "earlier"
    if relation in ("same", "earlier"):
        return Duplicate(file, "copy" if relation == "same" else "earlier_copy", other)
    ours, theirs = _demerits(version), _demerits(kept)
    merit: Merit = next((merit for merit in ours if ours[merit] != theirs[merit]), "name")
    winners = version.log.winner_name, kept.log.winner_name
    if all(winners) and not have_other_winners(version.outline, kept.outline):
        winners = winners[1], winners[1]
    return Duplicate(file, "conflict", other, winners, merit)


def whole_copy_of(damaged: LogSummary, games: Iterable[LogSummary]) -> str | None:
    """Returns the file of the only log that begins with a damaged log's readable part, or None."""
    begin_alike = [
        game.file
        for game in (games if damaged.readable else ())
        if game.outline and game.outline.hashes.startswith(damaged.readable)
    ]
    return begin_alike[0] if len(begin_alike) == 1 else None
