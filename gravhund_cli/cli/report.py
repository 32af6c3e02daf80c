"""`report`: a game as one HTML page."""

import click

from gravhund_cli.cli.common import (
    FILE,
    check_page_name,
    command,
    log_or_latest,
    optional_log_argument,
    save_page,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.odds.chances import odds
from gravhund_cli.render.html.replay_page import damage_page, game_page


@command("report", "report spil.jsonl -o spil.html")
@optional_log_argument
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE", help="The page to write.")
def report(console: Console, log: str | None, output: str) -> None:
    """The page holds all that it needs, and works offline. It replaces no file but an earlier
    replay. With no LOG it takes the folder's latest game that has a roll."""
    log = log_or_latest(console, log, with_rolls=True)
    read = read_log(log)
    check_page_name(output, "replay", log)
    if read.damage and not read.events:
        page, findings = damage_page(console.voice, read), [read.damage]
    else:
        game = console.attend_to(replay_what_is_left(read))
        page = game_page(console.voice, game, odds(game) if game.status else None)
        findings = [] if game.ok else list(game.findings)
    save_page(console, output, page)
    console.findings(findings)
