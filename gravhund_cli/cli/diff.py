"""`diff`: whether two logs hold the same game, and where they part."""

import click

from gravhund_cli.cli.common import FILE, command, json_option
from gravhund_cli.cli.console import Console
from gravhund_cli.game.replay import read_game
from gravhund_cli.render.json import diff_json
from gravhund_cli.text.diff import diff_lines
from gravhund_cli.versions.outline import Outline, compare


@command("diff", "diff spil.jsonl 'spil (konflikt).jsonl'")
@click.argument("one", metavar="A", type=FILE)
@click.argument("other", metavar="B", type=FILE)
@json_option
def diff(console: Console, one: str, other: str, as_json: bool) -> None:
    """They are the same, one is the beginning of the other, they have diverged, or they are
    unrelated. It exits 0 if they are the same, and else 1."""
    games = read_game(one), read_game(other)
    found = compare(*map(Outline.of, games))
    if as_json:
        console.json(diff_json(*games, found))
    else:
        console.prose(diff_lines(console.voice, *games, found))
    console.exit_code = 0 if found.relation == "same" else 1
