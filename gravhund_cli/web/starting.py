"""From the front page's form to the set-up of a new game."""

from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording import seating
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.rulesets.shipped import shipped_rulesets
from gravhund_cli.table.dialogue import number_between
from gravhund_cli.web.taps import Form


def setup_from(form: Form, like: str | None) -> Setup:
    """`like` is the path of the game whose board is wanted, if one is."""
    rules = _rules(form, like)
    rows = [row for row in range(MAX_PLAYERS) if form.text(f"name{row}")]
    if len(rows) < MIN_PLAYERS:
        raise WrongUsage("web.too_few_players")
    colours = (form.text(f"colour{row}") for row in rows)
    seats = [
        seating.Seat(form.text(f"name{row}"), colour if colour in rules.board.colours else None)
        for row, colour in zip(rows, colours, strict=True)
    ]
    players = seating.deal_colours(seats, rules.board)
    if (first := form.any_number("first") or 0) not in rows:
        raise WrongUsage("web.nobody_starts")
    return seating.start_game(rules, players, players[rows.index(first)].colour)


def _rules(form: Form, like: str | None) -> Rules:
    # Only a shipped name: anything else would be a path on this machine.
    flags = SetupFlags(
        ruleset=form.text("rules") if form.text("rules") in shipped_rulesets() else None
    )
    if form.text("board") != "own":
        return replace(flags, like=like).rules
    if not form.text("fields"):
        raise WrongUsage("web.how_many_fields")
    fields = number_between(form.text("fields"), 1, MAX_FIELDS)
    rules = replace(flags, fields=fields, colours=form.text("colours") or None).rules
    at_one = number_between(form.text("span_one") or str(rules.span(1)), 1, MAX_SPAN)
    at_seven = number_between(form.text("span_seven") or str(at_one + 6), at_one, MAX_SPAN)
    if (at_one, at_seven) == (rules.span(1), rules.span(7)):
        return rules
    return replace(rules, spans=seating.spans_through(at_one, at_seven, rules.max_pieces))
