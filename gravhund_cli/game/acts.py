"""Groups a log's events into acts: the things that the table did, each written and undone whole.

Marks say most of it. For events that have none, this is the one place that works it out.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from gravhund_cli.game.history import History
from gravhund_cli.log.events import Corrected, Event, GameEnded, Rolled, SetupCorrected, Voided
from gravhund_cli.log.marks import Mark, mark_on

INSERT, REMOVE, IMPORT, UNDO = "insert", "remove", "import", "undo"
REDO = "redo"


@dataclass(frozen=True)
class Act:
    """One thing that the table did, and all the events that were written for it."""

    kind: str
    """`insert`, `remove`, `import`, `undo`, or else the type of the event that was asked for."""
    events: Sequence[Event]
    own: Sequence[Event]
    """The events that it added, without undos, copies, or the automatic claim of a win."""
    undoes: int | None = None
    """The `first` of the act that it took back: for a redo, or an undo that wrote events again."""

    @property
    def first(self) -> int:
        return self.events[0].seq

    @property
    def last(self) -> int:
        return self.events[-1].seq

    @property
    def voided(self) -> list[int]:
        """The `seq` of each event that it took back, also of those that it wrote again."""
        return [event.target for event in self.events if isinstance(event, Voided)]


@dataclass
class Acts:
    """A game's acts in order, and which events are the same one written again."""

    history: History
    all: list[Act] = field(default_factory=list)
    unmarked_copies: dict[int, int] = field(default_factory=dict)
    """The original's `seq` by the copy's, for copies that older releases wrote unmarked."""

    def origin(self, seq: int) -> int:
        """Returns the `seq` under which an event was first written, which all its copies share."""
        seq = self.unmarked_copies.get(seq) or self.history.first_written(seq)
        return self.unmarked_copies.get(seq, seq)

    @cached_property
    def standing(self) -> dict[int, Event]:
        """Each event that is not taken back, by the `seq` under which it was first written."""
        return {self.origin(event.seq): event for event in self.history.standing}

    @cached_property
    def undone(self) -> set[int]:
        """The `first` of each act that an undo has taken back by writing events again."""
        return {act.undoes for act in self.undos if act.undoes}

    @cached_property
    def undos(self) -> list[Act]:
        """The undos that have not been redone, in order."""
        redone = {act.undoes for act in self.all if act.kind == REDO}
        return [act for act in self.all if act.kind == UNDO and act.first not in redone]

    @property
    def to_redo(self) -> Act | None:
        """The latest undo that has not been redone, unless something new was written since."""
        last_new = next((act for act in reversed(self.all) if act.kind not in (UNDO, REDO)), None)
        since = (act for act in reversed(self.undos) if not last_new or act.first > last_new.first)
        return next(since, None)

    def containing(self, seq: int) -> Act:
        """Returns the act that the event with that `seq` was written for."""
        return self.all[bisect_right(self.all, seq, key=lambda act: act.first) - 1]

    def stands(self, act: Act) -> bool:
        """Whether something of the act is still in force."""
        if act.first in self.undone:
            return False
        took_away = act.kind == REMOVE or (act.kind == IMPORT and bool(act.voided))
        return took_away or any(event.seq in self.standing for event in act.own)

    def dropped_by(self, act: Act) -> list[Event]:
        """Returns the events that the act took back and did not write again, in order."""
        voided = set(act.voided)
        again = {self.origin(event.seq) for event in act.events if event.seq not in voided}
        earlier = sorted(seq for seq in voided if seq < act.first)
        dropped = (seq for seq in earlier if self.origin(seq) not in again)
        return [self.history.event(seq) for seq in dropped]


def acts_of(history: History, claims_after_the_end: Collection[int]) -> Acts:
    """Groups the events into acts. `claims_after_the_end` has the `seq` of claims after a win."""
    acts = Acts(history)
    marked = {act.first: act for act in _marked_acts(acts)}
    seq = 1
    while seq < history.next_seq:
        if seq in marked:
            act = marked[seq]
        else:
            act = _unmarked_act(acts, seq, marked.keys(), claims_after_the_end)
        acts.all.append(act)
        seq = act.last + 1
    return acts


def _marked_acts(acts: Acts) -> Iterator[Act]:
    """Yields the marked acts and old releases' undos of mends. It fills `unmarked_copies`."""
    history, seq = acts.history, 1
    older_mend = None
    while seq < history.next_seq:
        event, act = history.event(seq), None
        if mark := mark_on(event):
            act = _act_with_mark(acts, mark, _written_together(history, seq, mark.last))
            older_mend = None if mark.asked else act
        elif older_mend and (act := _undo_of_older_mend(acts, seq, older_mend)):
            older_mend = None
        if act:
            yield act
        seq = act.last + 1 if act else seq + 1


def _written_together(history: History, first: int, last: int) -> list[Event]:
    """Returns the events from `first` to `last`, stopping at one with another timestamp."""
    events = map(history.event, range(first, min(last + 1, history.next_seq)))
    return list(takewhile(lambda event: event.at == history.event(first).at, events))


def _act_with_mark(acts: Acts, mark: Mark, events: list[Event]) -> Act:
    if mark.asked:
        return _act(acts, mark.asked, events, mark.undoes)
    asked = _work_out_older_mend(acts, events)
    return _act(acts, asked, [*events, *_following_claims(acts.history, events[-1])])


