"""Is this the same game? The one relation between two logs, and the little of a log that it needs.

Two logs hold one game if they share their first lines far enough for that to be no chance. A score
sheet has no lines to share, so a log made from one is also known by its rolls.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import Literal, NamedTuple, Self

from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import SEPARATE, SOURCE, Corrected, Rolled, SetupCorrected
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.log.seal import canonical

Relation = Literal["same", "earlier", "later", "diverged", "unrelated"]
"""`earlier` is that the first is the beginning of the second, and `later` the reverse."""

PREFIX_BYTES = 4
"""Bytes kept of each event's hash. Two logs are only alike if all of them are."""
_NO_CHANCE = 16
"""So many rolls alike are no chance, even among thousands of games."""
_TELLING = 8
"""So many rolls alike are no chance among the games of a few players."""
_MOST_SLIPS = 5
_NO_SEAT = 9
_NOT_PLAY = ("seq", "at", "hash", "meta", "reason")


class Outline(NamedTuple):
    """What tells one game from another. It is small, so that a season of them fits in memory."""

    hashes: bytes
    """The start of each event's hash. A log that has only been added to begins as it did."""
    identity: bytes
    """The hash that all versions of this game share and no other game has, if it has one yet."""
    names: tuple[str, ...]
    date: str | None
    rolls: bytes
    """The seat and the pips of each standing roll."""
    source: str | None = None
    """Where it was imported from, or empty if that is not noted. None if it was not imported."""
    is_separate: bool = False
    """Whether its importer said that it is not the game that it resembles."""
    setup: bytes = b""
    """For an imported game, a digest of its colours and rules."""
    rest: bytes = b""
    """For an imported game, a digest of all its play."""

    @classmethod
    def of(cls, game: Game) -> Self:
        log, seats = game.log, {colour: seat for seat, colour in enumerate(game.names)}
        hashes, is_from_a_sheet = log.hashes, log.is_from_a_sheet
        rolls = bytearray()
        for roll in game.standing_rolls:
            rolls.append(seats.get(roll.player, _NO_SEAT))
            rolls.append(roll.pips)
        telling = _telling_seq(game, are_all_timed=is_from_a_sheet and bool(game.header.at))
        outline = cls(
            bytes.fromhex("".join([whole[: 2 * PREFIX_BYTES] for whole in hashes])),
            bytes.fromhex(hashes[telling][:16]) if telling else b"",
            _intern(tuple(game.names.values())),
            game.date if is_from_a_sheet else log.played_on,
            bytes(rolls),
        )
        if not is_from_a_sheet:
            return outline
        meta = log.header.meta or {}
        return outline._replace(
            source=meta.get(SOURCE, ""),
            is_separate=SEPARATE in meta,
            setup=_setup_digest(game.setup),
            rest=_play_digest(game),
        )

    @property
    def pips(self) -> bytes:
        return self.rolls[1::2]

    def pips_of(self, seat: int) -> bytes:
        return bytes(
            pips for at, pips in zip(self.rolls[::2], self.pips, strict=True) if at == seat
        )


class Comparison(NamedTuple):
    """How two logs are related."""

    relation: Relation
    first_roll: int | None = None
    """The first roll that differs as they stand, or that only one of them has."""
    shared_events: int = 0
    """How many events they begin with in common."""
    is_certain: bool = True
    """False for a sheet that only resembles the other, and may be a game of its own."""


def compare(one: Outline, other: Outline) -> Comparison:
    """Returns how the first log is related to the second."""
    lines = _prefix_relation(one.hashes, other.hashes)
    first_roll = _first_different_roll(one, other)
    shared = _common_length(one.hashes, other.hashes) // PREFIX_BYTES
    if lines or (one.identity and one.identity == other.identity):
        return Comparison(lines or "diverged", first_roll, shared)
    if (one.source is None and other.source is None) or not _have_like_rolls(one, other):
        return Comparison("unrelated", None, shared)
    is_same_occasion = _is_same_occasion(one, other)
    relation: Relation = "diverged"
    if is_same_occasion and _agree(one.setup, other.setup):
        relation = _prefix_relation(one.rolls, other.rolls) or relation
    if relation == "same" and not _agree(one.rest, other.rest):
        relation = "diverged"
    is_same_source = bool(one.source) and one.source == other.source
    is_long_and_alike = relation != "diverged" and min(len(one.pips), len(other.pips)) >= _TELLING
    is_renamed = (one.date, one.rolls) == (other.date, other.rolls)
    is_certain = (is_same_source and (is_same_occasion or is_renamed)) or is_long_and_alike
    if relation != "same" and (one.is_separate or other.is_separate):
        is_certain = False
    return Comparison(relation, first_roll, shared, is_certain)


