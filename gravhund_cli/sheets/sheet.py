"""A score sheet once it is read, whatever its layout was."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gravhund_cli.base import spelling
from gravhund_cli.base.messages import Message
from gravhund_cli.base.typed_rolls import TypedRoll

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_ROWS = 10_000
MAX_COLUMNS = 256
MOST_TITLE_ROWS = 50


class Unreadable(Exception):
    """Why a sheet cannot be imported, and at which row if it is about one."""

    def __init__(self, row: int | None, key: str, /, **values: Any) -> None:
        self.row = row
        self.cause = Message(key, **values)


class Row(NamedTuple):
    number: int
    """As the spreadsheet or editor shows it."""
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def excerpt(self) -> str:
        return spelling.shorten(self.text)


@dataclass(frozen=True)
class Turn:
    row: int
    player: str
    throw: TypedRoll | None
    """None for a turn that was skipped."""
    colour: str = ""
    front: int | None = None
    pieces: int | None = None


@dataclass(frozen=True)
class Remark:
    row: int
    text: str


@dataclass
class Sheet:
    entries: list[Turn | Remark] = field(default_factory=list)
    claim: Remark | None = None
    """Who a last row says has won."""
    titles: list[Row] = field(default_factory=list)
    """The rows that hold no play. They are reported, so none vanishes unseen."""
    unused_columns: list[str] = field(default_factory=list)
    column_order: list[Remark] = field(default_factory=list)
    """The players' headings from left to right, where each has a column."""
    doubtful_heading: Remark | None = None
    """It heads 1, 2, 3, which may be a player's rolls or the numbers of the rounds."""

    @property
    def turns(self) -> list[Turn]:
        return [entry for entry in self.entries if isinstance(entry, Turn)]
