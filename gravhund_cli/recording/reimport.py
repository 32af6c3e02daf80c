"""The action behind `import --update`, which rewrites a log to match its changed sheet."""

from dataclasses import dataclass

from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Event, SetupCorrected
from gravhund_cli.recording.action import Action
from gravhund_cli.versions.rewrite import Rewrite, Script


@dataclass
class Reimport(Action):
    """Bring what has changed in a score sheet into its log."""

    offer = None

    script: Script
    correction: SetupCorrected | None

    def plan(self, game: Game) -> list[Event]:
        return Rewrite(game, self.script, self.correction).events
