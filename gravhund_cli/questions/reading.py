"""Reads a question about a game as a kind of question and its particulars, by `forms.toml`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple, Self

from gravhund_cli import LANGUAGES
from gravhund_cli.base.files import PACKAGE
from gravhund_cli.base.words import is_question
from gravhund_cli.game.game import Game
from gravhund_cli.questions.matcher import MOST_WORDS, language_of, matcher, words_in
from gravhund_cli.questions.senses import ASKER, Sense, Token, known_words, tokens_in, words_of

_ALWAYS_FITS = ("filler", "statement")
_BEGINS_A_STATEMENT = {"subject", "player", "roll_number", "field"}
_PARTICULARS = {"player", "face", "field", "roll_number", "paw", "rule", "special", "another_game"}
_ABOUT_THIS_GAME = {
    *_PARTICULARS,
    *("past", "who", "where", "chance", "most", "least", "standing", "sent_home"),
}
_ABOUT_ANY_GAME = {"one", "allowed", "mean", "count", "if"}
_ABOUT_ANY_GAME_WITHOUT_I = {"may", "can", "how"}
_CLAUSE_END = re.compile(r"(?:[,?!;:]|(?<!\d)\.)(?=\s)| (?:og|and)(?= [hw])", re.IGNORECASE)


class Reading(NamedTuple):
    """What a question asks."""

    kind: str | None
    """The kind of its form, or a rule's id. None if a word is left that no answer would use."""
    said: Sequence[Sense] = ()
    """The sense of each word, in order. With no `kind` it is all that they might mean."""
    happening: str | None = None

    def has(self, *names: str) -> bool:
        """Whether the question has a word with any of those senses."""
        return any(sense.name in names for sense in self.said)

    def all(self, name: str) -> list[Any]:
        """Returns the different players, faces or the like that it names, in order."""
        return list(dict.fromkeys(sense.value for sense in self.said if sense.name == name))

    def one(self, name: str) -> Any:
        """Returns the first of `all`, or None."""
        return next(iter(self.all(name)), None)

    @property
    def players(self) -> list[str]:
        return self.all("player")

    @property
    def roller(self) -> str | None:
        """The player who is imagined to roll: the first after "if", or else the first named."""
        names = [sense.name for sense in self.said]
        supposed = self.said[names.index("if") :] if "if" in names else ()
        return next((s.value for s in (*supposed, *self.said) if s.name == "player"), None)

    @property
    def says_i(self) -> bool:
        """Whether the answer depends on who is asking."""
        return self.kind is not None and any(sense.value == ASKER for sense in self.said)

    def asked_by(self, colour: str) -> Self:
        """Returns the reading with that player in place of "I"."""
        said = [s._replace(value=colour) if s.value == ASKER else s for s in self.said]
        return self._replace(said=said)


class Form(NamedTuple):
    """One way to ask one kind of question."""

    kind: str
    needs: Sequence[Sequence[str]]
    """For each word that must be there, the senses that will do."""
    may: frozenset[str]
    several: frozenset[str]
    """The particulars of which a question may have more than one."""
    happening: str | None

    def read(self, tokens: Sequence[Token]) -> Reading | None:
        """Returns the question as this form, or None unless the form accounts for every word."""
        candidates = [
            [(at, s) for at, token in enumerate(tokens) for s in token if s.name in need]
            for need in self.needs
        ]
        chosen = next((c for c in map(dict, product(*candidates)) if len(c) == len(candidates)), {})
        if not chosen:
            return None
        said = []
        for at, token in enumerate(tokens):
            fitting = (s for names in (self.may, _ALWAYS_FITS) for s in token if s.name in names)
            if not (sense := chosen.get(at) or next(fitting, None)):
                return None
            said.append(sense)
        reading = Reading(self.kind, said, self.happening)
        is_too_much = any(len(reading.all(s.name)) > 1 for s in said if s.name not in self.several)
        return None if is_too_much else reading


@cache
def forms() -> list[Form]:
    """Returns the forms of `forms.toml`, one for each way to ask, in order."""
    data = tomllib.loads((PACKAGE / "questions" / "forms.toml").read_text(encoding="utf-8"))
    return [each for form in data["forms"] for each in _ways_to_ask(form, data["happenings"])]


def _ways_to_ask(form: dict[str, Any], happenings: dict[str, Any]) -> Iterator[Form]:
    parts = happenings if form.get("of_a_happening") else {None: {"needs": [""], "may": ""}}
    for happening, part in parts.items():
        allowed = f"{form.get('may', '')} {part['may']}".split()
        may = frozenset(name.rstrip("+") for name in allowed)
        several = frozenset(name.rstrip("+") for name in allowed if name.endswith("+"))
        for of_the_part, of_the_form in product(part["needs"], form["needs"]):
            needs = [need.split("|") for need in f"{of_the_part} {of_the_form}".split()]
            yield Form(form["kind"], needs, may, several, happening)


def read_question(text: str, game: Game, lang: str = LANGUAGES[0]) -> list[Reading]:
    """Returns what the text asks: one reading, or one for each question in it.

    Where the whole has no answer, a clause with no particulars, such as an excuse, is left out.
    """
    words = words_in(text)
    lang = language_of(words[:MOST_WORDS], lang, known_words)
    whole = _read_clause(text, game, lang)
    clauses = _CLAUSE_END.split(text)
    if whole.kind or len(clauses) == 1 or len(words) > MOST_WORDS:
        return [whole]
    readings = [_read_clause(clause, game, lang) for clause in clauses]
    asked = [r for r, clause in zip(readings, clauses, strict=True) if r.kind and _asks(r, clause)]
    rest = [sense for reading in readings if reading not in asked for sense in reading.said]
    is_only_talk = not any(s.name in (*_PARTICULARS, "if") and s.value != ASKER for s in rest)
    return asked if asked and is_only_talk else [whole]


def _asks(reading: Reading, clause: str) -> bool:
    """Whether a clause is a question or reports a slip, and is no mere remark."""
    return is_question(clause) or not reading.has("statement")


def _read_clause(text: str, game: Game, lang: str) -> Reading:
    words = words_of(text)
    if not 0 < len(words) <= MOST_WORDS:
        return Reading(None)
    tokens = tokens_in(words, game, lang)
    if not is_question(text) and any(sense.name in _BEGINS_A_STATEMENT for sense in tokens[0]):
        tokens.append([Sense("statement")])
    for form in forms():
        if reading := form.read(tokens):
            return reading
    unread = Reading(None, [sense for token in tokens for sense in token])
    # The rules can be asked about in more words than any list would hold.
    rule = matcher(lang).find_surely(words) if _is_about_any_game(unread) else None
    return Reading(rule) if rule else unread


def _is_about_any_game(unread: Reading) -> bool:
    """Whether a question asks how things work, with no particular that an answer would drop."""
    senses = {sense.name for sense in unread.said if sense.value != ASKER}
    signs = _ABOUT_ANY_GAME if "me" in senses else _ABOUT_ANY_GAME | _ABOUT_ANY_GAME_WITHOUT_I
    return bool(senses & signs) and senses.isdisjoint(_ABOUT_THIS_GAME)
