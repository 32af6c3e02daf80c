"""Asks how the table wants to stop: for a pause, with the leader as the winner, or for good."""

from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine.table_rules import racing_leaders
from gravhund_cli.recording.claims import End
from gravhund_cli.table.dialogue import Dialogue
from gravhund_cli.table.requests import Pause, Stop


def stop(dialogue: Dialogue, wanted: Stop) -> Intent | None:
    """Offers the ways to stop that the game allows, and carries out the one that is chosen."""
    game = dialogue.game
    pause = Pause() if wanted.can_leave else None
    if not game.turn:
        return pause
    leaders = racing_leaders(game.rules, game.state)
    ways: dict[str, Intent | None] = {"pause": pause}
    if not game.places:
        ways["leader" if len(leaders) == 1 else "leaders"] = End(leader=True)
    ways["finish" if game.winner else "give_up"] = End()
    facts = {"player": leaders[0], "winner": game.winner}
    choices = [(Message(f"decisions.stop.{key}", **facts), way) for key, way in ways.items()]
    chosen = dialogue.choose(Message("decisions.stop.question"), choices)
    if chosen is None:
        dialogue.show(Message("decisions.stop.paused"))
    if chosen == End(leader=True):
        winner = dialogue.player(Message("decisions.stop.tie", leaders=leaders), leaders)
        return End(leader=True, winner=winner)
    return chosen
