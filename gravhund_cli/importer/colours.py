"""Finds the colours with which a sheet's winner would have won, where we shared them out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, permutations

from gravhund_cli.base.intents import Run, Seat
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.lookup import names_with_colours
from gravhund_cli.game.replay import game_from_events
from gravhund_cli.log.events import Event, GameEnded, Observed, Rolled, Skipped

_MOST_TRIED = 360  # every way for four players to choose among six colours
_MOST_LISTED = 8


def colours_that_fit(
    seats: Sequence[Seat], setup: Setup, events: Sequence[Event]
) -> Message | None:
    """Returns a notice of the other colours that would put the game in order, if there are any.

    Only those seats change colour that were given none.
    """
    ours = [p for seat, p in zip(seats, setup.players, strict=True) if seat.colour is None]
    kept = [player.colour for player in setup.players if player not in ours]
    free = [colour for colour in setup.rules.board.colours if colour not in kept]
    ways = (
        {player.colour: colour for player, colour in zip(ours, chosen, strict=True)}
        for chosen in islice(permutations(free, len(ours)), _MOST_TRIED)
    )
    fitting = [
        way
        for way in ways
        if game_from_events(_with_colours(setup, way), _recoloured(events, way)).ok
    ]
    if not fitting:
        return None
    listed = [{way[p.colour]: p.name for p in ours} for way in fitting[:_MOST_LISTED]]
    flags = (word for p in ours for word in ("--colour", f"{p.name}={fitting[0][p.colour]}"))
    ways_said = [Message("sheets.colours.way", players=names_with_colours(way)) for way in listed]
    if len(fitting) > len(listed):
        ways_said.append(Message("sheets.colours.more", n=len(fitting)))
    return Message("sheets.colours.fit", ways=ways_said, mend=Run("mend", *flags))


def _with_colours(setup: Setup, way: Mapping[str, str]) -> Setup:
    players = tuple(replace(p, colour=way.get(p.colour, p.colour)) for p in setup.players)
    return setup._replace(players=players, first=way.get(setup.first, setup.first))


def _recoloured(events: Sequence[Event], way: Mapping[str, str]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Rolled | Skipped | Observed):
            yield replace(event, player=way.get(event.player, event.player))
        elif isinstance(event, GameEnded) and event.winner:
            yield replace(event, winner=way.get(event.winner, event.winner))
        else:
            yield event
