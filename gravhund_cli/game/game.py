"""A replayed game. Narration, verification, disputes and the page all read its steps."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.values import value_class
from gravhund_cli.base.words import name_key
from gravhund_cli.engine import play
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.engine.state import Dog, Dogs, Effect, State, Status
from gravhund_cli.game.acts import Acts, acts_of
from gravhund_cli.game.history import History
from gravhund_cli.log.events import (
    ASSUMED_COLOURS,
    Event,
    GameEnded,
    GameStarted,
    Joined,
    Rolled,
    SetupCorrected,
)
from gravhund_cli.log.reader import Log, date_in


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
    table_rule: OwnRule | None = None
    """The rule that the table used here, or by which it changed this roll or skipped this turn."""

    @property
    def rolled(self) -> Rolled:
        """The event, of a step that is known to be a roll."""
        assert isinstance(self.event, Rolled)
        return self.event

    @property
    def changes_the_race(self) -> bool:
        """Whether it is a roll, or else moved a dog, took one in or out, or decided the winner."""
        was, now = (
            (state.dogs, state.race.left, state.winner) for state in (self.before, self.after)
        )
        return isinstance(self.event, Rolled) or was != now

    @property
    def abridged(self) -> tuple[Effect | int, ...]:
        """The effects, with the middle of a chain of 15 or more paw prints replaced by a count."""
        effects = self.effects
        links = [index for index, effect in enumerate(effects) if effect.paw]
        if len(links) < 15:
            return effects
        return (*effects[: links[6]], len(links) - 11, *effects[links[-5] :])

    @property
    def arrival(self) -> Effect:
        """A roll's first effect: the move, or why the dog stayed."""
        return self.effects[0]

    @property
    def unknown_landing(self) -> Effect | None:
        """The effect in which a dog landed on a field that nobody has named, if one did."""
        for effect in self.effects:
            if effect.kind == "unknown":
                return effect
        return None

    @property
    def ended_on_unknown(self) -> bool:
        """Whether the roll itself, and not a step back, put a dog on an unknown field."""
        return len(self.effects) > 1 and self.effects[1].kind == "unknown"


