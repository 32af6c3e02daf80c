"""A game that is open in browsers: what all its screens show, and the question that is open."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from threading import Lock

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import replace_file, stamp_of
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.recording.store import Store
from gravhund_cli.table.dialogue import Opened, Pending, Shown
from gravhund_cli.table.requests import ShowBoard
from gravhund_cli.table.table import Table

IDLE_SECONDS = 3600
"""How long a table is kept after the last screen has left it."""
_QUESTION_DROPPED = Message("web.question_dropped")


@dataclass(frozen=True)
class Snapshot:
    """What every screen is to show."""

    table: Table
    shown: list[Shown] = field(default_factory=list)
    """What came of the latest tap."""
    rematch: str | None = None
    """The log that the latest tap began."""
    has_lost: bool = False
    """Whether the file lacks something that the table saw in it, or is gone."""
    version: str = field(default_factory=lambda: os.urandom(8).hex())

    @property
    def game(self) -> Game:
        assert self.table.game
        return self.table.game


class OpenQuestions:
    """Keeps each game's open question on disk, so that a tapped roll outlives the server.

    They are kept apart from the served folder, which may be synced and should hold only logs.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _file(self, game: Game) -> Path:
        which = f"{game.log.file}{game.log.hashes[0]}".encode(errors="replace")
        return self._folder / f"{sha256(which).hexdigest()[:20]}.json"

    def save(self, game: Game, pending: Pending | None) -> None:
        """Saves the game's open question, or with None deletes it.

        If that fails the game goes on, since nothing about a question is called saved.
        """
        with suppress(OSError, GravhundError):
            if pending is None:
                self._file(game).unlink(missing_ok=True)
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            kept = {"after": game.log.hashes[-1], "pending": pending.to_json()}
            replace_file(self._file(game), json.dumps(kept).encode())

    def load(self, game: Game) -> Pending | None:
        """Returns the saved question, or None if there is none or the log has changed since."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(self._file(game).read_bytes())
            if kept["after"] == game.log.hashes[-1]:
                return Pending.from_json(kept["pending"])
        return None

    def drop_if_overtaken(self, game: Game) -> bool:
        """Deletes a saved question that no longer fits the log, and returns whether there was
        one."""
        is_overtaken = os.path.exists(self._file(game)) and self.load(game) is None
        if is_overtaken:
            self.save(game, None)
        return is_overtaken


class LiveGame:
    """One log's table, shared by every screen that has it open."""

    def __init__(self, path: str, store: Store, questions: OpenQuestions) -> None:
        self._path = path
        self._store = store
        self._questions = questions
        self.lock = Lock()
        """To be held from the refresh until the answer is made."""
        self.last_used = time.monotonic()
        self._snapshot: Snapshot | None = None
        self._stamp: object = None

    def refresh(self) -> Snapshot:
        """Returns a snapshot of the log as it is now, whoever wrote to it.

        It reads the file only if that has changed, and raises if it cannot be read.
        """
        stamp = stamp_of(self._path)
        if self._snapshot is None or stamp != self._stamp:
            self._snapshot = self._next_snapshot(self._snapshot)
            self._stamp = stamp
        return self._snapshot

    def tap(self, seen: str, do: Callable[[Snapshot], list[Shown]]) -> Snapshot | None:
        """Carries out a tap by calling `do`, and returns the snapshot that results.

        Returns None, with nothing done, unless `seen` is the current `state_token`.
        """
        before = self.refresh()
        if seen != state_token(before):
            return None
        table = before.table
        game, pending = before.game, table.pending  # as they were: `do` changes the table
        shown = do(before)
        rematch = next((item.game.log.file for item in shown if isinstance(item, Opened)), None)
        if rematch:
            with suppress(GravhundError):  # the game may have moved on from a damaged log
                game = self._store.read(self._path)
            table = Table(self._store, game)
            shown = []
        if table.pending != pending:
            self._questions.save(table.game or game, table.pending)
        self._snapshot = Snapshot(table, shown, rematch, has_lost=not self._store.has(self._path))
        return self._snapshot

    def holds_lost_rolls(self) -> bool:
        """Whether the log lacks something that this table saw in it, or cannot be read."""
        try:
            return bool(self._snapshot and self._store.loss_of(self._snapshot.game))
        except GravhundError:
            return True

    def _next_snapshot(self, previous: Snapshot | None) -> Snapshot:
        """Reads the log again. If it has lost events, the snapshot offers to write them back."""
        if previous is None:
            return self._snapshot_of(self._store.read(self._path), had_a_question=False)
        pending = previous.table.pending
        offers_recovery = pending is not None and isinstance(pending.intent, ShowBoard)
        had_a_question = pending is not None and not offers_recovery
        if self._store.loss_of(previous.game):
            self._questions.save(previous.game, None)
            table = Table(self._store, previous.game)
            notices = [_QUESTION_DROPPED] if had_a_question else []
            return Snapshot(table, [*notices, *table.do(ShowBoard())], has_lost=True)
        game = self._store.read(self._path)
        if game.log.events == previous.game.log.events and not (
            offers_recovery or previous.has_lost
        ):
            return previous
        return self._snapshot_of(game, had_a_question=had_a_question)

    def _snapshot_of(self, game: Game, *, had_a_question: bool) -> Snapshot:
        """Returns a snapshot of the game, with its saved question or a notice that it is
        dropped."""
        is_dropped = self._questions.drop_if_overtaken(game) or had_a_question
        table = Table(self._store, game, self._questions.load(game))
        notices = [_QUESTION_DROPPED] if is_dropped else []
        return Snapshot(table, [*notices, *table.shown_on_resuming])


class LiveGames:
    """The tables that screens have open, by the paths of their logs."""

    def __init__(self, questions: OpenQuestions) -> None:
        self._questions = questions
        self._tables: dict[str, LiveGame] = {}
        self._lock = Lock()
        self.store = Store(reserved=self._tables)

    def __contains__(self, path: str) -> bool:
        return path in self._tables

    def open(self, path: str) -> LiveGame:
        """Returns the log's table, and lets go of those that nobody has used for long.

        One that can still write lost rolls back is kept.
        """
        now = time.monotonic()
        with self._lock:
            if path not in self._tables:
                self._tables[path] = LiveGame(path, self.store, self._questions)
            self._tables[path].last_used = now
            for other, table in list(self._tables.items()):
                if now - table.last_used > IDLE_SECONDS:
                    table.last_used = now
                    if not table.holds_lost_rolls():
                        del self._tables[other]
            return self._tables[path]


def state_token(snapshot: Snapshot) -> str:
    """Returns a hash of the log, the open question and any rematch, which a tap must send back."""
    pending = snapshot.table.pending
    question = pending.to_json() if pending else None
    state = snapshot.game.log.hashes[-1], question, snapshot.rematch
    return sha256(repr(state).encode(errors="replace")).hexdigest()[:24]
