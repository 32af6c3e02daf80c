"""Whatever happens to the log or the program, what is said about a roll is true."""

import errno
import io
import os
import shlex
import signal
import sys
from pathlib import Path

import portalocker
import pytest

from gravhund_cli.base.errors import LogChanged
from gravhund_cli.cli.console import Keyboard
from gravhund_cli.cli.main import run
from gravhund_cli.log import locked_file
from gravhund_cli.recording.store import Store
from tests.support import logs
from tests.support.facts import has_line
from tests.support.running import events_in, gravhund, ok, refused

LOG = Path("g.jsonl")
moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows does not let an open file be replaced"
)


@pytest.fixture(autouse=True)
def a_game():
    logs.write_log(logs.header(logs.rules("- " * 50)), logs.rolled("rød", 6))


def pips(log=LOG):
    return [event["pips"] for event in events_in(log) if event["type"] == "rolled"]


def move_in(data):
    Path("copy").write_bytes(data)
    os.replace("copy", LOG)


def after_the_first(monkeypatch, owner, name, mishap):
    real, waiting = getattr(owner, name), [mishap]

    def watched(*arguments, **options):
        result = real(*arguments, **options)
        if waiting:
            waiting.pop()()
        return result

    monkeypatch.setattr(owner, name, watched)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@moves_an_open_file
def test_a_log_that_is_replaced_during_the_wait_for_its_lock_gets_the_roll(monkeypatch):
    import fcntl

    waiting = [LOG.read_bytes()]

    def late_lock(*arguments):
        if waiting:
            move_in(waiting.pop())
        fcntl.flock(*arguments)

    monkeypatch.setattr("portalocker.portalocker.LOCKER", late_lock)
    ok("roll g.jsonl 4")
    assert (pips(), waiting) == ([6, 4], [])


@pytest.mark.parametrize(
    "put", [pytest.param(move_in, marks=moves_an_open_file), LOG.write_bytes], ids=["mv", "cp"]
)
@pytest.mark.parametrize("step", ["read_up_to", "sync"])
def test_a_log_that_is_replaced_during_the_write_is_not_confirmed(put, step, monkeypatch):
    older = LOG.read_bytes().splitlines(keepends=True)[0]
    after_the_first(monkeypatch, locked_file, step, lambda: put(older))
    result = gravhund("roll", LOG, 4)
    assert (result.code, result.out, LOG.read_bytes()) == (3, "", older)


@moves_an_open_file
def test_a_copy_that_has_the_new_roll_is_not_called_a_failure(monkeypatch):
    after_the_first(monkeypatch, locked_file, "sync", lambda: move_in(LOG.read_bytes()))
    ok("roll g.jsonl 4")
    assert pips() == [6, 4]


def at_the_table(monkeypatch, *script):
    """Types each line, and carries out each function, in turn."""
    steps = iter(script)

    def read(self, prompt):
        while callable(step := next(steps, None)):
            step()
        return step

    monkeypatch.setattr(Keyboard, "read", read)
    result = ok("record g.jsonl")
    return result.out + result.err


@pytest.mark.parametrize("typed", ["3", "stilling"])
@pytest.mark.parametrize(("answer", "kept"), [("ja", [6, 1, 2, 5]), ("nej", [6, 5])])
def test_rolls_that_an_older_copy_lacks_are_named_and_offered(typed, answer, kept, monkeypatch):
    older = LOG.read_bytes()
    said = at_the_table(monkeypatch, "1", "2", lambda: move_in(older), typed, answer, "5")
    assert "ældre kopi" in said
    assert has_line(said, "mangler", "kast 2", "Søren", "1", "kast 3", "Alma", "2")
    assert pips() == kept


def test_rolls_that_came_back_meanwhile_are_not_written_twice(monkeypatch):
    older = LOG.read_bytes()
    away, back = (lambda: (LOG.rename("away"), move_in(older))), lambda: os.replace("away", LOG)
    assert "ældre kopi" in at_the_table(monkeypatch, "1", away, "3", back, "ja")
    assert pips() == [6, 1]


def test_a_copy_that_went_another_way_is_left_as_it_is(monkeypatch):
    older = LOG.read_bytes()
    said = at_the_table(monkeypatch, "1", lambda: (move_in(older), ok("roll g.jsonl 4 2")), "3")
    assert ("kast 2 (Søren slog 1)" in said, "Skal vi" in said, pips()) == (True, False, [6, 4, 2])


def test_a_log_that_is_gone_is_written_again_as_it_was(monkeypatch):
    said = at_the_table(monkeypatch, "1", lambda: LOG.rename("away"), "3", "ja")
    assert ("g.jsonl er væk" in said, LOG.read_bytes()) == (True, Path("away").read_bytes())


@pytest.mark.parametrize(
    ("other", "called"),
    [(logs.log(logs.header()), "et andet spil"), (b"", "tømt"), (b"\0" * 900, "beskadiget")],
    ids=["game", "empty", "zeros"],
)
def test_something_else_in_its_place_is_left_alone_and_ours_gets_a_new_file(
    other, called, monkeypatch
):
    said = at_the_table(monkeypatch, "1", lambda: move_in(other), "3", "ja", "5")
    (new,) = set(Path().glob("*.jsonl")) - {LOG}
    assert (called in said, LOG.read_bytes(), pips(new)) == (True, other, [6, 1, 5])


