"""A ruleset file. `schemas/ruleset.schema.json` is generated from these models."""

from typing import Any

from pydantic import TypeAdapter

from gravhund_cli.base.limits import Colours, FieldNumber, Lane, Lanes, Text
from gravhund_cli.base.values import value_class
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import HouseRules


@value_class()
class BoardFile:
    """A board, in one of three forms: `lanes`, `track` or `fields`."""

    lanes: Lanes | None = None
    """What each field holds in each colour's lane. All lanes have one length."""
    track: Lane | None = None
    """The same fields in every lane."""
    fields: FieldNumber | None = None
    """That many unknown fields in every lane."""
    colours: Colours | None = None
    """The set's colours in order. By default those of `lanes`, else of the ruleset extended."""

    def board(self, inherited_colours: tuple[str, ...]) -> Board:
        if self.lanes:
            return Board(self.colours or tuple(self.lanes), self.lanes)
        colours = self.colours or inherited_colours
        if self.track:
            return Board.of_track(colours, self.track)
        return Board.unknown(colours, self.fields or 0)


@value_class(kw_only=True)
class RulesetFile(HouseRules):
    """What differs from the ruleset extended. `readings` merges key by key; other keys replace."""

    name: Text | None = None
    """By default the file's name without its ending."""
    description: Text | None = None
    extends: Text = "standard"
    """A shipped ruleset's name, or a path from this file."""
    board: BoardFile | None = None


_ADAPTER = TypeAdapter(RulesetFile)


def ruleset_file(data: dict[str, Any]) -> RulesetFile:
    """Builds a ruleset file from data that has passed the schema."""
    return _ADAPTER.validate_python(data)
