"""Who plays, in which colour, and who starts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.limits import MAX_NAME, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.words import find_word, normalise, parse_number, shorten, tidy
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, learned_rules, load_as_learned
from gravhund_cli.game.lookup import check_head_starts, find_player, player_colour
from gravhund_cli.game.replay import read_game
from gravhund_cli.rulesets.loader import (
    STANDARD,
    check_fits,
    load_rules,
    unknown_board,
    with_settings,
)

MAX_AGE = 130


class Seat(NamedTuple):
    """A player who may not have a colour yet."""

    name: str
    colour: str | None = None
    age: int | None = None
    head_start: int | None = None


def split_list(text: str) -> list[str]:
    """`a, b og c`, or with spaces alone where there is nothing else to go by."""
    text = tidy(text).replace(" og ", ",").replace(" and ", ",").replace(";", ",")
    return [item.strip() for item in text.split("," if "," in text else None) if item.strip()]


def parse_seat(text: str) -> Seat:
    name, colour, age, *rest = [*(part.strip() for part in tidy(text).split(":")), "", ""]
    years = parse_number(age)
    if any(rest) or (age and (years is None or years > MAX_AGE)):
        raise WrongUsage("setup.bad_player", text=shorten(text))
    return Seat(name, colour or None, years)


def check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("setup.player_count", count=len(seats))
    for seat in seats:
        if not 1 <= len(seat.name) <= MAX_NAME:
            raise WrongUsage("setup.name_length", name=shorten(seat.name), limit=MAX_NAME)
    for one, other in combinations(seats, 2):
        if normalise(one.name) == normalise(other.name):
            raise WrongUsage("setup.same_name", name=one.name)


def deal_colours(seats: Sequence[Seat], board: Board) -> tuple[Player, ...]:
    """Those who have no colour get the free ones, in the set's order."""
    check_seats(seats)
    if len(seats) > len(board.colours):
        raise WrongUsage("setup.too_few_colours", count=len(seats), colours=board.colours)
    chosen = [_own_colour(seat, board) for seat in seats]
    for colour in filter(None, chosen):
        if chosen.count(colour) > 1:
            raise WrongUsage("setup.same_colour", colour=colour)
    free = (colour for colour in board.colours if colour not in chosen)
    players = tuple(
        Player(seat.name, colour or next(free), seat.age, seat.head_start)
        for seat, colour in zip(seats, chosen, strict=True)
    )
    for player in players:
        if normalise(player.name) in {other.colour for other in players if other is not player}:
            raise WrongUsage("setup.name_is_colour", name=player.name)
    return players


def with_head_starts(
    players: Sequence[Player], typed: Sequence[str], board: Board
) -> tuple[Player, ...]:
    """Each is typed as `PLAYER=N`, and 0 takes one away."""
    by_colour = {player.colour: player for player in players}
    for text in typed:
        colour, value = player_and_value(text, {p.colour: p.name for p in players}, "--head-start")
        if (fields := parse_number(value)) is None:
            raise WrongUsage("setup.bad_head_start", text=shorten(text))
        by_colour[colour] = replace(by_colour[colour], head_start=fields or None)
    check_head_starts(by_colour.values(), board)
    return tuple(by_colour.values())


def player_and_value(text: str, names: Mapping[str, str], flag: str) -> tuple[str, str]:
    """A name may hold an `=` too, so each is tried as the one that parts them."""
    text = tidy(text)
    splits = [(text[: m.start()].strip(), text[m.end() :].strip()) for m in re.finditer("=", text)]
    if not splits:
        raise WrongUsage(
            "setup.needs_equals", flag=flag, text=shorten(text), name=next(iter(names.values()))
        )
    player, value = next((split for split in splits if find_player(split[0], names)), splits[0])
    return player_colour(player, names), value


def _own_colour(seat: Seat, board: Board) -> str | None:
    if seat.colour is None:
        return next((colour for colour in board.colours if colour == normalise(seat.name)), None)
    colour = find_word(seat.colour, board.colours)
    if colour is None:
        word = shorten(seat.colour)
        raise WrongUsage("setup.no_such_colour", word=word, colours=board.colours)
    return colour


