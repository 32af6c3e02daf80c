"""`mend` for a folder or several logs: try every game, say what would change, ask, and write."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.errors import CannotOpen, GravhundError, LogChanged, Refusal
from gravhund_cli.base.words import YES, normalise
from gravhund_cli.cli.console import Console, Keyboard, can_ask
from gravhund_cli.cli.mend_questions import Doubt, ask_once_for_all, how_to_give_colours, settled
from gravhund_cli.cli.progress import logs_to_wait_for, progress_bar
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game, replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.recording.mend import Mend, UnknownColours
from gravhund_cli.recording.mend_by_name import (
    absent_players,
    check_for_many,
    part_for,
    without_what_it_has,
)
from gravhund_cli.recording.plan import PawsInDoubt, plan
from gravhund_cli.recording.write import Written, write
from gravhund_cli.render.json import Json, written_json
from gravhund_cli.season.counted_games import PassedOver, Period, Season, read_season
from gravhund_cli.season.duplicates import find_duplicates
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.scan import BATCH_FILES
from gravhund_cli.text import season_mends as words
from gravhund_cli.text.uncounted_logs import hidden_folders, why_passed_over

Outcome = Literal["mended", "would_mend", "refused", "not_counted"]


class _Planned(NamedTuple):
    """A mend that was tried on a log, while the log had that fingerprint."""

    intent: Mend
    fingerprint: str | None
    told: words.GameChange


@dataclass
class SeasonMend:
    """One run of `mend` over many games. Each game is mended whole or not at all."""

    console: Console
    wanted: Mend
    as_json: bool
    _planned: list[_Planned] = field(default_factory=list)
    _refusals: dict[str, str] = field(default_factory=dict)
    """Why each log that should change cannot."""
    _doubts: dict[str, Doubt] = field(default_factory=dict)
    """Those of the refusals that an answer would settle."""
    _have_their_own: set[str] = field(default_factory=set)
    """The games that keep their own board or date."""

    def try_one(self, log: str) -> None:
        """Says what the mend would do to a single log, in which any word for a player will do."""
        try:
            self._plan(write(log, self.wanted, self.console.attend_to, dry_run=True), self.wanted)
        except (PawsInDoubt, UnknownColours) as doubt:
            self.wanted = settled(self.console, self.wanted, doubt)
            self.try_one(log)
            return
        self._say_what_would_change(games=1)
        self._end_dry_run()

    def run(self, paths: Sequence[str], *, dry_run: bool) -> None:
        """Mends the games that count among the logs under the paths."""
        console = self.console
        check_for_many(self.wanted)
        season = self._read(paths)
        games = [entry.summary.file for entry in season.entries]
        games += (log.file for log in season.passed_over if log.why == "errors")
        self._try_all(sorted(games), season)
        while self._doubts and can_ask():
            answered = ask_once_for_all(console, self.wanted, list(self._doubts.values()))
            if answered == self.wanted:
                break
            self.wanted, console.exit_code = answered, 0
            self._try_all(sorted(games), season)
        self._say_what_would_change(len(games))
        if self._have_their_own:
            console.say("season.mend.have_their_own", n=len(self._have_their_own))
        for name in absent_players(self.wanted, season.names):
            console.say("season.no_such_player", name=name, nearest=None)
        self._say_what_is_left_alone(season)
        self._say_refusals()
        if dry_run:
            self._end_dry_run()
        elif self._planned and self._is_agreed():
            self._write_all()

    def _read(self, paths: Sequence[str]) -> Season:
        """Reads the logs. A path that gives none may be half a name, so it stops everything."""
        label = self.console.voice.say("season.reading")
        with progress_bar(label, logs_to_wait_for(paths)) as advance:
            season = read_season(paths, Period(), advance)
        for log in season.passed_over:
            if log.failure and log.file in paths:
                raise CannotOpen(log.failure.key, **log.failure.values)
        return season

    def _try_all(self, games: Sequence[str], season: Season) -> None:
        self._planned, self._refusals, self._doubts = [], {}, {}
        versions = defaultdict(list)
        for log in season.passed_over:
            if log.duplicate and log.other:
                versions[log.other].append(log.file)
        label = self.console.voice.say("season.estimating")
        with progress_bar(label, len(games) if len(games) > BATCH_FILES else 0) as advance:
            for file in games:
                try:
                    self._try(file, versions[file], is_named=file in season.paths)
                except (PawsInDoubt, UnknownColours) as doubt:
                    self._doubts[file] = doubt
                    self._refuse(file, doubt)
                except GravhundError as error:
                    self._refuse(file, error)
                advance(1)

    def _try(self, file: str, versions: Sequence[str], *, is_named: bool) -> None:
        """Plans the mend of one game, or raises. `versions` are the other logs that hold it."""
        game = read_game(file)
        wanted = self.wanted if is_named else without_what_it_has(self.wanted, game)
        if wanted != self.wanted:
            self._have_their_own.add(file)
        intent = part_for(wanted, game.names)
        if not (intent and plan(game, intent)):
            return
        tried = write(file, intent, dry_run=True)
        if rivals := _would_count_too(tried.after, versions):
            raise Refusal("season.mend.version_would_count", others=rivals)
        self._plan(tried, intent)

    def _plan(self, tried: Written, intent: Mend) -> None:
        if tried.events:
            told = words.game_change(self.console.voice, tried)
            self._planned.append(_Planned(intent, tried.before.log.fingerprint, told))
        if not tried.after.ok:
            self.console.exit_code = self.console.exit_code or 1

    def _refuse(self, file: str, error: GravhundError) -> None:
        self._refusals[file] = words.refusal(self.console.voice, file, error)
        self.console.exit_code = Refusal.exit_code

    def _say_what_would_change(self, games: int) -> None:
        changes = [planned.told for planned in self._planned]
        if changes or not self._refusals:
            self.console.prose(words.changes(self.console.voice, changes, games))

    def _say_what_is_left_alone(self, season: Season) -> None:
        voice = self.console.voice
        left = [log for log in season.passed_over if self._is_left_out(log)]
        self.console.prose(words.left_alone(voice, left))
        self.console.prose(hidden_folders(voice, season.hidden_folders))
        for log in left:
            self._json(log.file, "not_counted", error=why_passed_over(voice, log))
            if not log.duplicate:
                self.console.exit_code = self.console.exit_code or 1

    def _is_left_out(self, log: PassedOver) -> bool:
        """Whether a log does not count, though the mend is about its players or may be."""
        if log.why == "errors":
            return False
        try:
            names = replay_what_is_left(read_log(log.file)).names
        except GravhundError:
            return True
        return part_for(self.wanted, names) is not None

    def _say_refusals(self) -> None:
        self.console.aside(words.refusals(self.console.voice, self._refusals))
        for file, why in self._refusals.items():
            self._json(file, "refused", error=why)
        if unknown := [d for d in self._doubts.values() if isinstance(d, UnknownColours)]:
            self.console.aside([self.console.voice.tell(how_to_give_colours(unknown))])
        self._refusals, self._doubts = {}, {}

    def _end_dry_run(self) -> None:
        self.console.say("season.mend.dry_run")
        for planned in self._planned:
            self._json(planned.told.file, "would_mend", changes=planned.told.sentences)

    def _is_agreed(self) -> bool:
        """Asks on a terminal whether to write. Anywhere else, the command is the answer."""
        console, keyboard = self.console, Keyboard(self.console)
        if not keyboard.is_terminal:
            return True
        typed = keyboard.read(console.voice.say("season.mend.ask", n=len(self._planned)))
        if normalise(typed or "") in YES:
            return True
        console.say("season.mend.declined")
        console.exit_code = Refusal.exit_code
        return False

    def _write_all(self) -> None:
        for planned in self._planned:
            file = planned.told.file
            try:
                written = _write_as_planned(planned)
            except GravhundError as error:
                self._refuse(file, error)
                continue
            if self.as_json:
                voice = self.console.voice.about(file, written.after)
                record = written_json(voice, written.after, len(written.before.log.events))
                self._json(file, "mended", record, changes=planned.told.sentences)
        mended = len(self._planned) - len(self._refusals)
        self._say_refusals()
        if mended:
            self.console.say("season.mend.done", n=mended)

    def _json(
        self, file: str, outcome: Outcome, record: Json | None = None, **more: object
    ) -> None:
        if self.as_json:
            self.console.json(
                {"file": file, "written": [], **(record or {}), "outcome": outcome, **more}
            )


def _write_as_planned(planned: _Planned) -> Written:
    """Writes the mend, or raises if the log is no longer the one that it was tried on."""

    def check(game: Game) -> None:
        if game.log.fingerprint != planned.fingerprint:
            raise LogChanged("season.mend.changed")

    return write(planned.told.file, planned.intent, check)


def _would_count_too(mended: Game, versions: Sequence[str]) -> list[str]:
    """Returns the game's other logs that would count beside it or instead of it, once it is mended.

    Two imports of one sheet share no lines, so with another name in one they are two games.
    """
    if not versions:
        return []
    games = [mended, *map(read_game, versions)]
    distinct = find_duplicates([LogSummary.of(verdict_on(game, Demands())) for game in games])
    counted = [log.file for log in distinct.games]
    return [file for file in counted if file != mended.log.file] if counted else [*versions]
