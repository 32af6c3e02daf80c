"""Real processes that race, die or run out of disk lose no confirmed roll."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import portalocker
import pytest

from gravhund_cli import verify
from gravhund_cli.base.errors import LogChanged
from gravhund_cli.log import locked_file
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.store import Store
from tests.support import logs
from tests.support.running import PROGRAM, events_in, ok, refused

LOG = Path("g.jsonl")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

# Runs the real program, but has it killed once it has written this many bytes to the log.
DIES_WHILE_WRITING = """
import os, signal, sys
from gravhund_cli.cli.main import main
from gravhund_cli.log.locked_file import LockedFile
append, written = LockedFile.append, int(sys.argv.pop())
def fatal(self, addition, after):
    append(self, addition[:written], after)
    os.kill(os.getpid(), signal.SIGKILL)
LockedFile.append = fatal
main()
"""


@pytest.fixture(autouse=True)
def a_long_game():
    logs.write_log(logs.header(logs.rules("- " * 200)), logs.rolled("rød", 6))


def pips_in_log():
    verdict = verify(LOG)
    assert verdict.ok
    return [step.event.pips for step in verdict.game.rolls]


def with_room_for(size, *arguments):
    """The system refuses to let a file grow past this size, as it does on a full disk."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    command = [*PROGRAM, *arguments]
    return subprocess.run(command, preexec_fn=limit, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_parallel_writers_each_get_their_turn():
    writers = [
        subprocess.Popen([*PROGRAM, "roll", LOG, *[str(pips)] * 3], stdout=subprocess.DEVNULL)
        for pips in [1, 2, 3, 4, 5] * 2
    ]
    assert [writer.wait() for writer in writers] == [0] * 10
    rolls = pips_in_log()[1:]
    assert sorted(rolls) == sorted([1, 2, 3, 4, 5] * 6)
    assert rolls[0::3] == rolls[1::3] == rolls[2::3]


@posix_only
@pytest.mark.parametrize("written", [0, 1, 45, 170, 10_000])
@pytest.mark.slow
def test_a_kill_during_a_write_leaves_a_log_that_takes_the_next_roll(written):
    command = [sys.executable, "-c", DIES_WHILE_WRITING, "roll", LOG, "2", "3", str(written)]
    killed = subprocess.run(command, capture_output=True)
    assert (killed.returncode, killed.stdout) == (-signal.SIGKILL, b"")
    survivors = pips_in_log()
    assert survivors == [6, 2, 3][: len(survivors)]
    ok("roll g.jsonl 5")
    assert pips_in_log() == [*survivors, 5]


@posix_only
@pytest.mark.parametrize("confirmations", [1, 7, 20])
@pytest.mark.slow
def test_a_kill_at_the_table_keeps_every_roll_that_was_confirmed(confirmations):
    pipe = subprocess.PIPE
    with subprocess.Popen([*PROGRAM, "record", LOG], stdin=pipe, stdout=pipe) as table:
        table.stdin.write(b"1\n" * 150)
        table.stdin.flush()
        wanted = f"Kast {1 + confirmations}: ".encode()
        assert any(line.startswith(wanted) for line in table.stdout)
        table.kill()
    assert len(pips_in_log()) > confirmations
    ok("roll g.jsonl 5")
    assert pips_in_log()[-1] == 5


@pytest.mark.parametrize("colours", [("rød", "blå"), ("brun", "sort")])
@pytest.mark.slow
def test_a_tail_torn_at_any_byte_is_set_aside(colours):
    LOG.unlink()
    ok(f"new g.jsonl --player A --player B --fields 9 --colours {','.join(colours)}")
    ok("roll g.jsonl 6 --paw tom")
    confirmed = LOG.read_bytes()
    ok("note g.jsonl æ")
    tail, aside = LOG.read_bytes()[len(confirmed) :], b""
    for length in range(1, len(tail)):
        LOG.write_bytes(confirmed + tail[:length])
        refused("roll g.jsonl 7")
        ok("roll g.jsonl 5 --paw tom")
        assert pips_in_log() == [6, 5]
        assert not verify(LOG).findings
        aside += tail[:length] if length < len(tail) - 1 else b""  # the last lacks only a newline
        assert Path("g.jsonl.torn").read_bytes() == aside


def test_a_torn_tail_longer_than_the_next_write_leaves_nothing_behind():
    confirmed, tail = LOG.read_bytes(), b'{"seq":2,"type":"noted","text":"' + b"x" * 900
    LOG.write_bytes(confirmed + tail)
    ok("roll g.jsonl 5")
    assert LOG.read_bytes()[len(confirmed) :].count(b"\n") == 1
    assert LOG.read_bytes().endswith(b'"}\n')
    assert Path("g.jsonl.torn").read_bytes() == tail


def test_a_write_is_refused_if_the_log_has_changed_since_the_writer_looked():
    disk, roll = Store(), Roll((3,))
    seen = disk.open("g.jsonl")
    disk.write(seen, roll)
    before = LOG.read_bytes()
    with pytest.raises(LogChanged):
        disk.write(seen, roll)
    assert (LOG.read_bytes(), pips_in_log()) == (before, [6, 3])


def test_a_new_log_is_on_disk_before_it_has_its_name(monkeypatch):
    synced, real_sync = [], os.fsync

    def watched_sync(descriptor):
        synced.append((os.fstat(descriptor), Path("new.jsonl").exists()))
        real_sync(descriptor)

    monkeypatch.setattr(os, "fsync", watched_sync)
    ok("new new.jsonl --like g.jsonl")
    log = os.stat("new.jsonl")
    assert (log.st_ino, log.st_size, False) in [(s.st_ino, s.st_size, named) for s, named in synced]


@posix_only
@pytest.mark.parametrize("room", [0, 1, 200])
@pytest.mark.slow
def test_a_full_disk_changes_no_byte(room):
    before = LOG.read_bytes()
    result = with_room_for(len(before) + room, "roll", LOG, "2", "3")
    assert (result.returncode, result.stdout, LOG.read_bytes()) == (3, "", before)
    assert "fuld" in result.stderr
    ok("roll g.jsonl 5")
    assert pips_in_log() == [6, 5]


@posix_only
def test_a_full_disk_leaves_no_half_of_a_new_log():
    assert with_room_for(100, "new", "new.jsonl", "--like", LOG).returncode == 3
    assert os.listdir() == ["g.jsonl"]


def test_a_roll_is_on_disk_before_it_is_confirmed(monkeypatch):
    def failing_sync(descriptor):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", failing_sync)
    assert not refused("roll g.jsonl 1").out


@pytest.mark.parametrize("mode", [0o444, 0o555], ids=oct)
def test_a_read_only_log_is_refused(mode):
    LOG.chmod(mode)
    assert "beskyttet" in refused("roll g.jsonl 1").err


def test_a_lock_is_waited_for_but_not_for_ever(monkeypatch):
    assert locked_file.LOCK_SECONDS == 5
    monkeypatch.setattr(locked_file, "LOCK_SECONDS", 0.1)
    with portalocker.Lock(LOG, "r+b"):
        assert "låst" in refused("roll g.jsonl 1").err
    ok("roll g.jsonl 1")


def test_a_log_can_be_created_where_there_are_no_hard_links(monkeypatch):
    def no_links(source, target):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", no_links)
    ok("new new.jsonl --like g.jsonl")
    assert (len(events_in("new.jsonl")), sorted(os.listdir())) == (1, ["g.jsonl", "new.jsonl"])


def test_a_text_that_is_too_long_is_not_blamed_on_a_full_log():
    assert refused("note g.jsonl " + "x" * 1001).commands() == []
