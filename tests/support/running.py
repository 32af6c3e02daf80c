"""Runs the program: in this process for speed, or as a real one."""

import io
import json
import re
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from gravhund_cli.base import windows
from gravhund_cli.cli.main import run

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
PROGRAM = [sys.executable, "-m", "gravhund_cli"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def commands(self):
        """The commands that it tells the user to type, each as its arguments."""
        lines = (self.out + self.err).splitlines()
        return [words_in(line)[1:] for line in lines if line.startswith("  gravhund ")]


def words_in(line):
    """A printed command, parted as the system that it was printed for does it."""
    if not windows.IS_WINDOWS:
        return shlex.split(line)
    words = re.findall(r'"((?:[^"]|"")*)"|(\S+)', line)
    return [
        bare or re.sub(r'(\\+)\1(?="|$)', r"\1", quoted).replace('""', '"')
        for quoted, bare in words
    ]


def gravhund(*arguments, stdin=b""):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))),
    ):
        code = run([str(argument) for argument in arguments])
    for stream in (out, err):
        stream.flush()
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def ok(command, *more, stdin=b""):
    """Runs a command line that must succeed."""
    result = gravhund(*shlex.split(command), *more, stdin=stdin)
    assert result.code == 0, result.err or result.out
    return result


def refused(command, code=3, log="g.jsonl"):
    """Runs a command line that must fail with this code, and change no byte of the log."""
    before = Path(log).read_bytes() if Path(log).exists() else None
    result = gravhund(*shlex.split(command))
    assert result.code == code, result.out + result.err
    assert (Path(log).read_bytes() if Path(log).exists() else None) == before
    return result


def events_in(log="g.jsonl"):
    """Without the keys that differ from run to run, and the marks of acts."""
    lines = Path(log).read_text("utf-8").splitlines()
    return [
        {
            k: v
            for k, v in json.loads(x).items()
            if k not in ("at", "hash", "seq") and not _is_a_mark(k, v)
        }
        for x in lines
    ]


def _is_a_mark(key, value):
    return key == "meta" and value.keys() <= {"act", "seqs", "undoes", "was"}


def dogs_in(log="g.jsonl"):
    """Each dog's front and pieces, by colour."""
    dogs = gravhund("replay", log, "--json").json["dogs"]
    return {colour: (dog["front"], dog["pieces"]) for colour, dog in dogs.items()}


def findings_in(log="g.jsonl", *demands):
    found = gravhund("verify", log, "--json", *demands).json["findings"]
    return [(finding["code"], finding["severity"], finding["line"]) for finding in found]
