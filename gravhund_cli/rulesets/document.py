"""The values of a ruleset file, the line of each, and what is wrong with them."""

from dataclasses import dataclass, field, fields
from typing import Any

from gravhund_cli.base.errors import InvalidRuleset
from gravhund_cli.base.messages import Fault, KeyPath, Message
from gravhund_cli.base.schema import MOST_FAULTS
from gravhund_cli.engine.own_rules import Then, When

_HAVE_EXAMPLES = ("times", "text", *(key.name for part in (When, Then) for key in fields(part)))


@dataclass
class Document:
    """A ruleset file as it was read, so that each fault can be given its line."""

    file: str
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    """Those that did not stop the reading."""

    def error(self, *faults: Fault) -> InvalidRuleset:
        """Returns one error that names all the faults, in the order of their lines."""
        located = dict.fromkeys((self._line_of(f), _with_example(f)) for f in faults)
        found = sorted(located, key=lambda f: f[0])
        each = [self.error_at(line, cause).message for line, cause in found[:MOST_FAULTS]]
        return InvalidRuleset("rulesets.faults", faults=each, causes=[cause for _, cause in found])

    def _line_of(self, fault: Fault) -> int:
        """Returns the line of the fault, or of the nearest thing to it that the file has."""
        paths = [fault.path, fault.other_path, *(fault.path[:n] for n in (4, 3, 2, 1))]
        return next((self.lines[path] for path in paths if path and path in self.lines), 1)

    def error_at(self, line: int, cause: Message) -> InvalidRuleset:
        return InvalidRuleset(
            "rulesets.located", file=self.file, line=line, cause=cause, causes=[cause]
        )


def _with_example(fault: Fault) -> Message:
    """Returns the fault's message. One in an own rule gets a right rule with the key at fault."""
    if fault.path[:1] != ("own_rules",):
        return fault.message
    meant = (*fault.path, fault.cause.values.get("nearest"))
    key = next((key for key in meant if key in _HAVE_EXAMPLES), "rolled")
    example = Message(f"rulesets.examples.{key}")
    return Message("rulesets.with_example", cause=fault.message, example=example)
