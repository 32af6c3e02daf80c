"""What `import --update` writes, once the importer has worked out what should stand."""

from dataclasses import dataclass

from gravhund_cli.base.messages import Intent
from gravhund_cli.game.game import Game
from gravhund_cli.game.rewrite import Rewrite, Script
from gravhund_cli.log.events import Event, SetupCorrected


@dataclass
class Reimport(Intent):
    """Bring what has changed in a score sheet into its log."""

    script: Script
    correction: SetupCorrected | None


def reimport(game: Game, wanted: Reimport) -> list[Event]:
    """Returns the events that make the game follow the script, under any corrected set-up."""
    return Rewrite(game, wanted.script, wanted.correction).events
