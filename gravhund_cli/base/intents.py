"""What a user wants done to a game, whether it was typed as a command or at the table.

Each is named after its command. Its fields are that command's arguments and, after `KW_ONLY`,
its flags. An argument that is None is left for the user to fill in.
"""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, cast

from gravhund_cli.base.messages import Intent, Message


@dataclass
class Roll(Intent):
    pips: tuple[int, ...]
    _: KW_ONLY
    player: str | None = None
    paw: str | None = None
    landed: int | None = None


@dataclass(kw_only=True)
class Undo(Intent):
    to: int | None = None
    line: int | None = None


@dataclass
class Correct(Intent):
    roll: int
    pips: int | None
    _: KW_ONLY
    landed: int | None = None
    paw: str | None = None
    insert: bool = False
    remove: bool = False
    anyway: bool = False
    reason: str | None = None


@dataclass
class Field(Intent):
    lane: str
    field: int
    paws: tuple[str, ...] | None
    _: KW_ONLY
    from_roll: int | None = None


@dataclass
class Observe(Intent):
    player: str
    _: KW_ONLY
    pieces: int | None = None
    front: int | None = None


@dataclass
class Adjust(Observe):
    _: KW_ONLY
    reason: str | None = None


@dataclass(kw_only=True)
class Skip(Intent):
    reason: str | None = None


@dataclass
class Agree(Intent):
    question: str
    answer: str
    _: KW_ONLY
    from_roll: int | None = None
    reason: str | None = None


@dataclass
class Leave(Intent):
    player: str
    _: KW_ONLY
    reason: str | None = None


@dataclass
class Join(Intent):
    seat: str
    _: KW_ONLY
    after: str | None = None
    head_start: int | None = None
    reason: str | None = None


@dataclass
class Adopt(Intent):
    setting: str
    _: KW_ONLY
    reason: str | None = None


PLAY_ON = Adopt("ends=all_home")


@dataclass
class Note(Intent):
    text: str


@dataclass(kw_only=True)
class End(Intent):
    winner: str | None = None


class NewFile(Message):
    """A file for a remedy to make. It is worded as a name that is not taken."""


@dataclass(init=False)
class Run(Intent):
    """A command that adds nothing to the log, and what follows the log's name in it."""

    words: tuple[str | Message, ...]
    log: str | NewFile | None
    """The file that it is about, if that is not the log in hand."""

    def __init__(self, *words: str | Message, log: str | NewFile | None = None) -> None:
        self.words, self.log = words, log


def command_words(intent: Intent) -> list[str | Message]:
    """Its command, and all that follows the log's name."""
    if isinstance(intent, Run):
        return list(intent.words)
    words: list[str | Message] = [type(intent).__name__.lower()]
    words += ["--"] if isinstance(intent, Note) else []  # its text may begin with a dash
    for field in sorted(fields(cast(Any, intent)), key=lambda field: bool(field.kw_only)):
        value = getattr(intent, field.name)
        flag = ["--" + field.name.replace("_", "-")] if field.kw_only else []
        if isinstance(value, bool):
            words += flag * value
        elif value is not None:
            words += [*flag, *map(str, value if isinstance(value, tuple) else [value])]
        elif not (flag or getattr(intent, "remove", False)):
            words.append(Message(f"intents.blank.{field.name}"))
    return words