def _act(acts: Acts, asked: str, events: Sequence[Event], undoes: int | None = None) -> Act:
    if asked == REDO:
        return Act(REDO, events, (), undoes)
    new = [e for e in events if not isinstance(e, Voided) and acts.origin(e.seq) == e.seq]
    own = [e for e in new if asked in ("end", IMPORT) or not isinstance(e, GameEnded)]
    if asked in (REMOVE, IMPORT) or (asked == INSERT and own and isinstance(own[0], Rolled)):
        return Act(asked, events, own)
    return Act(own[0].type if own else UNDO, events, own, undoes)


def _unmarked_act(acts: Acts, seq: int, marked: Collection[int], true: Collection[int]) -> Act:
    """Returns the act that begins at `seq`: one event or a run of undos, and what follows it."""
    history = acts.history
    events = [history.event(seq)]
    if isinstance(events[0], GameEnded):
        return _act(acts, "end", events)
    while isinstance(events[-1], Voided) and (following := _next_in_write(history, events[-1])):
        if following.seq in marked or not isinstance(following, Voided | GameEnded):
            break
        events.append(following)
    if isinstance(events[0], Voided):
        takes_only_claims = all(_is_about_a_claim(history, event) for event in events)
        return _act(acts, "end" if takes_only_claims else UNDO, events)
    events += _following_claims(history, events[0])
    following = history.event(seq + 1) if seq + 1 < history.next_seq else None
    if isinstance(following, GameEnded) and following.seq in acts.standing:
        # Where a claim still stands, the game tells better than the clock whether a win brought it.
        is_true = acts.standing[following.seq].seq in true and not mark_on(following)
        events[1:] = [following] if is_true else []
    return _act(acts, events[0].type, events)


def _next_in_write(history: History, event: Event) -> Event | None:
    """Returns the next event, if it has the same time and no mark of its own."""
    if event.seq + 1 == history.next_seq:
        return None
    following = history.event(event.seq + 1)
    return following if following.at == event.at and not mark_on(following) else None


def _is_about_a_claim(history: History, event: Event) -> bool:
    about = history.event(event.target) if isinstance(event, Voided) else event
    return isinstance(about, GameEnded)


def _following_claims(history: History, event: Event) -> list[Event]:
    """Returns the undos of claims, and any new claim of a win, written along with that event."""
    found: list[Event] = []
    following = _next_in_write(history, event)
    while isinstance(following, Voided) and _is_about_a_claim(history, following):
        found.append(following)
        following = _next_in_write(history, following)
    if isinstance(following, GameEnded) and following.winner:
        found.append(following)
    return found


def _work_out_older_mend(acts: Acts, events: Sequence[Event]) -> str:
    """Returns `mend`, `insert` or `remove` for an old release's mend, and notes its copies."""
    voided = _voided_as_corrected(acts.history, events)
    copies = [event for event in events if not isinstance(event, Voided | SetupCorrected)]
    if any(isinstance(event, SetupCorrected) for event in events):
        asked = "mend"
    elif _looks_inserted(_pips_in(voided), _pips_in(copies)):
        asked, copies = INSERT, copies[1:]
    else:
        asked, voided = REMOVE, voided[1:]
    remaining = iter(voided)  # a mend keeps the order, but may have left events out
    for copy in copies:
        if source := next((event for event in remaining if _is_alike(event, copy)), None):
            acts.unmarked_copies[copy.seq] = acts.origin(source.seq)
    return asked


def _looks_inserted(voided: list[int], copies: list[int]) -> bool:
    """Whether the rewritten pips look like the voided ones with a roll inserted at the front."""
    is_inserted = bool(copies) and copies[1:] == voided[: len(copies) - 1]
    return is_inserted and copies != voided[1:]


def _undo_of_older_mend(acts: Acts, seq: int, mend: Act) -> Act | None:
    """Returns the act at `seq` if it is an old release's undo of that mend, and else None."""
    history = acts.history
    first = history.event(seq)
    latest = next((e.seq for e in reversed(mend.events) if not isinstance(e, Voided)), 0)
    if not (isinstance(first, Voided) and first.target == latest):
        return None
    events = _written_together(history, seq, seq + 2 * len(mend.events))
    undos = list(takewhile(lambda event: isinstance(event, Voided), events))
    restored = _voided_as_corrected(history, mend.events)
    copies = events[len(undos) : len(undos) + len(restored)]
    if not restored or len(copies) < len(restored) or not all(map(_is_alike, restored, copies)):
        return None
    for source, copy in zip(restored, copies, strict=True):
        acts.unmarked_copies[copy.seq] = acts.origin(source.seq)
    setups = sum(isinstance(event, SetupCorrected) for event in mend.own)
    return Act(UNDO, events[: len(undos) + len(copies) + setups], (), mend.first)


def _voided_as_corrected(history: History, mend: Sequence[Event]) -> list[Event]:
    """Returns what an older mend took back, with the corrections merged into their rolls."""
    undos = takewhile(lambda event: isinstance(event, Voided), mend)
    targets = sorted(undo.target for undo in undos if isinstance(undo, Voided))
    voided = [history.event(seq) for seq in targets]
    pips = {event.target: event.pips for event in voided if isinstance(event, Corrected)}
    return [
        replace(event, pips=pips.get(event.seq, event.pips)) if isinstance(event, Rolled) else event
        for event in voided
        if not isinstance(event, Corrected)
    ]


def _pips_in(events: Sequence[Event]) -> list[int]:
    return [event.pips for event in events if isinstance(event, Rolled)]


def _is_alike(one: Event, other: Event) -> bool:
    return one.type == other.type and _pips_in([one]) == _pips_in([other])
