"""Imports a file that is a log already, by writing a sealed copy of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.limits import MAX_EVENTS
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import COPY_OF, Noted
from gravhund_cli.log.reader import Log
from gravhund_cli.recording.write import copy_log, now

_MOST_SALVAGED = MAX_EVENTS - 2  # the copy needs room for its notes
_META = {
    "written.import.was_unsealed": {COPY_OF: "unsealed"},
    "written.import.salvaged": {COPY_OF: "damaged"},
}


def import_log(
    log: Log, path: str, word: Callable[[Message], str], *, salvage: bool, dry_run: bool
) -> tuple[Game, list[Message]]:
    """Copies a log to `path`, and returns its game with notices of how the copy differs.

    The notices also go into the copy as notes, worded by `word`. A damaged log is refused, unless
    `salvage` asks for the part before the damage.
    """
    log = _part_to_copy(log, salvage)
    notices = list(_notices(log))
    notes = [Noted(text=word(each), at=now(), meta=_META.get(each.key)) for each in notices]
    return copy_log(log, path, notes, dry_run=dry_run), notices


def _part_to_copy(log: Log, salvage: bool) -> Log:
    if log.damage and not (salvage and log.events):
        raise Refusal("refusals.import_damaged", file=log.file, log=log.file, finding=log.damage)
    if log.damage and len(log.events) > _MOST_SALVAGED:
        cut = replace(log.damage, line=log.lines[_MOST_SALVAGED])
        return replace(log, events=log.events[:_MOST_SALVAGED], damage=cut)
    return log


def _notices(log: Log) -> Iterator[Message]:
    if log.events[0].hash is None:
        yield Message("written.import.was_unsealed")
    if log.damage:
        kept = len(log.events)
        yield Message(
            "written.import.salvaged",
            kept=kept,
            line=min(log.damage.line, log.line_of(kept)),
            code=log.damage.code,
        )
    if log.torn_line:
        yield Message("written.import.torn", line=log.torn_line)
