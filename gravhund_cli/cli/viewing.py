"""The commands that show one game as it stands: `status`, `narrate` and `demo`."""

from dataclasses import replace
from typing import get_args

import click

from gravhund_cli.audit.verify import Demands, verdict_on, verify
from gravhund_cli.base.intents import Run
from gravhund_cli.base.resources import DEMO_GAME
from gravhund_cli.cli.command import command, json_option, log_argument, open_game, open_whole_game
from gravhund_cli.cli.console import Console
from gravhund_cli.game.boards import has_own_board
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reading import read_log
from gravhund_cli.render.board import draw_board
from gravhund_cli.render.json_objects import status_json, verdict_json
from gravhund_cli.render.prose import as_markdown, as_text
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import Style, brief_line, narration
from gravhund_cli.text.verdicts import verdict_lines


@command("status", "status spil.jsonl")
@log_argument
@json_option
def status(console: Console, log: str, as_json: bool) -> None:
    read = read_log(log)
    if as_json and not read.events:
        console.json(
            verdict_json(console.voice, verify(read, Demands())) | {"turn": None, "dogs": None}
        )
    game = console.attend_to(replay_what_is_left(read))
    if as_json:
        console.json(status_json(console.voice, game))
    else:
        _show(console, game)
    console.caveats(game)


def _show(console: Console, game: Game) -> None:
    console.board(game.rules, game.state, with_legend=True)
    console.gap()
    if game.rolls:
        console.prose([brief_line(console.voice, game, game.rolls[-1])])
    console.prose([console.voice.tell(result(game))])
    if not has_own_board(game.setup.rules):
        console.say("verdict.example_board")


@command(
    "narrate", "narrate spil.jsonl --style tale", "narrate spil.jsonl --style audit --markdown"
)
@log_argument
@click.option(
    "--style",
    type=click.Choice(get_args(Style), case_sensitive=False),
    default="story",
    help="tale is for bedtime, story tells every roll, brief is a line a roll, audit cites the "
    "rules and shows all that was undone or corrected.",
)
@click.option("--markdown", is_flag=True, help="Print Markdown.")
def narrate(console: Console, log: str, style: Style, markdown: bool) -> None:
    game = open_game(console, log)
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
