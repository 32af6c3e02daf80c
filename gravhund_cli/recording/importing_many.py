"""Imports every game in several files into one folder, and none of them twice."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gravhund_cli.base.errors import CannotOpen, GravhundError
from gravhund_cli.base.files import failure
from gravhund_cli.log.events import Rolled
from gravhund_cli.log.reading import Log, read_log
from gravhund_cli.recording.importing import Found, Imported, Source, every_game


class Double(NamedTuple):
    log: str


def import_all(
    sources: Sequence[Source], folder: str, *, dry_run: bool
) -> Iterator[tuple[str, Imported | Double | GravhundError]]:
    """Each outcome comes with the file that it is from."""
    there = {}
    try:
        if not dry_run:
            Path(folder).mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise CannotOpen("files.cannot_open", file=folder, why=failure(error)) from None
    for path in map(str, sorted(Path(folder).glob("*.jsonl"))):
        with suppress(GravhundError):
            there[path] = _as_written(read_log(path))
    for source in sources:
        for found in every_game(source):
            try:
                outcome = (
                    found
                    if isinstance(found, GravhundError)
                    else _imported(found, source, folder, there, dry_run)
                )
            except GravhundError as error:
                outcome = error
            yield source.file, outcome


def _imported(
    found: Found, source: Source, folder: str, there: dict[str, list[object]], dry_run: bool
) -> Imported | Double:
    stem = re.sub(r"[^\w .-]+", "_", "-".join(filter(None, [Path(source.file).stem, found.name])))[
        :100
    ]
    paths = (str(Path(folder, f"{stem}{f' ({n})' * (n > 1)}.jsonl")) for n in count(1))
    path = next(path for path in paths if path not in there and not Path(path).exists())
    tried = found.seal(path, True)
    game = _as_written(tried.game.log)
    for log, other in there.items():
        if other[: len(game)] == game:  # the log may have been added to since
            return Double(log)
    imported = tried if dry_run else found.seal(path, False)
    there[path] = game
    return imported


def _as_written(log: Log) -> list[object]:
    """The date, and who rolled what."""
    names = {player.colour: player.name for player in log.header.players}
    rolls = [(names.get(e.player), e.pips) for e in log.events if isinstance(e, Rolled)]
    return [log.date, *rolls]
