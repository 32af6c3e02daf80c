"""Decides what each game in some files is to a folder: new, there already, or a change to a log.

Evidence decides, and resemblance only asks. Nothing is written here.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import name_key
from gravhund_cli.game.changes import differences, roll_differences
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import learned_rules
from gravhund_cli.game.replay import read_game
from gravhund_cli.importer.draft import Draft, draft_of
from gravhund_cli.importer.last_import import LastImport
from gravhund_cli.importer.matches import Candidate, Candidates, Match
from gravhund_cli.importer.run import Found, LogFile, SheetGame
from gravhund_cli.importer.update import SheetAndLog
from gravhund_cli.log.finder import latest_first
from gravhund_cli.versions.bins import is_in_a_bin
from gravhund_cli.versions.likeness import likeness
from gravhund_cli.versions.outline import PREFIX_BYTES, Outline, compare, is_paper_copy

Way = Literal["update", "as_new"]
"""What to do with a game that is like one in the folder."""


class New(NamedTuple):
    """A game that gets a log of its own."""

    found: SheetGame | LogFile
    is_separate: bool = False
    """Whether the user has said that it is not the game that it resembles."""


class AlreadyThere(NamedTuple):
    """A game that this log holds, with all that the sheet says."""

    log: str


class Corrects(NamedTuple):
    """An imported game that will correct, or add rolls to, the log of `game`."""

    found: SheetGame | LogFile
    game: Game


class NearlyThere(NamedTuple):
    """A game that is like the one in this log, and is left out until the user says what it is."""

    log: str
    game: Game | None
    """The game whose players' names are used to word the differences."""
    differences: Sequence[Message]
    kind: Literal["evident", "resembling", "recorded", "in_this_run"]

    @property
    def ways(self) -> list[Way]:
        return ["update", "as_new"] if self.kind in ("evident", "resembling") else ["as_new"]


Decision = New | AlreadyThere | Corrects | NearlyThere | GravhundError


@dataclass
class FolderImport:
    """Compares imported games with a folder's `logs`. `choose` settles each near match."""

    logs: Sequence[str]
    choose: Callable[[str, NearlyThere], Way | None]
    path_for: Callable[[SheetGame | LogFile], str]
    """Gives the path that a new game's log will get."""
    _candidates: Candidates = field(default_factory=Candidates)
    _outlines: dict[str, Outline] = field(default_factory=dict)
    _answered: set[object] = field(default_factory=set)
    """The games that an earlier file in this run corrects."""
    _unwritten: set[str] = field(default_factory=set)
    """The logs that an earlier file in this run is to make."""

    def __post_init__(self) -> None:
        games = []
        for path in reversed(latest_first(self.logs)):
            with suppress(GravhundError):  # a damaged log must not keep its own sheet out
                games.append(self._candidate(read_game(path)))
        # Of a game's copies, the one that holds most answers for it.
        best = {c.game_id: c for c in sorted(games, key=self._merit)}
        for candidate in games:
            if best[candidate.game_id] is candidate:
                self._candidates.add(candidate)

    def decide(self, games: Sequence[Found]) -> list[Decision]:
        """Returns a decision for each of one file's games. No two are matched to the same log."""
        sheets = [each for each in games if isinstance(each, SheetGame)]
        matches = dict(self._matches(sheets))
        decisions = [self._decide(found, matches) for found in games]
        for decision in decisions:
            self._remember(decision)
        return decisions

    def _decide(self, found: Found, matches: Mapping[SheetGame, Match]) -> Decision:
        try:
            if isinstance(found, SheetGame):
                return self._decide_sheet(found, matches.get(found))
            return self._decide_log(found) if isinstance(found, LogFile) else found
        except GravhundError as error:
            return error

    def _remember(self, decision: Decision) -> None:
        """Notes the log that a decision makes or corrects, to compare later files with."""
        match decision:
            case Corrects(_, game):
                self._answered.add(_game_id(self._outlines[game.log.file]))
            case New(SheetGame() as sheet):
                path = self.path_for(sheet)
                self._candidates.add(Candidate(path, path, sheet.name, False, [sheet.scorecard]))
                self._unwritten.add(path)
            case New(LogFile() as found):
                game, _ = found.copy(self.path_for(found), dry_run=True)
                self._candidates.add(self._candidate(game))
                self._unwritten.add(game.log.file)

    def _candidate(self, game: Game) -> Candidate:
        outline = self._outlines[game.log.file] = Outline.of(game)
        cards = [outline.scorecard]
        if outline.paper and (last := LastImport.of(game).scorecard) not in cards:
            cards.append(last)
        source = outline.paper.source if outline.paper else ""
        return Candidate(game.log.file, _game_id(outline), source, not outline.paper, cards)

    def _merit(self, candidate: Candidate) -> tuple[int, ...]:
        return (
            not is_in_a_bin(candidate.file),
            len(self._outlines[candidate.file].hashes),
            -len(candidate.file),
        )

    def _matches(self, sheets: Sequence[SheetGame]) -> Iterator[tuple[SheetGame, Match]]:
        """Pairs sheet games with logs, the surest matches first, using each log at most once."""

        def same_in_its_place(sheet: SheetGame) -> Iterable[Match]:
            return (each for each in same(sheet) if each.candidate.source == sheet.name)

        def same(sheet: SheetGame) -> Iterable[Match]:
            twins = self._candidates.with_the_same_rolls(sheet.scorecard)
            return (Match(each, True) for each in sorted(twins, key=lambda c: c.is_recorded))

        def like(sheet: SheetGame) -> Iterable[Match]:
            return self._candidates.like(sheet.scorecard, sheet.name)

        def evident(sheet: SheetGame) -> Iterable[Match]:
            return (each for each in like(sheet) if each.is_evident)

        waiting, taken = list(sheets), set()
        for search in (same_in_its_place, same, evident, like):
            unmatched = []
            for sheet in waiting:
                free = (each for each in search(sheet) if each.candidate.game_id not in taken)
                if match := next(free, None):
                    taken.add(match.candidate.game_id)
                    yield sheet, match
                else:
                    unmatched.append(sheet)
            waiting = unmatched

    def _decide_sheet(self, sheet: SheetGame, match: Match | None) -> Decision:
        if match is None:
            return New(sheet)
        candidate = match.candidate
        if candidate.file in self._unwritten:
            is_a_twin = candidate in self._candidates.with_the_same_rolls(sheet.scorecard)
            near = None if is_a_twin else NearlyThere(candidate.file, None, [], "in_this_run")
        elif candidate.is_recorded:
            near = _beside_a_recording(sheet, read_game(candidate.file))
        else:
            near = _beside_its_log(sheet, read_game(candidate.file), is_evident=match.is_evident)
        if near and candidate.game_id in self._answered:
            near = near._replace(kind="in_this_run")
        return self._as_chosen(sheet, near) if near else AlreadyThere(candidate.file)

    def _decide_log(self, found: LogFile) -> Decision:
        """Decides on a file that is a log. It updates one of ours only if they begin alike."""
        game, _ = found.copy(found.job.file, dry_run=True)
        outline = Outline.of(game)
        related = (
            (file, compare(outline, other))
            for file, other in self._outlines.items()
            if _game_id(other) == _game_id(outline)
            or other.rolls == outline.rolls
            or other.hashes[:PREFIX_BYTES] == outline.hashes[:PREFIX_BYTES]
        )
        versions = {f: c for f, c in related if c.relation != "unrelated" and c.is_certain}
        for file, comparison in versions.items():
            if comparison.relation in ("same", "earlier"):
                return AlreadyThere(file)
        for file in (file for file, comparison in versions.items() if comparison.shared_events):
            if file in self._unwritten or _game_id(self._outlines[file]) in self._answered:
                return self._as_chosen(found, NearlyThere(file, None, [], "in_this_run"))
            changed = differences(read_game(file), game) or [Message("versions.difference.other")]
            return self._as_chosen(found, NearlyThere(file, game, changed, "evident"))
        return New(found)

    def _as_chosen(self, found: SheetGame | LogFile, near: NearlyThere) -> Decision:
        if is_in_a_bin(near.log) and near.kind == "evident":  # a discarded game is not corrected
            return AlreadyThere(near.log)
        if is_in_a_bin(near.log):
            return New(found)
        way = self.choose(found.job.file, near)
        if way == "as_new":
            return New(found, is_separate=True)
        return Corrects(found, read_game(near.log)) if way == "update" else near


