"""Why an event is left out of the game. Of several reasons, only the first is given."""

from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.findings import Code
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import BLANK, Board
from gravhund_cli.engine.consistency import first_inconsistency
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.game.history import is_on_board
from gravhund_cli.log import events
from gravhund_cli.log.events import Event

Objection = tuple[Code, str, dict[str, Any]]
"""A finding's code, variant and values."""

_PLAY = (events.Rolled, events.Skipped, events.Adjusted, events.Left)


def objection(
    event: Event, rules: Rules, state: State, names: Mapping[str, str]
) -> Objection | None:
    if state.is_over and isinstance(event, (*_PLAY, events.Joined, events.Adopted)):
        if plays_on(event, state):
            return None
        return "after_end", "won" if state.winner else "given_up", {"winner": state.winner}
    if case := _missing(event, rules.board, state, names):
        return "not_in_game", *case
    if isinstance(event, events.Adopted):
        if not turns.may_change(rules, state, event.rule, event.value):
            return "impossible_rule", "too_late", {}
        if fault := first_inconsistency(rules.with_house_rule(event.rule, event.value)):
            return "impossible_rule", "limit", {"fault": fault.cause}
    return None


def plays_on(event: Event, state: State) -> bool:
    is_the_rule = (
        isinstance(event, events.Adopted) and (event.rule, event.value) == turns.PLAYING_ON
    )
    return is_the_rule and turns.can_play_on(state)


def _missing(
    event: Event, board: Board, state: State, names: Mapping[str, str]
) -> tuple[str, dict[str, Any]] | None:
    if isinstance(event, events.Joined):
        return _cannot_join(event, board, state, names)
    player = getattr(event, "player", None) or getattr(event, "winner", None)
    if player and player not in state.dogs:
        return "nobody", {"colour": player}
    if isinstance(event, _PLAY) and player not in state.racing:
        return "left" if player in state.race.left else "home", {"player": player}
    if isinstance(event, events.Rolled) and event.paw not in (None, BLANK, *board.colours):
        return "no_colour", {"colour": event.paw}
    if isinstance(event, events.FieldSeen) and not is_on_board(event, board):
        return "no_field", {}
    return None


def _cannot_join(
    event: events.Joined, board: Board, state: State, names: Mapping[str, str]
) -> tuple[str, dict[str, Any]] | None:
    if event.colour in state.race.left:
        return None
    if event.colour not in board.colours:
        return "no_colour", {"colour": event.colour}
    if event.colour in state.dogs:
        return "colour_taken", {"player": event.colour}
    if normalize("NFC", event.name) in (normalize("NFC", name) for name in names.values()):
        return "name_taken", {"name": event.name}
    if event.after not in state.dogs:
        return "nobody", {"colour": event.after}
    return ("no_field", {}) if (event.head_start or 0) > board.length else None
