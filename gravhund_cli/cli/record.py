"""`record`: table mode."""

import os
from dataclasses import replace

from gravhund_cli.cli.command import command, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import setup_options
from gravhund_cli.cli.table.dialogue import Dialogue, Leave
from gravhund_cli.cli.table.questions import ask_for_header
from gravhund_cli.cli.table.session import Session
from gravhund_cli.cli.table.table import Table
from gravhund_cli.errors import Refusal
from gravhund_cli.recording.setup import Setup
from gravhund_cli.recording.writing import check_creatable, create, open_for_writing
from gravhund_cli.text.written import introduction, lapsed_rulings


@command("record", "record spil.jsonl", "record spil2.jsonl --like spil.jsonl", writes=True)
@log_argument
@setup_options
def record(console: Console, log: str, setup: Setup) -> None:
    """It creates the log, asking for what the flags leave out, or resumes it. Type ? at the
    prompt for help. Ctrl-C leaves, and the same command resumes."""
    dialogue = Dialogue(console)
    is_resumed = os.path.lexists(log)
    if is_resumed:
        game = console.attend_to(open_for_writing(log))
        if setup != Setup():
            console.warn("table.flags_ignored")
        console.say("table.resumed")
    else:
        check_creatable(log)
        try:
            header = ask_for_header(dialogue, setup)
        except Leave:
            raise Refusal("table.left_in_setup") from None
        game = console.attend_to(create(log, [header]))
        console.gap()
        console.say("written.created")
    console.prose(introduction(console.voice, game))
    console.aside(lapsed_rulings(console.voice, None if is_resumed else setup.earlier, game))
    console.voice = replace(console.voice, at_table=True)
    table = Table(dialogue, game)
    Session(table).run()
    console.exit_code = 0 if table.game.ok else 1
