"""Which rolls saw which fields, and what correcting a roll means for its paw print."""

from math import inf
from typing import NamedTuple

from gravhund_cli.engine.board import UNKNOWN, fields_of
from gravhund_cli.engine.roll import arrive
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import FieldSeen, Rolled


def paw_to_keep(game: Game, number: int, pips: int, landed: int | None = None) -> str | None:
    """Returns the paw print that a roll keeps when corrected, or None. It is kept if its field
    was unknown, and the field that it now lands on is unknown or has the same paw print."""
    if number not in game.played_rolls:
        return None
    step = game.roll(number)
    lane, paw, was = step.rolled.player, step.rolled.paw, step.arrival.after.front
    now = arrive(step.rules, step.before, lane, pips, landed).after.front
    still_fits = was_unknown(game, step, now) or step.rules.board.paw(lane, now) == paw
    return paw if was_unknown(game, step, was) and still_fits else None


def was_unknown(game: Game, step: Step, field: int) -> bool:
    """Whether that field of the roller's lane was unknown as the die was cast."""
    lane, seq = step.rolled.player, step.event.seq
    earlier = [s.rules for s in game.steps if s.event.seq < seq] or [game.setup.rules]
    looked_at = any(
        isinstance(look, FieldSeen) and (look.lane, look.field) == (lane, field)
        for look in game.history.amendments
        if look.since <= seq
    )
    return earlier[-1].board.paw(lane, field) == UNKNOWN and not looked_at


def landings_on(game: Game, look: FieldSeen) -> list[Step]:
    """Returns the rolls that ended on the field that a look is about."""
    moves = (step for step in game.rolls if step.arrival.is_move)
    return [s for s in moves if (s.arrival.dog, s.arrival.after.front) == (look.lane, look.field)]


def landings_misread(game: Game, look: FieldSeen) -> list[Step]:
    """Returns the rolls that ended on the look's field with another paw print than it names."""
    return [
        step
        for step in landings_on(game, look)
        if (step.rolled.paw or step.rules.board.paw(look.lane, look.field)) != look.paw
    ]


class Sighting(NamedTuple):
    """A paw print that the players reported, with its lane and field."""

    lane: str
    field: int
    paw: str
    roll: int
    """The number of the roll that it was seen at or, for a look, of the latest before it."""

    @property
    def place(self) -> tuple[str, int]:
        return self.lane, self.field


def sighting_in(step: Step) -> Sighting | None:
    """Returns the paw print reported by a `FieldSeen`, or by a roll that moved its dog, or None."""
    event = step.event
    if isinstance(event, FieldSeen):
        return Sighting(event.lane, event.field, event.paw, step.roll)
    if isinstance(event, Rolled) and event.paw and step.arrival.is_move:
        return Sighting(event.player, step.arrival.after.front, event.paw, step.roll)
    return None


def lessons(game: Game) -> dict[int, Sighting]:
    """Returns, by `seq`, each look and each roll's paw print that taught the game a field.

    A roll that only saw what was known, as from an earlier game, is none of them.
    """
    known = {
        (lane, field): 0 for lane, field, paw in fields_of(game.setup.rules.board) if paw != UNKNOWN
    }
    for look in game.history.amendments:
        if isinstance(look, FieldSeen):
            known.setdefault((look.lane, look.field), look.since)
    found = {}
    for step in game.steps:
        seen, seq = sighting_in(step), step.event.seq
        if seen and isinstance(step.event, FieldSeen):
            found[seq] = seen
        elif seen and game.rules.board.has(seen.field) and known.get(seen.place, inf) > seq:
            found[seq], known[seen.place] = seen, seq
    return found
