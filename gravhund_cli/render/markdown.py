"""Narration as plain text or as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator

from gravhund_cli.text.story import Passage

# All that Markdown, or a site that shows it, could take for markup, a link or a mention.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|&~$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def as_text(passages: Iterable[Passage]) -> Iterator[str]:
    return _lay_out(passages, {"detail": "    "}, lambda text: text)


def as_markdown(passages: Iterable[Passage]) -> Iterator[str]:
    return _lay_out(passages, {"title": "# ", "line": "- ", "detail": "  - "}, _escape_markdown)


def _escape_markdown(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _lay_out(
    passages: Iterable[Passage], prefixes: dict[str, str], escape: Callable[[str], str]
) -> Iterator[str]:
    """Yields a line for each passage, with blank lines between all but list lines and their
    details."""
    was_listed = None
    for passage in passages:
        is_listed = passage.kind in ("line", "detail")
        if was_listed is not None and not (was_listed and is_listed):
            yield ""
        yield prefixes.get(passage.kind, "") + escape(passage.text)
        was_listed = is_listed
