"""Which events an undo takes back. It appends to the log, as everything else does."""

from collections.abc import Iterable

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.intents import Run
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Corrected, Event, FieldSeen, GameEnded, Ruled, Voided


def undo(game: Game, wanted: intents.Undo) -> list[Event]:
    if wanted.to is not None:
        return _undo_to(game, wanted.to)
    if wanted.line is not None:
        return _undo_line(game, wanted.line)
    return _voiding(_with_its_partner(game, game.history.standing[-1:]))


def _undo_line(game: Game, line: int) -> list[Event]:
    lines = game.log.lines
    if line not in lines:
        audit = Run("narrate", "--style", "audit")
        raise WrongUsage("usage.no_such_line", line=line, last=lines[-1], audit=audit)
    found = [event for event in game.history.standing if lines[event.seq] == line]
    if not found:
        raise Refusal(
            "refusals.undo_header" if line == lines[0] else "refusals.not_standing", line=line
        )
    return _voiding(_with_its_partner(game, found))


def _undo_to(game: Game, roll: int) -> list[Event]:
    """All after that roll, but for what corrects or covers the rolls that remain."""
    last = game.standing_roll(roll).seq if roll else 0
    win = _win_and_claim(game)

    def stays(event: Event) -> bool:
        if isinstance(event, Corrected):
            return event.target <= last
        if isinstance(event, Ruled | FieldSeen):
            return event.since <= last
        return event.seq <= last or (event in win and win[0].seq <= last)

    return _voiding(event for event in game.history.standing if not stays(event))


def _with_its_partner(game: Game, events: list[Event]) -> list[Event]:
    win = _win_and_claim(game)
    return win if events and events[0] in win else events


def _win_and_claim(game: Game) -> list[Event]:
    """The winning event and the true claim just after it, which go together. Else nothing."""
    winning = game.deciding_step.event if game.deciding_step else None
    later = (event for event in game.history.standing if winning and event.seq > winning.seq)
    claim = next(later, None)
    if winning and isinstance(claim, GameEnded) and claim.winner == game.winner:
        return [winning, claim]
    return []


def _voiding(events: Iterable[Event]) -> list[Event]:
    """The latest first, so that each is the latest standing event when its turn comes."""
    undos: list[Event] = [Voided(target=event.seq) for event in events]
    if not undos:
        raise Refusal("refusals.nothing_to_undo")
    return undos[::-1]
