"""The order in which the engine would have had each player's rolls."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gravhund_cli.engine import turns as turn_order
from gravhund_cli.engine.actions import Roll, Skip, apply
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.state import State
from gravhund_cli.sheets.sheet import Turn


class Deal(NamedTuple):
    order: list[Turn]
    left_over: list[Turn]
    """The turns that remained when a player had none to give."""
    end: int | None
    """How many turns the game took, if it ended."""
    is_plain: bool
    """Nobody got an extra roll or missed a turn."""

    @property
    def overshoots(self) -> bool:
        return self.end is not None and (self.end < len(self.order) or bool(self.left_over))


def deal(turns: Sequence[Turn], setup: Setup) -> Deal:
    """Players are colours here. It goes on past the end, since their board may be longer."""
    own = {colour: deque(t for t in turns if t.player == colour) for colour in setup.names}
    rules, state, end, is_plain = setup.rules, setup.start, None, True
    order: list[Turn] = []
    dashes_due: Counter[str] = Counter()
    while queue := own[colour := state.turn]:
        turn = queue.popleft()
        if turn.throw is None and dashes_due[colour]:  # it marks a turn that the rules took
            dashes_due[colour] -= 1
            continue
        action = Roll(colour, turn.throw.pips, turn.throw.landed) if turn.throw else Skip(colour)
        state, effects = apply(rules, state, action)
        missed = [e.after.front for e in effects if e.kind == "misses_turns"]
        dashes_due[colour] = sum(s.miss_turns or 0 for f in missed if (s := rules.special_on(f)))
        if turn.throw or end is None:
            order.append(turn)
        if state.is_over:
            end, state = end or len(order), _as_if_not_over(setup, action)
        is_plain &= state.turn == turn_order.clockwise_from(setup.names, colour)
    left_over = [turn for queue in own.values() for turn in queue if turn.throw]
    return Deal(order, sorted(left_over, key=lambda turn: turn.step), end, is_plain)


def _as_if_not_over(setup: Setup, last: Roll | Skip) -> State:
    """A new race, with the turn where the last roll would have left it."""
    rules = replace(setup.rules, specials=())
    after, _ = apply(rules, setup._replace(first=last.player).start, last)
    following = turn_order.clockwise_from(setup.names, last.player)
    return setup._replace(first=following if after.is_over else after.turn).start
