"""The games in a score sheet or another log, each ready to be sealed, or refused with its cause."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gravhund_cli.base.errors import CannotOpen, GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import failure_message, read_file
from gravhund_cli.base.intents import Seat, SetupAnswers
from gravhund_cli.base.limits import MAX_EVENTS, MAX_LOG_BYTES
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, shorten
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import game_from_events, replay
from gravhund_cli.importer.detect_layout import Page, may_hold_play, pages_in, read_page
from gravhund_cli.importer.game_boundaries import games_in
from gravhund_cli.importer.log_events import check_not_totals, sheet_events
from gravhund_cli.importer.model import SETUP_PAGE, Break, Choice, Known, Layout, Sheet, Unreadable
from gravhund_cli.importer.players import colour_for, players_in
from gravhund_cli.importer.turn_order import in_order_of_play
from gravhund_cli.log.events import Event, GameEnded, Noted, Rolled
from gravhund_cli.log.finder import logs_in
from gravhund_cli.log.reader import Log, looks_like_log, parse_log, read_log
from gravhund_cli.recording.setup import SetupBuilder, start_game
from gravhund_cli.recording.write import copy_log, create_log, header_for, now

MOST_TITLES_LISTED = 5

Ask = Callable[[Message, Sequence[Choice]], Choice | None]


@dataclass(frozen=True, kw_only=True)
class ImportJob:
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
    game: Game
    notices: Sequence[Message]
    builder: SetupBuilder | None
    """What gave a score sheet its set-up. A copied log has none."""


@dataclass(frozen=True)
class FoundGame:
    name: str
    """What tells it from the file's other games, if there are any."""
    seal: Callable[[str, bool], Imported]
    """It takes the new log's path, and whether this is a dry run."""


class _PrintedSetup(SetupBuilder):
    """The set-up that a sheet which we wrote carries with it."""

    @property
    def seats(self) -> list[Seat]:
        """A sheet that was written without players has its colours for names."""
        seats = super().seats
        is_nameless = not self.answers.players and all(seat.name == seat.colour for seat in seats)
        return [] if is_nameless else seats


def only_game(source: ImportJob) -> FoundGame:
    [found] = every_game(source, just_one=True)
    if isinstance(found, GravhundError):
        raise found
    return found


def every_game(source: ImportJob, *, just_one: bool = False) -> Iterator[FoundGame | GravhundError]:
    """One bad worksheet or game does not stop the others."""
    try:
        data = read_file(source.file, MAX_LOG_BYTES)
        if looks_like_log(data):
            yield FoundGame("", partial(_copied, source, data))
            return
        pages = pages_in(data)
        source = _with_printed_setup(source, pages.pop(SETUP_PAGE, None))
        known = Known(
            source.builder.rules,
            [seat.name for seat in source.builder.seats],
            source.layout,
            source.builder.answers.first,
        )
        names = _chosen_pages(pages, source.worksheet, known, just_one)
    except (Unreadable, GravhundError) as error:
        yield _refusal(source.file, error)
        return
    for name in names:
        place = f"{source.file} ({shorten(name)})" if names[1:] else source.file
        yield from _games_on(
            pages[name], name * bool(names[1:]), replace(source, file=place), known, just_one
        )


def _refusal(file: str, error: Unreadable | GravhundError) -> GravhundError:
    if isinstance(error, GravhundError):
        return error
    key = "sheets.at_row" if error.row else "sheets.in_file"
    return Refusal(key, file=file, row=error.row, cause=error.cause)


def _copied(source: ImportJob, data: bytes, path: str, dry_run: bool) -> Imported:
    if source.builder.answers != SetupAnswers() or source.date:
        raise WrongUsage("usage.setup_for_a_log", file=source.file)
    log = _part_to_copy(parse_log(data, source.file), source.salvage)
    notices = list(_about_the_copy(log))
    notes = [Noted(text=source.word(notice), at=now()) for notice in notices]
    game = copy_log(log, path, notes, dry_run=dry_run)
    return Imported(game, notices, None)


def _with_printed_setup(source: ImportJob, page: Page | None) -> ImportJob:
    """A sheet that we wrote has its set-up with it, and lends it as `--like` would."""
    if not isinstance(page, list) or source.builder.answers.like:
        return source
    log = parse_log("".join(row.text for row in page).encode() + b"\n", source.file)
    log.check_whole()
    return replace(source, builder=_PrintedSetup(source.builder.answers, earlier=replay(log)))


def _chosen_pages(
    pages: dict[str, Page], wanted: str | None, known: Known, just_one: bool
) -> list[str]:
    if wanted is not None and "" not in pages:
        names = [name] if (name := find_word(wanted, pages)) else []
    else:
        playing = [name for name in pages if len(pages) > 1 and may_hold_play(pages[name], known)]
        names = playing or list(pages)[:1]
    if not names or (just_one and names[1:]):
        key = "sheets.which_worksheet" if pages else "sheets.no_rolls"
        raise Unreadable(None, key, names=[shorten(name) for name in pages][:20])
    return names


