"""From a form that a screen sent to what it asks of the table."""

from collections.abc import Callable, Mapping

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent
from gravhund_cli.recording.looking import MendField
from gravhund_cli.recording.mending import Mend
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import number_between


class Form:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def text(self, name: str) -> str:
        return spelling.tidy(self._values.get(name, ""))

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
