"""A folder's list of names that look alike, and that somebody has confirmed to be two players."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import read_file, replace_file
from gravhund_cli.base.words import name_key

FILE = "two-players.json"
_MAX_BYTES = 2**20

Pair = frozenset[str]
"""The `name_key` of each of two names."""


def told_apart_in(paths: Iterable[str]) -> set[Pair]:
    """Returns the pairs that are listed in those of the paths that are folders."""
    folders = filter(os.path.isdir, paths)
    return {_pair_of(pair) for folder in folders for pair in _listed_in(folder)}


def tell_apart(folder: str, one: str, other: str) -> None:
    """Adds two names to the folder's list."""
    pairs = _listed_in(folder)
    if _pair_of([one, other]) not in map(_pair_of, pairs):
        text = json.dumps([*pairs, [one, other]], ensure_ascii=False)
        replace_file(Path(folder, FILE), f"{text}\n".encode())


def _pair_of(names: Iterable[str]) -> Pair:
    return frozenset(map(name_key, names))


def _listed_in(folder: str) -> list[list[str]]:
    path = os.path.join(folder, FILE)
    if not os.path.exists(path):
        return []
    try:
        return [[str(one), str(other)] for one, other in json.loads(read_file(path, _MAX_BYTES))]
    except (ValueError, TypeError, RecursionError):
        raise WrongUsage("season.two_players.unreadable", file=path) from None
