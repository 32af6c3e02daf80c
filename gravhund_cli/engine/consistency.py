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
    return next(_in_board(rules.board), None) or next(_in_settings(rules), None)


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
    if rules.finish == "exact" and 1 not in rules.die:
        yield Fault(("finish",), Message("faults.exact_needs_one"), ("die",))
    if strangers := sorted(set(rules.roll_again_on) - set(rules.die)):
        cause = Message("faults.again_not_on_die", face=strangers[0])
        yield Fault(("roll_again_on",), cause, ("die",))
    if set(rules.roll_again_on) == set(rules.die):
        yield Fault(("roll_again_on",), Message("faults.again_on_all"), ("die",))
