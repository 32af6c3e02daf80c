"""Reading the board aloud, a lane to a line."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.intents import SeeBoard
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import normalise, parse_roll
from gravhund_cli.engine.board import UNKNOWN, Board, fill_unknown
from gravhund_cli.game.lookup import initials, paw_prints
from gravhund_cli.recording.fields import lanes_called
from gravhund_cli.table.dialogue import Dialogue, Paused, Question

_ALIKE = ("ens", "alike", "same")
_LATER = ("senere", "later", "nej", "no")


def ask_for_lanes(dialogue: Dialogue, board: Board, lanes: Sequence[str]) -> Board:
    """Until they are all read, or said to be alike, or left to be learned in play."""
    for index, lane in enumerate(lanes):
        paws = _ask(dialogue, "next" if index else "first", board, lane)
        if paws == _LATER:
            break
        if paws == _ALIKE and not index:
            return _ask_for_every_lane(dialogue, board)
        if paws == _ALIKE:
            return _read(board, board.colours, board.lanes[lanes[index - 1]])
        board = _read(board, [lane], paws)
    return board


def _ask_for_every_lane(dialogue: Dialogue, board: Board) -> Board:
    paws = _ask(dialogue, "all", board, board.colours[0])
    return board if paws in (_ALIKE, _LATER) else _read(board, board.colours, paws)


def _ask(dialogue: Dialogue, which: str, board: Board, lane: str) -> tuple[str, ...]:
    """The lane's paw prints, or else `_ALIKE` or `_LATER`."""

    def understand(typed: str) -> tuple[str, ...]:
        if parse_roll(typed) and typed[0].isdigit():  # they have begun to play
            dialogue.unheard = typed
            return _LATER
        words = (words for words in (_ALIKE, _LATER) if normalise(typed) in words)
        return next(words, None) or _whole_lane(typed, board)

    letters = [Message("table.lane.letter", letters=x, paw=c) for c, x in initials(board).items()]
    text = Message(f"table.lane.{which}", lane=lane, length=board.length, letters=letters)
    later = Message("table.lane.later")
    question = Question(text, "lane", default=_LATER[0], worded_default=later)
    try:
        return dialogue.ask(question, understand)
    except Paused:  # it is only an offer, and what came before it is kept
        return _LATER


def _whole_lane(typed: str, board: Board) -> tuple[str, ...]:
    """One field too few would shift all after it, so the count must be right."""
    paws = paw_prints(typed, board)
    if len(paws) != board.length:
        raise WrongUsage("table.lane.miscounted", count=len(paws), length=board.length)
    return paws


def _read(board: Board, lanes: Sequence[str], paws: tuple[str, ...]) -> Board:
    return fill_unknown(replace(board, lanes=board.lanes | dict.fromkeys(lanes, paws)), board)


def read_lane(dialogue: Dialogue, wanted: intents.ReadLane) -> None:
    board = dialogue.game.rules.board
    lanes = lanes_called(wanted.lane, dialogue.game) if wanted.lane else list(dialogue.game.dogs)
    if wanted.text:
        seen = _read(board, lanes, _whole_lane(wanted.text, board))
    else:
        seen = ask_for_lanes(dialogue, board, lanes)
    dialogue.write(SeeBoard(seen.lanes))


def lanes_alike(dialogue: Dialogue, _: intents.LanesAlike) -> None:
    """What is known of any lane goes for them all, and the rest can be read aloud once."""
    board, track = dialogue.game.rules.board, []
    for field, paws in enumerate(zip(*board.lanes.values(), strict=True), start=1):
        known = [paw for paw in dict.fromkeys(paws) if paw != UNKNOWN]
        if len(known) > 1:
            raise WrongUsage("table.lane.not_alike", field=field, paws=known)
        track.append(known[0] if known else UNKNOWN)
    board = _read(board, board.colours, tuple(track))
    dialogue.write(
        SeeBoard((_ask_for_every_lane(dialogue, board) if UNKNOWN in track else board).lanes)
    )
