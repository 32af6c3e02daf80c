"""A sheet's turns as the events of a log, mistakes and all."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gravhund_cli.base.limits import MAX_NUMBER, MAX_PIPS, MAX_TEXT
from gravhund_cli.base.words import find_word, normalise, shorten
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.lookup import find_paw, find_player
from gravhund_cli.game.replay import game_from_events
from gravhund_cli.importer.model import Break, Remark, Sheet, Turn, Unreadable
from gravhund_cli.importer.players import colour_for
from gravhund_cli.log.events import SHEET_ROW, Event, GameEnded, Noted, Observed, Rolled, Skipped


def sheet_events(sheet: Sheet, setup: Setup) -> list[Event]:
    """Returns the events for a sheet's turns, its remarks and the end of its game.

    Each event from a row has that row in `meta`, so that verification can name it.
    """
    names = setup.names
    events: list[Event] = []
    for entry in sheet.entries:
        if not isinstance(entry, Break):
            events += (
                _remark_events(entry) if isinstance(entry, Remark) else _turn_events(entry, setup)
            )
    if claim := sheet.claim:
        colours = (find_player(word.strip(",.!"), names) for word in claim.text.split())
        named = {colour for colour in colours if colour is not None}
        winner = colour_for(claim.row, named.pop() if len(named) == 1 else claim.text, names)
        events.append(GameEnded(winner=winner, meta={SHEET_ROW: str(claim.row)}))
    return _with_game_ended(events, setup)


def check_not_totals(sheet: Sheet, rules: Rules) -> None:
    """Refuses a sheet whose numbers keep rising past the die's highest face, as positions do."""
    rolls = [(turn, turn.throw.pips) for turn in sheet.turns if turn.throw]
    too_high = [turn for turn, pips in rolls if pips > max(rules.die)]
    by_player = defaultdict(list)
    for turn, pips in rolls:
        by_player[normalise(turn.player)].append(pips)
    rises = [later > earlier for own in by_player.values() for earlier, later in pairwise(own)]
    if len(rises) < 2 or not too_high:
        return
    if (len(too_high) > 1 and sum(rises) >= 0.8 * len(rises)) or (all(rises) and len(rises) > 3):
        raise Unreadable(too_high[0].row, "sheets.running_totals")


def _with_game_ended(events: list[Event], setup: Setup) -> list[Event]:
    """Appends a `game_ended` if the rolls finish the game and the sheet names no winner."""
    if isinstance(events[-1], GameEnded):
        return events
    game = game_from_events(setup, events)
    return [*events, GameEnded(winner=game.winner)] if game.status == "finished" else events


def _remark_events(remark: Remark) -> Iterator[Event]:
    if len(remark.text) > MAX_TEXT:
        raise Unreadable(remark.row, "faults.length", length=len(remark.text), low=1, high=MAX_TEXT)
    yield Noted(text=remark.text, meta={SHEET_ROW: str(remark.row)})


def _turn_events(turn: Turn, setup: Setup) -> Iterator[Event]:
    names = setup.names
    meta = {SHEET_ROW: str(turn.row)}
    throw = turn.throw
    player = turn.player
    if turn.colour and find_word(turn.colour, names) != player:
        colour = shorten(turn.colour)
        raise Unreadable(
            turn.row, "sheets.other_colour", name=names[player], was=player, now=colour
        )
    for number in (turn.front, turn.pieces, throw.landed if throw else None):
        if isinstance(number, int) and number > MAX_NUMBER:
            raise Unreadable(turn.row, "faults.range", value=number, low=0, high=MAX_NUMBER)
    if throw is None:
        yield Skipped(player=player, meta=meta)
    elif not 1 <= throw.pips <= MAX_PIPS:
        raise Unreadable(turn.row, "sheets.no_die_has_it", pips=throw.pips)
    else:
        paw = _paw(turn.row, throw.paw, setup)
        yield Rolled(player=player, pips=throw.pips, paw=paw, landed=throw.landed, meta=meta)
    if (turn.front, turn.pieces) != (None, None):
        yield Observed(player=player, front=turn.front, pieces=turn.pieces, meta=meta)


def _paw(row: int, word: str | None, setup: Setup) -> str | None:
    """Returns the paw print that a word names, or None if the sheet leaves it unknown."""
    board = setup.rules.board
    paw = find_paw(word, board) if word else UNKNOWN
    if paw is None:
        shown = shorten(word or "")
        raise Unreadable(row, "sheets.no_such_paw", word=shown, colours=board.colours)
    return None if paw == UNKNOWN else paw
