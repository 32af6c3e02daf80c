"""`narrate` and `demo`: a game in words."""

from dataclasses import replace
from typing import get_args

import click

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.files import DEMO_GAME
from gravhund_cli.base.remedies import Run
from gravhund_cli.cli.common import (
    command,
    log_or_latest,
    open_game,
    open_whole_game,
    optional_log_argument,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.render.markdown import as_markdown, as_text
from gravhund_cli.render.terminal_board import draw_board
from gravhund_cli.text.narration import Style, narration
from gravhund_cli.text.verdicts import verdict_lines


@command(
    "narrate", "narrate spil.jsonl --style tale", "narrate spil.jsonl --style audit --markdown"
)
@optional_log_argument
@click.option(
    "--style",
    type=click.Choice(get_args(Style), case_sensitive=False),
    default="story",
    help="tale is for bedtime, story tells every roll, brief is a line a roll, audit cites the "
    "rules and shows all that was undone or corrected.",
)
@click.option("--markdown", is_flag=True, help="Print Markdown.")
def narrate(console: Console, log: str | None, style: Style, markdown: bool) -> None:
    """With no LOG it takes the folder's latest game that has a roll."""
    game = open_game(console, log_or_latest(console, log, with_rolls=True))
    passages = narration(console.voice, game, style)
    if markdown:
        console.verbatim(as_markdown(passages))
    else:
        console.prose(as_text(passages))
    console.caveats(game)


@command("demo", "demo")
def demo(console: Console) -> None:
    """It needs no file, and writes none."""
    game = open_whole_game(console, str(DEMO_GAME))
    console.say("narration.demo")
    console.gap()
    console.prose(as_text(narration(console.voice, game, "tale")))
    console.gap()
    console.verbatim(draw_board(console.voice, game.rules, game.state, console.paint))
    console.gap()
    verdict = replace(verdict_on(game, Demands(finished=True)), file=DEMO_GAME.name)
    console.prose(verdict_lines(console.voice, verdict))
    console.say(
        "narration.try_it", log=console.voice.say("intents.file.game"), record=Run("record")
    )
    console.exit_code = 0 if verdict.ok else 1
