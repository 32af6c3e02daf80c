"""Starts the games that the front page's form asks for, and each of them once."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from threading import Lock
from typing import NamedTuple

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.words import normalise
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.mend import SetUpAnew
from gravhund_cli.recording.store import Store
from gravhund_cli.web.folder import Folder
from gravhund_cli.web.forms import Form, setup_from


class _Started(NamedTuple):
    """The game that a form has started, and the values that the form then had."""

    path: str
    values: dict[str, str]


class NewGames:
    """Remembers the game that each form has started, since a form can be sent again."""

    def __init__(self, folder: Folder, store: Store) -> None:
        self._folder = folder
        self._store = store
        self._lock = Lock()
        self._started: dict[str, _Started] = {}

    def setup_for(self, values: Mapping[str, str]) -> Setup:
        """Returns the set-up that a form with these values asks for. Raises if it has none."""
        contents, started = self._folder.contents(), self._started.get(values.get("form_id", ""))
        chosen = self._folder.path_of(values.get("board", ""))
        board = next((b for b in contents.boards if any(g.file == chosen for g in b.games)), None)
        # To somebody who has gone back to the form, its own game is not their last.
        games = [game for game in contents.recent if not (started and game.file == started.path)]
        return setup_from(Form(values), board, games)

    def start(self, values: Mapping[str, str]) -> str:
        """Returns the path of the game that a form describes, which is made only if need be."""
        with self._lock:
            setup, form_id = self.setup_for(values), values.get("form_id")
            started = self._started.get(form_id or "")
            path = started and self._still_fits(started, values, setup)
            path = path or self._waiting_with(setup)
            if path is None:
                path = self._store.free_name(beside=str(self._folder.root / "-"))
                self._store.create(path, setup)
            if form_id:
                self._started[form_id] = _Started(path, dict(values))
            return path

    def _still_fits(self, started: _Started, values: Mapping[str, str], setup: Setup) -> str | None:
        """Returns the running game that a form has started, if that is what it asks for again.

        Before the first roll, the game is mended to fit a form that somebody went back to correct.
        """
        if started.path in self._folder.contents().duplicates:
            return None
        with suppress(GravhundError):
            game = self._store.open(started.path)
            if game.turn and (dict(values) == started.values or setup == game.setup):
                return started.path
            if game.turn and not game.standing_rolls and _share_players(game.setup, setup):
                self._store.write(game, SetUpAnew(setup))
                return started.path
        return None

    def _waiting_with(self, setup: Setup) -> str | None:
        """Returns a game of today with that very set-up in which nobody has rolled, if any."""
        today = str(date.today())
        for game in self._folder.contents().running:
            if game.date == today and game.unplayed == setup:
                return game.path
        return None


def _share_players(one: Setup, other: Setup) -> bool:
    """Whether at least half the players are the same. If not, the form is for the next table."""
    names, others = ({normalise(player.name) for player in s.players} for s in (one, other))
    return 2 * len(names & others) >= min(len(names), len(others))
