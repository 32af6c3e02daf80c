"""Where a table's games are kept. A table is handed this, and opens no file itself."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from gravhund_cli.base.errors import GravhundError, LogChanged
from gravhund_cli.base.files import unused_name
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording import writing
from gravhund_cli.recording.losses import loss_between
from gravhund_cli.recording.writing import Written

MOST_LOOKED_AT = 50


class Storage:
    check_creatable = staticmethod(writing.check_creatable)
    restore = staticmethod(writing.restore)

    def has(self, file: str) -> bool:
        return os.path.lexists(file)

    def open(self, file: str) -> Game:
        """The game as it stands, if it is one that can be added to."""
        return writing.write(file, None).after

    def read(self, file: str) -> Game:
        try:
            return self.open(file)  # it waits for a writer to finish
        except GravhundError:
            return read_game(file)  # one that cannot be added to can still be watched

    def now(self, seen: Game) -> Game | None:
        """What that game's file holds by now, unless it is gone."""
        return self.read(seen.log.file) if self.has(seen.log.file) else None

    def write(self, seen: Game, intent: Intent) -> Written:
        """Raises `LogChanged` if the game has moved on, so that no roll is entered twice."""

        def check(game: Game) -> None:
            if game.log.fingerprint != seen.log.fingerprint:
                raise LogChanged(
                    "refusals.replaced" if loss_between(seen, game) else "refusals.changed"
                )

        return writing.write(seen.log.file, intent, check)

    def create(self, file: str, setup: Setup) -> Game:
        return writing.create(file, [writing.header_for(setup)])

    def copy(self, seen: Game, file: str) -> Game:
        return writing.create(file, seen.log.events)

    def free_name(self, beside: str = "") -> str:
        """By today's date, in that file's folder."""
        return unused_name(os.path.join(os.path.dirname(beside), f"{date.today()}.jsonl"))

    def latest_games(self) -> list[Game]:
        """Those in the current folder that can be read and are sealed, the latest written first."""
        times = {}
        for path in Path().glob("*.jsonl"):
            with suppress(OSError):
                if path.is_file():
                    times[path.name] = path.stat().st_mtime_ns
        games = []
        for file in sorted(times, key=lambda file: (times[file], len(file), file), reverse=True)[
            :MOST_LOOKED_AT
        ]:
            with suppress(GravhundError):
                games.append(read_game(file))
        return [game for game in games if game.log.sealed]
