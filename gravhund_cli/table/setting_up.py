"""Sets a game up by asking for what the flags left out."""

import re
from dataclasses import replace

from gravhund_cli.base import spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.boards import learned_rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.players import player_colour
from gravhund_cli.recording import seating
from gravhund_cli.recording.setup_flags import SetupFlags, still_at_the_table
from gravhund_cli.rulesets.loading import check_fits, unknown_board
from gravhund_cli.table.dialogue import Dialogue, number_between
from gravhund_cli.table.lanes import ask_for_lanes
from gravhund_cli.table.shown import Question

_EXAMPLE = ("eksempel", "example", "standard")


def ask_for_setup(dialogue: Dialogue, flags: SetupFlags) -> Setup:
    seats, rules = flags.seats, flags.rules
    if seats and flags.board_is_chosen:
        return flags.setup()
    if asks_players := not seats:
        dialogue.show(Message("table.ask.welcome"))
        seats = dialogue.ask(Question(Message("table.ask.players")), _seats)
    seating.check_seats(seats)
    if not flags.board_is_chosen:
        rules = _ask_for_board(dialogue, flags, seats)
    if asks_players:
        seats = _ask_for_dogs(dialogue, seats, rules.board)
    players = flags.seated(seats, rules.board)
    if asks_players and flags.first is None:
        setup = _ask_who_starts(dialogue, rules, players)
    else:
        setup = seating.start_game(rules, players, flags.first)
    board = rules.board
    if not flags.board_is_chosen and board == Board.unknown(board.colours, board.length):
        return setup._replace(
            rules=replace(rules, board=ask_for_lanes(dialogue, board, list(setup.names)))
        )
    return setup


def ask_for_rematch(dialogue: Dialogue, earlier: Game) -> Setup:
    """The same players, board and rules. Anybody may start, if the table says so."""
    rules, players = learned_rules(earlier), tuple(still_at_the_table(earlier))
    names = {player.colour: player.name for player in players}
    allowed = may_start(rules, players)
    default = names[earlier.setup.first if earlier.setup.first in allowed else allowed[0]]
    question = Question(
        Message("table.ask.first_again", names=list(names.values())),
        default=default,
        words=list(names.values()),
    )
    first = dialogue.ask(question, lambda typed: player_colour(typed, names))
    if first not in allowed:
        rules = replace(rules, first_player="any").renamed_from(rules)
    return Setup(players, first, rules)


def _seats(typed: str) -> list[seating.Seat]:
    seats = [seating.parse_seat(text) for text in seating.split_list(typed)]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("table.player_count")
    seating.check_seats(seats)
    return seats


def _ask_for_board(dialogue: Dialogue, flags: SetupFlags, seats: list[seating.Seat]) -> Rules:
    rules = flags.rules

    def understand(typed: str) -> Rules | int:
        typed = re.sub(r" (felter|felt|fields)$", "", typed)
        if spelling.fold(typed) in _EXAMPLE:
            known = rules
        elif spelling.number(typed) is not None:
            fields = number_between(typed, 1, MAX_FIELDS)
            check_fits(replace(rules, board=Board.unknown(rules.board.colours, fields)))
            return fields
        elif dialogue.storage.has(typed):
            known = replace(flags, board=typed).rules
        else:
            raise WrongUsage("table.ask.board_again", most=MAX_FIELDS)
        seating.deal_colours(seats, known.board)
        return known

    fields = dialogue.ask(Question(Message("table.ask.board")), understand)
    if isinstance(fields, Rules):
        return fields

    def with_colours(typed: str) -> Board:
        board = unknown_board(seating.split_list(typed), fields)
        seating.deal_colours(seats, board)
        return board

    usual = rules.board.colours
    question = Question(
        Message("table.ask.colours"),
        default=", ".join(usual),
        worded_default=Message("table.ask.usual_colours", colours=usual),
    )
    rules = replace(rules, board=dialogue.ask(question, with_colours))
    return rules if rules.spans else _ask_for_spans(dialogue, rules)


def _ask_for_spans(dialogue: Dialogue, rules: Rules) -> Rules:
    usual = rules.span(1), rules.span(7)
    at_one = dialogue.number(Message("table.ask.span_one"), 1, MAX_SPAN, usual[0])
    proposal = min(at_one + usual[1] - usual[0], MAX_SPAN)
    at_seven = dialogue.number(Message("table.ask.span_seven"), at_one, MAX_SPAN, proposal)
    if (at_one, at_seven) == usual:
        return rules
    return replace(rules, spans=seating.spans_through(at_one, at_seven, rules.max_pieces))


def _ask_for_dogs(
    dialogue: Dialogue, seats: list[seating.Seat], board: Board
) -> list[seating.Seat]:
    seats = list(seats)
    for index, seat in enumerate(seats):
        if seat.colour is None and len(board.colours) - sum(bool(s.colour) for s in seats) > 1:
            seats[index] = _ask_for_dog(dialogue, seats, index, board)
    return seats


def _ask_for_dog(
    dialogue: Dialogue, seats: list[seating.Seat], index: int, board: Board
) -> seating.Seat:
    def understand(typed: str) -> seating.Seat:
        if spelling.find(typed, board.colours) is None:
            raise WrongUsage("table.ask.dog_again", colours=board.colours)
        chosen = seats[index]._replace(colour=typed)
        seating.deal_colours([*seats[:index], chosen, *seats[index + 1 :]], board)
        return chosen

    text = Message("table.ask.dog", name=seats[index].name)
    return dialogue.ask(
        Question(text, default=seating.deal_colours(seats, board)[index].colour), understand
    )


def _ask_who_starts(dialogue: Dialogue, rules: Rules, players: tuple[Player, ...]) -> Setup:
    allowed = may_start(rules, players)
    if len(allowed) == 1:
        return seating.start_game(rules, players, None)
    default = next(player.name for player in players if player.colour == allowed[0])
    question = Question(Message(f"table.ask.first.{rules.first_player}"), default=default)
    return dialogue.ask(question, lambda typed: seating.start_game(rules, players, typed))
