"""Learns the board's paw prints as they are read aloud, a lane to a line."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import normalise, parse_roll
from gravhund_cli.engine.board import UNKNOWN, Board, fill_unknown
from gravhund_cli.game.lookup import initials, paw_prints
from gravhund_cli.recording.fields import SeeBoard, lanes_called
from gravhund_cli.table.dialogue import Dialogue, Paused, Question
from gravhund_cli.table.requests import CopyLanes, LanesAlike, ReadLane

_ALIKE = ("ens", "alike", "same")
_LATER = ("senere", "later", "nej", "no")


class RestToFillIn(Message):
    """The message that lanes still have unknown fields after being copied."""


def read_lane(dialogue: Dialogue, wanted: ReadLane) -> None:
    """Records the paw prints of the named lane, or of every dog's, asking if none were typed."""
    board = dialogue.game.rules.board
    lanes = lanes_called(wanted.lane, dialogue.game) if wanted.lane else list(dialogue.game.dogs)
    if wanted.text:
        seen = _with_paws(board, lanes, _parse_lane(wanted.text, board))
    else:
        seen = ask_for_lanes(dialogue, board, lanes)
    dialogue.write(SeeBoard(seen.lanes))


def lanes_alike(dialogue: Dialogue, wanted: LanesAlike) -> None:
    """Copies what is known of any lane to them all, and offers to have the rest read aloud once."""
    board = dialogue.game.rules.board
    track = []
    for field, paws in enumerate(zip(*board.lanes.values(), strict=True), start=1):
        known = [paw for paw in dict.fromkeys(paws) if paw != UNKNOWN]
        if len(known) > 1:
            raise WrongUsage("table.lane.not_alike", field=field, paws=known)
        track.append(known[0] if known else UNKNOWN)
    board = _with_paws(board, board.colours, tuple(track))
    if UNKNOWN not in track:
        dialogue.write(SeeBoard(board.lanes))
    elif isinstance(wanted, CopyLanes):
        dialogue.write(SeeBoard(board.lanes), quietly=board == dialogue.game.rules.board)
        dialogue.show(RestToFillIn("web.fill_in_one_lane"))
    else:
        dialogue.write(SeeBoard(_ask_for_every_lane(dialogue, board).lanes))


def ask_for_lanes(dialogue: Dialogue, board: Board, lanes: Sequence[str]) -> Board:
    """Asks for each lane's paw prints, and returns the board with them filled in.

    It stops early if the lanes are said to be alike, or are left to be learned in play.
    """
    for index, lane in enumerate(lanes):
        key = "table.lane.first" if index == 0 else "table.lane.next"
        paws = _ask_for_lane(dialogue, key, board, lane)
        if paws == _LATER:
            break
        if paws == _ALIKE and index == 0:
            return _ask_for_every_lane(dialogue, board)
        if paws == _ALIKE:
            return _with_paws(board, board.colours, board.lanes[lanes[index - 1]])
        board = _with_paws(board, [lane], paws)
    return board


def _ask_for_every_lane(dialogue: Dialogue, board: Board) -> Board:
    """Asks for one line of paw prints, and returns the board with it in every lane."""
    paws = _ask_for_lane(dialogue, "table.lane.all", board, board.colours[0])
    return board if paws in (_ALIKE, _LATER) else _with_paws(board, board.colours, paws)


def _ask_for_lane(dialogue: Dialogue, key: str, board: Board, lane: str) -> tuple[str, ...]:
    """Asks for one lane, and returns its paw prints, or else `_ALIKE` or `_LATER`."""

    def understand(typed: str) -> tuple[str, ...]:
        if parse_roll(typed) and typed[0].isdigit():  # they have begun to play
            dialogue.line_for_prompt = typed
            return _LATER
        for words in (_ALIKE, _LATER):
            if normalise(typed) in words:
                return words
        return _parse_lane(typed, board)

    letters = [Message("table.lane.letter", letters=x, paw=c) for c, x in initials(board).items()]
    text = Message(key, lane=lane, length=board.length, letters=letters)
    later = Message("table.lane.later")
    question = Question(text, "lane", default=_LATER[0], worded_default=later)
    try:
        return dialogue.ask(question, understand)
    except Paused:  # it is only an offer, and what came before it is kept
        return _LATER


def _parse_lane(typed: str, board: Board) -> tuple[str, ...]:
    """Returns a whole lane's paw prints. The count must be right, or later fields would shift."""
    paws = paw_prints(typed, board)
    if len(paws) != board.length:
        raise WrongUsage("table.lane.miscounted", count=len(paws), length=board.length)
    return paws


def _with_paws(board: Board, lanes: Sequence[str], paws: tuple[str, ...]) -> Board:
    """Returns the board with `paws` in each of the lanes. An unknown one erases nothing."""
    return fill_unknown(replace(board, lanes=board.lanes | dict.fromkeys(lanes, paws)), board)
