"""The game on the table, as this scribe last saw it."""

from typing import Any

from gravhund_cli.cli.table.dialogue import Dialogue
from gravhund_cli.cli.writing import commit
from gravhund_cli.findings import Finding
from gravhund_cli.game.record import Game
from gravhund_cli.recording.writing import Plan, Written, open_for_writing
from gravhund_cli.text.voice import Voice

MOST_FINDINGS_SHOWN = 5


class Table:
    def __init__(self, dialogue: Dialogue, game: Game) -> None:
        self.dialogue = dialogue
        self.console = dialogue.console
        self.game = game

    @property
    def voice(self) -> Voice:
        return self.console.voice

    def words(self, key: str, /, **values: Any) -> str:
        return self.voice.say(f"table.{key}", **values)

    def write(self, plan: Plan) -> Written:
        """Refused if another scribe has written since, so that no roll is entered twice."""
        written = commit(self.console, self.game.log.file, plan, self.game.log.fingerprint)
        self.game = written.after
        return written

    def reload(self) -> None:
        self.game = self.console.attend_to(open_for_writing(self.game.log.file))

    def point_out(self, findings: list[Finding]) -> None:
        self.console.prose(map(self.voice.finding, findings[:MOST_FINDINGS_SHOWN]))
        if len(findings) > MOST_FINDINGS_SHOWN:
            self.console.say("findings.more", n=len(findings) - MOST_FINDINGS_SHOWN)