@value_class()
class Game:
    """A game as replayed: its set-up, a step for each event that was played, and the findings."""

    setup: Setup
    log: Log
    """The log that it was read from. In a trial replay, `history` may hold other events."""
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
        """Each dog's player by colour, clockwise."""
        if not self.history.has_joinings:
            return self.setup.names
        return {player.colour: player.name for player in self.players}

    @property
    def players(self) -> Sequence[Player]:
        """Who has each dog, or had it last, clockwise."""
        if not self.history.has_joinings:
            return list(self.setup.players)
        players = {player.colour: player for player in self.setup.players}
        for e in self.joinings:
            if e.colour not in players or players[e.colour].name != e.name:
                players[e.colour] = Player(e.name, e.colour, e.age, e.head_start, e.start_pieces)
        return [players[colour] for colour in self.dogs]

    @property
    def in_turn_order(self) -> list[Player]:
        """The players clockwise from the one who began."""
        players, first = list(self.players), list(self.names).index(self.setup.first)
        return players[first:] + players[:first]

    def names_at(self, seq: int) -> dict[str, str]:
        """Returns the names by colour just after that event, and of dogs yet to join."""
        earlier = {e.colour: e.name for e in self.joinings if e.seq <= seq}
        return {e.colour: e.name for e in reversed(self.joinings)} | self.setup.names | earlier

    @property
    def former_names(self) -> set[str]:
        """The names that the log has had, and that no player has in the game as it stands."""
        names: set[str] = set()
        for event in self.log.events:
            if isinstance(event, GameStarted | SetupCorrected):
                names.update(player.name for player in event.players)
            elif isinstance(event, Joined):
                names.add(event.name)
        present = {name_key(each.name) for each in self.setup.players}
        present.update(name_key(event.name) for event in self.joinings)
        return {name for name in names if name_key(name) not in present}

    @cached_property
    def joinings(self) -> Sequence[Joined]:
        if not self.history.has_joinings:
            return ()
        return [step.event for step in self.steps if isinstance(step.event, Joined)]

    @cached_property
    def acts(self) -> Acts:
        """The log's events grouped into acts, such as a roll or a mend, for undo and history."""
        claims = (step for step in self.steps if isinstance(step.event, GameEnded))
        return acts_of(self.history, {step.event.seq for step in claims if step.before.is_over})

    @property
    def state(self) -> State:
        """How the game stands after its last step."""
        return self.steps[-1].after if self.steps else self.start

    @property
    def rules(self) -> Rules:
        """The rules now in force, with the rulings made and the board as learned."""
        return self.steps[-1].rules if self.steps else self.setup.rules

    def rules_before(self, seq: int) -> Rules:
        """Returns the rules that were in force just before the event with that `seq`."""
        earlier = bisect_left(self.steps, seq, key=lambda step: step.event.seq)
        return self.steps[earlier - 1].rules if earlier else self.setup.rules

    def step_at(self, seq: int) -> Step | None:
        """Returns the step of the event with that `seq`, or None if it was not played."""
        index = bisect_left(self.steps, seq, key=lambda step: step.event.seq)
        return next((step for step in self.steps[index : index + 1] if step.event.seq == seq), None)

    @cached_property
    def rolls(self) -> Sequence[Step]:
        """The rolls that were played. One that was left out still took a number."""
        return [step for step in self.steps if isinstance(step.event, Rolled)]

    @property
    def next_roll(self) -> int:
        """The number that the next roll will get."""
        return len(self.history.roll_numbers) + 1

    @property
    def dogs(self) -> Dogs:
        return self.state.dogs

    def hind(self, dog: Dog) -> int:
        """Returns the field of a dog's hind paws. It is below 0 while they are behind the start."""
        return play.hind(self.rules, dog)

    @property
    def status(self) -> Status | None:
        """Whether the game is going, finished or given up. None for a damaged log, which has no
        result."""
        return None if self.log.damage else self.state.race.status

    @property
    def winner(self) -> str | None:
        return self.state.winner if self.status else None

    @property
    def places(self) -> tuple[str, ...]:
        return self.state.places if self.status else ()

    @property
    def is_decided(self) -> bool:
        """Whether the table ended the game by naming its winner."""
        return bool(self.status) and self.state.is_decided

    @property
    def latest_roll(self) -> int:
        """The number of the last roll that was played, or 0."""
        return self.steps[-1].roll if self.steps else 0

    @property
    def turn(self) -> str | None:
        """The colour whose turn it is, or None if the game is not going."""
        return self.state.turn if self.status == "in_progress" else None

    @cached_property
    def provisional(self) -> bool:
        """Whether a dog has landed on a field that nobody has named."""
        if not self.setup.rules.board.unknown_fields:
            return False
        return "unknown" in {effect.kind for step in self.rolls for effect in step.effects}

    @cached_property
    def ok(self) -> bool:
        """Whether no finding is an error."""
        return not any(finding.is_error for finding in self.findings)

    @cached_property
    def ending(self) -> Step | None:
        """The step that ended the game, if it is over."""
        ends = (s for s in reversed(self.steps) if s.after.is_over and not s.before.is_over)
        return next(ends, None) if self.state.is_over else None

    @property
    def ending_line(self) -> int | None:
        return self.log.line_of(self.ending.event.seq) if self.ending else None

    @cached_property
    def played_rolls(self) -> Mapping[int, Step]:
        """The step of each roll that was played, by its number."""
        return {step.roll: step for step in self.rolls}

    def roll(self, number: int) -> Step:
        """Returns the step of the roll with that number. Raises if there is none, or it was left
        out."""
        _check_roll_number(number, self.latest_roll)
        if number not in self.played_rolls:
            raise WrongUsage("usage.roll_left_out", roll=number, verify=Run("verify"))
        return self.played_rolls[number]

    @cached_property
    def standing_rolls(self) -> Sequence[Rolled]:
        """Every roll not taken back, as last corrected, even if it could not be played."""
        return [event for event in self.history.standing if isinstance(event, Rolled)]

    def standing_roll(self, number: int) -> Rolled:
        """Returns the one of the `standing_rolls` with that number. Raises if there is none."""
        _check_roll_number(number, len(self.standing_rolls))
        return self.standing_rolls[number - 1]

    @property
    def date(self) -> str | None:
        """The day that it was played, if its set-up or a standing correction of that says so."""
        corrections = [
            event for event in self.history.standing if isinstance(event, SetupCorrected)
        ]
        return date_in([*self.log.events[:1], *corrections])

    @property
    def assumed_colours(self) -> list[str]:
        """The colours that we gave to players ourselves, since nobody said which they had."""
        setup = self.history.setup_correction or next(iter(self.log.events), None)
        noted = setup and setup.meta and setup.meta.get(ASSUMED_COLOURS)
        return (
            [colour for colour in self.setup.names if colour in noted.split(",")] if noted else []
        )

    @property
    def unstated_colours(self) -> list[str]:
        """The `assumed_colours`, or every colour if an older import has the default ones."""
        is_noted = ASSUMED_COLOURS in (self.header.meta or ())
        if is_noted or not self.log.is_from_a_sheet:
            return self.assumed_colours
        colours = list(self.setup.names)
        return colours if self.setup.rules.board.colours[: len(colours)] == tuple(colours) else []

    def until(self, number: int) -> Self:
        """Returns the game as it stood just after that roll. Roll 0 is the start."""
        return self.through(self.roll(number).event.seq if number else 0)

    def through(self, seq: int) -> Self:
        """Returns the game as it stood just after the event with that `seq`."""
        return replace(self, steps=[step for step in self.steps if step.event.seq <= seq])


def _check_roll_number(number: int, rolls: int) -> None:
    if not 1 <= number <= rolls:
        key = "usage.no_such_roll" if rolls else "usage.no_rolls_yet"
        raise WrongUsage(key, roll=number, rolls=rolls)
