"""Finds the games in a file that is to be imported, or says why it cannot be read."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import read_file
from gravhund_cli.base.limits import MAX_LOG_BYTES, MAX_PIPS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, name_key, shorten, tidy
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player
from gravhund_cli.game.replay import replay
from gravhund_cli.importer.detect_layout import (
    Page,
    may_hold_play,
    pages_in,
    read_page,
    rows_in,
    side_by_side,
)
from gravhund_cli.importer.game_boundaries import games_in
from gravhund_cli.importer.log_copy import import_log
from gravhund_cli.importer.log_events import check_not_totals, sheet_events
from gravhund_cli.importer.model import SETUP_PAGE, Break, Choice, Known, Layout, Sheet, Unreadable
from gravhund_cli.importer.players import colour_for, players_in
from gravhund_cli.importer.sheet_dates import check_day_comes_first
from gravhund_cli.importer.title_rows import check_nothing_struck_is_used, who_is_said_to_start
from gravhund_cli.importer.turn_order import in_order_of_play, in_order_of_time
from gravhund_cli.log.events import Event
from gravhund_cli.log.reader import looks_like_log, parse_log
from gravhund_cli.recording.seats import Seat, check_seats, deal_colours
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder, start_game
from gravhund_cli.versions.likeness import Scorecard
from gravhund_cli.versions.outline import GAME_IN_FILE

Ask = Callable[[Message, Sequence[Choice]], Choice | None]


@dataclass(frozen=True, kw_only=True, eq=False)
class ImportJob:
    """A file to import into a folder, with what the user has said about it."""

    file: str
    folder: str
    said: SetupBuilder
    """What the flags say of the set-up."""
    builder: SetupBuilder
    """The set-up from the flags, with the board that a new log in this folder gets."""
    word: Callable[[Message], str]
    """Puts a message in the user's language, for the notes that go into a log."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """Colours by `name_key`, for the players whom the sheet gives none."""
    regulars: Collection[str] = ()
    """The `name_key` of those who are known to play, whatever their rolls look like."""
    finished: bool = False
    anyway: bool = False
    salvage: bool = False
    worksheet: str | None = None
    layout: Layout | None = None
    date: str | None = None
    ask: Ask | None = None


class NotRead(Refusal):
    """A sheet that was opened, and in which this `job` could not read a game."""

    def __init__(self, job: ImportJob, error: Unreadable, where: str) -> None:
        key = "sheets.at_row" if error.row else "sheets.in_file"
        super().__init__(key, file=where, row=error.row, cause=error.cause)
        self.job = job


@dataclass(frozen=True)
class LogFile:
    """A file that is a log already."""

    job: ImportJob
    data: bytes
    label: str = ""

    def copy(self, path: str, *, dry_run: bool) -> tuple[Game, list[Message]]:
        """Writes a sealed copy, and returns its game with notices of how the copy differs."""
        job = self.job
        if job.said.answers != SetupAnswers() or job.date or job.colours:
            raise WrongUsage("usage.setup_for_a_log", file=job.file)
        log = parse_log(self.data, job.file)
        return import_log(log, path, job.word, salvage=job.salvage, dry_run=dry_run)


