"""Plays a log's events through the engine, and notes where they left the rules."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter
from typing import Any, assert_never

from gravhund_cli.base.files import FilePath
from gravhund_cli.base.findings import Code, Finding
from gravhund_cli.base.remedies import Remedy, Run
from gravhund_cli.clauses.rules import statement, statement_of
from gravhund_cli.engine import play, steps
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.roll import arrive
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup, may_start
from gravhund_cli.engine.state import Effect, Played, State, given_measures
from gravhund_cli.engine.table_rules import table_rule, use
from gravhund_cli.engine.turns import declare_winner
from gravhund_cli.game.checks import FindingCollector, Observations, is_due, why_left_out
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.history import History, is_restated, resolve_history, rewinds
from gravhund_cli.log import events
from gravhund_cli.log.events import Event, numbered
from gravhund_cli.log.reader import Log, read_log

_UNWRITTEN = Log("-", (), (1,))


def replay(log: Log) -> Game:
    """Returns the game that a log records. Raises for a damaged log, which has none."""
    log.check_whole()
    return _of_log(log)


def read_game(path: FilePath) -> Game:
    """Returns the game in a file. Raises if it cannot be opened or is damaged."""
    return replay(read_log(path))


def replay_what_is_left(log: Log) -> Game:
    """Returns the game. For a damaged log, that is the play before the damage and any win."""
    game = _of_log(log)
    if not log.damage:
        return game
    steps = takewhile(lambda step: not (step.after.winner or step.after.is_over), game.steps)
    return replace(game, steps=list(steps), findings=[log.damage])


def game_from_events(setup: Setup, events: Iterable[Event]) -> Game:
    """Returns the game that a set-up and events give, though no file holds them."""
    history = resolve_history(setup, numbered(events, 1))
    return play_history(history.setup, history, _UNWRITTEN)


def with_events(game: Game, events: Iterable[Event], *, deal: bool = False) -> Game:
    """Returns the game that writing these events would give. With `deal`, their rolls and skips go
    to whoever's turn it is."""
    first, earlier = game.history.next_seq, game.history
    history = resolve_history(earlier.first_setup, [*earlier.events, *numbered(events, first)])
    return play_history(history.setup, history, game.log, deal_from=first if deal else None)


def as_written_before(game: Game, seq: int) -> Game:
    """Returns the game as its log had it before the event with that `seq` was written."""
    if seq >= game.history.next_seq:
        return game
    history = resolve_history(game.history.first_setup, game.history.events[: seq - 1])
    return play_history(history.setup, history, game.log)


def _of_log(log: Log) -> Game:
    history = resolve_history(log.header.setup, log.events[1:])
    return play_history(history.setup, history, log, log.warnings)


def play_history(
    setup: Setup,
    history: History,
    log: Log,
    file_findings: Iterable[Finding] = (),
    *,
    deal_from: int | None = None,
) -> Game:
    """Plays the standing events through the engine, and returns the game with its findings.

    `log` gives the findings their lines. From the `seq` `deal_from` on, rolls and skips go to
    whoever's turn it is.
    """
    playing = _Replay(setup, history, log)
    playing.run(deal_from)
    findings = sorted([*file_findings, *playing.report.findings], key=attrgetter("line"))
    return Game(setup, log, history, playing.steps, findings)


def play_event(rules: Rules, state: State, event: Event) -> Played:
    """Returns the state after an event, and its effects. A note, say, leaves it as it is."""
    match event:
        case events.Rolled():
            return steps.roll(rules, state, event.player, event.pips, event.landed)
        case events.Skipped():
            return steps.skip(rules, state, event.player)
        case events.Adjusted():
            return steps.adjust(rules, state, event.player, event.front, event.pieces)
        case events.Left():
            return steps.leave(rules, state, event.player)
        case events.Joined():
            handicaps = event.head_start or 0, event.start_pieces
            return steps.join(rules, state, event.colour, event.after, *handicaps)
        case events.Adopted():
            return steps.adopt(rules, state, event.rule, bool(event.keep_counts))
        case events.Decided():
            return _play_decision(rules, state, event)
        case events.GameEnded():
            return steps.stop(state)
        case events.GameStarted() | events.SetupCorrected() | events.Observed() | events.Noted():
            return state, ()
        case events.Ruled() | events.FieldSeen() | events.Corrected() | events.Voided():
            return state, ()
        case _:
            assert_never(event)


