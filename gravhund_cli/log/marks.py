"""The keys in `meta` that say which events were written for one act, and what each is a copy of.

An act is one thing that the table did. Most take one event, and need no mark.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gravhund_cli.log.events import Event, Voided

_ACT, _SEQS, _UNDOES, _WAS = "act", "seqs", "undoes", "was"
_REWRITE = "rewrite"
"""Earlier releases put only this on a mend's first undo: how many events the mend wrote."""
_OUR_KEYS = (_ACT, _SEQS, _UNDOES, _WAS, _REWRITE)
_SEQ = re.compile("[0-9]{1,7}")


class Mark(NamedTuple):
    """What the first event of an act says of it."""

    asked: str | None
    """What was asked for, such as `insert`. None for a mend by an earlier release."""
    last: int
    """The `seq` of its last event."""
    undoes: int | None = None
    """For an undo, the `seq` at which the act that it took back begins."""


def mark_on(event: Event) -> Mark | None:
    """Returns the mark of the act that begins with this event, if it has one."""
    if not event.meta:
        return None
    first, _, last = event.meta.get(_SEQS, "").partition("-")
    # An earlier release copies `meta` along with an event, so a mark must name its own line.
    if _ACT in event.meta and first == str(event.seq) and _SEQ.fullmatch(last):
        return Mark(event.meta[_ACT], max(int(last), event.seq), _earlier_seq(event, _UNDOES))
    count = event.meta.get(_REWRITE, "")
    if isinstance(event, Voided) and _SEQ.fullmatch(count):
        return Mark(None, event.seq + max(int(count) - 1, 0))
    return None


def copied_from(event: Event) -> int | None:
    """Returns the `seq` of the event that this one writes again, if it says so."""
    return _earlier_seq(event, _WAS) if event.meta else None


def _earlier_seq(event: Event, key: str) -> int | None:
    text = (event.meta or {}).get(key, "")
    return int(text) if _SEQ.fullmatch(text) and 0 < int(text) < event.seq else None


def as_one_act(
    events: Sequence[Event], asked: str, first_seq: int, undoes: int | None = None
) -> list[Event]:
    """Returns the events with a mark on the first, for writing from `first_seq` on."""
    first, *rest = events
    mark = {_ACT: asked, _SEQS: f"{first_seq}-{first_seq + len(rest)}"}
    if undoes:
        mark[_UNDOES] = str(undoes)
    return [replace(first, meta={**(first.meta or {}), **mark}), *rest]


def as_a_copy(event: Event) -> Event:
    """Returns the event to write again, with its old `seq` in `meta` and no mark of its old act."""
    meta = {key: value for key, value in (event.meta or {}).items() if key not in _OUR_KEYS}
    return replace(event, meta=meta | {_WAS: str(event.seq)})


def unfinished_act(events: Sequence[Event]) -> int | None:
    """Returns the `seq` at which the log's last act begins, if some of its events are missing.

    The events of an act share their time. One with another time was written afterwards, by a
    program that knows no marks, and was confirmed.
    """
    for event in reversed(events):
        if event.at != events[-1].at or event.seq == 0:
            break
        if mark := mark_on(event):
            return event.seq if mark.last > events[-1].seq else None
    return None
