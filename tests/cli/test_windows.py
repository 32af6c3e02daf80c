"""What Windows does differently. Most of it is shown on any system, by saying that it is one."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gravhund_cli.base import files, windows
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.main import run
from gravhund_cli.render.terminal_board import unpainted
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.running import PROGRAM, events_in, gravhund, ok, refused

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows itself")
AWKWARD = {
    "Far & søn": '"Far & søn"',
    'en "sekser & en" til': '"en ""sekser & en"" til"',
    "min mappe\\": '"min mappe\\\\"',
    'a\\"b': '"a\\\\""b"',
    "(1|2) ^ <3>": '"(1|2) ^ <3>"',
    "-a.b": '"-a.b"',
    "--from-roll": "--from-roll",
    "klub\\g.jsonl": "klub\\g.jsonl",
}


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    logs.write_log(logs.header(logs.rules("? " * 12)))


def pretend_kernel(monkeypatch, **functions):
    monkeypatch.setattr(windows, "kernel", lambda: SimpleNamespace(**functions))


@pytest.mark.parametrize("text", ["~", "~/5 min", "*", "$PATH"])
def test_a_note_is_not_expanded(text, monkeypatch):
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["gravhund", "note", "g.jsonl", text])
    assert (run(), events_in()[-1]["text"]) == (0, text)


def test_a_path_is_expanded(monkeypatch):
    Path("hjem").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, os.path.abspath("hjem"))
    ok("rules new ~/vores.yaml")
    for name in ("a[1]", "a1"):
        ok(f"new ~/{name}.jsonl --like g.j* --rules ~/vores.yaml")
    assert ok("verify ~/*.jsonl --json").out.count("\n") == 2
    ok("note ~/a[1].* hej")
    assert len(events_in("hjem/a[1].jsonl")) == 2
    refused("note ~/*.jsonl hej", 2, log="hjem/a1.jsonl")


@pytest.mark.parametrize(("chosen", "written"), [("", "Łucja".encode()), ("cp1252", b"?ucja")])
@pytest.mark.slow
def test_redirected_output_is_utf8_unless_an_encoding_is_chosen(chosen, written):
    script = (
        "import sys; from gravhund_cli.base import windows; windows.IS_WINDOWS = True\n"
        "sys.stdout.reconfigure(encoding='cp1252')\n"
        "from gravhund_cli.cli.main import main; main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "new",
        "n.jsonl",
        "--board=standard",
        "--player=Łucja",
        "--player=Bo",
    ]
    env = {**os.environ, "PYTHONIOENCODING": chosen}
    assert written in subprocess.check_output(command, env=env)


def test_a_closed_pipe_is_an_invalid_argument_and_no_error(monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.stdout", Closed())
    assert run(["status", "g.jsonl"]) == 0


def test_an_argument_is_quoted_for_cmd_and_powershell():
    assert {word: Voice().grammar.shell(word, is_path=False) for word in AWKWARD} == AWKWARD


@windows_only
def test_cmd_hands_on_each_argument_as_it_was():
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    words = " ".join(Voice().grammar.shell(word, is_path=False) for word in AWKWARD)
    printed = subprocess.check_output(f"{sys.executable} echo.py {words}", shell=True)
    assert json.loads(printed) == list(AWKWARD)


def test_a_folder_and_an_open_file_are_not_called_protected(monkeypatch):
    monkeypatch.setattr(windows, "is_held_open", lambda path: path == "g.jsonl")
    denied = (PermissionError(errno.EACCES, "", path) for path in (".", "g.jsonl", "other"))
    keys = [files.failure_message(error).key for error in denied]
    assert keys == ["files.is_folder", "files.in_use", "files.not_allowed"]


@windows_only
def test_a_real_folder_and_a_page_that_is_really_open():
    assert "er en mappe" in refused("status .", 2).err
    with open("side.html", "w"):
        assert "har filen åben" in refused("report g.jsonl -o side.html").err


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
def test_piped_answers_keep_their_letters(encoding, monkeypatch):
    pretend_kernel(monkeypatch, GetConsoleOutputCP=lambda: 850)
    ok("record g.jsonl", stdin="1 blå\r\n1 rød\r\nnote Æbler\r\n".encode(encoding))
    assert [e.get("paw") or e["text"] for e in events_in()[1:]] == ["blå", "rød", "Æbler"]


@windows_only
def test_an_answer_piped_in_the_consoles_code_page():
    # Windows' cmd pipes in that. Wine's does not, so it is left out of the test.
    typed = "1 blå\r\n".encode(windows.console_encoding())
    subprocess.run([*PROGRAM, "record", "g.jsonl"], input=typed)
    assert events_in()[-1] == logs.rolled("rød", 1, paw="blå")


@pytest.mark.parametrize("agrees", [True, False])
def test_colour_is_used_only_once_the_console_has_agreed_to_it(agrees, monkeypatch):
    asked = []

    def get_mode(handle, mode):
        mode.contents.value = 3
        return 1

    pretend_kernel(
        monkeypatch,
        GetStdHandle=lambda number: number,
        GetConsoleMode=get_mode,
        SetConsoleMode=lambda *arguments: asked.append(arguments) or agrees,
    )
    monkeypatch.setenv("TERM", "")
    with monkeypatch.context() as patched:
        patched.setattr("sys.stdout", SimpleNamespace(isatty=lambda: True, fileno=lambda: 1))
        is_painted = Console("da").paint is not unpainted
    assert (is_painted, asked) == (agrees, [(-11, 7)])


def test_a_reader_waits_a_little_for_a_mandatory_lock(monkeypatch):
    read, turned_away = files.read_up_to, [1] * 3

    def read_unless_locked(stream, limit):
        data = read(stream, limit)
        if turned_away and turned_away.pop():
            raise PermissionError(errno.EACCES, "Permission denied")
        return data

    monkeypatch.setattr(files, "read_up_to", read_unless_locked)
    ok("status g.jsonl")
    turned_away.append(1)
    monkeypatch.setattr(files, "READ_SECONDS", -1)
    result = gravhund("status", "g.jsonl")
    assert (result.code, "har filen åben" in result.err) == (2, True)
