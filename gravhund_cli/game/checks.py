"""Replay's own checks: whether an event can be played, and whether the board matches the log."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.findings import Code, Finding, Severity
from gravhund_cli.base.remedies import Remedy
from gravhund_cli.engine import play, table_rules, turns
from gravhund_cli.engine.board import BLANK, Board
from gravhund_cli.engine.rules import Rules, first_inconsistency
from gravhund_cli.engine.state import Dog, State, given_measures
from gravhund_cli.game.history import History, is_on_board
from gravhund_cli.log import events
from gravhund_cli.log.events import SHEET_ROW, Adjusted, Event, Observed
from gravhund_cli.log.reader import Log


class FindingCollector:
    """Collects the findings of one replay, each on the line of the event with that `seq`."""

    def __init__(self, log: Log, history: History) -> None:
        self._log, self._history = log, history
        self.findings: list[Finding] = []

    def error(self, seq: int, code: Code, variant: str | None = None, /, **values: Any) -> None:
        self._add("error", seq, code, variant, **values)

    def warn(self, seq: int, code: Code, variant: str | None = None, /, **values: Any) -> None:
        self._add("warning", seq, code, variant, **values)

    def left_out(self, seq: int, code: Code, variant: str | None, /, **values: Any) -> None:
        """Reports an unplayable event: an error, or a warning if a later change reaches past it."""
        written = self._history.first_written(seq)
        later = bisect_right(self._history.revisions, written, key=lambda revision: revision[0])
        if later < len(self._furthest_reach) and self._furthest_reach[later] < seq:
            self.warn(seq, code, "revised")
        else:
            self.error(seq, code, variant, **values)

    def undo(self, seq: int) -> Remedy:
        """Returns the remedy that takes that event back."""
        return Remedy("undo", line=self._log.line_of(seq))

    def _add(
        self, severity: Severity, seq: int, code: Code, variant: str | None, /, **values: Any
    ) -> None:
        """Adds a finding. A `roll` among the values replaces the event's own roll number."""
        roll = values.pop("roll", None) or self._history.roll_numbers.get(seq)
        meta = self._history.events[seq - 1].meta if seq else None
        line, row = self._log.line_of(seq), (meta or {}).get(SHEET_ROW)
        self.findings.append(Finding(severity, line, code, variant, values, roll, row))

    @cached_property
    def _furthest_reach(self) -> list[int]:
        """For each of `History.revisions`, the earliest `seq` that it or a later one affects."""
        reaches = (reach for _, reach in reversed(self._history.revisions))
        return list(accumulate(reaches, min))[::-1]


Objection = tuple[Code, str, dict[str, Any]]
"""A finding's code, variant and values."""


def is_due(roll: events.Rolled, rules: Rules, state: State) -> bool:
    """Whether the game is going, the roll is in turn, and any paw print on it is valid."""
    is_in_turn = roll.player == state.turn and state.race.status == "in_progress"
    return is_in_turn and (roll.paw is None or roll.paw == BLANK or roll.paw in rules.board.lanes)


def why_left_out(
    event: Event, rules: Rules, state: State, names: Mapping[str, str]
) -> Objection | None:
    """Returns the first reason why the event cannot be played now, or None if it can."""
    if state.is_over and event.traits.is_play:
        if plays_on(event, state):
            return None
        return "after_end", "won" if state.winner else "given_up", {"winner": state.winner}
    if case := _missing(event, rules.board, state, names):
        return "not_in_game", *case
    if isinstance(event, events.Joined) and not play.can_be_built(rules, event.start_pieces or 0):
        values = {"name": event.name, "pieces": event.start_pieces, "limit": rules.max_pieces}
        comes_back = event.colour in state.race.left
        return None if comes_back else ("impossible_position", "joined", values)
    if isinstance(event, events.Decided):
        return _why_not_decided(event, rules, state)
    if isinstance(event, events.Adopted):
        if not turns.may_change(rules, state, event.rule, event.value):
            return "impossible_rule", "too_late", {}
        if fault := first_inconsistency(rules.with_house_rule(event.rule, event.value)):
            return "impossible_rule", "limit", {"fault": fault.cause}
    return None


