"""One log's table, which all the screens that show it share."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Lock

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.recording.storage import Storage
from gravhund_cli.table.requests import ShowBoard
from gravhund_cli.table.shown import Opened, Shown
from gravhund_cli.table.table import Table
from gravhund_cli.web.questions import OpenQuestions

_DROPPED: list[Shown] = [Message("web.question_dropped")]


@dataclass(frozen=True)
class Moment:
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


class Sitting:
    def __init__(self, path: str, storage: Storage, questions: OpenQuestions) -> None:
        self._path, self._storage, self._questions = path, storage, questions
        self.lock = Lock()
        """To be held from looking until the answer is made."""
        self._moment: Moment | None = None
        self._stamp: object = None

    def look(self) -> Moment:
        """As the log stands now, whoever wrote to it. Raises if it cannot be read."""
        stamp = _stamp_of(self._path)
        if self._moment is None or stamp != self._stamp:
            self._moment, self._stamp = self._following(self._moment), stamp
        return self._moment

    def _following(self, was: Moment | None) -> Moment:
        if was is None:
            return self._at(self._storage.read(self._path), had_a_question=False)
        pending = was.table.pending
        is_offering = pending is not None and isinstance(pending.intent, ShowBoard)
        had_a_question = pending is not None and not is_offering
        if self._storage.loss_of(was.game):
            self._questions.keep(was.game, None)
            table = Table(self._storage, was.game)
            return Moment(table, [*_DROPPED * had_a_question, *table.do(ShowBoard())])
        game = self._storage.read(self._path)
        if game.log.events == was.game.log.events and not is_offering:
            return was
        return self._at(game, had_a_question=had_a_question)

    def _at(self, game: Game, *, had_a_question: bool) -> Moment:
        is_dropped = self._questions.drop_if_overtaken(game) or had_a_question
        table = Table(self._storage, game, self._questions.of(game))
        return Moment(table, [*_DROPPED * is_dropped, *table.asked_again])

    def tap(self, seen: str, do: Callable[[Moment], list[Shown]]) -> Moment | None:
        """None, with nothing done, unless the screen saw the game as it stands."""
        before = self.look()
        if seen != seen_as(before):
            return None
        table, game, pending = before.table, before.game, before.table.pending
        shown = do(before)
        rematch = next((item.game.log.file for item in shown if isinstance(item, Opened)), None)
        if rematch:
            with suppress(GravhundError):  # the game may have moved on from a damaged log
                game = self._storage.read(self._path)
            table, shown = Table(self._storage, game), []
        if table.pending != pending:
            self._questions.keep(table.game or game, table.pending)
        self._moment = Moment(table, shown, rematch)
        return self._moment


def seen_as(moment: Moment) -> str:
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
