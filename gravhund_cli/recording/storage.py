"""Where a table's games are kept. A table is handed this, and opens no file itself."""

import os

from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.recording import writing
from gravhund_cli.recording.plans import Plan
from gravhund_cli.recording.writing import Written


class Storage:
    def has(self, file: str) -> bool:
        return os.path.lexists(file)

    def open(self, file: str) -> Game:
        """The game as it stands, if it is one that can be added to."""
        return writing.write(file, lambda game: []).after

    def write(self, seen: Game, plan: Plan) -> Written:
        """Raises `LogChanged` if the game has moved on, so that no roll is entered twice."""
        return writing.write(seen.log.file, plan, seen.log.fingerprint)

    check_creatable = staticmethod(writing.check_creatable)

    def create(self, file: str, setup: Setup) -> Game:
        return writing.create(file, [writing.header_for(setup)])
