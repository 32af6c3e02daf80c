"""Keeps an open question on disk, so that a tapped roll outlives the server.

They are kept apart from the folder, which may be synced and should hold only logs.
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import replace_file
from gravhund_cli.game.game import Game
from gravhund_cli.table.requests import Pending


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
