"""The actions that record the paw prints on one field, part of a lane, or the whole board."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import inf
from typing import Annotated, ClassVar

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.words import normalise
from gravhund_cli.engine.board import UNKNOWN, fields_of
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player, lane_colour, paw_prints
from gravhund_cli.game.paw_prints import landings_misread, lessons, sighting_in
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import Corrected, Event, FieldSeen, Rolled, Voided
from gravhund_cli.recording.action import Action, Asked, Offer

_EVERY_LANE = ("alle", "all")


@dataclass
class Field(Action):
    """Say what fields on the board really hold.

    Several paw prints are for FIELD and those after it, and their first letters will do. COLOUR may
    be `alle` or `all`, for lanes that are alike. Each holds from the first roll at which a dog
    landed there unknown, else from now on.
    """

    offer: ClassVar[Offer | None] = Offer(
        "Record by commands",
        examples=("field spil.jsonl blå 7 gul", "field spil.jsonl alle 1 r b t gu"),
        phrases=None,
        menu=None,
    )

    lane: Annotated[str, Asked("word", "COLOUR")]
    field: Annotated[int, Asked("number", "FIELD")]
    paws: Annotated[tuple[str, ...] | None, Asked("word", "PAW...", several=True)]
    _: KW_ONLY
    from_roll: Annotated[int | None, Asked("number", "N", "The first roll for which it holds.")] = (
        None
    )

    def plan(self, game: Game) -> list[Event]:
        return _with_later_paws_kept(game, [*self._seen(game)])

    def _seen(self, game: Game) -> list[FieldSeen]:
        board, lanes = game.rules.board, lanes_called(self.lane, game)
        paws = paw_prints(" ".join(self.paws or ()), board)
        if set(paws) == {UNKNOWN}:
            raise WrongUsage("usage.paw_must_be_known", colours=board.colours)
        for field in (self.field, self.field + len(paws) - 1):
            if not board.has(field):
                raise WrongUsage("usage.no_such_field", field=field, length=board.length)
        seen = [(lane, n, paw) for lane in lanes for n, paw in enumerate(paws, self.field)]
        is_as_known = len(seen) > 1 and self.from_roll is None
        return _looks(
            game,
            [at for at in seen if not (is_as_known and board.paw(*at[:2]) == at[2])],
            self.from_roll,
        )


@dataclass
class MendField(Field):
    """Like `Field`, but also corrects rolls from `from_roll` on that noted another paw print."""

    offer = None

    def plan(self, game: Game) -> list[Event]:
        looks = self._seen(game)
        misread = (
            step.rolled
            for look in looks
            for step in landings_misread(game, look)
            if self.from_roll and step.event.seq >= look.since
        )
        return _with_later_paws_kept(game, [*looks, *(_without_paw(r) for r in misread if r.paw)])


@dataclass
class SeeBoard(Action):
    """Say what whole lanes hold. Only the fields that differ from what is known are written."""

    offer = None

    lanes: dict[str, tuple[str, ...]]

    def plan(self, game: Game) -> list[Event]:
        known = game.rules.board
        seen = fields_of(replace(known, lanes=self.lanes))
        news = [(lane, field, paw) for lane, field, paw in seen if known.paw(lane, field) != paw]
        return _with_later_paws_kept(game, [*_looks(game, news, None)])


def lanes_called(word: str, game: Game) -> Sequence[str]:
    """Returns the lane that the word names, or every lane for `alle` and `all`."""
    board = game.rules.board
    if normalise(word) in _EVERY_LANE and not find_player(word, game.names):
        return board.colours
    return [lane_colour(word, board, game.names)]


def _without_paw(roll: Rolled) -> Corrected:
    return Corrected(target=roll.seq, pips=roll.pips, landed=roll.landed)


def _with_later_paws_kept(game: Game, events: list[Event]) -> list[Event]:
    """Returns the events, and those that keep a paw print on its field if its roll now misses it.

    A field decides lengths, and by a house rule those may decide how far a later roll counts. The
    table put the dog where it was told to, so that is where it read the paw print.
    """
    named = {(e.lane, e.field) for e in events if isinstance(e, FieldSeen)}
    corrected = {event.target for event in events if isinstance(event, Corrected)}
    since = min((event.since for event in events if isinstance(event, FieldSeen)), default=inf)
    learned, tried = lessons(game), None
    for step in game.rolls:
        seq, seen = step.event.seq, sighting_in(step)
        if seen is None or seq < since or seq in corrected:
            continue
        tried = tried or with_events(game, events)
        now = tried.step_at(seq)
        if now and now.arrival.after.front != seen.field:
            events, tried = [*events, _without_paw(step.rolled)], None
            if seq in learned and seen.place not in named:
                events.append(FieldSeen(lane=seen.lane, field=seen.field, paw=seen.paw, since=seq))
    return events


def _looks(game: Game, seen: list[tuple[str, int, str]], from_roll: int | None) -> list[FieldSeen]:
    """Returns a `FieldSeen` for each (lane, field, paw print). Without `from_roll`, it applies
    from the first landing on that field while it was unknown, or else from now on."""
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
    """Returns that roll's `seq`. For None or the next roll, it is the next event's `seq`."""
    if number is None or number == game.next_roll:
        return game.history.next_seq
    return game.standing_roll(number).seq
