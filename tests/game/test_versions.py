"""`diff`: how two logs are related."""

import shutil
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.running import gravhund, ok

PIPS = [3, 1, 4, 1, 5, 2, 2, 6, 1, 3, 2, 4]


def diff(one="a.jsonl", other="b.jsonl"):
    result = gravhund("diff", one, other, "--json")
    assert result.code == (0 if result.json["relation"] == "same" else 1)
    return result.json["relation"], result.json["first_roll"]


def imported(log, pips, names="Alma;Bo", flags=""):
    rows = [f"{a};{b}" for a, b in zip(pips[::2], pips[1::2], strict=True)]
    Path("ark.csv").write_text("\n".join([names, *rows]), "utf-8")
    ok(f"import ark.csv {log} --board standard {flags}")


@pytest.fixture(params=["recorded", "imported"])
def two_copies(request):
    if request.param == "imported":
        imported("a.jsonl", PIPS[:4])
    else:
        ok("new a.jsonl --board standard --player Alma --player Bo")
        ok("roll a.jsonl", *PIPS[:4])
    shutil.copy("a.jsonl", "b.jsonl")


def test_a_copy_is_the_same_however_it_is_saved(two_copies):
    Path("b.jsonl").write_bytes(Path("a.jsonl").read_text("utf-8").encode("utf-16"))
    assert diff() == ("same", None)


@pytest.mark.parametrize(
    ("command", "first_roll"), [("roll {} 2", 5), ("note {} hej", None), ("correct {} 2 6", 2)]
)
def test_a_copy_that_was_added_to_is_later(two_copies, command, first_roll):
    ok(command.format("b.jsonl"))
    assert (diff(), diff("b.jsonl", "a.jsonl")) == (("earlier", first_roll), ("later", first_roll))


def test_copies_that_each_went_on_have_diverged(two_copies):
    ok("roll a.jsonl 2 2")
    ok("roll b.jsonl 2 5")
    assert diff() == ("diverged", 6)
    said = gravhund("diff", "a.jsonl", "b.jsonl").out
    assert "De skilles ved kast 6." in said
    assert said.index("Kast 6: Bo slår 2.") < said.index("Kast 6: Bo slår 5.")


def test_games_begun_from_copies_of_one_empty_log_are_unrelated():
    ok("new a.jsonl --board standard --player Alma --player Bo")
    shutil.copy("a.jsonl", "b.jsonl")
    ok("roll a.jsonl 3 1")
    ok("roll b.jsonl 3 1")
    assert diff() == ("unrelated", None)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ("same", None)),
        ({"pips": [*PIPS, 1, 1]}, ("earlier", 13)),
        ({"pips": [3, 1, 4, 2, *PIPS[4:]]}, ("diverged", 4)),
        ({"names": "Alma;Ib"}, ("diverged", None)),
        ({"flags": "--date 2026-01-02"}, ("diverged", None)),
        ({"pips": PIPS[::-1]}, ("unrelated", None)),
    ],
)
def test_two_imports_are_related_by_what_they_hold(change, expected):
    imported("a.jsonl", PIPS)
    imported("b.jsonl", **{"pips": PIPS, **change})
    assert diff() == expected


def test_a_damaged_log_is_named():
    logs.write_log(logs.header(), path="a.jsonl")
    Path("b.jsonl").write_text("junk")
    result = gravhund("diff", "a.jsonl", "b.jsonl")
    assert (result.code, "b.jsonl" in result.err) == (1, True)


def test_a_sheet_imported_twice_is_surely_one_game_though_one_of_them_is_renamed():
    imported("a.jsonl", PIPS)
    imported("b.jsonl", PIPS)
    ok("mend b.jsonl --rename Alma=Åse")
    assert gravhund("diff", "a.jsonl", "b.jsonl", "--json").json["certain"]
