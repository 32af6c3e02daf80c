"""Which rolls saw which fields, and what correcting a roll means for its paw print."""

from gravhund_cli.engine import play
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import FieldSeen


def paw_to_keep(game: Game, number: int, pips: int, landed: int | None = None) -> str | None:
    """Returns the paw print that a corrected roll keeps: one that named an unknown field, and fits
    the new one."""
    if number not in game.played_rolls:
        return None
    step = game.roll(number)
    lane, paw, was = step.rolled.player, step.rolled.paw, step.arrival.after.front
    now = play.move(step.rules, lane, step.arrival.before, pips, landed).after.front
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
    """Returns the rolls that ended on a look's field, and were played or noted as if it held
    another paw."""
    return [
        step
        for step in landings_on(game, look)
        if (step.rolled.paw or step.rules.board.paw(look.lane, look.field)) != look.paw
    ]
