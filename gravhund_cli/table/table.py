"""The table: a typed line or an intent goes in, and what to show comes out."""

from collections.abc import Callable, Iterator
from typing import Any

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.base.errors import GravhundError, LogChanged, Refusal
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import is_question, normalise
from gravhund_cli.game.game import Game
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.play import Observe
from gravhund_cli.recording.rolls import Roll, Rolls
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.undo import Undo
from gravhund_cli.recording.write import Written
from gravhund_cli.table import (
    disputes,
    house_rules,
    lanes,
    mends,
    questions,
    recovery,
    rolls,
    stopping,
    uses,
)
from gravhund_cli.table.commands import parse_command
from gravhund_cli.table.dialogue import (
    GO_BACK,
    Cancel,
    Dialogue,
    Findings,
    GameOver,
    Hint,
    Misunderstood,
    Paused,
    Pending,
    Position,
    Question,
    RuleAskedFor,
    Shown,
    Tale,
    Unanswered,
)
from gravhund_cli.table.requests import (
    Again,
    Ask,
    Begin,
    ChooseHouseRule,
    CopyLanes,
    Help,
    LanesAlike,
    LookUp,
    NameLandings,
    Pause,
    Quarrel,
    ReadLane,
    Settle,
    ShowBoard,
    Stop,
    TakeBack,
    Tell,
    UseRule,
    Why,
)
from gravhund_cli.table.setup import again, begin, undo, what_is_left_to_do
from gravhund_cli.table.take_back import take_back

Handler = Callable[[Dialogue, Any], Intent | None]
"""Carries out one kind of intent. It may return another, to be carried out next."""


