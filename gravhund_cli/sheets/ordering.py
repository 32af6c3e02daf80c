"""The order in which the turns of one game were played."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.sheets import asides, counting
from gravhund_cli.sheets.dealing import Deal, deal
from gravhund_cli.sheets.players import check_names, colour_for, with_colours
from gravhund_cli.sheets.sheet import Choice, Entry, Known, Sheet, Turn, Unreadable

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
        not rises or counting.is_running(sorted(counts))
    )
    if falls and is_whole:
        steps = [step for _, step in sorted(zip(counts, steps, strict=True), key=lambda p: p[0])]
    elif falls and falls >= rises:
        raise Unreadable(firsts[0].row, "sheets.backwards")
    elif not rises and (
        asides.is_said_to_run_backwards(sheet)
        or (len(set(clocks)) > 1 and clocks == sorted(clocks, reverse=True))
    ):
        steps.reverse()
    return replace(sheet, entries=[*leading, *(entry for step in steps for entry in step)])


def in_order_of_play(sheet: Sheet, known: Known, seating: Seating) -> tuple[Sheet, Setup]:
    """The players in the result are colours."""
    sheet = in_order_of_time(sheet)
    setup = seating(sheet)
    is_by_player = sheet.layout in ("columns", "rows") or is_grouped_by_player(sheet.turns)
    said = known.first or (asides.who_is_said_to_start(sheet) if is_by_player else None)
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
