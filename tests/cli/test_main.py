"""The program as a process: languages, odd consoles, and what it loads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gravhund_cli import __version__
from tests.support import logs
from tests.support.readers import calmly
from tests.support.running import FIXTURES, PROGRAM, ROOT, gravhund, ok

DEMO = FIXTURES / "demo.jsonl"
HEAVY = {"numpy", "jinja2", "openpyxl", "pydantic", "yaml", "jsonschema"}


def test_the_demo_verifies_and_narrates_and_writes_nothing():
    said = ok("demo").out
    assert all(words in said for words in ("opdigtet", "har vundet", "I orden", "eksempelplade"))
    assert not os.listdir()


def test_version():
    assert ok("--version").out == f"gravhund {__version__}\n"


def test_the_language_comes_from_the_flag_and_else_the_environment(monkeypatch):
    english, danish = ok("demo --lang en"), ok("demo")
    assert "has won" in english.out
    assert ok("--lang EN demo") == english
    monkeypatch.setenv("GRAVHUND_LANG", "en")
    assert (ok("demo"), ok("demo --lang da")) == (english, danish)
    monkeypatch.setenv("GRAVHUND_LANG", "tysk")
    assert gravhund("demo").code == 2


def test_a_misspelt_command_gets_the_nearest():
    result = gravhund("verfy")
    assert (result.code, "Mente du verify?" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "needs"),
    [
        (["--help"], set()),
        (["roll", "g.jsonl", "1"], set()),
        (["verify", "g.jsonl"], {"yaml"}),
        (["narrate", "g.jsonl"], set()),
        (["dispute", "g.jsonl"], {"yaml"}),
        (
            ["new", "new.jsonl", "--board=standard", "--player=A", "--player=B"],
            {"yaml", "pydantic"},
        ),
        (["odds", "g.jsonl"], {"numpy"}),
    ],
)
@pytest.mark.slow
def test_a_command_loads_only_what_it_needs(arguments, needs):
    logs.write_log(logs.header())
    script = (
        "import sys; from gravhund_cli.cli.main import run; assert not run(); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments])
    assert set(printed.decode(errors="replace").splitlines()[-1].split()) & HEAVY == needs


@pytest.mark.slow
def test_a_closed_pipe_is_no_crash():
    reading, writing = os.pipe()
    os.close(reading)
    logs.write_log(logs.header())
    for arguments in (["narrate", DEMO], ["replay", DEMO, "--csv"], ["roll", "g.jsonl", "1"]):
        result = subprocess.run([*PROGRAM, *arguments], stdout=writing, stderr=subprocess.PIPE)
        assert (result.returncode, result.stderr) == (0, b"")
    os.close(writing)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", [["narrate", DEMO], ["--help"], ["roll", "-h"], ["--version"]])
@pytest.mark.slow
def test_output_that_a_full_disk_lost_is_reported(command):
    with open("/dev/full", "wb") as full:
        result = subprocess.run([*PROGRAM, *command], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, b"fuld" in result.stderr, b"Traceback" in result.stderr) == (
        3,
        True,
        False,
    )


@pytest.mark.slow
def test_a_console_without_danish_letters_is_no_crash_and_json_loses_nothing():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert b"S?ren" in subprocess.check_output([*PROGRAM, "demo"], env=env)
    assert (
        "blå"
        in json.loads(subprocess.check_output([*PROGRAM, "replay", DEMO, "--json"], env=env))[
            "dogs"
        ]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
@pytest.mark.parametrize(
    "name", ["\x1b]0;x\x07.jsonl", "a\nb\r.jsonl", "\x9b2J\u202e.jsonl", "\udcff.jsonl"]
)
def test_control_characters_in_a_files_name_never_reach_the_terminal(name):
    calmly("status", name, codes=[2])
    calmly("status", "g.jsonl", name, codes=[2])
    calmly("new", name, "--board=standard", "--player=A\x1b[2J", "--player=B")
    for arguments in (
        ["verify", "."],
        ["verify", name, "--json"],
        ["dispute", name],
        ["record", name],
    ):
        assert "a\nb" not in calmly(*arguments).out
    calmly("report", name, "-o", "page.html")
    calmly("rules", "new", f"{name}.yaml", "--extends", name, "--from-log", name)
    calmly("rules", "show", f"{name}.yaml", codes=[0, 1])


def test_control_characters_in_a_log_or_a_sheet_never_reach_the_terminal():
    players = [{"name": "A\u202e", "colour": "rød"}, {"name": "B", "colour": "blå"}]
    logs.write_log(logs.header(players=players), logs.rolled("rød", 1))
    for command in ("narrate", "status", "replay", "verify", "dispute", "odds"):
        calmly(command, "g.jsonl")
    logs.write_log(logs.header(), logs.event("noted", text="x", **{"\x1b[2J": 1}))
    assert "\\u001b" in calmly("verify", "g.jsonl").out
    Path("s.csv").write_text("\x1b[31mTitel\nspiller,pips,\x07x\nA\x1b[0m,1,a\nB,\x1b[2J")
    calmly("import", "--board=standard", "s.csv", "s.jsonl", codes=[3])


def test_running_out_of_memory_is_no_traceback(monkeypatch):
    def exhausted(log):
        raise MemoryError

    monkeypatch.setattr("gravhund_cli.cli.status.replay_what_is_left", exhausted)
    result = gravhund("status", DEMO)
    assert (result.code, "hukommelse" in result.err) == (2, True)


def test_child_processes_run_this_checkout_and_write_no_bytecode():
    script = "import sys, gravhund_cli; print(sys.dont_write_bytecode, gravhund_cli.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == f"True {ROOT / 'gravhund_cli' / '__init__.py'}"
