"""The games in a score sheet or another log, each ready to be sealed, or refused with its cause."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from gravhund_cli.base import spelling
from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import read_file
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import played, replay
from gravhund_cli.log.damage import MAX_BYTES
from gravhund_cli.log.events import Event, GameEnded
from gravhund_cli.log.reading import looks_like_log, parse_log
from gravhund_cli.recording.copying import copy_log
from gravhund_cli.recording.seating import Seat, start_game
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.recording.writing import create, header_for
from gravhund_cli.sheets.events import check_not_totals, sheet_events
from gravhund_cli.sheets.games import games_in
from gravhund_cli.sheets.ordering import in_order_of_play
from gravhund_cli.sheets.players import colour_for, players_in
from gravhund_cli.sheets.reading import Page, may_hold_play, pages_in, read_page
from gravhund_cli.sheets.sheet import SETUP_PAGE, Break, Choice, Known, Layout, Sheet, Unreadable

MOST_TITLES_LISTED = 5

Ask = Callable[[Message, Sequence[Choice]], Choice | None]


@dataclass(frozen=True, kw_only=True)
class Source:
    file: str
    flags: SetupFlags
    word: Callable[[Message], str]
    """Puts a message in the user's language, for the notes that go into a log."""
    salvage: bool = False
    worksheet: str | None = None
    layout: Layout | None = None
    date: str | None = None
    ask: Ask | None = None


@dataclass(frozen=True)
class Imported:
    game: Game
    notices: Sequence[Message]
    flags: SetupFlags | None
    """Those that a score sheet was read by."""


@dataclass(frozen=True)
class Found:
    name: str
    """What tells it from the file's other games, if there are any."""
    seal: Callable[[str, bool], Imported]
    """It takes the new log's path, and whether this is a dry run."""


@dataclass(frozen=True, kw_only=True)
class _LentFlags(SetupFlags):
    lender: Game

    @cached_property
    def earlier(self) -> Game:
        return self.lender

    @property
    def seats(self) -> list[Seat]:
        """A sheet that was written without players has its colours for names."""
        seats = super().seats
        return [] if not self.players and all(seat.name == seat.colour for seat in seats) else seats


def only_game(source: Source) -> Found:
    [found] = every_game(source, just_one=True)
    if isinstance(found, GravhundError):
        raise found
    return found


def every_game(source: Source, *, just_one: bool = False) -> Iterator[Found | GravhundError]:
    """One bad worksheet or game does not stop the others."""
    try:
        data = read_file(source.file, MAX_BYTES)
        if looks_like_log(data):
            yield Found("", partial(_copied, source, data))
            return
        pages = pages_in(data)
        source = _with_printed_setup(source, pages.pop(SETUP_PAGE, None))
        known = Known(
            source.flags.rules,
            [seat.name for seat in source.flags.seats],
            source.layout,
            source.flags.first,
        )
        names = _chosen_pages(pages, source.worksheet, known, just_one)
    except (Unreadable, GravhundError) as error:
        yield _refusal(source.file, error)
        return
    for name in names:
        place = f"{source.file} ({spelling.shorten(name)})" if names[1:] else source.file
        yield from _games_on(
            pages[name], name * bool(names[1:]), replace(source, file=place), known, just_one
        )


def _refusal(file: str, error: Unreadable | GravhundError) -> GravhundError:
    if isinstance(error, GravhundError):
        return error
    key = "sheets.at_row" if error.row else "sheets.in_file"
    return Refusal(key, file=file, row=error.row, cause=error.cause)


def _copied(source: Source, data: bytes, path: str, dry_run: bool) -> Imported:
    if source.flags != SetupFlags() or source.date:
        raise WrongUsage("usage.setup_for_a_log", file=source.file)
    game, notices = copy_log(
        data, source.file, path, source.word, salvage=source.salvage, dry_run=dry_run
    )
    return Imported(game, notices, None)


def _with_printed_setup(source: Source, page: Page | None) -> Source:
    """A sheet that we wrote has its set-up with it, and lends it as `--like` would."""
    if not isinstance(page, list) or source.flags.like:
        return source
    log = parse_log("".join(row.text for row in page).encode() + b"\n", source.file)
    log.check_whole()
    return replace(source, flags=_LentFlags(**vars(replace(source.flags)), lender=replay(log)))


