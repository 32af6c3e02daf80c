"""`replay`: the board roll by roll, as JSON or CSV, or under other rules."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from gravhund_cli.audit.what_if import OtherRules, WhatIf, what_if
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.clauses.rules import own_rules_in_force
from gravhund_cli.cli.common import board_option, command, json_option, log_argument, set_option
from gravhund_cli.cli.console import Console
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import load_as_learned
from gravhund_cli.game.replay import replay, replay_what_is_left
from gravhund_cli.log.events import Adopted, Left, Skipped
from gravhund_cli.log.reader import read_log
from gravhund_cli.render.csv import as_csv
from gravhund_cli.render.json import replay_json, what_if_json
from gravhund_cli.render.terminal_board import draw_board, position_lines
from gravhund_cli.rulesets.loader import parse_setting
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.what_if import what_if_lines

if TYPE_CHECKING:
    from gravhund_cli.odds.chances import Odds


@command(
    "replay",
    "replay spil.jsonl --to 12",
    "replay spil.jsonl --rules hurtig",
    "replay klub --set finish=exact",
)
@log_argument
@click.option("--to", type=int, metavar="ROLL", help="Stop after that roll.")
@click.option(
    "--rules",
    multiple=True,
    metavar="RULES",
    help="What if: the same dice under these rules. Several are combined.",
)
@set_option
@board_option
@json_option
@click.option("--csv", "as_sheet", is_flag=True, help="Print a row a turn, for a spreadsheet.")
def replay_(
    console: Console, log: str, to: int | None, as_json: bool, as_sheet: bool, **changes: Any
) -> None:
    """In a what-if each player keeps their own rolls. If those run out, it gives each player's
    chance from there. Without --rules, --set and --board change the game's own rules. With a folder
    as LOG, it says who would have won each game that counts."""
    if as_json and as_sheet:
        raise WrongUsage("arguments.only_one_of", flags=["--json", "--csv"])
    other = _other_rules(**changes)
    if not os.path.isdir(log):
        _replay_log(console, log, other, to, as_json=as_json, as_sheet=as_sheet)
    elif not other:
        raise WrongUsage("what_if.season.needs_rules", folder=log)
    elif as_sheet or to is not None:
        raise WrongUsage("what_if.season.one_log_only", flag="--csv" if as_sheet else "--to")
    else:
        from gravhund_cli.cli.replay_season import replay_season  # numpy is slow to load

        replay_season(console, log, other, as_json=as_json)


def _other_rules(
    rules: Sequence[str], settings: Sequence[str], board: str | None
) -> OtherRules | None:
    """Returns what the flags ask to replay by, or None if they ask for no what-if."""
    if not (rules or settings) and board is None:
        return None
    named = load_as_learned(*rules) if rules else None
    return OtherRules(
        named, [*map(parse_setting, settings)], None if board is None else load_as_learned(board)
    )


def _replay_log(
    console: Console,
    log: str,
    rules: OtherRules | None,
    to: int | None,
    *,
    as_json: bool,
    as_sheet: bool,
) -> None:
    read = read_log(log)
    if read.damage and as_json and (rules or not read.events):
        console.json(replay_json(None))
    real = console.attend_to(replay(read) if rules else replay_what_is_left(read))
    other = what_if(real, rules) if rules else None
    whole = other.game if other else real
    game = whole if to is None else whole.until(to)
    odds = _odds_from_there(other) if other else None
    tell = console.aside if as_json or as_sheet else console.prose
    if other and other.is_on_another_board:
        tell([console.voice.say("what_if.other_board")])
    if as_json:
        console.json(replay_json(game) | ({"what_if": what_if_json(other, odds)} if other else {}))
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
        tell(["", *what_if_lines(console.voice, other, odds)])
    console.caveats(real)


def _odds_from_there(other: WhatIf) -> "Odds | None":
    """Returns the odds from where a what-if stopped, or None if it has a winner."""
    if other.game.winner:
        return None
    from gravhund_cli.odds.chances import odds_now  # numpy is slow to load

    return odds_now(other.game)


def _show(console: Console, game: Game) -> None:
    voice = console.voice.about(game.log.file, game)
    console.say("board.start")
    console.board(game.setup.rules, game.start, with_legend=True)
    console.prose(map(console.voice.tell, own_rules_in_force(game.setup.rules.own_rules)))
    for step in game.steps:
        if step.event.traits.is_told:
            console.prose(["", brief_line(voice, game, step)])
        if step.event.traits.is_play and not isinstance(step.event, Skipped | Left | Adopted):
            console.verbatim(draw_board(voice, step.rules, step.after, console.paint))
    console.gap()
    if game.rolls:
        console.prose(position_lines(voice, game.rules, game.state))
