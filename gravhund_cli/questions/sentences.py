"""What the answers have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game

MOST_ROLLS_LISTED = 4


class Said(NamedTuple):
    """An answer's sentences."""

    sentences: Sequence[Message]
    player: str | None = None
    """The colour of the one player that they are about, where the question does not name it."""


def out_of_the_race(game: Game, colour: str) -> Message | None:
    """Returns the sentence for a dog that has won, is home or has left, or None if it races."""
    if colour in game.state.race.left:
        return Message("answers.left", player=colour)
    if colour in game.state.places:
        return Message("answers.won" if colour == game.winner else "answers.home", player=colour)
    return None


def the_end(game: Game) -> Message:
    """Returns the sentence for a game that is over."""
    if game.is_decided:
        return Message("answers.decided", winner=game.winner)
    return Message("answers.over" if game.winner else "answers.given_up", winner=game.winner)


def why_no_roll(game: Game, colour: str | None) -> Message | None:
    """Returns why that dog, or any, has no roll to come, or None if it has."""
    if not game.turn:
        return the_end(game)
    return out_of_the_race(game, colour) if colour else None


def left_out(game: Game) -> list[Message]:
    """Returns the sentence that a look ahead leaves the table's own rules out, if it has any."""
    return [Message("odds.without_table_rules")] if game.rules.table_rules else []


def in_rolls(numbers: Sequence[int]) -> Message:
    """Returns a phrase that names those rolls or, if they are many, the latest."""
    rolls = sorted(set(numbers))
    key = "answers.in_rolls.all" if len(rolls) <= MOST_ROLLS_LISTED else "answers.in_rolls.latest"
    return Message(key, rolls=rolls, roll=rolls[-1])
