"""Finds the acts that changed earlier play, such as corrections and undos, and their effect."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gravhund_cli.game.acts import IMPORT, INSERT, REMOVE, UNDO, Act
from gravhund_cli.game.changes import moved_dogs, same_players
from gravhund_cli.game.game import Game
from gravhund_cli.game.paw_prints import Sighting, lessons, sighting_in
from gravhund_cli.game.replay import as_written_before
from gravhund_cli.log.events import Corrected, Event, FieldSeen, Ruled, SetupCorrected

MENDS = (INSERT, REMOVE, IMPORT, "corrected", "setup_corrected")
"""The kinds of act that put something right."""
AMENDS = ("ruled", "field_seen")
"""The kinds of act that count as changes only if they affect what was already played."""
BUDGET = 100_000
"""The most events that `changes_in` replays. Beyond that, older changes are not examined."""


class MovedPaw(NamedTuple):
    """A paw print that a mend put on another field or, with no `now`, left out."""

    was: Sighting
    now: Sighting | None


@dataclass(frozen=True)
class Change:
    """An act of a `game`, with the game as it stood just before and just after it."""

    game: Game
    act: Act
    before: Game
    after: Game

    @classmethod
    def of(cls, game: Game, act: Act) -> "Change":
        before, after = (as_written_before(game, seq) for seq in (act.first, act.last + 1))
        return cls(game, act, before, after)

    @cached_property
    def dropped(self) -> list[Event]:
        """The events that it took back for good, with each roll as last corrected."""
        seqs = {event.seq for event in self.game.acts.dropped_by(self.act)}
        return [event for event in self.before.history.standing if event.seq in seqs]

    @cached_property
    def undone_act(self) -> Act | None:
        """The act that this undo took back. None if it took several, or is no undo."""
        acts = self.game.acts
        if self.act.undoes:
            return acts.containing(self.act.undoes)
        if self.act.kind != UNDO:
            return None
        owners = [acts.containing(acts.origin(event.seq)) for event in self.dropped]
        if not owners or any(owner is not owners[0] or owner.voided for owner in owners):
            return None
        took_its_first_event = any(acts.origin(e.seq) == owners[0].first for e in self.dropped)
        return owners[0] if took_its_first_event else None

    @property
    def undone_mend(self) -> Act | None:
        """The mend that this undo took back, if it took back just one."""
        undone = self.undone_act
        return undone if undone and undone.kind in MENDS else None

    @property
    def is_before_play(self) -> bool:
        """Whether it was done with no roll in the game, and so is part of the set-up."""
        return self.before.next_roll == self.after.next_roll == 1

    @property
    def is_a_wrong_claim(self) -> bool:
        """Whether it named a winner, or gave the game up, and was not true when it was written."""
        played = {step.event.seq for step in self.after.steps}
        return self.act.kind == "game_ended" and self.act.own[0].seq not in played

    @property
    def is_after_the_win(self) -> bool:
        return self.before.winner is not None

    @property
    def is_after_the_end(self) -> bool:
        return self.before.turn is None

    @property
    def is_on_a_later_day(self) -> bool:
        """Whether it was written on a day after the roll that was then the latest."""
        acts, at = self.game.acts, self.act.events[0].at
        rolls = (acts.containing(acts.origin(step.event.seq)) for step in self.before.rolls)
        times = [act.events[0].at for act in rolls if act.kind == "rolled"]
        played = (times and times[-1]) or self.game.header.at
        return bool(at and played and at[:10] > played[:10])

    @property
    def moved_a_dog(self) -> bool:
        return any(moved_dogs(self.before, self.after))

    @property
    def winners(self) -> tuple[str | None, str | None]:
        """The winner's name before it and after it."""
        was, now = (game.names.get(game.winner or "") for game in (self.before, self.after))
        return was, now

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The new name of each player whom it renamed, by the old."""
        before, after = self.before, self.after
        pairs = [
            (a.name, b.name) for a, b in same_players(before.setup.players, after.setup.players)
        ]
        if len(before.joinings) == len(after.joinings):
            pairs += [
                (a.name, b.name) for a, b in zip(before.joinings, after.joinings, strict=True)
            ]
        return {was: now for was, now in pairs if was != now}

    @property
    def is_clerical(self) -> bool:
        """Whether it corrected the set-up, such as a name or the date, and left the race alone."""
        was, now = self.winners
        keeps_the_winner = self.renamed.get(was or "", was) == now
        return self.act.kind == "setup_corrected" and keeps_the_winner and not self.moved_a_dog

    @property
    def touched_the_result(self) -> bool:
        """Whether it moved a dog, changed the winner, or came after the win or on a later day."""
        was, now = self.winners
        return was != now or self.moved_a_dog or self.is_after_the_win or self.is_on_a_later_day

    @cached_property
    def moved_paws(self) -> list[MovedPaw]:
        """The paw prints that the game had learned from, and that are no longer where they were."""
        origin, board = self.game.acts.origin, self.after.rules.board
        seen = {origin(step.event.seq): sighting_in(step) for step in self.after.steps}
        moved = []
        for seq, was in lessons(self.before).items():
            now = seen.get(origin(seq))
            if now and not board.has(now.field):
                now = None  # past the line, it tells nothing of the board
            if now and now.place != was.place and now.paw == was.paw:
                moved.append(MovedPaw(was, now))
            elif not now and (was.lane not in board.lanes or board.paw(*was.place) != was.paw):
                moved.append(MovedPaw(was, None))
        return moved

    @property
    def seq_now(self) -> int:
        """The current `seq` of the roll that it changed, or of the nearest roll before that.

        It is 0 for the set-up.
        """
        acts, own = self.game.acts, self.act.own
        if self.undone_mend:
            return Change.of(self.game, self.undone_mend).seq_now
        if self.act.kind in (UNDO, REMOVE) or not own:
            then, last = self.before, self.dropped[0].seq - 1 if self.dropped else 0
        else:
            then, last = self.after, _subject_of(own[0], self.after)
        earlier = (seq for seq in reversed(then.history.roll_numbers) if seq <= last)
        standing = (acts.standing.get(acts.origin(seq)) for seq in earlier)
        return next((event.seq for event in standing if event), 0)


def _subject_of(event: Event, game: Game) -> int:
    """Returns the `seq` of the first roll that an event is about, or its own, or 0 for the
    set-up."""
    if isinstance(event, Corrected):
        return event.target
    if isinstance(event, Ruled | FieldSeen):
        return next((seq for seq in game.history.roll_numbers if seq >= event.since), event.seq)
    return 0 if isinstance(event, SetupCorrected) else event.seq


@dataclass(frozen=True)
class Changes:
    """The changes to a game, in the order that they were made."""

    found: list[Change]
    from_seq: int
    """How far back they were looked for: 0 unless the log is very long."""

    def is_undone(self, change: Change) -> bool:
        """Whether a later undo took back just this change, or it is a ruling or look now void."""
        act = change.act
        return act.first in self._undone or (
            act.kind in AMENDS and not change.game.acts.stands(act)
        )

    def todays_name(self, name: str, since: Change) -> str:
        """Returns what the player who had that name just before the change is called now."""
        for change in self.found:
            if change.act.first >= since.act.first:
                name = change.renamed.get(name, name)
        return name

    def winners_by_todays_names(self, change: Change) -> tuple[str | None, str | None]:
        """Returns who was the winner before the change and after it, as they are called now."""
        was, now = change.winners
        old_names = {new: old for old, new in change.renamed.items()}
        return (
            was and self.todays_name(was, change),
            now and self.todays_name(old_names.get(now, now), change),
        )

    @cached_property
    def _undone(self) -> set[int]:
        return {change.undone_act.first for change in self.found if change.undone_act}


def changes_in(game: Game) -> Changes:
    """Returns the mends and undos, the rulings and looks that reach back, and the wrong claims."""
    if not (game.history.revisions or game.history.undos.voided):
        return Changes([], 0)
    found: list[Change] = []
    work = 0
    for act in reversed(list(_possible_changes(game))):
        if work > BUDGET:
            return Changes(found[::-1], act.last + 1)
        change = Change.of(game, act)
        work += sum(1 + len(step.effects) // 8 for step in change.after.steps) + act.last
        if _changed_history(change):
            found.append(change)
    return Changes(found[::-1], 0)


def _possible_changes(game: Game) -> Iterator[Act]:
    """Yields the acts that may have changed earlier play. `_changed_history` decides."""
    acts, revised = game.acts, _revised_lines(game)
    taken_by_undo = {acts.origin(seq) for undo in acts.undos for seq in undo.voided}
    undos = {undo.first for undo in acts.undos}
    for act in acts.all:
        standing = [acts.standing[e.seq] for e in act.own if e.seq in acts.standing]
        if act.kind in MENDS or act.first in undos:
            yield act
        elif act.kind in AMENDS:
            if not standing or act.voided or _reaches_back(game, standing, revised):
                yield act
        elif act.kind == "game_ended" and not standing and act.own[0].seq not in taken_by_undo:
            yield act  # it may be a wrong claim that was played past


def _changed_history(change: Change) -> bool:
    """Whether a candidate really changed earlier play. An undone one is judged as of its time."""
    act, then = change.act, change.after
    # One that voided something took back the claim of a win.
    if act.kind in AMENDS and not (act.voided or change.game.acts.stands(act)):
        return _reaches_back(then, act.own, _revised_lines(then))
    return act.kind != "game_ended" or change.is_a_wrong_claim


def _reaches_back(game: Game, events: Sequence[Event], revised_lines: Collection[int]) -> bool:
    """Whether the events, a ruling or some looks, changed what had already been played."""
    first_roll_from = game.history.first_roll_from
    covers_a_roll = any(
        isinstance(e, Ruled | FieldSeen) and first_roll_from(e.since) < first_roll_from(e.seq)
        for e in events
    )
    if isinstance(events[0], Ruled):
        return covers_a_roll
    # Naming a field as the dogs land on it is ordinary play.
    decided = (step for step in game.steps if step.after.winner or step.after.is_over)
    is_late = any(events[-1].seq > step.event.seq for step in decided)
    return (is_late and covers_a_roll) or any(
        game.log.line_of(event.seq) in revised_lines for event in events
    )


def _revised_lines(game: Game) -> set[int]:
    return {finding.line for finding in game.findings if finding.code == "revised"}
