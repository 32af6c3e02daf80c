"""Tests whether each kind of die in a season is fair, overall and for each player."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gravhund_cli.odds.die_test import FairDie
from gravhund_cli.season.counted_games import Season

LEVEL = 0.05
"""The most that fair dice risk any `uneven` verdict: half for dice, half for players."""
_DRAWS = 1_000_000
_FEWEST_DRAWS = 2000
_MOST_DRAWS = 40_000

DieVerdict = Literal["too_few", "fair", "uneven"]
"""`too_few` means that there are too few rolls to tell."""


class Tally(NamedTuple):
    """How often each face came up in some rolls, and whether that looks fair."""

    counts: dict[int, int]
    """By face, rising."""
    p_value: float
    finding: DieVerdict

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True)
class Die:
    """One kind of die, with the tally of all its rolls and of each player's."""

    sides: tuple[int, ...]
    overall: Tally
    players: Mapping[str, Tally]
    """A player is `uneven` only by differing both from a fair die and from everybody's rolls."""
    rolls_needed: int
    """How many rolls it takes to detect a loaded die."""
    rolls_needed_each: int
    """How many rolls by each player it takes to detect one player's loaded die."""
    is_excused: bool = False
    """Whether the rolls look uneven, but no longer do without the players who stand out."""

    def expected(self, tally: Tally) -> dict[int, float]:
        """Returns how often a fair die would show each face in as many rolls."""
        return {
            face: tally.rolls * self.sides.count(face) / len(self.sides) for face in tally.counts
        }

    def oddest_face(self, tally: Tally) -> int:
        """Returns the face whose count is furthest from the expected, by chi-square."""
        expected = self.expected(tally)
        return max(expected, key=lambda f: (tally.counts[f] - expected[f]) ** 2 / expected[f])


def dice_of(season: Season) -> list[Die]:
    """Returns each kind of die in the season, tested for fairness. The most rolled is first."""
    rolls: defaultdict[tuple[int, ...], dict[str, bytearray]] = defaultdict(dict)
    for _, result in season.entries:
        for name, pips in result.rolls.items():
            rolls[result.die].setdefault(season.roster.usual_spelling(name), bytearray()).extend(
                pips
            )
    players = sum(map(len, rolls.values()))
    dice = [
        _test_die(sides, by_name, LEVEL / 2 / len(rolls), LEVEL / 2 / players, players)
        for sides, by_name in rolls.items()
    ]
    return sorted(dice, key=lambda die: -die.overall.rolls)


def _test_die(
    sides: tuple[int, ...],
    rolls: Mapping[str, bytearray],
    level: float,
    player_level: float,
    players: int,
) -> Die:
    """Tests all the rolls at significance `level`, and each player's at `player_level`."""
    faces = sorted(set(sides))
    draws = min(max(_DRAWS // players, _FEWEST_DRAWS), _MOST_DRAWS)
    fair = FairDie([sides.count(face) for face in faces], draws)
    needed = fair.rolls_needed(level)
    needed_each = fair.rolls_needed(player_level, rivals=max(len(rolls) - 1, 1))
    counts = {name: [pips.count(face) for face in faces] for name, pips in sorted(rolls.items())}
    everybody = [sum(column) for column in zip(*counts.values(), strict=True)]

    def player_tally(own: Sequence[int]) -> Tally:
        p_value = fair.p_value(own)
        stands_out = (
            p_value <= LEVEL and fair.p_value_among(own, everybody, player_level) <= player_level
        )
        if stands_out:  # only then is a finer value worth its time
            p_value = fair.p_value(own, player_level)
        others = sum(everybody) - sum(own)
        finding: DieVerdict = "too_few"
        if p_value <= player_level:  # unless they stand out, it may as well be the die
            finding = "uneven" if stands_out else "too_few"
        elif sum(own) >= needed_each and fair.can_tell(sum(own), player_level, others):
            finding = "fair"
        return Tally(dict(zip(faces, own, strict=True)), p_value, finding)

    by_player = {name: player_tally(own) for name, own in counts.items()}
    judged, p_value = everybody, fair.p_value(everybody, level)
    is_excused = False
    if p_value <= level:
        rest = _without_those_who_differ(fair, counts, everybody, by_player)
        if rest != everybody and any(rest):
            judged, p_value = rest, fair.p_value(rest, level)
            is_excused = p_value > level
    finding: DieVerdict = "fair" if sum(judged) >= needed else "too_few"
    if p_value <= level:
        finding = "uneven"
    overall = Tally(dict(zip(faces, everybody, strict=True)), p_value, finding)
    return Die(sides, overall, by_player, needed, needed_each, is_excused)


def _without_those_who_differ(
    fair: FairDie,
    counts: Mapping[str, Sequence[int]],
    everybody: Sequence[int],
    tallies: Mapping[str, Tally],
) -> list[int]:
    """Returns the count of each face, without the players whose uneven rolls are unlike the rest.

    It takes less to leave a player out here than to name one, since nobody is accused by it.
    """
    level = LEVEL / len(counts)
    rest = list(everybody)
    for name, own in counts.items():
        if tallies[name].p_value <= level and fair.p_value_among(own, everybody, level) <= level:
            rest = [count - theirs for count, theirs in zip(rest, own, strict=True)]
    return rest
