"""Reads the values of a form that a screen sent, and makes a set-up of the new-game form."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_NUMBER, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.words import find_word, shorten, tidy
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.recording.known_boards import KnownBoard
from gravhund_cli.recording.recent_games import PastGame, as_last_time
from gravhund_cli.recording.seats import Seat, deal_colours, name_and_age
from gravhund_cli.recording.setup import ANYBODY_MAY_START, SetupAnswers, SetupBuilder, split_list
from gravhund_cli.rulesets.loader import (
    STANDARD,
    check_fits,
    load_rules,
    shipped_rulesets,
    unknown_board,
)
from gravhund_cli.table.dialogue import number_between

OWN, EXAMPLE = "own", "example"
"""The form's choices of board, besides the name of the first game on one that the folder knows."""


class Form:
    """The values of a submitted form. A field that was not sent reads as an empty one."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def text(self, name: str) -> str:
        return tidy(self._values.get(name, ""))

    def optional_text(self, name: str) -> str | None:
        return self.text(name) or None

    def number(self, name: str) -> int:
        """Returns the field as a whole number. Raises `WrongUsage` if it is not one."""
        return number_between(self.text(name), 0, MAX_NUMBER)

    def optional_number(self, name: str) -> int | None:
        return self.number(name) if self.text(name) else None


def setup_from(form: Form, board: KnownBoard | None, games: Sequence[PastGame]) -> Setup:
    """Returns the set-up that the front page's form asks for.

    `board` is the folder's board that was chosen, if one was. What the form leaves open is as in
    the players' own last `games`: the house rules, and each one's colour, age and handicaps.
    """
    rows = [row for row in range(MAX_PLAYERS) if form.text(f"name{row}")]
    if len(rows) < MIN_PLAYERS:
        raise WrongUsage("front.too_few_players")
    builder = _with_rules(
        form, SetupBuilder(SetupAnswers()).on_board(board) if board else _on_another_board(form)
    )
    seats = tuple(_seat(form, row, builder.rules) for row in rows)
    builder = builder.answered(players=seats).with_last_house_rules(games)
    rules = builder.rules
    players = deal_colours(as_last_time(seats, rules, games), rules.board)
    starting_row = form.optional_number("first") or 0
    if starting_row not in rows:
        raise WrongUsage("front.nobody_starts")
    first = players[rows.index(starting_row)].colour  # a row may have been left empty
    head_starts, start_pieces = [], []
    for row, player in zip(rows, players, strict=True):
        ahead, pieces = _handicaps(form, row, player, rules)
        head_starts.append((player.colour, ahead))
        start_pieces.append((player.colour, pieces))
    return builder.answered(
        players=tuple(Seat(player.name, player.colour, player.age) for player in players),
        first=first,
        # As in a rematch, the table may let anybody start.
        settings=() if first in may_start(rules, players) else (ANYBODY_MAY_START,),
        head_starts=tuple(head_starts),
        start_pieces=tuple(start_pieces),
    ).setup()


def _seat(form: Form, row: int, rules: Rules) -> Seat:
    """Returns a row's name, colour and any age. Raises if the board has no dog of that colour."""
    name, age = name_and_age(form.text(f"name{row}"))
    colour = form.optional_text(f"colour{row}")
    colours = rules.board.colours
    if colour and not find_word(colour, colours):
        raise WrongUsage("front.no_such_dog", name=name, word=shorten(colour), colours=colours)
    return Seat(name, colour, age)


def _handicaps(form: Form, row: int, player: Player, rules: Rules) -> tuple[int, int]:
    """Returns a row's head start and start pieces. One that is left empty is the player's own."""
    ahead = form.optional_number(f"head_start{row}")
    if ahead is None:
        ahead = player.head_start or 0
    pieces = form.optional_number(f"start_pieces{row}")
    if pieces is None:
        pieces = rules.start_pieces if player.start_pieces is None else player.start_pieces
    if pieces > rules.max_pieces:
        raise WrongUsage("front.too_many_pieces", name=player.name, limit=rules.max_pieces)
    return ahead, pieces


def _with_rules(form: Form, builder: SetupBuilder) -> SetupBuilder:
    """Returns the builder with the ruleset that the form has chosen, if it has chosen one."""
    # Only a shipped name: anything else would be a path on this machine.
    if form.text("rules") not in shipped_rulesets():
        return builder
    board = builder.rules.board
    try:
        check_fits(replace(load_rules(form.text("rules")), board=board))
    except WrongUsage:
        raise WrongUsage("front.rules_do_not_fit", length=board.length) from None
    return builder.answered(rulesets=(form.text("rules"),))


def _on_another_board(form: Form) -> SetupBuilder:
    """Returns a builder for the example, or for the new board that the form describes."""
    if form.text("board") == EXAMPLE:
        return SetupBuilder(SetupAnswers(board=STANDARD))
    if form.text("board") != OWN:
        raise WrongUsage("front.board_is_gone")
    if not form.text("fields"):
        raise WrongUsage("front.how_many_fields")
    fields = number_between(form.text("fields"), 1, MAX_FIELDS)
    usual = load_rules(STANDARD)
    board = unknown_board(split_list(form.text("colours")) or usual.board.colours, fields)
    at_one = number_between(form.text("span_one") or str(usual.span(1)), 1, MAX_SPAN)
    at_seven = number_between(form.text("span_seven") or str(at_one + 6), at_one, MAX_SPAN)
    colours, spans = ",".join(board.colours), (at_one, at_seven)
    return SetupBuilder(SetupAnswers(fields=fields, colours=colours, spans=spans))
