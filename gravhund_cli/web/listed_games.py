"""The little that the front page keeps of each log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.recording.setup import still_at_the_table
from gravhund_cli.season.game_summary import LogSummary, order_played
from gravhund_cli.text.events import result
from gravhund_cli.text.voice import Voice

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
    unplayed: Setup | None = None
    """Its set-up, as long as nobody has rolled."""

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
            None if game.standing_rolls else game.setup,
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
    def is_whole(self) -> bool:
        return self.summary.outline is not None

    @property
    def was_opened(self) -> bool:
        return self.state is not _CANNOT_OPEN
