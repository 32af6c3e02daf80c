"""What can be typed at the prompt, in Danish or English."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gravhund_cli import words
from gravhund_cli.game.players import find_player
from gravhund_cli.throws import Throw, parse_throw

_LONGEST = 2000
_PATTERNS = {
    "leave": r"pause|stop|slut|afslut|quit|exit",
    "help": r"\?|hjælp|hjaelp|help",
    "board": r"stilling|status|board",
    "undo": r"(?:fortryd|undo)(?: (?:til|to) (?P<to>\d{1,7})| (?:linje|line) (?P<line>\d{1,7}))?",
    "correct": r"(?:ret|correct) (?:kast |roll )?(?P<roll>\d{1,7}) (?P<throw>.+)",
    "field": r"(?:felt|field) (?P<lane>.+?) (?P<field>\d{1,7}) (?P<paw>\S+)"
    r"(?: (?:fra|from) (?:kast |roll )?(?P<roll>\d{1,7}))?",
    "why": r"(?:hvorfor|why)(?: (?P<roll>\d{1,7}))?\??",
    "rule": r"(?:regel|regler|rule) (?P<text>.+)",
    "dispute": r"uenig|uenige|dispute|disagree",
    "skip": r"(?:spring over|spring|skip)(?: (?P<text>.+))?",
    "note": r"note:? (?P<text>.+)",
    "winner": r"(?:vinder|winner):? (?P<player>.+)",
    "give_up": r"opgiv|give up|giveup",
}
_CHECKS = (
    r"(?P<player>.+?) (?:står|staar|stands|is|at)(?: på| paa| on| at)?"
    r"(?: felt| field)? (?P<front>\d{1,7})",
    r"(?P<player>.+?) (?:stykker|kropsstykker|pieces) (?P<pieces>\d{1,7})",
    r"(?P<player>.+?) (?:har|has) (?P<pieces>\d{1,7}) (?:krops)?(?:stykker?|pieces?)",
)
_NUMBERS = ("to", "line", "roll", "field", "front", "pieces")
KEYWORDS = (
    *("fortryd", "ret", "felt", "hvorfor", "uenig", "spring", "note", "stilling", "vinder"),
    *("regel", "pause", "opgiv", "undo", "correct", "field", "why", "dispute", "skip", "board"),
)


class Answer(NamedTuple):
    verb: str
    numbers: Mapping[str, int] = {}
    texts: Mapping[str, str] = {}
    throw: Throw | None = None


def parse_answer(typed: str, names: Mapping[str, str]) -> Answer | None:
    """None for what cannot be understood. `names` has the players, by colour."""
    text = " ".join(words.tidy(typed[:_LONGEST]).split())
    checks = [answer for pattern in _CHECKS if (answer := _match("check", pattern, text))]
    if checks and find_player(checks[0].texts["player"], names):
        return checks[0]  # first, since a player may be called Note
    if throw := parse_throw(text):
        return Answer("roll", throw=throw)
    for verb, pattern in _PATTERNS.items():
        if answer := _match(verb, pattern, text):
            return answer
    return next(iter(checks), None) or _named_roll(text, names)


def _match(verb: str, pattern: str, text: str) -> Answer | None:
    match = re.fullmatch(pattern, text, re.IGNORECASE)
    if not match:
        return None
    given = {key: value for key, value in match.groupdict().items() if value is not None}
    throw = parse_throw(given["throw"]) if "throw" in given else None
    if "throw" in given and not throw:
        return None
    numbers = {key: int(given.pop(key)) for key in _NUMBERS if key in given}
    return Answer(verb, numbers, given, throw)


def _named_roll(text: str, names: Mapping[str, str]) -> Answer | None:
    """`Alma 4`, which also checks that it is her turn."""
    tokens = text.split()
    for split in range(1, min(len(tokens), 6)):
        player, throw = " ".join(tokens[:split]).rstrip(":"), parse_throw(" ".join(tokens[split:]))
        if throw and find_player(player, names):
            return Answer("roll", texts={"player": player}, throw=throw)
    return None
