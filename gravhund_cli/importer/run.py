"""Runs an import: finds the games in a file, and seals each as a log or says why it cannot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import read_file
from gravhund_cli.base.intents import Seat, SetupAnswers
from gravhund_cli.base.limits import MAX_LOG_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, shorten, tidy
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import replay
from gravhund_cli.importer.colours import colours_that_fit
from gravhund_cli.importer.detect_layout import (
    Page,
    may_hold_play,
    pages_in,
    read_page,
    side_by_side,
)
from gravhund_cli.importer.game_boundaries import games_in
from gravhund_cli.importer.log_copy import import_log
from gravhund_cli.importer.log_events import check_not_totals, sheet_events
from gravhund_cli.importer.model import SETUP_PAGE, Break, Choice, Known, Layout, Sheet, Unreadable
from gravhund_cli.importer.players import colour_for, players_in
from gravhund_cli.importer.turn_order import in_order_of_play, in_order_of_time
from gravhund_cli.log.events import SOURCE, Event
from gravhund_cli.log.reader import looks_like_log, parse_log
from gravhund_cli.recording.setup import SetupBuilder, start_game
from gravhund_cli.recording.write import create_log, header_for

MOST_TITLES_LISTED = 5

Ask = Callable[[Message, Sequence[Choice]], Choice | None]


@dataclass(frozen=True, kw_only=True)
class ImportJob:
    """A file to import, with what the user has said about it."""

    file: str
    builder: SetupBuilder
    word: Callable[[Message], str]
    """Puts a message in the user's language, for the notes that go into a log."""
    salvage: bool = False
    worksheet: str | None = None
    layout: Layout | None = None
    date: str | None = None
    ask: Ask | None = None


@dataclass(frozen=True)
class Imported:
    """A game that has become a log, and what the user should be told about it."""

    game: Game
    notices: Sequence[Message]
    builder: SetupBuilder | None
    """What gave a score sheet its set-up. A copied log has none."""
    other_colours: Message | None = None
    """Says which colours would make the sheet's winner right, where those we shared out do not."""


@dataclass(frozen=True)
class FoundGame:
    """A game in a file, ready to be written as a log."""

    name: str
    """What tells it from the file's other games, if there are any."""
    seal: Callable[[str, bool, Mapping[str, str]], Imported]
    """It takes the new log's path, whether this is a dry run, and notes for its first line."""


class _PrintedSetup(SetupBuilder):
    """The set-up that a sheet which we wrote carries with it."""

    @property
    def seats(self) -> list[Seat]:
        """The players, or none if the sheet was written with only colours for names."""
        seats = super().seats
        is_nameless = not self.answers.players and all(seat.name == seat.colour for seat in seats)
        return [] if is_nameless else seats


def only_game(source: ImportJob) -> FoundGame:
    """Returns the one game in a file. Raises if there are several, or it cannot be read."""
    [found] = every_game(source, just_one=True)
    if isinstance(found, GravhundError):
        raise found
    return found


def every_game(source: ImportJob, *, just_one: bool = False) -> Iterator[FoundGame | GravhundError]:
    """Yields each game in a file, or the error that kept it from being read.

    One bad worksheet or game does not stop the others. With `just_one`, several are an error.
    """
    try:
        data = read_file(source.file, MAX_LOG_BYTES)
        if looks_like_log(data):
            yield FoundGame("", partial(_seal_log, source, data))
            return
        pages = pages_in(data)
        source = _with_printed_setup(source, pages.pop(SETUP_PAGE, None))
        known = Known(
            source.builder.rules,
            [seat.name for seat in source.builder.seats],
            source.layout,
            source.builder.answers.first,
        )
        names = _choose_pages(pages, source.worksheet, known, just_one)
    except (Unreadable, GravhundError) as error:
        yield _refusal(source.file, error)
        return
    for name in names:
        if len(names) > 1:
            worksheet = replace(source, file=f"{source.file} ({shorten(name)})")
            yield from _games_on(pages[name], name, worksheet, known, just_one)
        else:
            yield from _games_on(pages[name], "", source, known, just_one)


def source_note(source: ImportJob, found: FoundGame) -> dict[str, str]:
    """Returns the note for a new log's first line of the file, and the game in it, it is from."""
    name = " # ".join(filter(None, [Path(source.file).name, found.name]))
    return {SOURCE: shorten(tidy(name), 200)}


def _refusal(file: str, error: Unreadable | GravhundError) -> GravhundError:
    if isinstance(error, GravhundError):
        return error
    key = "sheets.at_row" if error.row else "sheets.in_file"
    return Refusal(key, file=file, row=error.row, cause=error.cause)


