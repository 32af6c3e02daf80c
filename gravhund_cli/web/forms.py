"""From a form that a screen sent to what it asks of the table."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_NUMBER, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.messages import Intent
from gravhund_cli.base.words import tidy
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.fields import MendField
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.setup import Seat, SetupFlags, deal_colours, spans_through, start_game
from gravhund_cli.rulesets.loader import shipped_rulesets
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import number_between


class Form:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def text(self, name: str) -> str:
        return tidy(self._values.get(name, ""))

    def number(self, name: str) -> int:
        return number_between(self.text(name), 0, MAX_NUMBER)

    def any_number(self, name: str) -> int | None:
        return self.number(name) if self.text(name) else None

    def pair(self, name: str) -> tuple[str]:
        return (f"{self.text('player')}={self.text(name)}",)


def _field(form: Form) -> Intent:
    lane, _, field = form.text("at").rpartition(":")
    place = "all" if form.text("alike") else lane, number_between(field, 1, MAX_NUMBER)
    return MendField(*place, (form.text("paw"),), from_roll=form.any_number("from_roll"))


def _observe(form: Form) -> Intent:
    front, pieces = form.any_number("front"), form.any_number("pieces")
    if front is None and pieces is None:
        raise WrongUsage("web.nothing_to_check")
    return intents.Observe(form.text("player"), front=front, pieces=pieces)


def _correct(form: Form) -> Intent:
    paw, landed = form.text("paw") or None, form.any_number("landed")
    return intents.Correct(form.number("roll"), form.number("pips"), paw=paw, landed=landed)


def _join(form: Form) -> Intent:
    if ":" in form.text("name"):  # it would part the name from a colour
        raise WrongUsage("web.colon_in_name")
    seat = f"{form.text('name')}:{form.text('colour')}"
    return intents.Join(seat, after=form.text("player") or None)


INTENTS: dict[str, Callable[[Form], Intent]] = {
    "roll": lambda f: intents.Roll((f.number("pips"),), landed=f.any_number("landed")),
    "undo": lambda f: intents.Undo(to=f.any_number("to")),
    "correct": _correct,
    "insert": lambda f: intents.Correct(f.number("roll"), f.number("pips"), insert=True),
    "remove": lambda f: intents.Correct(f.number("roll"), None, remove=True),
    "field": _field,
    "name_landings": lambda _: requests.NameLandings(1),
    "lanes_alike": lambda _: requests.LanesAlike(),
    "observe": _observe,
    "quarrel": lambda _: requests.Quarrel(),
    "why": lambda f: requests.Why(f.any_number("roll")),
    "look_up": lambda f: requests.LookUp(f.text("text")),
    "agree": lambda f: intents.Agree(*f.text("answer").partition(":")[::2]),
    "house_rule": lambda _: requests.ChooseHouseRule(),
    "skip": lambda _: intents.Skip(),
    "leave": lambda f: intents.Leave(f.text("player")),
    "join": _join,
    "rename": lambda f: Mend(renames=f.pair("name")),
    "recolour": lambda f: Mend(recolourings=f.pair("colour")),
    "first": lambda f: Mend(flags=SetupFlags(first=f.text("player"))),
    "head_start": lambda f: Mend(flags=SetupFlags(head_starts=f.pair("fields"))),
    "fields": lambda f: Mend(flags=SetupFlags(fields=f.number("fields"))),
    "colours": lambda f: Mend(flags=SetupFlags(colours=f.text("text"))),
    "note": lambda f: intents.Note(f.text("text")),
    "winner": lambda f: intents.End(winner=f.text("player")),
    "give_up": lambda _: intents.End(),
    "play_on": lambda _: intents.PLAY_ON,
    "again": lambda _: requests.Again(),
}


def setup_from(form: Form, like: str | None) -> Setup:
    """`like` is the path of the game whose board is wanted, if one is."""
    rules = _rules(form, like)
    rows = [row for row in range(MAX_PLAYERS) if form.text(f"name{row}")]
    if len(rows) < MIN_PLAYERS:
        raise WrongUsage("web.too_few_players")
    colours = (form.text(f"colour{row}") for row in rows)
    seats = [
        Seat(form.text(f"name{row}"), colour if colour in rules.board.colours else None)
        for row, colour in zip(rows, colours, strict=True)
    ]
    players = deal_colours(seats, rules.board)
    if (first := form.any_number("first") or 0) not in rows:
        raise WrongUsage("web.nobody_starts")
    return start_game(rules, players, players[rows.index(first)].colour)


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
    return replace(rules, spans=spans_through(at_one, at_seven, rules.max_pieces))
