"""What `--json` prints of disputes and what-ifs."""

from gravhund_cli.audit.dispute import Dispute
from gravhund_cli.audit.slips import Slip
from gravhund_cli.audit.what_if import WhatIf
from gravhund_cli.engine import play
from gravhund_cli.render.json_objects import Json, dogs_json, step_json


def what_if_json(what_if: WhatIf) -> Json:
    return {
        "rules": what_if.game.rules.name,
        "ending": what_if.ending,
        "first_difference": what_if.first_difference,
        "left_out": dict(what_if.left_out),
        "ahead": play.leaders(what_if.game.rules, what_if.game.dogs),
    }


def _slip_json(slip: Slip) -> Json:
    pips = {"pips": slip.mending.pips} if slip.mending and slip.mending.insert else {}
    return {"kind": slip.kind, "roll": slip.roll, "dog": slip.dog, **pips}


def dispute_json(dispute: Dispute) -> Json:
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
        "explanations": [_slip_json(slip) for slip in dispute.slips],
        "rolls_searched": dispute.rolls_searched,
        "questions_untried": list(dispute.questions_untried),
        "step": step_json(step) if step else None,
        "dogs": dogs_json(dispute.game.rules, dispute.position.dogs),
    }
