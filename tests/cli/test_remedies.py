"""A command that the program prints works as it is printed."""

import shutil
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.running import FIXTURES, gravhund

BLANKS = {"ØJNE", "FARVE"}
CASES = sorted(FIXTURES.glob("cases*/*.jsonl"))
WHOLE = logs.log(logs.header(), logs.rolled("rød", 1))


def follow(*arguments):
    """Tries each command that this one prints, on the folder as it stands. Gives their number."""
    commands = {tuple(c) for c in gravhund(*arguments).commands() if not BLANKS & set(c)}
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for command in commands:
        result = gravhund(*command, stdin="Alma, Bo\n" + "\n1\n20\n" * 5)
        assert result.code in (0, 1), (command, result.err)
        assert list(command) not in result.commands() or command[0] == "record"
        for path in Path().iterdir():
            path.write_bytes(before[path]) if path in before else path.unlink()
    return len(commands)


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_what_a_refused_roll_and_a_finding_suggest(case):
    shutil.copy(case, "g.jsonl")
    follow("roll", "g.jsonl", 1)
    follow("verify", "g.jsonl")


@pytest.mark.parametrize(
    ("file", "data", "command", "count"),
    [
        ("spil.jsonl", b"", "record spil.jsonl", 1),
        ("spil.jsonl", b"Alma;Bo\n1;2\n", "status spil.jsonl", 2),
        ("spil.jsonl", b"\n\n" + WHOLE[:50] + b"\n", "import spil.jsonl ny.jsonl --salvage", 1),
        ("reddet.jsonl", WHOLE + b"x\n", "roll reddet.jsonl 1", 1),
        ("kopi.jsonl", WHOLE.decode().encode("utf-16"), "roll kopi.jsonl 1", 1),
        ("g.jsonl", WHOLE, "undo g.jsonl --line 9", 1),
        ("regler.yaml", b"", "rules show regler.yaml", 1),
    ],
    ids=["empty", "a sheet", "no first line", "salvaged", "copy", "no such line", "empty rules"],
)
def test_a_remedy_is_whole_and_names_no_file_that_is_taken(file, data, command, count):
    logs.write_log(logs.header(), path="the-folders-board.jsonl")
    Path(file).write_bytes(data)
    assert follow(*command.split()) == count
