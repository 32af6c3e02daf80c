"""`mend`, `undo` and `correct`: the commands that put a mistake in a log right."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.cli.actions import flag, write_and_confirm
from gravhund_cli.cli.common import FILE, command, json_option, log_argument
from gravhund_cli.cli.console import Console, can_ask
from gravhund_cli.cli.setup_options import (
    colour_option,
    date_option,
    finished_option,
    parse_pairs,
    setup_options,
)
from gravhund_cli.game.lookup import parse_pips
from gravhund_cli.recording.action import REASON
from gravhund_cli.recording.amendment import Paws
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.mend import Mend, UnknownColours
from gravhund_cli.recording.plan import DecisionsInDoubt, PawsInDoubt
from gravhund_cli.recording.rolls import LANDED, PAW

Wanted = TypeVar("Wanted", Mend, Correct)

paws_option = click.option(
    "--paws",
    type=click.Choice(get_args(Paws)),
    help="Where a dog now lands elsewhere, the paw print seen there follows it, or stays on the "
    "field that was named. Needed where the two give different boards.",
)
retake_option = click.option(
    "--retake",
    is_flag=True,
    help="Take a table rule's step again from the dog's new place, and let the new leader win a "
    "game that was stopped. A terminal asks.",
)
anyway_option = click.option(
    "--anyway",
    is_flag=True,
    help="Go on, though putting in or taking out a roll, or mending the set-up, leaves out a roll "
    "or a paw print.",
)


@command(
    "mend",
    "mend spil.jsonl --rename Frejja=Freja",
    "mend spil.jsonl --colour Bo=gul --fields 18",
    "mend klub --board vores.yaml --dry-run",
    writes=True,
)
@click.argument("log", type=FILE, nargs=-1, required=True)
@json_option
@click.option("--rename", "renames", multiple=True, metavar="OLD=NEW", help="A misspelt name.")
@colour_option
@setup_options
@date_option
@finished_option
@paws_option
@anyway_option
@retake_option
@flag("reason", REASON)
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
def mend_(console: Console, log: Sequence[str], as_json: bool, dry_run: bool, **flags: Any) -> None:
    """What the flags leave out stays as it is. If the turns then fall otherwise, the rolls go in
    order to those whose turns they really were. It says what changed.

    With a folder or several logs, a player is known by the whole name, and copies are left alone.
    In a folder, --board and --date are only for the games that have none of their own. On a
    terminal it then asks before it writes."""
    flags["renames"] = parse_pairs(flags["renames"], "--rename")
    flags["recolourings"] = parse_pairs(flags["recolourings"], "--colour")
    wanted = Mend(**flags)
    if wanted.is_empty:
        raise WrongUsage("arguments.nothing_to_mend")
    is_one = len(log) == 1 and not os.path.isdir(log[0])
    if is_one:
        console.voice = console.voice.about(log[0])
    if is_one and not dry_run:
        _mend_one(console, log[0], wanted, as_json)
        return
    from gravhund_cli.cli.mend_season import SeasonMend  # one log should not wait for it

    with console.talking_aside(as_json):
        mend = SeasonMend(console, wanted, as_json)
        if is_one:
            mend.try_one(log[0])
        else:
            mend.run(log, dry_run=dry_run)


def _mend_one(console: Console, log: str, wanted: Wanted, as_json: bool) -> None:
    """Writes a mend. What it needs to know first is asked on a terminal, and else refused."""
    if can_ask() and not wanted.retake:
        wanted = replace(wanted, retake=None)
    while True:
        try:
            return write_and_confirm(console, log, wanted, as_json)
        except (PawsInDoubt, UnknownColours, DecisionsInDoubt) as doubt:
            # Only a doubt waits for the questions to load.
            from gravhund_cli.cli.mend_questions import settled

            with console.talking_aside(as_json):
                wanted = settled(console, wanted, doubt)


@command("correct", "correct spil.jsonl 12 5", "correct spil.jsonl 4 5 --insert", writes=True)
@log_argument
@json_option
@click.argument("number", metavar="ROLL", type=int)
@click.argument("pips", type=parse_pips, required=False)
@flag("paw", PAW)
@flag("landed", LANDED)
@click.option("--insert", is_flag=True, help="A forgotten roll becomes number ROLL.")
@click.option("--remove", is_flag=True, help="Roll ROLL was written twice, and goes. Give no PIPS.")
@paws_option
@anyway_option
@retake_option
@flag("reason", REASON)
def correct(
    console: Console, log: str, as_json: bool, number: int, pips: int | None, **flags: Any
) -> None:
    """It shows what changed. If the dog really stood where it was recorded, --landed keeps it
    there. After --insert or --remove, later rolls go to the players whose turns they really were,
    with their paw prints. Changing a roll's pips needs no --anyway: a paw print that no longer fits
    is left out, and named."""
    describes_a_roll = any(value is not None for value in (pips, flags["paw"], flags["landed"]))
    if flags["remove"] and (flags["insert"] or describes_a_roll):
        raise WrongUsage("arguments.remove_alone")
    if pips is None and not flags["remove"]:
        raise WrongUsage("arguments.missing", name=Message("arguments.names.pips"))
    _mend_one(console, log, Correct(number, pips, **flags), as_json)
