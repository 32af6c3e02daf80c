"""What can be wanted at the table, beyond the writes in `base/intents.py`, and what waits."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, cast

from gravhund_cli.audit.claim import Claim
from gravhund_cli.base import intents
from gravhund_cli.base.messages import Intent
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.plan import Rolls
from gravhund_cli.recording.setup import SetupFlags


@dataclass
class Begin(Intent):
    """Resumes the game in that file, or sets one up. With no file, it looks in the folder."""

    file: str | None
    flags: SetupFlags


@dataclass
class Again(Intent): ...


@dataclass
class ReadLane(Intent):
    """With no lane named, it asks for each that is played."""

    lane: str | None = None
    text: str | None = None


@dataclass
class LanesAlike(Intent): ...


@dataclass
class ChooseHouseRule(Intent): ...


@dataclass
class Why(Intent):
    roll: int | None = None


@dataclass
class LookUp(Intent):
    text: str


@dataclass
class Quarrel(Intent): ...


@dataclass
class Settle(Intent):
    """Follows a check of the board that did not agree."""

    claim: Claim


@dataclass
class NameLandings(Intent):
    """Follows a write that left dogs on unknown fields, from that roll on."""

    first_roll: int
    waved_through: tuple[int, ...] = ()


@dataclass
class ShowBoard(Intent):
    """As the log has it now, whatever has happened to that."""


@dataclass
class Help(Intent):
    topic: str = "play"


class Pause(Intent): ...


class Pending(NamedTuple):
    """What was wanted, and the answers so far. With the game, they give the question."""

    intent: Intent
    answers: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        kind = type(self.intent).__name__
        return {"intent": kind, "values": asdict(cast(Any, self.intent)), "answers": self.answers}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Pending":
        from pydantic import TypeAdapter  # slow to load, and a terminal never needs it

        kind = {**vars(intents), **globals(), "Rolls": Rolls, "Mend": Mend}[data["intent"]]
        return cls(TypeAdapter(kind).validate_python(data["values"]), tuple(data["answers"]))
