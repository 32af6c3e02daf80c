"""From a line typed at the prompt, in Danish or English, to an intent."""

import re
from collections.abc import Mapping
from typing import Any

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Intent
from gravhund_cli.base.typed_rolls import TypedRoll, parse_roll
from gravhund_cli.game.players import find_player
from gravhund_cli.table import requests

_LONGEST = 2000
_ALIKE = 0.6
# A group is the intent's field of that name. `rolled` is a roll, as `parse_roll` reads it.
_FORMS: list[tuple[type[Intent], str]] = [
    (requests.Pause, r"pause|stop|slut|afslut|quit|exit"),
    (requests.Help, r"\?|hjælp|hjaelp|help"),
    (requests.ShowBoard, r"stilling|status|board"),
    (intents.Undo, r"(?:fortryd|undo)(?: (?:til|to) (?P<to>#)| (?:linje|line) (?P<line>#))?"),
    (intents.Correct, r"(?:ret|correct) (?:kast |roll )?(?P<roll>#) (?P<rolled>.+)"),
    (
        intents.Field,
        r"(?:felt|field) (?P<lane>.+?) (?P<field>#) (?P<paw>\S+)"
        r"(?: (?:fra|from) (?:kast |roll )?(?P<from_roll>#))?",
    ),
    (requests.Why, r"(?:hvorfor|why)(?: (?P<roll>#))?\??"),
    (requests.LookUp, r"(?:regel|regler|rule) (?P<text>.+)"),
    (requests.Quarrel, r"uenig|uenige|dispute|disagree"),
    (intents.Skip, r"(?:spring over|spring|skip)(?: (?P<reason>.+))?"),
    (intents.Note, r"note:? (?P<text>.+)"),
    (intents.End, r"(?:vinder|winner):? (?P<winner>.+)|opgiv|give up|giveup"),
]
_CHECKS = (
    r"(?P<player>.+?) (?:står|staar|stands|is|at)(?: på| paa| on| at)?"
    r"(?: felt| field)? (?P<front>#)",
    r"(?P<player>.+?) (?:stykker|kropsstykker|pieces) (?P<pieces>#)",
    r"(?P<player>.+?) (?:har|has) (?P<pieces>#) (?:krops)?(?:stykker?|pieces?)",
)
_KEYWORDS = (
    *("fortryd", "ret", "felt", "hvorfor", "uenig", "spring", "note", "stilling", "vinder"),
    *("regel", "pause", "opgiv", "undo", "correct", "field", "why", "dispute", "skip", "board"),
)


def understood(typed: str, names: Mapping[str, str]) -> Intent:
    """`names` has the players, by colour."""
    text = " ".join(spelling.tidy(typed[:_LONGEST]).split())
    checks = [intents.Observe(**values) for form in _CHECKS if (values := _match(form, text))]
    if checks and find_player(checks[0].player, names):
        return checks[0]  # first, since a player may be called Note
    if rolled := parse_roll(text):
        return _roll(rolled)
    for kind, form in _FORMS:
        if (values := _match(form, text)) is not None:
            return kind(**values)
    if intent := next(iter(checks), None) or _named_roll(text, names):
        return intent
    raise _not_understood(typed)


def _match(form: str, text: str) -> dict[str, Any] | None:
    match = re.fullmatch(form.replace("#", r"\d{1,7}"), text, re.IGNORECASE)
    if not match:
        return None
    values: dict[str, Any] = {
        key: int(value) if f"<{key}>#" in form else value
        for key, value in match.groupdict().items()
        if value is not None
    }
    if "rolled" not in values:
        return values
    rolled = parse_roll(values.pop("rolled"))
    return {**values, **rolled._asdict()} if rolled else None


def _roll(rolled: TypedRoll, player: str | None = None) -> intents.Roll:
    return intents.Roll((rolled.pips,), player=player, paw=rolled.paw, landed=rolled.landed)


def _named_roll(text: str, names: Mapping[str, str]) -> intents.Roll | None:
    """`Alma 4`, which also checks that it is her turn."""
    tokens = text.split()
    for split in range(1, min(len(tokens), 6)):
        player, rolled = " ".join(tokens[:split]).rstrip(":"), parse_roll(" ".join(tokens[split:]))
        if rolled and find_player(player, names):
            return _roll(rolled, player)
    return None


def _not_understood(typed: str) -> WrongUsage:
    first_word = spelling.fold(typed).partition(" ")[0]
    if first_word in ("ret", "correct"):
        return WrongUsage("table.form.correct")
    if first_word in ("felt", "field"):
        return WrongUsage("table.form.field")
    nearest = spelling.nearest(first_word, _KEYWORDS, _ALIKE)
    key = "table.did_you_mean" if nearest and nearest != first_word else "table.not_understood"
    return WrongUsage(key, typed=spelling.shorten(typed, 20), nearest=nearest)