def _why_not_decided(event: events.Decided, rules: Rules, state: State) -> Objection | None:
    """Returns why the table cannot decide this among dogs that all race, or None if it can."""
    if event.player:
        rule = table_rules.table_rule(rules, event.rule)
        if rule is None or table_rules.uses_left(state, rule, event.player) == 0:
            values = {"name": event.rule, "player": event.player, "times": rule and rule.times}
            return "impossible_rule", "spent" if rule else "no_table_rule", values
    for dog in event.dogs or ():
        if not play.can_be_built(rules, dog.pieces or 0):
            values = {"pieces": dog.pieces, "limit": rules.max_pieces}
            return "impossible_position", "decided", values
    if event.winner and state.race.home:
        return "wrong_winner", "one_is_home", {"home": state.race.home[0]}
    leaders = table_rules.racing_leaders(rules, state)
    if not event.rule and event.winner not in leaders:
        return "wrong_winner", "no_leader", {"claimed": event.winner, "leaders": leaders}
    return None


def plays_on(event: Event, state: State) -> bool:
    """Whether the event takes a finished game up again."""
    is_the_rule = (
        isinstance(event, events.Adopted) and (event.rule, event.value) == turns.PLAYING_ON
    )
    return is_the_rule and turns.can_play_on(state)


def _missing(
    event: Event, board: Board, state: State, names: Mapping[str, str]
) -> tuple[str, dict[str, Any]] | None:
    """Returns the variant and values for a player, colour or field that the event needs and the
    game lacks."""
    if isinstance(event, events.Joined):
        return _cannot_join(event, board, state, names)
    placed = event.dogs or () if isinstance(event, events.Decided) else ()
    for player in (*events.named_in(event, "player").values(), *(dog.player for dog in placed)):
        if player not in state.dogs:
            return "nobody", {"colour": player}
        if event.traits.is_play and player not in state.racing:
            return "left" if player in state.race.left else "home", {"player": player}
    if isinstance(event, events.Rolled) and event.paw not in (None, BLANK, *board.colours):
        return "no_colour", {"colour": event.paw}
    if isinstance(event, events.FieldSeen) and not is_on_board(event, board):
        return "no_field", {}
    return None


def _cannot_join(
    event: events.Joined, board: Board, state: State, names: Mapping[str, str]
) -> tuple[str, dict[str, Any]] | None:
    if event.colour in state.race.left:
        return None
    if event.colour not in board.colours:
        return "no_colour", {"colour": event.colour}
    if event.colour in state.dogs:
        return "colour_taken", {"player": event.colour}
    if normalize("NFC", event.name) in (normalize("NFC", name) for name in names.values()):
        return "name_taken", {"name": event.name}
    if event.after not in state.dogs:
        return "nobody", {"colour": event.after}
    return ("no_field", {}) if (event.head_start or 0) > board.length else None


class Observations:
    """The table's checks of the board. A mismatch is an error until each of its values is seen to
    agree, or is adjusted."""

    def __init__(self) -> None:
        self._unsettled: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._mismatches: list[tuple[Observed, int, Dog]] = []

    def add(self, event: Observed, roll: int, dog: Dog) -> None:
        """Compares a check with how the `dog` really stands after that roll."""
        measures = given_measures(event.front, event.pieces)
        for measure, seen in measures.items():
            if seen == getattr(dog, measure):
                self._unsettled.pop((event.player, measure), None)
            else:
                self._unsettled[event.player, measure].append(event.seq)
        if dog._replace(**measures) != dog:
            self._mismatches.append((event, roll, dog))

    def settle(self, event: Adjusted | table_rules.Placement) -> None:
        """Marks a dog's earlier mismatches as settled, for the values that were adjusted."""
        for measure in given_measures(event.front, event.pieces):
            self._unsettled.pop((event.player, measure), None)

    def report_to(self, report: FindingCollector) -> None:
        """Reports each mismatch, once the whole game is played."""
        still_open = {seq for waiting in self._unsettled.values() for seq in waiting}
        for event, roll, due in self._mismatches:
            seen = due._replace(**given_measures(event.front, event.pieces))
            values = {"player": event.player, "seen": seen, "due": due, "roll": roll}
            if event.seq in still_open:
                undo = report.undo(event.seq)
                report.error(event.seq, "observation_mismatch", "open", **values, undo=undo)
            else:
                report.warn(event.seq, "observation_mismatch", "settled", **values)
