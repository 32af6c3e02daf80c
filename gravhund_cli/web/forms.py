"""From a form that a screen sent to what it asks of the table."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.intents import Mend, MendField, Seat, SetupAnswers
from gravhund_cli.base.limits import MAX_FIELDS, MAX_NUMBER, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.messages import Intent
from gravhund_cli.base.words import tidy
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.setup import SetupBuilder, deal_colours
from gravhund_cli.rulesets.loader import shipped_rulesets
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
    "name_landings": lambda _: intents.NameLandings(1),
    "lanes_alike": lambda _: intents.LanesAlike(),
    "observe": _observe,
    "quarrel": lambda _: intents.Quarrel(),
    "why": lambda f: intents.Why(f.any_number("roll")),
    "look_up": lambda f: intents.LookUp(f.text("text")),
    "agree": lambda f: intents.Agree(*f.text("answer").partition(":")[::2]),
    "house_rule": lambda _: intents.ChooseHouseRule(),
    "skip": lambda _: intents.Skip(),
    "leave": lambda f: intents.Leave(f.text("player")),
    "join": _join,
    "rename": lambda f: Mend(renames=f.pair("name")),
    "recolour": lambda f: Mend(recolourings=f.pair("colour")),
    "first": lambda f: Mend(setup=SetupAnswers(first=f.text("player"))),
    "head_start": lambda f: Mend(setup=SetupAnswers(head_starts=f.pair("fields"))),
    "fields": lambda f: Mend(setup=SetupAnswers(fields=f.number("fields"))),
    "colours": lambda f: Mend(setup=SetupAnswers(colours=f.text("text"))),
    "note": lambda f: intents.Note(f.text("text")),
    "winner": lambda f: intents.End(winner=f.text("player")),
    "give_up": lambda _: intents.End(),
    "play_on": lambda _: intents.PLAY_ON,
    "again": lambda _: intents.Again(),
}


def setup_from(form: Form, like: str | None) -> Setup:
    """Returns the set-up that the front page's form asks for.

    `like` is the path of the game whose board is wanted, if one is.
    """
    answers = _rules_answers(form, like)
    board = SetupBuilder(answers).rules.board
    rows = [row for row in range(MAX_PLAYERS) if form.text(f"name{row}")]
    if len(rows) < MIN_PLAYERS:
        raise WrongUsage("web.too_few_players")
    seats = []
    for row in rows:
        colour = form.text(f"colour{row}")
        seats.append(Seat(form.text(f"name{row}"), colour if colour in board.colours else None))
    players = deal_colours(seats, board)
    starting_row = form.any_number("first") or 0
    if starting_row not in rows:
        raise WrongUsage("web.nobody_starts")
    first = players[rows.index(starting_row)].colour  # a row may have been left empty
    return SetupBuilder(replace(answers, players=tuple(seats), first=first)).setup()


def _rules_answers(form: Form, like: str | None) -> SetupAnswers:
    # Only a shipped name: anything else would be a path on this machine.
    ruleset = form.text("rules") if form.text("rules") in shipped_rulesets() else None
    if form.text("board") != "own":
        return SetupAnswers(ruleset=ruleset, like=like)
    if not form.text("fields"):
        raise WrongUsage("web.how_many_fields")
    fields = number_between(form.text("fields"), 1, MAX_FIELDS)
    answers = SetupAnswers(ruleset=ruleset, fields=fields, colours=form.text("colours") or None)
    usual = SetupBuilder(answers).rules.span(1)
    at_one = number_between(form.text("span_one") or str(usual), 1, MAX_SPAN)
    at_seven = number_between(form.text("span_seven") or str(at_one + 6), at_one, MAX_SPAN)
    return replace(answers, spans=(at_one, at_seven))
