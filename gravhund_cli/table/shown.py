"""What the table hands to a front end to show. It is all values, and none of it is worded."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game, Step
from gravhund_cli.recording.writing import Written


class Question(NamedTuple):
    """Answered by a line of text. `options` are numbered from 1."""

    text: Message
    kind: Literal["text", "number", "choice", "yes_no", "paw", "lane"] = "text"
    options: Sequence[Message] = ()
    default: str = ""
    """What an empty answer stands for."""
    worded_default: Message | None = None
    """Where the default depends on the language, a front end answers with this instead."""
    words: Sequence[str] = ()
    """The likely answers, where they are few: the colours for a paw print, or the players."""


class Hint(NamedTuple):
    """What can be typed. A front end with buttons has no use for it."""

    text: Message


class Opened(NamedTuple):
    game: Game
    is_new: bool
    earlier: Game | None = None
    """The game that it was set up to be like."""
    flags_unused: bool = False


class Position(NamedTuple):
    game: Game
    in_full: bool
    """With the legend and the latest roll."""


class Result(NamedTuple):
    game: Game


class Findings(NamedTuple):
    findings: Sequence[Finding]


class Reasons(NamedTuple):
    game: Game
    step: Step


class Judgement(NamedTuple):
    dispute: Dispute


class RuleAskedFor(NamedTuple):
    text: str
    rules: Rules


Shown = (
    Message
    | Hint
    | Question
    | Written
    | Opened
    | Position
    | Result
    | Findings
    | Reasons
    | Judgement
    | RuleAskedFor
)
