"""The order in which the engine would have had each player's rolls."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.engine import turns as turn_order
from gravhund_cli.engine.actions import Roll, Skip, apply
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.state import State
from gravhund_cli.importer import number_runs, title_rows
from gravhund_cli.importer.model import Choice, Entry, Known, Sheet, Turn, Unreadable
from gravhund_cli.importer.players import check_names, colour_for, with_colours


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


Seating = Callable[[Sheet], Setup]
"""Who plays in a sheet's game, and by which rules."""


def is_grouped_by_player(turns: Sequence[Turn]) -> bool:
    runs = [(name, len(list(run))) for name, run in groupby(turn.player for turn in turns)]
    return len(runs) == len(dict(runs)) > 1 and all(n > 1 for _, n in runs) and len(turns) > 4


def in_order_of_time(sheet: Sheet) -> Sheet:
    """By the sheet's own numbers or times, so that the newest may stand first."""
    if is_grouped_by_player(sheet.turns) and len({t.count for t in sheet.turns}) < len(sheet.turns):
        return sheet
    steps: list[list[Entry]] = [[]]
    firsts: list[Turn] = []
    for entry in sheet.entries:
        if isinstance(entry, Turn) and not (firsts and firsts[-1].step == entry.step):
            firsts.append(entry)
            steps.append([])
        steps[-1].append(entry)
    leading, *steps = steps
    counts = [turn.count for turn in firsts if turn.count is not None]
    clocks = [turn.clock for turn in firsts if turn.clock]
    falls = sum(later < earlier for earlier, later in pairwise(counts))
    rises = sum(later > earlier for earlier, later in pairwise(counts))
    is_whole = len(set(counts)) == len(firsts) and (
        not rises or number_runs.is_running(sorted(counts))
    )
    if falls and is_whole:
        steps = [step for _, step in sorted(zip(counts, steps, strict=True), key=lambda p: p[0])]
    elif falls and falls >= rises:
        raise Unreadable(firsts[0].row, "sheets.backwards")
    elif not rises and (
        title_rows.is_said_to_run_backwards(sheet)
        or (len(set(clocks)) > 1 and clocks == sorted(clocks, reverse=True))
    ):
        steps.reverse()
    return replace(sheet, entries=[*leading, *(entry for step in steps for entry in step)])


def in_order_of_play(sheet: Sheet, known: Known, seating: Seating) -> tuple[Sheet, Setup]:
    """The players in the result are colours."""
    sheet = in_order_of_time(sheet)
    setup = seating(sheet)
    is_by_player = sheet.layout in ("columns", "rows") or is_grouped_by_player(sheet.turns)
    said = known.first or (title_rows.who_is_said_to_start(sheet) if is_by_player else None)
    if said:
        setup = setup._replace(first=colour_for(sheet.turns[0].row, said, setup.names))
    coloured = with_colours(sheet, setup)
    turns = coloured.turns
    dealt = deal(turns, setup)
    rolls = [turn for turn in turns if turn.throw]
    fits = [t for t in (*dealt.order, *dealt.left_over) if t.throw] == rolls and (
        not dealt.left_over or dealt.end is not None
    )
    check_names(sheet, known, fits=not dealt.left_over if is_by_player else fits)
    order = _as_dealt(sheet, turns, dealt, setup, known, bool(said)) if is_by_player else turns
    for earlier, turn in pairwise(order if is_by_player or fits else dealt.order):
        if turn.follows and (earlier.player != turn.player or dealt.is_plain):
            raise Unreadable(turn.row, "sheets.no_extra_roll", name=setup.names[turn.player])
    if order is turns:
        return coloured, setup
    last_in_row = {turn.row: index for index, turn in enumerate(order)}
    others = [entry for entry in coloured.entries if not isinstance(entry, Turn)]
    placed: list[tuple[int, Entry]] = [*enumerate(order)]
    placed += (
        (max((i for r, i in last_in_row.items() if r <= e.row), default=-1), e) for e in others
    )
    return replace(coloured, entries=[e for _, e in sorted(placed, key=lambda p: p[0])]), setup


def _as_dealt(
    sheet: Sheet, turns: list[Turn], dealt: Deal, setup: Setup, known: Known, is_first_said: bool
) -> list[Turn]:
    """Empty cells amid the rounds that the rules do not explain are kept, as mistakes in play."""
    steps = {step: index for index, step in enumerate(dict.fromkeys(t.step for t in turns))}
    taken = Counter(turn.player for turn in turns if not turn.follows)
    last = {turn.player: steps[turn.step] for turn in turns}
    has_gaps = sheet.layout in ("columns", "rows") and any(last[p] >= taken[p] for p in last)
    if has_gaps and (dealt.is_plain or dealt.left_over):
        first_round = {turn.player for turn in turns if steps[turn.step] == 0}
        seats = list(setup.names)
        start = seats.index(setup.first)
        if len(first_round) < len(seats):  # the sheet runs left to right
            return turns
        return sorted(
            turns, key=lambda t: (steps[t.step], (seats.index(t.player) - start) % len(seats))
        )
    if not dealt.left_over:
        return dealt.order
    starters = [c for c in setup.names if not deal(turns, setup._replace(first=c)).left_over]
    stray = dealt.left_over[0]
    if starters and not (is_first_said or known.layout):
        names = [setup.names[colour] for colour in starters]
        raise Unreadable(
            stray.row, "sheets.who_starts", name=setup.names[stray.player], names=names
        ).unless(Choice(Message("sheets.ask.starts", name=name), {"first": name}) for name in names)
    if dealt.end is None and not known.layout:
        as_written = Choice(Message("sheets.ask.as_written"), {"layout": sheet.layout})
        values = {"name": setup.names[stray.player], "layout": sheet.layout}
        raise Unreadable(stray.row, "sheets.uneven", **values).unless([as_written])
    return [*dealt.order, *dealt.left_over]