def _chosen_pages(
    pages: dict[str, Page], wanted: str | None, known: Known, just_one: bool
) -> list[str]:
    if wanted is not None and "" not in pages:
        names = [name] if (name := spelling.find(wanted, pages)) else []
    else:
        playing = [name for name in pages if len(pages) > 1 and may_hold_play(pages[name], known)]
        names = playing or list(pages)[:1]
    if not names or (just_one and names[1:]):
        key = "sheets.which_worksheet" if pages else "sheets.no_rolls"
        raise Unreadable(None, key, names=[spelling.shorten(name) for name in pages][:20])
    return names


def _games_on(
    page: Page, name: str, source: Source, known: Known, just_one: bool
) -> list[Found | GravhundError]:
    """An answer to a question starts the page again, with that much more known."""
    outcomes = list(_outcomes(page, name, source, known, just_one))
    for doubt in outcomes:
        if isinstance(doubt, Unreadable) and doubt.choices and source.ask:
            said = Message("sheets.ask.doubt", file=source.file, row=doubt.row, cause=doubt.cause)
            if choice := source.ask(said, doubt.choices):
                return _games_on(page, name, source, replace(known, **choice.settles), just_one)
    return [each if isinstance(each, Found) else _refusal(source.file, each) for each in outcomes]


def _outcomes(
    page: Page, name: str, source: Source, known: Known, just_one: bool
) -> Iterator[Found | Unreadable | GravhundError]:
    seating = partial(_setup, flags=source.flags, known=known)
    try:
        games = games_in(read_page(page, known), known, seating)
    except (Unreadable, GravhundError) as error:
        yield error
        return
    if just_one and games[1:]:
        start = next(entry for entry in games[1].entries if isinstance(entry, Break))
        yield Unreadable(start.row, "sheets.several_games", text=start.text, n=len(games))
        return
    for number, game in enumerate(games, start=1):
        try:
            check_not_totals(game, known.rules)
            sheet, setup = in_order_of_play(game, known, seating)
            events = _with_the_win_claimed(setup, sheet_events(sheet, setup))
        except (Unreadable, GravhundError) as error:
            yield error
        else:
            label = "-".join(filter(None, [name, str(number) * bool(games[1:])]))
            yield Found(label, partial(_sealed, source, sheet, setup, events))


def _setup(sheet: Sheet, flags: SetupFlags, known: Known) -> Setup:
    """Whoever rolls first is first. If the rules wanted another, verification says so."""
    rules = flags.rules
    players = flags.seated(flags.seats or [Seat(*p) for p in players_in(sheet, known)], rules.board)
    names = {player.colour: player.name for player in players}
    opener = sheet.turns[0]
    first = flags.first or colour_for(opener.row, opener.player, names)
    return start_game(replace(rules, first_player="any"), players, first)._replace(rules=rules)


def _with_the_win_claimed(setup: Setup, events: list[Event]) -> list[Event]:
    """As at the table, a winning roll brings its `game_ended`, unless the sheet has its own."""
    if isinstance(events[-1], GameEnded):
        return events
    game = played(setup, events)
    return [*events, GameEnded(winner=game.winner)] if game.status == "finished" else events


def _sealed(
    source: Source, sheet: Sheet, setup: Setup, events: Sequence[Event], path: str, dry_run: bool
) -> Imported:
    game = create(path, [header_for(setup, source.date or sheet.date), *events], dry_run=dry_run)
    return Imported(game, list(_about_the_sheet(sheet, game)), source.flags)


def _about_the_sheet(sheet: Sheet, game: Game) -> Iterator[Message]:
    present = {getattr(event, "player", None) for event in game.log.events}
    absent = [colour for colour in game.names if colour not in present]
    if absent and len(sheet.turns) >= len(game.setup.players):
        yield Message("sheets.absent_players", players=absent)
    for row in sheet.passed_over[:MOST_TITLES_LISTED]:
        yield Message("sheets.title_row", row=row.number, text=row.excerpt)
    if rest := [row.number for row in sheet.passed_over[MOST_TITLES_LISTED:]]:
        yield Message(
            "sheets.more_title_rows", rows=spelling.shorten(", ".join(map(str, rest)), 200)
        )
    if sheet.unused_columns:
        yield Message("sheets.unused_columns", names=sheet.unused_columns)
