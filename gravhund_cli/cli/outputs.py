"""The file that `-o` names. It may replace an earlier one of its kind, but never a log."""

import os
from collections.abc import Callable

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.files import read_file, replace_file
from gravhund_cli.cli.console import Console
from gravhund_cli.log.reading import looks_like_log

_ENOUGH_TO_TELL = 64 * 1024


def check_replaceable(
    output: str, suffix: str, is_of_its_kind: Callable[[bytes], bool], *sources: str
) -> None:
    is_there = output != "-" and os.path.exists(output)
    start = read_file(output, _ENOUGH_TO_TELL) if is_there and os.path.isfile(output) else None
    is_a_source = is_there and any(
        os.path.isfile(s) and os.path.samefile(output, s) for s in sources
    )
    if output.lower().endswith(".jsonl") or is_a_source or looks_like_log(start or b""):
        raise Refusal("files.not_over_a_log", file=output, suffix=suffix)
    if is_there and (start is None or (start and not is_of_its_kind(start))):
        raise Refusal("files.exists", file=output)


def check_page_name(output: str, *sources: str) -> None:
    def is_page(start: bytes) -> bool:
        return _is_named_as_a_page(output) or start.lower().startswith(b"<!doctype html")

    check_replaceable(output, ".html", is_page, *sources)


def _is_named_as_a_page(output: str) -> bool:
    return output.lower().endswith((".html", ".htm"))


def save_page(console: Console, output: str, page: str, *, aside: bool = False) -> None:
    if output == "-":
        console.binary(page.encode())
        return
    replace_file(output, page.encode())
    (console.warn if aside else console.say)("page.written", file=output)
    if not _is_named_as_a_page(output):
        console.warn("page.is_html", file=output)
