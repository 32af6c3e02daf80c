"""`verify`: one log, or folders of thousands."""

import os
import pickle
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import unquote

import click

from gravhund_cli.audit.verify import Demands, Verdict, plain_fingerprint, verify
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.cli.common import FILE, command, json_option, paths_argument
from gravhund_cli.cli.console import Console, json_line
from gravhund_cli.cli.progress import clear_bar, logs_to_wait_for, progress_bar
from gravhund_cli.game.learned_board import load_as_learned
from gravhund_cli.log.finder import FoundLog, LogFinder
from gravhund_cli.log.reader import Log
from gravhund_cli.log.seal import FINGERPRINT_DIGITS
from gravhund_cli.render.json import verdict_json
from gravhund_cli.season import manifest as manifests
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.season.manifest import Change, Manifest, ManifestEntry
from gravhund_cli.season.scan import batches, read_logs
from gravhund_cli.season.verify_totals import VerifyTotals
from gravhund_cli.text.verdicts import manifest_lines, marked_lines, summary_lines, verdict_lines
from gravhund_cli.text.voice import Voice


@command(
    "verify",
    "verify spil.jsonl --winner Alma",
    "verify arkiv/ --json",
    "verify klub --manifest liste.txt",
)
@paths_argument
@click.option("--winner", metavar="PLAYER", help="Demand that this player has won.")
@click.option("--fingerprint", metavar="F", help="Demand the fingerprint that you noted.")
@click.option(
    "--rules", multiple=True, metavar="RULES", help="Demand that all was played by these rules."
)
@click.option("--finished", is_flag=True, help="Demand that a dog has won.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--manifest",
    type=FILE,
    metavar="FILE",
    help="Demand just the logs on this list, unchanged. --fingerprint is then the list's.",
)
@json_option
def verify_(
    console: Console,
    paths: Sequence[str],
    rules: Sequence[str],
    manifest: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """A folder means every *.jsonl below it. One bad file does not stop the rest."""
    typed = flags.pop("fingerprint")
    noted = None if typed is None else plain_fingerprint(typed)
    if noted is not None and not re.fullmatch(f"[0-9a-f]{{{FINGERPRINT_DIGITS}}}", noted):
        raise WrongUsage("usage.not_a_fingerprint", digits=FINGERPRINT_DIGITS)
    listing = None if manifest is None else manifests.read_manifest(manifest)
    demanded = load_as_learned(*rules) if rules else None
    demands = Demands(rules=demanded, fingerprint=None if listing else noted, **flags)
    is_one = len(paths) == 1 and not os.path.isdir(paths[0])
    verifier = _Verifier(console.voice.lang, demands, as_json, is_one, console.needs_ascii)
    totals, changes = _verify_all(console, verifier, paths, listing)
    tell = console.aside if as_json else console.prose
    if not is_one and totals.summaries:
        tell(["", *summary_lines(console.voice, totals)])
    if totals.unopened:
        console.exit_code = WrongUsage.exit_code
    elif totals.failed:
        console.exit_code = 1
    if manifest and listing:
        own = manifests.fingerprint_of(listing)
        tell(manifest_lines(console.voice, manifest, changes, own, noted))
        if changes.keys() - {"same"} or noted not in (None, own):
            console.exit_code = 1


@dataclass
class _Report:
    """What one batch gave: the lines to print, and what to add to the totals."""

    jobs: int
    lines: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    summaries: list[LogSummary] = field(default_factory=list)
    changes: Counter[Change] = field(default_factory=Counter)


_Listing = dict[str, ManifestEntry | None]
"""With a manifest, what it lists for each file."""
_Batch = tuple[list[FoundLog], _Listing]


@dataclass(frozen=True)
class _Verifier:
    """Verifies and words a batch of logs, perhaps in another process."""

    lang: str
    demands: Demands
    as_json: bool
    in_full: bool
    ascii_only: bool

    @cached_property
    def _voice(self) -> Voice:
        return Voice(self.lang)

    def __call__(self, batch: _Batch) -> _Report:
        jobs, listed = batch
        report = _Report(len(jobs))
        for job, log in zip(jobs, read_logs(jobs), strict=True):
            if isinstance(log, Log):
                self._add(report, log, verify(log, self.demands), listed)
                continue
            said = self._voice.tell(log)
            report.failures.append(said)
            if isinstance(job, str):
                if listed.get(job):
                    report.changes["missing"] += 1
                if self.as_json:
                    report.lines.append(self.unread_json(job, error=said))
        return report

    def _add(self, report: _Report, log: Log, verdict: Verdict, listed: _Listing) -> None:
        file = log.file
        more = {}
        if listed:
            verdict, change = manifests.check_against_manifest(verdict, log, listed[file])
            more["manifest"] = change
            report.changes[change] += 1
        voice = self._voice.about(file, verdict.game)
        report.summaries.append(LogSummary.of(verdict))
        if self.as_json:
            record = verdict_json(voice, verdict) | more
            report.lines.append(json_line(record, ascii_only=self.ascii_only))
        else:
            report.lines += verdict_lines(voice, verdict, in_full=self.in_full)

    def unread_json(self, file: str, **more: str) -> str:
        """Returns the line of JSON for a file that is missing or could not be opened."""
        record = verdict_json(self._voice, Verdict(file=file, ok=False, findings=[]))
        return json_line(record | more, ascii_only=self.ascii_only)


def _verify_all(
    console: Console, verifier: _Verifier, paths: Sequence[str], manifest: Manifest | None
) -> tuple[VerifyTotals, Counter[Change]]:
    """Prints the verdict on each log and names those that the manifest misses. Returns the totals,
    and the count of each kind of change."""
    totals = VerifyTotals(paths)
    changes = Counter[Change]()
    root = manifests.root_of(paths) if manifest else ""
    unseen = set(manifest or ())

    def is_listed(file: str) -> bool:
        return manifests.name_in(root, file) in (manifest or ())

    finder = LogFinder(paths, wanted_anyway=is_listed if manifest else None)

    def with_listing(jobs: list[FoundLog]) -> _Batch:
        if not manifest:
            return jobs, {}
        names = {job: manifests.name_in(root, job) for job in jobs if isinstance(job, str)}
        unseen.difference_update(names.values())
        return jobs, {file: manifest.get(name) for file, name in names.items()}

    # The report waits for its first lines, which take all the logs to word. It may be long.
    waiting: list[bytes] = []

    def show(lines: list[str]) -> None:
        if verifier.as_json:
            console.verbatim(lines)
        else:
            waiting.append(zlib.compress(pickle.dumps(lines), 1))

    total = logs_to_wait_for(paths)
    with progress_bar(console.voice.say("verdict.progress"), total) as advance:
        for report in map_in_parallel(
            verifier, map(with_listing, batches(finder)), in_process="-" in paths
        ):
            if total:
                clear_bar()
            show(report.lines)
            console.aside(report.failures)
            totals.summaries += report.summaries
            totals.unopened += len(report.failures)
            changes += report.changes
            advance(report.jobs)
    for name in sorted(unseen):
        file = os.path.join(paths[0], name) if os.path.abspath(paths[0]) == root else name
        is_there = os.path.lexists(os.path.join(root, unquote(name)))
        said = console.voice.say(
            "manifest.not_given" if is_there else "manifest.missing", file=file
        )
        show(
            [
                verifier.unread_json(file, error=said, manifest="missing")
                if verifier.as_json
                else said
            ]
        )
        changes["missing"] += 1
    totals.other_files = finder.other_files
    totals.hidden_folders, totals.from_hidden = finder.hidden_folders, finder.from_hidden
    if not verifier.in_full:
        tell = console.aside if verifier.as_json else console.prose
        tell(marked_lines(console.voice, totals))
    for lines in waiting:
        console.prose(pickle.loads(zlib.decompress(lines)))
    return totals, changes