def _games_on(
    page: Page, name: str, source: ImportJob, known: Known, just_one: bool
) -> list[FoundGame | GravhundError]:
    """An answer to a question starts the page again, with that much more known."""
    outcomes = list(_outcomes(page, name, source, known, just_one))
    for doubt in outcomes:
        if isinstance(doubt, Unreadable) and doubt.choices and source.ask:
            said = Message("sheets.ask.doubt", file=source.file, row=doubt.row, cause=doubt.cause)
            if choice := source.ask(said, doubt.choices):
                return _games_on(page, name, source, replace(known, **choice.settles), just_one)
    return [
        each if isinstance(each, FoundGame) else _refusal(source.file, each) for each in outcomes
    ]


def _outcomes(
    page: Page, name: str, source: ImportJob, known: Known, just_one: bool
) -> Iterator[FoundGame | Unreadable | GravhundError]:
    seating = partial(_setup, builder=source.builder, known=known)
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
            yield FoundGame(label, partial(_sealed, source, sheet, setup, events))


def _setup(sheet: Sheet, builder: SetupBuilder, known: Known) -> Setup:
    """Whoever rolls first is first. If the rules wanted another, verification says so."""
    rules = builder.rules
    players = builder.seated(builder.seats or [Seat(*p) for p in players_in(sheet, known)])
    names = {player.colour: player.name for player in players}
    opener = sheet.turns[0]
    first = builder.answers.first or colour_for(opener.row, opener.player, names)
    return start_game(replace(rules, first_player="any"), players, first)._replace(rules=rules)


def _with_the_win_claimed(setup: Setup, events: list[Event]) -> list[Event]:
    """As at the table, a winning roll brings its `game_ended`, unless the sheet has its own."""
    if isinstance(events[-1], GameEnded):
        return events
    game = game_from_events(setup, events)
    return [*events, GameEnded(winner=game.winner)] if game.status == "finished" else events


def _sealed(
    source: ImportJob, sheet: Sheet, setup: Setup, events: Sequence[Event], path: str, dry_run: bool
) -> Imported:
    game = create_log(
        path, [header_for(setup, source.date or sheet.date), *events], dry_run=dry_run
    )
    return Imported(game, list(_about_the_sheet(sheet, game)), source.builder)


def _about_the_sheet(sheet: Sheet, game: Game) -> Iterator[Message]:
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


class AlreadyImported(NamedTuple):
    log: str


def import_all(
    sources: Sequence[ImportJob], folder: str, *, dry_run: bool
) -> Iterator[tuple[str, Imported | AlreadyImported | GravhundError]]:
    """Each outcome comes with the file that it is from."""
    there = {}
    try:
        if not dry_run:
            Path(folder).mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise CannotOpen("files.cannot_open", file=folder, why=failure_message(error)) from None
    for path in logs_in(folder):
        with suppress(GravhundError):
            there[path] = _as_written(read_log(path))
    for source in sources:
        for found in every_game(source):
            try:
                outcome = (
                    found
                    if isinstance(found, GravhundError)
                    else _imported(found, source, folder, there, dry_run)
                )
            except GravhundError as error:
                outcome = error
            yield source.file, outcome


def _imported(
    found: FoundGame, source: ImportJob, folder: str, there: dict[str, list[object]], dry_run: bool
) -> Imported | AlreadyImported:
    stem = re.sub(r"[^\w .-]+", "_", "-".join(filter(None, [Path(source.file).stem, found.name])))[
        :100
    ]
    paths = (str(Path(folder, f"{stem}{f' ({n})' * (n > 1)}.jsonl")) for n in count(1))
    path = next(path for path in paths if path not in there and not Path(path).exists())
    tried = found.seal(path, True)
    game = _as_written(tried.game.log)
    for log, other in there.items():
        if other[: len(game)] == game:  # the log may have been added to since
            return AlreadyImported(log)
    imported = tried if dry_run else found.seal(path, False)
    there[path] = game
    return imported


def _as_written(log: Log) -> list[object]:
    """The date, and who rolled what."""
    names = {player.colour: player.name for player in log.header.players}
    rolls = [(names.get(e.player), e.pips) for e in log.events if isinstance(e, Rolled)]
    return [log.date, *rolls]


_MOST_SALVAGED = MAX_EVENTS - 2  # the copy needs room for its notes


def _part_to_copy(log: Log, salvage: bool) -> Log:
    if log.damage and not (salvage and log.events):
        raise Refusal("refusals.import_damaged", file=log.file, log=log.file, finding=log.damage)
    if log.damage and len(log.events) > _MOST_SALVAGED:
        cut = replace(log.damage, line=log.lines[_MOST_SALVAGED])
        return replace(log, events=log.events[:_MOST_SALVAGED], damage=cut)
    return log


def _about_the_copy(log: Log) -> Iterator[Message]:
    if log.events[0].hash is None:
        yield Message("written.import.was_unsealed")
    if log.damage:
        kept = len(log.events)
        yield Message(
            "written.import.salvaged", kept=kept, line=log.damage.line, code=log.damage.code
        )
    if log.torn_line:
        yield Message("written.import.torn", line=log.torn_line)
