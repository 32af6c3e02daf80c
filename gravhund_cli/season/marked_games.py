"""Finds the games whose wins carry a `WinMark`, such as a winner changed by a correction."""

from collections.abc import Iterable
from typing import NamedTuple

from gravhund_cli.audit.win_marks import SUMMED_UP, WinMark
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.player_names import Roster


class MarkedGame(NamedTuple):
    """A game that counts, and the reasons why its win is marked."""

    summary: LogSummary
    marks: tuple[WinMark, ...]

    @property
    def named_for(self) -> list[WinMark]:
        """The marks that get the game listed by name in a report, rather than only counted."""
        return [mark for mark in self.marks if mark not in SUMMED_UP]


def marked_games(games: Iterable[LogSummary], everybody: Roster) -> list[MarkedGame]:
    """Returns those of the games that are marked. `everybody` has all the folder's players."""
    marked = []
    for game in games:
        marks = game.marks
        was, now = game.winners_former_name, game.winner_name
        is_another = was and now and everybody.is_somebody_else(was, now)
        if is_another and "winner_changed" not in marks:
            marks = ("winner_changed", *marks)
        if marks:
            marked.append(MarkedGame(game, marks))
    return marked
