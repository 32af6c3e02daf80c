"""What a correction, a ruling or a second look at the board did to the game."""

from collections import defaultdict
from collections.abc import Iterator

from gravhund_cli.base.messages import Message
from gravhund_cli.game.boards import fields_of
from gravhund_cli.game.game import Game


def moved_dogs(before: Game, after: Game) -> Iterator[Message]:
    for colour, now in after.dogs.items():
        if (was := before.dogs[colour]) != now:
            yield Message("written.change.dog", player=colour, was=was, now=now)


def relearned_fields(
    before: Game, after: Game, but_for: tuple[str, int] | None = None
) -> Iterator[Message]:
    """One message for each lane in which a field has changed."""
    changes = defaultdict(list)
    for lane, field, now in fields_of(after.rules.board):
        if (was := before.rules.board.paw(lane, field)) != now and (lane, field) != but_for:
            changes[lane].append(Message("written.change.field", field=field, was=was, now=now))
    return (Message("written.change.lane", lane=lane, fields=f) for lane, f in changes.items())


def first_difference(one: Game, other: Game) -> int | None:
    """The first roll after which the two games stand differently."""
    for step, other_step in zip(one.rolls, other.rolls, strict=False):
        if (step.rolled.player, step.after) != (other_step.rolled.player, other_step.after):
            return step.roll
    played = len(one.rolls), len(other.rolls)
    return None if played[0] == played[1] else min(played) + 1
