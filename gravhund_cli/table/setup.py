"""Opens a game at the table: resumes one, starts a rematch, or asks for a new one's set-up."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word
from gravhund_cli.clauses.rules import handicaps, house_rules
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, learned_rules
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.known_boards import as_learned_together
from gravhund_cli.recording.recent_games import (
    PastGame,
    as_last_time,
    folder_of,
    last_game_together,
)
from gravhund_cli.recording.seats import YEARS, Seat, check_seats, deal_colours, parse_seat
from gravhund_cli.recording.setup import (
    SetupAnswers,
    SetupBuilder,
    split_list,
    start_game,
    still_at_the_table,
)
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.undo import Undo
from gravhund_cli.table.boards import choose_board
from gravhund_cli.table.dialogue import (
    Cancel,
    Dialogue,
    Findings,
    GameOver,
    Hint,
    Opened,
    Position,
    Question,
)
from gravhund_cli.table.lanes import ask_for_lanes
from gravhund_cli.table.requests import Again, Begin


def begin(dialogue: Dialogue, wanted: Begin) -> None:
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
    builder = _ask_for_setup(dialogue, SetupBuilder(wanted.setup), folder_of(file))
    game = store.create(file, builder.setup())
    open_game(dialogue, Opened(game, is_new=True, earlier=builder.earlier))


def again(dialogue: Dialogue, _: Again) -> None:
    """Starts a rematch of a game that has a winner or is over, ending any race for the places."""
    earlier = dialogue.game
    if earlier.turn and not earlier.winner:
        raise WrongUsage("table.not_over_yet")
    if earlier.turn and not dialogue.confirm(Message("table.stop_playing_on"), default=True):
        raise Cancel
    setup = ask_who_starts_again(dialogue, same_again(dialogue.store, earlier))
    if earlier.turn:
        dialogue.write(End())
    open_rematch(dialogue, earlier, setup)


def _ask_for_setup(dialogue: Dialogue, builder: SetupBuilder, folder: str) -> SetupBuilder:
    """Asks for what the builder's answers leave out, and returns it with them filled in."""
    asks_board, asks_players = not builder.names_a_board, not builder.seats
    if asks_players:
        dialogue.show(Message("table.ask.welcome"))
        seats = dialogue.ask(Question(Message("table.ask.players")), _parse_seats)
        builder = builder.answered(players=tuple(seats))
    check_seats(builder.seats)
    builder = choose_board(dialogue, builder, folder, builder.seats)
    if asks_players:
        games = dialogue.store.games_in(folder)
        builder = builder.answered(players=_ask_for_dogs(dialogue, builder, games))
        builder = _offer_as_last_time(dialogue, builder, games)
        if builder.answers.first is None:
            builder = builder.answered(first=_ask_who_starts(dialogue, builder, games))
    board = builder.rules.board
    if asks_board and builder.answers.fields:
        played = list(builder.setup().names)
        return builder.answered(lanes=ask_for_lanes(dialogue, board, played).lanes)
    return builder


def same_again(store: Store, earlier: Game, players: Sequence[Player] = ()) -> Setup:
    """Returns the set-up for a rematch: the same rules and, if allowed, the same starter.

    Its board has all that the folder has learned. The players are by default those who are still
    at the table.
    """
    games = store.games_in(folder_of(earlier.log.file))
    rules = as_learned_together(learned_rules(earlier), games)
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
    if unfinished and dialogue.confirm(_offer_text("table.ask.resume", unfinished), default=True):
        return Opened(dialogue.store.open(unfinished.log.file), is_new=False)
    if games and dialogue.confirm(_offer_text("table.ask.same", games[0]), default=True):
        setup = ask_who_starts_again(
            dialogue, same_again(dialogue.store, games[0], games[0].players)
        )
        return _create_rematch(dialogue, games[0], setup)
    return None


def _offer_text(key: str, game: Game) -> Message:
    names = [player.name for player in game.players]
    length = game.rules.board.length
    return Message(key, file=game.log.file, names=names, rolls=len(game.rolls), length=length)


