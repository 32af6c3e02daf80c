"""Which events an undo takes back. It appends to the log, as everything else does."""

from collections.abc import Iterable
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.intents import Run
from gravhund_cli.base.words import parse_number
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import replay
from gravhund_cli.game.rewrite import Rewrite, script_of
from gravhund_cli.log.events import (
    REWRITE_LENGTH,
    Corrected,
    Event,
    FieldSeen,
    GameEnded,
    Revision,
    Ruled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.recording.win_claims import closing_claims


def undo(game: Game, wanted: intents.Undo) -> list[Event]:
    """Returns the events that take back the latest thing done, all after a roll, or one line."""
    if wanted.to is not None:
        return _undo_to(game, wanted.to)
    if wanted.line is not None:
        return _undo_line(game, wanted.line)
    return _undo_rewrite(game) or _voiding(_with_its_partner(game, game.history.standing[-1:]))


def _undo_rewrite(game: Game) -> list[Event]:
    """If the latest thing done was a mend that wrote the rolls again, they go back as they were."""
    events, claims = game.log.events, closing_claims(game) if game.winner else []
    marked = [e for e in events if isinstance(e, Voided) and REWRITE_LENGTH in (e.meta or {})]
    if not marked:
        return []
    start = marked[-1].seq
    last = start + (parse_number((marked[-1].meta or {})[REWRITE_LENGTH]) or 0) - 1
    standing = [event for event in game.history.standing if event not in claims]
    only_claims_follow = all(
        isinstance(events[getattr(event, "target", event.seq)], GameEnded)
        for event in events[last + 1 :]
    )
    if not (only_claims_follow or (standing and standing[-1].seq == last)):
        return []
    before = replay(replace(game.log, events=events[:start]))
    setups = [e for e in standing if isinstance(e, SetupCorrected) and e.seq > start]
    return [*Rewrite(game, script_of(before)).events, *(Voided(target=e.seq) for e in setups)]


def _undo_line(game: Game, line: int) -> list[Event]:
    lines = game.log.lines
    if line not in lines:
        audit = Run("narrate", "--style", "audit")
        raise WrongUsage("usage.no_such_line", line=line, last=lines[-1], audit=audit)
    found = [event for event in game.history.standing if lines[event.seq] == line]
    if not found:
        if line == lines[0]:
            raise Refusal("refusals.undo_header", line=line, mend=Run("mend", "--help"))
        raise Refusal("refusals.not_standing", line=line)
    return _voiding(_with_its_partner(game, found))


def _undo_to(game: Game, roll: int) -> list[Event]:
    """Takes back all after that roll, but for what corrects or covers the rolls that remain."""
    last = game.standing_roll(roll).seq if roll else 0
    claims = closing_claims(game) if game.ending and game.ending.event.seq <= last else []

    def stays(event: Event) -> bool:
        if isinstance(event, Corrected):
            return event.target <= last
        if isinstance(event, Ruled | FieldSeen):
            return event.since <= last
        return event.seq <= last or isinstance(event, SetupCorrected) or event in claims

    return _voiding(event for event in game.history.standing if not stays(event))


def _with_its_partner(game: Game, events: list[Event]) -> list[Event]:
    """A true claim of a win goes together with what brought it about, just before it."""
    standing = game.history.standing
    for claim in closing_claims(game)[:1] if game.winner else ():
        cause = standing[standing.index(claim) - 1]
        is_a_revision = isinstance(cause, Revision)
        is_the_cause = (
            game.ending
            and game.ending.event is not claim
            and (is_a_revision or cause is game.ending.event)
        )
        if is_the_cause and events[0] in (cause, claim):
            return [cause, claim]
    return events


def _voiding(events: Iterable[Event]) -> list[Event]:
    """The latest first, so that each is the latest standing event when its turn comes."""
    undos: list[Event] = [Voided(target=event.seq) for event in events]
    if not undos:
        raise Refusal("refusals.nothing_to_undo")
    return undos[::-1]
