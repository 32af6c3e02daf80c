"""Whether a score sheet and another record are of one game, by the players, the day and the rolls.

They share no lines to go by. What is too alike for chance is evidence, and the rest only resembles.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gravhund_cli.base.words import name_key, plain_letters

TELLING = 8
"""How many equal rolls rule out chance, among the games of a few players."""
_FEWEST_TO_GO_BY = 4
_MOST_SLIPS = 5
_LONG_NAME = 8


class Scorecard(NamedTuple):
    """Who played, on which day, and what they rolled."""

    names: tuple[str, ...]
    """In the order of their turns."""
    date: str | None
    pips: bytes
    """Every roll, in order."""
    by_player: tuple[bytes, ...]
    """Each player's own rolls."""


class Likeness(NamedTuple):
    """How alike two scorecards are."""

    rolls: int
    """How many rolls both have."""
    slips: int
    """How many rolls must be edited for one card to be the start of the other."""
    shared_players: int
    has_the_same_players: bool
    """Whether both have the same players, allowing for a misspelling or a surname."""
    may_be_the_same_day: bool

    @property
    def room_for_slips(self) -> int:
        """How many more slips there could be, before chance might explain the rest."""
        allowed = min((self.rolls - _FEWEST_TO_GO_BY) // 4, _MOST_SLIPS)
        return allowed - self.slips

    @property
    def is_evidence(self) -> bool:
        """Whether players, date and rolls agree well enough to take the two for one game."""
        return self.has_the_same_players and self.may_be_the_same_day and self.room_for_slips >= 0

    @property
    def is_a_resemblance(self) -> bool:
        """Whether many rolls agree, with the same players or with one shared player on one day."""
        occasion = self.has_the_same_players or (self.may_be_the_same_day and self.shared_players)
        return bool(occasion) and self.rolls >= TELLING and self.room_for_slips >= 0


def likeness(one: Scorecard, other: Scorecard) -> Likeness:
    """Compares two scorecards. One with no date fits any day."""
    pairs = paired_seats(one.names, other.names)
    shared = sum(_is_one_name(one.names[a], other.names[b]) for a, b in pairs)
    # A cell that is left out of a sheet shifts only its own player's rolls, and a roll that was
    # never typed at the table shifts everybody's.
    own = [(one.by_player[a], other.by_player[b]) for a, b in pairs]
    slips = min(sum(_slips_between(*pips) for pips in own), _slips_between(one.pips, other.pips))
    return Likeness(
        sum(min(map(len, pips)) for pips in own),
        slips,
        shared,
        shared == len(one.names) == len(other.names),
        one.date == other.date or None in (one.date, other.date),
    )


def paired_seats(names: Sequence[str], others: Sequence[str]) -> list[tuple[int, int]]:
    """Returns index pairs between two lists of names: equal ones, then similar, then in order."""
    pairs: dict[int, int] = {}
    for is_pair in (lambda a, b: name_key(a) == name_key(b), _is_one_name, lambda a, b: True):
        for seat, name in enumerate(names):
            free = (n for n, other in enumerate(others) if is_pair(name, other))
            if seat not in pairs and (found := [n for n in free if n not in pairs.values()]):
                pairs[seat] = found[0]
    return sorted(pairs.items())


def _is_one_name(name: str, other: str) -> bool:
    """Whether two names differ by no more than a typing mistake, or by a surname."""
    from rapidfuzz.distance import OSA  # a roll should not wait for it

    short, long = sorted((plain_letters(name_key(each)) for each in (name, other)), key=len)
    is_a_slip = len(long) > 2 and OSA.distance(short, long) <= (1 if len(long) < _LONG_NAME else 2)
    return short == long or long.startswith(f"{short} ") or (is_a_slip and not short[-1].isdigit())


def _slips_between(one: bytes, other: bytes) -> int:
    """Returns how many rolls must be edited for the shorter list to be the start of the longer."""
    from rapidfuzz.distance import OSA  # a roll should not wait for it

    short, long = sorted((one, other), key=len)
    ends = range(max(len(short) - 1, 0), len(short) + 2)
    return min(OSA.distance(short, long[:end]) for end in ends)
