"""`ask` tells a log from a question, and with no log a command takes the folder's latest."""

import os
import subprocess
import sys

import pytest

from tests.support import logs
from tests.support.logs import header, rolled
from tests.support.running import ok, refused


@pytest.fixture
def two_games():
    logs.write_log(header(), rolled("rød", 1), path="spil.jsonl")
    logs.write_log(header(), rolled("rød", 1), rolled("blå", 5), path="nyt.jsonl")
    os.utime("spil.jsonl", (1, 1))


@pytest.mark.parametrize(
    "command", ["ask {} hvem fører", "status {}", "narrate {}", "report {} -o -"]
)
def test_with_no_log_the_latest_is_taken_and_named(command, two_games):
    found = ok(command.format(""))
    assert found.out == ok(command.format("nyt.jsonl")).out
    assert found.err == "Mappens seneste spil er nyt.jsonl.\n"


def test_an_empty_folder_has_no_latest():
    assert "ingen spil i denne mappe" in refused("ask hvem fører", 2).err


@pytest.mark.parametrize("words", ["spil.jsonl hvem fører", "spil.jsonl 'hvem fører?'"])
def test_a_named_log_is_asked(words, two_games):
    assert ok(f"ask {words} --json").json["player"] == "rød"


@pytest.mark.parametrize(
    "name", ["spli.jsonl", "spil.jsnl", "spil", "spi", "mappe/spil", "2026-12-24"]
)
def test_a_mistyped_log_is_no_part_of_the_question(name, two_games):
    assert f"{name} kan ikke åbnes" in refused(f"ask {name} hvem fører", 2).err


@pytest.mark.parametrize(
    "words",
    [
        "hvem fører spil.jsonl",
        "mit spil.jsonl hvem fører",
        "spil.jsonl",
        "",
        "hvem fører --player Ole",
    ],
)
def test_wrong_usage_is_refused(words, two_games):
    assert refused(f"ask {words}", 2).out == ""


@pytest.mark.slow
def test_a_roll_at_the_table_does_not_wait_for_the_matcher(two_games):
    script = """
import sys
from gravhund_cli.cli.main import run
run(["roll", "spil.jsonl", "1"])
assert "gravhund_cli.questions.matcher" not in sys.modules
run(["record", "spil.jsonl"])
from gravhund_cli.questions.matcher import search_data
assert search_data.cache_info().currsize == 0 and "numpy" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], input=b"2\n", capture_output=True)
    assert done.returncode == 0, done.stderr
