"""A folder's bin, for games that were not real. Nothing in it is ever deleted or overwritten.

Each discarding is a folder in the bin, named by its time, with the logs under their old names.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gravhund_cli.base.errors import CannotWrite, GravhundError, WrongUsage
from gravhund_cli.base.files import create_file, failure_message, saving, unused_name
from gravhund_cli.game.replay import read_game, replay
from gravhund_cli.log.finder import BIN, is_log_name, logs_in
from gravhund_cli.log.reader import Log, looks_like_log, read_log
from gravhund_cli.versions.outline import Outline, compare


class Discarded(NamedTuple):
    """A game in a bin: the folder there that holds it, and its logs, the fullest first."""

    place: Path
    logs: list[str]

    @property
    def is_won(self) -> bool:
        with suppress(GravhundError):
            return read_game(self.logs[0]).winner is not None
        return False


def discarded_from(folders: Iterable[str]) -> list[Discarded]:
    """Returns the games in those folders' bins, the latest discarded first."""
    places = (place for folder in folders for place in Path(folder, BIN).glob("*"))
    found = []
    for place in sorted(places, key=lambda place: place.name, reverse=True):
        logs = [log for log in logs_in(str(place), subfolders=True) if not os.path.islink(log)]
        if logs and not (place.is_symlink() or place.parent.is_symlink()):
            found.append(Discarded(place, sorted(logs, key=lambda log: -os.path.getsize(log))))
    return found


def discard(path: str, *, keeping: str | None = None) -> list[str]:
    """Moves a log to its folder's bin, and returns the paths that were moved.

    Its identical and earlier copies in and below the folder go along, unless another version of the
    game is for `keeping`.
    """
    log, folder = read_log(path), os.path.dirname(path) or "."
    if not (is_log_name(os.path.basename(path)) or looks_like_log(log.data)):
        raise WrongUsage("bin.not_a_log", file=path)
    if keeping and _is_one_file(path, keeping):
        raise WrongUsage("bin.is_to_stay", file=path)
    if is_in_a_bin(path):
        raise WrongUsage("bin.is_in_it", file=path)
    others = (each for each in logs_in(folder, subfolders=True) if not _is_one_file(each, path))
    copies = [each for each in others if _is_a_copy(each, log)]
    if keeping:
        copies = [each for each in copies if not _is_a_copy(each, read_log(keeping))]
    place = Path(folder, BIN, datetime.now().strftime("%Y-%m-%d-%H%M%S-%f"))
    with _moving(path):
        place.mkdir(parents=True)
    # The copies go first: if one cannot be moved, the fullest log still counts.
    for each in (*copies, path):
        target = place / os.path.relpath(each, folder)
        with _moving(each), saving(each):
            target.parent.mkdir(parents=True, exist_ok=True)
            os.rename(each, target)
    return [path, *copies]


def restore(game: Discarded) -> list[str]:
    """Moves a game's logs back, and returns their paths. A name that is taken gets a number."""
    paths = []
    for log in game.logs:
        paths.append(path := unused_name(old_path(log)))
        with _moving(log):
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            create_file(path, Path(log).read_bytes())
            os.unlink(log)
    with suppress(OSError):
        game.place.rmdir()
    return paths


def old_path(log: str) -> str:
    """Returns the path that a log in a bin had before it was discarded."""
    parts = Path(log).parts
    at = parts.index(BIN)
    return str(Path(*parts[:at], *parts[at + 2 :]))


def is_in_a_bin(path: str) -> bool:
    return BIN in Path(path).parts


def is_discarded(log: Log) -> bool:
    """Whether the bin beside a log that is gone holds its game."""
    for game in discarded_from([os.path.dirname(log.file) or "."]):
        with suppress(GravhundError):
            if read_log(game.logs[0]).hashes[: len(log.hashes)] == log.hashes:
                return True
    return False


def _is_a_copy(path: str, log: Log) -> bool:
    """Whether the file holds the same as the log, or only the beginning of its game."""
    with suppress(GravhundError):
        other = read_log(path)
        if other.data == log.data:
            return True
        found = compare(Outline.of(replay(other)), Outline.of(replay(log)))
        is_made_from_it = bool(found.shared_events) or other.is_from_a_sheet
        return is_made_from_it and found.is_certain and found.relation in ("same", "earlier")
    return False


def _is_one_file(one: str, other: str) -> bool:
    return os.path.normcase(os.path.abspath(one)) == os.path.normcase(os.path.abspath(other))


@contextmanager
def _moving(path: str) -> Iterator[None]:
    """Turns the system's refusal to move that file into ours."""
    try:
        yield
    except OSError as error:
        raise CannotWrite("bin.cannot_move", file=path, why=failure_message(error)) from error
