"""Makes a sealed copy of a log that cannot be written to as it is."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.log.damage import MAX_EVENTS
from gravhund_cli.log.events import Noted
from gravhund_cli.log.reading import Log, parse_log, values_in
from gravhund_cli.recording.writing import create, now

_MOST_SALVAGED = MAX_EVENTS - 2  # the copy needs room for its notes


def copy_log(
    data: bytes,
    file: str,
    path: str,
    word: Callable[[Message], str],
    *,
    salvage: bool,
    dry_run: bool,
) -> tuple[Game, list[Message]]:
    """`word` puts a message in the user's language, for the notes that go into the log."""
    log = _checked(parse_log(data, file), salvage)
    notices = list(_about_the_copy(log))
    notes = [Noted(text=word(notice), at=now()) for notice in notices]
    copied = values_in(data, len(log.events))  # a sealed event must keep its hash
    copied = copied if log.events[0].hash else [_composed(value) for value in copied]
    return create(path, notes, copied=copied, dry_run=dry_run), notices


def _checked(log: Log, salvage: bool) -> Log:
    if log.damage and not (salvage and log.events):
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
