"""The limits of a ruleset that tie one key to another, and that a JSON Schema cannot express."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.spelling import nearest
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board
from gravhund_cli.engine.rules import Rules


@lru_cache(maxsize=8)  # the games in a folder mostly share one ruleset
def first_inconsistency(rules: Rules) -> Fault | None:
    return next(inconsistencies(rules), None)


def inconsistencies(rules: Rules) -> Iterator[Fault]:
    yield from _in_board(rules.board)
    yield from _in_settings(rules)
    yield from _in_specials(rules)


def _in_board(board: Board) -> Iterator[Fault]:
    colours = list(board.colours)
    for colour in colours:
        if colour != unicodedata.normalize("NFC", colour.lower()):
            yield Fault(("board", "colours"), Message("faults.shape.colour", value=f'"{colour}"'))
    if set(colours) != set(board.lanes):
        cause = Message("faults.other_lanes", colours=colours, lanes=list(board.lanes))
        yield Fault(("board", "colours"), cause)
    allowed = [*colours, BLANK, UNKNOWN]
    for colour, lane in board.lanes.items():
        if len(lane) != board.length:
            cause = Message("faults.lane_length", length=len(lane), expected=board.length)
            yield Fault(("board", "lanes", colour), cause)
        for index, paw in enumerate(lane):
            if paw not in allowed:
                cause = Message(
                    "faults.no_lane", field=index + 1, colour=paw, nearest=nearest(paw, allowed)
                )
                yield Fault(("board", "lanes", colour, index), cause)


def _in_settings(rules: Rules) -> Iterator[Fault]:
    if rules.start_pieces > rules.max_pieces:
        cause = Message("faults.start_above_max", start=rules.start_pieces, max=rules.max_pieces)
        yield Fault(("start_pieces",), cause, ("max_pieces",))
    if rules.spans is not None and len(rules.spans) <= rules.max_pieces:
        cause = Message("faults.spans_short", max=rules.max_pieces, needed=rules.max_pieces + 1)
        yield Fault(("spans",), cause, ("max_pieces",))
    if any(shorter > longer for shorter, longer in pairwise(rules.spans or ())):
        yield Fault(("spans",), Message("faults.spans_fall"))
    if rules.finish != "any_roll" and 1 not in rules.die:
        yield Fault(("finish",), Message("faults.exact_needs_one", finish=rules.finish), ("die",))
    for key in ("roll_again_on", "start_on"):
        if strangers := sorted(set(rules.setting(key)) - set(rules.die)):
            yield Fault((key,), Message("faults.not_on_die", face=strangers[0]), ("die",))
    if set(rules.roll_again_on) == set(rules.die):
        yield Fault(("roll_again_on",), Message("faults.again_on_all"), ("die",))


def _in_specials(rules: Rules) -> Iterator[Fault]:
    taken: dict[int, str] = {}
    for index, special in enumerate(rules.specials):
        path = ("specials", index, "fields")
        for field in special.fields:
            values = {"name": special.name, "field": field}
            if not rules.board.has(field):
                cause = Message("faults.special_off_board", **values, length=rules.board.length)
                yield Fault(path, cause, ("board",))
            elif field in taken:
                yield Fault(
                    path, Message("faults.special_on_special", **values, other=taken[field])
                )
            taken[field] = special.name