def _play_decision(rules: Rules, state: State, event: events.Decided) -> Played:
    effects: tuple[Effect, ...] = ()
    if event.player and (rule := table_rule(rules, event.rule)):
        state, effects = use(rules, state, rule, event.player, event.dogs or (), event.turn)
    return declare_winner(state, event.winner) if event.winner else state, effects


class _Replay:
    """One pass over a history, which leaves its `steps` and its `report`."""

    def __init__(self, setup: Setup, history: History, log: Log) -> None:
        self.setup, self.history, self.log = setup, history, log
        self.rules, self.state, self.names = setup.rules, setup.start, setup.names
        self.latest_roll = 0
        self.ended_at = 0
        self.steps: list[Step] = []
        self.report = FindingCollector(log, history)
        self.observations = Observations()

    def run(self, deal_from: int | None) -> None:
        self._check_first_player()
        amendments = deque(self.history.amendments)
        for event in self.history.standing:
            while amendments and amendments[0].since <= event.seq:
                self._amend(amendments.popleft())
            if deal_from and event.seq >= deal_from and isinstance(event, events.Turn):
                event = replace(event, player=self.state.turn)
            if type(event) is events.Rolled and is_due(event, self.rules, self.state):
                self._roll(event)
            elif objection := why_left_out(event, self.rules, self.state, self.names):
                self._leave_out(event, *objection)
            else:
                self._advance(event)
        self.observations.report_to(self.report)
        self._report_undos()

    def _report_undos(self) -> None:
        for undo in self.history.undos.late:
            if undo.seq in self.history.redone:
                continue
            target_line = self.log.line_of(undo.target)
            self.report.warn(undo.seq, "revised", "voided", target_line=target_line)
        for undo in rewinds(self.history, self._would_get_home):
            self.report.warn(undo.seq, "rewound", audit=Run("narrate", "--style", "audit"))

    def _would_get_home(self, event: events.Rolled | events.Decided) -> bool:
        """Whether an event that was taken back brings a dog home, or names a winner, from where
        the game then stood."""
        index = bisect_left(self.steps, event.seq, key=lambda step: step.event.seq)
        earlier = self.steps[index - 1] if index else None
        rules = earlier.rules if earlier else self.setup.rules
        state = earlier.after if earlier else self.setup.start
        if isinstance(event, events.Decided):
            if why_left_out(event, rules, state, self.names):
                return False
            return play_event(rules, state, event)[0].places != state.places
        if state.is_over or event.player not in state.racing:
            return False
        arrival = arrive(rules, state, event.player, event.pips, event.landed)
        return play.is_home(rules, arrival.after)

    def _check_first_player(self) -> None:
        first, allowed = self.setup.first, may_start(self.rules, self.setup.players)
        if first not in allowed:
            seq = self.history.setup_correction.seq if self.history.setup_correction else 0
            mend = Run("mend", "--set", "first_player=any")
            self.report.error(seq, "wrong_first_player", first=first, youngest=allowed, mend=mend)

    def _leave_out(self, event: Event, code: Code, variant: str, values: dict[str, Any]) -> None:
        was_given_up = code == "after_end" and not self.state.winner
        undo = self.report.undo(self.ended_at if was_given_up else event.seq)
        self.report.left_out(event.seq, code, variant, **values, undo=undo)

    def _advance(self, event: Event) -> None:  # noqa: C901 (a flat list)
        """Plays an event that can be played, and reports its errors and warnings."""
        if isinstance(event, events.Turn) and event.player != self.state.turn:
            values = {"player": event.player, "turn": self.state.turn}
            is_a_roll = isinstance(event, events.Rolled)
            undo = Remedy("undo", to=self.latest_roll) if is_a_roll else self.report.undo(event.seq)
            self.report.error(event.seq, "out_of_turn", **values, undo=undo)
        match event:
            case events.Rolled():
                self._roll(event)
            case events.Adjusted():
                self._adjust(event)
            case events.GameEnded():
                self._claim(event)
            case events.Ruled():
                self._ruling(event)
            case events.Skipped() if rule := self._rule_covering(event):
                self._play(event, rule)
            case events.Skipped() | events.Left():
                self.report.warn(event.seq, event.type, player=event.player)
                self._play(event)
            case events.Decided():
                self._decide(event)
            case events.Joined():
                self.names[event.colour] = event.name
                self.report.warn(event.seq, "joined", name=event.name)
                self._play(event)
            case events.Adopted():
                self._adopt(event)
            case events.Observed():
                self.observations.add(event, self.latest_roll, self.state.dogs[event.player])
                self._play(event)
            case events.Corrected():
                self._correct(event)
            case events.SetupCorrected():
                self._correct_setup(event)
            case events.FieldSeen() | events.Noted() | events.GameStarted() | events.Voided():
                self._play(event)
            case _:
                assert_never(event)

    def _play(self, event: Event, rule: OwnRule | None = None) -> Step:
        return self._add_step(event, play_event(self.rules, self.state, event), rule)

    def _add_step(self, event: Event, played: Played, rule: OwnRule | None) -> Step:
        before, (after, effects) = self.state, played
        step = Step(event, self.latest_roll, self.rules, before, after, effects, rule)
        self.steps.append(step)
        self.state = after
        if after.race is not before.race:
            self.ended_at = event.seq if after.is_over else 0
        return step

    def _decide(self, event: events.Decided) -> None:
        step = self._play(event, table_rule(self.rules, event.rule))
        for dog in event.dogs or ():
            now = step.after.dogs[dog.player]
            # Those after the one that ended the game were left alone.
            if now._replace(**given_measures(dog.front, dog.pieces)) == now:
                self.observations.settle(dog)
        variant = "used" if event.rule else "stopped"
        self.report.warn(event.seq, "decided", variant, event=event)

    def _rule_covering(self, turn: events.Turn) -> OwnRule | None:
        """Returns the table rule whose use the player noted just before this roll or skip."""
        last = self.steps[-1].event if self.steps else None
        if not (
            isinstance(last, events.Decided) and last.is_only_noted and last.player == turn.player
        ):
            return None
        standing = self.history.standing
        is_next = standing[bisect_left(standing, turn.seq, key=attrgetter("seq")) - 1] is last
        return self.steps[-1].table_rule if is_next else None

    def _adopt(self, event: events.Adopted) -> None:
        self.rules = self.rules.with_house_rule(event.rule, event.value)
        if not self.state.is_over:  # playing on changes no result
            self.report.warn(
                event.seq, "rules_changed", statement=statement(self.rules, event.rule)
            )
        self._play(event)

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
        self.rules = self.rules.with_paw(lane, field, paw)

    def _roll(self, event: events.Rolled) -> None:
        self.latest_roll = self.history.roll_numbers[event.seq]
        if event.pips not in self.rules.die:
            values = {"pips": event.pips, "faces": self.rules.faces}
            correct = Remedy("correct", roll=self.latest_roll, pips=None)
            self.report.error(event.seq, "impossible_pips", **values, correct=correct)
        rule = None if event.landed is None else self._rule_covering(event)
        if event.paw or event.landed is not None:
            self._check_what_was_seen(event, by_a_rule=bool(rule))
        played = steps.roll(self.rules, self.state, event.player, event.pips, event.landed)
        if landing := self._add_step(event, played, rule).unknown_landing:
            lane, field = landing.dog, landing.after.front
            name = Remedy("field", lane=lane, field=field, paws=None)
            self.report.warn(event.seq, "unknown_field", lane=lane, field=field, name=name)

    def _check_what_was_seen(self, event: events.Rolled, *, by_a_rule: bool) -> None:
        colour, pips, landed = event.player, event.pips, event.landed
        arrival = arrive(self.rules, self.state, colour, pips)
        if landed not in (None, due := arrival.after.front) and not by_a_rule:
            values = {"player": colour, "pips": pips, "landed": landed, "due": due}
            self.report.warn(event.seq, "miscounted", **values)
        if landed is not None:
            arrival = arrive(self.rules, self.state, colour, pips, landed)
        if event.paw and arrival.is_move:
            self._read_paw(event, event.paw, arrival.after.front)

    def _read_paw(self, event: events.Rolled, seen: str, field: int) -> None:
        lane, number = event.player, self.latest_roll
        known = self.rules.board.paw(lane, field)
        if known == UNKNOWN:
            self._learn(lane, field, seen)
        elif known != seen:
            values: dict[str, Any] = {"lane": lane, "field": field, "known": known, "seen": seen}
            values["correct"] = Remedy(
                "correct", roll=number, pips=event.pips, landed=event.landed, paw=known
            )
            if on_board := self.rules.board.has(field):
                values["mend"] = Remedy(
                    "field", lane=lane, field=field, paws=(seen,), from_roll=number
                )
            variant = "field" if on_board else "no_field"
            self.report.error(event.seq, "paw_mismatch", variant, **values)

    def _adjust(self, event: events.Adjusted) -> None:
        seq, colour = event.seq, event.player
        if not play.can_be_built(self.rules, event.pieces or 0):
            values = {"pieces": event.pieces, "limit": self.rules.max_pieces}
            self.report.error(
                seq, "impossible_position", "adjusted", **values, undo=self.report.undo(seq)
            )
            return
        self.observations.settle(event)
        step = self._play(event)
        was, now = step.before.dogs[colour], step.after.dogs[colour]
        self.report.warn(seq, "adjusted", player=colour, was=was, now=now)

    def _claim(self, event: events.GameEnded) -> None:
        claimed, winner = event.winner, self.state.winner
        if claimed == winner:
            self._play(event)
            return
        values: dict[str, Any] = {"claimed": claimed, "winner": winner}
        if winner or not claimed:
            variant = "other" if claimed else "given_up"
            values["end"] = Remedy("end", winner=winner)
        else:
            values["to_go"] = play.fields_to_go(self.rules, self.state.dogs[claimed])
            variant = "too_early" if claimed in self.state.places else "none"
            values["undo"] = self.report.undo(event.seq)
        self.report.error(event.seq, "wrong_winner", variant, **values)

    def _correct(self, event: events.Corrected) -> None:
        was, now = self.history.corrections[event.seq]
        variant = "same_pips" if was.pips == now.pips else "corrected"
        if is_restated(was, now):
            variant = "restated"
        roll = self.history.roll_numbers.get(event.target)
        self.report.warn(
            event.seq, "revised", variant, player=was.player, was=was, now=now, roll=roll
        )
        self._play(event)

    def _correct_setup(self, event: events.SetupCorrected) -> None:
        first_roll = next((e for e in self.history.events if isinstance(e, events.Rolled)), None)
        has_begun = first_roll is not None and first_roll.seq < event.seq
        self.report.warn(event.seq, "revised", "setup" if has_begun else "setup_before_play")
        self._play(event)

    def _ruling(self, event: events.Ruled) -> None:
        if not self.history.conflicts(event):
            self._play(event)
            return
        first = self.history.rulings[event.question]
        values = {"settled": statement_of(first.question, first.answer)}
        first_line, undo = self.log.line_of(first.seq), self.report.undo(event.seq)
        self.report.error(event.seq, "ruling_conflict", **values, first_line=first_line, undo=undo)
