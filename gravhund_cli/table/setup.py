"""Which game to play: one to resume, the last one over again, or a new one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_PLAYERS, MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, normalise, parse_number
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, learned_rules
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.recording.setup import (
    Seat,
    SetupFlags,
    check_seats,
    deal_colours,
    parse_seat,
    spans_through,
    split_list,
    start_game,
    still_at_the_table,
)
from gravhund_cli.rulesets.loader import check_fits, unknown_board
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import (
    Cancel,
    Dialogue,
    Findings,
    GameOver,
    Hint,
    Opened,
    Position,
    Question,
    number_between,
)
from gravhund_cli.table.lanes import ask_for_lanes


def begin(dialogue: Dialogue, wanted: requests.Begin) -> None:
    storage, file, flags = dialogue.storage, wanted.file, wanted.flags
    if file is not None and storage.has(file):
        _open(
            dialogue, Opened(storage.open(file), is_new=False, flags_unused=flags != SetupFlags())
        )
        return
    if file is None and flags == SetupFlags() and (opened := _from_the_folder(dialogue)):
        _open(dialogue, opened)
        return
    storage.check_creatable(file := storage.free_name() if file is None else file)
    game = storage.create(file, ask_for_setup(dialogue, flags))
    _open(dialogue, Opened(game, is_new=True, earlier=flags.earlier))


def _from_the_folder(dialogue: Dialogue) -> Opened | None:
    games = dialogue.storage.latest_games()
    unfinished = next((game for game in games if game.turn), None)
    if unfinished and dialogue.confirm(
        _offer("resume", unfinished, unfinished.players), default=True
    ):
        return Opened(dialogue.storage.open(unfinished.log.file), is_new=False)
    if games and dialogue.confirm(
        _offer("same", games[0], still_at_the_table(games[0])), default=True
    ):
        return _rematch(dialogue, games[0], ask_for_rematch(dialogue, games[0]))
    return None


def _offer(key: str, game: Game, players: Sequence[Player]) -> Message:
    names, length = [player.name for player in players], game.rules.board.length
    return Message(
        f"table.ask.{key}", file=game.log.file, names=names, rolls=len(game.rolls), length=length
    )


def again(dialogue: Dialogue, _: requests.Again) -> None:
    earlier = dialogue.game
    if earlier.turn and not earlier.winner:
        raise WrongUsage("table.not_over_yet")
    if earlier.turn and not dialogue.confirm(Message("table.stop_playing_on"), default=True):
        raise Cancel
    setup = ask_for_rematch(dialogue, earlier)
    if earlier.turn:
        dialogue.write(intents.End())
    _open(dialogue, _rematch(dialogue, earlier, setup))


def _rematch(dialogue: Dialogue, earlier: Game, setup: Setup) -> Opened:
    game = dialogue.storage.create(dialogue.storage.free_name(beside=earlier.log.file), setup)
    return Opened(game, is_new=True, earlier=earlier)


def _open(dialogue: Dialogue, opened: Opened) -> None:
    game = opened.game
    dialogue.show(opened)
    if not has_own_board(game.setup.rules):
        dialogue.show(Message("verdict.example_board"))
    show_board(dialogue, game)
    dialogue.show(Findings([f for f in game.findings if f.is_error or f.code == "unknown_field"]))
    if game.turn and game.rules.board.unknown_in(game.dogs):
        dialogue.show(Hint(Message("table.lane.hint")))
    dialogue.show(Hint(Message("table.how_to")) if game.turn else what_is_left_to_do(game))


def show_board(dialogue: Dialogue, game: Game) -> None:
    dialogue.current = game
    dialogue.show(Position(game, in_full=True), *([] if game.turn else [GameOver(game)]))


def what_is_left_to_do(game: Game) -> Hint:
    return Hint(Message("table.over_but_racing" if turns.can_play_on(game.state) else "table.over"))


_EXAMPLE = ("eksempel", "example", "standard")


def ask_for_setup(dialogue: Dialogue, flags: SetupFlags) -> Setup:
    seats, rules = flags.seats, flags.rules
    if seats and flags.board_is_chosen:
        return flags.setup()
    if asks_players := not seats:
        dialogue.show(Message("table.ask.welcome"))
        seats = dialogue.ask(Question(Message("table.ask.players")), _seats)
    check_seats(seats)
    if not flags.board_is_chosen:
        rules = _ask_for_board(dialogue, flags, seats)
    if asks_players:
        seats = _ask_for_dogs(dialogue, seats, rules.board)
    players = flags.seated(seats, rules.board)
    if asks_players and flags.first is None:
        setup = _ask_who_starts(dialogue, rules, players)
    else:
        setup = start_game(rules, players, flags.first)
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


def _seats(typed: str) -> list[Seat]:
    seats = [parse_seat(text) for text in split_list(typed)]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("table.player_count")
    check_seats(seats)
    return seats


def _ask_for_board(dialogue: Dialogue, flags: SetupFlags, seats: list[Seat]) -> Rules:
    rules = flags.rules

    def understand(typed: str) -> Rules | int:
        typed = re.sub(r" (felter|felt|fields)$", "", typed)
        if normalise(typed) in _EXAMPLE:
            known = rules
        elif parse_number(typed) is not None:
            fields = number_between(typed, 1, MAX_FIELDS)
            check_fits(replace(rules, board=Board.unknown(rules.board.colours, fields)))
            return fields
        elif dialogue.storage.has(typed):
            known = replace(flags, board=typed).rules
        else:
            raise WrongUsage("table.ask.board_again", most=MAX_FIELDS)
        deal_colours(seats, known.board)
        return known

    fields = dialogue.ask(Question(Message("table.ask.board")), understand)
    if isinstance(fields, Rules):
        return fields

    def with_colours(typed: str) -> Board:
        board = unknown_board(split_list(typed), fields)
        deal_colours(seats, board)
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
    return replace(rules, spans=spans_through(at_one, at_seven, rules.max_pieces))


def _ask_for_dogs(dialogue: Dialogue, seats: list[Seat], board: Board) -> list[Seat]:
    seats = list(seats)
    for index, seat in enumerate(seats):
        if seat.colour is None and len(board.colours) - sum(bool(s.colour) for s in seats) > 1:
            seats[index] = _ask_for_dog(dialogue, seats, index, board)
    return seats


def _ask_for_dog(dialogue: Dialogue, seats: list[Seat], index: int, board: Board) -> Seat:
    def understand(typed: str) -> Seat:
        if find_word(typed, board.colours) is None:
            raise WrongUsage("table.ask.dog_again", colours=board.colours)
        chosen = seats[index]._replace(colour=typed)
        deal_colours([*seats[:index], chosen, *seats[index + 1 :]], board)
        return chosen

    text = Message("table.ask.dog", name=seats[index].name)
    return dialogue.ask(
        Question(text, default=deal_colours(seats, board)[index].colour), understand
    )


def _ask_who_starts(dialogue: Dialogue, rules: Rules, players: tuple[Player, ...]) -> Setup:
    allowed = may_start(rules, players)
    if len(allowed) == 1:
        return start_game(rules, players, None)
    default = next(player.name for player in players if player.colour == allowed[0])
    question = Question(Message(f"table.ask.first.{rules.first_player}"), default=default)
    return dialogue.ask(question, lambda typed: start_game(rules, players, typed))
