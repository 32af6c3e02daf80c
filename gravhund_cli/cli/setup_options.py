"""The flags that set a game up, shared by `record`, `new`, `mend` and `import`."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS
from gravhund_cli.base.words import parse_number, shorten, tidy
from gravhund_cli.cli.common import FILE, board_option, set_option
from gravhund_cli.recording.seats import Handicaps, parse_seat
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.rulesets.loader import parse_setting

Returned = TypeVar("Returned")

_OPTIONS = (
    click.option(
        "--player",
        "players",
        multiple=True,
        metavar="NAME[:COLOUR[:AGE]]",
        help="2-4 times, clockwise. Colours left out are dealt in order.",
    ),
    click.option("--first", metavar="PLAYER", help="Default: the youngest, else the first listed."),
    click.option(
        "--rules",
        "rulesets",
        multiple=True,
        metavar="RULES",
        help="A name, a file or a log. Several are combined. Default: standard.",
    ),
    set_option,
    board_option,
    click.option(
        "--fields",
        type=click.IntRange(1, MAX_FIELDS),
        metavar="N",
        help="Your own board: N fields in a lane, learned during play.",
    ),
    click.option("--colours", metavar="A,B,C,D", help="With --fields: the colours of your set."),
    click.option(
        "--head-start",
        "head_starts",
        multiple=True,
        metavar="PLAYER=N",
        help="That dog begins on field N.",
    ),
    click.option(
        "--start-pieces",
        multiple=True,
        metavar="PLAYER=N",
        help="That dog begins with N body pieces. The rules' own number takes the handicap away.",
    ),
    click.option(
        "--like",
        type=FILE,
        metavar="LOG",
        help="The players and rules of that game, and the board that it learned.",
    ),
)


def parse_pairs(texts: Iterable[str], flag: str) -> tuple[tuple[str, str], ...]:
    """Returns the player and the value of each `PLAYER=VALUE`.

    A name may hold an `=` too. In a rename it is taken to be the new name's.
    """
    pairs = []
    for text in map(tidy, texts):
        player, equals, value = text.partition("=") if flag == "--rename" else text.rpartition("=")
        if not equals:
            raise WrongUsage("setup.needs_equals", flag=flag, text=shorten(text))
        pairs.append((player.strip(), value.strip()))
    return tuple(pairs)


def parse_handicaps(texts: Iterable[str], flag: str) -> Handicaps:
    """Returns the player and the number of each `PLAYER=N`."""
    handicaps = []
    for player, value in parse_pairs(texts, flag):
        if (number := parse_number(value)) is None:
            key = "setup.bad_head_start" if flag == "--head-start" else "setup.bad_start_pieces"
            raise WrongUsage(key, text=shorten(f"{player}={value}"))
        handicaps.append((player, number))
    return tuple(handicaps)


def setup_options(function: Callable[..., Returned]) -> Callable[..., Returned]:
    """Adds the set-up flags to a command, whose function gets them all as one `setup`."""

    @wraps(function)
    def with_setup(*arguments: Any, **options: Any) -> Returned:
        flags = {f.name: options.pop(f.name) for f in fields(SetupAnswers) if f.name in options}
        flags["players"] = tuple(map(parse_seat, flags["players"]))
        flags["settings"] = tuple(map(parse_setting, flags["settings"]))
        flags["head_starts"] = parse_handicaps(flags["head_starts"], "--head-start")
        flags["start_pieces"] = parse_handicaps(flags["start_pieces"], "--start-pieces")
        return function(*arguments, setup=SetupAnswers(**flags), **options)

    decorated: Callable[..., Returned] = with_setup
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


date_option = click.option(
    "--date", metavar="DATE", help="The day played, as 2026-12-24 or 24.12.2026."
)
colour_option = click.option(
    "--colour",
    "recolourings",
    multiple=True,
    metavar="PLAYER=COLOUR",
    help="A player's real colour.",
)
finished_option = click.option(
    "--finished",
    is_flag=True,
    help="The games were played out by the rules, so any colours that fit will do for those that "
    "are not known.",
)
