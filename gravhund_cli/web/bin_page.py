"""The page that lists the discarded games, each with a button that brings it back."""

from typing import Any

from gravhund_cli.text.voice import Voice
from gravhund_cli.versions.bins import old_path
from gravhund_cli.web.folder import Folder
from gravhund_cli.web.listed_games import ListedGame
from gravhund_cli.web.table_page import WEB_TEMPLATES


def bin_page(voice: Voice, folder: Folder, **values: Any) -> str:
    """Returns the HTML of the folder's bins."""
    games = [
        (
            folder.name_of(str(game.place)),
            folder.name_of(old_path(game.logs[0])),
            ListedGame.read(game.logs[0]),
        )
        for game in folder.discarded()
    ]
    return WEB_TEMPLATES.page(voice, "bin", ["forms", "games"], is_live=True, games=games, **values)