def start_game(rules: Rules, players: tuple[Player, ...], first: str | None) -> Setup:
    """`first` is a name or a colour. Without it the youngest starts, or else the first listed."""
    names = {player.colour: player.name for player in players}
    allowed = may_start(rules, players)
    by_age = rules.first_player == "youngest" and all(p.age is not None for p in players)
    youngest = [names[colour] for colour in allowed]
    if first is None and by_age and len(allowed) > 1:
        raise Refusal("setup.tie", names=youngest)
    colour = allowed[0] if first is None else player_colour(first, names)
    if colour not in allowed:
        raise Refusal("setup.not_youngest", name=names[colour], youngest=youngest)
    return Setup(players, colour, rules)


def spans_through(at_one: int, at_seven: int, max_pieces: int) -> tuple[int, ...]:
    """The spans on the line through a dog of 1 piece and one of 7, rounded half up."""
    sixths = (6 * at_one + (at_seven - at_one) * (pieces - 1) for pieces in range(max_pieces + 1))
    return tuple(min(max((span + 3) // 6, 1), MAX_SPAN) for span in sixths)


@dataclass(frozen=True, kw_only=True)
class SetupFlags:
    """The set-up flags, as typed."""

    players: tuple[str, ...] = ()
    first: str | None = None
    ruleset: str | None = None
    settings: tuple[str, ...] = ()
    board: str | None = None
    fields: int | None = None
    colours: str | None = None
    like: str | None = None
    head_starts: tuple[str, ...] = ()

    @cached_property
    def earlier(self) -> Game | None:
        return None if self.like is None else read_game(self.like)

    @property
    def board_is_chosen(self) -> bool:
        return bool(self.board or self.fields or self.earlier) or has_own_board(self.rules)

    @cached_property
    def rules(self) -> Rules:
        return self.rules_over(None)

    def rules_over(self, base: Rules | None) -> Rules:
        """What the flags leave open is taken from `--like`, else from `base`."""
        base = learned_rules(self.earlier) if self.earlier else base
        if self.board and self.fields:
            raise WrongUsage("setup.board_or_fields")
        if self.colours is not None and not (self.fields or base):
            raise WrongUsage("setup.colours_need_fields")
        rules = (
            base
            if base and self.ruleset is None
            else load_rules(STANDARD if self.ruleset is None else self.ruleset)
        )
        lender = None if self.board is None else load_as_learned(self.board)
        if base and not (lender or (self.ruleset and has_own_board(rules))):
            lender = replace(base, spans=rules.spans or base.spans)
        board = self._reshaped(lender or rules, keeps=lender is not None)
        rules = replace(rules, board=board, spans=None if lender else rules.spans)
        rules = with_settings(rules, self.settings) if self.settings else check_fits(rules)
        if lender and not any(normalise(s).startswith("spans") for s in self.settings):
            return rules.with_board_of(replace(lender, board=board))  # last, to reach `max_pieces`
        return rules

    def _reshaped(self, rules: Rules, *, keeps: bool) -> Board:
        board = rules.board
        if not self.fields and self.colours is None:
            return board
        colours = board.colours if self.colours is None else split_list(self.colours)
        unknown = unknown_board(colours, self.fields or board.length)
        return (
            board.reshaped(unknown.colours, unknown.length)
            if keeps and has_own_board(rules)
            else unknown
        )

    @property
    def seats(self) -> list[Seat]:
        if self.players or not self.earlier:
            return [parse_seat(text) for text in self.players]
        colours = self.rules.board.colours
        return [
            Seat(p.name, p.colour if p.colour in colours else None, p.age, p.head_start)
            for p in still_at_the_table(self.earlier)
        ]

    def seated(self, seats: Sequence[Seat], board: Board) -> tuple[Player, ...]:
        return with_head_starts(deal_colours(seats, board), self.head_starts, board)

    def setup(self) -> Setup:
        players, first = self.seated(self.seats, self.rules.board), self.first
        if first is None and self.earlier and not self.players:
            name, allowed = (
                self.earlier.names[self.earlier.setup.first],
                may_start(self.rules, players),
            )
            first = next(
                (p.colour for p in players if p.name == name and p.colour in allowed), None
            )
        return start_game(self.rules, players, first)


def still_at_the_table(game: Game) -> Sequence[Player]:
    """Without those who left, if enough remain for a game."""
    staying = [player for player in game.players if player.colour in game.state.staying]
    return staying if len(staying) >= MIN_PLAYERS else game.players
