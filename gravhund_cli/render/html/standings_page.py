"""The standings as one page, to share or to print."""

import os
from collections.abc import Sequence
from dataclasses import replace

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
    lookalikes = [list(map(os.path.basename, files)) for files in standings.season.lookalikes]
    notes = small_print(
        voice.without_remedies,
        replace(standings.season, lookalikes=lookalikes),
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
    """Returns it with bare file names, since a shared page should name no folder."""
    file, why, other, failure = passed
    name = os.path.basename(os.path.normpath(file))
    if failure:
        failure = Message(failure.key, **failure.values | {"file": name})
    return PassedOver(name, why, os.path.basename(other) if other else None, failure)
