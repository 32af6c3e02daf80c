"""The objects that `--json` prints. A key, once released, stays."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from gravhund_cli.audit.verify import Demands, Verdict, verdict_on
from gravhund_cli.base.findings import Finding
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import CHANGES, Dogs, Effect
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.text.voice import Voice

if TYPE_CHECKING:  # a roll should not wait for these
    from gravhund_cli.audit.dispute import Dispute
    from gravhund_cli.audit.slips import Slip
    from gravhund_cli.audit.what_if import WhatIf
    from gravhund_cli.odds.chances import Odds
    from gravhund_cli.odds.simulate import Simulation
    from gravhund_cli.questions.answers import Answer
    from gravhund_cli.versions.outline import Comparison

Json = dict[str, Any]


def verdict_json(voice: Voice, verdict: Verdict) -> Json:
    """Returns what `verify` found in one log: its result, findings and rulings."""
    rulings = verdict.game.history.rulings if verdict.game else {}
    return {
        "file": verdict.file,
        "ok": verdict.ok,
        "sealed": verdict.sealed,
        "fingerprint": verdict.fingerprint,
        "status": verdict.status,
        "winner": verdict.winner,
        "places": verdict.places,
        **_who_and_when(verdict.game),
        "provisional": verdict.provisional,
        "decided": verdict.decided,
        "rolls": verdict.rolls,
        "findings": [_finding_json(voice, finding) for finding in verdict.findings],
        "rulings": {question: ruling.answer for question, ruling in rulings.items()},
    }


def _who_and_when(game: Game | None) -> Json:
    if game is None:
        return {"players": None, "date": None}
    return {
        "players": [{"name": name, "colour": colour} for colour, name in game.names.items()],
        "date": game.log.played_on,
    }


def status_json(voice: Voice, game: Game) -> Json:
    """Returns the verdict on a game, with whose turn it is and where the dogs are."""
    dogs = dogs_json(game.rules, game.dogs) if game.status else None
    return verdict_json(voice, verdict_on(game, Demands())) | {"turn": game.turn, "dogs": dogs}


def written_json(voice: Voice, game: Game, since: int = 0) -> Json:
    """Returns the status after a write, with the events and rolls from the `seq` `since` on."""
    return status_json(voice, game) | {
        "written": [event_to_json(event) for event in game.log.events[since:]],
        "steps": [step_json(step) for step in game.rolls if step.event.seq >= since],
    }


def _finding_json(voice: Voice, finding: Finding) -> Json:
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


def replay_json(game: Game | None) -> Json:
    """Returns a game's result and every roll. A damaged log has no result, and only the rolls
    before the damage."""
    whole = game if game and game.status else None
    return {
        "status": whole.status if whole else None,
        "winner": whole.winner if whole else None,
        "places": whole.places if whole else None,
        **_who_and_when(game),
        "provisional": whole.provisional if whole else False,
        "decided": whole.is_decided if whole else False,
        "turn": whole.turn if whole else None,
        "rolls": len(whole.rolls) if whole else None,
        "dogs": dogs_json(whole.rules, whole.dogs) if whole else None,
        "steps": [step_json(step) for step in game.rolls] if game else [],
    }


def step_json(step: Step) -> Json:
    """Returns a roll, its effects, the reasons why nothing more happened, and the dogs after it."""
    return {
        "roll": step.roll,
        "player": step.rolled.player,
        "pips": step.rolled.pips,
        "effects": [_effect_json(e) for e in step.effects if e.kind in CHANGES],
        "reasons": [_effect_json(e) for e in step.effects if e.kind not in CHANGES],
        "dogs": dogs_json(step.rules, step.after.dogs),
    }


@lru_cache(4096)  # long chains repeat their links, which then share one object
def _effect_json(effect: Effect) -> Json:
    """Returns an effect, with the `name` of any own rule that did it."""
    return {
        "kind": effect.kind,
        "dog": effect.dog,
        "rule": effect.rule,
        "decided_by": list(effect.decided_by),
        **({"name": effect.name} if effect.name else {}),
    }


def dogs_json(rules: Rules, dogs: Dogs) -> Json:
    """Returns each dog's front field, hind field and body pieces, by colour."""
    return {
        colour: {"front": dog.front, "hind": play.hind(rules, dog), "pieces": dog.pieces}
        for colour, dog in dogs.items()
    }


def what_if_json(what_if: WhatIf, odds: Odds | None) -> Json:
    """Returns how a what-if ended. `odds` are those from there on, if it has no winner."""
    return {
        "rules": what_if.game.rules.name,
        "ending": what_if.ending,
        "first_difference": what_if.first_difference,
        "left_out": dict(what_if.left_out),
        "ahead": play.leaders(what_if.game.rules, what_if.game.dogs),
        "other_board": what_if.is_on_another_board,
        "chances": odds.now if odds else None,
        "margin": odds.margin if odds and odds.now else None,
    }


def _slip_json(slip: Slip, likelihood: float) -> Json:
    pips = {"pips": slip.pips} if slip.pips else {}
    return {"kind": slip.kind, "roll": slip.roll, "dog": slip.dog, **pips, "likelihood": likelihood}


def dispute_json(dispute: Dispute) -> Json:
    step = dispute.step
    likelihoods = dispute.suspects.likelihoods if dispute.suspects else {}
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
        "explanations": [_slip_json(*weighed) for weighed in likelihoods.items()],
        "rolls_searched": dispute.rolls_searched,
        "questions_untried": list(dispute.questions_untried),
        "step": step_json(step) if step else None,
        "dogs": dogs_json(dispute.game.rules, dispute.position.dogs),
    }


def answer_json(voice: Voice, answer: Answer) -> Json:
    return {
        "topic": answer.topic,
        "player": answer.player,
        "message": voice.tell(answer.message),
        "suggestions": list(map(voice.tell, answer.suggestions)),
    }


def odds_json(game: Game, odds: Odds) -> Json:
    luck = None
    if odds.luck is not None:
        luck = {colour: round(share, 9) for colour, share in odds.luck.items()}
    return {
        "playouts": odds.playouts,
        "margin": odds.margin,
        "unfinished": odds.unfinished,
        "chances": list(odds.chances) or None,
        "now": odds.now,
        "luck": luck,
        "turning_point": game.rolls[odds.turning_point - 1].roll if odds.turning_point else None,
        "unknown_fields": odds.unknown_fields,
    }


def simulation_json(run: Simulation) -> Json:
    return {
        "rules": run.rules.name,
        "players": run.players,
        "head_starts": run.head_starts,
        "start_pieces": run.start_pieces,
        "games": run.games,
        "unfinished": run.unfinished,
        "mean_rolls": run.mean_rolls,
        "wins": run.wins,
        "margin": run.margin,
        "mean_rolls_margin": run.rolls_margin,
    }


def diff_json(one: Game, other: Game, found: Comparison) -> Json:
    """Returns how two logs are related, and what each has where they part."""

    def side(game: Game) -> Json:
        has_it = found.first_roll is not None and found.first_roll < game.next_roll
        roll = game.standing_roll(found.first_roll or 0) if has_it else None
        return {
            "file": game.log.file,
            "ok": game.ok,
            "fingerprint": game.log.fingerprint,
            "status": game.status,
            "winner": game.winner,
            **_who_and_when(game),
            "rolls": len(game.rolls),
            "roll": {"player": roll.player, "pips": roll.pips} if roll else None,
        }

    return {
        "relation": found.relation,
        "first_roll": found.first_roll,
        "shared_events": found.shared_events,
        "certain": found.is_certain,
        "a": side(one),
        "b": side(other),
    }
