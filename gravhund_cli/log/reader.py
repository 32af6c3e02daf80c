"""A log file, read as far as it can be trusted."""

import os
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import field, replace
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, Literal

from gravhund_cli.base.dates import dates_in
from gravhund_cli.base.decoding import decode, encoding_of
from gravhund_cli.base.errors import DamagedLog
from gravhund_cli.base.files import FilePath, read_file
from gravhund_cli.base.findings import Damage, Finding, TornTail
from gravhund_cli.base.limits import MAX_EVENT_BYTES, MAX_LOG_BYTES
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.base.values import value_class
from gravhund_cli.engine.rules import Rules
from gravhund_cli.log.events import (
    COPY_OF,
    DATE_PLAYED,
    SHEET_ROW,
    Event,
    GameStarted,
    Noted,
    Rolled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.log.fast_reader import read_fast
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.log.json_scanner import Scanner
from gravhund_cli.log.marks import unfinished_act
from gravhund_cli.log.seal import FINGERPRINT_DIGITS, hash_of
from gravhund_cli.log.validate import EventValidator

Origin = Literal["unsealed_copy", "salvaged"]
_OLDER_NOTES = {
    "unsealed": ("Kopieret fra en log uden segl.", "Copied from an unsealed log."),
    "damaged": ("Reddet fra en beskadiget log:", "Salvaged from a damaged log:"),
}
"""How the note in a copy begins. Earlier releases gave it no `meta`."""

SEALED_COPY = Run("import", NewFile("intents.file.sealed"))
_SETUPS = (GameStarted, SetupCorrected)


@value_class()
class Log:
    """The events of one game. Where there is `damage`, they are those that came before it."""

    file: str
    events: Sequence[Event]
    """An event's index is its `seq`."""
    lines: Sequence[int]
    """The line on which each event starts."""
    damage: Finding | None = None
    torn_line: int | None = None
    """Where a write begins that was cut short. It is left out of `events`."""
    is_json_lines: bool = True
    encoding: str = "utf_8"
    data: bytes = field(default=b"", repr=False, compare=False)
    """The bytes that it was read from."""

    @property
    def header(self) -> GameStarted:
        """The first line. Raises if the damage reaches even that."""
        if not self.events:
            self.check_whole()
        header = self.events[0]
        assert isinstance(header, GameStarted)
        return header

    @property
    def date(self) -> str | None:
        """The day that the game was played, if its set-up or a correction of that says so."""
        return date_in(self._setups)

    @cached_property
    def _setups(self) -> list[GameStarted | SetupCorrected]:
        """The first line, and each correction of it that stands."""
        setups = [event for event in self.events if isinstance(event, _SETUPS)]
        if len(setups) < 2:
            return setups
        voided = {event.target for event in self.events if isinstance(event, Voided)}
        return [setup for setup in setups if setup.seq not in voided]

    @property
    def is_from_a_sheet(self) -> bool:
        return any(SHEET_ROW in (event.meta or ()) for event in self.events[1:3])

    @property
    def began_at(self) -> str | None:
        """When its first roll, or else its first line, was written."""
        first_roll = next((event for event in self.events if isinstance(event, Rolled)), None)
        if first_roll and first_roll.at:
            return first_roll.at
        return self.events[0].at if self.events else None

    @property
    def played_on(self) -> str | None:
        """Its date, or else the day that it was recorded. A sheet may be imported on any day."""
        if (date := self.date) or self.is_from_a_sheet:
            return date
        began_at = self.began_at
        return began_at and began_at[:10]

    @property
    def hashes(self) -> list[str]:
        """Each event's hash or, in an unsealed log, the one that it would get."""
        if sealed := [event.hash for event in self.events if event.hash]:
            return sealed
        return list(accumulate(map(event_to_json, self.events), hash_of, initial=""))[1:]

    @property
    def rules(self) -> Rules:
        """The rules of the set-up, as last corrected. Raises for a damaged log."""
        self.check_whole()
        return self._setups[-1].rules

    def check_whole(self) -> None:
        """Raises `DamagedLog` if the log is damaged."""
        if self.damage:
            raise DamagedLog("files.damaged", file=self.file, log=self.file, finding=self.damage)

    def line_of(self, seq: int) -> int:
        """Returns the line of the event with that `seq`, or the line that it would get if
        written."""
        known = min(seq, len(self.lines) - 1)
        return self.lines[known] + seq - known

    def seq_at(self, line: int) -> int:
        """Returns the `seq` of the first event that begins on that line or after it."""
        return bisect_left(self.lines, line)

    @property
    def sealed(self) -> bool:
        return self.damage is None and self.events[-1].hash is not None

    @property
    def fingerprint(self) -> str | None:
        """Twenty hex digits, or None for a log that is unsealed or damaged."""
        last_hash = None if self.damage else self.events[-1].hash
        return last_hash and last_hash[:FINGERPRINT_DIGITS]

    @property
    def origins(self) -> dict[Origin, int]:
        """Whether it is a copy of an unsealed log or of a damaged one, with the line that says so.

        A note that was undone counts too.
        """
        notes = (event for event in self.events if type(event) is Noted)
        return {origin: self.lines[note.seq] for note in notes if (origin := _origin_in(note))}

    @property
    def warnings(self) -> list[Finding]:
        """The findings about the file itself: no seal, and a torn tail."""
        found = []
        if not (self.damage or self.sealed):
            found.append(
                Finding("warning", self.lines[0], "unsealed", "itself", {"copy": SEALED_COPY})
            )
        elif line := self.origins.get("unsealed_copy"):
            found.append(Finding("warning", line, "unsealed", "copy"))
        if self.torn_line:
            found.append(Finding("warning", self.torn_line, "torn_tail"))
        return found


def _origin_in(note: Noted) -> Origin | None:
    copy_of = (note.meta or {}).get(COPY_OF)
    if copy_of == "unsealed" or note.text.startswith(_OLDER_NOTES["unsealed"]):
        return "unsealed_copy"
    if copy_of == "damaged" or note.text.startswith(_OLDER_NOTES["damaged"]):
        return "salvaged"
    return None


def date_in(setups: Sequence[Event]) -> str | None:
    """Returns the day played by the last of those set-ups that gives one."""
    for setup in reversed(setups):
        if setup.meta and (day := setup.meta.get(DATE_PLAYED)) and day in dates_in(day):
            return day
    return None


def read_log(path: FilePath) -> Log:
    """Returns the log in a file, as far as it can be trusted. Raises only if the file cannot be
    opened."""
    return parse_log(read_file(path, MAX_LOG_BYTES), os.fspath(path))


def parse_log(data: bytes, file: str = "-") -> Log:
    """Returns the log that the bytes hold, as far as it can be trusted. It never raises."""
    if len(data) > MAX_LOG_BYTES:
        damage = Damage(1, "too_large", "file", limit=MAX_LOG_BYTES // 2**20)
        return Log(file, (), (), damage.finding)
    if events := read_fast(data):
        log = Log(file, events, list(range(1, len(events) + 1)), data=data)
    else:
        log = _parse_with_care(data, file)
    return _without_unfinished_act(log)


def _without_unfinished_act(log: Log) -> Log:
    """Returns the log without an act that was cut short. That was never confirmed."""
    start = unfinished_act(log.events)
    if start is None:
        return log
    torn_line = None if log.damage else log.lines[start]
    return replace(log, events=log.events[:start], lines=log.lines[:start], torn_line=torn_line)


def _parse_with_care(data: bytes, file: str) -> Log:
    # Only the names and colours tell the encoding, so that a later cut or bad byte cannot mislead.
    encoding = encoding_of(data[: len(data) // 4 * 4].partition(b'"lanes"')[0])
    validator, scanner = EventValidator(), Scanner(decode(data, encoding))
    events = validator.events
    log = Log(file, events, validator.lines, encoding=encoding, data=data)
    try:
        for scanned in scanner:
            validator.add(*scanned)
        if not events:
            raise Damage(1, "not_json", "empty")
    except Damage as damage:
        if isinstance(damage, TornTail) and events and events[-1].hash:
            return replace(log, torn_line=damage.finding.line)
        finding = damage.finding
        if not events:  # there is nothing to salvage, whatever line the damage is on
            may_be_a_sheet = finding.variant != "empty" and not looks_like_log(data)
            values = {**finding.values, "is_first": True, "may_be_a_sheet": may_be_a_sheet}
            finding = replace(finding, values=values)
        return replace(log, damage=finding)
    return replace(log, is_json_lines=scanner.is_json_lines)


def raw_events(log: Log) -> list[Any]:
    """Returns the log's events as its file spells them, without their hashes.

    Sealed again they get the same hashes, which the model cannot promise: it forgets, for one, that
    a default was spelt out.
    """
    scanned = islice(Scanner(decode(log.data, log.encoding)), len(log.events))
    return [{key: v for key, v in value.items() if key != "hash"} for _, value, _ in scanned]


def looks_like_log(data: bytes) -> bool:
    """Tells a log, however damaged or encoded, from a ruleset, a score sheet or a page."""
    start = data[:MAX_EVENT_BYTES].decode("ascii", "ignore").replace("\0", "").lstrip()
    return start.startswith(("{", "[")) and ('"seq"' in start or '"game_started"' in start)
