"""Odds and simulations for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence

from gravhund_cli.base.spelling import printable, shorten
from gravhund_cli.game.game import Game
from gravhund_cli.odds.chances import Odds, Shares
from gravhund_cli.odds.simulation import Simulation
from gravhund_cli.render.board import WIDTH, Paint, paw_letters
from gravhund_cli.render.json_objects import Json
from gravhund_cli.text.voice import Voice

MOST_CHART_ROWS = 60
_BAR = 36
_COLUMN = 18


def odds_chart(voice: Voice, game: Game, odds: Odds, paint: Paint) -> Iterator[str]:
    """A bar for each roll, shared out among the players by their chances."""
    letters = paw_letters(voice, game.rules.board)
    last = len(odds.chances) - 1
    every = -(-len(odds.chances) // MOST_CHART_ROWS)
    yield voice.say("odds.chart_some" if every > 1 else "odds.chart", every=every)
    yield ", ".join(f"{letters[colour]} {voice.grammar.who(colour)}" for colour in game.dogs)
    yield f"{voice.say('odds.roll_column'):>6} {'':{_BAR + 2}}" + "".join(
        f"{letters[colour]:>7}" for colour in game.dogs
    )

    def row(label: object, shares: Shares) -> str:
        bar = "".join(paint(letters[colour] * width, colour) for colour, width in _widths(shares))
        figures = "".join(f"{voice.grammar.percent(share):>7}" for share in shares.values())
        return f"{label:>6} |{bar}|{figures}"

    for roll in sorted({*range(0, last, every), last, odds.turning_point or 0}):
        number = game.rolls[roll - 1].roll if roll else 0
        yield row(number, odds.chances[roll]) + " <--" * (roll == odds.turning_point)
    if odds.now and odds.now != odds.chances[-1] and game.status != "abandoned":
        yield row(voice.say("odds.now"), odds.now)


def _widths(shares: Shares) -> Iterator[tuple[str, int]]:
    total, drawn = 0.0, 0
    for colour, share in shares.items():
        total += share
        yield colour, round(total * _BAR) - drawn
        drawn = round(total * _BAR)


def simulation_table(voice: Voice, runs: Sequence[Simulation]) -> Iterator[str]:
    """Rulesets side by side, as many at a time as there is room for."""
    seats = max(run.players for run in runs)
    has_head_starts = any(any(run.head_starts) for run in runs)
    labels = [""] * (1 + has_head_starts)
    labels += [voice.say(f"odds.rows.{row}") for row in ("games", "unfinished", "mean", "usual")]
    labels += [voice.say("odds.rows.wins", seat=seat) for seat in range(1, seats + 1)]
    labels += [voice.say("odds.rows.head_starts")] * has_head_starts
    margin = max(map(len, labels))
    room = (WIDTH - margin) // _COLUMN
    for first in range(0, len(runs), room):
        side_by_side = runs[first : first + room]
        columns = [_column(voice, run, seats, has_head_starts) for run in side_by_side]
        for label, *cells in zip(labels, *columns, strict=True):
            yield label.ljust(margin) + "".join(cell.rjust(_COLUMN) for cell in cells)
        yield ""


def _column(voice: Voice, run: Simulation, seats: int, shows_head_starts: bool) -> list[str]:
    name, figures = shorten(printable(run.rules.name), _COLUMN - 2), _figures(voice, run, seats)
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


def odds_json(game: Game, odds: Odds) -> Json:
    return {
        "playouts": odds.playouts,
        "margin": odds.margin,
        "unfinished": odds.unfinished,
        "chances": list(odds.chances) or None,
        "now": odds.now,
        "luck": odds.luck and {colour: round(luck, 9) for colour, luck in odds.luck.items()},
        "turning_point": odds.turning_point and game.rolls[odds.turning_point - 1].roll,
        "unknown_fields": odds.unknown_fields,
    }


def simulation_json(run: Simulation) -> Json:
    return {
        "rules": run.rules.name,
        "players": run.players,
        "head_starts": run.head_starts,
        "games": run.games,
        "unfinished": run.unfinished,
        "mean_rolls": run.mean_rolls,
        "wins": run.wins,
        "margin": run.margin,
        "mean_rolls_margin": run.rolls_margin,
    }
