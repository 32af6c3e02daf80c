"""The one write path: lock, read and verify, check the new events, append, fsync, confirm."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from gravhund_cli.decoding import decode
from gravhund_cli.errors import Refusal, WrongUsage
from gravhund_cli.files import create_file
from gravhund_cli.findings import Finding
from gravhund_cli.game.record import Game, Step
from gravhund_cli.game.replay import replay
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    GameEnded,
    Observed,
    Rolled,
    Voided,
    as_arguments,
    to_json,
)
from gravhund_cli.log.reading import Log, parse_log
from gravhund_cli.log.seal import sealed_lines
from gravhund_cli.log.storage import locked
from gravhund_cli.messages import Message
from gravhund_cli.recording.actions import claim_winner
from gravhund_cli.words import UNKNOWN

Plan = Callable[[Game], Sequence[Event]]
"""The events to add to the game as it stands once the lock is held. They get `seq` in order."""


@dataclass(frozen=True)
class Written:
    before: Game
    after: Game

    @property
    def events(self) -> Sequence[Event]:
        return self.after.log.events[len(self.before.log.events) :]

    @property
    def steps(self) -> list[Step]:
        return [step for step in self.after.steps if step.event.seq >= len(self.before.log.events)]

    @property
    def taken_back(self) -> list[Event]:
        targets = {event.target for event in self.events if isinstance(event, Voided)}
        return [event for event in self.before.history.standing if event.seq in targets]

    @property
    def news(self) -> list[Finding]:
        """What this write brought to light, beyond the warnings that merely restate it. Once the
        game is over, also the unknown fields that keep its result provisional."""
        known = {(f.line, f.cause.key) for f in self.before.findings}
        if not self.after.turn:
            known -= {
                (f.line, f.cause.key) for f in self.after.findings if f.code == "unknown_field"
            }
        new = (f for f in self.after.findings if (f.line, f.cause.key) not in known)
        return [f for f in new if f.is_error or f.code in ("unknown_field", "after_end")]


def write(path: str, plan: Plan, expected_fingerprint: str | None = None) -> Written:
    """With a fingerprint, it refuses if the log has changed since that was taken."""
    with locked(path) as file:
        log, intact = _writable(file.data, path)
        if expected_fingerprint not in (None, log.fingerprint):
            raise Refusal("refusals.changed")
        before = replay(log)
        events = list(plan(before))
        if not events:
            return Written(before, before)
        addition, after = _try_out(before, intact, events)
        _check_own_faults(Written(before, after), events)
        if after.winner and any(isinstance(event, Rolled | Adjusted) for event in events):
            events += claim_winner(after, after.winner)
            addition, after = _try_out(before, intact, events)
        file.append(addition, after=len(intact))
    return Written(before, after)


def open_for_writing(path: str) -> Game:
    """The game as it stands, if it is one that can be added to."""
    return write(path, lambda game: []).after


def _writable(data: bytes, path: str) -> tuple[Log, bytes]:
    """The log, and its bytes without any torn tail."""
    log = parse_log(data, path)
    intact = data[: data.rfind(b"\n") + 1] if log.torn_line else data
    if log.damage:
        raise Refusal("refusals.damaged", finding=log.damage)
    if not log.sealed:
        raise Refusal("refusals.unsealed")
    if not log.is_json_lines or decode(intact).encoding != "utf-8":
        raise Refusal("refusals.other_form")
    return log, intact


def check_creatable(path: str) -> None:
    """Before the work of setting up. `create` is safe without it."""
    if path == "-":
        raise WrongUsage("usage.needs_a_file")
    if os.path.lexists(path):
        raise Refusal("files.exists", file=path)
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise WrongUsage("files.cannot_open", file=path, why=Message("files.missing"))


def create(path: str, events: Sequence[Event], *, dry_run: bool = False) -> Game:
    """A new sealed log of these events, as they are."""
    data = _sealed("", 0, events)
    game = _read_back(data, path)
    if not dry_run:
        create_file(path, data)
    return game


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _try_out(game: Game, intact: bytes, events: Sequence[Event]) -> tuple[bytes, Game]:
    """The bytes to append, and the game that any reader will then find."""
    at, last = now(), game.log.events[-1]
    stamped = [replace(_without_unknown_paw(event), at=at) for event in events]
    newline = b"" if intact.endswith(b"\n") else b"\n"
    addition = newline + _sealed(last.hash or "", last.seq + 1, stamped)
    return addition, _read_back(intact + addition, game.log.file)


def _without_unknown_paw(event: Event) -> Event:
    """In a plan, an `unknown` paw is leave to go on without knowing. A log has no paw there."""
    if isinstance(event, Rolled | Corrected) and event.paw == UNKNOWN:
        return replace(event, paw=None)
    return event


def _sealed(previous_hash: str, first_seq: int, events: Sequence[Event]) -> bytes:
    numbered = (replace(event, seq=seq, hash=None) for seq, event in enumerate(events, first_seq))
    return sealed_lines(previous_hash, map(to_json, numbered))


def _read_back(data: bytes, path: str) -> Game:
    log = parse_log(data, path)
    if log.damage is None:
        return replay(log)
    if log.damage.code == "schema":
        raise Refusal("refusals.schema", fault=log.damage.cause.values["fault"])
    raise Refusal("refusals.full")


def _check_own_faults(written: Written, planned: Sequence[Event]) -> None:
    """Refuses a fault of a new event itself. Errors that it reveals elsewhere are let through."""
    game = written.after
    errors: dict[int, list[Finding]] = {}
    for finding in game.findings:
        if finding.is_error:
            errors.setdefault(finding.line, []).append(finding)
    steps = {step.event.seq: step for step in written.steps}
    for index, (event, intent) in enumerate(zip(written.events, planned, strict=True)):
        if isinstance(event, Corrected):
            on_the_roll = errors.get(game.log.lines[event.target], [])
            for finding in on_the_roll:
                if finding.cause.key == "findings.paw_mismatch.field":
                    raise _refusal(finding, "refusals.corrected_paw.field")
                if finding.code == "paw_mismatch":
                    raise _refusal(finding)
        elif not isinstance(event, Observed | GameEnded):  # a claim is a fact, even when wrong
            for finding in errors.get(game.log.lines[event.seq], []):
                if finding.code == "after_end" and written.before.status == "in_progress":
                    raise Refusal("refusals.too_many_rolls", winner=game.winner, enough=index)
                raise _refusal(finding)
        if isinstance(intent, Rolled) and intent.paw is None:
            _check_field_is_known(steps[event.seq], alone=len(planned) == 1)


def _refusal(finding: Finding, key: str | None = None) -> Refusal:
    key = key or finding.cause.key.replace("findings.", "refusals.")
    return Refusal(key, **{"roll": finding.roll, **finding.cause.values})


def _check_field_is_known(step: Step, *, alone: bool) -> None:
    if step.ended_on_unknown:
        lane, field = step.arrival.dog, step.arrival.after.front
        typed = as_arguments(step.rolled)
        key = "refusals.unknown_field" if alone else "refusals.unknown_field_among_many"
        raise Refusal(key, lane=lane, field=field, typed=typed, roll=step.roll)
