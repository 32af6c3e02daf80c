"""The little that the front page keeps of each log, and the boards that those logs know."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.board import fill_unknown
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.learned_board import has_own_board, is_same_board
from gravhund_cli.game.messages import house_rules
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.recording.setup import still_at_the_table
from gravhund_cli.season.game_summary import LogSummary, order_played
from gravhund_cli.table.setup import same_again
from gravhund_cli.text.events import result
from gravhund_cli.text.voice import Voice

MOST_BOARDS = 24
_DAMAGED = Message("front.damaged")
_CANNOT_OPEN = Message("front.cannot_open")


@dataclass(frozen=True)
class ListedGame:
    """One log in the list of games."""

    summary: LogSummary
    state: Message
    """Its result, whose turn it is, or what is wrong with it."""
    names: Mapping[str, str] = field(default_factory=dict)
    players: tuple[str, ...] = ()
    """The colours to name it by."""
    date: str | None = None
    order: tuple[str, str, str] = ("", "", "")
    has_rolls: bool = False
    next_setup: Setup | None = None
    """A rematch for all who took part. A damaged log has none."""

    @classmethod
    def read(cls, path: str) -> Self:
        """Returns the entry for the log at that path, whatever is wrong with it."""
        try:
            log = read_log(path)
        except GravhundError:
            return cls(LogSummary(path, False), _CANNOT_OPEN)
        if not log.events:
            return cls(LogSummary(path, False), _DAMAGED)
        game = replay_what_is_left(log)
        state = result(game) if game.ok else Message("front.has_errors")
        date = log.played_on
        return cls(
            LogSummary.of(verdict_on(game, Demands())),
            _DAMAGED if log.damage else state,
            game.names,
            tuple(p.colour for p in (still_at_the_table(game) if game.turn else game.players)),
            date,
            # An undated sheet goes last, whenever it was imported.
            order_played(date, log.began_at or "", path) if date else order_played("", "", path),
            bool(game.standing_rolls),
            None if log.damage else same_again(game, game.players),
        )

    def voice_from(self, voice: Voice) -> Voice:
        """Returns that voice, knowing this game's players."""
        return replace(voice, names=self.names)

    @property
    def path(self) -> str:
        return self.summary.file

    @property
    def is_running(self) -> bool:
        return self.summary.status == "in_progress"

    @property
    def was_opened(self) -> bool:
        return self.state is not _CANNOT_OPEN


class KnownBoard(NamedTuple):
    """A board, as the latest game on it left it."""

    game: ListedGame
    setup: Setup
    """The rules and the players that follow from that game."""


def known_boards(games: Iterable[ListedGame]) -> list[KnownBoard]:
    """Returns each board that the games were played on. Both come with the latest played first.

    A game adds none if a later one knows all that it knows of its board. So an older game that
    knows more, or saw a field otherwise, is offered too: only the family can tell if it is another.
    """
    boards: list[KnownBoard] = []
    seen: set[Rules] = set()
    for game in games:
        setup = game.next_setup
        if setup and setup.rules not in seen and len(boards) < MOST_BOARDS:
            seen.add(setup.rules)
            if not any(_takes_over_from(later.setup.rules, setup.rules) for later in boards):
                boards.append(KnownBoard(game, setup))
    return boards


def _takes_over_from(later: Rules, earlier: Rules) -> bool:
    """Whether the later rules have the earlier's board, learned at least as far.

    One game by the rules in the box does not hide the house rules from before it.
    """
    if house_rules(earlier) and not house_rules(later):
        return False
    filled = replace(earlier, board=fill_unknown(earlier.board, later.board))
    # A board of which nothing is known yet is still not the example.
    return is_same_board(filled, later) and has_own_board(earlier) == has_own_board(later)
