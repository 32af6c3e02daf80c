"""`mend`: the set-up as it should have been written down."""

from typing import Any

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Intent
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.cli.writing import adding, anyway_option, reason_option
from gravhund_cli.recording.mending import Mend


@adding(
    "mend", "mend spil.jsonl --rename Frejja=Freja", "mend spil.jsonl --colour Bo=gul --fields 18"
)
@click.option("--rename", "renames", multiple=True, metavar="OLD=NEW", help="A misspelt name.")
@click.option(
    "--colour",
    "recolourings",
    multiple=True,
    metavar="PLAYER=COLOUR",
    help="A player's real colour.",
)
@setup_options
@anyway_option
@reason_option
def mend_(**wanted: Any) -> Intent:
    """What the flags leave out stays as it is. If the turns then fall otherwise, the rolls go in
    order to those whose turns they really were. It says what changed."""
    if Mend(**wanted) == Mend(anyway=wanted["anyway"], reason=wanted["reason"]):
        raise WrongUsage("arguments.nothing_to_mend")
    return Mend(**wanted)
