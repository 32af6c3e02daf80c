"""The Python API records and asks as the commands do."""

import json
from datetime import date
from pathlib import Path

import pytest

import gravhund_cli as api
from tests.support.running import FIXTURES, events_in, gravhund, ok


@pytest.fixture
def game():
    rules = api.load_rules("hurtig", "finish=exact")
    return api.create(
        Path("g.jsonl"),
        ["Ida:gul:5", "Bo::4"],
        rules=rules,
        board="standard",
        date=date(2026, 5, 3),
    )


def test_it_writes_what_the_commands_write(game):
    api.undo(api.roll(api.roll(game, 3, 4), 2, player="Bo"))
    api.undo("g.jsonl", to=1)
    rules = "--rules hurtig --set finish=exact"
    ok(f"new h.jsonl --board standard --player Ida:gul:5 --player Bo::4 {rules} --date 3.5.2026")
    for command in ("roll h.jsonl 3 4 2", "undo h.jsonl", "undo h.jsonl --to 1"):
        ok(command)
    assert events_in("g.jsonl") == events_in("h.jsonl")


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda stale: api.roll(stale, 3), "log_changed"),
        (lambda stale: api.undo(stale), "log_changed"),
        (lambda _: api.roll("g.jsonl", 1, 7), "refused"),
        (lambda _: api.roll("g.jsonl", 1, player="Bo"), "refused"),
        (lambda _: api.create("g.jsonl", ["Ida", "Bo"]), "refused"),
        (lambda _: api.create("h.jsonl", ["Ida"]), "wrong_usage"),
        (lambda _: api.create("h.jsonl", ["Ida", "Bo"], date="i går"), "wrong_usage"),
        (lambda _: api.dispute("g.jsonl", player="Ida"), "wrong_usage"),
        (lambda _: api.standings("nowhere"), "cannot_open"),
    ],
)
def test_a_refusal_writes_nothing(game, attempt, code):
    written = api.roll(game, 3).log.fingerprint
    with pytest.raises(api.GravhundError) as caught:
        attempt(game)
    assert (caught.value.code, api.read("g.jsonl").fingerprint) == (code, written)
    assert not Path("h.jsonl").exists()


@pytest.mark.parametrize("pips", [(), ("3",), (True,), (3.0,), ([3, 4],)])
def test_pips_are_whole_numbers(game, pips):
    with pytest.raises(TypeError):
        api.roll(game, *pips)


@pytest.mark.slow
def test_it_answers_as_the_commands_do():
    log, folder = FIXTURES / "demo.jsonl", FIXTURES / "games"
    assert api.dispute(log, winner="Alma") == ok("dispute --winner Alma --json", log).json
    assert api.chances(log, seed=3) == ok("odds --seed 3 --json", log).json
    assert api.standings(folder) == gravhund("standings", "--json", folder).json


WRITES = """roll 3 4 | undo | correct 1 2 | mend --rename Ida=Eva | field rød 9 gul | skip
| observe Bo --front 2 | adjust Bo --front 3 | agree last_piece keep | join Åse | leave Åse
| adopt step_back=2 | note hej | end"""


def test_every_writing_command_says_in_json_what_it_wrote(game):
    for command in WRITES.split("|"):
        name, *arguments = command.split()
        before = len(events_in())
        result = gravhund(name, "g.jsonl", *arguments, "--json")
        lines = Path("g.jsonl").read_text("utf-8").splitlines()
        assert result.json["written"] == [json.loads(line) for line in lines[before:]] != []
        assert ok("status g.jsonl --json").json.items() <= result.json.items()


def test_the_commands_that_begin_a_game_print_only_json():
    Path("ark.csv").write_text("Ida;Bo\n3;4\n")
    players = [{"name": "Ida", "colour": "rød"}, {"name": "Bo", "colour": "blå"}]
    for command, rolls in [
        ("new a.jsonl --board standard --player Ida --player Bo", 0),
        ("record a.jsonl", 1),
        ("import ark.csv b.jsonl --board standard", 2),
        ("import ark.csv klub --board standard --all", 2),
    ]:
        found = ok(f"{command} --json", stdin="5\n").json
        assert (found["players"], found["rolls"]) == (players, rolls)
    assert ok("import ark.csv klub --board standard --all --json").json["written"] == []


@pytest.mark.parametrize("name", ["empty", "edited-roll"])
def test_the_status_of_a_damaged_log_has_no_result(name):
    result = gravhund("status", FIXTURES / "cases" / f"{name}.jsonl", "--json")
    assert (result.code, *map(result.json.get, ("ok", "winner", "dogs"))) == (1, False, None, None)
