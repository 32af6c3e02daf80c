"""Plays the standing events through the engine, and notes where they left the rules."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, assert_never

from gravhund_cli.base import intents
from gravhund_cli.base.findings import Finding
from gravhund_cli.engine import actions, play
from gravhund_cli.engine.actions import apply
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.setup import Setup, may_start
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.history import History
from gravhund_cli.game.observations import Observations
from gravhund_cli.game.report import Report
from gravhund_cli.log import events
from gravhund_cli.log.events import Event
from gravhund_cli.log.reading import Log


def fold(setup: Setup, history: History, log: Log, known: Iterable[Finding] = ()) -> Game:
    """`log` gives the findings their lines, and `known` are those about the file itself."""
    folding = _Folding(setup, history, log)
    findings = sorted([*known, *folding.run()], key=lambda finding: finding.line)
    return Game(setup, log, history, folding.steps, findings)


_roll_action = lru_cache(maxsize=512)(actions.Roll)


def action_of(event: Event) -> actions.Action | None:
    """None for an event that moves no dog and no turn."""
    if isinstance(event, events.Rolled):  # nearly all are, and a `match` costs more
        return _roll_action(event.player, event.pips, event.landed)
    match event:
        case events.Skipped():
            return actions.Skip(event.player)
        case events.Adjusted():
            return actions.Adjust(event.player, event.front, event.pieces)
        case events.GameEnded():
            return actions.Stop()
        case (
            events.GameStarted()
            | events.Observed()
            | events.Ruled()
            | events.FieldSeen()
            | events.Corrected()
            | events.Voided()
            | events.Noted()
        ):
            return None
        case _:
            assert_never(event)


class _Folding:
    def __init__(self, setup: Setup, history: History, log: Log) -> None:
        self.setup, self.history, self.log = setup, history, log
        self.rules, self.state = setup.rules, setup.start
        self.rolls = 0
        self.ended_at = 0
        self.steps: list[Step] = []
        self.report = Report(log, history)
        self.observations = Observations()

    def run(self) -> list[Finding]:
        first, allowed = self.setup.first, may_start(self.rules, self.setup.players)
        if first not in allowed:
            self.report.error(0, "wrong_first_player", first=first, youngest=allowed)
        amendments = self.history.amendments[::-1]
        for event in self.history.standing:
            while amendments and amendments[-1].since <= event.seq:
                self._amend(amendments.pop())
            if isinstance(event, events.Rolled) and not self.ended_at:
                self._roll(event)
            else:
                self._advance(event)
        self.observations.report_to(self.report)
        for undo in self.history.undos.late:
            target_line = self.log.line_of(undo.target)
            self.report.warn(undo.seq, "revised", "voided", target_line=target_line)
        return self.report.findings

    def _advance(self, event: Event) -> None:
        match event:
            case events.Rolled() | events.Skipped() | events.Adjusted() if self.ended_at:
                self._after_end(event)
            case events.Skipped():
                if event.player != self.state.turn:
                    self._out_of_turn(event)
                self.report.warn(event.seq, "skipped", player=event.player)
                self._play(event)
            case events.Adjusted():
                self._adjust(event)
            case events.Observed():
                self.observations.add(event, self.rolls, self.state.dogs[event.player])
                self._play(event)
            case events.GameEnded():
                self._end(event)
            case events.Corrected():
                self._correct(event)
            case events.Ruled() if self.history.conflicts(event):
                self._conflict(event)
            case _:
                self._play(event)

    def _play(self, event: Event) -> Step:
        before, action = self.state, action_of(event)
        after, effects = (before, ()) if action is None else apply(self.rules, before, action)
        self.steps.append(step := Step(event, self.rolls, self.rules, before, after, effects))
        self.state = after
        if after.race is not before.race:
            self.ended_at = event.seq if after.is_over else 0
        return step

    def _amend(self, amendment: events.Ruled | events.FieldSeen) -> None:
        if isinstance(amendment, events.Ruled):
            self.rules = self.rules.with_answer(amendment.question, amendment.answer)
            return
        lane, field, paw = amendment.lane, amendment.field, amendment.paw
        was = self.rules.board.paw(lane, field)
        if was not in (UNKNOWN, paw):
            values = {"lane": lane, "field": field, "was": was, "paw": paw}
            self.report.warn(amendment.seq, "revised", "field", **values)
        self._learn(lane, field, paw)

    def _learn(self, lane: str, field: int, paw: str) -> None:
        self.rules = replace(self.rules, board=self.rules.board.with_paw(lane, field, paw))

    def _out_of_turn(self, event: events.Rolled | events.Skipped) -> None:
        values = {"player": event.player, "turn": self.state.turn}
        self.report.error(event.seq, "out_of_turn", **values, undo=intents.Undo(to=self.rolls))

    def _roll(self, event: events.Rolled) -> None:
        if event.player != self.state.turn:
            self._out_of_turn(event)
        self.rolls += 1
        if event.pips not in self.rules.die:
            values = {"pips": event.pips, "faces": self.rules.faces}
            correct = intents.Correct(self.history.roll_numbers[event.seq], None)
            self.report.error(event.seq, "impossible_pips", **values, correct=correct)
        if event.paw or event.landed is not None:
            self._check_what_was_seen(event)
        step = self._play(event)
        if self.rules.board.unknown_fields and (landing := step.unknown_landing):
            lane, field = landing.dog, landing.after.front
            name = intents.Field(lane, field, None)
            self.report.warn(event.seq, "unknown_field", lane=lane, field=field, name=name)

    def _check_what_was_seen(self, event: events.Rolled) -> None:
        colour, pips, landed = event.player, event.pips, event.landed
        dog = self.state.dogs[colour]
        due = play.move(self.rules, colour, dog, pips).after.front
        if landed not in (None, due):
            values = {"player": colour, "pips": pips, "landed": landed, "due": due}
            self.report.warn(event.seq, "miscounted", **values)
        arrival = play.move(self.rules, colour, dog, pips, landed)
        if event.paw and arrival.kind == "moved":
            self._read_paw(event, event.paw, arrival.after.front)

    def _read_paw(self, event: events.Rolled, seen: str, field: int) -> None:
        lane, number = event.player, self.history.roll_numbers[event.seq]
        known = self.rules.board.paw(lane, field)
        if known == UNKNOWN:
            self._learn(lane, field, seen)
        elif known != seen:
            values: dict[str, Any] = {"lane": lane, "field": field, "known": known, "seen": seen}
            values["correct"] = intents.Correct(number, event.pips, landed=event.landed, paw=known)
            if on_board := self.rules.board.has(field):
                values["mend"] = intents.Field(lane, field, seen, from_roll=number)
            variant = "field" if on_board else "no_field"
            self.report.error(event.seq, "paw_mismatch", variant, **values)

    def _adjust(self, event: events.Adjusted) -> None:
        seq, colour = event.seq, event.player
        if not play.can_be_built(self.rules, event.pieces or 0):
            values = {"pieces": event.pieces, "limit": self.rules.max_pieces}
            self.report.error(seq, "impossible_position", **values, undo=self.report.undo(seq))
            return
        self.observations.settle(event)
        step = self._play(event)
        was, now = step.before.dogs[colour], step.after.dogs[colour]
        self.report.warn(seq, "adjusted", player=colour, was=was, now=now)

    def _end(self, event: events.GameEnded) -> None:
        claimed, winner = event.winner, self.state.winner
        if claimed == winner:
            self._play(event)
        elif winner:
            values = {"claimed": claimed, "winner": winner, "end": intents.End(winner=winner)}
            self.report.error(
                event.seq, "wrong_winner", "other" if claimed else "given_up", **values
            )
        elif claimed:
            to_go = play.fields_to_go(self.rules, self.state.dogs[claimed])
            undo = self.report.undo(event.seq)
            self.report.error(
                event.seq, "wrong_winner", "none", claimed=claimed, to_go=to_go, undo=undo
            )

    def _correct(self, event: events.Corrected) -> None:
        was, now = self.history.corrections[event.seq]
        variant = "same_pips" if was.pips == now.pips else "corrected"
        roll = self.history.roll_numbers.get(event.target)
        self.report.warn(
            event.seq, "revised", variant, player=was.player, was=was, now=now, roll=roll
        )
        self._play(event)

    def _conflict(self, event: events.Ruled) -> None:
        first = self.history.rulings[event.question]
        values = {"question": event.question, "answer": event.answer, "first": first.answer}
        first_line, undo = self.log.line_of(first.seq), self.report.undo(event.seq)
        self.report.error(event.seq, "ruling_conflict", **values, first_line=first_line, undo=undo)

    def _after_end(self, event: Event) -> None:
        if winner := self.state.winner:
            undo = self.report.undo(event.seq)
            self.report.left_out(event.seq, "after_end", "won", winner=winner, undo=undo)
        else:
            self.report.left_out(
                event.seq, "after_end", "given_up", undo=self.report.undo(self.ended_at)
            )
