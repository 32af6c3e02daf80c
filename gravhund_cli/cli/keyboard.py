"""Reads a typed line, on a terminal with line editing or through a pipe."""

import sys
from contextlib import suppress
from importlib import import_module

from gravhund_cli.base import spelling, windows
from gravhund_cli.base.decoding import decode
from gravhund_cli.cli.console import Console

_LONGEST_LINE = 64 * 1024


class Keyboard:
    def __init__(self, console: Console) -> None:
        self._console = console
        self.is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        if self.is_terminal:
            with suppress(ImportError):  # Windows edits lines without it
                import_module("readline")

    def read(self, prompt: str) -> str | None:
        """None once the user has left, by Ctrl-C or Ctrl-D."""
        try:
            return spelling.tidy(input(prompt)) if self.is_terminal else self._from_pipe(prompt)
        except (EOFError, KeyboardInterrupt, OSError):
            self._console.gap()
            return None
        except UnicodeDecodeError:
            return "\ufffd"

    def _from_pipe(self, prompt: str) -> str:
        self._console.prompt(prompt)
        line = rest = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        if not line:
            raise EOFError
        while rest and not rest.endswith(b"\n"):  # an overlong line is still one answer
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        typed = spelling.tidy(_decoded(line))
        if not sys.stdin.isatty():  # so that the output reads as the dialogue that it was
            self._console.verbatim([spelling.shorten(spelling.printable(typed), 200)])
        return typed


def _decoded(line: bytes) -> str:
    """cmd pipes in the console's code page, and an old text file is in Windows' own."""
    text, encoding, _ = decode(line)
    if not (windows.HERE and encoding == "cp1252"):
        return text
    with suppress(LookupError):
        return max(line.decode(windows.console_encoding(), "replace"), text, key=_likeness)
    return text


def _likeness(text: str) -> tuple[int, int]:
    return sum(c in "æøåé" for c in text.lower()), sum(map(str.isalpha, text))
