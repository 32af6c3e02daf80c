"""Which game to play: one to resume, the last one over again, or a new one."""

from collections.abc import Sequence

from gravhund_cli.base import intents
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.game.boards import has_own_board
from gravhund_cli.game.game import Game
from gravhund_cli.recording.setup_flags import SetupFlags, still_at_the_table
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import Cancel, Dialogue
from gravhund_cli.table.setting_up import ask_for_rematch, ask_for_setup
from gravhund_cli.table.shown import Findings, Hint, Opened, Position, Result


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
    dialogue.show(Position(game, in_full=True), *([] if game.turn else [Result(game)]))


def what_is_left_to_do(game: Game) -> Hint:
    return Hint(Message("table.over_but_racing" if turns.can_play_on(game.state) else "table.over"))
