"""Replays a game's dice under other rules."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import fill_unknown
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.steps import play_turns
from gravhund_cli.game.changes import first_difference
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, is_same_board, learned_rules
from gravhund_cli.game.lookup import check_handicaps
from gravhund_cli.game.replay import game_from_events
from gravhund_cli.log.events import GameEnded, Joined, Left, Rolled, Turn
from gravhund_cli.rulesets.loader import Choice, on_board_of

Ending = Literal["won", "out_of_rolls", "unknown_field", "players_changed"]
_CHANGES_THE_PLAY = {"ruled", "adopted", "adjusted", "skipped", "landed", "decided"}


class OtherRules(NamedTuple):
    """What to replay a game by."""

    rules: Rules | None = None
    """Without them, the game's own."""
    settings: Sequence[Choice] = ()
    """Each `KEY=VALUE`."""
    board: Rules | None = None
    """The ruleset to take the board and spans from."""


@dataclass(frozen=True)
class WhatIf:
    """A real game, the `game` that its rolls give under other rules, and why that replay ended."""

    real: Game
    game: Game
    ending: Ending
    first_difference: int | None
    """The number of the first roll at which the two games differ."""
    left_out: Counter[str]
    """Counts of what the replay ignored, by event type or as a roll's `paw` or `landed`."""

    has_table_rules: bool
    """Whether the rules had any that the table carries out. The replay is without them."""

    @property
    def rolls_not_on_the_die(self) -> int:
        return sum(step.rolled.pips not in self.game.rules.die for step in self.game.rolls)

    @property
    def is_on_another_board(self) -> bool:
        return not is_same_board(self.game.rules, self.real.rules)

    @property
    def may_differ_by_what_is_left_out(self) -> bool:
        """Whether the games differ, and the replay ignored something such as an adjustment."""
        return bool(self.first_difference and self.left_out.keys() & _CHANGES_THE_PLAY)


def what_if(real: Game, other: OtherRules) -> WhatIf:
    """Replays a game under the `other` rules, with each player keeping their own rolls."""
    named = other.rules or learned_rules(real)
    rules = on_board_of(_board_for(real, named, other.board), named, other.settings)
    check_handicaps(real.setup.players, rules)
    setup = real.setup._replace(rules=rules.without_table_rules())
    game = replace(game_from_events(setup, _rolls_in_turn(real, setup)), findings=[])
    stuck = next((step for step in game.rolls if step.unknown_landing), None)
    ending: Ending
    if stuck:
        game = game.until(stuck.roll)
        ending = "unknown_field"
    elif game.winner:
        ending = "won"
    elif _seats_change_at(real) is not None:
        ending = "players_changed"
    else:
        ending = "out_of_rolls"
    parting, left_out = first_difference(real, game), _count_left_out(real)
    return WhatIf(real, game, ending, parting, left_out, bool(rules.table_rules))


def _board_for(real: Game, named: Rules, chosen: Rules | None) -> Rules:
    """Returns rules with the board and spans to play on: the `chosen`, else the `named` if they
    have a board of their own, else the real game's.

    Unknown fields of such a board are filled in from the real game's.
    """
    if not (chosen or has_own_board(named)):
        return real.rules
    lender = chosen or named
    if lender.board == real.setup.rules.board:
        return replace(lender, board=real.rules.board)
    if strangers := [colour for colour in real.setup.names if colour not in lender.board.colours]:
        raise WrongUsage("usage.no_lane_for", name=lender.name, colours=strangers)
    return replace(lender, board=fill_unknown(lender.board, real.rules.board))


def _seats_change_at(real: Game) -> int | None:
    """Returns the `seq` of the first event in which somebody joins or leaves."""
    return next((s.event.seq for s in real.steps if isinstance(s.event, Joined | Left)), None)


def _rolls_in_turn(real: Game, setup: Setup) -> Iterator[Rolled]:
    """Yields each player's own rolls in the new order of play, until one has none left."""
    own: dict[str, deque[int]] = {colour: deque() for colour in real.setup.names}
    last = _seats_change_at(real)
    for event in real.history.standing:
        if event.seq == last:
            break
        if isinstance(event, Rolled) and event.player in own:
            own[event.player].append(event.pips)

    def next_roll(colour: str) -> int | None:
        return own[colour].popleft() if own[colour] else None

    for player, pips, _ in play_turns(setup.rules, setup.start, next_roll):
        yield Rolled(player=player, pips=pips)


def _count_left_out(real: Game) -> Counter[str]:
    """Counts, by kind, what the log holds that does not carry over to other rules."""
    kinds: Counter[str] = Counter()
    by_a_rule = {s.event.seq for s in real.steps if s.table_rule and isinstance(s.event, Turn)}
    for event in real.history.standing:
        if event.seq in by_a_rule:
            continue  # the use of that rule is counted
        if isinstance(event, Rolled):
            kinds.update(key for key in ("paw", "landed") if getattr(event, key) is not None)
        elif isinstance(event, GameEnded):
            if event.winner is None or event.winner != real.winner:  # a true claim adds nothing
                kinds[event.type] += 1
        elif event.traits.lapses_in_what_if:
            kinds[event.type] += 1
    return kinds
