"""The values that the table hands a front end to show, and the `Dialogue` that handlers ask
through.

None of the values is worded: that is left to the front end.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, TypeVar, cast

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.base.errors import GravhundError, WrongUsage
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import YES, normalise, parse_number
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.actions import ACTIONS
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.write import Written
from gravhund_cli.table import requests


class Question(NamedTuple):
    """A question that is answered by a line of text. `options` are numbered from 1."""

    text: Message
    kind: Literal["text", "number", "choice", "yes_no", "paw", "lane"] = "text"
    options: Sequence[Message] = ()
    default: str = ""
    """What an empty answer stands for."""
    worded_default: Message | None = None
    """Where the default depends on the language, a front end answers with this instead."""
    words: Sequence[str] = ()
    """The likely answers, where they are few: the colours, the players or the numbers."""
    explanation: Message | None = None
    """What `hjælp` says first, where the question needs more than how to answer it."""
    takes_a_sentence: bool = False
    """Whether the answer may be a rule, which can look like a question: "Hvis du slår …"."""


class Hint(NamedTuple):
    """A reminder of what can be typed. A front end with buttons has no use for it."""

    text: Message


class Opened(NamedTuple):
    """Says that a game has been created or resumed."""

    game: Game
    is_new: bool
    earlier: Game | None = None
    """The game that it was set up to be like."""
    flags_unused: bool = False


class Position(NamedTuple):
    """The board, to be drawn with the dogs where they are."""

    game: Game
    in_full: bool
    """Whether to add the legend and the latest roll."""


class Lanes(NamedTuple):
    """The board, to be drawn with no text under it, leaving room for a dispute's choices."""

    game: Game


class GameOver(NamedTuple):
    """The result of a game that has ended."""

    game: Game


class Findings(NamedTuple):
    """Errors and warnings about the log, to be pointed out."""

    findings: Sequence[Finding]


class Reasons(NamedTuple):
    """A roll, to be explained by the rules behind it."""

    game: Game
    step: Step


class Judgement(NamedTuple):
    """The outcome of a dispute, or of a failed check of the board."""

    dispute: Dispute
    verdict_only: bool = False


class RuleAskedFor(NamedTuple):
    """A question about the rules, to be looked up."""

    text: str
    game: Game


class Reply(NamedTuple):
    """The answer to a player's question, with the question as it was put."""

    question: str
    message: Message
    suggestions: Sequence[Message] = ()
    """Where there is no answer, questions that have one. The message lists them too."""


class Tale(NamedTuple):
    """A game, to be told as a tale."""

    game: Game


Shown = (
    Message
    | Hint
    | Question
    | Written
    | Opened
    | Position
    | Lanes
    | GameOver
    | Findings
    | Reasons
    | Judgement
    | RuleAskedFor
    | Reply
    | Tale
)

Value = TypeVar("Value")

_MOST_NUMBERS_OFFERED = 12
_NO = ("n", "nej", "no")
GO_BACK = ("fortryd", "undo", "tilbage", "back")


class Pending(NamedTuple):
    """An intent that waits for an answer, and the answers so far.

    Running it again on the same game gives the open question.
    """

    intent: Intent
    answers: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        kind = type(self.intent).__name__
        return {"intent": kind, "values": asdict(cast(Any, self.intent)), "answers": self.answers}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Pending":
        from pydantic import TypeAdapter  # slow to load, and a terminal never needs it

        kind = ACTIONS.get(data["intent"].lower()) or vars(requests)[data["intent"]]
        return cls(TypeAdapter(kind).validate_python(data["values"]), tuple(data["answers"]))


