"""Opens a game at the table: resumes one, starts a rematch, or asks for a new one's set-up."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.intents import Seat, SetupAnswers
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
    SetupBuilder,
    check_seats,
    deal_colours,
    parse_seat,
    split_list,
    start_game,
    still_at_the_table,
)
from gravhund_cli.rulesets.loader import check_fits, is_log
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

_EXAMPLE = ("eksempel", "example", "standard")


def begin(dialogue: Dialogue, wanted: intents.Begin) -> None:
    """Resumes the game in the file, or sets up a new one. With no file, it offers the folder's."""
    store = dialogue.store
    file = wanted.file
    has_flags = wanted.setup != SetupAnswers()
    if file is not None and store.has(file):
        open_game(dialogue, Opened(store.open(file), is_new=False, flags_unused=has_flags))
        return
    latest = store.latest_games() if file is None and not has_flags else []
    if opened := _offer_recent_games(dialogue, latest):
        open_game(dialogue, opened)
        return
    file = store.free_name() if file is None else file
    store.check_creatable(file)
    builder = SetupBuilder(ask_for_setup(dialogue, wanted.setup, latest[0] if latest else None))
    game = store.create(file, builder.setup())
    open_game(dialogue, Opened(game, is_new=True, earlier=builder.earlier))


def again(dialogue: Dialogue, _: intents.Again) -> None:
    """Starts a rematch of a game that has a winner or is over, ending any race for the places."""
    earlier = dialogue.game
    if earlier.turn and not earlier.winner:
        raise WrongUsage("table.not_over_yet")
    if earlier.turn and not dialogue.confirm(Message("table.stop_playing_on"), default=True):
        raise Cancel
    setup = ask_who_starts_again(dialogue, same_again(earlier))
    if earlier.turn:
        dialogue.write(intents.End())
    open_rematch(dialogue, earlier, setup)


def ask_for_setup(dialogue: Dialogue, answers: SetupAnswers, latest: Game | None) -> SetupAnswers:
    """Asks for what the answers leave out, and returns them filled in.

    It offers the board and the rules of the `latest` game, if there is one.
    """
    given = SetupBuilder(answers)
    asks_board = not given.board_is_chosen
    asks_players = not given.seats
    if asks_players:
        dialogue.show(Message("table.ask.welcome"))
        seats = dialogue.ask(Question(Message("table.ask.players")), _parse_seats)
        answers = replace(answers, players=tuple(seats))
    else:
        seats = given.seats
        check_seats(seats)
    if latest and _wants_the_same_board(dialogue, latest, seats):
        answers = replace(answers, like=latest.log.file)
    elif asks_board:
        answers = _ask_for_board(dialogue, answers, seats)
    if asks_players:
        answers = replace(answers, players=_ask_for_dogs(dialogue, seats, SetupBuilder(answers)))
    if asks_players and answers.first is None:
        answers = replace(answers, first=_ask_who_starts(dialogue, SetupBuilder(answers)))
    if asks_board:
        setup = SetupBuilder(answers).setup()
        board = setup.rules.board
        if board == Board.unknown(board.colours, board.length):
            return replace(answers, lanes=ask_for_lanes(dialogue, board, list(setup.names)).lanes)
    return answers


def same_again(earlier: Game, players: Sequence[Player] = ()) -> Setup:
    """Returns a set-up with the board and rules of that game and, if possible, its starter.

    The players are by default those who are still at the table.
    """
    rules = learned_rules(earlier)
    players = tuple(players or still_at_the_table(earlier))
    allowed = may_start(rules, players)
    first = earlier.setup.first if earlier.setup.first in allowed else allowed[0]
    return Setup(players, first, rules)


def ask_who_starts_again(dialogue: Dialogue, setup: Setup) -> Setup:
    """Returns the set-up with the starter that the table names. It may name anybody."""
    rules, names = setup.rules, setup.names
    question = Question(
        Message("table.ask.first_again", names=list(names.values())),
        default=names[setup.first],
        words=list(names.values()),
    )
    first = dialogue.ask(question, lambda typed: player_colour(typed, names))
    if first not in may_start(rules, setup.players):
        rules = replace(rules, first_player="any").renamed_from(rules)
    return Setup(setup.players, first, rules)


