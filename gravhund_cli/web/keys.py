"""Keeps each folder's key and port in the user's settings, so that a bookmark goes on working."""

import json
import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gravhund_cli.base.errors import CannotWrite
from gravhund_cli.base.files import failure_message, replace_file
from gravhund_cli.base.words import name_key

_KEY_BYTES = 12  # with more, the QR code is too wide for some terminals
_KEY = re.compile(r"[\w-]{16}", re.ASCII)


class Entrance(NamedTuple):
    """What a folder's address holds besides the machine's own."""

    key: str
    port: int | None = None


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


class KeyFile:
    """The file with one folder's `Entrance`. It lies apart from the folder, which may be shared."""

    def __init__(self, settings: Path, folder: Path) -> None:
        name = sha256(os.fsencode(os.path.normcase(_as_spelt_on_disk(folder)))).hexdigest()[:20]
        self._path = settings / "keys" / f"{name}.json"

    def load(self) -> Entrance | None:
        """Returns what was saved, or None if nothing was or the file is damaged."""
        try:
            key, port = Entrance(**json.loads(self._path.read_bytes()))
            return Entrance(key, port) if _KEY.fullmatch(key) and _is_a_port(port) else None
        except (OSError, ValueError, TypeError):
            return None

    def save(self, entrance: Entrance) -> None:
        """Saves it where only this user can read it. Raises `CannotWrite` if that fails."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.parent.chmod(0o700)
            replace_file(self._path, json.dumps(entrance._asdict()).encode())
            self._path.chmod(0o600)
        except OSError as error:
            why = failure_message(error)
            raise CannotWrite("files.cannot_write", file=str(self._path), why=why) from error


def _as_spelt_on_disk(folder: Path) -> Path:
    """Returns the path in the letter case that its folders have. A Mac opens them in any."""
    if folder.parent == folder:
        return folder
    parent = _as_spelt_on_disk(folder.parent)
    with suppress(OSError):
        names = os.listdir(parent)
        if folder.name not in names:
            alike = (name for name in names if name_key(name) == name_key(folder.name))
            return parent / next(alike, folder.name)
    return parent / folder.name


def _is_a_port(port: object) -> bool:
    return port is None or (isinstance(port, int) and 0 < port < 2**16)
