"""The standings as one page, to share or to print."""

import os
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.archive.dice import Die
from gravhund_cli.archive.season import PassedOver
from gravhund_cli.archive.standings import Standings
from gravhund_cli.base.messages import Message
from gravhund_cli.render import season as tables
from gravhund_cli.render.page.templates import whole_page
from gravhund_cli.text import counting
from gravhund_cli.text import season as words
from gravhund_cli.text.voice import Voice


def season_page(
    voice: Voice, standings: Standings, dice: Sequence[Die], home: str | None = None
) -> str:
    lookalikes = [list(map(os.path.basename, files)) for files in standings.season.lookalikes]
    small_print = counting.small_print(
        voice.without_remedies,
        replace(standings.season, lookalikes=lookalikes),
        [_without_folders(passed) for passed in standings.passed_over],
    )
    return whole_page(
        voice,
        "season",
        standings=standings,
        dice=dice,
        home=home,
        small_print=list(small_print),
        words=words,
        tables=tables,
    )


def _without_folders(passed: PassedOver) -> PassedOver:
    """A shared page names none."""
    file, why, other, failure = passed
    name = os.path.basename(os.path.normpath(file))
    failure = failure and Message(failure.key, **failure.values | {"file": name})
    return PassedOver(name, why, other and os.path.basename(other), failure)
