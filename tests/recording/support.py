"""Starts the game in `g.jsonl`, and reads how it stands."""

from pathlib import Path

import gravhund_cli
from tests.support import logs
from tests.support.logs import header, rules
from tests.support.running import gravhund, ok

R, B, G, Y = logs.COLOURS


def start(track, *events, seats=(R, B), **changes):
    logs.write_log(header(rules(track, **changes), seats), *events)


def follow(result, which=-1):
    """Types the command that the program printed."""
    assert gravhund(*result.commands()[which]).code == 0


def outcome():
    game = ok("replay g.jsonl --json").json
    return game["status"], game["winner"], game["places"], game["turn"]


def rolls():
    game = gravhund_cli.replay("g.jsonl")
    return [(game.names[s.event.player], s.event.pips, s.event.paw) for s in game.rolls]


def appended(command):
    """Runs it, and holds that it only adds to the log."""
    before = Path("g.jsonl").read_bytes()
    result = ok(command)
    assert Path("g.jsonl").read_bytes().startswith(before)
    return result.out
