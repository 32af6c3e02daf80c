"""`discard`: move a game that was not real to the folder's bin, or bring it back."""

import os
from collections.abc import Sequence

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.remedies import Run
from gravhund_cli.cli.common import FILE, command
from gravhund_cli.cli.console import Console
from gravhund_cli.log.reader import read_log
from gravhund_cli.text.uncounted_logs import first_few
from gravhund_cli.versions import bins


@command("discard", "discard klub/prøve.jsonl", "discard klub/prøve.jsonl --restore", writes=True)
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=FILE)
@click.option("--restore", is_flag=True, help="Bring it back, by the name that it had.")
@click.option(
    "--keep", type=FILE, metavar="LOG", help="The version of the game that stays, with its copies."
)
def discard(console: Console, logs: Sequence[str], restore: bool, keep: str | None) -> None:
    """Its identical and earlier copies go along. A game in the bin counts nowhere, teaches the
    folder nothing, and is not imported again. Nothing is deleted."""
    if restore:
        for game in {game.place: game for game in map(_in_the_bin, logs)}.values():
            console.say("bin.restored", files=bins.restore(game))
        return
    for log in (*logs, *filter(None, [keep])):
        read_log(log)  # a name that is wrong stops them all
    for log in filter(os.path.lexists, logs):  # one may have gone along with another
        moved = bins.discard(log, keeping=keep)
        console.say("bin.discarded", log=log, files=moved, restore=Run("discard", "--restore"))


def _in_the_bin(path: str) -> bins.Discarded:
    """Returns the game that was last discarded under that name, or raises."""
    games = bins.discarded_from([path if os.path.isdir(path) else os.path.dirname(path) or "."])
    for game in games:
        if os.path.abspath(path) in (os.path.abspath(bins.old_path(log)) for log in game.logs):
            return game
    if not games:
        raise WrongUsage("bin.is_empty")
    there = first_few([bins.old_path(game.logs[0]) for game in games])
    raise WrongUsage("bin.not_in_it", file=path, there=there)
