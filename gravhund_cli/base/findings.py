"""What verification can find in a log, and the damage that ends its reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import NewFile, Run

Severity = Literal["error", "warning"]

Salvageable = Literal["too_large", "not_json", "schema", "sequence", "seal_broken", "bad_reference"]
"""Damage that leaves the lines before it good."""

_AboutTheFile = Literal["newer_format", "unsealed", "torn_tail", "fingerprint_mismatch"]
_Agreed = Literal["adjusted", "skipped", "miscounted", "left", "joined", "rules_changed", "decided"]
_Rewritten = Literal["revised", "rewound"]
_NotAsSeen = Literal["paw_mismatch", "observation_mismatch", "unknown_field", "wrong_winner"]
_OutOfOrder = Literal["wrong_first_player", "out_of_turn", "after_end", "ruling_conflict"]
_Impossible = Literal["impossible_pips", "impossible_position", "impossible_rule", "not_in_game"]
_Demanded = Literal["other_rules", "unfinished", "manifest_mismatch"]
Code = Literal[
    Salvageable, _AboutTheFile, _Agreed, _Rewritten, _NotAsSeen, _OutOfOrder, _Impossible, _Demanded
]

# The rule that each code cites. Findings about the file itself cite none.
_CODES_BY_RULE: dict[str, tuple[Code, ...]] = {
    "first_player": ("wrong_first_player",),
    "turn_order": ("out_of_turn", "skipped"),
    "move": ("impossible_pips", "miscounted"),
    "front_paws": ("paw_mismatch", "observation_mismatch", "unknown_field"),
    "full_length": ("impossible_position",),
    "disputes": ("ruling_conflict", "adjusted", "revised", "rewound", "rules_changed", "decided"),
    "players": ("left", "joined", "not_in_game"),
    "game_end": ("after_end", "wrong_winner", "unfinished"),
    "setup": ("other_rules", "impossible_rule"),
}
_RULE_OF = {code: rule for rule, codes in _CODES_BY_RULE.items() for code in codes}


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong with a log, or worth knowing about it."""

    severity: Severity
    line: int
    code: Code
    variant: str | None = None
    """Which case of the code it is, where it has several."""
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    roll: int | None = None
    sheet_row: str | None = None

    @property
    def rule(self) -> str | None:
        """The id of the published rule that it concerns. None for one about the file itself."""
        return _RULE_OF.get(self.code)

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def cause(self) -> Message:
        """What is wrong, and what to do about it."""
        cause = Message(self.key_in("findings"), **self.values)
        if self.code not in get_args(Salvageable):
            return cause
        if self.line == 1 or self.values.get("is_first"):
            new = NewFile("intents.file.game")
            start = Run("record", log=new)
            if self.values.get("may_be_a_sheet"):
                return Message("findings.no_log", cause=cause, start=start, read=Run("import", new))
            return Message("findings.nothing_before", cause=cause, start=start)
        copy = Run("import", NewFile("intents.file.salvaged"), "--salvage")
        return Message("findings.salvage", cause=cause, copy=copy)

    def key_in(self, topic: str) -> str:
        """Returns the catalogue key of this finding under that topic."""
        return ".".join(filter(None, (topic, self.code, self.variant)))


class Damage(Exception):
    """Ends the reading: nothing from this line on can be trusted."""

    def __init__(self, line: int, code: Code, variant: str | None, /, **values: Any) -> None:
        self.finding = Finding("error", line, code, variant, values)


class TornTail(Damage):
    """A last line that has no newline and does not parse: what a crash leaves behind."""
