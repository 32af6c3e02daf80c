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
from gravhund_cli.base.remedies import Run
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

_LONGEST_LINE = 64 * 1024
_BEFORE_THE_TEXT = re.compile(r"^ *(?:[-*+] |\d+\) )?")

# Warnings that limit how far a result can be trusted. The others are for `verify` to list.
_ALWAYS_SHOWN = ("unsealed", "torn_tail", "unknown_field")


def json_line(value: object, *, ascii_only: bool = False) -> str:
    """Returns the value as one line of JSON, with control characters escaped."""
    return printable(json.dumps(value, ensure_ascii=ascii_only))


def _json_pieces(record: Mapping[str, Any], *, ascii_only: bool) -> Iterator[str]:
    """Yields `json_line` in pieces, a list's item at a time: a game's steps can be 250 MB."""
    dump = partial(json_line, ascii_only=ascii_only)
    yield "{"
    for place, (key, value) in enumerate(record.items()):
        yield f"{', ' if place else ''}{dump(key)}: "
        if isinstance(value, list) and value:
            yield from (f"{', ' if n else '['}{dump(item)}" for n, item in enumerate(value))
            yield "]"
        else:
            yield dump(value)
    yield "}\n"


class Console:
    """A command's output in the user's language, and the exit code that it will end with."""

    def __init__(self, lang: str) -> None:
        self.voice = Voice(lang)
        self.exit_code = 0
        self.output_lost = False
        self._results = sys.stdout

    def attend_to(self, game: Game) -> Game:
        """Calls colours by the names of this game's players from now on, and returns the game."""
        self.voice = self.voice.about(game.log.file, game)
        return game

    def say(self, key: str, /, **values: Any) -> None:
        """Prints a message from the catalogue on standard output."""
        self.prose([self.voice.say(key, **values)])

    def warn(self, key: str, /, **values: Any) -> None:
        """Prints a message from the catalogue on standard error."""
        self.aside([self.voice.say(key, **values)])

    def prose(self, texts: Iterable[str]) -> None:
        """Prints texts on standard output, wrapped if that is a terminal."""
        self._write(sys.stdout, _wrap(sys.stdout, texts))

    def aside(self, texts: Iterable[str]) -> None:
        """Prints texts on standard error, wrapped if that is a terminal."""
        self._write(sys.stderr, _wrap(sys.stderr, texts))

    def verbatim(self, lines: Iterable[str]) -> None:
        """Prints lines on standard output, never wrapped."""
        self._write(sys.stdout, lines)

    def gap(self) -> None:
        """Prints an empty line."""
        self.verbatim([""])

    def prompt(self, text: str) -> None:
        """Prints text without ending the line."""
        with self._guard(sys.stdout):
            sys.stdout.write(text)

    def json(self, record: Mapping[str, Any]) -> None:
        """Prints one line of JSON on the real standard output, even while talking aside."""
        with self._guard(self._results):
            self._results.writelines(_json_pieces(record, ascii_only=self.needs_ascii))

    def talking_aside(self, is_wanted: bool) -> AbstractContextManager[object]:
        """Returns a context that sends all but JSON to standard error, if that is wanted.

        It is for a command that may have to ask.
        """
        return redirect_stdout(sys.stderr) if is_wanted else nullcontext()

    def binary(self, data: bytes) -> None:
        with self._guard(sys.stdout):
            sys.stdout.buffer.write(data)

    @property
    def needs_ascii(self) -> bool:
        """Whether standard output has another encoding than UTF-8."""
        return (self._results.encoding or "").lower().replace("-", "") != "utf8"

    @property
    def has_colour(self) -> bool:
        """Whether standard output is a terminal that can show colour, and colour is wanted."""
        is_unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return sys.stdout.isatty() and not is_unwanted and windows.obeys_escapes(sys.stdout)

    @property
    def paint(self) -> Paint:
        """A function that colours text, or leaves it plain where colour is not wanted."""
        if self.has_colour:
            return lambda text, colour: click.style(text, fg=terminal_colour(colour), bold=True)
        return unpainted

    def board(self, rules: Rules, state: State, *, with_legend: bool = False) -> None:
        """Draws the board, and says where each dog stands."""
        self.verbatim(draw_board(self.voice, rules, state, self.paint))
        if with_legend:
            self.prose(legend(self.voice, rules))
            self.gap()
        self.prose(position_lines(self.voice, rules, state))

    def findings(self, findings: Sequence[Finding]) -> None:
        """Prints findings on standard error, errors first if there are too many to show.

        An error makes the exit code 1.
        """
        shown = sorted(findings, key=lambda finding: not finding.is_error)[:MOST_FINDINGS_SHOWN]
        shown.sort(key=lambda finding: finding.line)
        self.aside(self.voice.say("findings.in_file", finding=finding) for finding in shown)
        if len(findings) > len(shown):
            self.warn("findings.more", n=len(findings) - len(shown), verify=Run("verify"))
        if any(finding.is_error for finding in findings):
            self.exit_code = 1

    def caveats(self, game: Game) -> None:
        """Prints the findings that the reader of a game must know before trusting it."""
        self.findings([f for f in game.findings if not game.ok or f.code in _ALWAYS_SHOWN])

    def _write(self, stream: TextIO, lines: Iterable[str]) -> None:
        with self._guard(stream):
            for line in lines:
                stream.write(line + "\n")

    @contextmanager
    def _guard(self, stream: TextIO) -> Iterator[None]:
        """Flushes the stream afterwards, and hands a failure to write to `lost`."""
        try:
            yield
            stream.flush()
        except OSError as error:
            self.lost(stream, error)

    def lost(self, stream: TextIO, error: OSError) -> None:
        """Silences a stream that could not be written to, and warns if results were lost.

        A reader that has left is no error. Output that a full disk lost is.
        """
        with suppress(OSError):  # else Python tries again, aloud, as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        has_left = isinstance(error, BrokenPipeError) or (
            windows.IS_WINDOWS and error.errno == errno.EINVAL
        )
        if stream is self._results and not has_left:
            self.output_lost = True
            self.warn("files.output_lost", because=failure_reason(error))


def _wrap(stream: TextIO, texts: Iterable[str]) -> Iterator[str]:
    """Wraps long lines, but only on a terminal, and never a command, which must survive being
    copied."""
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


class Keyboard:
    """Reads the user's answers, from a terminal or a pipe."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        if self.is_terminal:
            with suppress(ImportError):  # Windows edits lines without it
                import_module("readline")

    def read(self, prompt: str) -> str | None:
        """Asks for a line. Returns None once the user has left, by Ctrl-C or Ctrl-D."""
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
        typed = tidy(_decode_line(line))
        if not sys.stdin.isatty():  # so that the output reads as the dialogue that it was
            self._console.verbatim([shorten(printable(typed), 200)])
        return typed


def _decode_line(line: bytes) -> str:
    """Decodes a piped line. cmd pipes in the console's code page."""
    code_page = windows.console_encoding() if windows.IS_WINDOWS else "cp1252"
    return decode(line, encoding_of(line, code_page)).text


def can_ask() -> bool:
    """Whether somebody sits at a terminal to answer."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
