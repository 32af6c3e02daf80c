"""From the set-up flags to the first event of a log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gravhund_cli import words
from gravhund_cli.audit.boards import has_own_board, learned_rules
from gravhund_cli.audit.lending import load_as_learned
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Board, Rules
from gravhund_cli.errors import Refusal, WrongUsage
from gravhund_cli.game.players import player_colour
from gravhund_cli.game.record import Game
from gravhund_cli.game.replay import read_game
from gravhund_cli.log.events import GameStarted, Player
from gravhund_cli.recording.writing import now
from gravhund_cli.rulesets.loading import load_rules, unknown_board, with_settings
from gravhund_cli.rulesets.shipped import STANDARD
from gravhund_cli.values import MAX_NAME, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS

MAX_AGE = 130


class Seat(NamedTuple):
    """A player who may not have a colour yet."""

    name: str
    colour: str | None = None
    age: int | None = None


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The set-up flags, as typed."""

    players: Sequence[str] = ()
    first: str | None = None
    ruleset: str | None = None
    settings: Sequence[str] = ()
    board: str | None = None
    fields: int | None = None
    colours: str | None = None
    like: str | None = None

    @cached_property
    def earlier(self) -> Game | None:
        return None if self.like is None else read_game(self.like)

    @property
    def board_is_chosen(self) -> bool:
        return bool(self.board or self.fields or self.like) or has_own_board(self.rules)

    @cached_property
    def rules(self) -> Rules:
        if self.board and self.fields:
            raise WrongUsage("setup.board_or_fields")
        if self.colours is not None and not self.fields:
            raise WrongUsage("setup.colours_need_fields")
        if self.earlier and self.ruleset is None:
            rules = self.earlier.header.rules
        else:
            rules = load_rules(STANDARD if self.ruleset is None else self.ruleset)
        rules = self._with_settings_and_set(rules)
        if self.fields:
            colours = rules.board.colours if self.colours is None else split_list(self.colours)
            rules = replace(rules, board=unknown_board(colours, self.fields))
        return rules

    def _with_settings_and_set(self, rules: Rules) -> Rules:
        """The borrowed set comes last, since its `spans` must reach a `max_pieces` just set."""
        if self.board is not None:
            lender = load_as_learned(self.board)
        elif self.earlier and not (self.ruleset and has_own_board(rules)):
            lender = learned_rules(self.earlier)
            lender = replace(lender, spans=rules.spans or lender.spans)
        else:
            return with_settings(rules, self.settings)
        rules = with_settings(replace(rules, spans=None), self.settings)
        if any(words.fold(setting).startswith("spans") for setting in self.settings):
            return replace(rules, board=lender.board)
        return rules.with_board_of(lender)

    @property
    def seats(self) -> list[Seat]:
        if self.players or not self.earlier:
            return [parse_seat(text) for text in self.players]
        colours = self.rules.board.colours
        return [
            Seat(player.name, player.colour if player.colour in colours else None, player.age)
            for player in self.earlier.header.players
        ]

    def header(self) -> GameStarted:
        players = deal_colours(self.seats, self.rules.board)
        first = self.first
        if first is None and self.earlier and not self.players:
            first = self.earlier.header.names[self.earlier.header.first]
        return start_game(self.rules, players, first)


def split_list(text: str) -> list[str]:
    """`a, b og c`, or with spaces alone where there is nothing else to go by."""
    text = words.tidy(text).replace(" og ", ",").replace(" and ", ",").replace(";", ",")
    return [item.strip() for item in text.split("," if "," in text else None) if item.strip()]


def parse_seat(text: str) -> Seat:
    name, colour, age, *rest = [*(part.strip() for part in words.tidy(text).split(":")), "", ""]
    years = words.number(age)
    if any(rest) or (age and (years is None or years > MAX_AGE)):
        raise WrongUsage("setup.bad_player", text=words.shorten(text))
    return Seat(name, colour or None, years)


def check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("setup.player_count", count=len(seats))
    for seat in seats:
        if not 1 <= len(seat.name) <= MAX_NAME:
            raise WrongUsage("setup.name_length", name=words.shorten(seat.name), limit=MAX_NAME)
    for one, other in combinations(seats, 2):
        if words.fold(one.name) == words.fold(other.name):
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
        Player(seat.name, colour or next(free), seat.age)
        for seat, colour in zip(seats, chosen, strict=True)
    )
    for player in players:
        if words.fold(player.name) in {other.colour for other in players if other is not player}:
            raise WrongUsage("setup.name_is_colour", name=player.name)
    return players


def _own_colour(seat: Seat, board: Board) -> str | None:
    if seat.colour is None:
        return next((colour for colour in board.colours if colour == words.fold(seat.name)), None)
    colour = words.find(seat.colour, board.colours)
    if colour is None:
        word = words.shorten(seat.colour)
        raise WrongUsage("setup.no_such_colour", word=word, colours=board.colours)
    return colour


def start_game(rules: Rules, players: tuple[Player, ...], first: str | None) -> GameStarted:
    """`first` is a name or a colour. Without it the youngest starts, or else the first listed."""
    names = {player.colour: player.name for player in players}
    allowed = play.may_start(rules, {player.colour: player.age for player in players})
    by_age = rules.first_player == "youngest" and all(p.age is not None for p in players)
    youngest = [names[colour] for colour in allowed]
    if first is None and by_age and len(allowed) > 1:
        raise Refusal("setup.tie", names=youngest)
    colour = allowed[0] if first is None else player_colour(first, names)
    if colour not in allowed:
        raise Refusal("setup.not_youngest", name=names[colour], youngest=youngest)
    return GameStarted(players=players, first=colour, rules=rules, at=now())


def spans_through(at_one: int, at_seven: int, max_pieces: int) -> tuple[int, ...]:
    """The spans on the line through a dog of 1 piece and one of 7, rounded half up."""
    sixths = (6 * at_one + (at_seven - at_one) * (pieces - 1) for pieces in range(max_pieces + 1))
    return tuple(min(max((span + 3) // 6, 1), MAX_SPAN) for span in sixths)