def test_a_game_that_is_gone_is_not_called_saved_on_leaving(monkeypatch):
    said = at_the_table(monkeypatch, "1", LOG.unlink)
    assert ("kast 2 (Søren slog 1)" in said, "Spillet er gemt" in said) == (True, False)
    assert said.count("er ikke gemt") == 1


@pytest.mark.parametrize("leaving", ["pause", None], ids=["pause", "ctrl-d"])
def test_leaving_offers_to_write_what_is_missing(leaving, monkeypatch):
    older = LOG.read_bytes()
    said = at_the_table(monkeypatch, "1", lambda: move_in(older), leaving, "ja", "5")
    assert ("Spillet er gemt" in said, pips()) == (True, [6, 1])


WRITES = {
    "roll g.jsonl 4": "g.jsonl",
    "note g.jsonl hej --json": "g.jsonl",
    "new n.jsonl --like g.jsonl": "n.jsonl",
    "import g.jsonl n.jsonl": "n.jsonl",
    "rules new n.yaml": "n.yaml",
    "manifest . -o n.txt": "n.txt",
    "standings . -o n.html": "n.html",
}


@pytest.mark.parametrize(("command", "file"), WRITES.items())
@pytest.mark.parametrize(
    ("error", "code"),
    [(OSError(errno.ENOSPC, "full"), 0), (MemoryError(), 2), (KeyboardInterrupt(), 130)],
)
def test_what_goes_wrong_after_a_write_says_that_it_is_saved(command, file, error, code, capsys):
    class Failing(io.StringIO):
        write = raising(error)

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr("sys.stdout", Failing())
        assert run(shlex.split(command)) == code
    said = capsys.readouterr().err
    assert (f"gemt i {file}" in said, "prøv igen" in said) == (True, False)


def test_ctrl_c_in_the_middle_of_a_write_lets_it_finish_and_says_so(monkeypatch):
    after_the_first(monkeypatch, locked_file, "sync", lambda: signal.raise_signal(signal.SIGINT))
    result = gravhund("roll", LOG, 4)
    assert (result.code, "gemt i g.jsonl" in result.err, pips()) == (130, True, [6, 4])


def test_ctrl_c_before_a_write_does_not_call_it_saved(monkeypatch):
    after_the_first(
        monkeypatch, locked_file, "read_up_to", lambda: signal.raise_signal(signal.SIGINT)
    )
    result = gravhund("roll", LOG, 4)
    assert (result.code, "gemt" in result.err, pips()) == (130, False, [6])


def test_ctrl_c_during_a_write_at_the_table_confirms_the_roll_and_leaves(monkeypatch):
    after_the_first(monkeypatch, locked_file, "sync", lambda: signal.raise_signal(signal.SIGINT))
    assert "Søren slår en firer" in at_the_table(monkeypatch, "4", "5")
    assert pips() == [6, 4]


def test_a_drive_without_locks_is_not_blamed_on_another_program(monkeypatch):
    error = portalocker.LockException()
    error.__cause__ = OSError(errno.ENOLCK, "No locks available")
    for owner in ("portalocker", "portalocker.portalocker"):
        monkeypatch.setattr(f"{owner}.lock", raising(error))
    said = refused("roll g.jsonl 4").err
    assert ("No locks available" in said, "andet program" in said) == (True, False)


def test_a_torn_tail_that_cannot_be_set_aside_names_the_file_in_the_way():
    LOG.write_bytes(LOG.read_bytes() + b'{"seq":2,')
    Path("g.jsonl.torn").mkdir()
    assert "g.jsonl.torn, for det er en mappe" in refused("roll g.jsonl 4").err


def test_a_failed_rename_leaves_no_empty_log(monkeypatch):
    monkeypatch.setattr(os, "link", raising(PermissionError(errno.EPERM, "no links")))
    monkeypatch.setattr(os, "replace", raising(OSError(errno.EIO, "Input/output error")))
    refused("new n.jsonl --like g.jsonl")
    assert os.listdir() == ["g.jsonl"]


def spelling_out_defaults():
    """A sealed log as another program may write it, with more than we would put in it."""
    start = logs.header(logs.rules(ends="first_home", start_on=[], specials=[]), format=2)
    mended = {**start, "type": "setup_corrected"}
    return logs.log(start, logs.rolled("rød", 1), mended, logs.rolled("blå", 2))


def test_a_copy_keeps_the_fingerprint_of_a_log_that_spells_out_defaults():
    LOG.write_bytes(spelling_out_defaults())
    seen = Store().open("g.jsonl")
    Store().copy(seen, "copy.jsonl")
    ok(f"verify copy.jsonl --fingerprint {seen.log.fingerprint}")


@pytest.mark.parametrize("lines", [1, 3])
def test_a_restored_log_that_spells_out_defaults_has_its_fingerprint_again(lines):
    LOG.write_bytes(whole := spelling_out_defaults())
    seen = Store().open("g.jsonl")
    LOG.write_bytes(b"".join(whole.splitlines(keepends=True)[:lines]))
    Store().restore(seen)
    ok(f"verify g.jsonl --fingerprint {seen.log.fingerprint}")


@pytest.mark.parametrize("instead", ["4", "4 2 3", "1 2 3"])
def test_nothing_is_restored_to_a_log_that_has_gone_another_way_or_further(instead):
    older = LOG.read_bytes()
    ok("roll g.jsonl 1 2")
    seen = Store().open("g.jsonl")
    LOG.write_bytes(older)
    ok(f"roll g.jsonl {instead}")
    other = LOG.read_bytes()
    with pytest.raises(LogChanged):
        Store().restore(seen)
    assert LOG.read_bytes() == other