def _telling_seq(game: Game, *, are_all_timed: bool) -> int | None:
    """Returns the `seq` of the first event that no other game could share, or None.

    Games may be begun from copies of one empty log, so the first line is not enough.
    """
    rolls = (event for event in game.history.events if isinstance(event, Rolled))
    first = next(rolls, None)
    if first and (first.at or are_all_timed):
        return first.seq
    won = next((step.event.seq for step in game.steps if step.after.winner), None)
    for number, roll in enumerate(chain([first] if first else [], rolls), start=1):
        if roll.at or number == _NO_CHANCE or roll.seq == won:
            return roll.seq
    return won


def _prefix_relation(one: bytes, other: bytes) -> Relation | None:
    if one == other:
        return "same"
    if other.startswith(one):
        return "earlier"
    return "later" if one.startswith(other) else None


def _common_length(one: Sequence[int], other: Sequence[int]) -> int:
    differing = (index for index, (a, b) in enumerate(zip_longest(one, other)) if a != b)
    return next(differing, len(one))


def _first_different_roll(one: Outline, other: Outline) -> int | None:
    return None if one.rolls == other.rolls else _common_length(one.rolls, other.rolls) // 2 + 1


def _agree(one: bytes, other: bytes) -> bool:
    """Whether two digests are equal, where a game that was not imported has none to differ by."""
    return one == other or not (one and other)


def _is_same_occasion(one: Outline, other: Outline) -> bool:
    """Whether the players and the day are the same. A recorded game's day fits an undated sheet."""
    is_recorded = one.source is None or other.source is None
    is_same_day = one.date == other.date or (is_recorded and None in (one.date, other.date))
    return is_same_day and one.names == other.names


def _have_like_rolls(one: Outline, other: Outline) -> bool:
    """Whether the rolls differ by at most a few slips and a longer ending, and not by chance."""
    shorter = min(len(one.pips), len(other.pips))
    if shorter < _TELLING:  # too few to tell by, so all else must fit
        is_alike = one.rolls == other.rolls and shorter > 0
        is_same_source = bool(one.source) and one.source == other.source
        begins_alike = shorter >= 4 and bool(_prefix_relation(one.rolls, other.rolls))
        return _is_same_occasion(one, other) and (is_alike or (begins_alike and is_same_source))
    slips = _slips_between(one.pips, other.pips)
    if sorted(one.names) == sorted(other.names):  # a cell left out shifts only its own player's
        seats = ((seat, other.names.index(name)) for seat, name in enumerate(one.names))
        slips = min(slips, sum(_slips_between(one.pips_of(a), other.pips_of(b)) for a, b in seats))
    return slips <= min((shorter - 4) // 4, _MOST_SLIPS)


def _slips_between(one: bytes, other: bytes) -> int:
    """Returns how many pips must change, come or go for one list to begin the other."""
    from rapidfuzz.distance import OSA  # a roll should not wait for it

    short, long = sorted((one, other), key=len)
    ends = range(max(len(short) - 1, 0), len(short) + 2)
    return min(OSA.distance(short, long[:end], score_cutoff=_MOST_SLIPS) for end in ends)


@lru_cache(256)
def _intern(names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns one shared tuple for all the games of the same players, to save memory."""
    return names


@lru_cache(64)
def _setup_digest(setup: Setup) -> bytes:
    rules = setup.rules.to_json() | {"name": "", "description": ""}
    players = [[p.colour, p.age, p.head_start, p.start_pieces] for p in setup.players]
    return blake2b(canonical([players, setup.first, rules]), digest_size=8).digest()


def _play_digest(game: Game) -> bytes:
    play = [
        (event.paw, event.landed)
        if isinstance(event, Rolled)
        else {key: value for key, value in event_to_json(event).items() if key not in _NOT_PLAY}
        for event in game.history.standing
        if not isinstance(event, Corrected | SetupCorrected)
    ]
    return blake2b(canonical(play), digest_size=8).digest()
