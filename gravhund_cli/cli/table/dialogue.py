"""Asking and answering, on a terminal with line editing or through a pipe."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from gravhund_cli import words
from gravhund_cli.cli.console import Console
from gravhund_cli.decoding import decode
from gravhund_cli.errors import GravhundError, WrongUsage
from gravhund_cli.messages import Message

Value = TypeVar("Value")

_LONGEST_LINE = 64 * 1024
_YES, _NO = ("j", "ja", "y", "yes"), ("n", "nej", "no")


class Leave(Exception):
    """The user has left, by `pause`, Ctrl-C or Ctrl-D."""


class Cancel(Exception):
    """The user has answered a question with `fortryd`."""


class Dialogue:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        if self.is_terminal:
            with suppress(ImportError):  # Windows edits lines without it
                import_module("readline")

    def read(self, prompt: str) -> str:
        try:
            typed = input(prompt) if self.is_terminal else self._from_pipe(prompt)
        except (EOFError, KeyboardInterrupt, OSError):
            self.console.gap()
            raise Leave from None
        except UnicodeDecodeError:
            return "\ufffd"
        return words.tidy(typed)

    def _from_pipe(self, prompt: str) -> str:
        self.console.prompt(prompt)
        line = rest = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        if not line:
            raise EOFError
        while rest and not rest.endswith(b"\n"):  # an overlong line is still one answer
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        typed = words.tidy(decode(line).text)
        if not sys.stdin.isatty():  # so that the output reads as the dialogue that it was
            self.console.verbatim([words.shorten(words.printable(typed), 200)])
        return typed

    def ask(self, question: str, understand: Callable[[str], Value], default: str = "") -> Value:
        """Asks until `understand` raises no error. Enter alone gives the default, if any."""
        self.console.prose([question])
        while True:
            typed = self.read(f"[{words.printable(default)}] > " if default else "> ") or default
            if words.fold(typed) == "pause":
                raise Leave
            if self.console.voice.at_table and words.fold(typed) in ("fortryd", "undo"):
                raise Cancel
            try:
                if typed:
                    return understand(typed)
            except GravhundError as error:
                can_go_back = self.console.voice.at_table
                why = Message("table.or_undo", why=error.message) if can_go_back else error.message
                self.console.prose([self.console.voice.tell(why)])

    def number(self, question: str, low: int, high: int, default: int | None = None) -> int:
        shown = "" if default is None else str(default)
        return self.ask(question, lambda typed: number_between(typed, low, high), shown)

    def choose(self, question: str, options: Sequence[str]) -> int:
        """The index of the option chosen."""
        listed = "".join(f"\n  {n}) {option}" for n, option in enumerate(options, start=1))
        return self.number(question + listed, 1, len(options)) - 1

    def confirm(self, question: str) -> bool:
        def understand(typed: str) -> bool:
            if words.fold(typed) not in (*_YES, *_NO):
                raise WrongUsage("table.yes_or_no")
            return words.fold(typed) in _YES

        return self.ask(question, understand)


def number_between(typed: str, low: int, high: int) -> int:
    number = words.number(typed)
    if number is None or not low <= number <= high:
        raise WrongUsage("table.number_between", low=low, high=high)
    return number
