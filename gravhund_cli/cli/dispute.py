"""`dispute`: who is right, by which rule, and how the disagreement came about."""

from collections.abc import Sequence

import click

from gravhund_cli.audit.claim import Claim, Seen, parse_dog
from gravhund_cli.audit.dispute import dispute
from gravhund_cli.cli.common import COUNT, command, json_option, log_argument, open_whole_game
from gravhund_cli.cli.console import Console
from gravhund_cli.render.json import dispute_json
from gravhund_cli.text import disputes


@command(
    "dispute",
    "dispute spil.jsonl --dog Alma=9:2 --dog Bo=7:3",
    "dispute spil.jsonl --winner Alma",
    "dispute spil.jsonl --roll 4",
)
@log_argument
@click.option("--roll", type=int, metavar="N", help="The roll in question. Default: the latest.")
@click.option("--pips", type=int, metavar="N", help="Try that roll with other pips.")
@click.option(
    "--dog",
    "dogs",
    multiple=True,
    metavar="PLAYER=FRONT:PIECES",
    help="The claim that a dog stands so. Give every dog to single the slip out.",
)
@click.option("--player", metavar="PLAYER", help="Whose dog the claim is about.")
@click.option("--front", type=COUNT, metavar="N", help="The field of the front paws.")
@click.option("--pieces", type=COUNT, metavar="N", help="The dog's body pieces.")
@click.option("--winner", metavar="PLAYER", help="The claim that this player has won.")
@click.option("--all", "in_full", is_flag=True, help="List every slip, step and open question.")
@json_option
def dispute_(
    console: Console,
    log: str,
    roll: int | None,
    pips: int | None,
    dogs: Sequence[str],
    player: str | None,
    front: int | None,
    pieces: int | None,
    winner: str | None,
    in_full: bool,
    as_json: bool,
) -> None:
    """A claim is upheld, rejected, or depends on an open question. If it is not upheld, this
    weighs the single slips that would explain it. It never writes."""
    game = open_whole_game(console, log)
    seen = [*map(parse_dog, dogs), (player, Seen(front, pieces))]
    found = dispute(game, roll, pips, Claim.of(game.names, seen, winner))
    if as_json:
        console.json(dispute_json(found))
    else:
        console.voice = console.voice.without_codes
        report = disputes.full_report if in_full else disputes.short_report
        console.prose(report(console.voice, found))
    console.caveats(game)
