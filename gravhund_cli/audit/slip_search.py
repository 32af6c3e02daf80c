"""Plays a game on from each slip, to see where it leaves the dogs and how well it fits the log.

Every kind of slip is taken to be equally likely, and so is every roll that has room for it. The
paw prints and checks in the log then speak for or against each one.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from gravhund_cli.audit import slips
from gravhund_cli.audit.claim import Seen
from gravhund_cli.audit.slips import IN_THE_LOG, Detour, Slip
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board, fields_of
from gravhund_cli.engine.roll import arrive
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dogs, State
from gravhund_cli.game.checks import why_left_out
from gravhund_cli.game.decisions import retaken
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.replay import play_event
from gravhund_cli.log.events import (
    Adopted,
    Decided,
    Event,
    FieldSeen,
    Joined,
    Observed,
    Rolled,
    Turn,
)

WINDOW = 200
EFFECT_BUDGET = 600_000
"""The most effects that one search plays. In a long game it may stop short of `WINDOW` rolls."""
MISFIT = 0.03
"""How likely the table is to note a paw print, a check or a turn that was not so."""
_MOST_BRANCHES = 40
"""The most outcomes of one slip that are followed, where unknown fields allow several."""
_LEAST, _MOST = 1e-9, 1e100
"""A weight below the first is given up, and one is held under the second so as not to overflow."""


class Outcome(NamedTuple):
    """Where the dogs may stand after a slip, weighted by how likely that slip and result are."""

    slip: Slip
    dogs: Dogs
    winner: str | None
    weight: float


class _Entry(NamedTuple):
    """An event to play again, with the rules then in force, and its step unless it was left out."""

    event: Event
    rules: Rules
    step: Step | None


_Branches = dict[Hashable, tuple[State, float]]
"""The states that the board may be in, by their keys, each with its weight."""


class _OutOfBudget(Exception):
    pass


def search(game: Game, last_seq: int, *, with_the_log: bool) -> tuple[list[Outcome], int]:
    """Returns where each slip leaves the board after that event, and how many rolls were searched.

    It goes back from the latest roll. Slips in the log are only tried `with_the_log`.
    """
    so_far = game.through(last_seq)
    entries = _entries(game, last_seq)
    rerun = _Rerun(entries, _board_known_beforehand(game))
    rolls = [(i, e.step) for i, e in enumerate(entries) if e.step and isinstance(e.event, Rolled)]
    outcomes: list[Outcome] = []
    rolls_with_room: Counter[str] = Counter()
    searched = 0
    if with_the_log and last_seq >= game.history.next_seq:
        rolls_with_room["forgotten_roll"] += 1
        for slip, state, (roll,), weight in slips.forgotten_rolls(
            game.rules, game.state, game.next_roll
        ):
            ends = rerun.play(_Entry(roll, game.rules, None), state)
            outcomes += (Outcome(slip, end.dogs, end.winner, weight * fit) for end, fit in ends)
    for number in range(len(rolls))[::-1][:WINDOW]:
        index, step = rolls[number]
        detours = slips.on_the_board(step)
        kinds = {detour.slip.kind for detour in detours}
        if with_the_log:
            detours += slips.in_the_log(step, rolls[number - 1][1] if number else None)
            kinds.update(IN_THE_LOG)
        try:
            outcomes += [each for detour in detours for each in rerun.outcomes(detour, index)]
        except _OutOfBudget:
            break
        for slip in slips.early_finishes(step):
            kinds.add(slip.kind)
            # The win may be claimed of the board as it was then, or as it is now.
            outcomes += (Outcome(slip, at.dogs, slip.dog, 0.5) for at in (step.after, so_far.state))
        rolls_with_room.update(kinds)
        searched += 1
    share = {kind: 1 / (len(rolls_with_room) * n) for kind, n in rolls_with_room.items()}
    return [
        each._replace(weight=each.weight * share[each.slip.kind]) for each in outcomes
    ], searched


def _entries(game: Game, last_seq: int) -> list[_Entry]:
    """Returns the events up to that one which move a dog or tell where one stood."""
    steps = {step.event.seq: step for step in game.steps}
    # A check that has been settled was about an earlier slip.
    settled = {f.line for f in game.findings if f.code == "observation_mismatch" and not f.is_error}
    entries, rules = [], game.setup.rules
    for event in game.history.standing:
        step = steps.get(event.seq)
        rules = step.rules if step else rules
        if isinstance(event, Observed):
            matters = bool(step) and game.log.line_of(event.seq) not in settled
        else:
            is_played = step and event.traits.is_play
            matters = bool(is_played) or isinstance(event, Turn)
        if matters and event.seq <= last_seq:
            entries.append(_Entry(event, rules, step))
    return entries


def _board_known_beforehand(game: Game) -> Board:
    """Returns the board without paw prints learned from rolls, which a slip may have misplaced."""
    board = game.setup.rules.board
    for look in game.history.amendments:
        if isinstance(look, FieldSeen):
            board = board.with_paw(look.lane, look.field, look.paw)
    return board


class _Rerun:
    """Replays the log's events after a slip. Slips that reach the same state share the work."""

    def __init__(self, entries: list[_Entry], board: Board) -> None:
        self._entries, self._board = entries, board
        known = [paw for _, _, paw in fields_of(board) if paw != UNKNOWN]
        paws = Counter([*known, *board.colours, BLANK])
        self._share_of = {paw: count / paws.total() for paw, count in paws.items()}
        self._played: dict[tuple[int, Hashable, bool], _Branches] = {}
        self._fit_as_logged: dict[int, float] = {}
        self._work = 0

    def outcomes(self, detour: Detour, index: int) -> list[Outcome]:
        """Returns where the dogs may end up if the detour replaces the event at `index`."""
        step, deal = self._entries[index].step, detour.slip.shifts_the_turns
        self._spend(len(step.effects) if step else 0)  # for finding the detour
        branches: _Branches = {detour.state.key: (detour.state, detour.weight)}
        for roll in detour.rolls:
            branches = _merged(
                (self._play_instead(index, roll, state, deal), weight)
                for state, weight in branches.values()
            )
        for later in range(index + 1, len(self._entries)):
            self._spend(len(branches) // 2)
            branches = _merged(
                (self._play_on(later, key, state, deal), weight)
                for key, (state, weight) in branches.items()
            )
        return [Outcome(detour.slip, s.dogs, s.winner, weight) for s, weight in branches.values()]

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > EFFECT_BUDGET:
            raise _OutOfBudget

    def _play_on(self, index: int, key: Hashable, state: State, deal: bool) -> _Branches:
        if (index, key, deal) not in self._played:
            event = self._entries[index].event
            self._played[index, key, deal] = self._play_instead(index, event, state, deal)
        return self._played[index, key, deal]

    def _play_instead(self, index: int, event: Event, state: State, deal: bool) -> _Branches:
        """Returns the states after `event` is played at `index`, weighted against the log's own."""
        if deal and isinstance(event, Turn):
            event = replace(event, player=state.turn)
        as_logged = self._fit_of_the_log(index) if event.seq else 1
        found = self.play(self._entries[index]._replace(event=event), state)
        return _merged(({after.key: (after, fit)}, 1 / as_logged) for after, fit in found)

    def _fit_of_the_log(self, index: int) -> float:
        if index not in self._fit_as_logged:
            entry = self._entries[index]
            found = self.play(entry, entry.step.before) if entry.step else None
            self._fit_as_logged[index] = sum(fit for _, fit in found) if found else MISFIT
        return self._fit_as_logged[index]

    def play(self, entry: _Entry, state: State) -> Iterator[tuple[State, float]]:
        """Yields each state that the event can lead to, and the chance of it being logged so."""
        event = entry.event
        self._work += 1
        if isinstance(event, Observed):
            dog = state.dogs.get(event.player)
            agrees = dog and Seen(event.front, event.pieces).applied_to(dog) == dog
            yield state, 1 if agrees else MISFIT
        elif not _is_possible(entry.rules, state, event):
            yield state, MISFIT
        elif isinstance(event, Decided):  # the table took its step from where the dog really stood
            yield play_event(entry.rules, state, retaken(event, entry.rules, state.dogs))[0], 1
        else:
            in_turn = MISFIT if isinstance(event, Turn) and event.player != state.turn else 1
            for rules, fit in self._boards(entry, state):
                after, effects = play_event(rules, state, event)
                self._work += len(effects) - 1
                yield after, in_turn * fit

    def _boards(self, entry: _Entry, state: State) -> Iterator[tuple[Rules, float]]:
        """Yields the rules with each paw print that the roll's field may hold, and its chance."""
        roll, rules, step = entry
        if not isinstance(roll, Rolled):
            yield rules, 1
            return
        arrival = arrive(rules, state, roll.player, roll.pips, roll.landed)
        lane, field = arrival.dog, arrival.after.front
        as_logged = step and (step.arrival.dog, step.arrival.after.front) == (lane, field)
        known = self._board.paw(lane, field) if arrival.is_move else BLANK
        if roll.paw and known == UNKNOWN:
            paws = {roll.paw: self._share_of.get(roll.paw, MISFIT)}
        elif known != UNKNOWN:
            paws = {known: 1 if roll.paw in (None, known) else MISFIT}
        elif as_logged or (step and step.ended_on_unknown):  # the game itself takes it for blank
            paws = {rules.board.paw(lane, field): 1}
        else:
            paws = self._share_of
        for paw, fit in paws.items():
            if as_logged or not arrival.is_move or rules.board.paw(lane, field) == paw:
                yield rules, fit
            else:
                yield replace(rules, board=rules.board.with_paw(lane, field, paw)), fit


def _merged(parts: Iterator[tuple[_Branches, float]]) -> _Branches:
    """Merges weighted sets of states, adding the weights of equal ones, and keeps the likeliest."""
    merged: _Branches = {}
    for branches, scale in parts:
        for key, (state, weight) in branches.items():
            total = weight * scale + (merged[key][1] if key in merged else 0)
            if total > _LEAST:
                merged[key] = state, min(total, _MOST)
    if len(merged) > _MOST_BRANCHES:
        return dict(nlargest(_MOST_BRANCHES, merged.items(), key=lambda item: item[1][1]))
    return merged


def _is_possible(rules: Rules, state: State, event: Event) -> bool:
    """Whether the game is going, or can be taken up, and has the dogs that the event needs."""
    if isinstance(event, Decided):
        return not why_left_out(event, rules, state, {})
    if isinstance(event, Adopted) and state.is_over:
        return turns.can_play_on(state)
    if isinstance(event, Joined) and not state.is_over:
        is_new = event.colour not in state.dogs and event.after in state.dogs
        return is_new or event.colour in state.race.left
    return not state.is_over and getattr(event, "player", state.turn) in state.racing
