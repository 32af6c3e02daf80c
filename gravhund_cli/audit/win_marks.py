"""Finds reasons to doubt a win in a log without errors, such as a winner changed afterwards."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from gravhund_cli.base.words import name_key
from gravhund_cli.engine import steps
from gravhund_cli.engine.turns import ends_on_the_winning_roll
from gravhund_cli.game.acts import UNDO, Act
from gravhund_cli.game.changes import same_players
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, knows_a_board
from gravhund_cli.game.revisions import Change, Changes
from gravhund_cli.log.events import Adjusted, Decided, Event, GameEnded, Rolled, Voided

WinMark = Literal[
    "winner_changed",
    "set_by_hand",
    "unsealed",
    "unsealed_copy",
    "salvaged",
    "too_many_changes",
    "provisional",
    "assumed_colours",
    "decided",
]
SUMMED_UP: tuple[WinMark, ...] = ("provisional", "assumed_colours", "decided")
"""The marks that cast no doubt on anybody. Reports count such games, and do not list them."""
TIME_TO_TAKE_BACK = timedelta(minutes=2)

_LEAVE_THE_RACE_ALONE = ("noted", "observed", "field_seen", "end", "game_ended")


def marks_on(game: Game, changes: Changes) -> Iterator[WinMark]:
    """Yields each reason in a game's own log to doubt its win. Renamed winners are not checked."""
    if not game.winner:
        return
    if former_winner(game, changes):
        yield "winner_changed"
    elif changes.from_seq:
        yield "too_many_changes"
    if mark := _how_it_came_home(game):
        yield mark
    if not game.log.sealed:
        yield "unsealed"
    yield from game.log.origins
    if game.provisional:
        yield "provisional"
    if game.assumed_colours:
        yield "assumed_colours"


def has_only_slips(game: Game) -> bool:
    """Whether all that was changed is rolls undone along the way, so that no win can have moved.

    It spares most games the replays that telling their changes would take.
    """
    history = game.history
    undone = (history.event(e.target) for e in history.events if type(e) is Voided)
    # A win that ends the game is claimed at once, so undoing it undoes a claim too.
    is_claimed = ends_on_the_winning_roll(game.rules) and isinstance(game.log.events[-1], GameEnded)
    return is_claimed and not history.revisions and all(isinstance(e, Rolled) for e in undone)


def former_winner(game: Game, changes: Changes) -> str | None:
    """Returns the present name of a player who lost the win to a suspect change, or None."""
    loser = None
    for change in changes.found:
        was, now = changes.winners_by_todays_names(change)
        if was == loser:  # they got it back
            loser = None
        if was and was != now and not loser and not _is_housekeeping(change, changes):
            loser = was
    return None if loser == game.names.get(game.winner or "") else loser


def winners_former_name(game: Game, changes: Changes) -> str | None:
    """Returns what the winner was called when the game was first won, if that has changed."""
    first = next((change for change in changes.found if change.is_after_the_win), None)
    if not (first and game.winner):
        return None
    today = game.names[game.winner]
    for name in first.before.names.values():
        if changes.todays_name(name, first) == today and name_key(name) != name_key(today):
            return name
    return None


def _how_it_came_home(game: Game) -> WinMark | None:
    """Returns the mark for a win that came by the table's hand or word, and None for the die's."""
    racing = (step for step in reversed(game.steps) if game.winner not in step.before.places)
    step = next(racing)
    event = step.event
    if isinstance(event, Decided):
        return "decided"
    if getattr(event, "player", None) != game.winner:
        return None
    if isinstance(event, Rolled) and event.landed is not None:
        by_the_die, _ = steps.roll(step.rules, step.before, event.player, event.pips)
        if game.winner not in by_the_die.race.home:
            return "decided" if step.table_rule else "set_by_hand"
    return "set_by_hand" if isinstance(event, Adjusted) else None


def _is_housekeeping(change: Change, changes: Changes) -> bool:
    """Whether a change of winner is harmless: it added a missing board, or undid a slip at once."""
    if change.undone_mend:
        return _gave_a_forgotten_board(Change.of(change.game, change.undone_mend))
    if change.act.kind == UNDO:
        return _took_back_a_slip(change, changes)
    return _gave_a_forgotten_board(change)


def _gave_a_forgotten_board(change: Change) -> bool:
    """Whether a change only gave a board to a game that had none.

    The race may then end sooner, so that the last rolls are left out.
    """
    before, after = change.before, change.after
    was, now = before.setup.rules, after.setup.rules
    had_one = knows_a_board(before.header.rules) or knows_a_board(before.rules)
    if had_one or now.board == was.board or not has_own_board(now):
        return False
    pips, kept = ([roll.pips for roll in game.standing_rolls] for game in (before, after))
    seats = before.in_turn_order
    pairs = same_players(seats, after.in_turn_order)
    return (
        [old for old, _ in pairs] == seats
        and all((a.head_start, a.start_pieces) == (b.head_start, b.start_pieces) for a, b in pairs)
        and set(now.differences(was)) <= {"spans"}
        and pips[: len(kept)] == kept
    )


def _took_back_a_slip(undo: Change, changes: Changes) -> bool:
    """Whether a win was undone at once, and only the die decided the game from there."""
    game = undo.game
    win = next(step for step in undo.before.steps if step.after.winner)
    won = game.history.event(game.acts.origin(win.event.seq))
    later = {change.act.first: change for change in changes.found}
    for act in game.acts.all[game.acts.all.index(undo.act) :]:
        change = later.get(act.first)
        if act is not undo.act and change and change.is_after_the_win:
            break  # a change to the next win is judged by itself
        if act.first in game.history.redone:
            continue
        if act.kind == UNDO:
            is_harmless = _is_soon_after(won, act.events[0])
        elif change:
            is_harmless = change.is_clerical or _gave_a_forgotten_board(change)
        else:
            is_harmless = _is_plain_play(act)
        if not is_harmless:
            return False
        if act.kind == "rolled":
            won = act.events[0]  # a slip in the rolls that follow may be taken back as well
    return not game.log.is_from_a_sheet


def _is_plain_play(act: Act) -> bool:
    is_a_plain_roll = all(isinstance(e, Rolled) and e.landed is None for e in act.own)
    return is_a_plain_roll or act.kind in _LEAVE_THE_RACE_ALONE


def _is_soon_after(earlier: Event, later: Event) -> bool:
    try:
        passed = datetime.fromisoformat(later.at or "") - datetime.fromisoformat(earlier.at or "")
    except ValueError:  # there is no time, or none that Python can read
        return False
    # Earlier releases cut most times to whole seconds, so a later one may seem earlier.
    return -timedelta(seconds=1) < passed <= TIME_TO_TAKE_BACK
