"""What can be asked of the table besides an action. `table.py` lists the handler of each."""

from dataclasses import dataclass

from gravhund_cli.base.messages import Intent
from gravhund_cli.recording.play import Observe
from gravhund_cli.recording.setup import SetupAnswers


@dataclass
class Begin(Intent):
    """Resume the game in that file, or set one up. With no file, look in the folder."""

    file: str | None
    setup: SetupAnswers


@dataclass
class TakeBack(Intent):
    """Choose an error, an agreement or the end of the game from a list, and undo it."""


@dataclass
class Again(Intent):
    """Begin a new game with the same players, board and rules."""


@dataclass
class ReadLane(Intent):
    """Read a lane aloud. With no lane named, each that is played is asked for."""

    lane: str | None = None
    text: str | None = None


@dataclass
class LanesAlike(Intent):
    """Say that all lanes hold the same."""


@dataclass
class CopyLanes(LanesAlike):
    """Say that all lanes hold the same, on a screen that has its own way to fill in the rest."""


@dataclass
class ChooseHouseRule(Intent):
    """Pick a house rule, make one up, or drop one."""

    text: str | None = None
    """The rule in the family's own words, if they have said it."""


@dataclass
class UseRule(Intent):
    """Use a rule that the table carries out. What is not said here is asked."""

    rule: str | None = None
    player: str | None = None


@dataclass
class Stop(Intent):
    """Stop playing: for a while, with the leader as the winner, or for good."""

    can_leave: bool = True
    """Whether a pause leaves the table. A page stays open."""


@dataclass
class Why(Intent):
    """Show a roll step by step, with its rules. The latest, if none is named."""

    roll: int | None = None


@dataclass
class LookUp(Intent):
    """Find the rule that answers a question."""

    text: str


@dataclass
class Ask(Intent):
    """Answer a question about the game or its rules."""

    text: str


@dataclass
class Tell(Intent):
    """Tell the game so far as a tale."""


@dataclass
class Quarrel(Intent):
    """Settle a disagreement, by questions about what is claimed."""


@dataclass
class Settle(Intent):
    """Decide what to do after a check of the board disagreed with the log."""

    seen: Observe


@dataclass
class NameLandings(Intent):
    """Ask what the unknown fields hold that dogs landed on, from that roll on."""

    first_roll: int
    left_unknown: tuple[int, ...] = ()


@dataclass
class ShowBoard(Intent):
    """Read the log again and show the board, offering to restore any lost events."""


@dataclass
class Help(Intent):
    """Show what can be typed."""

    topic: str = "play"


class Pause(Intent):
    """Leave the table."""
