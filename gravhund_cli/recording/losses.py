"""What a log no longer holds of a game that was seen in it."""

from typing import Literal, NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Rolled
from gravhund_cli.log.reading import Log

Kind = Literal["gone", "damaged", "other_game", "older", "diverged"]


class Loss(NamedTuple):
    kind: Kind
    message: Message


def loss_between(seen: Game, now: Log | None) -> Loss | None:
    """None if the log has at most been added to. `now` is None for a file that is gone."""
    ours, theirs = seen.log.hashes, now.hashes if now else []
    shared = sum(one == other for one, other in zip(ours, theirs, strict=False))
    if shared == len(ours) or not seen.log.sealed:
        return None
    kind: Kind = "older" if shared == len(theirs) else "diverged"
    if now and now.damage:
        kind = "damaged"
    elif not shared:
        kind = "other_game" if now else "gone"
    rolls = [
        Message(
            "table.lost.roll",
            roll=seen.history.roll_numbers[event.seq],
            name=seen.names_at(event.seq).get(event.player, event.player),
            pips=event.pips,
        )
        for event in seen.history.standing
        if isinstance(event, Rolled) and event.seq >= shared
    ]
    what = Message(f"table.lost.{kind}", file=seen.log.file)
    key = "table.lost.with_rolls" if rolls else "table.lost.without_rolls"
    return Loss(kind, Message(key, what=what, rolls=rolls))
