"""The `correct` action, which puts a roll right."""

from dataclasses import KW_ONLY, dataclass, replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import is_restated
from gravhund_cli.game.lookup import check_face, paw_print
from gravhund_cli.game.paw_prints import paw_to_keep
from gravhund_cli.log.events import Corrected, Event, Rolled, Voided
from gravhund_cli.recording.action import stored_text
from gravhund_cli.recording.amendment import Amendment, as_wanted, rewritten
from gravhund_cli.versions.rewrite import (
    Rewrite,
    script_of,
    with_roll_inserted,
    with_roll_removed,
    without_paws,
)


@dataclass
class Correct(Amendment):
    """Change a roll, put a forgotten one in as that number, or take a doubled one out."""

    offer = None

    roll: int
    pips: int | None
    _: KW_ONLY
    landed: int | None = None
    paw: str | None = None
    insert: bool = False
    remove: bool = False

    def plan(self, game: Game) -> list[Event]:
        if not (self.insert or self.remove):
            return _change_roll(game, self)
        if self.remove:
            script = with_roll_removed(game, self.roll)
        else:
            script = with_roll_inserted(game, self.roll, _forgotten_roll(game, self))
        events = rewritten(game, script, None, self, deal=True, new_roll=self.roll)
        reason = stored_text(self.reason)
        return [replace(e, reason=reason) if isinstance(e, Voided) else e for e in events]


def _forgotten_roll(game: Game, wanted: Correct) -> Rolled:
    if not 1 <= wanted.roll <= game.next_roll:
        raise WrongUsage("usage.no_such_roll", roll=wanted.roll, rolls=game.next_roll)
    paw = paw_print(wanted.paw or UNKNOWN, game.rules.board)
    pips = check_face(game, wanted.pips)
    return Rolled(player="", pips=pips, paw=None if paw == UNKNOWN else paw, landed=wanted.landed)


def _change_roll(game: Game, wanted: Correct) -> list[Event]:
    """Returns the events that correct a roll, and drop other paw prints that no longer fit.

    It is never refused for their sake. One that no longer fits gives way to what is known.
    """
    target, pips = game.standing_roll(wanted.roll).seq, check_face(game, wanted.pips)
    kept = paw_to_keep(game, wanted.roll, pips, wanted.landed)
    reason = stored_text(wanted.reason)
    correction = Corrected(target=target, pips=pips, paw=kept, landed=wanted.landed, reason=reason)
    script = [*script_of(game.history), correction]
    script = as_wanted(game, script, None, wanted, deal=False)
    if wanted.paw is not None:
        seen = paw_print(wanted.paw, game.rules.board)
        told = replace(correction, paw=None if seen == UNKNOWN else seen)
        script = [told if isinstance(e, Corrected) and not e.seq else e for e in script]
    if isinstance(script[-1], Corrected) and is_restated(
        game.standing_roll(wanted.roll), script[-1]
    ):
        return []
    while True:
        tried = Rewrite(game, script)
        unfit = {lost.event.seq for lost in tried.omissions() if lost.only_paw} - {target}
        if not unfit:
            return tried.events
        script = without_paws(script, {min(unfit)})  # without that one, the rest may fit