def open_rematch(dialogue: Dialogue, earlier: Game, setup: Setup) -> None:
    """Creates a game beside the earlier one, and makes it the table's."""
    open_game(dialogue, _create_rematch(dialogue, earlier, setup))


def as_last_time(seats: Sequence[Seat], builder: SetupBuilder) -> list[Seat]:
    """Returns the seats with what each player had in the game that this one is like.

    That is the age, head start and handicap, and the colour unless somebody has chosen it.
    """
    if not builder.earlier:
        return list(seats)
    rules = builder.rules
    known = {normalise(player.name): player for player in builder.earlier.players}
    chosen = {find_word(seat.colour or seat.name, rules.board.colours) for seat in seats}

    def as_before(seat: Seat, was: Player) -> Seat:
        is_free = was.colour in rules.board.colours and was.colour not in chosen
        return seat._replace(
            colour=seat.colour or (was.colour if is_free else None),
            age=was.age if seat.age is None else seat.age,
            head_start=was.head_start,
            start_pieces=was.start_pieces and min(was.start_pieces, rules.max_pieces),
        )

    return [as_before(s, was) if (was := known.get(normalise(s.name))) else s for s in seats]


def show_board(dialogue: Dialogue, game: Game) -> None:
    """Makes `game` the current one, and shows its board, and its result if it is over."""
    dialogue.current = game
    dialogue.show(Position(game, in_full=True))
    if not game.turn:
        dialogue.show(GameOver(game))


def what_is_left_to_do(game: Game) -> Hint:
    """Returns the hint about what can still be typed once the game is over."""
    return Hint(Message("table.over_but_racing" if turns.can_play_on(game.state) else "table.over"))


def _offer_recent_games(dialogue: Dialogue, games: Sequence[Game]) -> Opened | None:
    """Offers to resume the latest unfinished game, and then a rematch of the latest game.

    That is for all who took part, also any who left early.
    """
    unfinished = next((game for game in games if game.turn), None)
    if unfinished and dialogue.confirm(_offer_text("resume", unfinished), default=True):
        return Opened(dialogue.store.open(unfinished.log.file), is_new=False)
    if games and dialogue.confirm(_offer_text("same", games[0]), default=True):
        setup = ask_who_starts_again(dialogue, same_again(games[0], games[0].players))
        return _create_rematch(dialogue, games[0], setup)
    return None


def _wants_the_same_board(dialogue: Dialogue, latest: Game, seats: Sequence[Seat]) -> bool:
    """Asks whether that game's board and rules stay, provided it has a dog for each seat."""
    try:
        deal_colours(seats, latest.rules.board)
    except WrongUsage:
        return False
    return dialogue.confirm(Message("table.ask.same_board"), default=True)


def _offer_text(key: str, game: Game) -> Message:
    names = [player.name for player in game.players]
    length = game.rules.board.length
    return Message(
        f"table.ask.{key}", file=game.log.file, names=names, rolls=len(game.rolls), length=length
    )


def _create_rematch(dialogue: Dialogue, earlier: Game, setup: Setup) -> Opened:
    game = dialogue.store.create(dialogue.store.free_name(beside=earlier.log.file), setup)
    return Opened(game, is_new=True, earlier=earlier)


def open_game(dialogue: Dialogue, opened: Opened) -> None:
    """Shows a game that has just been opened: its board, its problems and what to type."""
    game = opened.game
    dialogue.show(opened)
    if not has_own_board(game.setup.rules):
        dialogue.show(Message("verdict.example_board"))
    show_board(dialogue, game)
    dialogue.show(Findings([f for f in game.findings if f.is_error or f.code == "unknown_field"]))
    if game.turn and game.rules.board.unknown_in(game.dogs):
        dialogue.show(Hint(Message("table.lane.hint")))
    dialogue.show(Hint(Message("table.how_to")) if game.turn else what_is_left_to_do(game))


def _parse_seats(typed: str) -> list[Seat]:
    seats = [parse_seat(text) for text in split_list(typed)]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("table.player_count")
    check_seats(seats)
    return seats


