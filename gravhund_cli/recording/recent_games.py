"""A folder's newest games, and what they tell of its players: their colours, handicaps and house
rules."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import Stamp, stamp_of
from gravhund_cli.base.words import find_word, name_key
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import learned_rules
from gravhund_cli.game.replay import read_game
from gravhund_cli.game.sightings import BoardReport
from gravhund_cli.log.finder import latest_first, logs_in
from gravhund_cli.recording.seats import Seat

MOST_LOGS_READ = 200


@dataclass(frozen=True)
class PastGame:
    """What setting up a new game needs to know of an earlier one."""

    file: str
    date: str | None
    began_at: str
    is_from_a_sheet: bool
    players: Sequence[Player]
    starter: str
    """The name of the player who began."""
    assumed_colours: Collection[str]
    rules: Rules
    """The house rules that it ended with, on the board as it learned it."""
    report: BoardReport

    @classmethod
    def of(cls, game: Game) -> Self:
        log = game.log
        return cls(
            log.file,
            log.played_on,
            log.began_at or "",
            log.is_from_a_sheet,
            game.players,
            game.setup.names[game.setup.first],
            game.assumed_colours,
            learned_rules(game),
            BoardReport.of(game),
        )

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player_called(self, name: str) -> Player | None:
        """Returns the player with that name, in any letter case, if one took part."""
        return next((p for p in self.players if name_key(p.name) == name_key(name)), None)


def recent_games(folder: str) -> list[PastGame]:
    """Returns the games in the folder's newest logs, the latest played first.

    It does not look in subfolders, and passes over what cannot be read.
    """
    games = []
    for file in latest_first(logs_in(folder or "."))[:MOST_LOGS_READ]:
        with suppress(GravhundError):
            games.append(_read(file, stamp_of(file)))
    return sorted(games, key=lambda game: (game.date or "", game.began_at), reverse=True)


@lru_cache(2 * MOST_LOGS_READ)
def _read(file: str, _stamp: Stamp | None) -> PastGame:
    """Reads a game. The stamp is for the cache, since a table asks again at each answer."""
    return PastGame.of(read_game(file))


def folder_of(file: str) -> str:
    """Returns the folder that a file is in, or will be."""
    return os.path.dirname(file) or "."


def last_game_of(name: str, games: Sequence[PastGame]) -> PastGame | None:
    """Returns the last game that a player took part in.

    One recorded at the table goes before a score sheet, which says nothing of handicaps.
    """
    own = (game for game in games if game.player_called(name))
    return min(own, key=lambda game: game.is_from_a_sheet, default=None)


def last_game_together(names: Iterable[str], games: Sequence[PastGame]) -> PastGame | None:
    """Returns the game that most of these players last played in. A tie goes to the latest."""
    last = Counter(game.file for name in names if (game := last_game_of(name, games)))
    return max((g for g in games if g.file in last), key=lambda g: last[g.file], default=None)


def as_last_time(seats: Sequence[Seat], rules: Rules, games: Sequence[PastGame]) -> list[Seat]:
    """Returns the seats with what each player had in their own last game, as far as it fits.

    That is the age, head start and start pieces, and the colour unless somebody else has it.
    """
    colours = rules.board.colours
    taken = {find_word(seat.colour or seat.name, colours) for seat in seats}
    filled = []
    for seat in seats:
        game = last_game_of(seat.name, games)
        if was := game and game.player_called(seat.name):
            is_free = was.colour in colours and was.colour not in taken
            seat = Seat(
                seat.name,
                seat.colour or (was.colour if is_free else None),
                was.age if seat.age is None else seat.age,
                was.head_start if rules.board.has(was.head_start or 0) else None,
                was.start_pieces and min(was.start_pieces, rules.max_pieces),
            )
            taken.add(seat.colour)
        filled.append(seat)
    return filled


def usual_colours(games: Iterable[PastGame]) -> dict[str, list[str]]:
    """Returns the colours that each player has chosen, the most usual first, by `name_key`."""
    counts: dict[str, Counter[str]] = {}
    for game in games:
        for player in game.players:
            if player.colour not in game.assumed_colours:
                counts.setdefault(name_key(player.name), Counter())[player.colour] += 1
    return {name: [colour for colour, _ in own.most_common()] for name, own in counts.items()}
