"""The public Python API. `gravhund_cli` exports these names."""

import os
from typing import get_args

from gravhund_cli import LANGUAGES
from gravhund_cli.audit import verify as verification
from gravhund_cli.audit.verify import Demands, Verdict
from gravhund_cli.engine.state import Dog, Effect
from gravhund_cli.errors import GravhundError
from gravhund_cli.files import FilePath
from gravhund_cli.findings import Finding
from gravhund_cli.game import replay as replaying
from gravhund_cli.game.record import Game, Step
from gravhund_cli.log.reading import Log, parse_log, read_log
from gravhund_cli.render.prose import as_markdown, as_text
from gravhund_cli.rulesets.loading import load_rules
from gravhund_cli.text.narration import Style, narration
from gravhund_cli.text.voice import Voice

__all__ = [
    "Dog",
    "Effect",
    "Finding",
    "Game",
    "GravhundError",
    "Log",
    "Step",
    "Verdict",
    "describe",
    "narrate",
    "read",
    "replay",
    "verify",
]

Source = FilePath | bytes | Log
"""A log's path, its bytes, or what `read` gave."""


def read(source: Source) -> Log:
    """Reads a log as far as it can be trusted. Raises only if the file cannot be opened."""
    if isinstance(source, Log):
        return source
    return parse_log(source) if isinstance(source, bytes) else read_log(source)


def verify(
    source: Source,
    *,
    winner: str | None = None,
    fingerprint: str | None = None,
    rules: FilePath | None = None,
    finished: bool = False,
    strict: bool = False,
) -> Verdict:
    """Every finding and the true result. The keywords are the demands of `gravhund verify`."""
    demanded = None if rules is None else load_rules(os.fspath(rules))
    demands = Demands(
        winner=winner, fingerprint=fingerprint, rules=demanded, finished=finished, strict=strict
    )
    return verification.verify(read(source), demands)


def replay(source: Source) -> Game:
    """The game, step by step. Raises `GravhundError` for a damaged log, which has none."""
    return replaying.replay(read(source))


def narrate(
    source: Source | Game, *, style: Style = "story", lang: str = "da", markdown: bool = False
) -> str:
    """The game in words. Raises `GravhundError` for a damaged log."""
    if style not in get_args(Style):
        raise ValueError(f"style must be one of {get_args(Style)}, not {style!r}")
    game = source if isinstance(source, Game) else replay(source)
    passages = narration(_voice(lang, game), game, style)
    return "\n".join(as_markdown(passages) if markdown else as_text(passages)) + "\n"


def describe(what: Finding | GravhundError, game: Game | None = None, *, lang: str = "da") -> str:
    """A finding or an error in words. With its game, players are called by name."""
    voice = _voice(lang, game)
    return voice.finding(what) if isinstance(what, Finding) else voice.tell(what.message)


def _voice(lang: str, game: Game | None) -> Voice:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    return Voice(lang).about(game.log.file, game.header) if game else Voice(lang)
