"""Offers to restore events that have gone from the log's file during a game."""

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.recording.event_words import fingerprint_offer
from gravhund_cli.recording.store import LogLoss
from gravhund_cli.table.dialogue import Cancel, Dialogue, Opened, Paused
from gravhund_cli.table.requests import Pause, ShowBoard
from gravhund_cli.table.setup import show_board


def catch_up(dialogue: Dialogue, _: ShowBoard) -> None:
    """Reads the log again and shows the board, first offering to restore anything that is lost."""
    loss = dialogue.store.loss_of(dialogue.game)
    if (
        loss
        and not _offer_to_restore(dialogue, loss)
        and loss.kind in ("gone", "damaged", "discarded")
    ):
        return
    show_board(dialogue, dialogue.store.read(dialogue.game.log.file))


def leave(dialogue: Dialogue, _: Pause) -> None:
    """Says how to resume the game, or offers its fingerprint, as the user leaves.

    What the log has lost is now in this table alone, so it is offered one last time.
    """
    try:
        loss = dialogue.store.loss_of(dialogue.game)
        if loss and not _offer_to_restore(dialogue, loss):
            return
    except (Paused, Cancel):
        dialogue.show(Message("table.lost.declined"))
        return
    if dialogue.game.turn:
        dialogue.show(Message("table.left", resume=Run("record")))
    else:
        dialogue.show(Message("table.left_at_the_end"), *fingerprint_offer(dialogue.game))


def _offer_to_restore(dialogue: Dialogue, loss: LogLoss) -> bool:
    """Says what the log has lost and offers to write it again. Returns whether that was done."""
    store = dialogue.store
    seen = dialogue.game
    dialogue.show(loss.message)
    if loss.kind == "discarded":
        return False
    if loss.kind == "diverged":  # the other lines may be the same rolls, entered again
        dialogue.show(Message("table.lost.compare"))
        return False
    is_taken = loss.kind in ("other_game", "damaged")
    file = store.free_name(beside=seen.log.file) if is_taken else seen.log.file
    if not dialogue.confirm(Message("table.lost.offer", file=file)):
        dialogue.show(Message("table.lost.declined"))
        return False
    dialogue.current = store.restore(seen) if loss.kind == "older" else store.copy(seen, file)
    dialogue.show(Message("table.lost.written", file=file))
    if is_taken:
        dialogue.show(Opened(dialogue.game, is_new=False))
    return True
