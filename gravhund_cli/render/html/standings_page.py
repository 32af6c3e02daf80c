"""The standings as one page, to share or to print."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from gravhund_cli.base.messages import Message
from gravhund_cli.render import tables
from gravhund_cli.render.html.page import TEMPLATES
from gravhund_cli.season.counted_games import PassedOver
from gravhund_cli.season.dice import Die
from gravhund_cli.season.standings import Standings
from gravhund_cli.text import standings as words
from gravhund_cli.text.uncounted_logs import small_print
from gravhund_cli.text.voice import Voice


def standings_page(
    voice: Voice, standings: Standings, dice: Sequence[Die], home: str | None = None
) -> str:
    """Returns the HTML of the standings and the dice. `home` is an address to link back to."""
    lookalikes = [_told_apart(files) for files in standings.season.lookalikes]
    hidden = [os.path.basename(folder) for folder in standings.season.hidden_folders]
    notes = small_print(
        voice.without_remedies,
        replace(standings.season, lookalikes=lookalikes, hidden_folders=hidden),
        [_without_folders(passed) for passed in standings.passed_over],
    )
    return TEMPLATES.page(
        voice,
        "standings",
        standings=standings,
        dice=dice,
        home=home,
        small_print=list(notes),
        words=words,
        tables=tables,
    )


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
