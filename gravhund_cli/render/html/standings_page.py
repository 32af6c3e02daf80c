"""The standings as one page, to share or to print."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import printable
from gravhund_cli.render import tables
from gravhund_cli.render.html.page import TEMPLATES
from gravhund_cli.season.counted_games import PassedOver, Season
from gravhund_cli.season.dice import Die
from gravhund_cli.season.standings import Standings
from gravhund_cli.text import marked_games, uncounted_logs
from gravhund_cli.text import standings as words
from gravhund_cli.text.voice import Voice

MOST_GAMES_A_PLAYER = 200
_COPIES = ("copy", "earlier_copy")
_CONFLICTS = ("conflict", "conflict_of_winners")
_WITH_A_REMEDY = (*_CONFLICTS, "damaged", "errors")
_PAGE_FOR = {
    "in_progress": ("table", "resume"),
    "errors": ("table", "open"),
    "abandoned": ("table", "open"),
    "damaged": ("replay", "replay"),
}
"""The page that helps with a log that was left out, and the label of the link to it."""


class Links(NamedTuple):
    """Where the page can lead when it is served."""

    home: str
    sheet: str
    to: Callable[..., str]
    """Returns the address of a page, by its name and the logs that it is about."""
    here: str
    bin: str
    months: Mapping[str, str]
    """The address of the standings for each month that has games, such as `2026-09`."""


class Link(NamedTuple):
    label: str
    page: str
    files: Sequence[str]


class Note(NamedTuple):
    """Something that is left out or in doubt. Only a served page has the remedy and the links."""

    text: str
    remedy: str = ""
    links: Sequence[Link] = ()
    names: Sequence[str] = ()
    """Two names that may be confirmed as two players'."""


def standings_page(
    voice: Voice, standings: Standings, dice: Sequence[Die], links: Links | None = None
) -> str:
    """Returns the HTML of the standings, what they mark and leave out, and the dice.

    Only a served page, which has `links`, gives advice, and it does not print that.
    """
    voice, season = voice.without_remedies.without_codes, standings.season
    cut = {entry.summary.file for entry in season.entries if entry.summary.is_cut}
    told = [p for p in standings.passed_over if not uncounted_logs.is_told_by_its_rival(p)]
    hidden = [os.path.basename(folder) for folder in season.hidden_folders]
    return TEMPLATES.page(
        voice,
        "standings",
        is_live=links is not None,
        most_games=MOST_GAMES_A_PLAYER,
        standings=standings,
        dice=dice,
        links=links,
        left_out=[_left_out(voice, season, p, p.file in cut) for p in told if p.why not in _COPIES],
        copies=[_left_out(voice, season, p, is_cut=False) for p in told if p.why in _COPIES],
        marked=marked_games.in_words(
            voice, season.marked, lambda file: _called(voice, season, file, os.path.basename(file))
        ),
        doubts=list(_doubts(voice, season)) if links else [],
        hidden=list(uncounted_logs.hidden_folders(voice, hidden)),
        words=words,
        tables=tables,
    )


def _left_out(voice: Voice, season: Season, passed: PassedOver, is_cut: bool) -> Note:
    shown = _without_folders(passed)
    # A copy may still have a name that has since been corrected.
    shown = shown._replace(file=_called(voice, season, passed.other or passed.file, shown.file))
    if passed.why in _CONFLICTS:  # the usual words name the winner of a version that does not count
        text = voice.say(f"season.page.{passed.why}", file=shown.file, other=shown.other)
    else:
        text = uncounted_logs.why_passed_over(voice, shown)
    if is_cut:
        text = f"{text} {voice.say('season.page.cut')}"
    has_a_remedy = passed.why in _WITH_A_REMEDY and not (passed.why == "damaged" and passed.other)
    remedy = voice.say(f"season.page.remedy.{passed.why}") if has_a_remedy else ""
    if passed.other and passed.duplicate:
        return Note(text, remedy, [_comparison(voice, [passed.file, passed.other])])
    if passed.why in _PAGE_FOR:
        page, label = _PAGE_FOR[passed.why]
        return Note(text, remedy, [Link(voice.say(f"front.labels.{label}"), page, [passed.file])])
    return Note(text)


def _called(voice: Voice, season: Season, path: str, file: str) -> str:
    """Returns the players and the day of the game at `path`, and then the name of a `file`."""
    log = season.logs.get(path)
    if not (log and log.outline):
        return file
    game = words.day_and_players(voice, log.names, log.outline.date)
    return voice.say("season.called.with_file", game=game, file=file)


def _doubts(voice: Voice, season: Season) -> Iterator[Note]:
    """Yields a note on each name and each pair of games that may have been counted wrongly."""

    def tables_of(files: Sequence[str]) -> list[Link]:
        return [Link(printable(os.path.basename(file)), "table", [file]) for file in files]

    for miss in season.roster.near_misses():
        text = uncounted_logs.near_miss(voice, miss, season.paths)
        remedy = voice.say("season.page.remedy.near_miss")
        yield Note(text, remedy, tables_of(miss.files), [miss.name, miss.likely])
    for gap in season.roster.age_gaps():
        text = uncounted_logs.age_gap(voice, gap)
        yield Note(text, voice.say("season.page.remedy.age_gap"), tables_of(gap.files))
    for files in season.lookalikes:
        text = uncounted_logs.may_be_one_game(voice, *_told_apart(files))
        yield Note(text, voice.say("season.page.remedy.lookalikes"), [_comparison(voice, files)])


def _comparison(voice: Voice, files: Sequence[str]) -> Link:
    return Link(voice.say("front.labels.compare"), "versions", files)


def _without_folders(passed: PassedOver) -> PassedOver:
    """Returns it with no more of its paths than tells them apart, since the page may be shared."""
    name, *other = _told_apart([passed.file, *filter(None, [passed.other])])
    failure = passed.failure
    if failure:
        failure = Message(failure.key, **failure.values | {"file": name})
    return passed._replace(file=name, other=other[0] if other else None, failure=failure)


def _told_apart(files: Sequence[str]) -> list[str]:
    """Returns the files' names, with as few folders as make them differ."""
    parts = [PurePath(os.path.abspath(file)).parts for file in files]
    depth = 1
    while len({each[-depth:] for each in parts}) < len(set(parts)):
        depth += 1
    return [os.path.join(*each[-depth:]) for each in parts]
