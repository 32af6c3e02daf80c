"""The log is not as the table left it. What was confirmed and is gone can be written again."""

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.recording.losses import loss_between
from gravhund_cli.table import requests
from gravhund_cli.table.beginning import show_board
from gravhund_cli.table.dialogue import Cancel, Dialogue
from gravhund_cli.table.shown import Opened


def catch_up(dialogue: Dialogue, _: requests.ShowBoard) -> None:
    storage, seen = dialogue.storage, dialogue.game
    now = storage.now(seen)
    if loss := loss_between(seen, now):
        dialogue.show(loss.message)
        if loss.kind == "diverged":  # the other lines may be the same rolls, entered again
            dialogue.show(Message("table.lost.compare"))
        else:
            now = _written_again(dialogue, now, is_taken=loss.kind == "other_game") or now
    if now is None:
        raise Cancel
    show_board(dialogue, now)


def _written_again(dialogue: Dialogue, now: Game | None, *, is_taken: bool) -> Game | None:
    storage, seen = dialogue.storage, dialogue.game
    file = storage.free_name(beside=seen.log.file) if is_taken else seen.log.file
    if not dialogue.confirm(Message("table.lost.offer", file=file)):
        return None
    game = storage.restore(seen) if now and not is_taken else storage.copy(seen, file)
    dialogue.show(Message("table.lost.written", file=file))
    if is_taken:
        dialogue.show(Opened(game, is_new=False))
    return game