@dataclass(frozen=True, eq=False)
class SheetGame:
    """One game as a score sheet has it, before it is played through."""

    job: ImportJob
    sheet: Sheet
    known: Known
    label: str
    """The worksheet's name or the game's number, or both. Empty for a file's only game."""
    where: str
    """The file and any worksheet, for a message."""

    @property
    def name(self) -> str:
        """The file's name, and which game in it this is."""
        parts = filter(None, [Path(self.job.file).name, self.label])
        return shorten(tidy(GAME_IN_FILE.join(parts)), 200)

    @property
    def date(self) -> str | None:
        return self.job.date or self.sheet.date

    @cached_property
    def seats(self) -> list[Seat]:
        """The players, with a colour only if the sheet or the user has given them one."""
        board, sheet = self.known.rules.board, in_order_of_time(self.sheet)
        seats = _seats(sheet, self.job.builder, self.known)
        names = {player.colour: player.name for player in deal_colours(seats, board)}
        stated: dict[str, str] = {}
        for turn in sheet.turns:
            colour = find_word(turn.colour or turn.player, board.colours)
            if colour and (player := find_player(turn.player, names)):
                stated.setdefault(names[player], colour)
        said = self.job.colours
        return [
            seat._replace(
                colour=seat.colour or stated.get(seat.name) or said.get(name_key(seat.name))
            )
            for seat in seats
        ]

    @cached_property
    def scorecard(self) -> Scorecard:
        players = deal_colours(
            _seats(in_order_of_time(self.sheet), self.job.builder, self.known),
            self.known.rules.board,
        )
        names = {player.colour: player.name for player in players}
        turns = in_order_of_time(self.sheet).turns
        dogs = {word: find_player(word, names) for word in {turn.player for turn in turns}}
        rolls = [(dogs[t.player], min(t.throw.pips, MAX_PIPS + 1)) for t in turns if t.throw]
        own = (bytes(pips for dog, pips in rolls if dog == colour) for colour in names)
        return Scorecard(tuple(names.values()), self.date, bytes(p for _, p in rolls), tuple(own))

    def played(
        self, players: tuple[Player, ...], rules: Rules, starter: str | None = None
    ) -> tuple[Sheet, Setup, list[Event]]:
        """Returns the sheet in order of play, and its set-up and events with those players.

        The `starter` begins if neither the user nor the sheet tells who did.
        """
        is_untold = self.sheet.layout in ("columns", "rows") and not who_is_said_to_start(
            self.sheet
        )
        first = self.known.first or (starter if is_untold else None)
        known = replace(self.known, rules=rules, first=first)
        try:
            sheet, setup = in_order_of_play(
                self.sheet, known, lambda sheet: _started(sheet, players, rules, first)
            )
            return sheet, setup, sheet_events(sheet, setup)
        except Unreadable as error:
            raise NotRead(self.job, error, self.where) from None


Found = SheetGame | LogFile | GravhundError


class _PrintedSetup(SetupBuilder):
    """The set-up stored in a hidden worksheet of a score sheet that this program wrote."""

    @property
    def seats(self) -> list[Seat]:
        """The players, or none if the sheet was written with only colours for names."""
        seats = super().seats
        is_nameless = not self.answers.players and all(seat.name == seat.colour for seat in seats)
        return [] if is_nameless else seats


def games_in_files(jobs: Sequence[ImportJob]) -> list[list[Found]]:
    """Returns each file's games. One who plays in any of them is known as a player in the rest."""
    first_try = [list(every_game(replace(job, ask=None))) for job in jobs]
    sheets = (each for games in first_try for each in games if isinstance(each, SheetGame))
    names = {name_key(seat.name) for sheet in sheets for seat in sheet.seats}
    return [
        list(every_game(replace(job, regulars={*job.regulars, *names})))
        if (job.ask or any(isinstance(each, NotRead) for each in games)) and job.file != "-"
        else games
        for job, games in zip(jobs, first_try, strict=True)
    ]


def every_game(job: ImportJob, *, just_one: bool = False) -> Iterator[Found]:
    """Yields each game in a file, or the error that kept it from being read.

    One bad worksheet or game does not stop the others. With `just_one`, several are an error.
    """
    try:
        data = read_file(job.file, MAX_LOG_BYTES)
        if looks_like_log(data):
            yield LogFile(job, data)
            return
        pages = pages_in(data)
        job = _with_printed_setup(job, pages.pop(SETUP_PAGE, None))
        builder = job.builder
        names = [seat.name for seat in builder.seats]
        known = Known(builder.rules, names, job.layout, builder.answers.first)
        chosen = _choose_pages(pages, job.worksheet, known, just_one)
        if not job.date:
            check_day_comes_first(row for page in pages.values() for row in rows_in(page))
    except Unreadable as error:
        yield Refusal(
            "sheets.at_row" if error.row else "sheets.in_file",
            file=job.file,
            row=error.row,
            cause=error.cause,
        )
        return
    except GravhundError as error:
        yield error
        return
    unused = [] if job.worksheet else [shorten(name) for name in pages if name not in chosen]
    for name in chosen:
        for found in _games_on(pages[name], name if len(chosen) > 1 else "", job, known, just_one):
            if isinstance(found, SheetGame) and unused:
                found.sheet.unused_pages, unused = unused, []
            yield found


def _with_printed_setup(job: ImportJob, page: Page | None) -> ImportJob:
    """Returns the job with the set-up from the hidden worksheet, unless `--like` was given."""
    if not isinstance(page, list) or job.said.answers.like:
        return job
    log = parse_log("".join(row.text for row in page).encode() + b"\n", job.file)
    log.check_whole()
    said = _PrintedSetup(job.said.answers, model=replay(log))
    return replace(job, said=said, builder=said.in_folder(job.folder))


