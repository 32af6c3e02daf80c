"""What the table hands to a front end to show. It is all values, and none of it is worded."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, TypeVar, cast

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.base import intents
from gravhund_cli.base.errors import GravhundError, WrongUsage
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import normalise, parse_number
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game, Step
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.write import Written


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


class GameOver(NamedTuple):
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
    | GameOver
    | Findings
    | Reasons
    | Judgement
    | RuleAskedFor
)

Value = TypeVar("Value")

_YES, _NO = ("j", "ja", "y", "yes"), ("n", "nej", "no")


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Misunderstood(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


class Paused(Exception):
    """The user has left, by `pause`, Ctrl-C or Ctrl-D."""


class Cancel(Exception):
    """The user has answered a question with `fortryd`."""


class Dialogue:
    def __init__(
        self,
        store: Store,
        game: Game | None,
        answers: Iterable[str],
        interruption: Paused | Cancel | None,
    ) -> None:
        """An interruption is raised at the first question that has no answer."""
        self.store, self.current = store, game
        self.shown: list[Shown] = []
        self._answers, self._interruption = deque(answers), interruption
        self._has_written = False
        self.unheard = ""
        """An answer that was meant for the prompt, and passed its question by."""

    @property
    def game(self) -> Game:
        assert self.current
        return self.current

    def show(self, *shown: Shown) -> None:
        self.shown += shown

    def write(self, intent: Intent) -> None:
        written = self.store.write(self.game, intent)
        self.current, self._has_written = written.after, True
        self.show(written)

    def ask(self, question: Question, understand: Callable[[str], Value]) -> Value:
        assert not self._has_written, "the next run would write it again"
        if not (self._answers or self._interruption):
            raise Unanswered(question)
        self.shown.clear()  # it was shown along with this question
        if self._interruption and not self._answers:
            raise self._interruption
        try:
            return understand(self._answers.popleft())
        except GravhundError as error:
            raise Misunderstood(error.message) from None

    def number(self, text: Message, low: int, high: int, default: int | None = None) -> int:
        question = Question(text, "number", default="" if default is None else str(default))
        return self.ask(question, lambda typed: number_between(typed, low, high))

    def choose(self, text: Message, choices: Sequence[tuple[Message, Value]]) -> Value:
        question = Question(text, "choice", [offer for offer, _ in choices])
        return choices[self.ask(question, lambda n: number_between(n, 1, len(choices))) - 1][1]

    def confirm(self, text: Message, *, default: bool = False) -> bool:
        """Without `default`, Enter alone is no answer."""
        yes = Message("table.yes") if default else None
        return self.ask(
            Question(text, "yes_no", default="ja" * default, worded_default=yes), _is_yes
        )


def _is_yes(typed: str) -> bool:
    if normalise(typed) not in (*_YES, *_NO):
        raise WrongUsage("table.yes_or_no")
    return normalise(typed) in _YES


def number_between(typed: str, low: int, high: int) -> int:
    number = parse_number(typed)
    if number is None or not low <= number <= high:
        raise WrongUsage("table.number_between", low=low, high=high)
    return number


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

        kind = vars(intents)[data["intent"]]
        return cls(TypeAdapter(kind).validate_python(data["values"]), tuple(data["answers"]))
