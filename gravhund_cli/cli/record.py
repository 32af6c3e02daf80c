"""`record`: record a game in the terminal, by question and answer."""

from dataclasses import replace

import click

from gravhund_cli.base.ctrl_c import ctrl_c_held
from gravhund_cli.cli.asking import read_answer
from gravhund_cli.cli.common import FILE, command, json_option
from gravhund_cli.cli.console import Console, Keyboard
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.write import Written
from gravhund_cli.render.json import status_json
from gravhund_cli.render.terminal_board import draw_board
from gravhund_cli.table.dialogue import Lanes, Opened, Position, Shown
from gravhund_cli.table.requests import Begin
from gravhund_cli.table.table import Table
from gravhund_cli.text.confirmations import introduction, lapsed_rulings
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.table_mode import in_words


@command(
    "record", "record", "record spil.jsonl", "record spil2.jsonl --like spil.jsonl", writes=True
)
@click.argument("log", type=FILE, required=False)
@setup_options
@json_option
def record(console: Console, log: str | None, setup: SetupAnswers, as_json: bool) -> None:
    """It creates the log, asking for what the flags leave out, or resumes it. With no LOG it
    offers an unfinished game in the folder, or the latest game's players, board and rules, and
    names a new log by the date. Type ? at the prompt for help. Ctrl-C leaves."""
    table = Table(Store())
    console.voice = replace(console.voice, remedies="typed", codes=False)
    with console.talking_aside(as_json):
        _play(console, table, Begin(log, setup))
    if as_json and table.game:
        console.json(
            status_json(replace(console.voice, remedies="commands", codes=True), table.game)
        )
    console.exit_code = 0 if table.game and table.game.ok else 1


def _play(console: Console, table: Table, begin: Begin) -> None:
    keyboard = Keyboard(console)
    _show(console, table.do(begin))
    while not table.has_left:
        try:
            typed = _next_line(console, keyboard, table)
            with ctrl_c_held():  # so that what is written is also confirmed
                _show(console, table.leave() if typed is None else table.hear(typed))
        except KeyboardInterrupt:
            _show(console, [] if table.has_left else table.leave())


def _next_line(console: Console, keyboard: Keyboard, table: Table) -> str | None:
    """Returns the next answer, or the default for an empty one, or None if the user has left."""
    if table.question:
        return read_answer(console, keyboard, table.question)
    return keyboard.read(console.voice.tell(table.prompt))


def _show(console: Console, items: list[Shown]) -> None:
    for item in items:
        match item:
            case Opened():
                _introduce(console, item)
            case Position(game, in_full):
                console.attend_to(game)
                console.gap()
                console.board(game.rules, game.state, with_legend=in_full)
                console.gap()
                if in_full and game.rolls:  # after a crash it may not be the one last confirmed
                    console.say(
                        "table.latest", said=brief_line(console.voice, game, game.rolls[-1])
                    )
            case Lanes(game):
                console.verbatim(draw_board(console.voice, game.rules, game.state, console.paint))
            case Written():
                console.attend_to(item.after)
                console.prose(in_words(console.voice, item))
            case _:
                console.prose(in_words(console.voice, item))


def _introduce(console: Console, opened: Opened) -> None:
    game = console.attend_to(opened.game)
    if opened.is_new:
        console.gap()
    if opened.flags_unused:
        console.warn("table.flags_ignored")
    console.say("written.created" if opened.is_new else "table.resumed")
    is_under_way = bool(game.rolls and game.turn)
    console.prose(introduction(console.voice, game, is_under_way=is_under_way))
    console.aside(lapsed_rulings(console.voice, opened.earlier, game))