class Unanswered(Exception):
    """Stops a handler at a question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Misunderstood(Exception):
    """Stops a handler at an answer that cannot be used. The question stays open."""

    def __init__(self, why: Message) -> None:
        self.why = why


class Paused(Exception):
    """The user has left, by `pause`, Ctrl-C or Ctrl-D."""


class Cancel(Exception):
    """The user has answered a question with `fortryd`."""


class Dialogue:
    """One run of an intent's handler, through which it asks, shows and writes.

    A handler never waits. It is stopped at the first question without an answer, and run again from
    the start when there is one more. So it must ask everything before it writes.
    """

    def __init__(
        self,
        store: Store,
        game: Game | None,
        answers: Iterable[str],
        interruption: Paused | Cancel | None,
        disputes: dict[str, Dispute],
    ) -> None:
        """Takes the answers so far. An `interruption` is raised at the first question beyond
        them."""
        self.store = store
        self.current = game
        """The game as it is now, or None during the set-up."""
        self.disputes = disputes
        """Those that earlier runs of this handler have judged, by claim. The search is slow."""
        self.shown: list[Shown] = []
        self._answers = deque(answers)
        self._interruption = interruption
        self._has_written = False
        self.line_for_prompt = ""
        """An answer that was meant for the prompt, and passed its question by."""

    @property
    def game(self) -> Game:
        assert self.current
        return self.current

    @property
    def is_about_to_wait(self) -> bool:
        """Whether the next question has no answer yet, so what is shown now will be seen."""
        return not (self._answers or self._interruption)

    def show(self, *shown: Shown) -> None:
        self.shown += shown

    def write(self, action: Action, *, quietly: bool = False) -> None:
        """Writes the action to the log and, unless `quietly`, shows what was written."""
        written = self.store.write(self.game, action)
        self.current = written.after
        self._has_written = True
        if not quietly:
            self.show(written)

    def ask(self, question: Question, understand: Callable[[str], Value]) -> Value:
        """Returns the next answer, as `understand` reads it.

        Raises `Unanswered` if there is none yet, and `Misunderstood` if `understand` refuses it.
        """
        assert not self._has_written, "the next run would write it again"
        if self.is_about_to_wait:
            raise Unanswered(question)
        self.shown.clear()  # it was shown along with this question
        if self._interruption and not self._answers:
            raise self._interruption
        try:
            return understand(self._answers.popleft())
        except GravhundError as error:
            raise Misunderstood(error.message) from None

    def number(self, text: Message, low: int, high: int, default: int | None = None) -> int:
        """Asks for a whole number from `low` to `high`."""
        question = Question(text, "number", default="" if default is None else str(default))
        if high - low < _MOST_NUMBERS_OFFERED:
            question = question._replace(words=[str(n) for n in range(low, high + 1)])
        return self.ask(question, lambda typed: number_between(typed, low, high))

    def choose(
        self,
        text: Message,
        choices: Sequence[tuple[Message, Value]],
        explanation: Message | None = None,
        *,
        last_is_default: bool = False,
        or_typed: Callable[[str], Value] | None = None,
    ) -> Value:
        """Asks for one of the numbered choices, and returns its value.

        `or_typed` reads an answer that is no number.
        """
        offers = [offer for offer, _ in choices]
        default = str(len(choices)) if last_is_default else ""
        question = Question(text, "choice", offers, default, explanation=explanation)

        def understand(typed: str) -> Value:
            if or_typed and parse_number(typed) is None:
                return or_typed(typed)
            return choices[number_between(typed, 1, len(choices)) - 1][1]

        return self.ask(question._replace(takes_a_sentence=bool(or_typed)), understand)

    def player(self, text: Message, colours: Sequence[str]) -> str:
        """Asks for one of those players, by number or name, unless there is only one."""

        def named(typed: str) -> str:
            return player_colour(typed, {colour: self.game.names[colour] for colour in colours})

        players = [(Message("table.player", player=colour), colour) for colour in colours]
        return self.choose(text, players, or_typed=named) if len(colours) > 1 else colours[0]

    def confirm(self, text: Message, *, default: bool = False) -> bool:
        """Asks for yes or no. Enter alone means yes with `default`, and is no answer without it."""
        question = Question(text, "yes_no")
        if default:
            question = question._replace(default="ja", worded_default=Message("table.yes"))
        return self.ask(question, _is_yes)


def number_between(typed: str, low: int, high: int) -> int:
    """Returns the typed number. Raises `WrongUsage` unless it is from `low` to `high`."""
    number = parse_number(typed)
    if number is None or not low <= number <= high:
        raise WrongUsage("table.number_between", low=low, high=high)
    return number


def _is_yes(typed: str) -> bool:
    if normalise(typed) not in (*YES, *_NO):
        raise WrongUsage("table.yes_or_no")
    return normalise(typed) in YES
