"""Opens and writes the logs for table mode, and notices when a log has lost events."""

import os
from collections.abc import Container
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from gravhund_cli.base.errors import CannotOpen, GravhundError, LogChanged, Refusal
from gravhund_cli.base.files import unused_name
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game, replay_what_is_left
from gravhund_cli.log.events import Rolled
from gravhund_cli.log.finder import latest_first, logs_in
from gravhund_cli.log.reader import Log, read_log
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.recent_games import PastGame, recent_games
from gravhund_cli.recording.write import (
    Written,
    check_creatable,
    copy_log,
    create_log,
    header_for,
    restore,
    write,
)
from gravhund_cli.versions import bins
from gravhund_cli.versions.outline import Comparison, Outline, compare

Kind = Literal["gone", "damaged", "other_game", "older", "diverged", "discarded"]


class LogLoss(NamedTuple):
    """How a log lost events that the table had seen, and the message that says so."""

    kind: Kind
    message: Message


def loss_between(seen: Game, now: Log | None) -> LogLoss | None:
    """Returns what the log `now` lacks of the game as `seen`, or None if nothing.

    `now` is None for a file that is gone.
    """
    if not seen.log.sealed:
        return None
    found = Comparison("unrelated")
    if now and now.events:
        found = compare(Outline.of(seen), Outline.of(replay_what_is_left(now)))
    shared = found.shared_events
    if shared == len(seen.log.events):
        return None
    kind: Kind = "older" if found.relation == "later" else "diverged"
    if now and now.damage:
        kind = "damaged"
    elif not shared:
        kind = "other_game" if now else "gone"
    rolls = [
        Message(
            "table.lost.roll",
            roll=seen.history.roll_numbers[event.seq],
            name=seen.names_at(event.seq).get(event.player, event.player),
            pips=event.pips,
        )
        for event in seen.history.standing
        if isinstance(event, Rolled) and event.seq >= shared
    ]
    what = Message(f"table.lost.{kind}", file=seen.log.file)
    key = "table.lost.with_rolls" if rolls else "table.lost.without_rolls"
    return LogLoss(kind, Message(key, what=what, rolls=rolls))


MOST_LOOKED_AT = 50


class Store:
    """Where a table's games are kept. A table is handed this, and opens no file itself."""

    check_creatable = staticmethod(check_creatable)
    restore = staticmethod(restore)
    discard = staticmethod(bins.discard)

    def __init__(self, reserved: Container[str] = ()) -> None:
        """`free_name` never picks a `reserved` path, even if no such file exists."""
        self._reserved = reserved
        self.played_before: dict[str, str] = {}
        """For each rematch that was begun here, the file of the game before it."""

    def has(self, file: str) -> bool:
        return os.path.lexists(file)

    def open(self, file: str) -> Game:
        """Returns the game as it stands, or refuses if it cannot be added to."""
        return write(file, None).after

    def read(self, file: str) -> Game:
        """Returns the game as it stands, also if it cannot be added to."""
        try:
            return self.open(file)  # it waits for a writer to finish
        except GravhundError:
            return read_game(file)  # one that cannot be added to can still be watched

    def loss_of(self, seen: Game) -> LogLoss | None:
        """Returns what the game's file has lost since the game was seen, if anything."""
        file = seen.log.file
        if not self.has(file) and bins.is_discarded(seen.log):
            return LogLoss("discarded", Message("table.lost.discarded"))
        return loss_between(seen, read_log(file) if self.has(file) else None)

    def write(self, seen: Game, action: Action) -> Written:
        """Writes an action, or raises `LogChanged` if the game has moved on, so that no roll is
        entered twice."""

        def check(game: Game) -> None:
            if game.log.fingerprint != seen.log.fingerprint:
                raise LogChanged("refusals.changed")

        try:
            return write(seen.log.file, action, check)
        except (CannotOpen, Refusal):
            if self.loss_of(seen):
                raise LogChanged("refusals.replaced") from None
            raise

    def create(self, file: str, setup: Setup) -> Game:
        return create_log(file, [header_for(setup)])

    def copy(self, seen: Game, file: str) -> Game:
        """Writes the game's log again as a new file, with the same fingerprint."""
        return copy_log(seen.log, file)

    def free_name(self, beside: str = "") -> str:
        """Returns an unused path named by today's date, in the folder of the file `beside`."""
        path = os.path.join(os.path.dirname(beside), f"{date.today()}.jsonl")
        return unused_name(path, self._reserved)

    def games_in(self, folder: str) -> list[PastGame]:
        """Returns a summary of each of the folder's newest games, the latest played first."""
        return recent_games(folder)

    def latest_games(self) -> list[Game]:
        """Returns the sealed games in the current folder that can be read, the latest written
        first."""
        games = []
        for file in latest_first(logs_in("."))[:MOST_LOOKED_AT]:
            with suppress(GravhundError):
                games.append(read_game(file))
        return [game for game in games if game.log.sealed]
