"""Standings and dice as tables, for the terminal, a spreadsheet and the page."""

from collections.abc import Iterator, Sequence

from gravhund_cli.archive.dice import Die
from gravhund_cli.archive.standings import Standings
from gravhund_cli.base.spelling import printable, shorten
from gravhund_cli.render.spreadsheet import rows_as_csv
from gravhund_cli.text import counting
from gravhund_cli.text import season as words
from gravhund_cli.text.voice import Voice

_BAR = 50
_LONGEST_NAME = 18
_COLUMNS = ("rank", "name", "games", "wins", "share", "expected", "streak")

Rows = list[list[str]]


def standings_rows(voice: Voice, standings: Standings) -> Rows:
    """The headings first."""
    places, grammar = range(2, standings.lowest_place + 1), voice.grammar
    headings = [voice.say(f"season.columns.{column}") for column in _COLUMNS]
    rows = [headings + [voice.say("season.columns.place", place=place) for place in places]]
    for row in standings.rows:
        figures = grammar.percent(row.share), grammar.decimal(row.expected.wins), row.longest_streak
        cells = row.rank, row.name, row.games, row.wins, *figures, *(row.places[n] for n in places)
        rows.append([printable(str(cell)) for cell in cells])
    return rows


def die_rows(voice: Voice, die: Die) -> Rows:
    tallies = [*die.players.items(), (voice.say("season.columns.everybody"), die.overall)]
    headings = [voice.say("season.columns.name"), voice.say("season.columns.rolls")]
    rows = [[*headings, *map(str, die.overall.counts)]]
    return rows + [[printable(n), *map(str, (t.rolls, *t.counts.values()))] for n, t in tallies]


def aligned(rows: Rows, names_in: int) -> Iterator[str]:
    rows = [[shorten(cell, _LONGEST_NAME) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(width) if column == names_in else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )


def standings_table(voice: Voice, standings: Standings) -> Sequence[str]:
    return [*aligned(standings_rows(voice, standings), names_in=1), ""] if standings.rows else []


def below_the_table(voice: Voice, standings: Standings) -> Iterator[str]:
    if not standings.rows:
        return
    yield from words.about_the_table(voice, standings)
    yield from ("", f"{voice.say('season.records_title')}:")
    yield from (f"- {title}: {said}" for title, said in words.records(voice, standings))
    yield from ("", f"{voice.say('season.head_to_head')}:")
    lines = [
        f"- {printable(r.name)}: {', '.join(words.meetings(voice, r))}" for r in standings.rows
    ]
    yield from (*counting.some_of(voice, lines), "")


def standings_csv(voice: Voice, standings: Standings) -> bytes:
    rows = standings_rows(voice, standings)
    for cells, row in zip(rows[1:], standings.rows, strict=True):  # `<1 %` would be no number
        cells[_COLUMNS.index("share")] = voice.grammar.fine_percent(row.share)
    return rows_as_csv(rows)


def bars(die: Die) -> Iterator[tuple[int, int, float, float]]:
    """Each face and its count, then that and the count expected as shares of the longest."""
    counts, expected = die.overall.counts, die.expected(die.overall)
    longest = max(*counts.values(), *expected.values())
    return ((face, n, n / longest, expected[face] / longest) for face, n in counts.items())


def die_chart(voice: Voice, die: Die) -> Iterator[str]:
    for face, count, seen, expected in bars(die):
        bar, mark = ("#" * round(seen * _BAR)).ljust(_BAR), round(expected * _BAR)
        share = voice.grammar.percent(count / die.overall.rolls)
        yield f"{face:>2}  {bar[:mark]}|{bar[mark:]} {voice.grammar.number(count):>7} {share:>6}"
