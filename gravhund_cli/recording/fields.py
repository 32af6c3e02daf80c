"""What `field` writes: looks at one field, a stretch of a lane, or the whole board."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.intents import MendField, SeeBoard
from gravhund_cli.base.words import normalise
from gravhund_cli.engine.board import UNKNOWN, fields_of
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player, lane_colour, paw_prints
from gravhund_cli.game.paw_prints import landings_misread
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import Corrected, Event, FieldSeen, Voided

_EVERY_LANE = ("alle", "all")


def lanes_called(word: str, game: Game) -> Sequence[str]:
    """Returns the lane that the word names, or every lane for `alle` and `all`."""
    board = game.rules.board
    if normalise(word) in _EVERY_LANE and not find_player(word, game.names):
        return board.colours
    return [lane_colour(word, board, game.names)]


def see_fields(game: Game, wanted: intents.Field) -> list[Event]:
    """Returns a look for each field that is named, and for `MendField` the corrections that it
    needs."""
    board, lanes = game.rules.board, lanes_called(wanted.lane, game)
    paws = paw_prints(" ".join(wanted.paws or ()), board)
    if set(paws) == {UNKNOWN}:
        raise WrongUsage("usage.paw_must_be_known", colours=board.colours)
    for field in (wanted.field, wanted.field + len(paws) - 1):
        if not board.has(field):
            raise WrongUsage("usage.no_such_field", field=field, length=board.length)
    seen = [(lane, n, paw) for lane in lanes for n, paw in enumerate(paws, wanted.field)]
    is_as_known = len(seen) > 1 and wanted.from_roll is None
    looks = _looks(
        game,
        [at for at in seen if not (is_as_known and board.paw(*at[:2]) == at[2])],
        wanted.from_roll,
    )
    if not (isinstance(wanted, MendField) and wanted.from_roll):
        return [*looks]
    misread = (
        s.rolled
        for look in looks
        for s in landings_misread(game, look)
        if s.event.seq >= look.since
    )
    return [
        *looks,
        *(Corrected(target=r.seq, pips=r.pips, landed=r.landed) for r in misread if r.paw),
    ]


def see_board(game: Game, wanted: SeeBoard) -> list[Event]:
    """Returns a look for each field of the lanes that differs from what is known."""
    known = game.rules.board
    seen = fields_of(replace(known, lanes=wanted.lanes))
    return [
        *_looks(game, [(lane, n, paw) for lane, n, paw in seen if known.paw(lane, n) != paw], None)
    ]


def _looks(game: Game, seen: list[tuple[str, int, str]], from_roll: int | None) -> list[FieldSeen]:
    """Returns a look for each place and paw. It holds from that roll, else from the first at which
    a dog landed there unknown."""
    landings = _first_landings_unknown(game, {(lane, field) for lane, field, _ in seen})
    return [
        FieldSeen(
            lane=lane,
            field=field,
            paw=paw,
            since=seq_of_roll(
                game, landings.get((lane, field)) if from_roll is None else from_roll
            ),
        )
        for lane, field, paw in seen
        if paw != UNKNOWN
    ]


def _first_landings_unknown(game: Game, places: set[tuple[str, int]]) -> dict[tuple[str, int], int]:
    """Returns the first roll that landed on each unknown field.

    Earlier looks at those places are set aside, so that a wrong one is mended by another.
    """
    looks = (event for event in game.history.standing if isinstance(event, FieldSeen))
    if undos := [Voided(target=e.seq) for e in looks if (e.lane, e.field) in places]:
        game = with_events(game, undos)
    landings = ((step.roll, step.unknown_landing) for step in reversed(game.rolls))
    return {(at.dog, at.after.front): roll for roll, at in landings if at}


def seq_of_roll(game: Game, number: int | None) -> int:
    """Returns the `seq` of that roll. With no roll, or the one yet to come, it is that of the next
    event."""
    if number is None or number == game.next_roll:
        return game.history.next_seq
    return game.standing_roll(number).seq
