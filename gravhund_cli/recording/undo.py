"""`undo` and `redo`. They delete nothing, but append events that take earlier ones back."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Annotated

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.remedies import Run
from gravhund_cli.game.acts import REDO, UNDO, Act, Acts
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import History, resolve_history
from gravhund_cli.log.events import (
    Corrected,
    Event,
    FieldSeen,
    Revision,
    Rolled,
    Ruled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.log.marks import as_a_copy, as_one_act
from gravhund_cli.recording.action import Action, Asked, Offer
from gravhund_cli.recording.claims import closing_claims
from gravhund_cli.versions.rewrite import Rewrite, Script, script_of, without


@dataclass(kw_only=True)
class Undo(Action):
    """Take back the latest thing done, or earlier ones.

    Nothing is deleted: the undo is a new line, and `redo` puts things back. --to keeps what was
    said of the fields, and prints what it takes back as commands to edit.
    """

    offer = Offer(
        "Put a mistake right",
        examples=("undo spil.jsonl", "undo spil.jsonl --to 11"),
        phrases=("(?:fortryd|undo)(?: (?:til|to) {to}| (?:linje|line) {line})?",),
        menu=None,
    )

    to: Annotated[int | None, Asked("number", "ROLL", "Take back all from the next roll on.")] = (
        None
    )
    line: Annotated[int | None, Asked("number", "N", "Take back the event on that line.")] = None

    def __post_init__(self) -> None:
        if self.to is not None and self.line is not None:
            raise WrongUsage("arguments.only_one_of", flags=["--to", "--line"])

    def plan(self, game: Game) -> list[Event]:
        if self.to is not None:
            events = _undo_to(game, self.to)
        elif self.line is not None:
            events = _undo_line(game, self.line)
        else:
            standing = (act for act in reversed(game.acts.all) if game.acts.stands(act))
            events = next(filter(None, (_undo_act(game, act) for act in standing)), [])
        if not events:
            raise Refusal("refusals.nothing_to_undo")
        return events


@dataclass
class Redo(Action):
    """Put back what the latest undo took.

    Any undos, followed by as many redos, give the game as it was. Once something new is written,
    there is nothing to redo.
    """

    offer = Offer(
        "Put a mistake right",
        examples=("redo spil.jsonl",),
        phrases=("(?:gør|goer|gor)(?: det)? om|redo",),
        menu=None,
    )

    def plan(self, game: Game) -> list[Event]:
        undo, history = game.acts.to_redo, game.history
        if undo is None:
            raise Refusal("refusals.nothing_to_redo")
        then = resolve_history(history.first_setup, history.events[: undo.first - 1])
        events = [*_back_to(game, script_of(then)), *_setups_back_to(game, then)]
        if not events:  # the undo took only what no longer counted
            raise Refusal("refusals.nothing_to_redo")
        return as_one_act(events, REDO, history.next_seq, undo.first)


def _back_to(game: Game, script: Script) -> list[Event]:
    """Returns the events that make an earlier script stand again."""
    acts = game.acts
    same = map(eq, _by_origin(acts, script), _by_origin(acts, script_of(game.history)))
    return Rewrite(game, script, kept=len(list(takewhile(bool, same)))).events


def _setups_back_to(game: Game, then: History) -> list[Event]:
    """Returns the events that make just those corrections of the set-up stand that stood then."""
    was, now = (
        [e for e in h.standing if isinstance(e, SetupCorrected)] for h in (then, game.history)
    )
    origin = game.acts.origin
    same = (origin(old.seq) == origin(new.seq) for old, new in zip(was, now, strict=False))
    kept = len(list(takewhile(bool, same)))
    return [*_voiding(now[kept:]), *map(as_a_copy, was[kept:])]


def _undo_act(game: Game, act: Act) -> list[Event]:
    """Returns the events that give the game as it was before an act. No later one may stand."""
    acts = game.acts
    added = [event for origin, event in acts.standing.items() if origin >= act.first]
    if not act.voided:
        return _voiding(added)
    events = _back_to(game, _script_before(acts, act))
    events += _voiding(event for event in added if isinstance(event, SetupCorrected))
    return as_one_act(events, UNDO, game.history.next_seq, act.first) if events else []


def _script_before(acts: Acts, act: Act) -> Script:
    """Returns the events in force before the act, less those since undone by `--to` or `--line`."""
    history = acts.history
    script = script_of(resolve_history(history.first_setup, history.events[: act.first - 1]))
    dropped = {event.seq for event in acts.dropped_by(act)}
    gone, follows_a_kept_roll = set(), True
    for event in script:
        if event.seq in dropped:
            is_kept = follows_a_kept_roll
        else:
            is_kept = acts.origin(event.seq) in acts.standing
        if isinstance(event, Rolled):
            follows_a_kept_roll = is_kept
        if not is_kept:
            gone.add(event.seq)
    return without(script, gone)


def _by_origin(acts: Acts, script: Script) -> Iterable[Event]:
    """Yields the events without time, hash and new numbering, so a copy equals its original."""
    for event in script:
        bare = replace(event, seq=acts.origin(event.seq), at=None, meta=None, hash=None)
        if isinstance(bare, Corrected):
            yield replace(bare, target=acts.origin(bare.target))
        elif isinstance(bare, Ruled | FieldSeen):
            yield replace(bare, since=bisect_left(script, bare.since, key=lambda e: e.seq))
        else:
            yield bare


def _undo_line(game: Game, line: int) -> list[Event]:
    lines = game.log.lines
    if line not in lines:
        audit = Run("narrate", "--style", "audit")
        raise WrongUsage("usage.no_such_line", line=line, last=lines[-1], audit=audit)
    event = next((event for event in game.history.standing if lines[event.seq] == line), None)
    if event is None:
        if line == lines[0]:
            raise Refusal("refusals.undo_header", line=line, mend=Run("mend", "--help"))
        raise Refusal("refusals.not_standing", line=line)
    seqs = {each.seq for each in _with_its_partner(game, event)}
    return _voiding(
        each
        for each in game.history.standing
        if each.seq in seqs or (isinstance(each, Corrected) and each.target in seqs)
    )


def _undo_to(game: Game, roll: int) -> list[Event]:
    """Returns the undos of all from the next roll on.

    What was said of the fields and the set-up stays, and so does what is about the earlier rolls.
    """
    if roll:
        game.standing_roll(roll)  # it raises if there is none
    if roll + 1 == game.next_roll:
        return []
    first = game.standing_roll(roll + 1).seq
    if roll + 1 in game.played_rolls and game.roll(roll + 1).table_rule:
        first = game.through(first - 1).steps[-1].event.seq  # the use that changed it goes too
    claims = closing_claims(game) if game.ending and game.ending.event.seq < first else []

    def stays(event: Event) -> bool:
        if isinstance(event, Corrected):
            return event.target < first
        if isinstance(event, Ruled):
            return event.since < first
        return event.seq < first or isinstance(event, SetupCorrected | FieldSeen) or event in claims

    return _voiding(event for event in game.history.standing if not stays(event))


def _with_its_partner(game: Game, event: Event) -> list[Event]:
    """Returns the event, or the winning event and its claim together if it is one of the two."""
    claims = closing_claims(game)
    if not (game.winner and claims and game.ending and game.ending.event is not claims[0]):
        return [event]
    standing = game.history.standing
    cause = standing[standing.index(claims[0]) - 1]
    is_the_cause = isinstance(cause, Revision) or cause is game.ending.event
    return [cause, claims[0]] if is_the_cause and event in (cause, claims[0]) else [event]


def _voiding(events: Iterable[Event]) -> list[Event]:
    """Returns a `Voided` for each of the events, the latest first."""
    return [Voided(target=event.seq) for event in reversed(list(events))]
