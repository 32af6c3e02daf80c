"""Plays a log's standing events through the engine, and notes where they left the rules."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Any

from gravhund_cli.engine import play
from gravhund_cli.engine.state import Dog, Effect, State, given_measures
from gravhund_cli.errors import InvalidFile
from gravhund_cli.files import FilePath
from gravhund_cli.findings import Finding, Severity
from gravhund_cli.game.history import corrected, resolve
from gravhund_cli.game.record import Game, Step
from gravhund_cli.log.events import (
    SHEET_ROW,
    Adjusted,
    Corrected,
    Event,
    FieldSeen,
    GameEnded,
    Observed,
    Rolled,
    Ruled,
    Skipped,
    as_arguments,
)
from gravhund_cli.log.reading import Log, read_log
from gravhund_cli.messages import Message
from gravhund_cli.words import UNKNOWN


def replay(log: Log) -> Game:
    """The whole game. A damaged log has none."""
    if log.damage:
        raise InvalidFile("files.damaged", file=log.file, finding=log.damage)
    return _Replay(log).run()


def read_game(path: FilePath) -> Game:
    return replay(read_log(path))


def replay_what_is_left(log: Log) -> Game:
    """For a damaged log, the play before the damage, short of any result."""
    if not (log.damage and log.events):
        return replay(log)
    game = _Replay(log).run()
    steps = takewhile(lambda s: not (s.after.winner or isinstance(s.event, GameEnded)), game.steps)
    return replace(game, steps=list(steps), findings=[log.damage])


class _Replay:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.history = resolve(log.events)
        self.rules = log.header.rules
        self.state = play.start(self.rules, log.header.names, log.header.first)
        self.rolls = 0
        self.given_up_at: int | None = None
        self.steps: list[Step] = []
        self.findings = log.warnings
        self.corrected_rolls: dict[int, Rolled] = {}
        # Which observations still disagree with the replay, by player and by `front` or `pieces`.
        self.unsettled: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self.mismatches: list[tuple[Observed, int, Dog]] = []

    def run(self) -> Game:
        self._check_first_player()
        amendments = self.history.amendments[::-1]
        for event in self.history.standing:
            while amendments and amendments[-1].since <= event.seq:
                self._amend(amendments.pop())
            self._advance(event)
        self._report_mismatches()
        for undo in self.history.late_undos:
            self._warn(undo, "findings.revised.voided", target_line=self.log.lines[undo.target])
        self.findings.sort(key=lambda finding: finding.line)
        return Game(self.log, self.history, self.steps, self.findings)

    def _advance(self, event: Event) -> None:
        match event:
            case Rolled() | Skipped() | Adjusted() if self.state.winner or self.given_up_at:
                self._after_end(event)
            case Rolled():
                self._roll(event)
            case Skipped():
                self._check_turn(event)
                self._warn(event, "findings.skipped", player=event.player)
                self._step(event, play.skip(self.state, event.player))
            case Adjusted():
                self._adjust(event)
            case Observed():
                self._observe(event)
            case GameEnded():
                self._end(event)
            case Corrected():
                self._correct(event)
            case Ruled() if self.history.conflicts(event):
                self._conflict(event)
            case _:
                self._step(event, self.state)

    def _step(self, event: Event, after: State, effects: tuple[Effect, ...] = ()) -> None:
        self.steps.append(Step(event, self.rolls, self.rules, self.state, after, effects))
        self.state = after

    def _amend(self, amendment: Ruled | FieldSeen) -> None:
        if isinstance(amendment, Ruled):
            self.rules = self.rules.with_answer(amendment.question, amendment.answer)
            return
        lane, field, paw = amendment.lane, amendment.field, amendment.paw
        was = self.rules.board.paw(lane, field)
        if was not in (UNKNOWN, paw):
            self._warn(
                amendment, "findings.revised.field", lane=lane, field=field, was=was, paw=paw
            )
        self._learn(lane, field, paw)

    def _learn(self, lane: str, field: int, paw: str) -> None:
        self.rules = replace(self.rules, board=self.rules.board.with_paw(lane, field, paw))

    def _check_first_player(self) -> None:
        header = self.log.header
        allowed = play.may_start(self.rules, {p.colour: p.age for p in header.players})
        if header.first not in allowed:
            self._error(header, "findings.wrong_first_player", first=header.first, youngest=allowed)

    def _check_turn(self, event: Rolled | Skipped) -> None:
        if event.player != self.state.turn:
            values = {"player": event.player, "turn": self.state.turn, "previous": self.rolls}
            self._error(event, "findings.out_of_turn", **values)

    def _roll(self, event: Rolled) -> None:
        self._check_turn(event)
        self.rolls += 1
        if event.pips not in self.rules.die:
            self._error(event, "findings.impossible_pips", pips=event.pips, faces=self.rules.faces)
        dog = self.state.dogs[event.player]
        arrival = play.move(self.rules, event.player, dog, event.pips)
        if event.landed is not None:
            if event.landed != arrival.after.front:
                values = {"pips": event.pips, "landed": event.landed, "due": arrival.after.front}
                self._warn(event, "findings.miscounted", player=event.player, **values)
            arrival = play.put(self.rules, event.player, dog, event.landed)
        if event.paw and arrival.kind == "moved":
            self._read_paw(event, event.paw, arrival.after.front)
        self._step(event, *play.complete(self.rules, self.state, arrival, event.pips))
        if self.rules.board.unknown_fields and (landing := self.steps[-1].unknown_landing):
            self._warn(event, "findings.unknown_field", lane=landing.dog, field=landing.after.front)

    def _read_paw(self, event: Rolled, seen: str, field: int) -> None:
        known = self.rules.board.paw(event.player, field)
        if known == UNKNOWN:
            self._learn(event.player, field, seen)
        elif known != seen:
            on_board = 1 <= field <= self.rules.board.length
            key = "findings.paw_mismatch.field" if on_board else "findings.paw_mismatch.no_field"
            values = {"field": field, "known": known, "seen": seen, "pips": event.pips}
            self._error(event, key, typed=as_arguments(event), lane=event.player, **values)

    def _adjust(self, event: Adjusted) -> None:
        if not play.can_be_built(self.rules, event.pieces or 0):
            limit = self.rules.max_pieces
            self._error(event, "findings.impossible_position", pieces=event.pieces, limit=limit)
            return
        for measure in given_measures(event.front, event.pieces):
            self.unsettled.pop((event.player, measure), None)
        was = self.state.dogs[event.player]
        after, effects = play.adjust(
            self.rules, self.state, event.player, event.front, event.pieces
        )
        now = after.dogs[event.player]
        self._warn(event, "findings.adjusted", player=event.player, was=was, now=now)
        self._step(event, after, effects)

    def _observe(self, event: Observed) -> None:
        dog, measures = self.state.dogs[event.player], given_measures(event.front, event.pieces)
        for measure, seen in measures.items():
            if seen == getattr(dog, measure):
                self.unsettled.pop((event.player, measure), None)
            else:
                self.unsettled[event.player, measure].append(event.seq)
        if dog._replace(**measures) != dog:
            self.mismatches.append((event, self.rolls, dog))
        self._step(event, self.state)

    def _report_mismatches(self) -> None:
        still_open = {seq for waiting in self.unsettled.values() for seq in waiting}
        for event, roll, due in self.mismatches:
            is_open = event.seq in still_open
            key = f"findings.observation_mismatch.{'open' if is_open else 'settled'}"
            cause = Message(
                key,
                player=event.player,
                seen=due._replace(**given_measures(event.front, event.pieces)),
                due=due,
            )
            self._report("error" if is_open else "warning", event, cause, roll)

    def _end(self, event: GameEnded) -> None:
        winner = self.state.winner
        if event.winner == winner:
            if winner is None:
                self.given_up_at = self.given_up_at or self.log.lines[event.seq]
            self._step(event, self.state)
        elif event.winner is None:
            self._error(event, "findings.wrong_winner.given_up", winner=winner)
        elif winner:
            self._error(event, "findings.wrong_winner.other", claimed=event.winner, winner=winner)
        else:
            to_go = play.fields_to_go(self.rules, self.state.dogs[event.winner])
            self._error(event, "findings.wrong_winner.none", claimed=event.winner, to_go=to_go)

    def _correct(self, event: Corrected) -> None:
        was = self.corrected_rolls.get(event.target) or self.log.events[event.target]
        assert isinstance(was, Rolled)
        now = self.corrected_rolls[event.target] = corrected(was, event)
        key = "findings.revised.same_pips" if was.pips == now.pips else "findings.revised.corrected"
        cause = Message(key, player=was.player, was=was, now=now)
        self._report("warning", event, cause, self.history.roll_numbers.get(event.target))
        self._step(event, self.state)

    def _conflict(self, event: Ruled) -> None:
        first = self.history.rulings[event.question]
        values = {"answer": event.answer, "first": first.answer}
        first_line = self.log.lines[first.seq]
        key = "findings.ruling_conflict"
        self._error(event, key, question=event.question, first_line=first_line, **values)

    def _after_end(self, event: Event) -> None:
        if self._revised_later(event.seq):
            self._warn(event, "findings.after_end.revised")
        elif self.state.winner:
            self._error(
                event, "findings.after_end.won", winner=self.state.winner, won_line=self._won_line
            )
        else:
            self._error(event, "findings.after_end.given_up", given_up_line=self.given_up_at)

    def _revised_later(self, seq: int) -> bool:
        """Whether an event after this one changed the game before it."""
        later = bisect_right(self.history.revisions, seq, key=lambda revision: revision[0])
        return later < len(self._furthest_reach) and self._furthest_reach[later] < seq

    @cached_property
    def _won_line(self) -> int:
        return next(self.log.lines[step.event.seq] for step in self.steps if step.after.winner)

    @cached_property
    def _furthest_reach(self) -> list[int]:
        """For each revision, how far back it or a later one reaches."""
        return list(accumulate((reach for _, reach in reversed(self.history.revisions)), min))[::-1]

    def _error(self, event: Event, key: str, /, **values: Any) -> None:
        self._report("error", event, Message(key, **values))

    def _warn(self, event: Event, key: str, /, **values: Any) -> None:
        self._report("warning", event, Message(key, **values))

    def _report(
        self, severity: Severity, event: Event, cause: Message, roll: int | None = None
    ) -> None:
        roll = roll or self.history.roll_numbers.get(event.seq)
        sheet_row = event.meta.get(SHEET_ROW) if event.meta else None
        self.findings.append(Finding(severity, self.log.lines[event.seq], cause, roll, sheet_row))
