"""What verification can find in a log."""

from dataclasses import dataclass
from typing import Literal

from gravhund_cli.messages import Message

Severity = Literal["error", "warning"]

# Damage that leaves the lines before it good, so that they can be salvaged.
DAMAGE = ("too_large", "not_json", "schema", "sequence", "seal_broken", "bad_reference")

# Every code, with the rule that it cites. Findings about the file itself cite none.
RULE_OF: dict[str, str | None] = {
    **dict.fromkeys(DAMAGE),
    "newer_format": None,
    "unsealed": None,
    "torn_tail": None,
    "fingerprint_mismatch": None,
    "wrong_first_player": "first_player",
    "out_of_turn": "turn_order",
    "impossible_pips": "move",
    "paw_mismatch": "front_paws",
    "observation_mismatch": "front_paws",
    "impossible_position": "full_length",
    "ruling_conflict": "disputes",
    "after_end": "game_end",
    "wrong_winner": "game_end",
    "adjusted": "disputes",
    "skipped": "turn_order",
    "miscounted": "move",
    "revised": "disputes",
    "unknown_field": "front_paws",
    "other_rules": "setup",
    "unfinished": "game_end",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong with a log, or worth knowing about it."""

    severity: Severity
    line: int
    cause: Message
    """Its key is `findings.CODE`, or `findings.CODE.VARIANT`."""
    roll: int | None = None
    sheet_row: str | None = None

    @property
    def code(self) -> str:
        return self.cause.key.split(".")[1]

    @property
    def rule(self) -> str | None:
        return RULE_OF[self.code]

    @property
    def is_error(self) -> bool:
        return self.severity == "error"
