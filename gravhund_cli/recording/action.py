"""How an action is declared: one class, with typed fields and the events that it writes.

A field's type says how it is asked for. From that and the class's `offer`, `cli/actions.py` makes a
command, `table/commands.py` reads a typed line, and `web/actions.py` draws a form.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_type_hints

from gravhund_cli.base.messages import Intent
from gravhund_cli.base.words import tidy
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Event

Kind = Literal["player", "number", "count", "word", "text", "switch"]
"""A `count` is a number from 0 up, a `text` may be several words, and a `switch` has no value."""


@dataclass(frozen=True)
class Asked:
    """How a field is asked for. It goes in the field's type: `Annotated[int, Asked("number")]`."""

    kind: Kind
    metavar: str | None = None
    """What stands for the value in `--help`."""
    help: str | None = None
    several: bool = False
    """Whether the field is a tuple of such values."""
    parse: Callable[[str], object] | None = None
    """Turns a typed word into the field's value, where that is no plain text."""


Player = Annotated[str, Asked("player")]
"""A name or a colour, as it was typed."""
Text = Annotated[str, Asked("text", "TEXT")]
REASON = Asked("text", "TEXT", "Why, for the record.")
Reason = Annotated[str | None, REASON]
Front = Annotated[int | None, Asked("count", "N", "The field of the front paws.")]
Pieces = Annotated[int | None, Asked("count", "N", "The dog's body pieces.")]


class Offer(NamedTuple):
    """Where an action appears: in `--help`, at the table's prompt and in the page's menu."""

    section: Literal["Record by commands", "Put a mistake right"]
    """The heading in `--help`."""
    examples: tuple[str, ...]
    phrases: tuple[str, ...] | None
    """Patterns of what is typed at the table, in which `{player}` stands for that field. None if
    `table/commands.py` has a form of its own for it."""
    menu: Literal["rolls", "board", "players", "rules", "setup", "game"] | None
    """The heading in the page's menu, whose form asks for the fields before `KW_ONLY`. None if
    `web/actions.py` has a form of its own for it."""


class Parameter(NamedTuple):
    """One field of an action. In a command it is a flag if it comes after `KW_ONLY`."""

    name: str
    asked: Asked
    is_a_flag: bool
    is_required: bool


@dataclass
class Action(Intent, ABC):
    """Something that a user wants written in a game's log."""

    offer: ClassVar[Offer | None]
    """None if it has no command, or its command is not generated from the class."""

    @abstractmethod
    def plan(self, game: Game) -> list[Event]:
        """Returns the events to write for it. `plan.py` checks them and adds any follow-ups."""

    @classmethod
    def is_on_the_menu(cls, game: Game) -> bool:
        """Whether the page offers it now. Most are only for a game that is going."""
        return bool(game.turn)

    @classmethod
    def command(cls) -> str:
        """Returns its command's name, such as `roll`, which its message keys use too."""
        return cls.__name__.lower()

    @classmethod
    def parameters(cls) -> list[Parameter]:
        """Returns its fields, and how each is asked for."""
        types: dict[str, Any] = get_type_hints(cls, include_extras=True)
        return [
            Parameter(f.name, types[f.name].__metadata__[0], bool(f.kw_only), f.default is MISSING)
            for f in fields(cls)
        ]


def stored_text(text: str | None) -> str | None:
    """Returns a user's text tidied for the log, or None if nothing is left of it."""
    return tidy(text or "") or None
