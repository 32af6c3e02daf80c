"""The page that shows two versions of a game side by side, as `diff` tells them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.diff import describe_difference
from gravhund_cli.text.voice import Voice
from gravhund_cli.versions.outline import Outline, compare
from gravhund_cli.web.folder import Contents
from gravhund_cli.web.table_page import WEB_TEMPLATES


def versions_page(
    voice: Voice,
    contents: Contents,
    paths: tuple[str, str],
    *,
    name_of: Callable[[str], str],
    **values: Any,
) -> str:
    """Returns the HTML that compares two of the folder's logs. Raises if one is damaged."""
    one, other = (_called(read_game(path), name_of(path)) for path in paths)
    found = compare(Outline.of(one), Outline.of(other))
    return WEB_TEMPLATES.page(
        voice,
        "versions",
        ["forms", "games"],
        is_live=True,
        labels=entry(voice.lang, "front.labels"),
        contents=contents,
        name_of=name_of,
        games=[contents.games[path] for path in paths],
        difference=describe_difference(voice, one, other, found),
        are_related=found.relation != "unrelated",
        **values,
    )


def _called(game: Game, name: str) -> Game:
    """Returns the game with that name for its file, since a page shows no whole path."""
    return replace(game, log=replace(game.log, file=name))
