"""What there is to say, as a code with values. Only `text/` turns it into a sentence."""

from typing import Any, NamedTuple

from gravhund_cli.base.words import shorten

KeyPath = tuple[str | int, ...]


class Message:
    """The key of a catalogue entry, and the values that it needs.

    A value may be a message or an intent. One called `log` is the file that those are about.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"

    @property
    def remedies(self) -> list["Intent"]:
        """What it suggests doing. Each front end offers these in its own way."""
        return [value for value in self.values.values() if isinstance(value, Intent)]


class PerLanguage(dict[str, Any]):
    """A value that depends on the language in which it is worded."""


class Intent:
    """Something that a user wants done: an action, a request to the table, or a remedy."""


class Fault(NamedTuple):
    """What is wrong at one place in an event or a ruleset."""

    path: KeyPath
    cause: Message
    other_path: KeyPath = ()
    """Where two keys contradict each other, the second of them."""

    @property
    def message(self) -> Message:
        """The cause, led by the key that it is under."""
        keys = [key for key in self.path if isinstance(key, str)]
        if not keys:
            return self.cause
        return Message("faults.under_key", key=shorten(".".join(keys)), cause=self.cause)
