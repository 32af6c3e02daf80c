"""`mend`: the set-up as it should have been written down."""

from typing import Any

import click

from gravhund_cli.cli.command import command, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.cli.writing import anyway_option, reason_option, write_and_confirm
from gravhund_cli.recording.mending import Mend


@command(
    "mend",
    "mend spil.jsonl --rename Frejja=Freja",
    "mend spil.jsonl --colour Bo=gul --fields 18",
    writes=True,
)
@log_argument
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
def mend_(console: Console, log: str, **wanted: Any) -> None:
    """What the flags leave out stays as it is. If the turns then fall otherwise, the rolls go in
    order to those whose turns they really were. It says what changed."""
    if Mend(**wanted) == Mend(anyway=wanted["anyway"], reason=wanted["reason"]):
        raise click.UsageError("Give --rename, --colour or a set-up flag.")
    write_and_confirm(console, log, Mend(**wanted))
