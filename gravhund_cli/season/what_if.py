"""Replays a season's games under other rules, and sums up who would have won."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from gravhund_cli.audit.what_if import Ending, OtherRules, what_if
from gravhund_cli.base.errors import GravhundError, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.game.replay import read_game
from gravhund_cli.odds import chances
from gravhund_cli.season.counted_games import PassedOver, Progress, Season
from gravhund_cli.season.player_names import Roster

BUDGET = 100_000_000
"""How many rolls to simulate for a whole season's chances, shared equally among its games."""
_BATCH = 5


class Replayed(NamedTuple):
    """How one game would have gone. Players are given by name."""

    file: str
    date: str | None
    rules: str
    real_winner: str
    players: Sequence[str]
    ending: Ending
    winner: str | None
    chances: dict[str, float] | None
    """Each player's chance to win from where it stopped. None if won, or if it may never end."""
    margin: float | None
    first_difference: int | None
    other_board: bool
    doubts: Sequence[str]
    """The reasons to trust its result less."""

    @property
    def outcome(self) -> Literal["same_winner", "other_winner", "undecided"]:
        if not self.winner:
            return "undecided"
        return "same_winner" if self.winner == self.real_winner else "other_winner"

    def as_spelt_in(self, roster: Roster) -> "Replayed":
        """Returns it with each name in the season's usual letter case."""
        usual = roster.usual_spelling
        return self._replace(
            real_winner=usual(self.real_winner),
            players=[usual(name) for name in self.players],
            winner=self.winner and usual(self.winner),
            chances=self.chances and {usual(name): p for name, p in self.chances.items()},
        )


@dataclass
class Row:
    """One player's wins in the real games, and under the other rules."""

    name: str
    real_wins: int = 0
    wins: int = 0
    chances: float = 0.0
    """The sum of the player's chances in the games that stopped with no winner."""
    margin: float = 0.0
    """Half the width of a 95% interval for that sum, at its widest."""

    @property
    def in_all(self) -> float:
        return self.wins + self.chances


@dataclass(frozen=True)
class SeasonWhatIf:
    """A season's games under other rules, in the order played, and the players, the best first."""

    season: Season
    games: Sequence[Replayed]
    rows: Sequence[Row]
    passed_over: Sequence[PassedOver]

    @property
    def has_chances(self) -> bool:
        return any(game.chances for game in self.games)

    @property
    def margin(self) -> float:
        """The widest margin of any player's chances."""
        return max((row.margin for row in self.rows), default=0)

    @property
    def real_leaders(self) -> list[str]:
        """Those with the most real wins."""
        most = max(row.real_wins for row in self.rows)
        return [row.name for row in self.rows if row.real_wins == most]

    @property
    def leaders(self) -> list[str]:
        """The players with most wins under the other rules, and any within the margin of error."""
        best = self.rows[0]
        return [r.name for r in self.rows if best.in_all - r.in_all <= best.margin + r.margin]


def season_what_if(season: Season, other: OtherRules, progress: Progress) -> SeasonWhatIf:
    """Replays each of the season's games that has a winner.

    A game that the rules do not fit is passed over. If they fit none, it raises.
    """
    files = [entry.summary.file for entry in season.entries if entry.result.outcome]
    budget = min(BUDGET // max(len(files), 1), chances.BUDGET)
    seeded = list(enumerate(files))  # on dice of their own, so that their errors even out
    batches = (seeded[first : first + _BATCH] for first in range(0, len(files), _BATCH))
    games, refused = [], []
    for batch in map_in_parallel(partial(_replay_batch, other, budget), batches):
        progress(len(batch))
        games += [each.as_spelt_in(season.roster) for each in batch if isinstance(each, Replayed)]
        refused += [each for each in batch if isinstance(each, PassedOver)]
    if not games and refused and (failure := refused[0].failure):
        cause = failure.values["cause"]
        raise WrongUsage(cause.key, **cause.values)
    return SeasonWhatIf(season, games, _rows(games), [*season.without_a_result, *refused])


def _replay_batch(
    other: OtherRules, budget: int, files: list[tuple[int, str]]
) -> list[Replayed | PassedOver]:
    done: list[Replayed | PassedOver] = []
    for seed, file in files:
        try:
            done.append(_replay(file, other, budget, seed))
        except GravhundError as error:
            failure = Message("what_if.season.cannot_replay", file=file, cause=error.message)
            done.append(PassedOver(file, "cannot_replay", failure=failure))
    return done


def _replay(file: str, other: OtherRules, budget: int, seed: int) -> Replayed:
    real = read_game(file)
    found = what_if(real, other)
    game, names = found.game, found.game.names
    won = next(step for step in real.steps if step.after.winner)
    real_names = real.names_at(won.event.seq)
    odds = None if game.winner else chances.odds_now(game, seed, budget)
    doubts = {
        "left_out": found.may_differ_by_what_is_left_out,
        "table_rules": found.has_table_rules and not found.may_differ_by_what_is_left_out,
        "other_die": found.rolls_not_on_the_die,
        "unknown_fields": odds and odds.now and odds.unknown_fields,
    }
    return Replayed(
        file=file,
        date=real.log.played_on,
        rules=game.rules.name,
        real_winner=real_names[won.after.winner or ""],
        players=[*names.values(), *real_names.values()],
        ending=found.ending,
        winner=names[game.winner] if game.winner else None,
        chances={names[c]: p for c, p in odds.now.items()} if odds and odds.now else None,
        margin=odds.margin if odds and odds.now else None,
        first_difference=found.first_difference,
        other_board=found.is_on_another_board,
        doubts=[doubt for doubt, holds in doubts.items() if holds],
    )


def _rows(games: Sequence[Replayed]) -> list[Row]:
    """Returns a row for each player, with the most wins in all first."""
    rows = {name: Row(name) for game in games for name in game.players}
    for game in games:
        rows[game.real_winner].real_wins += 1
        if game.winner:
            rows[game.winner].wins += 1
        for name, chance in (game.chances or {}).items():
            rows[name].chances += chance
            rows[name].margin = math.hypot(rows[name].margin, game.margin or 0)
    return sorted(rows.values(), key=lambda row: (-row.in_all, -row.real_wins, row.name.lower()))
