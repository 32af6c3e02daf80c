"""The terminal: results on standard output, all else on standard error, and never a crash."""

import errno
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stdout,
    suppress,
)
from functools import partial
from importlib import import_module
from typing import Any, TextIO

import click

from gravhund_cli.base import windows
from gravhund_cli.base.decoding import decode, encoding_of
from gravhund_cli.base.files import failure_reason
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.intents import Run
from gravhund_cli.base.words import printable, shorten, tidy
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game
from gravhund_cli.render.colours import terminal_colour
from gravhund_cli.render.terminal_board import (
    WIDTH,
    Paint,
    draw_board,
    legend,
    position_lines,
    unpainted,
)
from gravhund_cli.text.voice import Voice

MOST_FINDINGS_SHOWN = 20

_BEFORE_THE_TEXT = re.compile(r"^ *(?:[-*+] |\d+\) )?")

# Warnings that limit how far a result can be trusted. The others are for `verify` to list.
_ALWAYS_SHOWN = ("unsealed", "torn_tail", "unknown_field")


def json_line(value: object, *, ascii_only: bool = False) -> str:
    return printable(json.dumps(value, ensure_ascii=ascii_only))


def _json_pieces(record: Mapping[str, Any], *, ascii_only: bool) -> Iterator[str]:
    """The same line, with its lists an item at a time: a game's steps can be 250 MB of text."""
    spelt = partial(json_line, ascii_only=ascii_only)
    yield "{"
    for place, (key, value) in enumerate(record.items()):
        yield f"{', ' if place else ''}{spelt(key)}: "
        if isinstance(value, list) and value:
            yield from (f"{', ' if n else '['}{spelt(item)}" for n, item in enumerate(value))
            yield "]"
        else:
            yield spelt(value)
    yield "}\n"


class Console:
    def __init__(self, lang: str) -> None:
        self.voice = Voice(lang)
        self.exit_code = 0
        self.output_lost = False
        self._results = sys.stdout

    def attend_to(self, game: Game) -> Game:
        """From now on, colours are the names of this game's players."""
        self.voice = self.voice.about(game.log.file, game)
        return game

    def say(self, key: str, /, **values: Any) -> None:
        self.prose([self.voice.say(key, **values)])

    def warn(self, key: str, /, **values: Any) -> None:
        self.aside([self.voice.say(key, **values)])

    def prose(self, texts: Iterable[str]) -> None:
        self._write(sys.stdout, _wrapped(sys.stdout, texts))

    def aside(self, texts: Iterable[str]) -> None:
        self._write(sys.stderr, _wrapped(sys.stderr, texts))

    def verbatim(self, lines: Iterable[str]) -> None:
        self._write(sys.stdout, lines)

    def gap(self) -> None:
        self.verbatim([""])

    def prompt(self, text: str) -> None:
        with self._guarded(sys.stdout):
            sys.stdout.write(text)

    def json(self, record: Mapping[str, Any]) -> None:
        with self._guarded(self._results):
            self._results.writelines(_json_pieces(record, ascii_only=self.needs_ascii))

    def talking_aside(self, is_wanted: bool) -> AbstractContextManager[object]:
        """For a command that may have to ask: all but its JSON goes to standard error."""
        return redirect_stdout(sys.stderr) if is_wanted else nullcontext()

    def binary(self, data: bytes) -> None:
        with self._guarded(sys.stdout):
            sys.stdout.buffer.write(data)

    @property
    def needs_ascii(self) -> bool:
        return (self._results.encoding or "").lower().replace("-", "") != "utf8"

    @property
    def paint(self) -> Paint:
        is_unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        if sys.stdout.isatty() and not is_unwanted and windows.obeys_escapes(sys.stdout):
            return lambda text, colour: click.style(text, fg=terminal_colour(colour), bold=True)
        return unpainted

    def board(self, rules: Rules, state: State, *, with_legend: bool = False) -> None:
        self.verbatim(draw_board(self.voice, rules, state, self.paint))
        if with_legend:
            self.prose(legend(self.voice, rules))
            self.gap()
        self.prose(position_lines(self.voice, rules, state))

    def findings(self, findings: Sequence[Finding]) -> None:
        """Errors first if there are too many to show. An error makes the exit code 1."""
        shown = sorted(findings, key=lambda finding: not finding.is_error)[:MOST_FINDINGS_SHOWN]
        shown.sort(key=lambda finding: finding.line)
        self.aside(self.voice.say("findings.in_file", finding=finding) for finding in shown)
        if len(findings) > len(shown):
            self.warn("findings.more", n=len(findings) - len(shown), verify=Run("verify"))
        if any(finding.is_error for finding in findings):
            self.exit_code = 1

    def caveats(self, game: Game) -> None:
        """What the reader of a game must know before trusting it."""
        self.findings([f for f in game.findings if not game.ok or f.code in _ALWAYS_SHOWN])

    def _write(self, stream: TextIO, lines: Iterable[str]) -> None:
        with self._guarded(stream):
            for line in lines:
                stream.write(line + "\n")

    @contextmanager
    def _guarded(self, stream: TextIO) -> Iterator[None]:
        try:
            yield
            stream.flush()
        except OSError as error:
            self.lost(stream, error)

    def lost(self, stream: TextIO, error: OSError) -> None:
        """A reader that has left is no error. Output that a full disk lost is."""
        with suppress(OSError):  # else Python tries again, aloud, as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        has_left = isinstance(error, BrokenPipeError) or (
            windows.IS_WINDOWS and error.errno == errno.EINVAL
        )
        if stream is self._results and not has_left:
            self.output_lost = True
            self.warn("files.output_lost", because=failure_reason(error))


def _wrapped(stream: TextIO, texts: Iterable[str]) -> Iterator[str]:
    """Only on a terminal, and never a command, which must survive being copied."""
    if not stream.isatty():
        yield from texts
        return
    width = min(shutil.get_terminal_size().columns, WIDTH)
    wrapper = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=False)
    for line in (line for text in texts for line in text.split("\n")):
        if len(line) <= width or line.startswith("  gravhund "):
            yield line
        else:
            wrapper.subsequent_indent = " " * len(_BEFORE_THE_TEXT.findall(line)[0])
            yield wrapper.fill(line)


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
            return tidy(input(prompt)) if self.is_terminal else self._from_pipe(prompt)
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
        typed = tidy(_decoded(line))
        if not sys.stdin.isatty():  # so that the output reads as the dialogue that it was
            self._console.verbatim([shorten(printable(typed), 200)])
        return typed


def _decoded(line: bytes) -> str:
    """cmd pipes in the console's code page, and an old text file is in Windows' own."""
    encoding = encoding_of(line)
    text = decode(line, encoding).text
    if not (windows.IS_WINDOWS and encoding == "cp1252"):
        return text
    with suppress(LookupError):  # one short line is too little for the library to tell them apart
        return max(line.decode(windows.console_encoding(), "replace"), text, key=_likeness)
    return text


def _likeness(text: str) -> tuple[int, int]:
    return sum(c in "æøåé" for c in text.lower()), sum(map(str.isalpha, text))
