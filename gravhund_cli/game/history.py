"""Resolves the events that speak of other events: undos, corrections, rulings, second looks."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from gravhund_cli.log.events import Corrected, Event, FieldSeen, Rolled, Ruled, Voided


@dataclass
class History:
    standing: list[Event] = field(default_factory=list)
    """The events after the header that stand, with each roll as last corrected."""
    roll_numbers: dict[int, int] = field(default_factory=dict)
    """By the `seq` of each standing roll."""
    late_undos: list[Voided] = field(default_factory=list)
    """Those that took back something other than the latest standing event."""
    rulings: dict[str, Ruled] = field(default_factory=dict)
    """For each question ruled on, the first ruling, which binds."""
    amendments: list[Ruled | FieldSeen] = field(default_factory=list)
    """What changes the rules or the board during the game, in the order it takes hold."""
    revisions: list[tuple[int, int]] = field(default_factory=list)
    """The `seq` of each event that speaks of earlier ones, and the `seq` it reaches back to."""
    ruled_since: dict[str, int] = field(default_factory=dict)

    def conflicts(self, ruling: Ruled) -> bool:
        return ruling.answer != self.rulings[ruling.question].answer

    def ruling_on(self, question: str, seq: int) -> Ruled | None:
        """The ruling that covers the event with that `seq`, if there is one."""
        since = self.ruled_since.get(question)
        return self.rulings[question] if since is not None and since <= seq else None

    def first_roll_from(self, seq: int) -> int:
        """The number of the first roll with that `seq` or a later one, made or yet to come."""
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


def resolve(events: Sequence[Event]) -> History:
    history = History()
    standing, history.late_undos = _after_undos(events)
    looks = []
    for event in list(standing.values()):
        match event:
            case Rolled():
                history.roll_numbers[event.seq] = len(history.roll_numbers) + 1
            case Corrected():
                history.revisions.append((event.seq, event.target))
                if isinstance(roll := standing.get(event.target), Rolled):
                    standing[roll.seq] = corrected(roll, event)
            case Ruled():
                history.add_ruling(event)
            case FieldSeen():
                history.revisions.append((event.seq, event.since))
                looks.append(event)
    history.standing = list(standing.values())
    history.amendments += _not_overruled(looks)
    history.amendments.sort(key=lambda amendment: amendment.since)
    return history


def corrected(roll: Rolled, correction: Corrected) -> Rolled:
    return replace(roll, pips=correction.pips, paw=correction.paw, landed=correction.landed)


def _after_undos(events: Sequence[Event]) -> tuple[dict[int, Event], list[Voided]]:
    standing: dict[int, Event] = {}
    stack: list[int] = []  # the latest standing event is on top, once the fallen are popped
    late_undos = []
    for event in events[1:]:
        if not isinstance(event, Voided):
            standing[event.seq] = event
            stack.append(event.seq)
            continue
        while stack[-1] not in standing:
            stack.pop()
        if event.target != stack[-1]:
            late_undos.append(event)
        del standing[event.target]
    return standing, late_undos


def _not_overruled(looks: list[FieldSeen]) -> list[FieldSeen]:
    """A look never takes hold if a later one at the same field reaches as far back."""
    reach: dict[tuple[str, int], int] = {}
    kept = []
    for look in reversed(looks):
        if look.since < reach.get((look.lane, look.field), look.since + 1):
            reach[look.lane, look.field] = look.since
            kept.append(look)
    return kept
