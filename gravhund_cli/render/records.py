"""The objects that `--json` prints. A key, once released, stays."""

import json
from typing import Any

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.audit.verify import Verdict
from gravhund_cli.audit.what_if import WhatIf
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import CHANGES, Dogs, Effect
from gravhund_cli.findings import Finding
from gravhund_cli.game.record import Game, Step
from gravhund_cli.text.events import leaders
from gravhund_cli.text.voice import Voice
from gravhund_cli.words import printable

Json = dict[str, Any]


def json_line(record: Json, *, ascii_only: bool = False) -> str:
    return printable(json.dumps(record, ensure_ascii=ascii_only))


def verdict_record(voice: Voice, verdict: Verdict) -> Json:
    rulings = verdict.game.history.rulings if verdict.game else {}
    return {
        "file": verdict.file,
        "ok": verdict.ok,
        "sealed": verdict.sealed,
        "fingerprint": verdict.fingerprint,
        "status": verdict.status,
        "winner": verdict.winner,
        "provisional": verdict.provisional,
        "rolls": verdict.rolls,
        "findings": [_finding_record(voice, finding) for finding in verdict.findings],
        "rulings": {question: ruling.answer for question, ruling in rulings.items()},
    }


def _finding_record(voice: Voice, finding: Finding) -> Json:
    message = voice.cause(finding)
    if finding.sheet_row:
        message = f"{voice.place(finding)}: {message}"
    return {
        "code": finding.code,
        "severity": finding.severity,
        "line": finding.line,
        "roll": finding.roll,
        "rule": finding.rule,
        "message": message,
    }


def replay_record(game: Game | None) -> Json:
    """Of a damaged log, only the steps before the damage are given."""
    whole = game if game and game.status else None
    return {
        "status": whole and whole.status,
        "winner": whole and whole.winner,
        "provisional": bool(whole and whole.provisional),
        "turn": whole and whole.turn,
        "rolls": whole and len(whole.rolls),
        "dogs": whole and dogs_record(whole.rules, whole.dogs),
        "steps": [step_record(step) for step in game.rolls] if game else [],
    }


def step_record(step: Step) -> Json:
    return {
        "roll": step.roll,
        "player": step.rolled.player,
        "pips": step.rolled.pips,
        "effects": [_effect_record(e) for e in step.effects if e.kind in CHANGES],
        "reasons": [_effect_record(e) for e in step.effects if e.kind not in CHANGES],
        "dogs": dogs_record(step.rules, step.after.dogs),
    }


def _effect_record(effect: Effect) -> Json:
    return {
        "kind": effect.kind,
        "dog": effect.dog,
        "rule": effect.rule,
        "decided_by": list(effect.decided_by),
    }


def dogs_record(rules: Rules, dogs: Dogs) -> Json:
    return {
        colour: {"front": dog.front, "hind": play.hind(rules, dog), "pieces": dog.pieces}
        for colour, dog in dogs.items()
    }


def what_if_record(what_if: WhatIf) -> Json:
    return {
        "rules": what_if.game.rules.name,
        "ending": what_if.ending,
        "first_difference": what_if.first_difference,
        "left_out": dict(what_if.left_out),
        "ahead": leaders(what_if.game.rules, what_if.game.state),
    }


def dispute_record(dispute: Dispute) -> Json:
    step = dispute.step
    return {
        "roll": step.roll if step else None,
        "verdict": dispute.verdict,
        "questions": [
            {
                "question": r.question,
                "answer": r.answer,
                "first_roll": r.first_roll,
                "winner": r.winner,
            }
            for r in dispute.readings
        ],
        "explanations": [{"kind": s.kind, "roll": s.roll, "dog": s.dog} for s in dispute.slips],
        "step": step_record(step) if step else None,
        "dogs": dogs_record(dispute.game.rules, dispute.position.dogs),
    }
