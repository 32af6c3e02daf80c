"""Writes a stretch of the game again as it should have been: undos, then the events anew."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import NamedTuple

from gravhund_cli.base.findings import Code
from gravhund_cli.engine.board import BLANK
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import (
    Corrected,
    Event,
    FieldSeen,
    GameEnded,
    Rolled,
    Ruled,
    SetupCorrected,
    Voided,
)

Script = list[Event]
"""The events that should stand, with the `seq` that each has today. A new one has the `seq` of
the event that it goes before."""


class Omission(NamedTuple):
    """What a rewrite would leave out of the game: an event, or only its paw print."""

    event: Event
    only_paw: bool
    cause: Code


def script_of(game: Game) -> Script:
    """Returns the events that a rewrite works on: those not voided, with corrections merged into
    their rolls."""
    return [e for e in game.history.standing if not isinstance(e, Corrected | SetupCorrected)]


def with_roll_inserted(game: Game, number: int, roll: Rolled) -> Script:
    """Returns the game's script with a roll put in, so that it gets that number."""
    script = script_of(game)
    if number <= len(game.history.roll_numbers):
        seq = game.standing_roll(number).seq
    else:  # a last roll goes before any claim that the game was over
        claims = takewhile(lambda event: isinstance(event, GameEnded), reversed(script))
        seq = min((claim.seq for claim in claims), default=game.history.next_seq)
    index = bisect_left(script, seq, key=lambda event: event.seq)
    return [*script[:index], replace(roll, seq=seq), *script[index:]]


def with_roll_removed(game: Game, number: int) -> Script:
    """Returns the game's script without the roll of that number."""
    seq = game.standing_roll(number).seq
    return [event for event in script_of(game) if event.seq != seq]


class Rewrite:
    """The `events` that turn a game into one that follows a script, and the `game` that they give.

    `setup`, if given, is written too. With `deal`, the rolls and skips from the first change on, or
    all under a new set-up, go to whoever's turn it is.
    """

    def __init__(
        self, game: Game, script: Script, setup: SetupCorrected | None = None, *, deal: bool = False
    ) -> None:
        self._before = game
        old = script_of(game)
        same = takewhile(lambda pair: pair[0] == pair[1], zip(old, script, strict=False))
        kept = 0 if deal and setup else sum(1 for _ in same)
        start = min((part[kept].seq for part in (old, script) if part[kept:]), default=inf)
        self.events: list[Event] = [
            Voided(target=event.seq)
            for event in reversed(game.history.standing)
            if not isinstance(event, SetupCorrected)
            and getattr(event, "target", event.seq) >= start
        ]
        self.events += [setup] if setup else []
        first, again = game.history.next_seq + len(self.events), script[kept:]
        self._seqs = [*(event.seq for event in script[:kept]), *range(first, first + len(again))]
        self._script = script
        self.events += (self._reaching_as_far(event, start) for event in again)
        self.game = with_events(game, self.events, deal=deal)

    def _reaching_as_far(self, event: Event, start: float) -> Event:
        """Returns a ruling or a look with its `since` pointing at the same event under its new
        `seq`."""
        if not isinstance(event, Ruled | FieldSeen) or event.since <= start:
            return event
        index = bisect_left(self._script, event.since, key=lambda event: event.seq)
        return replace(event, since=self._seqs[index])

    @cached_property
    def _steps(self) -> list[Step | None]:
        """For each event of the script, its step if it was played."""
        by_seq = {step.event.seq: step for step in self.game.steps}
        return [by_seq.get(seq) for seq in self._seqs]

    def state_after(self, seq: int) -> State:
        """Returns the state just after the event that had that `seq` before the rewrite."""
        index = bisect_left(self._script, seq + 1, key=lambda event: event.seq)
        return self.game.through(self._seqs[index - 1] if index else 0).state

    def as_played(self) -> Script:
        """Returns the script with the players who were dealt the rolls, and without the claims that
        turned false."""
        were_true = {step.event.seq for step in self._before.steps}
        return [
            replace(step.event, seq=event.seq) if step and hasattr(event, "player") else event
            for event, step in zip(self._script, self._steps, strict=True)
            if step or not (isinstance(event, GameEnded) and event.seq in were_true)
        ]

    def losses(self) -> Iterator[Omission]:
        """Yields each event or paw print that counted before, and would no longer."""
        before, log = self._before, self.game.log
        was_played = {step.event.seq for step in before.steps} | {before.history.next_seq}
        known = {(finding.line, finding.code) for finding in before.findings}
        found = {(finding.line, finding.code): finding for finding in self.game.findings}
        colours = (None, BLANK, *self.game.rules.board.colours)
        for event, seq, step in zip(self._script, self._seqs, self._steps, strict=True):
            line, old_line = log.line_of(seq), log.line_of(event.seq)
            if event.seq not in was_played or isinstance(event, GameEnded):
                continue
            if isinstance(event, Rolled) and event.paw not in colours:
                yield Omission(event, True, "not_in_game")
            elif step is None:
                yield Omission(
                    event, False, next(code for code in _LEFT_OUT if (line, code) in found)
                )
            elif (line, "paw_mismatch") in found and (old_line, "paw_mismatch") not in known:
                yield Omission(event, True, "paw_mismatch")


_LEFT_OUT: tuple[Code, ...] = ("after_end", "not_in_game", "impossible_position", "impossible_rule")
