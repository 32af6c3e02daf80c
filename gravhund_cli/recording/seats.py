"""Turns who is said to play into players, each with a colour and any handicap."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.base.words import find_word, normalise, parse_number, shorten, tidy
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player
from gravhund_cli.game.lookup import check_handicaps, player_colour

MAX_AGE = 130
YEARS = r"(?P<years>\d+|[^\W\d]+)(?: ?½|[.,]5| 1/2)? ?(?:år|aar|years?)(?: gammel| old)?"
"""The pattern of an age, such as `5 år` or `five years old`."""
_WITH_AN_AGE = re.compile(
    r"(?P<name>.+?),?(?: på| er| is| aged)?"
    rf"(?:[ (]+{YEARS}\)?| ?\((?P<bare>\d+)\)|(?<= på) (?P<on>\d+))",
    re.IGNORECASE,
)


Handicaps = tuple[tuple[str, int], ...]
"""Pairs of a player (name or colour) and a number. The usual number removes the handicap."""


class Seat(NamedTuple):
    """A player who may not have a colour yet."""

    name: str
    colour: str | None = None
    age: int | None = None
    head_start: int | None = None
    start_pieces: int | None = None

    def __str__(self) -> str:
        """Returns it as it is typed: `NAME[:COLOUR[:AGE]]`."""
        age = "" if self.age is None else self.age
        return f"{self.name}:{self.colour or ''}:{age}".rstrip(":")


def parse_seat(text: str) -> Seat:
    """Returns the seat written as `NAME[:COLOUR[:AGE]]` or as `Alma 5 år`, or raises."""
    name, colour, age, *rest = [*(part.strip() for part in tidy(text).split(":")), "", ""]
    name, years = name_and_age(name)
    years = parse_number(age) if age else years
    if any(rest) or (age and years is None) or (years or 0) > MAX_AGE:
        raise WrongUsage("setup.bad_player", text=shorten(text))
    return Seat(name, colour or None, years)


def name_and_age(text: str) -> tuple[str, int | None]:
    """Parts `Alma 5 år`, `Alma på 5` or `Alma (5)` into a name and an age. Else all is name."""
    match = _WITH_AN_AGE.fullmatch(text)
    years = parse_number(match["years"] or match["bare"] or match["on"]) if match else None
    return (match["name"], years) if match and years is not None else (text, None)


def check_seats(seats: Sequence[Seat]) -> None:
    """Raises unless there are 2-4 seats, with names that fit and differ."""
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("setup.player_count", count=len(seats))
    for seat in seats:
        if not 1 <= len(seat.name) <= MAX_NAME:
            raise WrongUsage("setup.name_length", name=shorten(seat.name), limit=MAX_NAME)
    for one, other in combinations(seats, 2):
        if normalise(one.name) == normalise(other.name):
            raise WrongUsage("setup.same_name", name=one.name)


def deal_colours(seats: Sequence[Seat], board: Board) -> tuple[Player, ...]:
    """Returns the seats as players. Those who have no colour get the free ones, in the set's
    order."""
    check_seats(seats)
    if len(seats) > len(board.colours):
        raise WrongUsage("setup.too_few_colours", count=len(seats), colours=board.colours)
    chosen = [_own_colour(seat, board) for seat in seats]
    for colour in filter(None, chosen):
        if chosen.count(colour) > 1:
            raise WrongUsage("setup.same_colour", colour=colour)
    free = (colour for colour in board.colours if colour not in chosen)
    players = tuple(
        Player(seat.name, colour or next(free), seat.age, seat.head_start, seat.start_pieces)
        for seat, colour in zip(seats, chosen, strict=True)
    )
    for player in players:
        if normalise(player.name) in {other.colour for other in players if other is not player}:
            raise WrongUsage("setup.name_is_colour", name=player.name)
    return players


def with_handicaps(
    players: Sequence[Player], rules: Rules, head_starts: Handicaps, start_pieces: Handicaps
) -> tuple[Player, ...]:
    """Returns the players with those handicaps, or raises if one does not fit."""
    by_colour = {player.colour: player for player in players}
    names = {player.colour: player.name for player in players}
    for key, given, usual in (
        ("head_start", head_starts, 0),
        ("start_pieces", start_pieces, rules.start_pieces),
    ):
        for player, number in given:
            colour = player_colour(player, names)
            handicap: dict[str, Any] = {key: None if number == usual else number}
            by_colour[colour] = replace(by_colour[colour], **handicap)
    check_handicaps(by_colour.values(), rules)
    return tuple(by_colour.values())


def _own_colour(seat: Seat, board: Board) -> str | None:
    if seat.colour is None:
        return next((colour for colour in board.colours if colour == normalise(seat.name)), None)
    colour = find_word(seat.colour, board.colours)
    if colour is None:
        word = shorten(seat.colour)
        raise WrongUsage("setup.no_such_colour", word=word, colours=board.colours)
    return colour
