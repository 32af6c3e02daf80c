"""The commands that play many games: `odds` and `simulate`."""

from collections.abc import Sequence
from typing import Any

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.cli.common import (
    board_option,
    command,
    json_option,
    log_argument,
    open_whole_game,
    set_option,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import progress_bar
from gravhund_cli.cli.setup_options import parse_handicaps
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player
from gravhund_cli.odds.chances import odds
from gravhund_cli.odds.simulate import USUAL_GAMES, seats_for, simulate, with_fairest_head_starts
from gravhund_cli.recording.seats import with_handicaps
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder
from gravhund_cli.render.json import odds_json, simulation_json
from gravhund_cli.render.tables import odds_chart, simulation_table
from gravhund_cli.rulesets.loader import STANDARD, parse_setting
from gravhund_cli.text.odds import different_boards, odds_in_words, simulation_remarks

LONG_RUN = 500_000

seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The same figures again, with the same gravhund and numpy. Default: 0.",
)


@command("odds", "odds spil.jsonl")
@log_argument
@seed_option
@json_option
def odds_(console: Console, log: str, seed: int, as_json: bool) -> None:
    """It plays the game out many times from each position. Luck is the sum of the changes in a
    player's chance at their own rolls."""
    game = open_whole_game(console, log)
    found = odds(game, seed)
    if as_json:
        console.json(odds_json(game, found))
    else:
        if found.chances:
            console.verbatim([*odds_chart(console.voice, game, found, console.paint), ""])
        console.prose(odds_in_words(console.voice, game, found))
    console.caveats(game)


@command(
    "simulate",
    "simulate --rules standard --rules hurtig --players 3",
    "simulate --players 2 --balance",
)
@click.option(
    "--rules", multiple=True, metavar="RULES", help="Repeat it to compare. Default: standard."
)
@set_option
@board_option
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    metavar="N",
    help="They take the first N colours. Default: all.",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="Default: 100000, or 10000 for rules that are slow to play. Fewer if games are very long.",
)
@click.option(
    "--head-start",
    "head_starts",
    multiple=True,
    metavar="SEAT=N",
    help="That seat's dog begins on field N.",
)
@click.option(
    "--start-pieces",
    multiple=True,
    metavar="SEAT=N",
    help="That seat's dog begins with N body pieces.",
)
@click.option(
    "--balance", is_flag=True, help="Find the head starts that make the seats most equal."
)
@seed_option
@json_option
def simulate_(
    console: Console,
    rules: Sequence[str],
    settings: tuple[str, ...],
    board: str | None,
    games: int | None,
    seed: int,
    as_json: bool,
    **seating: Any,
) -> None:
    """Seat 1 starts. A log as RULES brings the board that it learned. --set and --board hold for
    every ruleset. Games that reach the cap of 5000 rolls are counted apart."""
    chosen = tuple(map(parse_setting, settings))
    if seating["balance"] and seating["head_starts"]:
        raise WrongUsage("arguments.only_one_of", flags=["--balance", "--head-start"])
    rulesets = [
        SetupBuilder(SetupAnswers(rulesets=(reference,), settings=chosen, board=board)).rules
        for reference in rules or [STANDARD]
    ]
    plans = [
        (ruleset, seats)
        for ruleset in rulesets
        for seats in _seatings(ruleset, seed, compares=not as_json, **seating)
    ]
    tell = console.aside if as_json else console.prose
    tell(different_boards(console.voice, rulesets))
    total = (games or USUAL_GAMES) * len(plans)
    is_long = total >= LONG_RUN
    label = console.voice.say("odds.simulate.progress")
    with progress_bar(label, total if is_long else 0) as advance:
        runs = [simulate(*plan, games, seed, advance) for plan in plans]
    if as_json:
        for run in runs:
            console.json(simulation_json(run))
        return
    console.verbatim(simulation_table(console.voice, runs))
    console.prose(simulation_remarks(console.voice, runs, balanced=seating["balance"]))


def _seatings(
    rules: Rules,
    seed: int,
    *,
    players: int | None,
    head_starts: Sequence[str],
    start_pieces: Sequence[str],
    balance: bool,
    compares: bool,
) -> list[tuple[Player, ...]]:
    """Returns the players to simulate, with their handicaps: one set for each column to show."""
    given = with_handicaps(
        seats_for(rules, players),
        rules,
        parse_handicaps(head_starts, "--head-start"),
        parse_handicaps(start_pieces, "--start-pieces"),
    )
    if not balance:
        return [given]
    fairest = with_fairest_head_starts(rules, given, seed)
    return [given, fairest] if compares and fairest != given else [fairest]