def _seal_log(
    source: ImportJob, data: bytes, path: str, dry_run: bool, _notes: Mapping[str, str]
) -> Imported:
    if source.builder.answers != SetupAnswers() or source.date:
        raise WrongUsage("usage.setup_for_a_log", file=source.file)
    log = parse_log(data, source.file)
    game, notices = import_log(log, path, source.word, salvage=source.salvage, dry_run=dry_run)
    return Imported(game, notices, None)


def _seal_sheet(
    source: ImportJob,
    sheet: Sheet,
    seats: Sequence[Seat],
    setup: Setup,
    events: Sequence[Event],
    path: str,
    dry_run: bool,
    notes: Mapping[str, str],
) -> Imported:
    game = create_log(
        path, [header_for(setup, source.date or sheet.date, notes), *events], dry_run=dry_run
    )
    other_colours = colours_that_fit(seats, setup, events) if sheet.claim and not game.ok else None
    return Imported(game, list(_sheet_notices(sheet, game)), source.builder, other_colours)


def _with_printed_setup(source: ImportJob, page: Page | None) -> ImportJob:
    """Returns the job with the set-up from a sheet that we wrote, lent as `--like` would."""
    if not isinstance(page, list) or source.builder.answers.like:
        return source
    log = parse_log("".join(row.text for row in page).encode() + b"\n", source.file)
    log.check_whole()
    return replace(source, builder=_PrintedSetup(source.builder.answers, earlier=replay(log)))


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


def _games_on(
    page: Page, name: str, source: ImportJob, known: Known, just_one: bool
) -> list[FoundGame | GravhundError]:
    """Returns a page's games and refusals, after asking about any doubt that the user can settle.

    An answer starts the page again, with that much more known.
    """
    outcomes = list(_read_games(page, name, source, known, just_one))
    for doubt in outcomes:
        if isinstance(doubt, Unreadable) and doubt.choices and source.ask:
            said = Message("sheets.ask.doubt", file=source.file, row=doubt.row, cause=doubt.cause)
            if choice := source.ask(said, doubt.choices):
                return _games_on(page, name, source, replace(known, **choice.settles), just_one)
    return [
        each if isinstance(each, FoundGame) else _refusal(source.file, each) for each in outcomes
    ]


def _read_games(
    page: Page, name: str, source: ImportJob, known: Known, just_one: bool
) -> Iterator[FoundGame | Unreadable | GravhundError]:
    seating = partial(_setup_for, builder=source.builder, known=known)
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
        try:
            check_not_totals(game, known.rules)
            sheet, setup = in_order_of_play(game, known, seating)
            events = sheet_events(sheet, setup)
        except (Unreadable, GravhundError) as error:
            yield error
        else:
            label = _join(name, str(number)) if len(games) > 1 else name
            seats = _seats(in_order_of_time(game), source.builder, known)
            yield FoundGame(label, partial(_seal_sheet, source, sheet, seats, setup, events))


def _seats(sheet: Sheet, builder: SetupBuilder, known: Known) -> list[Seat]:
    """Returns those whom the user has named, or else the sheet's own players."""
    return builder.seats or [Seat(*player) for player in players_in(sheet, known)]


def _setup_for(sheet: Sheet, builder: SetupBuilder, known: Known) -> Setup:
    """Returns the set-up of a sheet's game.

    Whoever rolls first is first. If the rules wanted another, verification says so.
    """
    rules = builder.rules
    players = builder.seated(_seats(sheet, builder, known))
    names = {player.colour: player.name for player in players}
    opener = sheet.turns[0]
    first = builder.answers.first or colour_for(opener.row, opener.player, names)
    return start_game(replace(rules, first_player="any"), players, first)._replace(rules=rules)


def _sheet_notices(sheet: Sheet, game: Game) -> Iterator[Message]:
    """Yields notices of players with no rolls, and of rows and columns that were passed over."""
    present = {getattr(event, "player", None) for event in game.log.events}
    absent = [colour for colour in game.names if colour not in present]
    if absent and len(sheet.turns) >= len(game.setup.players):
        yield Message("sheets.absent_players", players=absent)
    for row in sheet.passed_over[:MOST_TITLES_LISTED]:
        yield Message("sheets.title_row", row=row.number, text=row.excerpt)
    if rest := [row.number for row in sheet.passed_over[MOST_TITLES_LISTED:]]:
        yield Message("sheets.more_title_rows", rows=shorten(", ".join(map(str, rest)), 200))
    if sheet.unused_columns:
        yield Message("sheets.unused_columns", names=sheet.unused_columns)


def _join(*parts: str) -> str:
    return "-".join(part for part in parts if part)
