"""Who plays, who starts, and by which rules."""

from collections.abc import Iterable
from typing import NamedTuple

from gravhund_cli.base.limits import Colour, FieldNumber, Name, Number, Pieces
from gravhund_cli.base.values import value_class
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State


@value_class()
class Player:
    """One who plays. Events name a player by colour."""

    name: Name
    colour: Colour
    age: Number | None = None
    head_start: FieldNumber | None = None
    """The field on which the dog begins, without landing."""
    start_pieces: Pieces | None = None
    """The dog's body pieces at the start, in place of the ruleset's. At most `max_pieces`."""


class Setup(NamedTuple):
    """How a game begins."""

    players: tuple[Player, ...]
    first: str
    rules: Rules

    @property
    def names(self) -> dict[str, str]:
        """Each player's name by colour, clockwise."""
        return {player.colour: player.name for player in self.players}

    @property
    def start(self) -> State:
        """The state before the first roll."""
        fronts = {player.colour: player.head_start or 0 for player in self.players}
        pieces = {player.colour: player.start_pieces for player in self.players}
        return turns.start(self.rules, fronts, self.first, pieces)


def may_start(rules: Rules, players: Iterable[Player]) -> list[str]:
    """Returns the colours that may begin: the youngest, where the rules ask for that and every age
    is known, else all."""
    ages = {player.colour: player.age for player in players}
    if rules.first_player == "any" or None in ages.values():
        return list(ages)
    youngest = min(age for age in ages.values() if age is not None)
    return [colour for colour, age in ages.items() if age == youngest]
