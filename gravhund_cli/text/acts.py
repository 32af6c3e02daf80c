"""What a mend, an undo or another change did, in the words that every front end uses for it."""

from collections.abc import Iterator, Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Remedy
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.game.acts import IMPORT, INSERT, REDO, REMOVE, UNDO
from gravhund_cli.game.changes import differences, setup_changes
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import is_restated
from gravhund_cli.game.revisions import MENDS, Change, MovedPaw
from gravhund_cli.log.events import Corrected, Event, FieldSeen, GameEnded, Rolled
from gravhund_cli.recording.event_words import name_of, reworded, roll_message
from gravhund_cli.text.events import describe_event
from gravhund_cli.text.voice import Voice

MOST_LISTED = 12
MOST_PAWS_LISTED = 4


def describe_change(voice: Voice, change: Change) -> list[str]:
    """Returns sentences on what a change did, which paw prints it moved, and what it dropped."""
    before = voice.about(voice.log, change.before)
    if change.act.kind == UNDO:
        return list(_undo(before, change))
    if change.act.kind == REDO:
        return list(_redo(voice.about(voice.log, change.after), change))
    said = list(_what_was_done(voice, change))
    asking = (*change.act.events[:1], *change.act.own[:1])  # a moved roll's is on its undos
    reason = next(filter(None, (getattr(event, "reason", None) for event in asking)), None)
    if reason and said and change.act.kind in MENDS:
        said[-1] = voice.say("events.with_reason", said=said[-1], reason=reason)
    return [*said, *moved_paws(voice, change), *_left_out(before, change)]


def marked_change(voice: Voice, change: Change) -> list[str]:
    """Returns the change's lines, with when it was made and what it did to the result."""
    was, now = change.winners
    marks = {
        "acts.marks.after_the_win": change.is_after_the_win,
        "acts.marks.later_day": change.is_on_a_later_day,
        "acts.marks.moved": change.moved_a_dog,
        "acts.marks.other_winner": was and now and was != now,
        "acts.marks.no_winner": was and not now,
        "acts.marks.new_winner": now and not was,
    }
    true = [Message(key, was=was, now=now) for key, holds in marks.items() if holds]
    said = describe_change(voice, change)
    if true:
        said.append(voice.say("acts.marked", marks=true))
    return [" ".join(said)] if true and len(said) == 2 else said


def when_made(changes: Sequence[Change]) -> Message:
    """Returns whether the changes were made during the game, after its end, or both."""
    late = [change.is_after_the_end for change in changes]
    if all(late):
        return Message("acts.when.afterwards")
    return Message("acts.when.both" if any(late) else "acts.when.on_the_way")


def moved_paws(voice: Voice, change: Change) -> Iterator[str]:
    """Yields a sentence for each paw print that a mend moved, and for each that it lost."""
    if change.act.kind not in MENDS:
        return
    for more, paws in (
        ("acts.paws.more_moved", [paw for paw in change.moved_paws if paw.now]),
        ("acts.paws.more_gone", [paw for paw in change.moved_paws if not paw.now]),
    ):
        for paw in paws[:MOST_PAWS_LISTED]:
            what = "blank" if paw.was.paw == BLANK else "print"
            key = f"acts.paws.{what}.{_fate_of(paw, change.after)}"
            yield voice.say(key, was=paw.was, now=paw.now)
        if len(paws) > MOST_PAWS_LISTED:
            yield voice.say(more, n=len(paws) - MOST_PAWS_LISTED)


def _fate_of(paw: MovedPaw, game: Game) -> str:
    """Returns the last part of the key that says what became of a paw print."""
    if paw.now:
        return "along" if paw.was.lane == paw.now.lane else "across"
    board = game.rules.board
    return "gone" if paw.was.lane in board.lanes and board.has(paw.was.field) else "no_field"


