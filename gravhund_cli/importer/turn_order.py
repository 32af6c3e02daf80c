"""Puts a sheet's turns in the order in which they were played."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.roll import arrive
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.state import Played, State
from gravhund_cli.engine.steps import roll, skip
from gravhund_cli.engine.turns import clockwise_from, turns_imposed
from gravhund_cli.game.lookup import find_paw
from gravhund_cli.importer import number_runs, title_rows
from gravhund_cli.importer.model import Choice, Entry, Known, Sheet, Turn, Unreadable
from gravhund_cli.importer.players import check_names, colour_for, with_colours

Seating = Callable[[Sheet], Setup]
"""A function that returns the set-up for a sheet's game: its players and rules."""


class Deal(NamedTuple):
    """What came of playing each player's turns in the order that the rules give."""

    order: list[Turn]
    left_over: list[Turn]
    """The rolls still unplayed when the player whose turn it was had none left."""
    end: int | None
    """How many turns the game took, if it ended."""
    is_plain: bool
    """Nobody got an extra roll or missed a turn."""

    @property
    def overshoots(self) -> bool:
        """Whether the sheet has turns after the game's end."""
        return self.end is not None and (self.end < len(self.order) or bool(self.left_over))

    @property
    def is_whole(self) -> bool:
        """Whether the game ends, and on the sheet's last turn."""
        return self.end is not None and not self.overshoots


def in_order_of_play(sheet: Sheet, known: Known, seating: Seating) -> tuple[Sheet, Setup]:
    """Returns the sheet in order of play, with each name replaced by a colour, and the set-up."""
    sheet = in_order_of_time(sheet)
    setup = seating(sheet)
    is_by_player = sheet.layout in ("columns", "rows") or is_grouped_by_player(sheet.turns)
    starter = title_rows.who_is_said_to_start(sheet)
    said = known.first or (starter.text if starter and is_by_player else None)
    if starter and starter.text == (said or sheet.turns[0].player):
        sheet = replace(sheet, used=sheet.used | {starter.row})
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
    order = turns
    if is_by_player:
        order = _to_last_roll(_interleave_turns(sheet, turns, dealt, setup, known, bool(said)))
    for earlier, turn in pairwise(order if is_by_player or fits else dealt.order):
        if turn.follows and (earlier.player != turn.player or dealt.is_plain):
            raise Unreadable(turn.row, "sheets.no_extra_roll", name=setup.names[turn.player])
    if order is turns:
        return coloured, setup
    return _with_turn_order(coloured, order), setup


def in_order_of_time(sheet: Sheet) -> Sheet:
    """Returns the sheet with its oldest turn first, going by its numbering, times or title."""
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
    said_backwards = title_rows.said_to_run_backwards(sheet)
    if falls and is_whole:
        steps = [step for _, step in sorted(zip(counts, steps, strict=True), key=lambda p: p[0])]
    elif falls and falls >= rises:
        raise Unreadable(firsts[0].row, "sheets.backwards")
    elif not rises and (
        said_backwards or (len(set(clocks)) > 1 and clocks == sorted(clocks, reverse=True))
    ):
        steps.reverse()
    entries = [*leading, *(entry for step in steps for entry in step)]
    return replace(sheet, entries=entries, used=sheet.used | said_backwards)


def is_grouped_by_player(turns: Sequence[Turn]) -> bool:
    """Whether the sheet lists all of one player's turns, then all of the next one's."""
    runs = [(name, len(list(run))) for name, run in groupby(turn.player for turn in turns)]
    return len(runs) == len(dict(runs)) > 1 and all(n > 1 for _, n in runs) and len(turns) > 4


