"""What a mend, an undo or another change did, in the words that every front end uses for it."""

from collections.abc import Iterator, Sequence

from gravhund_cli.base import intents
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.acts import IMPORT, INSERT, REMOVE, UNDO
from gravhund_cli.game.changes import differences, setup_changes
from gravhund_cli.game.revisions import MENDS, Change
from gravhund_cli.log.events import Corrected, Event, FieldSeen, GameEnded, Rolled
from gravhund_cli.text.events import describe_event, roll_message
from gravhund_cli.text.voice import Voice

MOST_LISTED = 12
MOST_PAWS_LISTED = 4


def describe_change(voice: Voice, change: Change, *, paws_first: bool = False) -> list[str]:
    """Returns the sentences that say what was done, from what, and what gave way to it."""
    before = voice.about(voice.log, change.before)
    if change.act.kind == UNDO:
        return list(_undo(before, change))
    said = list(_what_was_done(voice, change))
    asking = (*change.act.events[:1], *change.act.own[:1])  # a moved roll's is on its undos
    reason = next(filter(None, (getattr(event, "reason", None) for event in asking)), None)
    if reason and said and change.act.kind in MENDS:
        said[-1] = voice.say("events.with_reason", said=said[-1], reason=reason)
    paws = list(_moved_paws(voice, change))
    said = paws + said if paws_first else said + paws
    return [*said, *_left_out(before, change)]


def marked_change(voice: Voice, change: Change) -> str:
    """Returns the change in one line, with when it was made and what it did to the result."""
    was, now = change.winners
    marks = {
        "after_the_win": change.is_after_the_win,
        "later_day": change.is_on_a_later_day,
        "moved": change.moved_a_dog,
        "other_winner": was and now and was != now,
        "no_winner": was and not now,
        "new_winner": now and not was,
    }
    true = [Message(f"acts.marks.{key}", was=was, now=now) for key, holds in marks.items() if holds]
    said = " ".join(describe_change(voice, change))
    return voice.say("acts.marked", said=said, marks=true) if true else said


def _moved_paws(voice: Voice, change: Change) -> Iterator[str]:
    """Yields a sentence for the paw prints that a mend moved, and one for those that it lost."""
    if change.act.kind not in MENDS:
        return
    for kind, paws in (
        ("follow", [paw for paw in change.moved_paws if paw.now]),
        ("gone", [paw for paw in change.moved_paws if not paw.now]),
    ):
        each = [
            Message(_paw_key(was.lane, now and now.lane), was=was, now=now)
            for was, now in paws[:MOST_PAWS_LISTED]
        ]
        if len(paws) > len(each):
            each.append(Message("acts.paws.more", n=len(paws) - len(each)))
        if each:
            yield voice.say(f"acts.paws.{kind}", paws=each)


def _paw_key(lane: str, new_lane: str | None) -> str:
    if new_lane is None:
        return "acts.paws.one"
    return "acts.paws.along" if lane == new_lane else "acts.paws.across"


def rolls_as_typed(voice: Voice, rolls: Sequence[Rolled], most: int | None = None) -> list[str]:
    """Returns each roll as it would be typed at the table, and an ellipsis for any past `most`."""
    typed = [
        voice.typed(intents.Roll((r.pips,), player=r.player, paw=r.paw, landed=r.landed))
        for r in rolls[:most]
    ]
    return [*typed, "…"] if len(rolls) > len(typed) else typed


