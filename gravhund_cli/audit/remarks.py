"""Sorts what a verdict found into ordinary play, changed history, and what needs attention."""

from collections import Counter
from dataclasses import dataclass, field

from gravhund_cli.audit.verify import Verdict
from gravhund_cli.base.findings import Finding
from gravhund_cli.game.acts import UNDO
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.revisions import Change, Changes

_ORDINARY = {
    "skipped": "skipped",
    "rules_changed": "adopted",
    "adjusted": "adjusted",
    "decided": "decided",
    "miscounted": "landed",
    "observation_mismatch": "put_back",
}
"""The warnings that any family game may have, each with what it is counted as."""
_HISTORY = ("revised", "rewound", "left", "joined")


@dataclass
class Remarks:
    """What to say of a game beside its result."""

    findings: list[Finding] = field(default_factory=list)
    """The errors and warnings that somebody should look into."""
    decisive: list[Finding] = field(default_factory=list)
    """The adjustments and miscounts that brought a dog home."""
    changes: list[Change] = field(default_factory=list)
    """The changes that were not taken back, and affected the result or the set-up."""
    comings_and_goings: list[Step] = field(default_factory=list)
    ordinary: Counter[str] = field(default_factory=Counter)
    """Counts of the harmless things, such as skipped turns and corrections, by kind."""
    is_strict: bool = False
    """Whether the game fails by its warnings alone."""

    def may_advise_on(self, finding: Finding) -> bool:
        """Whether to show a finding's advice. Not for a routine warning that fails `--strict`."""
        is_history = finding.code in _HISTORY or finding.variant == "revised"
        return not (self.is_strict and (is_history or finding.code in _ORDINARY))


def remarks_on(verdict: Verdict) -> Remarks:
    """Sorts a verdict's findings into `Remarks`. If warnings alone fail it, each one is listed."""
    game = verdict.game
    if game is None or not (verdict.findings or game.history.revisions):
        return Remarks(list(verdict.findings))
    remarks, changes = Remarks(), verdict.changes
    remarks.is_strict = not (verdict.ok or any(finding.is_error for finding in verdict.findings))
    steps = {game.log.line_of(step.event.seq): step for step in game.steps}
    for finding in verdict.findings:
        step = steps.get(finding.line)
        if finding.is_error or remarks.is_strict:
            remarks.findings.append(finding)
        elif is_told_otherwise(finding, step, game, changes):
            continue
        elif finding.variant == "revised":
            remarks.ordinary["left_out"] += 1
        elif step and finding.code in ("left", "joined"):
            remarks.comings_and_goings.append(step)
        elif finding.code not in _ORDINARY:
            remarks.findings.append(finding)
        elif finding.variant == "stopped":
            continue  # the result says so
        elif (
            step and not step.table_rule and len(step.after.race.home) > len(step.before.race.home)
        ):
            remarks.decisive.append(finding)
        else:
            remarks.ordinary[_ORDINARY[finding.code]] += 1
    _add_changes(remarks, game, changes)
    return remarks


def is_told_otherwise(finding: Finding, step: Step | None, game: Game, changes: Changes) -> bool:
    """Whether a warning only restates one of the changes, or a choice made before any roll."""
    if finding.code in ("revised", "rewound"):
        return finding.line >= game.log.line_of(changes.from_seq)
    return step is not None and step.roll == 0 and step.event.traits.changes_terms


def _add_changes(remarks: Remarks, game: Game, changes: Changes) -> None:
    flagged = {f.line for f in game.findings if f.code in ("revised", "rewound")}
    for change in changes.found:
        act = change.act
        if act.kind == UNDO:
            lines = (game.log.line_of(event.seq) for event in act.events)
            if change.undone_mend or flagged.isdisjoint(lines):
                continue
        elif change.is_before_play or act.kind == "game_ended" or changes.is_undone(change):
            continue
        if change.touched_the_result or act.kind == "setup_corrected":
            remarks.changes.append(change)
        elif act.kind != "ruled":  # every ruling is named anyway
            remarks.ordinary["voided" if act.kind == UNDO else "corrected"] += 1
