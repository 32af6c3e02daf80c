"""A replayed game. Narration, verification, disputes and the page all read its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.findings import Finding
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.state import Dogs, Effect, State, Status
from gravhund_cli.game.history import History
from gravhund_cli.log.events import Event, GameStarted, Rolled
from gravhund_cli.log.reading import Log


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
    setup: Setup
    log: Log
    """Where its events came from. A game that is only tried out may have more, or other ones."""
    history: History
    steps: Sequence[Step]
    findings: Sequence[Finding]
    """In file order."""

    @property
    def header(self) -> GameStarted:
        return self.log.header

    @property
    def start(self) -> State:
        return self.setup.start

    @cached_property
    def names(self) -> dict[str, str]:
        return self.setup.names

    @cached_property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @property
    def rules(self) -> Rules:
        """The rules now in force, with the rulings made and the board as learned."""
        return self.steps[-1].rules if self.steps else self.setup.rules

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
        return None if self.log.damage else self.state.race.status

    @property
    def winner(self) -> str | None:
        return self.state.winner if self.status else None

    @property
    def turn(self) -> str | None:
        return self.state.turn if self.status == "in_progress" else None

    @cached_property
    def provisional(self) -> bool:
        """Whether a dog has landed on a field that nobody has named."""
        can_be = self.setup.rules.board.unknown_fields > 0
        return can_be and any(step.unknown_landing for step in self.rolls)

    @cached_property
    def ok(self) -> bool:
        return not any(finding.is_error for finding in self.findings)

    @property
    def deciding_step(self) -> Step | None:
        """The one that gave the game its winner."""
        return next((step for step in self.steps if step.after.winner), None)

    @property
    def ending_line(self) -> int | None:
        """The line of the event that ended the game."""
        ends = (step.event for step in self.steps if step.after.is_over)
        return next((self.log.line_of(event.seq) for event in ends), None)

    def roll(self, number: int) -> Step:
        _check_roll_number(number, len(self.rolls))
        return self.rolls[number - 1]

    def standing_roll(self, number: int) -> Rolled:
        """Roll n as last corrected, even if it came after the end and was not played."""
        rolls = [event for event in self.history.standing if isinstance(event, Rolled)]
        _check_roll_number(number, len(rolls))
        return rolls[number - 1]

    def until(self, number: int) -> Self:
        """The game as it stood just after that roll. Roll 0 is the start."""
        return self.through(self.roll(number).event.seq if number else 0)

    def through(self, seq: int) -> Self:
        """The game as it stood just after that event."""
        return replace(self, steps=[step for step in self.steps if step.event.seq <= seq])


def _check_roll_number(number: int, rolls: int) -> None:
    if not 1 <= number <= rolls:
        key = "usage.no_such_roll" if rolls else "usage.no_rolls_yet"
        raise WrongUsage(key, roll=number, rolls=rolls)
