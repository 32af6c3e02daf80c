"""Tells whether two logs hold the same game, from a small `Outline` of each.

Two logs hold one game if they share their first lines far enough for that to be no chance. A score
sheet has no lines to share, so a log made from one is also known by its `likeness`.
"""

import sys
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import Literal, NamedTuple, Self

from gravhund_cli.base.words import name_key
from gravhund_cli.engine.rules import settings_of
from gravhund_cli.engine.setup import Player
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import (
    SEPARATE,
    SHEET_ROW,
    SOURCE,
    Corrected,
    GameEnded,
    Rolled,
    SetupCorrected,
)
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.log.seal import canonical
from gravhund_cli.versions.likeness import TELLING, Scorecard, likeness, paired_seats

Relation = Literal["same", "earlier", "later", "diverged", "unrelated"]
"""`earlier` is that the first is the beginning of the second, and `later` the reverse."""

PREFIX_BYTES = 4
"""Bytes kept of each event's hash. Two logs are only alike if all of them are."""
GAME_IN_FILE = " # "
"""The separator between a sheet's file name and one of its games, as in `jul.xlsx # 2`."""
_NO_CHANCE = 16
"""How many equal rolls rule out chance, even among thousands of games."""
_NO_SEAT = 9
_NOT_PLAY = ("seq", "at", "hash", "meta", "reason")


class Paper(NamedTuple):
    """What is known of the score sheet that a log was made from."""

    source: str
    """The file and the game in it, or empty if that is not noted."""
    is_separate: bool
    """Whether the user imported it as a new game, though it resembled another."""
    stated_colours: tuple[bool, ...]
    claims_a_winner: bool
    play: bytes
    """A digest of the paw prints, notes and other events besides the pips."""


