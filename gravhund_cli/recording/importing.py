"""Makes a sealed log from a score sheet, or from a log that cannot be written to as it is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.files import read_file
from gravhund_cli.base.messages import Message
from gravhund_cli.base.spelling import shorten
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import played
from gravhund_cli.log.damage import MAX_BYTES, MAX_EVENTS
from gravhund_cli.log.events import Event, GameEnded, Noted
from gravhund_cli.log.reading import Log, looks_like_log, parse_log, values_in
from gravhund_cli.recording.seating import Seat, start_game
from gravhund_cli.recording.setup_flags import SetupFlags
from gravhund_cli.recording.writing import create, header_for, now
from gravhund_cli.sheets.events import sheet_events
from gravhund_cli.sheets.players import colour_for, players_in
from gravhund_cli.sheets.reading import read_sheet
from gravhund_cli.sheets.sheet import Sheet, Turn, Unreadable

MOST_TITLES_LISTED = 5
_MOST_SALVAGED = MAX_EVENTS - 2  # the copy needs room for its notes


@dataclass(frozen=True, kw_only=True)
class Source:
    file: str
    flags: SetupFlags
    salvage: bool = False
    worksheet: str | None = None


@dataclass(frozen=True)
class Imported:
    game: Game
    notices: Sequence[Message]
    from_sheet: bool


def import_file(
    source: Source, path: str, word: Callable[[Message], str], *, dry_run: bool = False
) -> Imported:
    """`word` puts a message in the user's language, for the notes that go into the log."""
    data = read_file(source.file, MAX_BYTES)
    if looks_like_log(data):
        log = _checked(source, parse_log(data, source.file))
        notices = list(_about_the_copy(log))
        notes = [Noted(text=word(notice), at=now()) for notice in notices]
        copied = values_in(data, len(log.events))  # a sealed event must keep its hash
        copied = copied if log.events[0].hash else [_composed(value) for value in copied]
        return Imported(create(path, notes, copied=copied, dry_run=dry_run), notices, False)
    try:
        names = [seat.name for seat in source.flags.seats]
        sheet = read_sheet(data, source.flags.rules.board, names, source.worksheet)
        setup = _setup(sheet, source.flags)
        events = sheet_events(_in_turn_order(sheet, setup), setup)
    except Unreadable as unreadable:
        key = "sheets.at_row" if unreadable.row else "sheets.in_file"
        raise Refusal(key, file=source.file, row=unreadable.row, cause=unreadable.cause) from None
    game = create(path, [header_for(setup), *_with_the_win_claimed(setup, events)], dry_run=dry_run)
    return Imported(game, list(_about_the_sheet(sheet, game)), True)


def _checked(source: Source, log: Log) -> Log:
    if source.flags != SetupFlags():
        raise WrongUsage("usage.setup_for_a_log", file=source.file)
    if log.damage and not (source.salvage and log.events):
        raise Refusal("refusals.import_damaged", file=log.file, log=log.file, finding=log.damage)
    if log.damage and len(log.events) > _MOST_SALVAGED:
        cut = replace(log.damage, line=log.lines[_MOST_SALVAGED])
        return replace(log, events=log.events[:_MOST_SALVAGED], damage=cut)
    return log


def _composed(value: Any) -> Any:
    """With its text in NFC, as ours is."""
    if isinstance(value, dict):
        return {key: _composed(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_composed(part) for part in value]
    return normalize("NFC", value) if isinstance(value, str) else value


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


def _setup(sheet: Sheet, flags: SetupFlags) -> Setup:
    """Whoever rolls first is first. If the rules wanted another, verification says so."""
    rules = flags.rules
    seats = flags.seats or [Seat(*player) for player in players_in(sheet, rules.board)]
    if not flags.seats and len(seats) == 1:
        raise Unreadable(None, "sheets.one_player", name=seats[0].name)
    players = flags.seated(seats, rules.board)
    names = {player.colour: player.name for player in players}
    opener = sheet.turns[0]
    first = flags.first or colour_for(opener.row, opener.player, names)
    return start_game(replace(rules, first_player="any"), players, first)._replace(rules=rules)


def _in_turn_order(sheet: Sheet, setup: Setup) -> Sheet:
    """With a column for each player, a row is a round, and begins with the one who starts."""
    names = setup.names
    rounds = [list(entries) for _, entries in groupby(sheet.entries, lambda entry: entry.row)]
    if not sheet.column_order or sum(isinstance(e, Turn) for e in rounds[0]) < len(names):
        return sheet  # a first row with a gap shows that the sheet runs left to right
    clockwise = list(names)
    start = clockwise.index(setup.first)

    def place(entry: object) -> int:
        if not isinstance(entry, Turn):
            return len(names)
        return (clockwise.index(colour_for(entry.row, entry.player, names)) - start) % len(names)

    return replace(sheet, entries=[e for entries in rounds for e in sorted(entries, key=place)])


def _with_the_win_claimed(setup: Setup, events: list[Event]) -> list[Event]:
    """As at the table, a winning roll brings its `game_ended`, unless the sheet has its own."""
    if isinstance(events[-1], GameEnded):
        return events
    game = played(setup, events)
    return [*events, GameEnded(winner=game.winner)] if game.status == "finished" else events


def _about_the_sheet(sheet: Sheet, game: Game) -> Iterator[Message]:
    present = {getattr(event, "player", None) for event in game.log.events}
    absent = [colour for colour in game.names if colour not in present]
    if absent and len(sheet.turns) >= len(game.setup.players):
        yield Message("sheets.absent_players", players=absent)
    for row in sheet.titles[:MOST_TITLES_LISTED]:
        yield Message("sheets.title_row", row=row.number, text=row.excerpt)
    if rest := [row.number for row in sheet.titles[MOST_TITLES_LISTED:]]:
        yield Message("sheets.more_title_rows", rows=shorten(", ".join(map(str, rest)), 200))
    if sheet.unused_columns:
        yield Message("sheets.unused_columns", names=sheet.unused_columns)
