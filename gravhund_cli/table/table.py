"""The table: a typed line or an intent goes in, and what to show comes out."""

from collections.abc import Callable, Iterator
from typing import Any

from gravhund_cli.base import intents, spelling
from gravhund_cli.base.errors import GravhundError, LogChanged, Refusal
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.game.boards import has_own_board
from gravhund_cli.game.game import Game
from gravhund_cli.recording.plans import mend_field
from gravhund_cli.recording.storage import Storage
from gravhund_cli.recording.writing import Written
from gravhund_cli.table import quarrels, requests, rolling, setting_up
from gravhund_cli.table.answers import understood
from gravhund_cli.table.dialogue import Cancel, Dialogue, Leave, Misunderstood, Unanswered
from gravhund_cli.table.requests import Pending
from gravhund_cli.table.shown import Findings, Position, Question, Result, RuleAskedFor, Shown

Handler = Callable[[Dialogue, Any], Intent | None]
"""It may return an intent that follows."""


class Table:
    """`game` and `pending` are all that it needs to go on, also in another process."""

    def __init__(
        self, storage: Storage, game: Game | None = None, pending: Pending | None = None
    ) -> None:
        self._storage = storage
        self.game = self._last_shown = game
        self.pending: Pending | None = None
        self.question: Question | None = None
        self.has_left = False
        if pending:
            self._run(pending)

    @property
    def prompt(self) -> Message:
        """What to ask when there is no question."""
        assert self.game
        if self.game.turn is None:
            return Message("table.prompt_over")
        number = len(self.game.history.roll_numbers) + 1
        return Message("table.prompt", roll=number, turn=self.game.turn)

    def hear(self, typed: str) -> list[Shown]:
        if self.pending and self.question:
            return self._answer(self.pending, typed or self.question.default)
        assert self.game
        if not typed:
            return [] if self.game.turn else self.leave()
        try:
            intent = understood(typed, self.game.names)
        except GravhundError as error:
            return [error.message]
        return self.do(intent)

    def do(self, intent: Intent) -> list[Shown]:
        return self.leave() if isinstance(intent, requests.Pause) else self._run(Pending(intent))

    def leave(self) -> list[Shown]:
        self.has_left = True
        shown = self._run(self.pending, Leave()) if self.pending else []
        if self.game is None:
            raise Refusal("table.left_in_setup")
        if self.game.turn:
            return [*shown, Message("table.left", resume=Run("record"))]
        return [*shown, Message("table.left_at_the_end", tell=Run("narrate"))]

    def _answer(self, pending: Pending, typed: str) -> list[Shown]:
        if spelling.fold(typed) == "pause":
            return self.leave()
        if self.game and spelling.fold(typed) in ("fortryd", "undo"):
            return self._run(pending, Cancel())
        return self._run(pending._replace(answers=(*pending.answers, typed))) if typed else []

    def _run(self, pending: Pending, interruption: Leave | Cancel | None = None) -> list[Shown]:
        dialogue = Dialogue(self._storage, self.game, pending.answers, interruption)
        following = None
        try:
            following = _HANDLERS.get(type(pending.intent), Dialogue.write)(
                dialogue, pending.intent
            )
        except Misunderstood as error:
            return [Message("table.or_undo", why=error.why) if self.game else error.why]
        except Unanswered as waiting:
            self.pending, self.question = pending, waiting.question
            return [*dialogue.shown, waiting.question]
        except Leave:
            pass
        except Cancel:
            dialogue.show(Message("table.cancelled"))
        except GravhundError as error:
            if self.game is None:
                raise
            dialogue.show(error.message)
            following = requests.ShowBoard() if isinstance(error, LogChanged) else None
        self.game, self.pending, self.question = dialogue.current, None, None
        if any(isinstance(shown, Position) for shown in dialogue.shown):
            self._last_shown = self.game
        if self.has_left:
            return dialogue.shown
        return [*dialogue.shown, *(self.do(following) if following else self._what_changed())]

    def _what_changed(self) -> Iterator[Shown]:
        before, game = self._last_shown, self.game
        if before is None or game is None or game is before:
            return
        self._last_shown = game
        has_moved = (game.dogs, game.rules.board) != (before.dogs, before.rules.board)
        yield Position(game, in_full=False) if has_moved else Message("table.gap")
        yield Findings(Written(before, game).news)
        if not game.turn:
            yield from (Result(game), Message("table.over"))


def _begin(dialogue: Dialogue, wanted: requests.Begin) -> None:
    game = setting_up.begin(dialogue, wanted)
    if not has_own_board(game.setup.rules):
        dialogue.show(Message("verdict.example_board"))
    _show_board(dialogue, game)
    dialogue.show(Findings([f for f in game.findings if f.is_error or f.code == "unknown_field"]))
    dialogue.show(Message("table.how_to" if game.turn else "table.over"))


def _show_board(dialogue: Dialogue, game: Game) -> None:
    dialogue.current = game
    dialogue.show(Position(game, in_full=True), *([] if game.turn else [Result(game)]))


_HANDLERS: dict[type[Intent], Handler] = {
    requests.Begin: _begin,
    intents.Roll: rolling.roll,
    requests.NameStepBack: rolling.name_step_back,
    intents.Correct: rolling.correct,
    intents.Field: lambda dialogue, wanted: dialogue.write(lambda game: mend_field(game, wanted)),
    intents.Observe: quarrels.check,
    requests.Settle: quarrels.settle,
    requests.Quarrel: quarrels.quarrel,
    requests.Why: quarrels.why,
    requests.LookUp: lambda dialogue, wanted: dialogue.show(
        RuleAskedFor(wanted.text, dialogue.game.rules)
    ),
    requests.ShowBoard: lambda dialogue, _: _show_board(
        dialogue, dialogue.storage.open(dialogue.game.log.file)
    ),
    requests.Help: lambda dialogue, _: dialogue.show(Message("table.help")),
}
"""Any other intent is written as it is."""