class Table:
    """Runs a game's dialogue for any front end. Its methods return what to show next.

    `game` and `pending` are all that it needs to go on, also in another process.
    """

    def __init__(
        self, store: Store, game: Game | None = None, pending: Pending | None = None
    ) -> None:
        self._store = store
        self.game = self._last_shown = game
        self.pending: Pending | None = None
        self.question: Question | None = None
        self._is_leaving = False
        self._disputes: dict[str, Dispute] = {}
        self.shown_on_resuming = self._run(pending) if pending else []
        """The question of the `pending` that was given, and what leads up to it."""

    @property
    def has_left(self) -> bool:
        """Whether the user has asked to leave, and no last question is open."""
        return self._is_leaving and not self.pending

    @property
    def prompt(self) -> Message:
        """What to ask when there is no question."""
        assert self.game
        if self.game.turn is None:
            return Message("table.prompt_over")
        number = self.game.next_roll
        return Message("table.prompt", roll=number, turn=self.game.turn)

    def hear(self, typed: str) -> list[Shown]:
        """Takes a typed line: an answer if a question is open, and else a command."""
        if self.question:
            return self._hear_an_answer(self.question, typed)
        assert self.game
        if not typed:
            return [] if self.game.turn else self.leave()
        try:
            intent = parse_command(typed, self.game)
        except GravhundError as error:
            return [error.message]
        return self.do(intent)

    def do(self, intent: Intent) -> list[Shown]:
        """Carries out an intent, as far as its first question."""
        return self.leave() if isinstance(intent, Pause) else self._run(Pending(intent))

    def leave(self) -> list[Shown]:
        """Leaves the table. It may ask one last question, which a second call skips."""
        was_leaving = self._is_leaving
        self._is_leaving = True
        shown = self._run(self.pending, Paused()) if self.pending else []
        if self.game is None:
            raise Refusal("table.left_in_setup")
        return shown if was_leaving else shown + self._run(Pending(Pause()))

    def answer(self, text: str) -> list[Shown]:
        """Answers the open question, never taking the text for a command. Empty means the
        default."""
        assert self.pending
        assert self.question
        answers = (*self.pending.answers, text or self.question.default)
        return self._run(self.pending._replace(answers=answers)) if answers[-1] else []

    def go_back(self) -> list[Shown]:
        """Backs out of the open question: to the one before in a set-up or a house rule, and else
        to the game."""
        assert self.pending
        intent, answers = self.pending
        if isinstance(intent, Begin) or (isinstance(intent, ChooseHouseRule | UseRule) and answers):
            return self._run(self.pending._replace(answers=answers[:-1]))
        return self._run(self.pending, Cancel())

    def _hear_an_answer(self, question: Question, typed: str) -> list[Shown]:
        word = normalise(typed)
        if word == "pause":
            return self.leave()
        asks_back = self._is_a_question_back(question, typed)
        if asks_back and self.game:
            return [questions.answer_in_passing(self.game, typed), question]
        wants_help = word in ("hjælp", "hjaelp", "help") or (word == "?" and question.kind != "paw")
        if asks_back or wants_help:
            helps = (Message(f"table.help_with.{kind}") for kind in (question.kind, "any"))
            return [*filter(None, [question.explanation]), *helps, question]
        if word in GO_BACK:
            return self.go_back()
        return self.answer(typed)

    def _is_a_question_back(self, question: Question, typed: str) -> bool:
        """Whether the typed line is the player's own question, rather than an answer to ours."""
        assert self.pending
        is_offered = typed in (question.default, *question.words)
        gives_way = isinstance(self.pending.intent, Ask)  # it hands the line to the prompt
        may_be_a_rule = question.takes_a_sentence and not typed.endswith("?")
        return (
            " " in typed and is_question(typed) and not (is_offered or gives_way or may_be_a_rule)
        )

    def _run(self, pending: Pending, interruption: Paused | Cancel | None = None) -> list[Shown]:
        """Runs the intent's handler with the answers so far, and then any intent that follows."""
        if not pending.answers:  # a new dialogue, perhaps about a game that has moved on
            self._disputes = {}
        dialogue = Dialogue(self._store, self.game, pending.answers, interruption, self._disputes)
        following = None
        try:
            handle: Handler = _HANDLERS.get(type(pending.intent), Dialogue.write)
            following = handle(dialogue, pending.intent)
        except Misunderstood as error:
            return [error.why, Hint(Message("table.or_undo"))] if self.game else [error.why]
        except Unanswered as waiting:
            self.pending, self.question = pending, waiting.question
            return [*dialogue.shown, waiting.question]
        except Paused:
            pass
        except Cancel:
            dialogue.show(Message("table.cancelled"))
        except GravhundError as error:
            if self.game is None:
                raise
            dialogue.show(error.message)
            following = ShowBoard() if isinstance(error, LogChanged) else None
        self.game = dialogue.current
        self.pending = self.question = None
        if any(isinstance(shown, Position) for shown in dialogue.shown):
            self._last_shown = self.game
        if self._is_leaving:
            return dialogue.shown
        shown = [*dialogue.shown, *(self.do(following) if following else self._what_changed())]
        return shown + self.hear(dialogue.line_for_prompt) if dialogue.line_for_prompt else shown

    def _what_changed(self) -> Iterator[Shown]:
        """Yields the board, new findings and any result, if the game has changed since last
        shown."""
        before, game = self._last_shown, self.game
        if before is None or game is None or game is before:
            return
        self._last_shown = game
        has_moved = _appearance(game) != _appearance(before)
        yield Position(game, in_full=False) if has_moved else Hint(Message("table.gap"))
        yield Findings(Written(before, game).news)
        if not game.turn:
            yield from (GameOver(game), what_is_left_to_do(game))


def _appearance(game: Game) -> tuple[object, ...]:
    """Returns all that a picture of the board depends on, for comparing two games."""
    return game.dogs, game.names, game.state.race.left, game.rules.board, game.rules.specials


_HANDLERS: dict[type[Intent], Handler] = {
    Begin: begin,
    Again: again,
    Undo: undo,
    Rolls: rolls.roll,
    Mend: mends.mend,
    ChooseHouseRule: house_rules.choose_house_rule,
    UseRule: uses.use_rule,
    Stop: stopping.stop,
    ReadLane: lanes.read_lane,
    LanesAlike: lanes.lanes_alike,
    CopyLanes: lanes.lanes_alike,
    Roll: rolls.roll,
    NameLandings: rolls.name_landings,
    Correct: mends.correct,
    End: disputes.claim,
    TakeBack: take_back,
    Observe: disputes.check,
    Settle: disputes.settle,
    Quarrel: disputes.quarrel,
    Why: disputes.why,
    LookUp: lambda dialogue, wanted: dialogue.show(RuleAskedFor(wanted.text, dialogue.game)),
    Ask: questions.ask,
    Tell: lambda dialogue, _: dialogue.show(Tale(dialogue.game)),
    ShowBoard: recovery.catch_up,
    Pause: recovery.leave,
    Help: lambda dialogue, wanted: dialogue.show(Message(f"table.help.{wanted.topic}")),
}
"""The handler of each intent that needs one. Any other intent is written as it is."""
