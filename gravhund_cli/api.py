"""The public Python API. `gravhund_cli` exports these names."""

import os
from typing import get_args

from gravhund_cli import LANGUAGES
from gravhund_cli.audit import verify as verification
from gravhund_cli.audit.verify import Demands, Verdict
from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import FilePath
from gravhund_cli.base.findings import Finding
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Effect  # noqa: F401
from gravhund_cli.game import replay as replaying
from gravhund_cli.game.game import Game, Step  # noqa: F401
from gravhund_cli.log.reading import Log, parse_log, read_log
from gravhund_cli.render.prose import as_markdown, as_text
from gravhund_cli.rulesets.loading import load_rules
from gravhund_cli.text.narration import Style, narration
from gravhund_cli.text.voice import Voice

Source = FilePath | bytes | Log | Game
"""A log's path, its bytes, or what `read` or `replay` gave."""

GravhundError.in_words = Voice().tell


def read(source: Source) -> Log:
    """Reads a log as far as it can be trusted. Raises only if the file cannot be opened."""
    if isinstance(source, Log | Game):
        return source.log if isinstance(source, Game) else source
    return parse_log(source) if isinstance(source, bytes) else read_log(source)


def verify(
    source: Source,
    *,
    winner: str | None = None,
    fingerprint: str | None = None,
    rules: FilePath | Rules | None = None,
    finished: bool = False,
    strict: bool = False,
) -> Verdict:
    """Every finding and the true result. The keywords are the demands of `gravhund verify`."""
    demanded = rules if rules is None or isinstance(rules, Rules) else load_rules(os.fspath(rules))
    demands = Demands(
        winner=winner, fingerprint=fingerprint, rules=demanded, finished=finished, strict=strict
    )
    if isinstance(source, Game):
        return verification.verdict_on(source, demands)
    return verification.verify(read(source), demands)


def replay(source: Source) -> Game:
    """The game, step by step. Raises `GravhundError` for a damaged log, which has none."""
    return source if isinstance(source, Game) else replaying.replay(read(source))


def narrate(
    source: Source, *, style: Style = "story", lang: str = "da", markdown: bool = False
) -> str:
    """The game in words. Raises `GravhundError` for a damaged log."""
    if style not in get_args(Style):
        raise ValueError(f"style must be one of {get_args(Style)}, not {style!r}")
    game = replay(source)
    passages = narration(_voice(lang, game), game, style)
    return "\n".join(as_markdown(passages) if markdown else as_text(passages)) + "\n"


def describe(what: Finding | GravhundError, game: Game | None = None, *, lang: str = "da") -> str:
    """A finding or an error in words. With its game, players are called by name."""
    voice = _voice(lang, game)
    return voice.finding(what) if isinstance(what, Finding) else voice.tell(what.message)


def _voice(lang: str, game: Game | None) -> Voice:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    return Voice(lang).about(game.log.file, game) if game else Voice(lang)
