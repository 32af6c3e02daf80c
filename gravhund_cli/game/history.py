"""Works out the effect of undos, corrections, rulings and looks on the events before them."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, groupby
from operator import attrgetter

from gravhund_cli.engine.board import BLANK, Board
from gravhund_cli.engine.setup import Setup
from gravhund_cli.log.events import (
    Corrected,
    Decided,
    Event,
    FieldSeen,
    GameEnded,
    Joined,
    Rolled,
    Ruled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.log.marks import copied_from, mark_on
from gravhund_cli.log.undos import Undos

_REVISING = (Corrected, Ruled, FieldSeen, SetupCorrected)


@dataclass
class History:
    """A log's events with undos and corrections applied, ready to be replayed."""

    first_setup: Setup
    events: Sequence[Event]
    """All those after the header, numbered from 1."""
    setup_correction: SetupCorrected | None = None
    """The latest correction of the set-up that has not been taken back."""
    standing: list[Event] = field(default_factory=list)
    """The events after the header that stand, with each roll as last corrected."""
    roll_numbers: dict[int, int] = field(default_factory=dict)
    """The number of each roll that is not taken back, by its `seq`."""
    undos: Undos = field(default_factory=Undos)
    corrections: dict[int, tuple[Rolled, Rolled]] = field(default_factory=dict)
    """By the `seq` of each standing correction: its roll before and after it."""
    rulings: dict[str, Ruled] = field(default_factory=dict)
    """For each question ruled on, the first ruling, which binds."""
    amendments: list[Ruled | FieldSeen] = field(default_factory=list)
    """The rulings and looks at fields that apply, sorted by the `seq` that they apply from."""
    revisions: list[tuple[int, int]] = field(default_factory=list)
    """For each event that changes earlier ones: when it was first written, and the `seq` that it
    reaches back to."""
    ruled_since: dict[str, int] = field(default_factory=dict)
    has_joinings: bool = False

    @property
    def setup(self) -> Setup:
        """The set-up as last corrected."""
        return self.setup_correction.setup if self.setup_correction else self.first_setup

    @property
    def next_seq(self) -> int:
        return len(self.events) + 1

    def event(self, seq: int) -> Event:
        """Returns the event with that `seq` as it was written, standing or not."""
        return self.events[seq - 1]

    def first_written(self, seq: int) -> int:
        """Returns the `seq` of the original if a mend copied this event, and else `seq`."""
        return self._origins.get(seq, seq)

    @cached_property
    def _origins(self) -> dict[int, int]:
        origins: dict[int, int] = {}
        for event in self.events:
            if source := copied_from(event):
                origins[event.seq] = origins.get(source, source)
        return origins

    @cached_property
    def redone(self) -> set[int]:
        """The `seq` of every event in a redo, and in the undo that it took back."""
        seqs: set[int] = set()
        for event in self.events:
            if (mark := mark_on(event)) and mark.asked == "redo" and mark.undoes:
                _, undo = next(groupby(self.events[mark.undoes - 1 :], attrgetter("at")))
                seqs.update(range(event.seq, mark.last + 1), (each.seq for each in undo))
        return seqs

    def conflicts(self, ruling: Ruled) -> bool:
        """Whether a ruling contradicts the first one on its question."""
        return ruling.answer != self.rulings[ruling.question].answer

    def ruling_on(self, question: str, seq: int) -> Ruled | None:
        """Returns the ruling that covers the event with that `seq`, if there is one."""
        since = self.ruled_since.get(question)
        return self.rulings[question] if since is not None and since <= seq else None

    def first_roll_from(self, seq: int) -> int:
        """Returns the number of the first roll with that `seq` or a later one, made or yet to
        come."""
        return bisect_left(self._roll_seqs, seq) + 1

    @cached_property
    def _roll_seqs(self) -> list[int]:
        return list(self.roll_numbers)

    def add_ruling(self, ruling: Ruled) -> None:
        self.rulings.setdefault(ruling.question, ruling)
        if not self.conflicts(ruling):
            earlier = self.ruled_since.get(ruling.question, ruling.since)
            self.ruled_since[ruling.question] = min(earlier, ruling.since)
            self.amendments.append(ruling)
            self.revisions.append((ruling.seq, ruling.since))


