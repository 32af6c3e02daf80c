"""Turns a code with values into a sentence, in one language and about one game."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from functools import cache, cached_property
from operator import attrgetter
from string import Formatter
from typing import Any, Literal

from gravhund_cli.base.files import unused_name
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message, PerLanguage
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.base.values import value_class
from gravhund_cli.base.words import printable
from gravhund_cli.game.game import Game
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.grammar import Grammar

_NAMING_FORMS = ("name", "who", "owner", "whose")
_VERIFY = Run("verify")


@value_class()
class Voice:
    """Fills the catalogue's templates, for one language, one game and one kind of reader.

    Every value passes through here, so no user's text reaches a terminal raw.
    """

    lang: str = "da"
    log: str = "LOG"
    """The file that the commands in a remedy name."""
    names: Mapping[str, str] = field(default_factory=dict)
    board_length: int | None = None
    remedies: Literal["commands", "typed", "none"] = "commands"
    """In table mode they are `typed`: on the same line, as the words to type at the prompt. A page
    has `none`, or offers them as buttons."""
    game: Game | None = field(default=None, compare=False)
    codes: bool = True
    """Whether it speaks of codes, keys and a log's lines, which mean nothing to a family. If not,
    an entry's `plain` wording stands in for its `text`."""
    aloud: bool = False
    """Whether small numbers are words."""
    withheld: re.Pattern[str] | None = None
    """What is left out wherever the players' own text is quoted."""

    def about(self, log: str, game: Game | None = None) -> "Voice":
        """Returns a voice that names that log in commands, and knows that game's players and
        board."""
        names = game.names if game else {}
        length = game.setup.rules.board.length if game else None
        log = "LOG" if log == "-" else log
        how = self.codes, self.aloud, self.withheld
        return Voice(self.lang, log, names, length, self.remedies, game, *how)

    def for_sharing(self, game: Game) -> "Voice":
        """Returns a voice that quotes notes and reasons without any player's former name.

        Of a damaged log it quotes nothing, since the lost part may have withdrawn it.
        """
        if game.log.damage:
            return replace(self, withheld=re.compile(".+", re.DOTALL))
        if not (names := sorted(game.former_names, key=len, reverse=True)):
            return self
        any_name = "|".join(map(re.escape, names))
        return replace(self, withheld=re.compile(rf"(?<!\w)(?:{any_name})s?(?!\w)", re.IGNORECASE))

    def during(self, seq: int) -> "Voice":
        """Returns a voice that names each dog by who played it at that event, since a dog may
        change hands."""
        game = self.game
        return replace(self, names=game.names_at(seq)) if game and game.joinings else self

    @property
    def at_table(self) -> bool:
        """Whether this voice speaks in table mode."""
        return self.remedies == "typed"

    @property
    def without_remedies(self) -> "Voice":
        return replace(self, remedies="none")

    @property
    def without_codes(self) -> "Voice":
        return replace(self, codes=False)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.lang, self.names, self.board_length, self.aloud)

    def say(self, key: str, /, **values: Any) -> str:
        """Returns the sentence for a key, followed by its remedy if it has one and this voice gives
        them.

        A value called `log` names the file that the sentence and its commands are about.
        """
        if "log" in values:
            return self.about(values.pop("log")).say(key, **values)
        found = entry(self.lang, key)
        if isinstance(found, str):
            return self._fill(found, values)
        text = found["text"] if self.codes else found.get("plain", found["text"])
        remedy = found.get("remedy") if self.remedies != "none" else None
        if self.at_table:
            remedy = found.get("at_table", remedy)
        joint = " " if self.at_table else "\n"
        return self._fill(f"{text}{joint}{remedy}" if remedy else text, values)

    def vary(self, key: str, turn: int, /, **values: Any) -> str:
        """Returns one of a key's several wordings. The same `turn` always picks the same."""
        found = entry(self.lang, key)
        return self._fill(found[turn % len(found)] if isinstance(found, list) else found, values)

    def tell(self, message: Message) -> str:
        """Returns the sentence for a message."""
        return self.say(message.key, **message.values)

    def command(self, intent: Intent) -> str:
        """Returns an intent as it is typed in a shell, indented for a line of its own."""
        from gravhund_cli.text.remedies import command_words_for  # a sound log need not wait

        name, *arguments = command_words_for(intent, self.lang, self.codes)
        log = (intent.log if isinstance(intent, Run) else None) or self.log
        words = [self._argument(log, is_path=True), *map(self._argument, arguments)]
        return " ".join([f"  gravhund {name}", *words])

    def _argument(self, word: str | Message, *, is_path: bool = False) -> str:
        if isinstance(word, NewFile):
            return unused_name(self.tell(word))
        if isinstance(word, Message):
            return self.tell(word)
        return self.grammar.shell(word, is_path=is_path)

    def typed(self, intent: Intent) -> str:
        """Returns an intent as it is typed at the table, without the parts that have no value."""
        from gravhund_cli.text.remedies import typed_form

        key, values = typed_form(intent, self.game, self.lang, self.codes)
        parts = entry(self.lang, key)
        said = (
            p for p in parts if all(name in ("", *values) for _, name, *_ in _parse_template(p))
        )
        return " ".join(self._fill(part, values) for part in said)

    def cause(self, finding: Finding) -> str:
        """Returns what a finding says is wrong, and what to do about it.

        The table's remedy may point to `verify` where a command's would need a flag.
        """
        cause = finding.cause
        return self.during(self._seq_of(finding)).say(cause.key, **cause.values, verify=_VERIFY)

    def _seq_of(self, finding: Finding) -> int:
        return self.game.log.seq_at(finding.line) if self.game else 0

    def place(self, finding: Finding) -> str:
        """Returns where a finding is: its line, and its roll and sheet row if it has them."""
        place = [self.say("findings.place.line", line=finding.line)]
        if finding.roll:
            place.append(self.say("findings.place.roll", roll=finding.roll))
        if finding.sheet_row:
            place.append(self.say("findings.place.row", row=finding.sheet_row))
        return ", ".join(place)

    def finding(self, finding: Finding) -> str:
        """Returns a finding in full: its severity, place and code, and then its cause."""
        severity = Message(f"findings.severity.{finding.severity}")
        if not self.codes:
            place = self._place_among_rolls(finding)
            heading = self.say("findings.heading.plain", severity=severity, place=place)
            return f"{heading} {self.cause(finding)}" if place else self.cause(finding)
        heading = self.say(
            "findings.heading.with_rule" if finding.rule else "findings.heading.alone",
            severity=severity,
            place=self.place(finding),
            code=finding.code,
            rule=finding.rule,
        )
        return f"{heading} {self.cause(finding)}"

    def _place_among_rolls(self, finding: Finding) -> Message | None:
        """Returns at or after which roll a finding is, or None for one about the file itself."""
        if finding.roll:
            return Message("findings.place.at_roll", roll=finding.roll)
        if not (self.game and finding.rule):
            return None
        roll = self.game.history.first_roll_from(self._seq_of(finding)) - 1
        return Message(
            "findings.place.after_roll" if roll else "findings.place.at_start", roll=roll
        )

    def _fill(self, template: str, values: dict[str, Any]) -> str:
        parts: list[str] = []
        for literal, name, attribute, form, needs_capital in _parse_template(template):
            word = ""
            if name:
                value = values[name] if name != "log" else self.log
                word = self._format_value(attribute(value) if attribute else value, form)
                if needs_capital:
                    word = _with_capital(word)
            parts += (literal.rstrip() if word.startswith("\n") else literal, word)
        return "".join(parts)

    def _format_value(self, value: Any, form: str) -> str:
        """Returns the text for one `{value:form}` of a template."""
        if not form and type(value) in (str, int):  # most are, and a folder has thousands
            return printable(str(value))
        if form == "code":
            return f" [{value}]" if self.codes else ""
        if form == "commands":
            return "".join(f"\n{self.command(intent)}" for intent in value)
        if isinstance(value, PerLanguage):
            value = value[self.lang]
        conjunction, _, item_form = form.partition(" ")
        joint = conjunction.lower()
        if self.grammar.joins(joint):
            text = self.grammar.join([self._format_value(item, item_form) for item in value], joint)
            return text if joint == conjunction else _with_capital(text)
        if isinstance(value, Message):
            text = self.tell(value)
            return _with_capital(text) if form == "Sentence" else text
        if isinstance(value, Finding):
            return self.finding(value)
        if isinstance(value, Run) and form == "inline":
            return " ".join(["gravhund", *map(str, value.words)])
        if isinstance(value, Intent):
            if self.at_table and not isinstance(value, Run):
                return self.grammar.quoted(self.typed(value))
            return f"\n{self.command(value)}"
        if self.withheld and form.lower() == "quoted":
            value = self.withheld.sub("…", value)
        return self.grammar.inflect(value, form) if form else printable(str(value))


def _with_capital(text: str) -> str:
    """Returns the text as it begins a sentence, also if it opens with a quotation mark."""
    length = 2 if text.startswith(("»", '"', "“")) else 1
    return text[:length].upper() + text[length:]


@cache
def _parse_template(template: str) -> list[tuple[str, str, Any, str, bool]]:
    """Splits a template into pieces, one for each value in it.

    A piece is the text before the value, the value's name, a getter for its attribute, its form,
    and whether it is a player's name that begins a sentence.
    """
    pieces: list[tuple[str, str, Any, str, bool]] = []
    for literal, path, form, _ in Formatter().parse(template):
        name, _, attribute = (path or "").partition(".")
        is_a_name = attribute == "name" or (form or "").rpartition(" ")[2] in _NAMING_FORMS
        is_first = not (pieces or literal) and template.endswith((".", "!", "?", ")"))
        begins = is_a_name and (is_first or literal.endswith((". ", "! ", "? ", ": ")))
        pieces.append(
            (literal, name, attrgetter(attribute) if attribute else None, form or "", begins)
        )
    return pieces
