"""Tables and bar charts for the terminal: odds, simulations, standings and dice."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gravhund_cli.base.words import name_key, printable, shorten
from gravhund_cli.game.game import Game
from gravhund_cli.odds.chances import Odds, Shares
from gravhund_cli.odds.simulate import Simulation
from gravhund_cli.render.csv import rows_as_csv
from gravhund_cli.render.terminal_board import WIDTH, Paint, paw_letters
from gravhund_cli.season.dice import Die
from gravhund_cli.season.marked_games import MarkedGame
from gravhund_cli.season.standings import Standings
from gravhund_cli.season.what_if import SeasonWhatIf
from gravhund_cli.text import marked_games
from gravhund_cli.text import standings as words
from gravhund_cli.text.uncounted_logs import some_of
from gravhund_cli.text.voice import Voice

MOST_CHART_ROWS = 60
_ODDS_BAR = 36
_SIMULATION_COLUMN = 18
_DIE_BAR = 50
_LONGEST_NAME = 18
_STANDINGS_COLUMNS = ("rank", "name", "games", "wins", "share", "expected", "streak")

Rows = list[list[str]]


def odds_chart(voice: Voice, game: Game, odds: Odds, paint: Paint) -> Iterator[str]:
    """Yields a bar for each roll, shared out among the players by their chances."""
    letters = paw_letters(voice, game.rules.board)
    last = len(odds.chances) - 1
    every = math.ceil(len(odds.chances) / MOST_CHART_ROWS)
    yield voice.say("odds.chart_some" if every > 1 else "odds.chart", every=every)
    yield ", ".join(f"{letters[colour]} {voice.grammar.who(colour)}" for colour in game.dogs)
    yield f"{voice.say('odds.roll_column'):>6} {'':{_ODDS_BAR + 2}}" + "".join(
        f"{letters[colour]:>7}" for colour in game.dogs
    )

    def row(label: object, shares: Shares) -> str:
        bar = "".join(paint(letters[colour] * width, colour) for colour, width in _widths(shares))
        figures = "".join(f"{voice.grammar.percent(share):>7}" for share in shares.values())
        return f"{label:>6} |{bar}|{figures}"

    for roll in sorted({*range(0, last, every), last, odds.turning_point or 0}):
        number = game.rolls[roll - 1].roll if roll else 0
        arrow = " <--" if roll == odds.turning_point else ""
        yield row(number, odds.chances[roll]) + arrow
    if odds.now and odds.now != odds.chances[-1] and game.status != "abandoned":
        yield row(voice.say("odds.now"), odds.now)


def _widths(shares: Shares) -> Iterator[tuple[str, int]]:
    """Yields each colour's width in a bar, rounded so that the errors do not add up."""
    total, drawn = 0.0, 0
    for colour, share in shares.items():
        total += share
        yield colour, round(total * _ODDS_BAR) - drawn
        drawn = round(total * _ODDS_BAR)


def simulation_table(voice: Voice, runs: Sequence[Simulation]) -> Iterator[str]:
    """Yields a table of rulesets side by side, as many at a time as there is room for."""
    seats = max(run.players for run in runs)
    has_head_starts = any(any(run.head_starts) for run in runs)
    labels = ["", ""] if has_head_starts else [""]
    keys = ("odds.rows.games", "odds.rows.unfinished", "odds.rows.mean", "odds.rows.usual")
    labels += map(voice.say, keys)
    labels += [voice.say("odds.rows.wins", seat=seat) for seat in range(1, seats + 1)]
    if has_head_starts:
        labels.append(voice.say("odds.rows.head_starts"))
    if has_start_pieces := any(run.has_start_pieces for run in runs):
        labels.append(voice.say("odds.rows.start_pieces"))
    margin = max(map(len, labels))
    room = (WIDTH - margin) // _SIMULATION_COLUMN
    for first in range(0, len(runs), room):
        side_by_side = runs[first : first + room]
        columns = [_column(voice, run, seats, has_head_starts) for run in side_by_side]
        if has_start_pieces:
            for column, run in zip(columns, side_by_side, strict=True):
                column.append(", ".join(map(str, run.start_pieces)))
        for label, *cells in zip(labels, *columns, strict=True):
            yield label.ljust(margin) + "".join(cell.rjust(_SIMULATION_COLUMN) for cell in cells)
        yield ""


def _column(voice: Voice, run: Simulation, seats: int, shows_head_starts: bool) -> list[str]:
    name = shorten(printable(run.rules.name), _SIMULATION_COLUMN - 2)
    figures = _figures(voice, run, seats)
    if not shows_head_starts:
        return [name, *figures]
    subheading = voice.say("odds.cells.with_head_starts") if any(run.head_starts) else ""
    return [name, subheading, *figures, ", ".join(map(str, run.head_starts))]


def _figures(voice: Voice, run: Simulation, seats: int) -> list[str]:
    cells = [voice.grammar.number(run.games), voice.grammar.number(run.unfinished)]
    if run.wins and run.usual_rolls:
        cells.append(voice.say("odds.cells.mean", run=run))
        cells.append("-".join(map(str, run.usual_rolls)))
        cells += [voice.say("odds.cells.wins", share=share, run=run) for share in run.wins]
    return cells + ["-"] * (4 + seats - len(cells))


