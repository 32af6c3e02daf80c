"""Fills a template, which escapes all that it is given, and makes a page that loads nothing."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gravhund_cli.render.page import scene
from gravhund_cli.text.voice import Voice

_FOLDER = Path(__file__).parent
_LOAD_NOTHING = "default-src 'none'; img-src data:; base-uri 'none'"

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals["scene"] = scene


def whole_page(
    voice: Voice, name: str, parts: Sequence[str] = (), /, *, is_live: bool = False, **values: Any
) -> str:
    """`NAME.html`, with its own styles and script after those of the parts that it shares. Only
    a live page may talk, and only to its own server."""
    style, script = (_joined(("base", *parts, name), suffix) for suffix in (".css", ".js"))
    reach = "'self'" if is_live else "'none'"
    policy = (
        f"{_LOAD_NOTHING}; style-src {_hash(style)}; script-src {_hash(script)}; "
        f"connect-src {reach}; form-action {reach}"
    )
    return filled(voice, name, style=style, script=script, policy=policy, **values)


def filled(voice: Voice, name: str, /, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{name}.html").render(voice=voice, **values)


@cache
def _joined(names: tuple[str, ...], suffix: str) -> str:
    paths = (_FOLDER / f"{name}{suffix}" for name in names)
    return "".join(path.read_text("utf-8") for path in paths if path.exists())


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