def _ask_for_board(dialogue: Dialogue, answers: SetupAnswers, seats: list[Seat]) -> SetupAnswers:
    """Asks for a board that is known, or for the length, colours and dogs of one to learn.

    An earlier game brings its rules along with its board.
    """
    rules = SetupBuilder(answers).rules

    def with_board(typed: str) -> SetupAnswers:
        typed = re.sub(r" (felter|felt|fields)$", "", typed)
        if normalise(typed) in _EXAMPLE:
            return _check_enough_dogs(answers, seats)
        if parse_number(typed) is not None:
            fields = number_between(typed, 1, MAX_FIELDS)
            check_fits(replace(rules, board=Board.unknown(rules.board.colours, fields)))
            return replace(answers, fields=fields)
        if dialogue.store.has(typed):
            named = replace(answers, like=typed) if is_log(typed) else replace(answers, board=typed)
            return _check_enough_dogs(named, seats)
        raise WrongUsage("table.ask.board_again", most=MAX_FIELDS)

    chosen = dialogue.ask(
        Question(Message("table.ask.board"), explanation=Message("table.ask.how_to_count")),
        with_board,
    )
    if chosen.fields is None:
        return chosen
    usual = rules.board.colours
    question = Question(
        Message("table.ask.colours"),
        default=", ".join(usual),
        worded_default=Message("table.ask.usual_colours", colours=usual),
    )
    coloured = dialogue.ask(
        question, lambda typed: _check_enough_dogs(replace(chosen, colours=typed), seats)
    )
    return coloured if rules.spans else replace(coloured, spans=_ask_for_spans(dialogue, rules))


def _check_enough_dogs(answers: SetupAnswers, seats: list[Seat]) -> SetupAnswers:
    """Returns the answers, or raises if their board has no dog for each of the seats."""
    deal_colours(seats, SetupBuilder(answers).rules.board)
    return answers


def _ask_for_spans(dialogue: Dialogue, rules: Rules) -> tuple[int, int]:
    """Asks how many fields a dog covers with one body piece, and with seven."""
    usual = rules.span(1), rules.span(7)
    at_one = dialogue.number(Message("table.ask.span_one"), 1, MAX_SPAN, usual[0])
    proposal = min(at_one + usual[1] - usual[0], MAX_SPAN)
    at_seven = dialogue.number(Message("table.ask.span_seven"), at_one, MAX_SPAN, proposal)
    return at_one, at_seven


def _ask_for_dogs(dialogue: Dialogue, seats: list[Seat], builder: SetupBuilder) -> tuple[Seat, ...]:
    """Asks each player who has no colour for one, as long as there is a choice."""
    seats, board = list(seats), builder.rules.board
    for index, seat in enumerate(seats):
        taken = [each.colour for each in seats if each.colour]
        if seat.colour is None and len(board.colours) - len(taken) > 1:
            seats[index] = _ask_for_dog(dialogue, seats, index, builder)
    return tuple(as_last_time(seats, builder))


def _ask_for_dog(dialogue: Dialogue, seats: list[Seat], index: int, builder: SetupBuilder) -> Seat:
    board = builder.rules.board

    def understand(typed: str) -> Seat:
        if find_word(typed, board.colours) is None:
            raise WrongUsage("table.ask.dog_again", colours=board.colours)
        chosen = seats[index]._replace(colour=typed)
        deal_colours([*seats[:index], chosen, *seats[index + 1 :]], board)
        return chosen

    text = Message("table.ask.dog", name=seats[index].name)
    proposed = deal_colours(as_last_time(seats, builder), board)[index].colour
    return dialogue.ask(Question(text, default=proposed), understand)


def _ask_who_starts(dialogue: Dialogue, builder: SetupBuilder) -> str:
    """Returns the starter's colour. It asks only if the rules leave a choice."""
    rules = builder.rules
    players = builder.seated(builder.seats)
    allowed = may_start(rules, players)
    if len(allowed) == 1:
        return allowed[0]
    names = [player.name for player in players if player.colour in allowed]
    began = builder.earlier.names[builder.earlier.setup.first] if builder.earlier else ""
    default = began if began in names else names[0]
    question = Question(Message(f"table.ask.first.{rules.first_player}"), default=default)
    return dialogue.ask(question, lambda typed: start_game(rules, players, typed).first)
