"""A score sheet once it is read, whatever its layout was."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import TypedRoll, find_word, shorten
from gravhund_cli.engine.rules import Rules

MAX_SHEET_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_ROWS = 10_000
MAX_COLUMNS = 256
MAX_CELLS = 120_000
MOST_TITLE_ROWS = 50
SETUP_PAGE = "gravhund-setup"
"""The hidden worksheet on which a sheet that we wrote keeps the first line of its log."""

Layout = Literal["rolls", "columns", "rows", "lines"]
Sign = Literal["gap", "words", "names", "sure"]
"""A hint of a new game, weakest first: empty rows, text, the names again, or such as `Spil 2`."""


@dataclass(frozen=True, eq=False)
class Known:
    """What the user has said, by flag or by answering, that the sheet may leave open."""

    rules: Rules
    names: Sequence[str] = ()
    layout: Layout | None = None
    first: str | None = None
    answers: Mapping[str, bool] = field(default_factory=dict)
    """For each name that was in doubt, whether it is a player."""
    numbered_names: frozenset[str] = frozenset()
    """Names such as `Emma 1`, which would otherwise be read as a player and a roll."""

    def plays(self, name: str) -> bool | None:
        """Whether this is the name of a player, or None if the user has not said."""
        if not self.names:
            return self.answers.get(name)
        first_names = [full.split()[0] for full in self.names if full.strip()]
        choices = (self.names, first_names, self.rules.board.colours)
        return name in self.names or any(find_word(name, words) for words in choices)

    def is_face(self, pips: int | None) -> bool:
        """Whether the number is between 1 and the die's highest face."""
        return pips is not None and 1 <= pips <= max(self.rules.die)


class Choice(NamedTuple):
    """An answer that the user can give to settle a doubt about a sheet."""

    offer: Message
    settles: Mapping[str, Any]
    """The changes to `Known`."""


class Unreadable(Exception):
    """Why a sheet cannot be imported, and at which row if it is about one."""

    def __init__(self, row: int | None, key: str, /, **values: Any) -> None:
        self.row = row
        self.cause = Message(key, **values)
        self.choices: list[Choice] = []
        self.name = ""
        """The name, if the only doubt is whether its numbers are rolls or a count or sum."""

    def unless(self, choices: Iterable[Choice]) -> "Unreadable":
        """Attaches the answers that would settle the doubt, and returns the error."""
        self.choices = list(choices)
        return self


class Row(NamedTuple):
    """A row of a worksheet, or a line of a text file, as cells of text."""

    number: int
    """As the spreadsheet or editor shows it."""
    cells: list[str]
    is_struck: bool = False
    """Struck out or hidden."""

    def cell(self, column: int | None) -> str:
        """Returns the text in a column, which is empty if the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def excerpt(self) -> str:
        return shorten(self.text)


@dataclass(frozen=True)
class Turn:
    """One player's roll or skipped turn, with what the sheet says beside it."""

    row: int
    player: str
    throw: TypedRoll | None
    """None for a turn that was skipped."""
    colour: str = ""
    front: int | None = None
    pieces: int | None = None
    step: int = 0
    """A key shared by the turns on one line, or under one round number."""
    count: int | None = None
    """The number of the roll or round, as written."""
    clock: tuple[int, ...] | None = None
    follows: bool = False
    """It shares its cell with the roll before it, so it must be an extra roll."""
    seat: int = 0
    """The index of the player's column or row, in the layouts where each has one."""


@dataclass(frozen=True)
class Remark:
    """A piece of text, and the row that it stands in."""

    row: int
    text: str


@dataclass(frozen=True)
class Break:
    """Something between two turns, after which another game may begin."""

    row: int
    text: str = ""
    sign: Sign = "words"


Entry = Turn | Remark | Break


@dataclass
class Sheet:
    """A page as one layout reads it: its turns and notes, and what the other rows are."""

    layout: Layout
    rows: Sequence[Row]
    """Every row of the page, split into cells."""
    entries: list[Entry] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)
    """The rows that the layout has no use for. They must not look like play."""
    labels: list[Row] = field(default_factory=list)
    """The rows of a known kind, such as sums or ages."""
    used: frozenset[int] = frozenset()
    """The numbers of the title and label rows that gave something, such as colours or a date."""
    unused_columns: list[str] = field(default_factory=list)
    unused_pages: Sequence[str] = ()
    """The workbook's other worksheets, in which no play was found."""
    claim: Remark | None = None
    date: str | None = None

    @property
    def turns(self) -> list[Turn]:
        return [entry for entry in self.entries if isinstance(entry, Turn)]

    def at_name_row(self, turn: Turn) -> Turn:
        """Returns the turn with `row` set to where its player's name is written, for messages."""
        above = [row.number for row in self.headings if row.number < turn.row]
        return replace(turn, row=above[-1]) if self.layout == "columns" else turn

    @property
    def asides(self) -> list[Row]:
        """The rows that are neither rolls nor column headings, such as a title, from the top."""
        return sorted([*self.titles, *self.labels])

    @property
    def passed_over(self) -> list[Row]:
        """The title and label rows that the import ignored, from the top."""
        return [row for row in self.asides if row.number not in self.used]
