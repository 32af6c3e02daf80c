"""Applies one mend to many games, by picking out the part that concerns each game.

In one game a first name or a colour will do for a player. Across games those are other people, so
here a player is known by the whole name alone.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.words import name_key, shorten
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import knows_a_board, load_as_learned
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.seats import Handicaps

T = TypeVar("T")


def check_for_many(wanted: Mend) -> None:
    """Raises if the mend is invalid, or only makes sense for a single game."""
    setup = wanted.setup
    if setup.players or setup.like is not None:
        raise WrongUsage(
            "season.mend.one_game_only", flag="--player" if setup.players else "--like"
        )
    renames = wanted.renames
    given_up = {name_key(old) for old, new in renames if name_key(old) != name_key(new)}
    for _, new in renames:
        if name_key(new) in given_up:  # a second run would rename them again
            raise WrongUsage("season.mend.chained", name=shorten(new))
    parse_date(wanted.date)
    load_as_learned(*setup.rulesets)
    if setup.board is not None:
        load_as_learned(setup.board)


def part_for(wanted: Mend, names: Mapping[str, str]) -> Mend | None:
    """Returns the part of the mend that concerns a game with these players, or None.

    `names` is by colour. A player who is renamed is known by both names.
    """
    colours = {name_key(name): colour for colour, name in names.items()}
    renames = _values_by_colour(wanted.renames, colours)
    colours = {name_key(new): colour for colour, new in renames.items()} | colours
    new_names = {**names, **renames}

    def under_new_names(given: Handicaps) -> Handicaps:
        return tuple((new_names[c], n) for c, n in _values_by_colour(given, colours).items())

    first = colours.get(name_key(wanted.setup.first or ""))
    part = replace(
        wanted,
        renames=tuple(renames.items()),
        recolourings=tuple(_values_by_colour(wanted.recolourings, colours).items()),
        setup=replace(
            wanted.setup,
            head_starts=under_new_names(wanted.setup.head_starts),
            start_pieces=under_new_names(wanted.setup.start_pieces),
            first=new_names[first] if first else None,
        ),
    )
    return None if part.is_empty else part


def without_what_it_has(wanted: Mend, game: Game) -> Mend:
    """Returns the mend without a board or a date, where the game has one of its own."""
    if knows_a_board(game.rules):
        wanted = replace(wanted, setup=replace(wanted.setup, board=None))
    return replace(wanted, date=None) if game.log.played_on else wanted


def absent_players(wanted: Mend, names: Iterable[str]) -> list[str]:
    """Returns the players whom the mend mentions, but who are not among `names`."""
    known = set(map(name_key, names))
    known |= {name_key(new) for old, new in wanted.renames if name_key(old) in known}
    setup = wanted.setup
    about = (*wanted.renames, *wanted.recolourings, *setup.head_starts, *setup.start_pieces)
    players = [*(player for player, _ in about), *filter(None, [setup.first])]
    return list(dict.fromkeys(player for player in players if name_key(player) not in known))


def _values_by_colour(pairs: Iterable[tuple[str, T]], colours: Mapping[str, str]) -> dict[str, T]:
    """Turns (name, value) pairs into values by colour, skipping names that `colours` lacks."""
    return {colours[name_key(who)]: value for who, value in pairs if name_key(who) in colours}
