"""How a what-if ended, and how it differs from the real game."""

from collections.abc import Iterator

from gravhund_cli.audit.what_if import WhatIf
from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play
from gravhund_cli.text.events import result
from gravhund_cli.text.voice import Voice


def what_if_lines(voice: Voice, what_if: WhatIf) -> Iterator[str]:
    """Says how the what-if ended, how the real game did, and where the two part."""
    game = what_if.game
    landing = game.rolls[-1].unknown_landing if game.rolls else None
    yield voice.say(
        f"what_if.{what_if.ending}",
        winner=game.winner,
        turn=game.turn,
        rolls=next((step.roll for step in game.rolls if step.after.winner), len(game.rolls)),
        landing=landing,
    )
    if not game.winner:
        ahead = play.leaders(game.rules, game.dogs)
        to_go = max(play.fields_to_go(game.rules, game.dogs[ahead[0]]), 0)
        yield voice.say("what_if.ahead" if to_go else "what_if.home", players=ahead, to_go=to_go)
    yield voice.say("what_if.really", result=result(what_if.real))
    if what_if.left_out:
        left_out = [Message(f"events.count.{kind}", n=n) for kind, n in what_if.left_out.items()]
        yield voice.say("what_if.left_out", left_out=left_out)
    roll = what_if.first_difference
    yield voice.say("what_if.differs" if roll else "what_if.same", roll=roll)
    if roll and what_if.left_out.keys() & {"ruled", "adopted", "adjusted", "skipped", "landed"}:
        yield voice.say("what_if.not_only_the_rules")
    if what_if.rolls_not_on_the_die:
        yield voice.say("what_if.other_die", rolls=what_if.rolls_not_on_the_die)
