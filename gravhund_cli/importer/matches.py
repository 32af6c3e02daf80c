"""Finds the log that a sheet's game may be, among thousands, without comparing it with each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from gravhund_cli.base.words import name_key
from gravhund_cli.versions.likeness import TELLING, Scorecard, likeness

_OPENING = 4
"""How many of each player's first rolls are compared, to rule out most games quickly."""
_MOST_SLIPS_IN_AN_OPENING = 3


class Candidate(NamedTuple):
    """A game that the folder has, or that this import is about to give it."""

    file: str
    game_id: object
    """What it shares with its copies, and with no other game."""
    source: str
    is_recorded: bool
    cards: Sequence[Scorecard]
    """The game's rolls as the log has them now and, if different, as they were last imported."""


class Match(NamedTuple):
    """A game in the folder that may be the one on a sheet."""

    candidate: Candidate
    is_evident: bool
    """True if it is surely the same game, and False if the user must say."""


@dataclass
class Candidates:
    """The games to look among. Of equally good matches, the one that was added last is taken."""

    _all: list[Candidate] = field(default_factory=list)
    _openings: list[bytes] = field(default_factory=list)
    _by_rolls: defaultdict[object, list[Candidate]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _latest_from: dict[str, Candidate] = field(default_factory=dict)

    def add(self, candidate: Candidate) -> None:
        self._latest_from[candidate.source] = candidate
        for card in candidate.cards:
            self._all.append(candidate)
            self._openings.append(_opening(card.by_player))
            self._by_rolls[_rolls_by_name(card)].append(candidate)

    def with_the_same_rolls(self, card: Scorecard) -> list[Candidate]:
        """Returns the games with exactly these players and rolls, unless the dates differ."""
        return [
            each
            for each in reversed(self._by_rolls.get(_rolls_by_name(card), ()))
            if any(card.date == own.date or None in (card.date, own.date) for own in each.cards)
        ]

    def like(self, card: Scorecard, source: str) -> list[Match]:
        """Returns the games that are surely this one, then those that may be, best first.

        The last game from the same `source` is listed on a weaker likeness than the others.
        """
        latest = self._latest_from.get(source)
        near = {id(each): each for each in (*self._with_a_like_opening(card), latest) if each}
        ranked = []
        for order, each in enumerate(near.values()):
            for own in each.cards:
                if rank := _rank(card, own, each, source, is_in_its_place=each is latest):
                    ranked.append(((*rank, -order), Match(each, is_evident=not rank[0])))
        return [match for _, match in sorted(ranked, key=lambda pair: pair[0])]

    def _with_a_like_opening(self, card: Scorecard) -> Iterator[Candidate]:
        own = card.by_player
        found = {
            index
            for first in range(len(own))  # another may have begun
            for _, _, index in extract(
                _opening(own[first:] + own[:first]),
                self._openings,
                scorer=OSA.distance,
                score_cutoff=_MOST_SLIPS_IN_AN_OPENING,
                limit=None,
            )
        }
        return (self._all[index] for index in sorted(found))


def _rank(
    card: Scorecard, own: Scorecard, candidate: Candidate, source: str, *, is_in_its_place: bool
) -> tuple[bool, int, bool, bool] | None:
    """Returns a sort key for a candidate's `own` card, best lowest, or None if it is no match.

    The key's first item is True if the match is not sure.
    """
    found, is_from_there = likeness(card, own), candidate.source == source
    # A few rolls may be alike by chance, unless something else ties the two together.
    is_enough = found.rolls >= TELLING or is_from_there or (card.date and card.date == own.date)
    # A sheet with fewer rolls than its log may be an old copy, and must not trim it.
    missing = 0 if candidate.is_recorded else max(len(own.pips) - len(card.pips), 0)
    fits = found.is_evidence and is_enough
    is_near = found.shared_players and found.may_be_the_same_day and 3 * found.slips <= found.rolls
    if not (fits or found.is_a_resemblance or (is_in_its_place and is_near)):
        return None
    is_evident = fits and missing <= found.room_for_slips
    return not is_evident, found.slips + missing, not is_from_there, candidate.is_recorded


def _opening(by_player: Sequence[bytes]) -> bytes:
    return b"\0".join(pips[:_OPENING] for pips in by_player)


def _rolls_by_name(card: Scorecard) -> object:
    return frozenset(zip(map(name_key, card.names), card.by_player, strict=True))
