"""What the table saw on the board, against the replay."""

from collections import defaultdict

from gravhund_cli.engine.state import Dog, given_measures
from gravhund_cli.game.report import Report
from gravhund_cli.log.events import Adjusted, Observed


class Observations:
    """A mismatch is an error until each of its values is seen to agree, or is adjusted."""

    def __init__(self) -> None:
        self._unsettled: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._mismatches: list[tuple[Observed, int, Dog]] = []

    def add(self, event: Observed, roll: int, dog: Dog) -> None:
        measures = given_measures(event.front, event.pieces)
        for measure, seen in measures.items():
            if seen == getattr(dog, measure):
                self._unsettled.pop((event.player, measure), None)
            else:
                self._unsettled[event.player, measure].append(event.seq)
        if dog._replace(**measures) != dog:
            self._mismatches.append((event, roll, dog))

    def settle(self, event: Adjusted) -> None:
        for measure in given_measures(event.front, event.pieces):
            self._unsettled.pop((event.player, measure), None)

    def report_to(self, report: Report) -> None:
        still_open = {seq for waiting in self._unsettled.values() for seq in waiting}
        for event, roll, due in self._mismatches:
            seen = due._replace(**given_measures(event.front, event.pieces))
            values = {"player": event.player, "seen": seen, "due": due, "roll": roll}
            if event.seq in still_open:
                undo = report.undo(event.seq)
                report.error(event.seq, "observation_mismatch", "open", **values, undo=undo)
            else:
                report.warn(event.seq, "observation_mismatch", "settled", **values)