def _what_was_done(voice: Voice, change: Change) -> Iterator[str]:
    before, after = (voice.about(voice.log, game) for game in (change.before, change.after))
    act, own = change.act, change.act.own
    if act.kind == IMPORT:
        yield after.say("versions.import.done")
        yield from map(after.tell, differences(change.before, change.after))
    elif act.kind == INSERT:
        number = change.after.history.roll_numbers[own[0].seq]
        said = describe_event(after.during(own[0].seq), change.after, own[0])
        yield after.say("acts.inserted", roll=number, said=said)
    elif act.kind == REMOVE:
        for roll in [event for event in change.dropped if isinstance(event, Rolled)][:1]:
            said = describe_event(before.during(roll.seq), change.before, roll)
            number = change.before.history.roll_numbers[roll.seq]
            yield before.say("acts.removed", roll=number, said=said)
    elif act.kind == "setup_corrected":
        changes = list(setup_changes(change.before, change.after))
        yield from map(after.tell, changes or [Message("acts.setup")])
    elif isinstance(own[0], Corrected):
        yield _correction(after, change, own[0])
    elif isinstance(own[0], FieldSeen):
        yield from _looks(after, change, [event for event in own if isinstance(event, FieldSeen)])
    elif isinstance(own[0], GameEnded) and own[0].winner and change.is_a_wrong_claim:
        yield after.say("acts.wrong_claim", claimed=own[0].winner)
    else:
        yield from (describe_event(after, change.after, e) for e in own if e.type == own[0].type)


def _correction(voice: Voice, change: Change, event: Corrected) -> str:
    number = change.after.history.roll_numbers[event.target]
    was, now = change.before.standing_roll(number), change.after.standing_roll(number)
    voice = voice.during(now.seq)
    if was.pips != now.pips and was.landed == now.landed:
        return voice.say("acts.corrected.pips", roll=number, was=was, now=now)
    values = {"player": now.player, "was": roll_message(was), "now": roll_message(now)}
    return voice.say("acts.corrected.other", roll=number, **values)


def _looks(voice: Voice, change: Change, looks: list[FieldSeen]) -> Iterator[str]:
    if len(looks) > 1:
        lanes = list(dict.fromkeys(look.lane for look in looks))
        yield voice.say("written.fields_seen", n=len(looks), lanes=lanes)
    else:
        yield describe_event(voice, change.after, looks[0])
    board = change.before.rules.board
    replaced = [
        Message("acts.field_was", look=look, was=was)
        for look in looks
        if look.lane in board.lanes
        and (was := board.paw(look.lane, look.field)) not in (UNKNOWN, look.paw)
    ]
    yield from map(voice.tell, replaced[:MOST_PAWS_LISTED])


def _left_out(voice: Voice, change: Change) -> Iterator[str]:
    """Yields a sentence for what no longer fitted, such as a check of the board."""
    lost = [] if change.act.kind == IMPORT else _worth_telling(change.dropped)
    if change.act.kind == REMOVE:
        lost = lost[1:]
    said = [describe_event(voice, change.before, event) for event in lost[:MOST_PAWS_LISTED]]
    if len(lost) > len(said):
        said.append(voice.say("acts.more_left_out", n=len(lost) - len(said)))
    if said:
        yield voice.say("acts.left_out", said=said)


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    """Returns the events without corrections, which are told with their rolls, and true wins."""
    return [
        event
        for event in events
        if not isinstance(event, Corrected) and not (isinstance(event, GameEnded) and event.winner)
    ]


def _undo(voice: Voice, change: Change) -> Iterator[str]:
    before, undone = change.before, change.undone_act
    if undone and undone.kind in MENDS:
        mend = Change.of(change.game, undone)
        said = list(_what_was_done(voice, mend))
        yield voice.say("acts.undone_mend", said=said)
        return
    numbers = before.history.roll_numbers
    rolls = [event for event in change.dropped if isinstance(event, Rolled)]
    gone = {roll.seq for roll in rolls}
    for event in reversed(change.dropped):
        if isinstance(event, Rolled) or (isinstance(event, Corrected) and event.target in gone):
            continue
        said = [describe_event(voice.during(event.seq), before, event)]
        yield voice.say("acts.undone", said=said)
    if len(rolls) > 1:
        typed = rolls_as_typed(voice, rolls)
        yield voice.say("acts.undone_rolls", first=numbers[rolls[0].seq], rolls=typed)
    elif rolls:
        said = [describe_event(voice.during(rolls[0].seq), before, rolls[0])]
        yield voice.say("acts.undone_roll", roll=numbers[rolls[0].seq], said=said)
