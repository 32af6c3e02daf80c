"""Starts the games that the front page's form asks for, and each of them once."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from threading import Lock

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.intents import Mend, SetupAnswers
from gravhund_cli.base.words import normalise
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.setup import SetupBuilder
from gravhund_cli.recording.store import Store
from gravhund_cli.table.setup import same_again
from gravhund_cli.web.folder import Folder


class NewGames:
    """Remembers the game that each form has started, since a form can be sent again."""

    def __init__(self, folder: Folder, store: Store) -> None:
        self._folder = folder
        self._store = store
        self._lock = Lock()
        self._started: dict[str, str] = {}

    def start(self, form_id: str, answers: SetupAnswers) -> str:
        """Returns the path of the game that the answers describe, which is made only if need be."""
        setup = SetupBuilder(answers).setup()
        with self._lock:
            path = self._started_by(form_id, answers, setup) or self._waiting_with(setup)
            if path is None:
                path = self._store.free_name(beside=str(self._folder.root / "-"))
                self._store.create(path, setup)
            if form_id:
                self._started[form_id] = path
            return path

    def _started_by(self, form_id: str, answers: SetupAnswers, setup: Setup) -> str | None:
        """Returns the running game that this form has started, if that is what it asks for again.

        Before the first roll, the game is mended to fit a form that somebody went back to correct.
        """
        path = self._started.get(form_id)
        if path is None or path in self._folder.contents().duplicates:
            return None
        with suppress(GravhundError):
            game = self._store.open(path)
            if game.turn and setup in (game.setup, same_again(game)):
                return path
            if game.turn and not game.standing_rolls and _share_players(game.setup, setup):
                # A game is like itself already, and Windows lets nobody read a locked file.
                like = None if answers.like == path else answers.like
                self._store.write(game, Mend(setup=replace(answers, like=like)))
                return path
        return None

    def _waiting_with(self, setup: Setup) -> str | None:
        """Returns a game of today with that very set-up in which nobody has rolled, if any."""
        today = str(date.today())
        for game in self._folder.contents().running:
            if game.date == today and not game.has_rolls and game.next_setup == setup:
                return game.path
        return None


def _share_players(one: Setup, other: Setup) -> bool:
    """Whether at least half the players are the same. If not, the form is for the next table."""
    names, others = ({normalise(player.name) for player in s.players} for s in (one, other))
    return 2 * len(names & others) >= min(len(names), len(others))
