"""Asks which board a new game is on, where neither the user nor the folder has said."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_SPAN
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import normalise, parse_number
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.recording.known_boards import KnownBoard, known_boards
from gravhund_cli.recording.seats import Seat, deal_colours
from gravhund_cli.recording.setup import MOST_BOARDS_LISTED, SetupBuilder
from gravhund_cli.rulesets.loader import STANDARD, check_fits
from gravhund_cli.table.dialogue import Dialogue, Question, number_between

_EXAMPLE = ("eksempel", "example", STANDARD)


def choose_board(
    dialogue: Dialogue, builder: SetupBuilder, folder: str, seats: Sequence[Seat] = ()
) -> SetupBuilder:
    """Returns the builder with a board: the one named, the folder's only one, or one asked for.

    A board of the folder's is passed over unless it has a dog for each of the `seats`.
    """
    if builder.names_a_board:
        return builder.in_folder(folder)
    boards = [b for b in known_boards(dialogue.store.games_in(folder)) if _has_dogs(b, seats)]
    if len(boards) == 1:
        dialogue.show(Message("setup.board.taken", length=boards[0].rules.board.length))
        return builder.on_board(boards[0])
    choices: list[tuple[Message, KnownBoard | None]] = [
        (Message("table.ask.known_board", board=b.description), b)
        for b in boards[:MOST_BOARDS_LISTED]
    ]
    another = Message("table.ask.another_board"), None
    if boards and (board := dialogue.choose(Message("table.ask.which_board"), [*choices, another])):
        return builder.on_board(board)
    return _ask_for_board(dialogue, builder, seats).in_folder(folder)


def ask_for_spans(dialogue: Dialogue, rules: Rules) -> tuple[int, int]:
    """Asks how many fields a dog covers with one body piece, and with seven."""
    usual = rules.span(1), rules.span(7)
    at_one = dialogue.number(Message("table.ask.span_one"), 1, MAX_SPAN, usual[0])
    proposal = min(at_one + usual[1] - usual[0], MAX_SPAN)
    at_seven = dialogue.number(Message("table.ask.span_seven"), at_one, MAX_SPAN, proposal)
    return at_one, at_seven


def _has_dogs(board: KnownBoard, seats: Sequence[Seat]) -> bool:
    try:
        return not seats or bool(deal_colours(seats, board.rules.board))
    except WrongUsage:
        return False


def _ask_for_board(
    dialogue: Dialogue, builder: SetupBuilder, seats: Sequence[Seat]
) -> SetupBuilder:
    """Asks for a board in a file, or for the length, colours and dogs of one to learn."""
    rules = builder.rules

    def with_enough_dogs(chosen: SetupBuilder) -> SetupBuilder:
        board = chosen.rules.board
        if seats:
            deal_colours(seats, board)
        return chosen

    def with_board(typed: str) -> SetupBuilder:
        typed = re.sub(r" (felter|felt|fields)$", "", typed)
        if normalise(typed) in _EXAMPLE:
            return with_enough_dogs(builder.answered(board=STANDARD))
        if parse_number(typed) is not None:
            fields = number_between(typed, 1, MAX_FIELDS)
            check_fits(replace(rules, board=Board.unknown(rules.board.colours, fields)))
            return builder.answered(fields=fields)
        if dialogue.store.has(typed):
            return with_enough_dogs(builder.answered(board=typed))
        raise WrongUsage("table.ask.board_again", most=MAX_FIELDS)

    question = Question(Message("table.ask.board"), explanation=Message("table.ask.how_to_count"))
    chosen = dialogue.ask(question, with_board)
    if chosen.answers.fields is None:
        return chosen
    usual = rules.board.colours
    question = Question(
        Message("table.ask.colours"),
        default=", ".join(usual),
        worded_default=Message("table.ask.usual_colours", colours=usual),
    )
    coloured = dialogue.ask(question, lambda text: with_enough_dogs(chosen.answered(colours=text)))
    return coloured if rules.spans else coloured.answered(spans=ask_for_spans(dialogue, rules))
