"""Keeps an open question on disk, so that a tapped roll outlives the server.

They are kept apart from the folder, which may be synced and should hold only logs.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from threading import Lock

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import replace_file
from gravhund_cli.base.intents import ShowBoard
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.recording.store import Store
from gravhund_cli.table.dialogue import Opened, Pending, Shown
from gravhund_cli.table.table import Table


class OpenQuestions:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _file(self, game: Game) -> Path:
        which = f"{game.log.file}{game.log.hashes[0]}".encode(errors="replace")
        return self._folder / f"{sha256(which).hexdigest()[:20]}.json"

    def keep(self, game: Game, pending: Pending | None) -> None:
        """If that fails the game goes on, since nothing about a question is called saved."""
        with suppress(OSError, GravhundError):
            if pending is None:
                self._file(game).unlink(missing_ok=True)
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            kept = {"after": game.log.hashes[-1], "pending": pending.to_json()}
            replace_file(self._file(game), json.dumps(kept).encode())

    def of(self, game: Game) -> Pending | None:
        """Only if the game stands as it did when the question was asked."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(self._file(game).read_bytes())
            if kept["after"] == game.log.hashes[-1]:
                return Pending.from_json(kept["pending"])
        return None

    def drop_if_overtaken(self, game: Game) -> bool:
        is_overtaken = os.path.exists(self._file(game)) and self.of(game) is None
        if is_overtaken:
            self.keep(game, None)
        return is_overtaken


_DROPPED: list[Shown] = [Message("web.question_dropped")]


@dataclass(frozen=True)
class Snapshot:
    """What every screen is to show."""

    table: Table
    shown: list[Shown] = field(default_factory=list)
    """What came of the latest tap."""
    rematch: str | None = None
    """The log that the latest tap began."""
    version: str = field(default_factory=lambda: os.urandom(8).hex())

    @property
    def game(self) -> Game:
        assert self.table.game
        return self.table.game


class LiveGame:
    def __init__(self, path: str, store: Store, questions: OpenQuestions) -> None:
        self._path, self._store, self._questions = path, store, questions
        self.lock = Lock()
        """To be held from looking until the answer is made."""
        self._moment: Snapshot | None = None
        self._stamp: object = None

    def look(self) -> Snapshot:
        """As the log stands now, whoever wrote to it. Raises if it cannot be read."""
        stamp = _stamp_of(self._path)
        if self._moment is None or stamp != self._stamp:
            self._moment, self._stamp = self._following(self._moment), stamp
        return self._moment

    def _following(self, was: Snapshot | None) -> Snapshot:
        if was is None:
            return self._at(self._store.read(self._path), had_a_question=False)
        pending = was.table.pending
        is_offering = pending is not None and isinstance(pending.intent, ShowBoard)
        had_a_question = pending is not None and not is_offering
        if self._store.loss_of(was.game):
            self._questions.keep(was.game, None)
            table = Table(self._store, was.game)
            return Snapshot(table, [*_DROPPED * had_a_question, *table.do(ShowBoard())])
        game = self._store.read(self._path)
        if game.log.events == was.game.log.events and not is_offering:
            return was
        return self._at(game, had_a_question=had_a_question)

    def _at(self, game: Game, *, had_a_question: bool) -> Snapshot:
        is_dropped = self._questions.drop_if_overtaken(game) or had_a_question
        table = Table(self._store, game, self._questions.of(game))
        return Snapshot(table, [*_DROPPED * is_dropped, *table.asked_again])

    def tap(self, seen: str, do: Callable[[Snapshot], list[Shown]]) -> Snapshot | None:
        """None, with nothing done, unless the screen saw the game as it stands."""
        before = self.look()
        if seen != state_token(before):
            return None
        table, game, pending = before.table, before.game, before.table.pending
        shown = do(before)
        rematch = next((item.game.log.file for item in shown if isinstance(item, Opened)), None)
        if rematch:
            with suppress(GravhundError):  # the game may have moved on from a damaged log
                game = self._store.read(self._path)
            table, shown = Table(self._store, game), []
        if table.pending != pending:
            self._questions.keep(table.game or game, table.pending)
        self._moment = Snapshot(table, shown, rematch)
        return self._moment


def state_token(moment: Snapshot) -> str:
    """The log, the open question and any rematch, as a screen must name them to be heard."""
    pending = moment.table.pending
    state = moment.game.log.hashes[-1], pending and pending.to_json(), moment.rematch
    return sha256(repr(state).encode(errors="replace")).hexdigest()[:24]


def _stamp_of(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
