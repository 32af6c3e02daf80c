"""What a message may suggest doing, as plain data. Each front end offers it in its own way."""

from dataclasses import dataclass
from typing import Any

from gravhund_cli.base.messages import Intent, Message


@dataclass(init=False)
class Remedy(Intent):
    """An action by its command's name and its fields, as in `Remedy("undo", line=5)`.

    It is for the floors below `recording/`, where the actions are. A field that is None is left for
    the user to fill in.
    """

    name: str
    values: dict[str, Any]

    def __init__(self, name: str, /, **values: Any) -> None:
        self.name, self.values = name, values


class NewFile(Message):
    """A file for a remedy to make. It is worded as a name that is not taken."""


@dataclass(init=False)
class Run(Intent):
    """Any other command: its name, and what follows the log's name in it."""

    words: tuple[str | Message, ...]
    log: str | NewFile | None
    """The file that it is about, if that is not the log in hand."""

    def __init__(self, *words: str | Message, log: str | NewFile | None = None) -> None:
        self.words, self.log = words, log