class Outline(NamedTuple):
    """A summary of a log for comparing games, small enough for a season to fit in memory.

    A seat is a player's place in the order of turns.
    """

    hashes: bytes
    """The start of each event's hash. A log that has only been added to begins as it did."""
    identity: bytes
    """The hash that all versions of this game share and no other game has, if it has one yet."""
    names: tuple[str, ...]
    colours: tuple[str, ...]
    date: str | None
    rolls: bytes
    """The seat and the pips of each standing roll."""
    miscounts: tuple[tuple[int, int], ...]
    """The roll number and the field, for each roll that says where its dog was put."""
    setup: bytes
    """A digest of the dogs, the board and the rules."""
    status: str | None
    winner: int | None
    mends: int
    paper: Paper | None
    """None for a game that was recorded at the table."""

    @classmethod
    def of(cls, game: Game) -> Self:
        log, players = game.log, game.in_turn_order
        seats = {player.colour: seat for seat, player in enumerate(players)}
        hashes, is_from_a_sheet = log.hashes, log.is_from_a_sheet
        rolls, miscounts = bytearray(), []
        for roll in game.standing_rolls:
            rolls.append(seats.get(roll.player, _NO_SEAT))
            rolls.append(roll.pips)
            if roll.landed is not None:
                miscounts.append((len(rolls) // 2, roll.landed))
        telling = _telling_seq(game, are_all_timed=is_from_a_sheet and bool(game.header.at))
        date = game.date if is_from_a_sheet else log.played_on
        return cls(
            short_hashes(hashes),
            bytes.fromhex(hashes[telling][:16]) if telling else b"",
            _intern(tuple(player.name for player in players)),
            _intern(tuple(seats)),
            date and sys.intern(date),
            bytes(rolls),
            tuple(miscounts),
            _setup_digest(game, players),
            game.status,
            seats.get(game.winner or ""),
            len(game.history.revisions),
            _paper(game, players) if is_from_a_sheet else None,
        )

    @property
    def scorecard(self) -> Scorecard:
        turns = list(zip(self.rolls[::2], self.rolls[1::2], strict=True))
        own = (bytes(pips for at, pips in turns if at == seat) for seat in range(len(self.names)))
        return Scorecard(self.names, self.date, self.rolls[1::2], tuple(own))


class Comparison(NamedTuple):
    """How two logs are related."""

    relation: Relation
    first_roll: int | None = None
    """The first roll that differs as they stand, or that only one of them has."""
    shared_events: int = 0
    """How many events they begin with in common."""
    is_certain: bool = True
    """False for a sheet that only resembles the other, and may be a game of its own."""
    is_a_paper_copy: bool = False
    """Whether one was recorded at the table, and the other is a sheet that agrees with it."""


def compare(one: Outline, other: Outline) -> Comparison:
    """Returns how the first log is related to the second."""
    lines = _prefix_relation(one.hashes, other.hashes)
    first_roll = _first_different_roll(one, other)
    shared = _common_length(one.hashes, other.hashes) // PREFIX_BYTES
    if lines or (one.identity and one.identity == other.identity):
        return Comparison(lines or "diverged", first_roll, shared)
    is_certain = _are_one_game(one, other) if one.paper or other.paper else None
    if is_certain is None:
        return Comparison("unrelated", None, shared)
    relation = _relation_of_play(one, other) if is_certain else "diverged"
    if relation != "same" and any(each.paper and each.paper.is_separate for each in (one, other)):
        is_certain = False
    is_a_copy = is_certain and (is_paper_copy(one, other) or is_paper_copy(other, one))
    return Comparison(relation, first_roll, shared, is_certain, is_a_copy)


def is_paper_copy(sheet: Outline, recording: Outline) -> bool:
    """Whether `sheet` is an imported log, and all it says agrees with the game recorded live.

    A sheet is silent on the board and the rules, and may be on the colours and the winner.
    """
    if not sheet.paper or recording.paper or len(sheet.names) != len(recording.names):
        return False
    colours = zip(sheet.paper.stated_colours, sheet.colours, recording.colours, strict=True)
    return (
        recording.rolls.startswith(sheet.rolls)
        and all(one == other for one, other in paired_seats(sheet.names, recording.names))
        and all(said == real for is_stated, said, real in colours if is_stated)
        and set(sheet.miscounts) <= set(recording.miscounts)
        and (not sheet.paper.claims_a_winner or sheet.winner == recording.winner)
    )


def have_other_winners(one: Outline, other: Outline) -> bool:
    """Whether two versions of a game are won by different players, and not by a renamed one."""
    if one.winner is None or other.winner is None:
        return False
    return (one.winner, other.winner) not in paired_seats(one.names, other.names)


def short_hashes(hashes: Sequence[str]) -> bytes:
    """Returns the start of each of a log's hashes, one after the other."""
    return bytes.fromhex("".join([whole[: 2 * PREFIX_BYTES] for whole in hashes]))


def _are_one_game(one: Outline, other: Outline) -> bool | None:
    """Whether two logs, of which one is from a sheet, surely hold one game.

    False if they only resemble each other, and None if they do not even that.
    """
    found = likeness(one.scorecard, other.scorecard)
    (file, _, game), (other_file, _, other_game) = (
        (each.paper.source if each.paper else "").partition(GAME_IN_FILE) for each in (one, other)
    )
    is_one_file = bool(file) and file == other_file
    are_twins = found.may_be_the_same_day and one.rolls == other.rolls and found.shared_players > 0
    # A few rolls may be alike by chance, unless they are also from one place.
    is_enough = found.rolls >= TELLING or is_one_file
    if (found.is_evidence or are_twins) and is_enough:
        return not is_one_file or game == other_game
    return False if found.is_a_resemblance or (are_twins and found.has_the_same_players) else None


def _relation_of_play(one: Outline, other: Outline) -> Relation:
    """Returns how two versions of one game that share no lines are related."""
    names, other_names = (list(map(name_key, each.names)) for each in (one, other))
    has_another_day = one.paper and other.paper and one.date != other.date
    if has_another_day or (names, one.setup) != (other_names, other.setup):
        return "diverged"
    if one.rolls != other.rolls:
        return _prefix_relation(one.rolls, other.rolls) or "diverged"
    ends, other_ends = ((each.status, each.winner, each.miscounts) for each in (one, other))
    differ_beside_the_rolls = one.paper and other.paper and one.paper.play != other.paper.play
    return "same" if ends == other_ends and not differ_beside_the_rolls else "diverged"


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


@lru_cache(512)
def _intern(words: tuple[str, ...]) -> tuple[str, ...]:
    """Returns one shared tuple for all the games of the same players, to save memory."""
    return words


def _setup_digest(game: Game, players: Sequence[Player]) -> bytes:
    rules = game.rules
    dogs = [(player.colour, player.head_start, player.start_pieces) for player in players]
    lanes = [" ".join(rules.board.lanes[player.colour]) for player in players]
    return blake2b(repr((dogs, lanes, settings_of(rules))).encode(), digest_size=8).digest()


def _paper(game: Game, players: Sequence[Player]) -> Paper:
    meta, unstated = game.header.meta or {}, game.unstated_colours
    beside_the_rolls = [
        event.paw
        if isinstance(event, Rolled)
        else {key: value for key, value in event_to_json(event).items() if key not in _NOT_PLAY}
        for event in game.history.standing
        if not isinstance(event, Corrected | SetupCorrected | GameEnded)
    ]
    claims = (event for event in game.history.standing if isinstance(event, GameEnded))
    return Paper(
        meta.get(SOURCE, ""),
        SEPARATE in meta,
        tuple(player.colour not in unstated for player in players),
        any(SHEET_ROW in (claim.meta or ()) for claim in claims),
        blake2b(canonical(beside_the_rolls), digest_size=8).digest(),
    )
