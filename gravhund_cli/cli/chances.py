"""The commands that play many games: `odds` and `simulate`."""

from collections.abc import Sequence

import click

from gravhund_cli.base.limits import MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.cli.command import command, json_option, log_argument, open_whole_game
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import progress_bar
from gravhund_cli.game.lending import load_as_learned
from gravhund_cli.odds.chances import odds
from gravhund_cli.odds.simulation import seats_for, simulate
from gravhund_cli.render.chances import odds_chart, odds_json, simulation_json, simulation_table
from gravhund_cli.rulesets.shipped import STANDARD
from gravhund_cli.text.chances import odds_in_words, simulation_remarks

LONG_RUN = 500_000

seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The same seed gives the same figures. Default: 0.",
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
        console.json(odds_json(found))
    else:
        if found.chances:
            console.verbatim([*odds_chart(console.voice, game, found, console.paint), ""])
        console.prose(odds_in_words(console.voice, game, found))
    console.caveats(game)


@command("simulate", "simulate --rules standard --rules hurtig --players 3")
@click.option("--rules", multiple=True, metavar="RULES", help="May be repeated. Default: standard.")
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    metavar="N",
    help="They take the first N colours. Default: all.",
)
@click.option(
    "--games", type=click.IntRange(min=1), default=100_000, metavar="N", help="Default: 100000."
)
@seed_option
@json_option
def simulate_(
    console: Console,
    rules: Sequence[str],
    players: int | None,
    games: int,
    seed: int,
    as_json: bool,
) -> None:
    """Seat 1 starts. A log as RULES brings the board that it learned.
    Games that reach the cap of 5000 rolls are counted apart."""
    rulesets = [load_as_learned(reference) for reference in rules or [STANDARD]]
    seatings = [(ruleset, seats_for(ruleset, players)) for ruleset in rulesets]
    total = games * len(rulesets)
    label = console.voice.say("odds.simulate.progress")
    with progress_bar(label, total if total >= LONG_RUN else 0) as advance:
        runs = [simulate(ruleset, seats, games, seed, advance) for ruleset, seats in seatings]
    if as_json:
        for run in runs:
            console.json(simulation_json(run))
    else:
        console.verbatim(simulation_table(console.voice, runs))
        console.prose(simulation_remarks(console.voice, runs))
