"""That a discarded game counts nowhere, and comes back unchanged."""

import shutil
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.households import write_board
from tests.support.running import gravhund, ok, refused

LOG = Path("klub/g.jsonl")


@pytest.fixture(autouse=True)
def a_won_game():
    Path("klub").mkdir()
    write_board(logs.rules()["board"])
    ok(f"new {LOG.as_posix()} --board vores.yaml --player Alma --player Bo")
    ok(f"roll {LOG.as_posix()} 6 1 6 1")
    shutil.copy(LOG, "klub/earlier.jsonl")
    ok(f"roll {LOG.as_posix()} 3")


def files():
    return {path.name: path.read_bytes() for path in Path("klub").glob("*.jsonl")}


def test_its_copies_go_along_and_all_come_back_unchanged():
    shutil.copy(LOG, "klub/copy.jsonl")
    before = files()
    [restore] = ok(f"discard {LOG.as_posix()}").commands()
    assert files() == {}
    ok("", *restore)
    assert files() == before
    refused(f"discard {LOG.as_posix()} --restore", 2)


def test_it_teaches_nothing_and_the_standings_only_count_it():
    ok(f"discard {LOG.as_posix()}")
    refused("new klub/next.jsonl --player Ida --player Bo", 2)
    ok("new klub/next.jsonl --board standard --player Ida --player Bo")
    found = ok("standings klub --json")
    assert (found.json["games"], found.json["discarded_wins"]) == (0, 1)
    assert (found.json["hidden_folders"], "papirkurven: 1" in found.err) == ([], True)
    assert ok("dice klub --json").json["rolls"] == 0


def test_a_name_that_is_used_again_overwrites_nothing():
    first = LOG.read_bytes()
    ok(f"discard {LOG.as_posix()}")
    ok(f"new {LOG.as_posix()} --board standard --player Ida --player Bo")
    second = LOG.read_bytes()
    ok(f"discard {LOG.as_posix()}")
    ok(f"discard {LOG.as_posix()} --restore")
    ok(f"discard {LOG.as_posix()} --restore")
    assert (files()["g.jsonl"], files()["g-2.jsonl"]) == (second, first)


def test_an_earlier_copy_goes_alone_and_a_version_that_is_kept_stays():
    ok("discard klub/earlier.jsonl")
    shutil.copy(LOG, "klub/copy.jsonl")
    ok(f"discard klub/copy.jsonl --keep {LOG.as_posix()}")
    assert list(files()) == ["g.jsonl"]
    refused(f"discard {LOG.as_posix()} --keep {LOG.as_posix()}", 2, LOG)


def test_a_wrong_name_or_another_kind_of_file_moves_nothing():
    before = files()
    refused(f"discard {LOG.as_posix()} klub/missing.jsonl", 2)
    refused("discard vores.yaml", 2, "vores.yaml")
    assert files() == before


def test_a_damaged_log_leaves_its_whole_copy():
    Path("klub/bad.jsonl").write_bytes(LOG.read_bytes().replace(b'"pips":3', b'"pips":4'))
    ok("discard klub/bad.jsonl")
    assert ok("standings klub --json").json["games"] == 1


def test_import_does_not_bring_it_back():
    Path("ark.csv").write_text("Ida;Ole\n5;1\n5;2\n1;1\n1;1\n6;\n")
    ok("import ark.csv klub --all")
    ok("discard klub/ark.jsonl")
    before = files()
    assert ok("import ark.csv klub --all").commands() == [
        ["discard", str(Path("klub/ark.jsonl")), "--restore"]
    ]
    assert gravhund("import", "ark.csv", "klub/ark.jsonl").code == 3
    Path("ark.csv").write_text("Ida;Ole\n5;1\n5;3\n1;1\n1;1\n6;\n")
    ok("import ark.csv klub --all --update")
    assert files() == before
    ok("import ark.csv klub --all --as-new")
    assert "ark.jsonl" in files()


def test_two_names_that_are_confirmed_are_no_longer_a_near_miss():
    ok("new klub/2.jsonl --player Alva --player Bo")
    assert ok("standings klub --json").json["near_misses"]
    refused("standings klub --two-players Alma Alfa", 2)
    ok("standings klub --two-players alva Alma")
    assert ok("standings klub --json").json["near_misses"] == []
    assert "ligner" not in ok("verify klub").out
