"""Turns a code with values into a sentence, in one language and about one game."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from operator import attrgetter
from string import Formatter
from typing import Any, Self

from gravhund_cli.findings import DAMAGE, Finding
from gravhund_cli.log.events import GameStarted
from gravhund_cli.messages import Message
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.grammar import Grammar
from gravhund_cli.words import printable


@dataclass(frozen=True)
class Voice:
    """Every value passes through here, so no user's text reaches a terminal raw."""

    lang: str = "da"
    log: str = "LOG"
    """The file that the commands in a remedy name."""
    header: GameStarted | None = None
    at_table: bool = False
    """In table mode a remedy is one line, and names what to type at the prompt."""

    def about(self, log: str, header: GameStarted | None = None) -> Self:
        return replace(self, log="LOG" if log == "-" else log, header=header)

    @cached_property
    def grammar(self) -> Grammar:
        if self.header is None:
            return Grammar(self.lang, {}, None)
        return Grammar(self.lang, self.header.names, self.header.rules.board.length)

    def say(self, key: str, /, **values: Any) -> str:
        found = entry(self.lang, key)
        if isinstance(found, dict):
            remedy = found.get("at_table", found["remedy"]) if self.at_table else found["remedy"]
            found = found["text"] + (" " if self.at_table else "\n") + remedy
        return self._fill(found, values)

    def vary(self, key: str, turn: int, /, **values: Any) -> str:
        """One of several ways to say it. The same `turn` always picks the same."""
        found = entry(self.lang, key)
        return self._fill(found[turn % len(found)] if isinstance(found, list) else found, values)

    def tell(self, message: Message) -> str:
        if "finding" in message.values and "file" in message.values:  # its remedy names that file
            return self.about(message.values["file"]).say(message.key, **message.values)
        return self.say(message.key, **message.values)

    def cause(self, finding: Finding) -> str:
        """What is wrong, and what to do about it."""
        values = {"line": finding.line, "roll": finding.roll, **finding.cause.values}
        cause = self.say(finding.cause.key, **values)
        if finding.code in DAMAGE:
            remedy = "findings.salvage" if finding.line > 1 else "findings.nothing_before"
            cause += "\n" + self.say(remedy)
        return cause

    def place(self, finding: Finding) -> str:
        place = [self.say("findings.place.line", line=finding.line)]
        if finding.roll:
            place.append(self.say("findings.place.roll", roll=finding.roll))
        if finding.sheet_row:
            place.append(self.say("findings.place.row", row=finding.sheet_row))
        return ", ".join(place)

    def finding(self, finding: Finding) -> str:
        cited = "plain" if self.at_table else "with_rule" if finding.rule else "alone"
        heading = self.say(
            f"findings.heading.{cited}",
            severity=Message(f"findings.severity.{finding.severity}"),
            place=self.place(finding),
            code=finding.code,
            rule=finding.rule,
        )
        return f"{heading} {self.cause(finding)}"

    def _fill(self, template: str, values: dict[str, Any]) -> str:
        parts = []
        for literal, name, attribute, form in _parsed(template):
            parts.append(literal)
            if name:
                value = values[name] if name != "log" else self.log
                parts.append(self._word(attribute(value) if attribute else value, form))
        return "".join(parts)

    def _word(self, value: Any, form: str) -> str:
        conjunction, _, item_form = form.partition(" ")
        if self.grammar.joins(conjunction):
            return self.grammar.join([self._word(item, item_form) for item in value], conjunction)
        if isinstance(value, Message):
            text = self.tell(value)
            return text[0].upper() + text[1:] if form == "Sentence" else text
        if isinstance(value, Finding):
            return self.finding(value)
        return self.grammar.inflect(value, form) if form else printable(str(value))


@cache
def _parsed(template: str) -> list[tuple[str, str, Any, str]]:
    pieces = []
    for literal, field, form, _ in Formatter().parse(template):
        name, _, attribute = (field or "").partition(".")
        pieces.append((literal, name, attrgetter(attribute) if attribute else None, form or ""))
    return pieces
