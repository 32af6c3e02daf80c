"""What was corrected in a game, for a page or a story that may be passed on.

It tells the game as it stands: by today's roll numbers and names, and with no withdrawn text.
`text/acts.py` tells each change as it was made.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gravhund_cli.audit.win_marks import former_winner
from gravhund_cli.base.messages import Message
from gravhund_cli.game.acts import IMPORT, INSERT, REMOVE, UNDO
from gravhund_cli.game.changes import same_players, setup_changes
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import is_restated
from gravhund_cli.game.revisions import MENDS, Change, Changes
from gravhund_cli.log.events import Corrected, Event, FieldSeen, GameEnded, Rolled, Ruled
from gravhund_cli.text.acts import about_a_roll, corrected_roll, moved_paws
from gravhund_cli.text.events import describe_event
from gravhund_cli.text.voice import Voice

_MOST_FACES = 12
_TOLD_WITHOUT_THE_PAST = ("name", "age", "no_age", "removed", "first", "rule")
"""The changes to a set-up whose usual words say what it was before."""


class Correction(NamedTuple):
    """One change in words, and the `seq` today of the roll at which it belongs."""

    seq: int
    is_an_undo: bool
    text: str


def corrections(voice: Voice, game: Game, changes: Changes) -> Iterator[Correction]:
    """Yields what each change that stands did to the rolls, the set-up and the race."""
    told: set[str] = set()
    for change in _standing(changes):
        if change.act.kind == "ruled" and not change.touched_the_result:
            continue  # the story tells it
        said = list(_what_was_done(voice, game, change, changes))
        if change.act.kind == "setup_corrected":  # each is told against today's set-up
            said = [sentence for sentence in said if sentence not in told]
            told.update(said)
        if effects := list(_what_it_did(voice, game, change, changes)):
            said = [*(said or [voice.say("corrections.gone_since")]), *effects]
        if said:
            yield Correction(change.seq_now, change.act.kind == UNDO, " ".join(said))


def in_a_story(voice: Voice, game: Game, changes: Changes) -> list[str]:
    """Returns a paragraph that says that corrections changed the race, or none if they did not."""
    if loser := former_winner(game, changes):
        return [f"{voice.say('corrections.in_a_story')} {_had_won(voice, game, loser)}"]
    has_changed = any(c.act.kind in MENDS and c.moved_a_dog for c in _standing(changes))
    return [voice.say("corrections.in_a_story")] if has_changed else []


def _standing(changes: Changes) -> Iterator[Change]:
    """Yields the changes made since play began, but for a mend and its undo, which cancel out."""
    for change in changes.found:
        if not (change.is_before_play or change.undone_mend or changes.is_undone(change)):
            yield change


def _what_was_done(voice: Voice, game: Game, change: Change, changes: Changes) -> Iterator[str]:
    kind = change.act.kind
    if kind in (UNDO, REMOVE):
        yield from _taken_out(voice, game, change)
    if kind == IMPORT:
        yield voice.say("versions.import.done")
    if kind == "setup_corrected":
        yield from _setup(voice, game, change)
    if kind == "game_ended":
        claim = change.act.own[0]
        name = change.after.names.get(getattr(claim, "winner", None) or "", "")
        if (name := changes.todays_name(name, change)) in game.names.values():
            yield voice.say("corrections.wrong_claim", name=name)
    for event in change.act.own:
        yield from _written(voice, game, change, event)
    yield from moved_paws(voice, change)


def _written(voice: Voice, game: Game, change: Change, event: Event) -> Iterator[str]:
    """Yields a sentence for an event that the change wrote, if what it is about still stands."""
    about = event.target if isinstance(event, Corrected) else event.seq
    now = game.acts.standing.get(game.acts.origin(about))
    said = None
    if isinstance(now, Ruled | FieldSeen):
        yield describe_event(voice, game, now)
    elif isinstance(now, Rolled) and change.act.kind == INSERT:
        said = about_a_roll(voice, "acts.inserted", game, game.history.roll_numbers[now.seq])
    elif isinstance(now, Rolled) and isinstance(event, Corrected):
        then = change.before.history.roll_numbers.get(event.target)
        if then and not is_restated(change.before.standing_roll(then), now):
            said = corrected_roll(voice, change.before, then, game, now)
    if said:
        reason = _standing_reason(game, change, event)
        yield voice.say("events.with_reason", said=said, reason=reason) if reason else said


def _standing_reason(game: Game, change: Change, event: Event) -> str | None:
    """Returns the reason given for mending a roll, or None if it was corrected again later."""
    origin = game.acts.origin
    roll = origin(event.target if isinstance(event, Corrected) else event.seq)
    later = game.history.events[change.act.last :]
    if any(isinstance(each, Corrected) and origin(each.target) == roll for each in later):
        return None
    asking = (*change.act.events[:1], event)  # an inserted roll's is on its undos
    return next(filter(None, (getattr(each, "reason", None) for each in asking)), None)


def _taken_out(voice: Voice, game: Game, change: Change) -> Iterator[str]:
    """Says which pips an undo or a removal took out and where. Other events are only counted."""
    roll = min(game.history.roll_numbers.get(change.seq_now, 0), game.latest_roll)
    where = Message("corrections.after_roll" if roll else "corrections.at_the_start", roll=roll)
    faces = [event.pips for event in change.dropped if isinstance(event, Rolled)]
    if faces and change.act.kind == REMOVE:
        yield voice.say("corrections.removed", where=where, pips=faces[0])
        return
    if len(faces) == 1:
        yield voice.say("corrections.undone_roll", where=where, pips=faces[0])
    elif faces:
        listed = [*faces[:_MOST_FACES], *(["…"] if faces[_MOST_FACES:] else [])]
        yield voice.say("corrections.undone_rolls", where=where, n=len(faces), faces=listed)
    with_a_roll = (Rolled, Corrected, GameEnded) if faces else ()
    others = Counter(event.type for event in change.dropped if not isinstance(event, with_a_roll))
    if others:
        things = [Message(f"events.count.{kind}", n=n) for kind, n in others.items()]
        yield voice.say("corrections.undone", where=where, things=things)


def _setup(voice: Voice, game: Game, change: Change) -> Iterator[str]:
    """Yields how today's set-up differs from the one that the change replaced."""
    keys_then = {message.key for message in setup_changes(change.before, change.after)}
    said = []
    for message in setup_changes(_at_the_start(change.before), _at_the_start(game)):
        what = message.key.rpartition(".")[2]
        if message.key not in keys_then:
            continue  # a later change did it
        if what in _TOLD_WITHOUT_THE_PAST:
            message = Message(f"corrections.setup.{what}", **message.values)
        said.append(voice.during(0).tell(message))
    if not said and change.renamed:  # of somebody who joined
        said.append(voice.say("corrections.setup.name"))
    if said:
        yield voice.say("corrections.setup.heading", said=list(dict.fromkeys(said)))


def _at_the_start(game: Game) -> Game:
    return replace(game, steps=[])


def _what_it_did(voice: Voice, game: Game, change: Change, changes: Changes) -> Iterator[str]:
    """Yields whose dogs a mend moved, and who had won before the change."""
    before, after = change.before, change.after
    moved = [
        changes.todays_name(was.name, change)
        for was, now in same_players(before.players, after.players)
        if before.dogs[was.colour] != after.dogs[now.colour]
    ]
    names = [name for name in game.names.values() if name in moved]
    if names and change.act.kind != UNDO:
        yield voice.say("corrections.moved", names=names)
    was, now = changes.winners_by_todays_names(change)
    if was and was not in (now, game.names.get(game.winner or "")):
        yield _had_won(voice, game, was)


def _had_won(voice: Voice, game: Game, name: str) -> str:
    """Says who had won before, without naming somebody who is no longer in the game."""
    key = "corrections.had_won" if name in game.names.values() else "corrections.another_had_won"
    return voice.say(key, name=name)
