"""Changes earlier rolls in an append-only log: undoes back to them, and writes events anew."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from gravhund_cli.base.findings import Code
from gravhund_cli.engine.board import BLANK
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.history import History
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import (
    Corrected,
    Decided,
    Event,
    FieldSeen,
    GameEnded,
    Rolled,
    Ruled,
    SetupCorrected,
    Turn,
    Voided,
)
from gravhund_cli.log.marks import as_a_copy

Script = list[Event]
"""The events that should stand, in order. One that is in the log has its `seq` there, by which
the others refer to it, and a new one has 0."""

_LEFT_OUT: tuple[Code, ...] = (
    "after_end",
    "not_in_game",
    "impossible_position",
    "impossible_rule",
    "wrong_winner",
)


class Omission(NamedTuple):
    """What a rewrite would leave out of the game: an event, or only its paw print."""

    event: Event
    only_paw: bool
    cause: Code


def script_of(history: History) -> Script:
    """Returns the events that were not taken back, each as first written, before corrections.

    A corrected set-up holds wherever it stands, and is no part of it.
    """
    return [
        history.event(event.seq)
        for event in history.standing
        if not isinstance(event, SetupCorrected)
        and not (isinstance(event, Corrected) and event.target not in history.roll_numbers)
    ]


def with_roll_inserted(game: Game, number: int, roll: Rolled) -> Script:
    """Returns the game's script with a roll put in, so that it gets that number."""
    script = script_of(game.history)
    if number < game.next_roll:
        index = bisect_left(script, game.standing_roll(number).seq, key=lambda event: event.seq)
        if number in game.played_rolls and game.roll(number).table_rule:
            index -= 1  # the use of that rule stays with its roll
    else:  # a last roll goes before whatever said that the game was over
        index = len(script) - len(list(takewhile(_names_the_result, reversed(script))))
    return [*script[:index], roll, *script[index:]]


def _names_the_result(event: Event) -> bool:
    return isinstance(event, GameEnded) or (isinstance(event, Decided) and bool(event.winner))


def with_roll_removed(game: Game, number: int) -> Script:
    """Returns the game's script without the roll of that number."""
    return without(script_of(game.history), {game.standing_roll(number).seq})


def without(script: Script, seqs: Collection[int]) -> Script:
    """Returns the script without those events, and without any corrections of them."""
    return [
        event
        for event in script
        if event.seq not in seqs and not (isinstance(event, Corrected) and event.target in seqs)
    ]


def without_paws(script: Script, seqs: Collection[int]) -> Script:
    """Returns the script with no paw print on those rolls, as they are last corrected."""
    last_word = {
        event.target if isinstance(event, Corrected) else event.seq: index
        for index, event in enumerate(script)
        if isinstance(event, Rolled | Corrected)
    }
    changed = list(script)
    for seq in seqs:
        event = script[last_word[seq]]
        assert isinstance(event, Rolled | Corrected)
        changed[last_word[seq]] = replace(event, paw=None)
    return changed


class Rewrite:
    """The undos and new `events` that make `script` the game's events, and the resulting `game`.

    `setup`, if given, is written too. With `deal`, the rolls and skips from the first change on, or
    all under a new set-up, go to whoever's turn it is. A script from an earlier time must say how
    many of its first events are `kept`, since they stand today under other numbers.
    """

    def __init__(
        self,
        game: Game,
        script: Script,
        setup: SetupCorrected | None = None,
        *,
        deal: bool = False,
        kept: int | None = None,
    ) -> None:
        self._before, self._script, self._deal = game, script, deal
        old = script_of(game.history)
        if kept is None:
            same = takewhile(lambda pair: pair[0] == pair[1], zip(old, script, strict=False))
            kept = 0 if deal and setup else len(list(same))
            if setup and 0 < kept < len(old) and isinstance(old[kept - 1], Decided):
                kept -= 1  # the new set-up must not come between a use and the roll that it covers
        self.events: list[Event] = [Voided(target=event.seq) for event in reversed(old[kept:])]
        if setup:
            self.events.append(setup)
        first = game.history.next_seq + len(self.events)
        self._new_seqs = [event.seq for event in old[:kept]]
        self._new_seqs += range(first, first + len(script) - kept)
        self._places = _places(script, game.history.next_seq)
        self.events += map(self._written_again, script[kept:])

    def _written_again(self, event: Event) -> Event:
        """Returns the event as a copy, with what it refers to under the new numbers."""
        if event.seq:
            event = as_a_copy(event)
        if isinstance(event, Corrected):
            return replace(event, target=self._new_seqs[self._index_of(event.target)])
        if isinstance(event, Ruled | FieldSeen):
            return replace(event, since=self._new_seqs[bisect_left(self._places, event.since)])
        return event

    def _index_of(self, seq: int) -> int:
        """Returns the index of the script's last event from no later than that `seq`."""
        return bisect_right(self._places, seq) - 1

    @cached_property
    def game(self) -> Game:
        return with_events(self._before, self.events, deal=self._deal)

    @cached_property
    def steps(self) -> list[Step | None]:
        """For each event of the script, its step in the new game if it is played."""
        by_seq = {step.event.seq: step for step in self.game.steps}
        return [by_seq.get(seq) for seq in self._new_seqs]

    def game_before(self, index: int) -> Game:
        """Returns the new game as it stands just before the script's event at that index."""
        return self.game.through(self._new_seqs[index] - 1)

    def as_played(self) -> Script:
        """Returns the script with each turn's player as replayed, less claims that became false."""
        were_true = {step.event.seq for step in self._before.steps}
        script: Script = []
        for event, step in zip(self._script, self.steps, strict=True):
            if isinstance(event, Turn) and step and isinstance(step.event, Turn):
                script.append(replace(event, player=step.event.player))
            elif step or not (isinstance(event, GameEnded) and event.seq in were_true):
                script.append(event)
        return script

    def omissions(self) -> Iterator[Omission]:
        """Yields each event or paw print in the script that the rewrite would leave out of play."""
        before, log = self._before, self.game.log
        was_played = {step.event.seq for step in before.steps}
        known = {(finding.line, finding.code) for finding in before.findings}
        found = {(finding.line, finding.code) for finding in self.game.findings}
        corrected = {event.seq: event for event in self.game.history.standing}
        colours = (None, BLANK, *self.game.rules.board.colours)
        for event, seq, step in zip(self._script, self._new_seqs, self.steps, strict=True):
            if isinstance(event, GameEnded) or (event.seq and event.seq not in was_played):
                continue
            line = log.line_of(seq)
            was_at_odds = (log.line_of(event.seq), "paw_mismatch") in known
            now = corrected[seq]
            if isinstance(now, Rolled) and now.paw not in colours:
                yield Omission(replace(now, seq=event.seq), True, "not_in_game")
            elif step is None:
                for cause in (code for code in _LEFT_OUT if (line, code) in found):
                    yield Omission(replace(now, seq=event.seq), False, cause)
            elif (line, "paw_mismatch") in found and not was_at_odds:
                yield Omission(replace(now, seq=event.seq), True, "paw_mismatch")


def _places(script: Script, end: int) -> list[int]:
    """Returns each event's `seq`, and for a new one that of the event which it goes before."""
    places = []
    for event in reversed(script):
        end = event.seq or end
        places.append(end)
    return places[::-1]
