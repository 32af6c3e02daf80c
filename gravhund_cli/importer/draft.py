"""Prepares a sheet's game as a new log, or says which colours or board facts are missing."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeVar

from gravhund_cli.base.errors import GravhundError, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, shorten
from gravhund_cli.engine.board import Board, fill_unknown
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.turns import ends_on_the_winning_roll
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import game_from_events
from gravhund_cli.importer.model import Sheet
from gravhund_cli.importer.run import SheetGame
from gravhund_cli.log.events import ASSUMED_COLOURS, SOURCE, Event
from gravhund_cli.recording.open_colours import Colours, is_whole, share_out, ways_to_share_out
from gravhund_cli.recording.seats import Seat, deal_colours
from gravhund_cli.recording.write import create_log, header_for

MOST_TITLES_LISTED = 5

Tried = TypeVar("Tried")


class MissingFacts(NamedTuple):
    """What we were not told, and what may be why a sheet's game comes out unfinished or faulty."""

    game: SheetGame
    colours_of: Sequence[str]
    """The players whose colours are not known."""
    fields: bool
    """Whether unknown fields on the board may be the cause."""
    spans: bool
    """Whether the cause may be that the dogs' lengths are not known."""


@dataclass(frozen=True)
class Draft:
    """A sheet's game, ready to be written as a log."""

    source: SheetGame
    sheet: Sheet
    setup: Setup
    events: Sequence[Event]
    assumed_colours: Sequence[str]

    @property
    def game(self) -> Game:
        return game_from_events(self.setup, self.events)

    def seal(self, path: str, notes: Mapping[str, str], *, dry_run: bool) -> Game:
        """Writes it as a new log, with any more `notes` in its first line, and returns its game."""
        meta = {SOURCE: self.source.name, ASSUMED_COLOURS: ",".join(self.assumed_colours), **notes}
        header = header_for(self.setup, self.source.date, meta)
        return create_log(path, [header, *self.events], dry_run=dry_run)

    def notices(self) -> Iterator[Message]:
        """Yields notices of players with no rolls, and of all in the sheet that was passed over."""
        sheet, present = self.sheet, {getattr(event, "player", None) for event in self.events}
        absent = [colour for colour in self.setup.names if colour not in present]
        if absent and len(sheet.turns) >= len(self.setup.players):
            yield Message("sheets.absent_players", players=absent)
        for row in sheet.passed_over[:MOST_TITLES_LISTED]:
            yield Message("sheets.title_row", row=row.number, text=row.excerpt)
        if rest := [row.number for row in sheet.passed_over[MOST_TITLES_LISTED:]]:
            yield Message("sheets.more_title_rows", rows=shorten(", ".join(map(str, rest)), 200))
        if sheet.unused_columns:
            yield Message("sheets.unused_columns", names=sheet.unused_columns)
        if sheet.unused_pages:
            yield Message("sheets.unused_pages", names=sheet.unused_pages[:20])


def draft_of(source: SheetGame, usual: Mapping[str, Sequence[str]]) -> Draft | MissingFacts:
    """Returns the sheet's game ready to be written, or the facts that must be given first.

    Players whom nobody has given a colour get their `usual` one, if it is free.
    """
    builder, seats = source.job.builder, source.seats
    deal_colours(seats, builder.rules.board)  # it raises if the box has too few dogs

    def with_colours(way: Colours) -> tuple[Draft, Game]:
        seated = builder.seated([s._replace(colour=way.get(s.name, s.colour)) for s in seats])
        draft = Draft(source, *source.played(seated, builder.rules), list(way.values()))
        return draft, draft.game

    ways = ways_for(seats, builder.rules.board, usual)
    return vouched_for(source, ways, with_colours)


def ways_for(
    seats: Sequence[Seat], board: Board, usual: Mapping[str, Sequence[str]]
) -> list[Colours]:
    """Returns every way to give free colours to the players who have none, the likeliest first."""
    taken = {find_word(seat.colour, board.colours) for seat in seats if seat.colour}
    free = [colour for colour in board.colours if colour not in taken]
    ways = ways_to_share_out([seat.name for seat in seats if not seat.colour], free, usual)
    if not ways:
        raise WrongUsage("setup.too_few_colours", count=len(seats), colours=board.colours)
    return ways


def vouched_for(
    source: SheetGame, ways: Sequence[Colours], attempt: Callable[[Colours], tuple[Tried, Game]]
) -> Tried | MissingFacts:
    """Returns what `attempt` gives with colours that are safe to assume, or else `MissingFacts`.

    Facts are missing only where other colours, paw prints or dog lengths could change the result.
    """
    job = source.job

    @cache
    def tried(index: int) -> tuple[Tried, Game] | GravhundError:
        try:
            return attempt(ways[index])
        except GravhundError as error:
            return error

    def play(way: Colours) -> Game | None:
        result = tried(ways.index(way))
        return None if isinstance(result, GravhundError) else result[1]

    shared = share_out(ways, play, is_finished=job.finished)
    result = tried(ways.index(shared.colours))
    if isinstance(result, GravhundError):
        if shared.is_safe or job.anyway:
            raise result
        return MissingFacts(source, list(ways[0]), False, False)
    chosen, game = result
    board_matters = _may_be_down_to_the_board(game)
    fields = board_matters and shared.is_provisional
    spans = board_matters and not job.builder.knows_the_spans
    if job.anyway or (shared.is_safe and not (fields or spans)):
        return chosen
    lacks_colours = len(ways) > 1 and not (job.finished and (fields or spans))
    return MissingFacts(source, list(ways[0]) if lacks_colours else [], fields, spans)


def _may_be_down_to_the_board(game: Game) -> bool:
    """Whether other paw prints or dog lengths could remove the game's errors, or change who won."""
    if is_whole(game):
        return not ends_on_the_winning_roll(game.rules)
    errors = {finding.code for finding in game.findings if finding.is_error}
    if errors & {"paw_mismatch", "observation_mismatch"}:
        return True
    ends_wrongly = game.status != "finished" or bool(errors & {"after_end", "wrong_winner"})
    return ends_wrongly and _may_be_over(game)


def _may_be_over(game: Game) -> bool:
    """Whether a dog could be home, with all the luck that unknown fields can bring."""
    rules = game.setup.rules
    effects = (rule.then for rule in rules.own_rules)
    carries = any(then.move or then.go_to or then.swap or then.add_pips for then in effects)
    if carries or any(special.move for special in rules.specials):  # perhaps any distance
        return bool(game.rolls)
    reach = Counter({player.colour: player.head_start or 0 for player in game.players})
    for roll in game.standing_rolls:
        reach[roll.player] = max(reach[roll.player] + roll.pips, roll.landed or 0)
    if game.winner or max(reach.values()) > rules.board.length + 1:
        return True
    board = rules.board
    own_prints = Board(board.colours, {c: (c,) * board.length for c in board.colours})
    lucky = game.setup._replace(rules=replace(rules, board=fill_unknown(board, own_prints)))
    return game_from_events(lucky, game.standing_rolls).winner is not None
