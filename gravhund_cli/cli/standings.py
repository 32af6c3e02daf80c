"""The commands about a whole season: `standings` and `dice`."""

import os
from collections.abc import Sequence

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.cli.common import (
    FILE,
    check_page_name,
    command,
    json_option,
    paths_argument,
    save_page,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import logs_to_wait_for, progress_bar
from gravhund_cli.render import tables
from gravhund_cli.render.season_json import dice_json, standings_json
from gravhund_cli.season.counted_games import Period, Season, read_season
from gravhund_cli.season.dice import dice_of
from gravhund_cli.season.scan import BATCH_FILES
from gravhund_cli.season.standings import player_called, standings_of
from gravhund_cli.season.two_players import tell_apart
from gravhund_cli.text import standings as words
from gravhund_cli.text.uncounted_logs import small_print

since_option = click.option("--since", metavar="DATE", help="Only games from this day on.")
until_option = click.option(
    "--until", metavar="DATE", help="Only games up to and including this day."
)


@command("standings", "standings klub", "standings klub --since 2026-08-01 -o stilling.html")
@paths_argument
@since_option
@until_option
@click.option(
    "--without",
    multiple=True,
    metavar="NAME",
    help="Leave a guest off the table. The games still count for the others.",
)
@click.option(
    "--two-players",
    nargs=2,
    metavar="NAME NAME",
    help="Note in the folder that two names which look alike are two players'.",
)
@json_option
@click.option("--csv", "as_sheet", is_flag=True, help="Print the table for a spreadsheet.")
@click.option("-o", "--output", type=FILE, metavar="PAGE", help="Write a page to share or print.")
def standings(
    console: Console,
    paths: Sequence[str],
    without: Sequence[str],
    two_players: tuple[str, str] | None,
    as_json: bool,
    as_sheet: bool,
    output: str | None,
    **period: str | None,
) -> None:
    """A folder means every *.jsonl below it. Each game counts once, and every log that does not
    count is named."""
    if [as_json, as_sheet, output == "-"].count(True) > 1:
        raise WrongUsage("arguments.only_one_of", flags=["--json", "--csv", "-o -"])
    if output is not None:
        check_page_name(output, "standings", *paths)
    if two_players:
        if len(paths) > 1 or not os.path.isdir(paths[0]):
            raise WrongUsage("season.two_players.needs_a_folder")
        everybody = read_season(paths, Period())
        tell_apart(paths[0], *(player_called(name, everybody) for name in two_players))
    season = open_season(console, paths, Period.of(**period))
    voice = console.voice
    games = sum(bool(entry.result.outcome) for entry in season.entries)
    total = games if games > BATCH_FILES else 0
    with progress_bar(voice.say("season.estimating"), total) as advance:
        table = standings_of(season, advance, without=without)
    if as_json:
        console.json(standings_json(voice, table))
    elif as_sheet:
        console.binary(tables.standings_csv(voice, table))
    elif output is None:
        console.prose([words.heading(voice, table), ""])
        console.verbatim(tables.standings_table(voice, table))
        console.prose(tables.below_the_table(voice, table))
    tell = console.aside if as_json or as_sheet or output else console.prose
    if as_json or as_sheet or output:
        tell(tables.marked_lines(voice, season.marked))
    tell(small_print(voice, season, table.passed_over))
    if output is not None:
        from gravhund_cli.render.html.standings_page import (
            standings_page,  # its library is slow to load
        )

        page = standings_page(voice, table, dice_of(season))
        save_page(console, output, page, aside=as_json or as_sheet)


@command("dice", "dice klub")
@paths_argument
@since_option
@until_option
@json_option
def dice(console: Console, paths: Sequence[str], as_json: bool, **period: str | None) -> None:
    """Unfinished games count too. Chance alone makes it point at the die, or at anybody, at most
    one time in twenty."""
    season = open_season(console, paths, Period.of(**period))
    voice = console.voice
    found = dice_of(season)
    if as_json:
        console.json(dice_json(voice, season, found))
    elif not found:
        console.say("season.dice.no_rolls")
    else:
        for die in found:
            console.prose([words.die_title(voice, die, len(found) == 1), ""])
            console.verbatim(tables.die_chart(voice, die))
            console.prose([voice.say("season.dice.mark"), ""])
            console.verbatim(tables.align_columns(tables.die_rows(voice, die), names_in=0))
            console.prose(["", *words.die_answer(voice, die), ""])
    tell = console.aside if as_json else console.prose
    tell(small_print(voice, season, season.passed_over))


def open_season(console: Console, paths: Sequence[str], period: Period) -> Season:
    """Reads the season with a progress bar, and sets the exit code by what was passed over."""
    with progress_bar(console.voice.say("season.reading"), logs_to_wait_for(paths)) as advance:
        season = read_season(paths, period, advance)
    reasons = {passed.why for passed in season.passed_over}
    if reasons & {"cannot_open", "missing"}:
        console.exit_code = WrongUsage.exit_code
    elif reasons & {"damaged", "errors"}:
        console.exit_code = 1
    return season