def _create_rematch(dialogue: Dialogue, earlier: Game, setup: Setup) -> Opened:
    game = dialogue.store.create(dialogue.store.free_name(beside=earlier.log.file), setup)
    dialogue.store.played_before[game.log.file] = earlier.log.file
    return Opened(game, is_new=True, earlier=earlier)


def undo(dialogue: Dialogue, wanted: Undo) -> None:
    """Writes an undo or, in a rematch that nobody has touched, goes back to the game before."""
    store, game = dialogue.store, dialogue.game
    earlier = store.played_before.get(game.log.file)
    if game.acts.all or not (earlier and store.has(earlier)) or store.open(game.log.file).acts.all:
        dialogue.write(wanted)
        return
    opened = Opened(store.open(earlier), is_new=False)
    store.discard(game.log.file, keeping=earlier)
    dialogue.show(Message("table.back_to_the_last"))
    open_game(dialogue, opened)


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
    # An age ends a player, also where a comma stands before it and none after.
    parted = re.sub(rf",? ({YEARS})\b(?!\))", r" \1,", typed, flags=re.IGNORECASE)
    seats = [parse_seat(text) for text in split_list(parted)]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise WrongUsage("table.player_count")
    check_seats(seats)
    return seats


def _ask_for_dogs(
    dialogue: Dialogue, builder: SetupBuilder, games: Sequence[PastGame]
) -> tuple[Seat, ...]:
    """Asks each player who has no colour for one, as long as there is a choice."""
    seats, board = builder.seats, builder.rules.board
    for index, seat in enumerate(seats):
        taken = [each.colour for each in seats if each.colour]
        if seat.colour is None and len(board.colours) - len(taken) > 1:
            proposed = deal_colours(as_last_time(seats, builder.rules, games), board)[index].colour
            seats[index] = _ask_for_dog(dialogue, seats, index, board, proposed)
    return tuple(seats)


def _ask_for_dog(
    dialogue: Dialogue, seats: list[Seat], index: int, board: Board, proposed: str
) -> Seat:
    def understand(typed: str) -> Seat:
        if find_word(typed, board.colours) is None:
            raise WrongUsage("table.ask.dog_again", colours=board.colours)
        chosen = seats[index]._replace(colour=typed)
        deal_colours([*seats[:index], chosen, *seats[index + 1 :]], board)
        return chosen

    text = Message("table.ask.dog", name=seats[index].name)
    return dialogue.ask(Question(text, default=proposed), understand)


def _offer_as_last_time(
    dialogue: Dialogue, builder: SetupBuilder, games: Sequence[PastGame]
) -> SetupBuilder:
    """Offers the house rules and handicaps of the players' own last games, if those had any."""
    offer = builder.with_last_house_rules(games)
    offer = offer.answered(players=tuple(as_last_time(builder.seats, offer.rules, games)))
    rules = [] if offer.rules == builder.rules else house_rules(offer.rules)
    said = [*rules, *handicaps(deal_colours(offer.seats, offer.rules.board))]
    if not said or dialogue.confirm(Message("table.ask.as_last_time", said=said), default=True):
        return offer
    return builder


def _ask_who_starts(dialogue: Dialogue, builder: SetupBuilder, games: Sequence[PastGame]) -> str:
    """Returns the starter's colour. It asks only if the rules leave a choice."""
    rules = builder.rules
    players = builder.seated(builder.seats)
    allowed = may_start(rules, players)
    if len(allowed) == 1:
        return allowed[0]
    last = last_game_together((player.name for player in players), games)
    proposed = min(
        (player for player in players if player.colour in allowed),
        key=lambda p: (not last or p.name != last.starter, p.age is None, p.age),
    )
    question = Question(Message(f"table.ask.first.{rules.first_player}"), default=proposed.name)
    return dialogue.ask(question, lambda typed: start_game(rules, players, typed).first)
