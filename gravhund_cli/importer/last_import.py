"""What a log's score sheet said when it was last imported, as the log itself remembers it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple, Self

from gravhund_cli.engine.rules import SETTINGS
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.game.acts import IMPORT, Act
from gravhund_cli.game.changes import same_players
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import as_written_before
from gravhund_cli.log.events import SHEET_ROW, Event, Rolled, named_in
from gravhund_cli.versions.likeness import Scorecard

Seats = Mapping[str, int]
"""Each player's index in the log's first line, by colour. A rename or new colour keeps it."""

Facts = dict[Any, Any]
"""A set-up and its date as a flat dict, such as `{"date": "2026-12-24", (0, "name"): "Alma"}`.

A player's key is a pair of a seat and a field of `Player`.
"""


class Entry(NamedTuple):
    """An event reduced for comparing: its player's seat, and its content without the colour."""

    seat: int | None
    content: Hashable
    """The event without its player, its number and its time."""

    @classmethod
    def of(cls, event: Event, seats: Seats) -> Self:
        named = named_in(event, "player")
        blanks: dict[str, Any] = dict.fromkeys(named, "")
        bare = replace(event, seq=0, at=None, meta=None, hash=None, **blanks)
        return cls(next((seats.get(colour) for colour in named.values()), None), repr(bare))


class Written(NamedTuple):
    """An event that came from the sheet, and what it said then."""

    origin: int
    """The `seq` under which it was first written."""
    entry: Entry
    pips: int | None


class LastImport(NamedTuple):
    """The set-up and events that a log got from its sheet, without later changes made by hand."""

    facts: Facts
    play: list[Written]

    @classmethod
    def of(cls, game: Game) -> Self:
        """Rebuilds it from the log's first import and each update that was not taken back."""
        header = game.header
        seats = seats_in(game, header.setup)
        imported = list(takewhile(lambda event: event.at is None, game.history.events))
        facts = facts_of(header.setup, as_written_before(game, 1).date, seats)
        play = [_written(game, event, seats) for event in imported if is_from_the_sheet(event)]
        for act in game.acts.all if len(imported) < len(game.history.events) else ():
            if act.kind == IMPORT and game.acts.stands(act):
                before, after = (as_written_before(game, seq) for seq in (act.first, act.last + 1))
                was, now = (
                    facts_of(g.setup, g.date, seats_in(game, g.setup)) for g in (before, after)
                )
                facts |= {key: value for key, value in now.items() if was.get(key) != value}
                play = _after_update(play, game, act, after)
        return cls(facts, play)

    @property
    def scorecard(self) -> Scorecard:
        order = self.facts["order"]
        first = order.index(self.facts["first"])
        seats = [*order[first:], *order[:first]]
        rolls = [(each.entry.seat, each.pips) for each in self.play if each.pips]
        return Scorecard(
            tuple(self.facts[seat, "name"] for seat in seats),
            self.facts["date"],
            bytes(pips for _, pips in rolls),
            tuple(bytes(pips for at, pips in rolls if at == seat) for seat in seats),
        )


def is_from_the_sheet(event: Event) -> bool:
    return SHEET_ROW in (event.meta or ())


def seats_in(game: Game, setup: Setup) -> dict[str, int]:
    """Returns the `Seats` of a set-up that the game has had. Any who were added come last."""
    first = game.header.players
    seats = {now.colour: first.index(was) for was, now in same_players(first, setup.players)}
    added = (colour for colour in setup.names if colour not in seats)
    return seats | {colour: seat for seat, colour in enumerate(added, len(first))}


def facts_of(setup: Setup, date: str | None, seats: Seats) -> Facts:
    """Returns the players, rules, order of turns, board and date as one flat dict."""
    rules, order = setup.rules, [seats[colour] for colour in setup.names]
    lowest = order.index(min(order))
    return {
        **{(seats[p.colour], key): value for p in setup.players for key, value in vars(p).items()},
        **{key: rules.setting(key) for key in SETTINGS},
        "order": (*order[lowest:], *order[:lowest]),
        "first": seats[setup.first],
        "board": rules.board,
        "date": date,
    }


def players_in(facts: Facts, order: Sequence[int]) -> tuple[Player, ...]:
    """Returns the players of some `Facts`, in that order of their seats."""
    keys = vars(Player("", ""))
    return tuple(Player(**{key: facts[seat, key] for key in keys}) for seat in order)


def _written(game: Game, event: Event, seats: Seats) -> Written:
    """Returns what an imported event says, with the `seq` that it first had."""
    pips = event.pips if isinstance(event, Rolled) else None
    return Written(
        game.acts.origin(event.seq) if event.at else event.seq, Entry.of(event, seats), pips
    )


def _after_update(play: list[Written], game: Game, update: Act, after: Game) -> list[Written]:
    """Returns the sheet's events in `play`, with those that an update removed or added."""
    origin, seats = game.acts.origin, seats_in(game, after.setup)
    dropped = {origin(event.seq) for event in game.acts.dropped_by(update)}
    new = {event.seq for event in update.own if is_from_the_sheet(event)}
    waiting = list(play)
    result: list[Written] = []
    for event in after.history.standing:
        origins = [each.origin for each in waiting]
        if event.seq in new:
            # What was taken out by hand keeps its place before an event that has been replaced.
            replaced = next((n for n, seq in enumerate(origins) if seq in dropped), None)
            if replaced and not any(seq in after.acts.standing for seq in origins[:replaced]):
                result, waiting = result + waiting[:replaced], waiting[replaced:]
            result.append(_written(game, game.history.event(event.seq), seats))
            waiting = waiting[1:] if waiting and waiting[0].origin in dropped else waiting
        elif origin(event.seq) in origins:
            passed = origins.index(origin(event.seq)) + 1
            result, waiting = result + waiting[:passed], waiting[passed:]
    return [each for each in (*result, *waiting) if each.origin not in dropped]
