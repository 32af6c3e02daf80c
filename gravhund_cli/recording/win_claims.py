"""What `end` writes, and how every other write keeps the log's `game_ended` in step with the
result."""

from gravhund_cli.base import intents
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.log.events import Event, GameEnded, Voided


def claims_to_follow(before: Game, after: Game) -> list[Event]:
    """Returns what must follow a write: undos of the claims that it made false, and a claim if it
    finished the game."""
    were_true, are_true = _true_claims(before), _true_claims(after)
    is_due = _needs_a_claim(before, after)
    false = (claim for claim in _standing_claims(after) if claim.seq not in are_true)
    undos = [Voided(target=claim.seq) for claim in false if is_due or claim.seq in were_true]
    claims = [GameEnded(winner=after.winner)] if is_due else []
    return [*reversed(undos), *claims]


def _needs_a_claim(before: Game, after: Game) -> bool:
    if after.status == "finished":
        return not closing_claims(after) and _result(before) != _result(after)
    was_stopped = before.winner and before.ending and isinstance(before.ending.event, GameEnded)
    return bool(was_stopped and after.winner not in (None, before.winner))


def _result(game: Game) -> tuple[object, ...]:
    return game.winner, game.ending and game.ending.event.seq


def claim_winner(game: Game, wanted: intents.End) -> list[Event]:
    """Returns the claim that `end` writes, after undos of those that it replaces.

    With no winner named, the table gives the game up, or stops playing on. Only true claims from
    before playing on stay.
    """
    stopping = game.winner if game.turn else None
    winner = stopping if wanted.winner is None else player_colour(wanted.winner, game.names)
    closing = closing_claims(game)
    earlier = _true_claims(game) - {claim.seq for claim in closing}
    replaced = [claim for claim in _standing_claims(game) if claim.seq not in earlier]
    if len(replaced) == 1 and replaced == closing and winner == game.winner:
        return []
    return [*(Voided(target=claim.seq) for claim in reversed(replaced)), GameEnded(winner=winner)]


def closing_claims(game: Game) -> list[GameEnded]:
    """Returns the true claims since the game last ended."""
    if game.ending is None:
        return []
    since = (step.event for step in game.steps if step.event.seq >= game.ending.event.seq)
    return [event for event in since if isinstance(event, GameEnded)]


def _standing_claims(game: Game) -> list[GameEnded]:
    return [event for event in game.history.standing if isinstance(event, GameEnded)]


def _true_claims(game: Game) -> set[int]:
    return {step.event.seq for step in game.steps if isinstance(step.event, GameEnded)}