def _choose_pages(
    pages: dict[str, Page], wanted: str | None, known: Known, just_one: bool
) -> list[str]:
    """Returns the names of the pages to read: the one asked for, or those that may hold play."""
    if wanted is not None and "" not in pages:
        match = find_word(wanted, pages)
        names = [match] if match else []
    else:
        playing = [name for name in pages if len(pages) > 1 and may_hold_play(pages[name], known)]
        names = playing or list(pages)[:1]
    if not names or (just_one and len(names) > 1):
        key = "sheets.which_worksheet" if pages else "sheets.no_rolls"
        raise Unreadable(None, key, names=[shorten(name) for name in pages][:20])
    return names


def _games_on(page: Page, name: str, job: ImportJob, known: Known, just_one: bool) -> list[Found]:
    """Returns a page's games and refusals, after asking about any doubt that the user can settle.

    An answer starts the page again, with that much more known.
    """
    where = f"{job.file} ({shorten(name)})" if name else job.file
    found: list[Found] = []
    for each in _read_games(page, name, where, job, known, just_one):
        doubt = (
            each
            if isinstance(each, Unreadable)
            else _doubt_about_the_order(each)
            if job.ask
            else None
        )
        if doubt and name_key(doubt.name) in job.regulars and doubt.name not in known.answers:
            answers = {**known.answers, doubt.name: True}
            return _games_on(page, name, job, replace(known, answers=answers), just_one)
        if doubt and doubt.choices and job.ask:
            said = Message("sheets.ask.doubt", file=where, row=doubt.row, cause=doubt.cause)
            if choice := job.ask(said, doubt.choices):
                return _games_on(page, name, job, replace(known, **choice.settles), just_one)
        found.append(NotRead(job, each, where) if isinstance(each, Unreadable) else each)
    return found


def _doubt_about_the_order(found: Found) -> Unreadable | None:
    """Returns the error if a game's turns cannot be ordered, as when it is unclear who began."""
    try:
        if isinstance(found, SheetGame):
            seating = partial(_setup_for, builder=found.job.builder, known=found.known)
            in_order_of_play(found.sheet, found.known, seating)
    except (Unreadable, GravhundError) as doubt:
        return doubt if isinstance(doubt, Unreadable) else None
    return None


def _read_games(
    page: Page, name: str, where: str, job: ImportJob, known: Known, just_one: bool
) -> Iterator[Found | Unreadable]:
    seating = partial(_setup_for, builder=job.builder, known=known)
    try:
        tables = [read_page(table, known) for table in side_by_side(page, known)]
        games = games_in(tables, known, seating)
    except (Unreadable, GravhundError) as error:
        yield error
        return
    if just_one and len(games) > 1:
        start = next(entry for entry in games[1].entries if isinstance(entry, Break))
        key = "sheets.names_again" if start.sign == "names" else "sheets.several_games"
        yield Unreadable(start.row, key, text=start.text, n=len(games), layout=games[1].layout)
        return
    for number, game in enumerate(games, start=1):
        label = "-".join(filter(None, [name, str(number)])) if len(games) > 1 else name
        found = SheetGame(job, game, known, label, where)
        try:
            check_not_totals(game, known.rules)
            check_nothing_struck_is_used(game)
            check_seats(found.seats)
        except (Unreadable, GravhundError) as error:
            yield error
        else:
            yield found


def _seats(sheet: Sheet, builder: SetupBuilder, known: Known) -> list[Seat]:
    """Returns the players whom the user has named, or else those in the sheet."""
    return builder.seats or [Seat(*player) for player in players_in(sheet, known)]


def _setup_for(sheet: Sheet, builder: SetupBuilder, known: Known) -> Setup:
    """Returns a set-up for trying a sheet's turns, with any colours that are free."""
    players = builder.seated(_seats(sheet, builder, known))
    return _started(sheet, players, builder.rules, builder.answers.first)


def _started(sheet: Sheet, players: tuple[Player, ...], rules: Rules, first: str | None) -> Setup:
    """Returns the set-up in which `first` begins, or else whoever rolls first in the sheet.

    If the rules wanted another, verification says so.
    """
    opener = sheet.turns[0]
    first = first or colour_for(opener.row, opener.player, {p.colour: p.name for p in players})
    return start_game(replace(rules, first_player="any"), players, first)._replace(rules=rules)
