"""`replay`: the board roll by roll, as JSON or CSV, or under other rules."""

import click

from gravhund_cli.audit.what_if import what_if
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.cli.common import command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import load_as_learned
from gravhund_cli.game.replay import replay, replay_what_is_left
from gravhund_cli.log.events import Adopted, Left, Skipped
from gravhund_cli.log.reader import read_log
from gravhund_cli.render.csv import as_csv
from gravhund_cli.render.json import replay_json, what_if_json
from gravhund_cli.render.terminal_board import draw_board, position_lines
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.what_if import what_if_lines


@command("replay", "replay spil.jsonl --to 12", "replay spil.jsonl --rules hurtig")
@log_argument
@click.option("--to", type=int, metavar="ROLL", help="Stop after that roll.")
@click.option("--rules", metavar="RULES", help="What if: the same dice under these rules.")
@json_option
@click.option("--csv", "as_sheet", is_flag=True, help="Print a row a turn, for a spreadsheet.")
def replay_(
    console: Console, log: str, to: int | None, rules: str | None, as_json: bool, as_sheet: bool
) -> None:
    """In a what-if each player keeps their own rolls. If those run out, it names no winner."""
    if as_json and as_sheet:
        raise WrongUsage("arguments.only_one_of", flags=["--json", "--csv"])
    read = read_log(log)
    if read.damage and as_json and (rules or not read.events):
        console.json(replay_json(None))
    real = console.attend_to(replay(read) if rules else replay_what_is_left(read))
    other = None if rules is None else what_if(real, load_as_learned(rules))
    whole = other.game if other else real
    game = whole if to is None else whole.until(to)
    if as_json:
        console.json(replay_json(game) | ({"what_if": what_if_json(other)} if other else {}))
    elif as_sheet:
        console.binary(as_csv(console.voice, game))
    else:
        if other:
            console.say("what_if.heading", name=other.game.rules.name)
        _show(console, game)
        if len(game.rolls) < len(whole.rolls):
            console.say("board.stopped", roll=game.latest_roll, rolls=whole.latest_roll)
        elif not other:
            console.prose([console.voice.tell(result(whole))])
    if other:
        tell = console.aside if as_json or as_sheet else console.prose
        tell(["", *what_if_lines(console.voice, other)])
    console.caveats(real)


def _show(console: Console, game: Game) -> None:
    voice = console.voice.about(game.log.file, game)
    console.say("board.start")
    console.board(game.setup.rules, game.start, with_legend=True)
    for step in game.steps:
        if step.event.traits.is_told:
            console.prose(["", brief_line(voice, game, step)])
        if step.event.traits.is_play and not isinstance(step.event, Skipped | Left | Adopted):
            console.verbatim(draw_board(voice, step.rules, step.after, console.paint))
    console.gap()
    if game.rolls:
        console.prose(position_lines(voice, game.rules, game.state))
