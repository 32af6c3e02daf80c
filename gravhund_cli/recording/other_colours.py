"""Carries a game's lanes and paw prints over to a box with other colours."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gravhund_cli.engine.board import Board, fill_unknown
from gravhund_cli.log.events import Event, named_in


def stand_ins(old: Board, new: Board, dogs: Mapping[str, str]) -> dict[str, str]:
    """Maps each colour that the `new` board lacks to the one that replaces it, where known.

    `dogs` has each player's new colour by the old one: if the red dog is really brown, so are its
    lane and its paw prints. A colour that nobody plays is known only if it is the last one left.
    """
    gone = [colour for colour in old.colours if colour not in new.colours]
    meant = {colour: dogs[colour] for colour in gone if colour in dogs}
    unplayed = [colour for colour in gone if colour not in meant]
    unused = [c for c in new.colours if c not in (*old.colours, *meant.values())]
    return meant | ({unplayed[0]: unused[0]} if len(unplayed) == len(unused) == 1 else {})


def with_lanes_carried_over(old: Board, new: Board, meant: Mapping[str, str]) -> Board:
    """Returns `new` with its unknown fields filled from `old`, recoloured by `meant`."""
    lanes = {c: tuple(meant.get(paw, paw) for paw in lane) for c, lane in old.lanes.items()}
    lanes |= {now: lanes[was] for was, now in meant.items()}
    return fill_unknown(new, Board(tuple(lanes), lanes).reshaped(new.colours, new.length))


def with_prints_carried_over(event: Event, meant: Mapping[str, str]) -> Event:
    """Returns the event with its lane and paw print recoloured by `meant` (old to new)."""
    named = named_in(event, "lane", "paw")
    changes: dict[str, Any] = {key: meant[was] for key, was in named.items() if was in meant}
    return replace(event, **changes)
