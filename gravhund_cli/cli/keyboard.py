"""Reads a typed line, on a terminal with line editing or through a pipe."""

import sys
from contextlib import suppress
from importlib import import_module

from gravhund_cli.base import spelling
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
        typed = spelling.tidy(decode(line).text)
        if not sys.stdin.isatty():  # so that the output reads as the dialogue that it was
            self._console.verbatim([spelling.shorten(spelling.printable(typed), 200)])
        return typed
