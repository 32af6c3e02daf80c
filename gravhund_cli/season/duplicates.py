"""Finds the logs that hold the same game, so that each game is counted once."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from gravhund_cli.game.versions import PREFIX_BYTES, Outline, compare
from gravhund_cli.season.game_summary import LogSummary

MOST_COMPARED = 60
"""Of more imported games than this with the same players and day, only exact twins are found."""

Why = Literal["copy", "earlier_copy", "conflict", "conflict_of_winners"]
Merit = Literal["no_errors", "a_winner", "more_written", "name"]


class Duplicate(NamedTuple):
    """A log that does not count, because `other` holds the same game."""

    file: str
    why: Why
    other: str
    winners: tuple[str | None, str | None] = (None, None)
    """In a conflict, who won in this log and in the other."""
    merit: Merit | None = None
    """In a conflict, why the other ranks above it. None if this one is the best."""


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
    """Parts the logs that only repeat another's lines, or its first ones, from the rest."""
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
    """Whether two games that both count are worth pointing out."""
    first, second = one.outline, other.outline
    if first.is_separate or second.is_separate:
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
    for group in _grouped(versions, lambda outline: (outline.names, outline.date)):
        parts = [group] if len(group) <= MOST_COMPARED else _grouped(group, lambda o: o.source)
        for part in parts:
            if len(part) <= MOST_COMPARED and any(v.outline.source is not None for v in part):
                yield from (pair for pair in combinations(part, 2) if not _begin_alike(*pair))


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
    """Yields each version of a game but the best, and that too if good ones have other winners."""
    best, *others = sorted(versions, key=lambda each: (*_demerits(each).values(), each.log.file))
    duplicates = [_duplicate(each, best) for each in others]
    rivals = [
        duplicate
        for each, duplicate in zip(others, duplicates, strict=True)
        if duplicate.why == "conflict" and each.log.ok and len({*duplicate.winners} - {None}) > 1
    ]
    for duplicate in duplicates:
        is_void = rivals and duplicate.why == "conflict"
        yield duplicate._replace(why="conflict_of_winners") if is_void else duplicate
    for rival in rivals[:1]:
        yield Duplicate(best.log.file, "conflict_of_winners", rival.file, rival.winners[::-1])


def _demerits(version: _Version) -> dict[Merit, object]:
    """Returns what ranks the versions of a game, the weightiest first. Less is better."""
    log, outline = version
    return {
        "no_errors": not log.ok,
        "a_winner": not log.winner_name,
        "more_written": -len(outline.hashes),
        "name": len(log.file),
    }


def _duplicate(version: _Version, kept: _Version) -> Duplicate:
    file, other = version.log.file, kept.log.file
    relation = compare(version.outline, kept.outline).relation
    if relation in ("same", "earlier"):
        return Duplicate(file, "copy" if relation == "same" else "earlier_copy", other)
    ours, theirs = _demerits(version), _demerits(kept)
    merit: Merit = next((merit for merit in ours if ours[merit] != theirs[merit]), "name")
    return Duplicate(
        file, "conflict", other, (version.log.winner_name, kept.log.winner_name), merit
    )
