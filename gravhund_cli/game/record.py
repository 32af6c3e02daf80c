"""A replayed game. Narration, verification, disputes and the page all read its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dogs, Effect, State
from gravhund_cli.errors import WrongUsage
from gravhund_cli.findings import Finding
from gravhund_cli.game.history import History
from gravhund_cli.log.events import Event, GameEnded, GameStarted, Rolled
from gravhund_cli.log.reading import Log

Status = Literal["in_progress", "finished", "abandoned"]


class Step(NamedTuple):
    """One standing event, as it was played."""

    event: Event
    roll: int
    """The number of this roll or, for another event, of the latest roll before it."""
    rules: Rules
    """The rules in force, with the board as far as it was known."""
    before: State
    after: State
    effects: tuple[Effect, ...] = ()

    @property
    def rolled(self) -> Rolled:
        assert isinstance(self.event, Rolled)
        return self.event

    @property
    def arrival(self) -> Effect:
        """A roll's move, or its overshoot."""
        return self.effects[0]

    @property
    def unknown_landing(self) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind == "unknown"), None)

    @property
    def ended_on_unknown(self) -> bool:
        """Whether the roll itself, and not a step back, put a dog on an unknown field."""
        return len(self.effects) > 1 and self.effects[1].kind == "unknown"


@dataclass(frozen=True)
class Game:
    log: Log
    history: History
    steps: Sequence[Step]
    findings: Sequence[Finding]
    """In file order."""

    @property
    def header(self) -> GameStarted:
        return self.log.header

    @property
    def start(self) -> State:
        return play.start(self.header.rules, self.header.names, self.header.first)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @property
    def rules(self) -> Rules:
        """The rules now in force, with the rulings made and the board as learned."""
        return self.steps[-1].rules if self.steps else self.header.rules

    @cached_property
    def rolls(self) -> Sequence[Step]:
        """The rolls that were played. Roll n is at index n - 1."""
        return [step for step in self.steps if isinstance(step.event, Rolled)]

    @property
    def dogs(self) -> Dogs:
        return self.state.dogs

    @cached_property
    def status(self) -> Status | None:
        """None for a damaged log, which has no result."""
        if self.log.damage:
            return None
        if self.state.winner:
            return "finished"
        given_up = any(isinstance(step.event, GameEnded) for step in self.steps)
        return "abandoned" if given_up else "in_progress"

    @property
    def winner(self) -> str | None:
        return self.state.winner if self.status == "finished" else None

    @property
    def turn(self) -> str | None:
        return self.state.turn if self.status == "in_progress" else None

    @cached_property
    def provisional(self) -> bool:
        """Whether a dog has landed on a field that nobody has named."""
        can_be = self.header.rules.board.unknown_fields > 0
        return can_be and any(step.unknown_landing for step in self.rolls)

    @cached_property
    def ok(self) -> bool:
        return not any(finding.is_error for finding in self.findings)

    def roll(self, number: int) -> Step:
        check_roll_number(number, len(self.rolls))
        return self.rolls[number - 1]

    def until(self, number: int) -> Self:
        """The game as it stood just after that roll. Roll 0 is the start."""
        return self.through(self.roll(number).event.seq if number else 0)

    def through(self, seq: int) -> Self:
        """The game as it stood just after that event."""
        return replace(self, steps=[step for step in self.steps if step.event.seq <= seq])


def check_roll_number(number: int, rolls: int) -> None:
    if not 1 <= number <= rolls:
        key = "usage.no_such_roll" if rolls else "usage.no_rolls_yet"
        raise WrongUsage(key, roll=number, rolls=rolls)
