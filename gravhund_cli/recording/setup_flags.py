"""From the set-up flags to the set-up of a game."""

from dataclasses import dataclass, replace
from functools import cached_property

from gravhund_cli.base import spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.boards import has_own_board, learned_rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.lending import load_as_learned
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording.seating import Seat, deal_colours, parse_seat, split_list, start_game
from gravhund_cli.rulesets.loading import load_rules, unknown_board, with_settings
from gravhund_cli.rulesets.shipped import STANDARD


@dataclass(frozen=True, kw_only=True)
class SetupFlags:
    """The set-up flags, as typed."""

    players: tuple[str, ...] = ()
    first: str | None = None
    ruleset: str | None = None
    settings: tuple[str, ...] = ()
    board: str | None = None
    fields: int | None = None
    colours: str | None = None
    like: str | None = None

    @cached_property
    def earlier(self) -> Game | None:
        return None if self.like is None else read_game(self.like)

    @property
    def board_is_chosen(self) -> bool:
        return bool(self.board or self.fields or self.like) or has_own_board(self.rules)

    @cached_property
    def rules(self) -> Rules:
        if self.board and self.fields:
            raise WrongUsage("setup.board_or_fields")
        if self.colours is not None and not self.fields:
            raise WrongUsage("setup.colours_need_fields")
        if self.earlier and self.ruleset is None:
            rules = self.earlier.setup.rules
        else:
            rules = load_rules(STANDARD if self.ruleset is None else self.ruleset)
        rules = self._with_settings_and_set(rules)
        if self.fields:
            colours = rules.board.colours if self.colours is None else split_list(self.colours)
            rules = replace(rules, board=unknown_board(colours, self.fields))
        return rules

    def _with_settings_and_set(self, rules: Rules) -> Rules:
        """The borrowed set comes last, since its `spans` must reach a `max_pieces` just set."""
        if self.board is not None:
            lender = load_as_learned(self.board)
        elif self.earlier and not (self.ruleset and has_own_board(rules)):
            lender = learned_rules(self.earlier)
            lender = replace(lender, spans=rules.spans or lender.spans)
        else:
            return with_settings(rules, self.settings)
        rules = with_settings(replace(rules, spans=None), self.settings)
        if any(spelling.fold(setting).startswith("spans") for setting in self.settings):
            return replace(rules, board=lender.board)
        return rules.with_board_of(lender)

    @property
    def seats(self) -> list[Seat]:
        if self.players or not self.earlier:
            return [parse_seat(text) for text in self.players]
        colours = self.rules.board.colours
        return [
            Seat(player.name, player.colour if player.colour in colours else None, player.age)
            for player in self.earlier.setup.players
        ]

    def setup(self) -> Setup:
        players = deal_colours(self.seats, self.rules.board)
        first = self.first
        if first is None and self.earlier and not self.players:
            first = self.earlier.names[self.earlier.setup.first]
        return start_game(self.rules, players, first)
