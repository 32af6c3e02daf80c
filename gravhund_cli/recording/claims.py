"""The `end` action, and the events that keep claims and board checks true after a write."""

from dataclasses import dataclass
from typing import Annotated

from gravhund_cli.base.errors import Refusal
from gravhund_cli.engine.table_rules import racing_leaders
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import SHEET_ROW, Decided, Event, GameEnded, Observed, Voided
from gravhund_cli.recording.action import Action, Asked, Offer


@dataclass(kw_only=True)
class End(Action):
    """Let the leader win, claim a winner, or give the game up.

    A winning roll ends the game by itself. With no flag, the game is given up, or those who play
    on after a win stop.
    """

    offer = Offer(
        "Record by commands",
        examples=("end spil.jsonl --leader", "end spil.jsonl --winner Alma"),
        phrases=("(?:vinder|winner):? {winner}|opgiv|give up|giveup",),
        menu=None,
    )

    winner: Annotated[str | None, Asked("player", "PLAYER", "Who the table says has won.")] = None
    leader: Annotated[
        bool, Asked("switch", help="Stop here, and the leader wins. In a tie, add --winner.")
    ] = False

    def plan(self, game: Game) -> list[Event]:
        """Returns the new claim, after undos of all others but true ones before playing on."""
        if self.leader:
            return _leader_wins(game, self.winner)
        stopping = game.winner if game.turn else None
        winner = stopping if self.winner is None else player_colour(self.winner, game.names)
        closing = closing_claims(game)
        earlier = _true_claims(game).keys() - {claim.seq for claim in closing}
        replaced = [claim for claim in _standing_claims(game) if claim.seq not in earlier]
        if len(replaced) == 1 and replaced == closing and winner == game.winner:
            return []
        return [
            *(Voided(target=claim.seq) for claim in reversed(replaced)),
            GameEnded(winner=winner),
        ]


def _leader_wins(game: Game, named: str | None) -> list[Event]:
    """Returns the decision that the leader wins, after undos of any winner named in vain."""
    leaders = racing_leaders(game.rules, game.state) if game.turn else [game.state.turn]
    if named is None and len(leaders) > 1 and not game.places:
        ways = [End(leader=True, winner=colour) for colour in leaders]
        raise Refusal("decisions.refused.tie", leaders=leaders, ways=ways)
    played = {step.event.seq for step in game.steps}
    in_vain = [
        Voided(target=event.seq)
        for event in reversed(game.history.standing)
        if isinstance(event, GameEnded | Decided) and event.winner and event.seq not in played
    ]
    return [*in_vain, Decided(winner=player_colour(named or leaders[0], game.names))]


def follow_ups(before: Game, after: Game, *, with_checks: bool = True) -> list[Event]:
    """Returns the events to add after a write that turned the game `before` into `after`.

    That is an undo of each claim and check of the board that it has made wrong, and a claim if it
    has finished the game.
    """
    undos: list[Event] = []
    while stale := _stale_claims(before, after) or (with_checks and _stale_checks(before, after)):
        more = [Voided(target=seq) for seq in sorted(stale, reverse=True)]
        undos += more
        after = with_events(after, more)  # a check that is gone no longer settles an earlier one
    if not _needs_a_claim(before, after):
        return undos
    true = _true_claims(after)
    false = (claim for claim in reversed(_standing_claims(after)) if claim.seq not in true)
    return [*undos, *(Voided(target=claim.seq) for claim in false), GameEnded(winner=after.winner)]


def claims_after_an_update(before: Game, after: Game) -> list[Event]:
    """Returns undos of automatic win claims that a re-import outdated, and any new claim due.

    A claim that the sheet or the table made stays, also if it is now wrong.
    """
    origin = after.history.first_written
    followed = {origin(seq) for seq, step in _true_claims(before).items() if step.before.is_over}
    stale = set(_stale_claims(before, after))
    undos: list[Event] = [
        Voided(target=claim.seq)
        for claim in reversed(_standing_claims(after))
        if claim.seq in stale and origin(claim.seq) in followed
        if SHEET_ROW not in (claim.meta or ())
    ]
    after = with_events(after, undos)
    is_unclaimed = after.status == "finished" and not (after.is_decided or closing_claims(after))
    return [*undos, GameEnded(winner=after.winner)] if is_unclaimed else undos


def _stale_claims(before: Game, after: Game) -> list[int]:
    """Returns the `seq` of each once-true claim that is now false, or now cuts play short."""
    were = {before.history.first_written(seq): step for seq, step in _true_claims(before).items()}
    are = _true_claims(after)
    stale = []
    for claim in _standing_claims(after):
        was, now = were.get(after.history.first_written(claim.seq)), are.get(claim.seq)
        if was and (now is None or (was.before.is_over and not now.before.is_over)):
            stale.append(claim.seq)
    return stale


def _stale_checks(before: Game, after: Game) -> list[int]:
    """Returns the `seq` of each earlier check of the board that the write made an error."""
    wrong = _wrong_checks(after)
    if not wrong:
        return []
    excused = {before.history.first_written(seq) for seq in _wrong_checks(before)}
    origins = {seq: after.history.first_written(seq) for seq in wrong}
    is_new = range(before.history.next_seq, after.history.next_seq)
    return [seq for seq, origin in origins.items() if not (origin in excused or origin in is_new)]


def _wrong_checks(game: Game) -> list[int]:
    lines = {finding.line for finding in game.findings if finding.is_error}
    checks = (event.seq for event in game.history.standing if isinstance(event, Observed))
    return [seq for seq in checks if game.log.line_of(seq) in lines] if lines else []


def _needs_a_claim(before: Game, after: Game) -> bool:
    if after.is_decided:
        return False
    if after.status == "finished":
        return not closing_claims(after) and _result(before) != _result(after)
    was_stopped = before.winner and before.ending and isinstance(before.ending.event, GameEnded)
    return bool(was_stopped and after.winner not in (None, before.winner))


def _result(game: Game) -> tuple[object, ...]:
    return game.winner, game.ending and game.ending.event.seq


def closing_claims(game: Game) -> list[GameEnded]:
    """Returns the true `GameEnded` events from the game's end on. Empty if it is not over."""
    if game.ending is None:
        return []
    since = (step.event for step in game.steps if step.event.seq >= game.ending.event.seq)
    return [event for event in since if isinstance(event, GameEnded)]


def _standing_claims(game: Game) -> list[GameEnded]:
    return [event for event in game.history.standing if isinstance(event, GameEnded)]


def _true_claims(game: Game) -> dict[int, Step]:
    return {step.event.seq: step for step in game.steps if isinstance(step.event, GameEnded)}
