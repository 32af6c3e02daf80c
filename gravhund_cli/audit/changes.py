"""What a correction, a ruling or a second look at the board did to the game."""

from collections.abc import Iterator

from gravhund_cli.audit.boards import fields_of
from gravhund_cli.game.record import Game
from gravhund_cli.messages import Message
from gravhund_cli.words import UNKNOWN


def moved_dogs(before: Game, after: Game) -> Iterator[Message]:
    for colour, now in after.dogs.items():
        if (was := before.dogs[colour]) != now:
            yield Message("written.change.dog", player=colour, was=was, now=now)
    if before.winner and before.winner != after.winner:
        yield Message("written.change.not_winner", player=before.winner)


def relearned_fields(before: Game, after: Game) -> Iterator[Message]:
    for lane, field, now in fields_of(after.rules.board):
        if (was := before.rules.board.paw(lane, field)) != now:
            kind = "learned" if was == UNKNOWN else "forgotten" if now == UNKNOWN else "field"
            yield Message(f"written.change.{kind}", lane=lane, field=field, was=was, now=now)


def first_difference(one: Game, other: Game) -> int | None:
    """The first roll after which the two games stand differently."""
    for step, other_step in zip(one.rolls, other.rolls, strict=False):
        if (step.rolled.player, step.after) != (other_step.rolled.player, other_step.after):
            return step.roll
    played = len(one.rolls), len(other.rolls)
    return None if played[0] == played[1] else min(played) + 1
