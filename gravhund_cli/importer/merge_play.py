"""Merges the rolls and notes changed in a sheet since its last import into the log's events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.importer.last_import import Entry, Seats, Written
from gravhund_cli.log.events import SHEET_ROW, Event, Rolled, Turn, named_in
from gravhund_cli.recording.event_words import name_of
from gravhund_cli.versions.rewrite import Script, script_of, without


class Clash(Refusal):
    """The sheet and the log have both changed the same thing, in different ways."""

    def __init__(self, what: Message) -> None:
        super().__init__("versions.import.clash", what=what)


class _Known(NamedTuple):
    """An event that the sheet is compared with: one of its own, or a turn added by hand."""

    origin: int
    entry: Entry
    is_by_hand: bool = False


class _Edit(NamedTuple):
    """One change in the sheet: an event that is replaced, taken out, or put in before another."""

    at: int
    """The index of the known event. For one put in at the end, it is one past the last."""
    takes_out: bool
    new: Event | None


@dataclass
class PlayMerge:
    """A three-way merge of a log's events, its sheet as last imported, and the sheet now.

    The sheet's events must have the log's colours.
    """

    game: Game
    seats: Seats
    last_time: Sequence[Written]
    sheet: Sequence[Event]
    _standing: dict[int, Event] = field(init=False)

    def __post_init__(self) -> None:
        self._standing = self.game.acts.standing

    def script(self) -> Script:
        """Returns the merged events. Raises `Clash` where sheet and log changed one differently."""
        known = self._compared_with()
        before: dict[int | None, list[Event]] = {}
        gone = set()
        for edit in _edits([each.entry for each in known], self._entries, self.sheet):
            if edit.new and not edit.takes_out:
                self._check_room(known, edit)
                before.setdefault(self._seq_from(known, edit.at), []).append(edit.new)
            elif ours := self._to_replace(known[edit.at], edit.new):
                gone.add(ours.seq)
                if edit.new:
                    new = self._dealt_as(ours, known[edit.at], edit.new)
                    before.setdefault(ours.seq, []).append(new)
        script = [
            each
            for event in script_of(self.game.history)
            for each in (*before.get(event.seq, ()), event)
        ]
        return without([*script, *before.get(None, ())], gone)

    @property
    def _entries(self) -> list[Entry]:
        return [Entry.of(event, self.seats) for event in self.sheet]

    def _compared_with(self) -> list[_Known]:
        """Returns the events to compare the sheet with, to find what was edited in it.

        They are the last import and then the turns added by hand, or the log's own order if the
        sheet is closer to that.
        """
        said = {each.origin: each.entry for each in self.last_time}
        in_the_log = []
        for origin, event in self._standing.items():
            if origin in said:
                seat = Entry.of(event, self.seats).seat
                in_the_log.append(_Known(origin, said[origin]._replace(seat=seat)))
            elif isinstance(event, Turn):
                in_the_log.append(_Known(origin, Entry.of(_bare(event), self.seats), True))
        last_own = max((n for n, each in enumerate(in_the_log) if not each.is_by_hand), default=-1)
        as_imported = [*(_Known(*pair) for pair in said.items()), *in_the_log[last_own + 1 :]]
        entries = self._entries
        closest = min(as_imported, in_the_log, key=lambda known: _distance(known, entries))
        is_reordered = any(each.is_by_hand for each in in_the_log[:last_own]) or any(
            each.origin not in self._standing for each in self.last_time
        )
        old = list(said.values())
        has_moved_turns = len(entries) != len(old) and entries[: len(old)] != old
        if closest is as_imported and is_reordered and has_moved_turns:
            raise Clash(Message("versions.import.order_of_turns"))  # they cannot be told apart
        return closest

    def _to_replace(self, known: _Known, new: Event | None) -> Event | None:
        """Returns the log's event that gives way to the sheet's, or None if the log is to stay."""
        ours = self._standing.get(known.origin)
        if ours is None:
            if new:
                raise Clash(_name_in_the_sheet(new))
            return None
        if new is None and known.is_by_hand:
            return None
        if new and self._agree(ours, new):
            return None
        if known.is_by_hand or Entry.of(ours, self.seats).content != known.entry.content:
            raise Clash(name_of(self.game, ours))
        return ours

    def _agree(self, ours: Event, new: Event) -> bool:
        """Whether the log has already been given what the sheet now says, and perhaps more."""
        if isinstance(ours, Rolled) and isinstance(new, Rolled):
            was = self.game.history.event(ours.seq)
            assert isinstance(was, Rolled)
            new = replace(
                new,
                paw=new.paw or (ours.paw if ours.paw != was.paw else None),
                landed=ours.landed
                if new.landed is None and ours.landed != was.landed
                else new.landed,
            )
        return Entry.of(ours, self.seats) == Entry.of(new, self.seats)

    def _dealt_as(self, ours: Event, known: _Known, new: Event) -> Event:
        """Returns `new` with the player that the log has, unless the sheet changed the player."""
        if type(ours) is not type(new) or Entry.of(new, self.seats).seat != known.entry.seat:
            return new
        players: dict[str, Any] = named_in(ours, "player")
        return replace(new, **players)

    def _check_room(self, known: Sequence[_Known], edit: _Edit) -> None:
        """Refuses a turn that the sheet puts in just where one was added or taken out by hand."""
        if not isinstance(edit.new, Turn):
            return
        for neighbour in known[max(edit.at - 1, 0) : edit.at + 1]:
            if neighbour.origin not in self._standing:
                raise Clash(_name_in_the_sheet(edit.new))
        for following in known[edit.at : edit.at + 1]:
            if following.is_by_hand:
                raise Clash(name_of(self.game, self._standing[following.origin]))

    def _seq_from(self, known: Sequence[_Known], index: int) -> int | None:
        """Returns the `seq` of the first known event from that index on that still stands."""
        later = (self._standing.get(each.origin) for each in known[index:])
        return next((event.seq for event in later if event), None)


def _edits(old: Sequence[Entry], new: Sequence[Entry], events: Sequence[Event]) -> Iterator[_Edit]:
    """Yields the fewest changes that turn the old entries into the new, which are those events.

    Of equally few it takes those that move nothing.
    """
    pairs = enumerate(zip(old, new, strict=False))
    in_place = [_Edit(at, True, events[at]) for at, (was, now) in pairs if was != now]
    in_place += (_Edit(at, True, None) for at in range(len(new), len(old)))
    in_place += (_Edit(len(old), False, event) for event in events[len(old) :])
    fewest = Levenshtein.editops(old, new)
    if len(in_place) <= len(fewest):
        yield from in_place
        return
    for edit in fewest:
        event = None if edit.tag == "delete" else events[edit.dest_pos]
        yield _Edit(edit.src_pos, edit.tag != "insert", event)


def _distance(known: Sequence[_Known], entries: Sequence[Entry]) -> int:
    return Levenshtein.distance([each.entry for each in known], entries)


def _bare(turn: Turn) -> Event:
    """Returns a roll with only its player and pips, or a skipped turn without its reason."""
    if isinstance(turn, Rolled):
        return Rolled(player=turn.player, pips=turn.pips)
    return replace(turn, reason=None)


def _name_in_the_sheet(event: Event) -> Message:
    return Message("versions.import.row", row=(event.meta or {}).get(SHEET_ROW))
