"""Settles a quarrel the published way: look at the rule, and failing that agree on a reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from gravhund_cli.audit.claim import Claim
from gravhund_cli.audit.slips import EFFECT_BUDGET, Slip, find_roll_slips, find_slips
from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.engine.state import State
from gravhund_cli.game.changes import first_difference
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.paw_prints import paw_to_keep
from gravhund_cli.game.replay import play_history, with_events
from gravhund_cli.log.events import Corrected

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
    def agreement(self) -> intents.Agree:
        """The intent that would adopt this reading, from the first roll that it changes."""
        return intents.Agree(self.question, self.answer, from_roll=self.first_roll)


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """What was found about a roll or a claim: the verdict, other readings, and likely slips."""

    game: Game
    """With the pips that were tried, if any were."""
    recorded: Game
    step: Step | None
    """The roll in question, or None before the first."""
    position: State
    is_now: bool
    """Whether `position` is how the game stands now."""
    claim: Claim | None
    verdict: ClaimVerdict | None
    readings: Sequence[OtherReading]
    slips: Sequence[Slip]
    rolls_searched: int
    """How far back it looked for slips on the board."""
    questions_untried: Sequence[str]
    """The open questions that the game was too heavy to play again for."""

    @property
    def slips_in_the_log(self) -> list[list[Slip]]:
        """The slips that a command mends, grouped where they differ only in the pips forgotten."""
        mendable = (slip for slip in self.slips if slip.correction)
        return [list(alike) for _, alike in groupby(mendable, lambda slip: (slip.kind, slip.roll))]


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
    so_far = game.through(last_seq)
    position = so_far.state
    for colour in (claim.player, claim.winner) if claim else ():
        if colour and colour not in position.dogs:
            raise WrongUsage("usage.not_joined_yet", player=colour, roll=number)
    is_heavy = sum(len(each.effects) for each in game.steps) > EFFECT_BUDGET
    open_questions = [question for question in QUESTIONS if question not in game.history.rulings]
    readings = [] if is_heavy else list(_other_readings(game, open_questions, claim, last_seq))
    verdict = _verdict(claim, position, readings) if claim else None
    slips: list[Slip] = []
    searched = 0
    if claim and verdict != "upheld":
        slips, searched = find_slips(game, so_far.steps, claim)
        if game is recorded:
            slips += find_roll_slips(game, last_seq, claim)
    return Dispute(
        game=game,
        recorded=recorded,
        step=step,
        position=position,
        is_now=number == game.latest_roll and position == game.state,
        claim=claim,
        verdict=verdict,
        readings=readings,
        slips=sorted(slips, key=lambda slip: -slip.roll),
        rolls_searched=searched,
        questions_untried=open_questions if is_heavy else (),
    )


def _verdict(claim: Claim, position: State, readings: list[OtherReading]) -> ClaimVerdict:
    if claim.holds_in(position):
        return "upheld"
    return "depends" if any(reading.upholds_claim for reading in readings) else "rejected"


def _last_seq_of(game: Game, roll: int) -> int:
    """Returns the last `seq` that belongs to the roll: all before the next one that was played."""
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
                upholds = claim is not None and claim.holds_in(other.through(last_seq).state)
                yield OtherReading(question, answer, first_roll, other.winner, upholds)


def _with_pips(game: Game, number: int, pips: int) -> Game:
    """Returns the game as `correct` would leave it."""
    target = game.roll(number).event.seq
    if pips not in game.rules.die:
        raise WrongUsage("usage.no_such_face", pips=pips, faces=game.rules.faces)
    paw = paw_to_keep(game, number, pips)
    return with_events(game, [Corrected(target=target, pips=pips, paw=paw)])
