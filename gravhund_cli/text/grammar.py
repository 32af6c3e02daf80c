"""Inflects the values in a template: `{n:fields}` is `1 felt` or `2 felter`, and so on.

The forms themselves are data, in each language's `grammar.toml`. A form written with a capital,
as in `{player:Dog}`, begins a sentence.
"""

import math
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from gravhund_cli.base import windows
from gravhund_cli.base.words import printable
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.state import Dog
from gravhund_cli.text.catalogue import topic

_SEPARATORS = {"words": " ", "lines": "\n", "sentences": ". ", "semicolons": "; "}


class Grammar:
    """One language's forms, for one game's players and board.

    A template names a form that is in `grammar.toml`, or a method of this class that takes one
    value. With `aloud`, small counts are written as words.
    """

    def __init__(
        self, lang: str, names: Mapping[str, str], board_length: int | None, aloud: bool = False
    ) -> None:
        self._forms: dict[str, Any] = topic(lang, "grammar")
        self._names = names
        self._length = board_length
        self._aloud = aloud

    def inflect(self, value: Any, form: str) -> str:
        """Returns the value in the named form."""
        if form[0].isupper():
            text = self.inflect(value, form.lower())
            return text[0].upper() + text[1:]
        if form in self._forms["counts"]:
            return self._count(value, form)
        if form in self._forms["places"]:
            return self._place(value, self._forms["places"][form])
        if form in self._forms["coloured"]:
            return self._with_colour(value, self._forms["coloured"][form])
        inflected: str = getattr(self, form)(value)
        return inflected

    def join(self, items: list[str], conjunction: str) -> str:
        """Returns the items as one text, joined by a conjunction or a separator."""
        if conjunction in _SEPARATORS:
            return _SEPARATORS[conjunction].join(items)
        *most, last = items or [""]
        if not most:
            return last
        return f"{', '.join(most)}{self._forms['joints'][conjunction]}{last}"

    def joins(self, form: str) -> bool:
        """Whether the form is one that `join` takes."""
        return form in self._forms["joints"] or form in _SEPARATORS

    def _count(self, n: int, things: str) -> str:
        forms: dict[str, str] = self._forms["counts"][things]
        form = forms.get({0: "none", 1: "one"}.get(n, ""), forms["many"])
        if not self._aloud:
            return form.format(n=self.number(n))
        one = self._forms["one"].get(things, self.word(1))
        return form.replace("1 ", f"{one} ").format(n=self.word(n))

    def word(self, n: int) -> str:
        """Returns a small number as a word, and any other in digits."""
        words: list[str] = self._forms["numbers"].split()
        return words[n] if 0 <= n < len(words) else self.number(n)

    def ordinal(self, n: int) -> str:
        words: list[str] = self._forms["ordinals"].split()
        if 0 < n <= len(words):
            return words[n - 1]
        forms: dict[str, str] = self._forms["later_ordinals"]
        return forms.get(str(n % 10), forms["other"]).format(n=n)

    def nth(self, n: int) -> str:
        """Returns an ordinal as it stands before the word for a roll or a try: `andet kast`."""
        return str(self._forms["neuter"].get(self.ordinal(n), self.ordinal(n)))

    def a_thing(self, name: str) -> str:
        """Names what is on a special field, as in `en madskål`. An unknown word is quoted."""
        return self._thing(name)[0]

    def the_thing(self, name: str) -> str:
        """Names it as already known, as in `madskålen`."""
        return self._thing(name)[1]

    def _thing(self, name: str) -> list[str]:
        things: dict[str, list[str]] = self._forms["things"]
        return things.get(name.lower(), [self.quoted(name)] * 2)

    def dog(self, colour: str) -> str:
        """Names a dog by its colour where we can inflect that, and else by its owner."""
        if self._colour_forms(colour) or colour not in self._names:
            return self.inflect(colour, "dog_by_colour")
        template: str = self._forms["dog_by_owner"]
        return template.format(owner=self.owner(colour))

    def _place(self, field: int, forms: dict[str, str]) -> str:
        """Names a field. One that is not on the board is the doghouse, or so far past the line."""
        if self._length is not None and field > self._length:
            return forms["past"].format(fields=self.inflect(field - self._length, "fields"))
        return forms["field"].format(n=field) if field else forms["doghouse"]

    def _with_colour(self, colour: str, forms: dict[str, str]) -> str:
        """Returns a phrase with a colour in it, inflected if its forms are known."""
        if colour in (BLANK, UNKNOWN):
            return forms[colour]
        if known := self._colour_forms(colour):
            return forms["known"].format(plain=known[0], a=known[1], the=known[2])
        return forms["other"].format(plain=colour)

    def _colour_forms(self, colour: str) -> list[str] | None:
        colours: dict[str, list[str]] = self._forms["colours"]
        return colours.get(colour) or next((f for f in colours.values() if f[0] == colour), None)

    def name(self, colour: str) -> str:
        """Returns the name of the player of that colour, or the colour if nobody plays it."""
        return printable(self._names.get(colour, colour))

    def who(self, colour: str) -> str:
        """Returns a player's name with the colour in brackets, unless the two are the same."""
        name = self.name(colour)
        plain = self.inflect(colour, "colour")
        return name if name.lower() == plain else f"{name} ({plain})"

    def owner(self, colour: str) -> str:
        """Returns the genitive of the name of that colour's player."""
        return self.whose(self.name(colour))

    def whose(self, name: str) -> str:
        """Returns the genitive of a name: `Almas`, but `Niels'`."""
        name = printable(name)
        endings = self._forms["genitive"]
        if name[-1].lower() in endings["sibilants"]:
            return f"{name}{endings['after_sibilant']}"
        return f"{name}{endings['usual' if name[-1].islower() else 'after_symbol']}"

    def face(self, pips: int) -> str:
        """Names a face of the die, as in `en sekser`, or counts the pips if it has no name."""
        faces: list[str] = self._forms["faces"]
        return faces[pips - 1] if 1 <= pips <= len(faces) else self.inflect(pips, "pips")

    def bare_face(self, pips: int) -> str:
        """Names a face of the die without its article, to follow a genitive: `Bos sekser`."""
        face = self.face(pips)
        return face.partition(" ")[2] if face in self._forms["faces"] else face

    def position(self, dog: Dog) -> str:
        """Says where a dog is, and how many body pieces it has."""
        template: str = self._forms["position"]
        return template.format(
            at=self.inflect(dog.front, "at"), pieces=self.inflect(dog.pieces, "pieces")
        )

    def number(self, n: int) -> str:
        """Returns a number in digits, with a thousands separator from 10,000 up."""
        return f"{n:,}".replace(",", self._forms["thousands"]) if n >= 10_000 else str(n)

    def decimal(self, value: float) -> str:
        """Returns a number to one decimal, with the language's decimal mark."""
        return f"{value:.1f}".replace(".", self._forms["decimal"])

    def month(self, month: str) -> str:
        """Returns `2026-09` as `september 2026`."""
        year, number = month.split("-")
        return f"{self._forms['months'].split()[int(number) - 1]} {year}"

    def day(self, date: str) -> str:
        """Writes out a `YYYY-MM-DD` date with the name of the month."""
        year, month, day = map(int, date.split("-"))
        template: str = self._forms["date"]
        return template.format(day=day, month=self._forms["months"].split()[month - 1], year=year)

    def upper_bound(self, value: float) -> str:
        """Returns a number rounded up to one decimal, so that a margin never reads as none."""
        return self.decimal(math.ceil(round(10 * value, 6)) / 10)

    def percent(self, share: float) -> str:
        """Returns a share in whole percent. Only what is certain is called 0 or 100."""
        whole = str(round(100 * share))
        if whole in ("0", "100") and share not in (0, 1):
            whole = "<1" if whole == "0" else ">99"
        return f"{whole}{self._forms['percent']}"

    def fine_percent(self, share: float) -> str:
        """Returns a share in percent, to one decimal."""
        return f"{self.decimal(100 * share)}{self._forms['percent']}"

    def points(self, share: float) -> str:
        """Returns a share in percentage points, to one decimal."""
        return self.decimal(100 * share)

    def margin(self, share: float) -> str:
        """Returns a share in percentage points, rounded up to one decimal."""
        return self.upper_bound(100 * share)

    def signed_points(self, share: float) -> str:
        """Returns a share in whole percentage points, with a sign unless it is 0."""
        points = round(100 * share)
        return f"{points:+}" if points else "0"

    def hint(self, nearest: str | None) -> str:
        """Returns a "did you mean" to follow a sentence, or nothing if there is no near miss."""
        template: str = self._forms["hint"]
        return template.format(printable(nearest)) if nearest else ""

    def ranking(self, colours: Sequence[str]) -> str:
        """Returns the players' names, numbered in the order given."""
        return ", ".join(f"{place}. {self.name(colour)}" for place, colour in enumerate(colours, 1))

    def grouped(self, digits: str) -> str:
        """Returns a fingerprint's digits in groups of four."""
        return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))

    def capital(self, text: str) -> str:
        """Returns a user's text as it is. Asked for as `Capital`, it begins a sentence."""
        return printable(text)

    def quoted(self, text: str) -> str:
        """Returns the text in the language's quotation marks."""
        opening, closing = self._forms["quotes"]
        return f"{opening}{printable(text)}{closing}"

    def shell(self, argument: str, *, is_path: bool = True) -> str:
        """Returns an argument as it must be typed in this system's shell."""
        text = printable(f"./{argument}" if is_path and argument.startswith("-") else argument)
        plain = "._-/:+="
        if windows.IS_WINDOWS:
            # PowerShell parts a word that begins with a dash at a dot or a colon.
            plain = "-" if text.startswith("-") else plain + "\\"
        if text and all(c.isalnum() or c in plain for c in text):
            return text
        return windows.quote_argument(text) if windows.IS_WINDOWS else shlex.quote(text)
