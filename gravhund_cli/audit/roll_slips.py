"""Looks for the one roll, forgotten or written twice, that leads to exactly what is claimed."""

from collections.abc import Iterator

from gravhund_cli.audit.claims import Claim
from gravhund_cli.audit.slips import Slip, SlipKind
from gravhund_cli.base import intents
from gravhund_cli.game.game import Game
from gravhund_cli.game.rewriting import Rewrite, Script, with_roll_inserted, with_roll_removed
from gravhund_cli.log.damage import MAX_EVENTS
from gravhund_cli.log.events import Rolled

BUDGET = 60_000
"""Events to replay in all. A long log is searched less far back."""
_A_CHAIN = 8
"""So many effects cost about as much as one more event."""


def rolls_searched(game: Game) -> int:
    one_replay = game.history.next_seq + sum(len(step.effects) // _A_CHAIN for step in game.steps)
    return BUDGET // ((len(game.rules.faces) + 1) * one_replay) or int(one_replay <= MAX_EVENTS)


def find_roll_slips(game: Game, last_seq: int, claim: Claim) -> list[Slip]:
    """The latest first, and only those that fit best with all else that the table has seen. The
    claim is about the position after the event `last_seq`."""
    found = []
    for mending, script in _candidates(game, last_seq):
        rewrite = Rewrite(game, script, deal=True)
        if claim.holds_in(rewrite.state_after(last_seq)) and not any(rewrite.losses()):
            doubts = sum(f.is_error and f.code != "wrong_winner" for f in rewrite.game.findings)
            source = rewrite.game if mending.insert else game
            if step := source.played_rolls.get(mending.roll):
                kind: SlipKind = "forgotten_roll" if mending.insert else "doubled_roll"
                found.append(
                    (doubts, Slip(kind, mending.roll, step.rolled.player, mending=mending))
                )
    fewest = min((doubts for doubts, _ in found), default=0)
    return [slip for doubts, slip in found if doubts == fewest]


def _candidates(game: Game, last_seq: int) -> Iterator[tuple[intents.Correct, Script]]:
    rolls = [e for e in game.history.standing if isinstance(e, Rolled) and e.seq <= last_seq]
    is_now = last_seq >= game.history.next_seq
    for number in range(len(rolls) + is_now, 0, -1)[: rolls_searched(game)]:
        earlier = rolls[number - 2].pips if number > 1 else None
        if number <= len(rolls) and rolls[number - 1].pips == earlier:
            yield intents.Correct(number, None, remove=True), with_roll_removed(game, number)
        for pips in game.rules.faces:
            forgotten = with_roll_inserted(game, number, Rolled(player="", pips=pips))
            yield intents.Correct(number, pips, insert=True), forgotten
