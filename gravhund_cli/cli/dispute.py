"""`dispute`: who is right, by which rule, and how the disagreement came about."""

from typing import Any

import click

from gravhund_cli.audit.claim import Claim
from gravhund_cli.audit.dispute import dispute
from gravhund_cli.cli.common import (
    command,
    front_option,
    json_option,
    log_argument,
    open_whole_game,
    pieces_option,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.render.json import dispute_json
from gravhund_cli.text import disputes


@command("dispute", "dispute spil.jsonl --player Alma --front 9", "dispute spil.jsonl --roll 4")
@log_argument
@click.option("--roll", type=int, metavar="N", help="The roll in question. Default: the latest.")
@click.option("--pips", type=int, metavar="N", help="Try that roll with other pips.")
@click.option("--player", metavar="PLAYER", help="Whose dog the claim is about.")
@front_option
@pieces_option
@click.option("--winner", metavar="PLAYER", help="The claim that this player has won.")
@json_option
def dispute_(
    console: Console, log: str, roll: int | None, pips: int | None, as_json: bool, **said: Any
) -> None:
    """A claim is upheld, rejected, or depends on an open question. If it is not upheld, this
    looks for the one slip that would explain it. It never writes."""
    game = open_whole_game(console, log)
    found = dispute(game, roll, pips, Claim(**said).in_colours(game.names) or None)
    if as_json:
        console.json(dispute_json(found))
    else:
        voice = console.voice = console.voice.without_codes
        console.prose([*disputes.answer(voice, found), *disputes.likely_slips(voice, found), ""])
        if found.step:
            console.prose([*disputes.explain_roll(voice, found.game, found.step), ""])
        console.prose([*disputes.open_questions(voice, found), ""])
        console.prose(disputes.next_command(voice, found))
    console.caveats(game)