def rolls_as_typed(voice: Voice, rolls: Sequence[Rolled], most: int | None = None) -> list[str]:
    """Returns each roll as it would be typed at the table, and an ellipsis for any past `most`."""
    typed = [
        voice.typed(Remedy("roll", pips=(r.pips,), player=r.player, paw=r.paw, landed=r.landed))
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
        yield about_a_roll(after, "acts.inserted", change.after, number)
    elif act.kind == REMOVE:
        for roll in [event for event in change.dropped if isinstance(event, Rolled)][:1]:
            number = change.before.history.roll_numbers[roll.seq]
            yield about_a_roll(before, "acts.removed", change.before, number)
    elif act.kind == "setup_corrected":
        changes = list(setup_changes(change.before, change.after))
        yield from map(after.tell, changes or [Message("acts.setup")])
    elif isinstance(own[0], Corrected):
        number = change.after.history.roll_numbers[own[0].target]
        now = change.after.standing_roll(number)
        yield corrected_roll(after, change.before, number, change.after, now)
    elif isinstance(own[0], FieldSeen):
        yield from _looks(after, change, [event for event in own if isinstance(event, FieldSeen)])
    elif isinstance(own[0], GameEnded) and own[0].winner and change.is_a_wrong_claim:
        yield after.say("acts.wrong_claim", claimed=own[0].winner)
    else:
        yield from (describe_event(after, change.after, e) for e in own if e.type == own[0].type)


def about_a_roll(voice: Voice, key: str, game: Game, number: int) -> str:
    """Returns the sentence for a key, about the roll that has that number in that game."""
    roll = game.standing_roll(number)
    voice = voice.about(voice.log, game).during(roll.seq)
    return voice.say(key, roll=number, event=roll, rolled=roll_message(roll, as_face=True))


def corrected_roll(voice: Voice, before: Game, then: int, after: Game, now: Rolled) -> str:
    """Says how a roll was corrected, by its number and player afterwards. `then` was its number."""
    was, number = before.standing_roll(then), after.history.roll_numbers[now.seq]
    if is_restated(was, now):
        return about_a_roll(voice, "acts.corrected.restated", after, number)
    voice = voice.during(now.seq)
    if was.pips != now.pips and now.paw in (None, was.paw):
        step = before.played_rolls.get(then)
        if step and now.landed == step.arrival.after.front:
            return voice.say("acts.corrected.stays", roll=number, was=was, now=now)
        if was.landed == now.landed:
            return voice.say("acts.corrected.pips", roll=number, was=was, now=now)
    old, new = (roll_message(roll, as_face=True) for roll in (was, now))
    return voice.say("acts.corrected.other", roll=number, player=now.player, was=old, now=new)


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
    """Yields sentences on the events that a change dropped, such as a check of the board."""
    before = change.before
    lost = [] if change.act.kind == IMPORT else _worth_telling(before, change.dropped)
    if change.act.kind == REMOVE:
        lost = lost[1:]
    for event in lost[:MOST_PAWS_LISTED]:
        yield voice.during(event.seq).say("acts.left_out", what=name_of(before, event))
    if len(lost) > MOST_PAWS_LISTED:
        yield voice.say("acts.more_left_out", n=len(lost) - MOST_PAWS_LISTED)


def _worth_telling(game: Game, events: Sequence[Event]) -> list[Event]:
    """Returns the events but for corrections, and claims written only because the game ended."""
    followed = _claims_that_followed(game)
    return [e for e in events if not isinstance(e, Corrected) and e.seq not in followed]


def _claims_that_followed(game: Game) -> set[int]:
    """Returns the `seq` of each claim that was only written because the game had ended."""
    claims = (step for step in game.steps if isinstance(step.event, GameEnded))
    return {step.event.seq for step in claims if step.before.is_over}


def _undo(voice: Voice, change: Change) -> Iterator[str]:
    before, undone = change.before, change.undone_mend
    if undone:
        yield from _undone_mend(voice, change, Change.of(change.game, undone))
        return
    numbers = before.history.roll_numbers
    rolls = [event for event in change.dropped if isinstance(event, Rolled)]
    gone = {roll.seq for roll in rolls}
    followed = _claims_that_followed(before) if rolls else set()
    for event in reversed(change.dropped):
        if event.seq in gone | followed or (isinstance(event, Corrected) and event.target in gone):
            continue
        yield voice.during(event.seq).say("acts.undone", what=name_of(before, event))
    if len(rolls) > 1:
        typed = rolls_as_typed(voice, rolls)
        yield voice.say("acts.undone_rolls", first=numbers[rolls[0].seq], rolls=typed)
    elif rolls:
        yield about_a_roll(voice, "acts.undone_roll", before, numbers[rolls[0].seq])


def _redo(voice: Voice, change: Change) -> Iterator[str]:
    """Yields what stands again, now that an undo is taken back."""
    game, after = change.game, change.after
    undone = Change.of(game, game.acts.containing(change.act.undoes or 0)).undone_mend
    if undone:
        yield voice.say("acts.redone_mend", said=describe_change(voice, Change.of(game, undone)))
        return
    origin, stood = after.acts.origin, change.before.acts.standing
    back = [event for event in after.history.standing if origin(event.seq) not in stood]
    rolls = [event for event in back if isinstance(event, Rolled)]
    if rolls:
        first = after.history.roll_numbers[rolls[0].seq]
        if len(rolls) == 1:
            yield about_a_roll(voice, "acts.redone_roll", after, first)
        else:
            yield voice.say("acts.redone_rolls", first=first, rolls=rolls_as_typed(voice, rolls))
    for event in _worth_telling(after, back) if rolls else back:
        if not isinstance(event, Rolled):
            yield voice.during(event.seq).say("acts.redone", what=name_of(after, event))


def _undone_mend(voice: Voice, undo: Change, mend: Change) -> Iterator[str]:
    """Yields sentences on what an undone mend had changed, and is now as it was before."""
    voice, act = voice.about(voice.log, undo.after), mend.act
    if act.kind == IMPORT:
        yield voice.say("acts.again.import")
        yield from map(voice.tell, differences(undo.before, undo.after))
    elif act.kind == "setup_corrected":
        again = [reworded("acts.again", each) for each in setup_changes(undo.before, undo.after)]
        for message in again or [Message("acts.again.setup")]:
            yield voice.say("acts.undone_mend", said=message)
    else:
        game = undo.before if act.kind == INSERT else undo.after
        number = _number_of_mended_roll(mend, game)
        if number is None:
            yield voice.say("acts.again.rest")
        else:
            yield about_a_roll(voice, f"acts.again.{act.kind}", game, number)


def _number_of_mended_roll(mend: Change, game: Game) -> int | None:
    """Returns the number in that game of the roll that a mend put in, took out or corrected."""
    origin = mend.game.acts.origin
    about = mend.dropped if mend.act.kind == REMOVE else mend.act.own
    seqs = [origin(event.target if isinstance(event, Corrected) else event.seq) for event in about]
    numbers = {origin(seq): number for seq, number in game.history.roll_numbers.items()}
    return numbers.get(seqs[0]) if seqs else None
