"""Words, numbers and rolls as people type them: in any letter case, with or without a Danish
keyboard."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

YES = ("j", "ja", "y", "yes")

_PLAIN_LETTERS = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})
_OTHER_FORMS = {
    "rød": "red rødt røde",
    "blå": "blue blåt",
    "grøn": "green grønt grønne",
    "gul": "yellow gult gule",
    "brun": "brown brunt brune",
    "sort": "black sorte",
    "hvid": "white hvidt hvide",
    "grå": "grey gray gråt",
    "lilla": "purple",
    "blank": "blankt tomt",
    "last_piece": "sidste_stykke",
    "remove": "fjernes fjern",
    "keep": "beholdes behold",
    "absent_colour": "ledig_farve",
    "nothing": "ingenting intet",
    "next_player": "næste_spiller næste",
    "lander": "hunden_selv",
    "step_back_field": "bakkefelt",
    "ignored": "tæller_ikke",
    "applies": "tæller tæller_med",
    "past_line": "over_stregen",
    "affected": "kan_rammes rammes",
    "safe": "i_sikkerhed sikker",
}
_NUMBER_WORDS = {
    word.translate(_PLAIN_LETTERS): number
    for number, words in enumerate(
        (
            "nul ingen zero none",
            "en én et ét etter one",
            "to toer two",
            "tre treer three",
            "fire firer four",
            "fem femmer five",
            "seks sekser six",
            "syv seven",
            "otte eight",
            "ni nine",
            "ti ten",
        )
    )
    for word in words.split()
}
_QUESTION_WORDS = re.compile(
    r"\b(?:hvem|hvems|hvad|hva|hvor|hvorfor|hvordan|hvornaar|hvilke[nt]?|hvis|mon"
    r"|who|whose|what|where|why|how|when|which)\b|^(?:er|var|har|kan|maa|skal|vil|is|are|does) "
)
_ARTICLE = re.compile(r"^(?:den|det|et|the) ")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,7})(?:(?:[.,]0{0,2})?(?:e\+00)?|'?er)")
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
_DIRECTION_MARKS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_SURROGATES = r"\ud800-\udfff"
_INVISIBLE = re.compile(rf"[{_DIRECTION_MARKS}\u00ad\u200b\u2060\ufeff]")
_CONTROL = re.compile(f"[{_CONTROLS}]+")
_UNPRINTABLE = re.compile(f"[{_CONTROLS}{_DIRECTION_MARKS}{_SURROGATES}]")


def tidy(text: str) -> str:
    """Returns the text as a log stores it: in NFC, on one line, and with no control characters."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = re.sub(f"[{_SURROGATES}]", "\ufffd", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return unicodedata.normalize("NFC", text).strip()


def normalise(text: str) -> str:
    """Returns the form in which two spellings of a word are compared: tidy, lower case and singly
    spaced."""
    return " ".join(tidy(text.lower()).split())


@lru_cache(4096)
def name_key(name: str) -> str:
    """Returns what all spellings of a name share, whatever their letter case."""
    return normalise(name).casefold()


def printable(text: str) -> str:
    """Spells out, as JSON does, the characters that a terminal would obey or choke on."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def plain_letters(text: str) -> str:
    """Returns the text with æ, ø and å as ae, oe and aa."""
    return text.translate(_PLAIN_LETTERS)


def find_word(text: str, choices: Iterable[str]) -> str | None:
    """Returns the one choice that the text spells, if any: `Rød`, `roed`, `den røde` and `red` all
    find `rød`."""
    word = normalise(text)
    bare = plain_letters(_ARTICLE.sub("", word))
    forms = {choice: normalise(choice) for choice in choices}
    matches = [choice for choice, form in forms.items() if form == word]
    if not matches:
        typed = {bare, plain_letters(word)}
        matches = [choice for choice, form in forms.items() if typed & _spellings(form)]
    return matches[0] if len(matches) == 1 else None


def _spellings(word: str) -> set[str]:
    return {plain_letters(form) for form in (word, *_OTHER_FORMS.get(word, "").split())}


def nearest_word(text: str, choices: Iterable[str], likeness: float = 0.74) -> str | None:
    """Returns the choice that the text is a near miss for, if there is one."""
    from rapidfuzz.distance import Indel  # only a mistake needs it
    from rapidfuzz.process import extractOne

    by_form = {normalise(choice): choice for choice in choices}
    # Of two that are as near, the last in the alphabet is taken, whatever their order.
    forms = sorted(by_form, reverse=True)
    close = extractOne(
        normalise(text)[:60], forms, scorer=Indel.normalized_similarity, score_cutoff=likeness
    )
    return by_form[close[0]] if close else None


def is_question(text: str) -> bool:
    """Whether the text is worded as a question, or has a question mark right after a word."""
    words = plain_letters(normalise(text))
    return bool(_QUESTION_WORDS.search(words) or re.search(r"[^\s?]\?", words))


def parse_number(text: str) -> int | None:
    """Returns the whole number written as `4`, `4,0`, `4'er`, `fire`, `firer` or `en firer`, or
    else None."""
    word = normalise(text)
    if word.startswith("en ") and word.endswith("er"):
        word = word.removeprefix("en ")
    if match := _WHOLE_NUMBER.fullmatch(word):
        return int(match[1])
    return _NUMBER_WORDS.get(plain_letters(word))


def shorten(text: str, longest: int = 40) -> str:
    """Returns the text cut to that length with an ellipsis, for quoting it back to a user."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


_THROW = re.compile(
    r"(?P<pips>(?:en )?[^ ]+?)(?: (?:øjne|øje|oejne|pips?))?"
    r"(?: (?:til|to) (?:felt |field )?(?P<landed>[^ ]+))?"
    r"(?: (?P<paw>[^ ]+))?"
)


class TypedRoll(NamedTuple):
    """A roll as it was typed or written in a score sheet."""

    pips: int
    paw: str | None = None
    """As typed: only the board can tell whether it is a colour."""
    landed: int | None = None


def parse_roll(text: str) -> TypedRoll | None:
    """Returns the roll written as `4`, `firer gul` or `4 til 9`, or None if the text is no roll."""
    spaced = re.sub(r"[()]|, ", " ", text)
    match = _THROW.fullmatch(normalise(spaced))
    if not match:
        return None
    pips, landed = parse_number(match["pips"]), parse_number(match["landed"] or "")
    paw = match["paw"]
    if pips is None or (match["landed"] and landed is None):
        return None
    if paw and (paw == "til" or parse_number(paw) is not None or paw[0].isdigit()):
        return None
    return TypedRoll(pips, paw, landed)
