"""The table: a typed line or an intent goes in, and what to show comes out."""

from collections.abc import Callable, Iterator
from typing import Any

from gravhund_cli.base import intents
from gravhund_cli.base.errors import GravhundError, LogChanged, Refusal
from gravhund_cli.base.intents import Mend, Rolls
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import normalise
from gravhund_cli.game.game import Game
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.write import Written
from gravhund_cli.table import disputes, house_rules, lanes, mends, recovery, rolls
from gravhund_cli.table.commands import parse_command
from gravhund_cli.table.dialogue import (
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
    Unanswered,
)
from gravhund_cli.table.setup import again, begin, what_is_left_to_do

Handler = Callable[[Dialogue, Any], Intent | None]
"""It may return an intent that follows."""


class Table:
    """`game` and `pending` are all that it needs to go on, also in another process."""

    def __init__(
        self, store: Store, game: Game | None = None, pending: Pending | None = None
    ) -> None:
        self._store = store
        self.game = self._last_shown = game
        self.pending: Pending | None = None
        self.question: Question | None = None
        self._is_leaving = False
        self.asked_again = self._run(pending) if pending else []

    @property
    def has_left(self) -> bool:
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
        return self.leave() if isinstance(intent, intents.Pause) else self._run(Pending(intent))

    def leave(self) -> list[Shown]:
        """It may ask one last question, which leaving again passes by."""
        was_leaving, self._is_leaving = self._is_leaving, True
        shown = self._run(self.pending, Paused()) if self.pending else []
        if self.game is None:
            raise Refusal("table.left_in_setup")
        return shown if was_leaving else shown + self._run(Pending(intents.Pause()))

    def answer(self, text: str) -> list[Shown]:
        """To the open question, whatever the text is. An empty one takes its default."""
        assert self.pending
        assert self.question
        answers = (*self.pending.answers, text or self.question.default)
        return self._run(self.pending._replace(answers=answers)) if answers[-1] else []

    def go_back(self) -> list[Shown]:
        """From the open question: in the set-up to the one before it, and else to the game."""
        assert self.pending
        if isinstance(self.pending.intent, intents.Begin):
            return self._run(self.pending._replace(answers=self.pending.answers[:-1]))
        return self._run(self.pending, Cancel())

    def _hear_an_answer(self, question: Question, typed: str) -> list[Shown]:
        word = normalise(typed)
        if word == "pause":
            return self.leave()
        if word in ("hjælp", "hjaelp", "help") or (word == "?" and question.kind != "paw"):
            helps = (Message(f"table.help_with.{kind}") for kind in (question.kind, "any"))
            return [*helps, question]
        return (
            self.go_back() if word in ("fortryd", "undo", "tilbage", "back") else self.answer(typed)
        )

    def _run(self, pending: Pending, interruption: Paused | Cancel | None = None) -> list[Shown]:
        dialogue = Dialogue(self._store, self.game, pending.answers, interruption)
        following = None
        try:
            following = _HANDLERS.get(type(pending.intent), Dialogue.write)(
                dialogue, pending.intent
            )
        except Misunderstood as error:
            return [error.why, *([Hint(Message("table.or_undo"))] if self.game else [])]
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
            following = intents.ShowBoard() if isinstance(error, LogChanged) else None
        self.game, self.pending, self.question = dialogue.current, None, None
        if any(isinstance(shown, Position) for shown in dialogue.shown):
            self._last_shown = self.game
        if self._is_leaving:
            return dialogue.shown
        shown = [*dialogue.shown, *(self.do(following) if following else self._what_changed())]
        return shown + self.hear(dialogue.unheard) if dialogue.unheard else shown

    def _what_changed(self) -> Iterator[Shown]:
        before, game = self._last_shown, self.game
        if before is None or game is None or game is before:
            return
        self._last_shown = game
        has_moved = _looks(game) != _looks(before)
        yield Position(game, in_full=False) if has_moved else Hint(Message("table.gap"))
        yield Findings(Written(before, game).news)
        if not game.turn:
            yield from (GameOver(game), what_is_left_to_do(game))


def _looks(game: Game) -> tuple[object, ...]:
    return game.dogs, game.names, game.state.race.left, game.rules.board, game.rules.specials


_HANDLERS: dict[type[Intent], Handler] = {
    intents.Begin: begin,
    intents.Again: again,
    Rolls: rolls.roll,
    Mend: mends.mend,
    intents.ChooseHouseRule: house_rules.choose_house_rule,
    intents.ReadLane: lanes.read_lane,
    intents.LanesAlike: lanes.lanes_alike,
    intents.Roll: rolls.roll,
    intents.NameLandings: rolls.name_landings,
    intents.Correct: mends.correct,
    intents.Observe: disputes.check,
    intents.Settle: disputes.settle,
    intents.Quarrel: disputes.quarrel,
    intents.Why: disputes.why,
    intents.LookUp: lambda dialogue, wanted: dialogue.show(
        RuleAskedFor(wanted.text, dialogue.game.rules)
    ),
    intents.ShowBoard: recovery.catch_up,
    intents.Pause: recovery.leave,
    intents.Help: lambda dialogue, wanted: dialogue.show(Message(f"table.help.{wanted.topic}")),
}
"""Any other intent is written as it is."""