def correction_of(log: str, games: Sequence[Found]) -> Decision:
    """Returns whether the file's game that is most like the named log corrects it, or an error."""
    game, sheets = read_game(log), [each for each in games if isinstance(each, SheetGame)]
    if not sheets:
        unread = next((each for each in games if isinstance(each, GravhundError)), None)
        return unread or WrongUsage("versions.import.needs_all")
    cards = [Outline.of(game).scorecard, LastImport.of(game).scorecard]
    found = [(likeness(sheet.scorecard, card), sheet) for sheet in sheets for card in cards]
    best, sheet = min(found, key=lambda pair: pair[0].slips - pair[0].rolls)
    if 2 * best.slips > best.rolls:
        return Refusal("versions.import.another_game", source=sheet.job.file, other=log)
    is_changed = _beside_its_log(sheet, game, is_evident=True)
    return Corrects(sheet, game) if is_changed else AlreadyThere(log)


def _game_id(outline: Outline) -> bytes:
    return outline.identity or outline.hashes


def _beside_its_log(sheet: SheetGame, game: Game, *, is_evident: bool) -> NearlyThere | None:
    """Returns how a sheet has changed since it was imported as that game, or None if it has not."""
    kind: Literal["evident", "resembling"] = "evident" if is_evident else "resembling"
    try:
        update = SheetAndLog(sheet, game).as_it_stands()
    except GravhundError as error:
        return NearlyThere(game.log.file, game, [error.message], kind)
    if update.changes_nothing:
        return None
    changed = differences(game, update.after) or [Message("versions.difference.other")]
    return NearlyThere(game.log.file, update.after, changed, kind)


def _beside_a_recording(sheet: SheetGame, recording: Game) -> NearlyThere | None:
    """Returns how a sheet differs from the game recorded at the table, or None if it agrees."""
    builder = replace(sheet.job.said, base=learned_rules(recording))
    as_there = replace(sheet, job=replace(sheet.job, builder=builder, anyway=True, finished=False))
    draft = draft_of(as_there, {name_key(p.name): [p.colour] for p in recording.players})
    assert isinstance(draft, Draft)
    paper = draft.seal(sheet.job.file, {}, dry_run=True)
    is_that_day = sheet.date in (None, recording.log.played_on)
    if is_that_day and is_paper_copy(Outline.of(paper), Outline.of(recording)):
        return None
    changed = roll_differences(recording, paper) or [Message("versions.difference.other")]
    return NearlyThere(recording.log.file, paper, changed, "recorded")
