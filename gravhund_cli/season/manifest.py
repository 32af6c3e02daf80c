"""A plain list of each log's fingerprint, and how a folder has changed since it was made."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePath
from typing import Literal, NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from gravhund_cli.audit.verify import Verdict
from gravhund_cli.base.decoding import decode
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import read_file
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import shorten
from gravhund_cli.game.replay import as_written_before, replay
from gravhund_cli.log.finder import FoundLog
from gravhund_cli.log.reader import Log, read_log
from gravhund_cli.log.seal import FINGERPRINT_DIGITS
from gravhund_cli.season.scan import read_logs

FIRST_LINE = "# gravhund manifest 1: fingerprint, events, file"
MAX_MANIFEST_BYTES = 64 * 2**20

_LINE = re.compile(rf"([0-9a-fA-F]{{{FINGERPRINT_DIGITS}}})\s+([0-9]{{1,9}})\s+(.+)")
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_AT_THE_EDGE = re.compile(r"^\s|\s$")

Change = Literal["same", "changed", "cut_short", "added_to", "not_listed", "missing"]


class ManifestEntry(NamedTuple):
    fingerprint: str
    events: int


Manifest = Mapping[str, ManifestEntry]
"""Each log's entry, by its path from the manifest's root folder."""


def manifest_entry(log: Log) -> ManifestEntry:
    """Returns what a manifest lists for the log.

    A log that is not sealed and whole gets a fingerprint of its events and of that fact.
    """
    flaw = ""
    if log.damage:
        flaw = "damaged"
    elif log.torn_line:
        flaw = "torn"
    return ManifestEntry(_fingerprint_after(log, len(log.events), flaw), len(log.events))


def _fingerprint_after(log: Log, events: int, flaw: str = "") -> str:
    """Returns the fingerprint of the log's first `events` events, with any flaw mixed in."""
    last = log.hashes[events - 1] if events else ""
    if not (events and log.events[0].hash):
        flaw += "unsealed"
    if flaw:
        last = sha256(f"{last}{flaw}".encode()).hexdigest()
    return last[:FINGERPRINT_DIGITS]


def change_in(log: Log, was: ManifestEntry | None) -> Change:
    """Returns how the log has changed since a manifest listed it as `was`."""
    if was is None:
        return "not_listed"
    if (now := manifest_entry(log)) == was:
        return "same"
    if now.events < was.events:
        return "changed" if log.damage else "cut_short"
    has_more = now.events > was.events or bool(log.torn_line or log.damage)
    begins_alike = _fingerprint_after(log, was.events) == was.fingerprint
    return "added_to" if has_more and begins_alike else "changed"


def changes_to_be_hidden(
    old: Manifest, new: Manifest, files: Mapping[str, str]
) -> dict[str, Change]:
    """Returns, by name, the changes to logs that replacing `old` with `new` would hide. New logs
    and further play do not count. `files` has each name's path."""
    changes: dict[str, Change] = {}
    for name, was in old.items():
        if name not in new:
            changes[name] = "missing"
        elif new[name] != was:
            log = read_log(files[name])
            change = change_in(log, was)
            if change != "added_to" or not _is_only_played_on(log, was.events):
                changes[name] = change
    return changes


def _is_only_played_on(log: Log, listed_events: int) -> bool:
    """Whether the game was unfinished after that many events, and later ones changed none."""
    if log.damage:
        return False
    game = replay(log)
    then = as_written_before(game, listed_events)
    was, now = (
        (
            each.setup,
            each.date,
            [(step.event, step.after) for step in each.steps[: len(then.steps)]],
        )
        for each in (then, game)
    )
    return then.status == "in_progress" and was == now


def check_against_manifest(
    verdict: Verdict, log: Log, was: ManifestEntry | None
) -> tuple[Verdict, Change]:
    """Returns the verdict, with an error added if the log is not as listed, and the change."""
    if (change := change_in(log, was)) == "same":
        return verdict, change
    events = was.events if was else 0
    values = {"now": len(log.events), "was": events, "audit": Run("narrate", "--style", "audit")}
    seq = {"cut_short": len(log.events) - 1, "added_to": events}.get(change, 0)
    line = log.line_of(seq) if log.events else 1
    findings = [*verdict.findings, Finding("error", line, "manifest_mismatch", change, values)]
    return replace(verdict, ok=False, findings=sorted(findings, key=lambda f: f.line)), change


def root_of(paths: Sequence[str]) -> str:
    """Returns the folder that holds all the paths. Names in a manifest start from there, so that
    the folder can be moved."""
    if "-" in paths:
        raise WrongUsage("manifest.needs_files")
    folders = [os.path.abspath(p if os.path.isdir(p) else os.path.dirname(p)) for p in paths]
    try:
        return os.path.commonpath(folders)
    except ValueError:
        raise WrongUsage("manifest.several_drives") from None


def name_in(root: str, file: str) -> str:
    """Returns the file's name in a manifest of `root`.

    It is the same on every system, and what a line cannot hold is spelt as in a web address.
    """
    name = normalize("NFC", PurePath(os.path.relpath(file, root)).as_posix())
    if not name.isprintable() or "%" in name or "\\" in name:
        name = "".join(c if c.isprintable() and c not in "%\\" else _escape(c) for c in name)
    return _AT_THE_EDGE.sub(lambda edge: _escape(edge[0]), name)


def _escape(character: str) -> str:
    return quote(character, errors="surrogatepass")


def _lines(manifest: Manifest) -> list[str]:
    return [f"{was.fingerprint} {was.events:>5} {name}\n" for name, was in sorted(manifest.items())]


def as_bytes(manifest: Manifest) -> bytes:
    """Returns the contents of the manifest's file, sorted by name."""
    return "".join([f"{FIRST_LINE}\n", *_lines(manifest)]).encode()


def fingerprint_of(manifest: Manifest) -> str:
    return sha256(as_bytes(manifest)).hexdigest()[:FINGERPRINT_DIGITS]


def is_manifest(start: bytes) -> bool:
    """Whether a file that begins with these bytes is a manifest."""
    return decode(start).text.lstrip().startswith("# gravhund manifest")


def read_manifest(path: str) -> Manifest:
    """Reads a manifest's file, and raises `WrongUsage` at the first bad line.

    No name in it is opened as such: the logs come from the paths that the user gives.
    """
    data = read_file(path, MAX_MANIFEST_BYTES)
    manifest: dict[str, ManifestEntry] = {}
    for number, text in enumerate(re.split(r"\r\n?|\n", decode(data[:MAX_MANIFEST_BYTES]).text), 1):
        if not (line := text.strip()) or line.startswith("#"):
            continue
        match = _LINE.fullmatch(line)
        name = normalize("NFC", match[3] if match else line).replace("\\", "/").removeprefix("./")
        if not match or _OUTSIDE.search(name) or name in manifest:
            key = "manifest.not_a_line"
            if match:
                key = "manifest.twice" if name in manifest else "manifest.outside"
            cause = Message(key, name=shorten(name, 80))
            raise WrongUsage("manifest.bad", file=path, line=number, cause=cause)
        manifest[name] = ManifestEntry(match[1].lower(), int(match[2]))
    if not manifest:
        cause = Message("manifest.empty")
        raise WrongUsage("manifest.bad", file=path, line=1, cause=cause)
    return manifest


def list_batch(jobs: list[FoundLog]) -> list[tuple[str, ManifestEntry, bool] | Message]:
    """Returns each file with its entry and whether it is damaged, or why it could not be opened."""
    return [
        log if isinstance(log, Message) else (log.file, manifest_entry(log), bool(log.damage))
        for log in read_logs(jobs)
    ]
