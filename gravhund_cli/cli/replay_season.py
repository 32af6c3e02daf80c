"""`replay` of a folder: would other rules have changed the season?"""

from gravhund_cli.audit.what_if import OtherRules
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import progress_bar
from gravhund_cli.cli.standings import open_season
from gravhund_cli.render.season_json import season_what_if_json
from gravhund_cli.render.tables import what_if_table
from gravhund_cli.season.counted_games import Period
from gravhund_cli.season.what_if import season_what_if
from gravhund_cli.text.uncounted_logs import small_print
from gravhund_cli.text.what_if import season_lines, season_summary

_MANY_GAMES = 10


def replay_season(console: Console, folder: str, other: OtherRules, *, as_json: bool) -> None:
    """Shows who would have won each game that counts in the folder, and sums that up."""
    season = open_season(console, [folder], Period())
    voice = console.voice
    games = sum(bool(entry.result.outcome) for entry in season.entries)
    total = games if games > _MANY_GAMES else 0
    with progress_bar(voice.say("season.estimating"), total) as advance:
        found = season_what_if(season, other, advance)
    if len(found.games) < games:
        console.exit_code = WrongUsage.exit_code
    if as_json:
        console.json(season_what_if_json(voice, found))
    elif not found.games:
        console.say("season.no_games")
    else:
        console.prose([*season_lines(voice, found), ""])
        console.verbatim(what_if_table(voice, found))
        console.prose(["", *season_summary(voice, found)])
    tell = console.aside if as_json else console.prose
    tell(small_print(voice, season, found.passed_over))