def deal(turns: Sequence[Turn], setup: Setup) -> Deal:
    """Plays each player's turns in the order that the rules give, until one has none left.

    Players are colours here. It goes on past the end, since their board may be longer.
    """
    rules = setup.rules
    own = {colour: deque(t for t in turns if t.player == colour) for colour in setup.names}
    dashes_due: Counter[str] = Counter()

    def next_turn(colour: str) -> Turn | None:
        """Takes the player's next turn off their queue, past the dashes for turns missed."""
        queue = own[colour]
        while queue and queue[0].throw is None and dashes_due[colour]:
            queue.popleft()  # it marks a turn that the rules took
            dashes_due[colour] -= 1
        return queue.popleft() if queue else None

    order: list[Turn] = []
    end = None
    is_plain = True
    state = setup.start
    while turn := next_turn(colour := state.turn):
        rules = _with_paw_seen(rules, state, turn)
        after, effects = _play(rules, state, turn)
        dashes_due[colour] = 0
        dashes_due.update(turns_imposed(rules, effects))
        if turn.throw or end is None:
            order.append(turn)
        if after.is_over:  # a new race begins, in which nobody's place is known
            end = end or len(order)
            rules = _wherever_the_dogs_are(rules)
        state = _as_if_not_over(setup._replace(rules=rules), turn) if after.is_over else after
        if state.turn != clockwise_from(setup.names, colour):
            is_plain = False
    left_over = [turn for queue in own.values() for turn in queue if turn.throw]
    return Deal(order, sorted(left_over, key=lambda turn: turn.step), end, is_plain)


def _with_paw_seen(rules: Rules, state: State, turn: Turn) -> Rules:
    """Returns the rules with the sheet's paw print put on the unknown field that a roll ends on."""
    throw, board = turn.throw, rules.board
    if not (throw and throw.paw and (paw := find_paw(throw.paw, board))):
        return rules
    arrival = arrive(rules, state, turn.player, throw.pips, throw.landed)
    if not arrival.is_move or board.paw(turn.player, arrival.after.front) != UNKNOWN:
        return rules
    return replace(rules, board=board.with_paw(turn.player, arrival.after.front, paw))


def _wherever_the_dogs_are(rules: Rules) -> Rules:
    """Returns the rules without special fields, and without own rules that ask where a dog is."""
    own_rules = tuple(
        rule
        for rule in rules.own_rules
        if not (rule.when.field or rule.when.paw or rule.when.beside or rule.when.was)
    )
    return replace(rules, specials=(), own_rules=own_rules)


def _play(rules: Rules, state: State, turn: Turn) -> Played:
    if turn.throw is None:
        return skip(rules, state, turn.player)
    return roll(rules, state, turn.player, turn.throw.pips, turn.throw.landed)


def _as_if_not_over(setup: Setup, last: Turn) -> State:
    """Returns a starting state in which it is the turn of whoever would roll after `last`."""
    after, _ = _play(setup.rules, setup._replace(first=last.player).start, last)
    following = clockwise_from(setup.names, last.player)
    return setup._replace(first=following if after.is_over else after.turn).start


def _to_last_roll(order: list[Turn]) -> list[Turn]:
    """Returns the turns without the dashes after the last roll, which only fill out the table."""
    last = max((index for index, turn in enumerate(order) if turn.throw), default=len(order))
    return order[: last + 1]


def _with_turn_order(sheet: Sheet, order: Sequence[Turn]) -> Sheet:
    """Returns the sheet with its turns in this order, each note after the turns above it."""
    last_in_row = {turn.row: index for index, turn in enumerate(order)}
    others = [entry for entry in sheet.entries if not isinstance(entry, Turn)]
    placed: list[tuple[int, Entry]] = [*enumerate(order)]
    placed += (
        (max((i for r, i in last_in_row.items() if r <= e.row), default=-1), e) for e in others
    )
    return replace(sheet, entries=[e for _, e in sorted(placed, key=lambda p: p[0])])


def _interleave_turns(
    sheet: Sheet, turns: list[Turn], dealt: Deal, setup: Setup, known: Known, is_first_said: bool
) -> list[Turn]:
    """Returns the order of play for a sheet that keeps each player's rolls together.

    Empty cells amid the rounds that the rules do not explain are kept, as mistakes in play.
    """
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