def resolve_history(setup: Setup, events: Sequence[Event]) -> History:
    """Returns the events' `History`, with undos, corrections, rulings and looks worked out."""
    history = History(setup, events)
    others = [event for event in events if type(event) is not Rolled]
    for event in others:
        if isinstance(event, Voided):
            history.undos.add(event)
        elif isinstance(event, Joined):
            history.has_joinings = True
    voided = history.undos.voided
    standing = [event for event in events if event.seq not in voided] if voided else list(events)
    rolls = [event.seq for event in standing if type(event) is Rolled]
    history.roll_numbers = dict(zip(rolls, count(1)))
    history.standing = standing
    if revising := [e for e in others if isinstance(e, _REVISING) and e.seq not in voided]:
        _revise(history, revising)
    return history


def _revise(history: History, revising: Sequence[Event]) -> None:
    """Applies the corrections, rulings and looks to the history, in place."""
    corrected: dict[int, Rolled] = {}
    looks = []
    for event in revising:
        match event:
            case Corrected():
                history.revisions.append((event.seq, event.target))
                was = corrected.get(event.target) or history.event(event.target)
                assert isinstance(was, Rolled)
                now = replace(was, pips=event.pips, paw=event.paw, landed=event.landed)
                corrected[was.seq], history.corrections[event.seq] = now, (was, now)
            case Ruled():
                history.add_ruling(event)
            case FieldSeen():
                looks.append(event)
            case SetupCorrected():
                history.revisions.append((event.seq, 0))
                history.setup_correction = event
    looks = [look for look in looks if is_on_board(look, history.setup.rules.board)]
    revisions = history.revisions + [(look.seq, look.since) for look in looks]
    history.revisions = sorted((history.first_written(seq), reach) for seq, reach in revisions)
    history.standing = [corrected.get(event.seq, event) for event in history.standing]
    history.amendments += _not_overruled(looks)
    history.amendments.sort(key=lambda amendment: amendment.since)


def is_restated(roll: Rolled, now: Rolled | Corrected) -> bool:
    """Whether a correction says just what its roll said already."""
    return (roll.pips, roll.paw, roll.landed) == (now.pips, now.paw, now.landed)


def is_on_board(look: FieldSeen, board: Board) -> bool:
    """Whether the board has the lane, the field and the colour that a look names."""
    return look.lane in board.lanes and board.has(look.field) and look.paw in (*board.lanes, BLANK)


def rewinds(history: History, got_home: Callable[[Rolled | Decided], bool]) -> Iterator[Voided]:
    """Yields, of each unbroken run of undos, the first that takes back something significant.

    That is a roll which play had moved on from, or a roll or decision which `got_home`.
    """
    if not history.undos.voided:
        return
    moved_on_at, is_reported = 0, False
    late = {undo.seq for undo in history.undos.late}
    for event in (event for event in history.events if event.seq not in history.redone):
        if not isinstance(event, Voided):
            is_reported = False
            if isinstance(event, Rolled | GameEnded):
                moved_on_at = event.seq
        elif not is_reported and event.seq not in late:
            is_a_copy = event.target in history.redone
            gone = history.event(history.first_written(event.target) if is_a_copy else event.target)
            is_buried = isinstance(gone, Rolled) and gone.seq < moved_on_at
            if is_buried or (isinstance(gone, Rolled | Decided) and got_home(gone)):
                is_reported = True
                yield event


def _not_overruled(looks: list[FieldSeen]) -> list[FieldSeen]:
    """Returns the looks, less any that a later look at that field replaces from start to end."""
    reach: dict[tuple[str, int], int] = {}
    kept = []
    for look in reversed(looks):
        if look.since < reach.get((look.lane, look.field), look.since + 1):
            reach[look.lane, look.field] = look.since
            kept.append(look)
    return kept