def standings_rows(voice: Voice, standings: Standings) -> Rows:
    """Returns the cells of the league table, the headings first."""
    places = range(2, standings.lowest_place + 1)
    grammar = voice.grammar
    headings = [voice.say(f"season.columns.{column}") for column in _STANDINGS_COLUMNS]
    rows = [headings + [voice.say("season.columns.place", place=place) for place in places]]
    for row in standings.rows:
        figures = grammar.percent(row.share), grammar.decimal(row.expected.wins), row.longest_streak
        cells = row.rank, row.name, row.games, row.wins, *figures, *(row.places[n] for n in places)
        rows.append([printable(str(cell)) for cell in cells])
    return rows


def die_rows(voice: Voice, die: Die) -> Rows:
    """Returns the cells of a table of faces rolled: headings, each player, and everybody."""
    tallies = [*die.players.items(), (voice.say("season.columns.everybody"), die.overall)]
    headings = [voice.say("season.columns.name"), voice.say("season.columns.rolls")]
    rows = [[*headings, *map(str, die.overall.counts)]]
    return rows + [[printable(n), *map(str, (t.rolls, *t.counts.values()))] for n, t in tallies]


def align_columns(rows: Rows, names_in: int) -> Iterator[str]:
    """Yields the rows as lines, with column `names_in` to the left and the rest to the right."""
    rows = [[shorten(cell, _LONGEST_NAME) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(width) if column == names_in else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )


def standings_table(voice: Voice, standings: Standings) -> Sequence[str]:
    if not standings.rows:
        return []
    return [*align_columns(standings_rows(voice, standings), names_in=1), ""]


def below_the_table(voice: Voice, standings: Standings) -> Iterator[str]:
    """Yields what follows the league table: notes, records and head-to-head scores."""
    if not standings.rows:
        return
    yield from words.about_the_table(voice, standings)
    yield from marked_lines(voice, standings.season.marked)
    if standings.records:
        yield from ("", f"{voice.say('season.records_title')}:")
    yield from (f"- {title}: {said}" for title, said in words.records(voice, standings))
    yield from ("", f"{voice.say('season.head_to_head')}:")
    lines = [
        f"- {printable(r.name)}: {', '.join(words.meetings(voice, r))}" for r in standings.rows
    ]
    yield from (*some_of(voice, lines), "")


def marked_lines(voice: Voice, games: Sequence[MarkedGame]) -> Iterator[str]:
    """Yields a heading and a list of the marked games, if there are any."""
    if games:
        yield from ("", f"{voice.say('season.marked.heading')}:")
        yield from (f"- {said}" for said in marked_games.in_words(voice, games))


def standings_csv(voice: Voice, standings: Standings) -> bytes:
    """Returns the league table for a spreadsheet. A last column has each player's marked games."""
    rows = standings_rows(voice, standings)
    for cells, row in zip(rows[1:], standings.rows, strict=True):  # `<1 %` would be no number
        cells[_STANDINGS_COLUMNS.index("share")] = voice.grammar.fine_percent(row.share)
    if marked := standings.season.marked:
        rows[0].append(voice.say("season.columns.marked"))
        games_of = defaultdict(list)
        for game in marked:
            for name in game.summary.names:
                games_of[name_key(name)].append(game)
        for cells, row in zip(rows[1:], standings.rows, strict=True):
            said = marked_games.in_words(voice, games_of[name_key(row.name)], os.path.basename)
            cells.append(" ".join(said))
    return rows_as_csv(voice, rows)


def what_if_table(voice: Voice, season: SeasonWhatIf) -> Iterator[str]:
    """Yields a table of each player's real wins, and of those under the other rules."""
    columns = ["name", "really", "would", *(["chances", "in_all"] if season.has_chances else [])]
    rows = [[voice.say(f"what_if.season.columns.{column}") for column in columns]]
    for row in season.rows:
        estimates = map(voice.grammar.decimal, (row.chances, row.in_all))
        cells = [printable(row.name), str(row.real_wins), str(row.wins), *estimates]
        rows.append(cells[: len(columns)])
    return align_columns(rows, names_in=0)


def die_bars(die: Die) -> Iterator[tuple[int, int, float, float]]:
    """Yields each face, its count, and the lengths from 0 to 1 of its seen and expected bars."""
    counts, expected = die.overall.counts, die.expected(die.overall)
    longest = max(*counts.values(), *expected.values())
    return ((face, n, n / longest, expected[face] / longest) for face, n in counts.items())


def die_chart(voice: Voice, die: Die) -> Iterator[str]:
    """Yields a bar for each face, with a mark where a fair die would be expected to reach."""
    for face, count, seen, expected in die_bars(die):
        bar = ("#" * round(seen * _DIE_BAR)).ljust(_DIE_BAR)
        mark = round(expected * _DIE_BAR)
        share = voice.grammar.percent(count / die.overall.rolls)
        yield f"{face:>2}  {bar[:mark]}|{bar[mark:]} {voice.grammar.number(count):>7} {share:>6}"
