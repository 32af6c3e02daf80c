"""Sets a game up by asking for what the flags left out."""

import os
import re
from dataclasses import replace

from gravhund_cli import words
from gravhund_cli.cli.table.dialogue import Dialogue, number_between
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Board, Rules
from gravhund_cli.errors import WrongUsage
from gravhund_cli.log.events import GameStarted, Player
from gravhund_cli.recording.setup import (
    Seat,
    Setup,
    check_seats,
    deal_colours,
    parse_seat,
    spans_through,
    split_list,
    start_game,
)
from gravhund_cli.rulesets.loading import unknown_board
from gravhund_cli.values import MAX_FIELDS, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS

_EXAMPLE = ("eksempel", "example", "standard")


def ask_for_header(dialogue: Dialogue, setup: Setup) -> GameStarted:
    seats, rules = setup.seats, setup.rules
    if seats and setup.board_is_chosen:
        return setup.header()
    voice, asks_players = dialogue.console.voice, not seats
    if asks_players:
        dialogue.console.say("table.ask.welcome")
        seats = dialogue.ask(voice.say("table.ask.players"), _seats)
    check_seats(seats)
    if not setup.board_is_chosen:
        rules = _ask_for_board(dialogue, setup, seats)
    if asks_players:
        seats = _ask_for_dogs(dialogue, seats, rules.board)
    players = deal_colours(seats, rules.board)
    if asks_players and setup.first is None:
        return _ask_who_starts(dialogue, rules, players)
    return start_game(rules, players, setup.first)


def _seats(typed: str) -> list[Seat]:
    seats = [parse_seat(text) for text in split_list(typed)]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("table.player_count")
    check_seats(seats)
    return seats


def _ask_for_board(dialogue: Dialogue, setup: Setup, seats: list[Seat]) -> Rules:
    voice, rules = dialogue.console.voice, setup.rules

    def understand(typed: str) -> Rules | int:
        typed = re.sub(r" (felter|felt|fields)$", "", typed)
        if words.fold(typed) in _EXAMPLE:
            known = rules
        elif words.number(typed) is None and os.path.isfile(typed):
            known = replace(setup, board=typed).rules
        elif words.number(typed) is None:
            raise WrongUsage("table.ask.board_again", most=MAX_FIELDS)
        else:
            return number_between(typed, 1, MAX_FIELDS)
        deal_colours(seats, known.board)
        return known

    fields = dialogue.ask(voice.say("table.ask.board"), understand)
    if isinstance(fields, Rules):
        return fields

    def with_colours(typed: str) -> Board:
        board = unknown_board(split_list(typed), fields)
        deal_colours(seats, board)
        return board

    usual = ", ".join(voice.grammar.inflect(colour, "colour") for colour in rules.board.colours)
    rules = replace(rules, board=dialogue.ask(voice.say("table.ask.colours"), with_colours, usual))
    return rules if rules.spans else _ask_for_spans(dialogue, rules)


def _ask_for_spans(dialogue: Dialogue, rules: Rules) -> Rules:
    voice, usual = dialogue.console.voice, (rules.span(1), rules.span(7))
    at_one = dialogue.number(voice.say("table.ask.span_one"), 1, MAX_SPAN, usual[0])
    proposal = min(at_one + usual[1] - usual[0], MAX_SPAN)
    at_seven = dialogue.number(voice.say("table.ask.span_seven"), at_one, MAX_SPAN, proposal)
    if (at_one, at_seven) == usual:
        return rules
    return replace(rules, spans=spans_through(at_one, at_seven, rules.max_pieces))


def _ask_for_dogs(dialogue: Dialogue, seats: list[Seat], board: Board) -> list[Seat]:
    seats = list(seats)
    for index, seat in enumerate(seats):
        if seat.colour is None and len(board.colours) - sum(bool(s.colour) for s in seats) > 1:
            seats[index] = _ask_for_dog(dialogue, seats, index, board)
    return seats


def _ask_for_dog(dialogue: Dialogue, seats: list[Seat], index: int, board: Board) -> Seat:
    def understand(typed: str) -> Seat:
        if words.find(typed, board.colours) is None:
            raise WrongUsage("table.ask.dog_again", colours=board.colours)
        chosen = seats[index]._replace(colour=typed)
        deal_colours([*seats[:index], chosen, *seats[index + 1 :]], board)
        return chosen

    question = dialogue.console.voice.say("table.ask.dog", name=seats[index].name)
    return dialogue.ask(question, understand, deal_colours(seats, board)[index].colour)


def _ask_who_starts(dialogue: Dialogue, rules: Rules, players: tuple[Player, ...]) -> GameStarted:
    allowed = play.may_start(rules, {player.colour: player.age for player in players})
    if len(allowed) == 1:
        return start_game(rules, players, None)
    question = dialogue.console.voice.say(f"table.ask.first.{rules.first_player}")
    default = next(player.name for player in players if player.colour == allowed[0])
    return dialogue.ask(question, lambda typed: start_game(rules, players, typed), default)
