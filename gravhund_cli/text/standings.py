"""A season in words: its records, and whether the die is fair."""

import os
from collections.abc import Iterator, Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import printable
from gravhund_cli.season.counted_games import SeasonGame
from gravhund_cli.season.dice import Die, Tally
from gravhund_cli.season.standings import Meetings, PlayerRow, Standings
from gravhund_cli.text.voice import Voice

MOST_OPPONENTS = 12


def heading(voice: Voice, standings: Standings) -> str:
    """Returns the line that says how many games were counted, and over which days."""
    dates = sorted({entry.result.date for entry in standings.counted if entry.result.date})
    games = len(standings.counted)
    if not games:
        return voice.say("season.no_games")
    if not dates:
        return voice.say("season.heading.undated", games=games)
    key = "season.heading.days" if len(dates) > 1 else "season.heading.day"
    return voice.say(key, games=games, first=dates[0], last=dates[-1])


def about_the_table(voice: Voice, standings: Standings) -> Iterator[str]:
    """Yields the notes under the table: who is left out, expected wins, and the board."""
    if standings.without:
        yield voice.say("season.without", names=standings.without)
    yield voice.say("season.expected", margin=standings.margin)
    if n := sum(entry.summary.on_example_board for entry in standings.counted):
        yield voice.say("verdict.summary.on_example_board", n=n)


def records(voice: Voice, standings: Standings) -> Iterator[tuple[str, str]]:
    """Yields each record's title, and a sentence on who holds it."""
    for kind, record in standings.records.items():
        when = "season.on_day" if record.date else "season.in_file"
        said = voice.say(
            f"season.records.{kind}.said",
            when=Message(when, date=record.date, file=os.path.basename(record.file)),
            **record.figure._asdict(),
        )
        equalled = voice.say("season.equalled", n=record.equalled) if record.equalled else ""
        yield voice.say(f"season.records.{kind}.title"), f"{said} {equalled}".strip()


def figures_of(voice: Voice, row: PlayerRow) -> str:
    """Says how many games a player has played and won, and how many wins were to be expected."""
    return voice.say(
        "season.child.figures", row=row, expected=voice.grammar.decimal(row.expected.wins)
    )


def game_of(voice: Voice, game: SeasonGame, place: int | None) -> str:
    """Says when one of a player's games was, who played, and how it went for that player."""
    summary = game.summary
    key = (
        "season.child.won"
        if place == 1
        else "season.child.placed"
        if place
        else "season.child.lost"
    )
    called = day_and_players(voice, summary.names, game.result.date)
    return voice.say(key, game=called, place=place, winner=summary.winner_name)


def day_and_players(voice: Voice, names: Sequence[str], date: str | None) -> str:
    """Returns what to call a game for somebody who never sees its file."""
    return voice.say(
        "season.called.dated" if date else "season.called.undated", names=names, date=date
    )


def opponents(row: PlayerRow) -> list[tuple[str, Meetings]]:
    """Returns those whom the player has met, the most often met first."""
    return sorted(row.head_to_head.items(), key=lambda item: (-item[1].games, item[0]))


def meetings(voice: Voice, row: PlayerRow) -> list[str]:
    """Returns the player's score against each of those whom they have met most."""
    met = opponents(row)[:MOST_OPPONENTS]
    return [voice.say("season.against", name=name, met=score) for name, score in met]


def meetings_in_brief(voice: Voice, row: PlayerRow) -> str:
    """Says against how many the player is ahead, level and behind."""
    margins = [met.ahead - met.behind for met in row.head_to_head.values()]
    counts = {
        "season.brief.ahead": sum(margin > 0 for margin in margins),
        "season.brief.level": margins.count(0),
        "season.brief.behind": sum(margin < 0 for margin in margins),
    }
    return ", ".join(voice.say(key, n=n) for key, n in counts.items() if n)


def meeting_rows(voice: Voice, row: PlayerRow) -> list[list[str]]:
    """Returns the cells of a table of the player's scores, the headings first."""
    headings = ("season.columns.against", "season.columns.games", "season.columns.score")
    return [
        [voice.say(key) for key in headings],
        *(
            [printable(name), str(met.games), voice.say("season.score", met=met)]
            for name, met in opponents(row)
        ),
    ]


def die_title(voice: Voice, die: Die, is_alone: bool) -> str:
    """Returns the heading for a die, which names its sides unless it is the only one."""
    key = "season.dice.title" if is_alone else "season.dice.title_of_several"
    return voice.say(key, rolls=die.overall.rolls, sides=die.sides)


def verdict_on_the_die(voice: Voice, die: Die) -> str:
    """Says whether the die looks fair, and nothing about any player."""
    finding = "not_to_blame" if die.is_excused else die.overall.finding
    values = _oddest_face_values(die, die.overall)
    return voice.say(f"season.dice.{finding}", needed=die.rolls_needed, **values)


def die_answer(voice: Voice, die: Die) -> Iterator[str]:
    """Yields sentences on whether the die looks fair, and on any player who stands out."""
    odd = {name: tally for name, tally in die.players.items() if tally.finding == "uneven"}
    finding = die.overall.finding
    if odd and finding == "fair" and not die.is_excused:
        yield voice.say("season.dice.fair_overall")
    else:
        yield verdict_on_the_die(voice, die)
    for name, tally in odd.items():
        yield voice.say("season.dice.uneven_player", name=name, **_oddest_face_values(die, tally))
    if not (odd or die.is_excused) and finding != "too_few" and len(die.players) > 1:
        few = any(tally.rolls < die.rolls_needed_each for tally in die.players.values())
        key = "season.dice.players_few" if few else "season.dice.players_alike"
        yield voice.say(key, needed=die.rolls_needed_each)


def _oddest_face_values(die: Die, tally: Tally) -> dict[str, object]:
    face = die.oddest_face(tally)
    expected = round(die.expected(tally)[face])
    return {"rolls": tally.rolls, "face": face, "seen": tally.counts[face], "expected": expected}
