"""From the set-up flags to the set-up of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gravhund_cli.base import spelling
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MIN_PLAYERS
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.boards import has_own_board, learned_rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.lending import load_as_learned
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording.seating import (
    Seat,
    deal_colours,
    parse_seat,
    split_list,
    start_game,
    with_head_starts,
)
from gravhund_cli.rulesets.loading import check_fits, load_rules, unknown_board, with_settings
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
    head_starts: tuple[str, ...] = ()

    @cached_property
    def earlier(self) -> Game | None:
        return None if self.like is None else read_game(self.like)

    @property
    def board_is_chosen(self) -> bool:
        return bool(self.board or self.fields or self.earlier) or has_own_board(self.rules)

    @cached_property
    def rules(self) -> Rules:
        return self.rules_over(None)

    def rules_over(self, base: Rules | None) -> Rules:
        """What the flags leave open is taken from `--like`, else from `base`."""
        base = learned_rules(self.earlier) if self.earlier else base
        if self.board and self.fields:
            raise WrongUsage("setup.board_or_fields")
        if self.colours is not None and not (self.fields or base):
            raise WrongUsage("setup.colours_need_fields")
        rules = (
            base
            if base and self.ruleset is None
            else load_rules(STANDARD if self.ruleset is None else self.ruleset)
        )
        lender = None if self.board is None else load_as_learned(self.board)
        if base and not (lender or (self.ruleset and has_own_board(rules))):
            lender = replace(base, spans=rules.spans or base.spans)
        board = self._reshaped(lender or rules, keeps=lender is not None)
        rules = replace(rules, board=board, spans=None if lender else rules.spans)
        rules = with_settings(rules, self.settings) if self.settings else check_fits(rules)
        if lender and not any(spelling.fold(s).startswith("spans") for s in self.settings):
            return rules.with_board_of(replace(lender, board=board))  # last, to reach `max_pieces`
        return rules

    def _reshaped(self, rules: Rules, *, keeps: bool) -> Board:
        board = rules.board
        if not self.fields and self.colours is None:
            return board
        colours = board.colours if self.colours is None else split_list(self.colours)
        unknown = unknown_board(colours, self.fields or board.length)
        return (
            board.reshaped(unknown.colours, unknown.length)
            if keeps and has_own_board(rules)
            else unknown
        )

    @property
    def seats(self) -> list[Seat]:
        if self.players or not self.earlier:
            return [parse_seat(text) for text in self.players]
        colours = self.rules.board.colours
        return [
            Seat(p.name, p.colour if p.colour in colours else None, p.age, p.head_start)
            for p in still_at_the_table(self.earlier)
        ]

    def seated(self, seats: Sequence[Seat], board: Board) -> tuple[Player, ...]:
        return with_head_starts(deal_colours(seats, board), self.head_starts, board)

    def setup(self) -> Setup:
        players, first = self.seated(self.seats, self.rules.board), self.first
        if first is None and self.earlier and not self.players:
            name, allowed = (
                self.earlier.names[self.earlier.setup.first],
                may_start(self.rules, players),
            )
            first = next(
                (p.colour for p in players if p.name == name and p.colour in allowed), None
            )
        return start_game(self.rules, players, first)


def still_at_the_table(game: Game) -> Sequence[Player]:
    """Without those who left, if enough remain for a game."""
    staying = [player for player in game.players if player.colour in game.state.staying]
    return staying if len(staying) >= MIN_PLAYERS else game.players
