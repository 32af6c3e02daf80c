"""`verify`: one log, or folders of thousands."""

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import click

from gravhund_cli.archive.folders import BATCH_FILES, Job, LogFinder, batches
from gravhund_cli.archive.parallel import in_order
from gravhund_cli.archive.summary import Score, Summary
from gravhund_cli.audit.verify import Demands, Verdict, plain_fingerprint, verify
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.cli.command import FILE, command, json_option
from gravhund_cli.cli.console import Console, json_line
from gravhund_cli.cli.progress import clear_bar, progress_bar
from gravhund_cli.log.reading import read_log
from gravhund_cli.log.seal import FINGERPRINT_DIGITS
from gravhund_cli.render.json_objects import verdict_json
from gravhund_cli.rulesets.loading import load_rules
from gravhund_cli.text.verdicts import summary_lines, verdict_lines
from gravhund_cli.text.voice import Voice


@command("verify", "verify spil.jsonl --winner Alma", "verify arkiv/ --json")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=FILE)
@click.option("--winner", metavar="PLAYER", help="Demand that this player has won.")
@click.option("--fingerprint", metavar="F", help="Demand the fingerprint that you noted.")
@click.option("--rules", metavar="RULES", help="Demand that the game was set up with these rules.")
@click.option("--finished", is_flag=True, help="Demand that a dog has won.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
def verify_(
    console: Console, paths: Sequence[str], rules: str | None, as_json: bool, **flags: Any
) -> None:
    """A folder means every *.jsonl below it. One bad file does not stop the rest."""
    fingerprint, digits = flags["fingerprint"], f"[0-9a-f]{{{FINGERPRINT_DIGITS}}}"
    if fingerprint is not None and not re.fullmatch(digits, plain_fingerprint(fingerprint)):
        raise WrongUsage("usage.not_a_fingerprint", digits=FINGERPRINT_DIGITS)
    demands = Demands(rules=None if rules is None else load_rules(rules), **flags)
    is_one = len(paths) == 1 and not os.path.isdir(paths[0])
    verifier = _Verifier(console.voice.lang, demands, as_json, is_one, console.needs_ascii)
    summary = _verify_all(console, verifier, paths)
    if not is_one and summary.scores:
        (console.aside if as_json else console.prose)(["", *summary_lines(console.voice, summary)])
    console.exit_code = WrongUsage.exit_code if summary.unopened else int(summary.failed > 0)


@dataclass
class _Report:
    jobs: int
    lines: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    scores: Counter[Score] = field(default_factory=Counter)


@dataclass(frozen=True)
class _Verifier:
    """Verifies and words a batch of logs, perhaps in another process."""

    lang: str
    demands: Demands
    as_json: bool
    in_full: bool
    ascii_only: bool

    def __call__(self, jobs: list[Job]) -> _Report:
        report = _Report(len(jobs))
        for job in jobs:
            if isinstance(job, Message):
                report.failures.append(Voice(self.lang).tell(job))
                continue
            try:
                self._add(report, verify(read_log(job), self.demands))
            except WrongUsage as error:
                self._add_unopened(report, job, error.message)
        return report

    def _add(self, report: _Report, verdict: Verdict) -> None:
        voice = Voice(self.lang).about(verdict.file, verdict.game)
        report.scores[Score.of(verdict)] += 1
        if self.as_json:
            report.lines.append(json_line(verdict_json(voice, verdict), ascii_only=self.ascii_only))
        else:
            report.lines += verdict_lines(voice, verdict, in_full=self.in_full)

    def _add_unopened(self, report: _Report, file: str, why: Message) -> None:
        voice = Voice(self.lang)
        report.failures.append(voice.tell(why))
        if self.as_json:
            record = verdict_json(voice, Verdict(file=file, ok=False, findings=[]))
            record["error"] = report.failures[-1]
            report.lines.append(json_line(record, ascii_only=self.ascii_only))


def _verify_all(console: Console, verifier: _Verifier, paths: Sequence[str]) -> Summary:
    total = sum(1 for _ in LogFinder(paths)) if sys.stderr.isatty() else 0
    finder, summary = LogFinder(paths), Summary()
    work = batches(finder)
    # Another process would not share our standard input.
    reports = map(verifier, work) if "-" in paths else in_order(verifier, work)
    label = console.voice.say("verdict.progress")
    with progress_bar(label, total if total > BATCH_FILES else 0) as advance:
        for report in reports:
            if total > BATCH_FILES:
                clear_bar()
            (console.verbatim if verifier.as_json else console.prose)(report.lines)
            console.aside(report.failures)
            summary.scores.update(report.scores)
            summary.unopened += len(report.failures)
            advance(report.jobs)
    summary.other_files = finder.other_files
    return summary
