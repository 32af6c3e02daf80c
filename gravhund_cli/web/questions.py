"""Keeps an open question on disk, so that a tapped roll outlives the server.

They are kept apart from the folder, which may be synced and should hold only logs.
"""

import json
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
        return (
            self._folder / f"{sha256(game.log.file.encode(errors='replace')).hexdigest()[:20]}.json"
        )

    def keep(self, game: Game, pending: Pending | None) -> None:
        """If that fails the game goes on, since nothing about a question is called saved."""
        with suppress(OSError, GravhundError):
            if pending is None:
                self._file(game).unlink(missing_ok=True)
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            kept = {"fingerprint": game.log.fingerprint, "pending": pending.to_json()}
            replace_file(self._file(game), json.dumps(kept).encode())

    def of(self, game: Game) -> Pending | None:
        """Only if the game stands as it did when the question was asked."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(self._file(game).read_bytes())
            if kept["fingerprint"] == game.log.fingerprint:
                return Pending.from_json(kept["pending"])
        return None
