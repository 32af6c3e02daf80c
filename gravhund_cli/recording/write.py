"""The one write path: lock, read and verify, check the new events, append, fsync, confirm."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from unicodedata import normalize

from gravhund_cli.base.errors import CannotOpen, LogChanged, Refusal, WrongUsage
from gravhund_cli.base.files import create_file
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.replay import replay
from gravhund_cli.game.revisions import Change
from gravhund_cli.log.events import Event, GameStarted, numbered, setup_notes
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.log.locked_file import locked
from gravhund_cli.log.reader import SEALED_COPY, Log, parse_log, raw_events
from gravhund_cli.log.seal import sealed_lines
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.plan import plan
from gravhund_cli.versions.outline import Outline, compare


@dataclass(frozen=True)
class Written:
    """A write that is on disk: the game before and after it, and what was asked for."""

    before: Game
    after: Game
    action: Action | None = None

    @property
    def events(self) -> Sequence[Event]:
        """The events that were appended."""
        return self.after.log.events[len(self.before.log.events) :]

    @cached_property
    def change(self) -> Change:
        """The last act that was written, with the game before and after the write."""
        return Change(self.after, self.after.acts.all[-1], self.before, self.after)

    @property
    def steps(self) -> list[Step]:
        """The steps of the appended events that were played."""
        return [step for step in self.after.steps if step.event.seq >= len(self.before.log.events)]

    @property
    def news(self) -> list[Finding]:
        """The errors, unknown fields and events after the end that are new with this write.

        Once the game is over, also the unknown fields that keep its result provisional.
        """
        known = {(f.line, f.code, f.variant) for f in self.before.findings}
        if not self.after.turn:
            known = {(line, code, case) for line, code, case in known if code != "unknown_field"}
        new = (f for f in self.after.findings if (f.line, f.code, f.variant) not in known)
        return [f for f in new if f.is_error or f.code in ("unknown_field", "after_end")]


def write(
    path: str,
    action: Action | None,
    on_read: Callable[[Game], object] | None = None,
    *,
    dry_run: bool = False,
) -> Written:
    """Carries out an action on the log at that path, and returns once it is on disk. With no action
    it only reads.

    `on_read` sees the game once the lock is held, and may raise. A `dry_run` does all but append.
    """
    with locked(path) as file:
        log, intact = _writable(file.data, path)
        before = replay(log)
        if on_read:
            on_read(before)
        events = plan(before, action) if action else []
        if not (action and events):
            return Written(before, before)
        at = now()
        timed = [replace(event, at=at) for event in events]
        addition, after = _try_out(log, intact, _contents(timed, len(log.events)))
        if not dry_run:
            file.append(addition, after=len(intact))
    return Written(before, after, action)


def restore(seen: Game, path: str | None = None) -> Game:
    """Appends the events of `seen` that an older copy of its log lacks, and returns the game."""
    path = path or seen.log.file
    with locked(path) as file:
        log, intact = _writable(file.data, path)
        found = compare(Outline.of(replay(log)), Outline.of(seen))
        if found.shared_events < len(log.events):
            raise LogChanged("refusals.changed")
        addition, after = _try_out(log, intact, raw_events(seen.log)[len(log.events) :])
        file.append(addition, after=len(intact))
    return after


def _writable(data: bytes, path: str) -> tuple[Log, bytes]:
    """Returns the log, and its bytes without any torn tail. Refuses one that cannot be added to."""
    log = parse_log(data, path)
    intact = data
    if log.torn_line:
        *_, torn = data.split(b"\n", log.torn_line - 1)
        intact = data.removesuffix(torn)
    if log.damage:
        raise Refusal("refusals.damaged", finding=log.damage)
    if not log.sealed:
        raise Refusal("refusals.unsealed", copy=SEALED_COPY)
    if not log.is_json_lines or log.encoding != "utf_8":
        raise Refusal("refusals.other_form", copy=Run("import", NewFile("intents.file.copy")))
    return log, intact


def check_creatable(path: str) -> None:
    """Raises if no new file can be made at the path, so that nobody sets up a game in vain."""
    if path == "-":
        raise WrongUsage("usage.needs_a_file")
    if os.path.lexists(path):
        raise Refusal("files.exists", file=path)
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise CannotOpen("files.cannot_open", file=path, why=Message("files.missing"))


def create_log(path: str, events: Sequence[Event], *, dry_run: bool = False) -> Game:
    """Writes these events as a new sealed log, never over a file, and returns its game."""
    return _create(path, _contents(events, 0), dry_run)


def copy_log(log: Log, path: str, notes: Sequence[Event] = (), *, dry_run: bool = False) -> Game:
    """Writes a sealed copy of what can be trusted of a log, with any notes after it.

    The events of a sealed log keep their hashes, and so its fingerprint.
    """
    copied = raw_events(log)
    if not log.events[0].hash:
        copied = [_composed(value) for value in copied]
    return _create(path, [*copied, *_contents(notes, len(copied))], dry_run)


def _create(path: str, contents: Sequence[dict[str, Any]], dry_run: bool) -> Game:
    data = sealed_lines("", contents)
    game = _read_back(data, path)
    if not dry_run:
        create_file(path, data)
    return game


def header_for(
    setup: Setup, date: str | None = None, notes: Mapping[str, str] | None = None
) -> GameStarted:
    """Returns the first event of a new game, with any `notes` in its `meta`."""
    meta = {**setup_notes(date), **(notes or {})}
    return GameStarted(**setup._asdict(), at=now(), meta=meta or None)


def now() -> str:
    """Returns the local time as an event's `at` holds it. It is so exact that it tells one write
    from the next, and a game from others begun from a copy of the same log."""
    return datetime.now().astimezone().isoformat(timespec="microseconds")


def _try_out(log: Log, intact: bytes, contents: Sequence[dict[str, Any]]) -> tuple[bytes, Game]:
    """Returns the bytes to append, and the game that any reader will then find."""
    newline = b"" if intact.endswith(b"\n") else b"\n"
    addition = newline + sealed_lines(log.hashes[-1], contents)
    return addition, _read_back(intact + addition, log.file)


def _contents(events: Sequence[Event], first_seq: int) -> list[dict[str, Any]]:
    return [event_to_json(replace(event, hash=None)) for event in numbered(events, first_seq)]


def _read_back(data: bytes, path: str) -> Game:
    log = parse_log(data, path)
    if log.damage is None:
        return replay(log)
    if log.damage.code == "schema":
        raise Refusal("refusals.schema", fault=log.damage.values["fault"])
    raise Refusal("refusals.too_large")


def _composed(value: Any) -> Any:
    """Returns a JSON value with every string value normalised to Unicode NFC."""
    if isinstance(value, dict):
        return {key: _composed(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_composed(part) for part in value]
    return normalize("NFC", value) if isinstance(value, str) else value
