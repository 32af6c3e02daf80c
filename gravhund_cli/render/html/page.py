"""Fills the HTML templates, escaping all that they are given, and makes pages that load nothing."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from html import unescape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gravhund_cli import LANGUAGES
from gravhund_cli.render.html import board_picture
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.voice import Voice

_LOAD_NOTHING = "default-src 'none'; img-src data:; base-uri 'none'"
_TITLES = {"replay": "narration.title.story", "standings": "season.title"}


class Templates:
    """Fills the files in `templates/` and `static/` beside this module, and under any more
    folders."""

    def __init__(self, *more_folders: Path) -> None:
        self._folders = (Path(__file__).parent, *more_folders)
        self._environment = Environment(
            loader=FileSystemLoader([folder / "templates" for folder in self._folders]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals["scene"] = board_picture

    def page(
        self,
        voice: Voice,
        name: str,
        parts: Sequence[str] = (),
        /,
        *,
        is_live: bool = False,
        **values: Any,
    ) -> str:
        """Returns `NAME.html` as a whole page, with its styles and script inside it.

        Those of the shared `parts` come before its own. Only a live page may make requests, and
        only to its own server.
        """
        names = ("base", *parts, name, *(["working"] if is_live else []))
        style = _static_text(self._folders, names, ".css")
        script = _static_text(self._folders, names, ".js")
        reach = "'self'" if is_live else "'none'"
        policy = (
            f"{_LOAD_NOTHING}; style-src {_hash(style)}; script-src {_hash(script)}; "
            f"connect-src {reach}; form-action {reach}"
        )
        return self.fill(voice, name, style=style, script=script, policy=policy, **values)

    def fill(self, voice: Voice, name: str, /, **values: Any) -> str:
        """Returns `NAME.html` filled with the values, as a part of a page."""
        return self._environment.get_template(f"{name}.html").render(voice=voice, **values)


TEMPLATES = Templates()


def is_page_of_kind(kind: str, start: bytes) -> bool:
    """Whether a file that begins with these bytes is a `replay` or `standings` page of ours.

    Our pages are known by their security policy, and their kind by the title.
    """
    head = unescape(start.decode(errors="replace").partition("<style>")[0])
    titles = (f"<title>{entry(lang, _TITLES[kind])}" for lang in LANGUAGES)
    return _LOAD_NOTHING in head and any(title in head for title in titles)


@cache
def _static_text(folders: tuple[Path, ...], names: tuple[str, ...], suffix: str) -> str:
    """Returns the named style sheets or scripts as one text, skipping those that do not exist."""
    paths = (folder / "static" / f"{name}{suffix}" for name in names for folder in folders)
    return "".join(path.read_text("utf-8") for path in paths if path.exists())


def _hash(source: str) -> str:
    """Returns the hash by which a content security policy allows an inline style or script."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
