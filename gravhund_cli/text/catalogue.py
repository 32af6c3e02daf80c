"""Looks up a sentence. The first part of a key names its file, which loads when first needed."""

import tomllib
from functools import cache
from typing import Any

from gravhund_cli.base.files import CATALOGUES


@cache
def topic(lang: str, name: str) -> dict[str, Any]:
    """Returns the contents of one catalogue file, such as `story.toml`."""
    return tomllib.loads((CATALOGUES / lang / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def entry(lang: str, key: str) -> Any:
    """Returns what a dotted key names: a template, a list of alternative templates, or a table."""
    name, *path = key.split(".")
    found: Any = topic(lang, name)
    for part in path:
        found = found[part]
    return found
