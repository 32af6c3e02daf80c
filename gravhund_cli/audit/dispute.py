"""Judges a claim by the rules, and finds other readings or mistakes that would explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.slip_search import EFFECT_BUDGET, search
from gravhund_cli.audit.suspects import Suspects, with_other_pips
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Remedy
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.engine.state import State
from gravhund_cli.game.changes import first_difference
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.replay import play_history

ClaimVerdict = Literal["upheld", "depends", "rejected"]


@dataclass(frozen=True)
class OtherReading:
    """An answer to an open question that would have changed this game."""

    question: str
    answer: str
    first_roll: int
    winner: str | None
    upholds_claim: bool

    @property
    def agreement(self) -> Remedy:
        """The intent that would adopt this reading, from the first roll that it changes."""
        return Remedy(
            "agree", question=self.question, answer=self.answer, from_roll=self.first_roll
        )


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """What was found about a roll or a claim: the verdict, other readings, and likely slips."""

    game: Game
    """The game that was judged: `recorded`, or a copy with other pips tried for the roll."""
    recorded: Game
    step: Step | None
    """The roll in question, or None before the first."""
    position: State
    is_now: bool
    """Whether `position` is how the game stands now."""
    claim: Claim | None
    verdict: ClaimVerdict | None
    readings: Sequence[OtherReading]
    suspects: Suspects | None
    """The slips that would explain a claim that was not upheld."""
    rolls_searched: int
    """How many rolls, back from the one in question, were searched for slips."""
    questions_untried: Sequence[str]
    """The open questions whose other answers were not tried, as replaying would take too long."""

    def with_dog(self, colour: str, seen: Seen) -> Self:
        """Returns a rejected dispute with one more dog in its claim."""
        assert self.suspects
        claim = self.suspects.claim.with_dog(colour, seen)
        return replace(self, claim=claim, suspects=replace(self.suspects, claim=claim))

    @property
    def ways_to_put_right(self) -> list[Message]:
        """Instructions for moving the dogs on the real board to where the log has them now."""
        claim, dogs = self.claim or Claim(), self.game.dogs
        if self.verdict == "upheld":
            return []
        ways = list(claim.ways_to_put_right(dogs)) if self.is_now else []
        to_check = claim.wrong_about(self.position.dogs) or filter(None, [claim.winner])
        return ways or [Message("dispute.put_right.all", player=c, due=dogs[c]) for c in to_check]

    @property
    def adjustments(self) -> list[Remedy]:
        """The `adjust` actions that would put the dogs in the log where they are claimed to be.

        It is empty if that cannot be done, or would bring a dog home.
        """
        game, claim = self.game, self.claim
        if not (claim and self.is_now and game.turn):
            return []
        wrong = {colour: claim.dogs[colour] for colour in claim.wrong_about(game.dogs)}
        for colour, seen in wrong.items():
            dog = seen.applied_to(game.dogs[colour])
            is_possible = colour in game.state.racing and play.can_be_built(game.rules, dog.pieces)
            if not is_possible or play.is_home(game.rules, dog):
                return []
        return [
            Remedy("adjust", player=c, front=seen.front, pieces=seen.pieces)
            for c, seen in wrong.items()
        ]


def dispute(
    recorded: Game, roll: int | None = None, pips: int | None = None, claim: Claim | None = None
) -> Dispute:
    """Judges the claim at a roll, and looks for the readings and slips that would explain it.

    With no roll named, it is about the latest, and counts adjustments made since. `pips` tries that
    roll with other pips.
    """
    number = recorded.latest_roll if roll is None else recorded.roll(roll).roll
    game = recorded if pips is None else _with_pips(recorded, number, pips)
    step = game.roll(number) if number else None
    last_seq = step.event.seq if step and roll else _last_seq_of(game, number)
    position = game.through(last_seq).state
    for colour in (*claim.dogs, claim.winner) if claim else ():
        if colour and colour not in position.dogs:
            raise WrongUsage("usage.not_joined_yet", player=colour, roll=number)
    is_heavy = sum(len(each.effects) for each in game.steps) > EFFECT_BUDGET
    open_questions = [question for question in QUESTIONS if question not in game.history.rulings]
    readings = [] if is_heavy else list(_other_readings(game, open_questions, claim, last_seq))
    verdict = _verdict(claim, position, readings) if claim else None
    suspects, searched = None, 0
    if claim and verdict != "upheld":
        outcomes, searched = search(game, last_seq, with_the_log=game is recorded)
        suspects = Suspects(game, claim, outcomes)
    return Dispute(
        game=game,
        recorded=recorded,
        step=step,
        position=position,
        is_now=number == game.latest_roll and position == game.state,
        claim=claim,
        verdict=verdict,
        readings=readings,
        suspects=suspects,
        rolls_searched=searched,
        questions_untried=open_questions if is_heavy else (),
    )


def _verdict(claim: Claim, position: State, readings: list[OtherReading]) -> ClaimVerdict:
    if claim.holds_for(position.dogs, position.winner):
        return "upheld"
    return "depends" if any(reading.upholds_claim for reading in readings) else "rejected"


def _last_seq_of(game: Game, roll: int) -> int:
    """Returns the `seq` just before the next played roll, or else the log's next `seq`."""
    later = (step.event.seq - 1 for step in game.rolls if step.roll > roll)
    return next(later, game.history.next_seq)


def _other_readings(
    game: Game, questions: Sequence[str], claim: Claim | None, last_seq: int
) -> Iterator[OtherReading]:
    """Replays the game with each other answer, and yields those that change it."""
    rules = game.setup.rules
    for question in questions:
        for answer in QUESTIONS[question]:
            if answer == rules.setting(question):
                continue
            setup = game.setup._replace(rules=rules.with_answer(question, answer))
            other = play_history(setup, game.history, game.log)
            if first_roll := first_difference(game, other):
                then = other.through(last_seq).state
                upholds = claim is not None and claim.holds_for(then.dogs, then.winner)
                yield OtherReading(question, answer, first_roll, other.winner, upholds)


def _with_pips(game: Game, number: int, pips: int) -> Game:
    if pips not in game.rules.die:
        raise WrongUsage("usage.no_such_face", pips=pips, faces=game.rules.faces)
    return with_other_pips(game, number, pips)
