"""`report`: a game as one HTML page."""

import os

import click

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.files import read_file, replace_file
from gravhund_cli.cli.command import FILE, command, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reading import looks_like_log, read_log
from gravhund_cli.odds.chances import odds
from gravhund_cli.render.page.page import damage_page, game_page

_ENOUGH_TO_TELL = 64 * 1024


@command("report", "report spil.jsonl -o spil.html")
@log_argument
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE", help="The page to write.")
def report(console: Console, log: str, output: str) -> None:
    """The page holds all that it needs, and works offline. It may replace an earlier page, but
    never a log."""
    read = read_log(log)
    _check_replaceable(output, log)
    if read.damage and not read.events:
        page, findings = damage_page(console.voice, read), [read.damage]
    else:
        game = console.attend_to(replay_what_is_left(read))
        page = game_page(console.voice, game, odds(game) if game.status else None)
        findings = [] if game.ok else list(game.findings)
    if output == "-":
        console.binary(page.encode())
    else:
        replace_file(output, page.encode())
        console.say("page.written", file=output)
    console.findings(findings)


def _check_replaceable(output: str, log: str) -> None:
    if output.lower().endswith(".jsonl"):
        raise Refusal("page.not_over_a_log", file=output)
    if output == "-" or not os.path.exists(output):
        return
    if not os.path.isfile(output):
        raise Refusal("page.not_over_other_files", file=output)
    start = read_file(output, _ENOUGH_TO_TELL)
    if looks_like_log(start) or (os.path.exists(log) and os.path.samefile(output, log)):
        raise Refusal("page.not_over_a_log", file=output)
    is_page = output.lower().endswith((".html", ".htm")) or start.lower().startswith(
        b"<!doctype html"
    )
    if start and not is_page:
        raise Refusal("page.not_over_other_files", file=output)
