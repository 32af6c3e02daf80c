"""Reads the values of a form that a screen sent, and makes a set-up of the new-game form."""

from collections.abc import Mapping
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.intents import Seat, SetupAnswers
from gravhund_cli.base.limits import MAX_FIELDS, MAX_NUMBER, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.words import tidy
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.setup import SetupBuilder, deal_colours
from gravhund_cli.rulesets.loader import shipped_rulesets
from gravhund_cli.table.dialogue import number_between
from gravhund_cli.table.setup import as_last_time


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


def setup_from(form: Form, like: str | None) -> Setup:
    """Returns the set-up that the front page's form asks for.

    `like` is the path of the game whose board is wanted, if one is.
    """
    answers = _rules_answers(form, like)
    builder = SetupBuilder(answers)
    board = builder.rules.board
    rows = [row for row in range(MAX_PLAYERS) if form.text(f"name{row}")]
    if len(rows) < MIN_PLAYERS:
        raise WrongUsage("front.too_few_players")
    seats = []
    for row in rows:
        colour = form.text(f"colour{row}")
        seats.append(Seat(form.text(f"name{row}"), colour if colour in board.colours else None))
    seats = as_last_time(seats, builder)
    players = deal_colours(seats, board)
    starting_row = form.optional_number("first") or 0
    if starting_row not in rows:
        raise WrongUsage("front.nobody_starts")
    first = players[rows.index(starting_row)].colour  # a row may have been left empty
    return SetupBuilder(replace(answers, players=tuple(seats), first=first)).setup()


def _rules_answers(form: Form, like: str | None) -> SetupAnswers:
    """Returns the form's answers about the rules and the board, without the players."""
    # Only a shipped name: anything else would be a path on this machine.
    ruleset = form.text("rules") if form.text("rules") in shipped_rulesets() else None
    if form.text("board") != "own":
        return SetupAnswers(rulesets=(ruleset,) if ruleset else (), like=like)
    if not form.text("fields"):
        raise WrongUsage("front.how_many_fields")
    fields = number_between(form.text("fields"), 1, MAX_FIELDS)
    answers = SetupAnswers(
        rulesets=(ruleset,) if ruleset else (), fields=fields, colours=form.text("colours") or None
    )
    usual = SetupBuilder(answers).rules.span(1)
    at_one = number_between(form.text("span_one") or str(usual), 1, MAX_SPAN)
    at_seven = number_between(form.text("span_seven") or str(at_one + 6), at_one, MAX_SPAN)
    return replace(answers, spans=(at_one, at_seven))
