from pathlib import Path

import pytest

from gravhund_cli import load_rules, simulate
from tests.odds.tiny_game import TINY, exactly
from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import ok


def test_simulate_finds_the_exact_fairness_and_length():
    logs.write_log(header(TINY))
    run = ok("simulate --rules g.jsonl --players 2 --games 200000 --json").json
    chance, length = exactly()
    assert (run["games"], run["players"], run["unfinished"]) == (200_000, 2, 0)
    assert run["wins"][0] == pytest.approx(chance, abs=2 * run["margin"])
    assert run["mean_rolls"] == pytest.approx(length, abs=2 * run["mean_rolls_margin"])


def test_rulesets_stand_side_by_side():
    lines = ok("simulate --games 500 --rules standard --rules hurtig").out.splitlines()
    assert lines[0].split() == ["standard", "hurtig"]
    assert (
        len(ok("simulate --games 9 --rules standard --rules hurtig --json").out.splitlines()) == 2
    )


def test_a_log_lends_simulate_the_board_that_it_learned():
    logs.write_log(header(rules("? ?")), rolled("rød", 1, paw="blå"))
    assert "3 ukendte felter" in ok("simulate --rules g.jsonl --players 2 --games 9").out


@pytest.mark.slow
def test_balance_finds_the_head_start_that_trying_them_all_does():
    def gap(flags):
        wins = ok(f"simulate --players 2 --games 200000 --json {flags}").json["wins"]
        return abs(wins[0] - wins[1])

    best = min(range(8), key=lambda fields: gap(f"--head-start 2={fields}"))
    assert ok("simulate --players 2 --balance --json").json["head_starts"] == [0, best]
    assert gap("--balance") < gap("") / 3
    said = ok("simulate --players 2 --balance").out
    assert f"plads 2 begynder på felt {best}" in said
    names, subheadings = said.splitlines()[:2]
    assert (subheadings.strip(), len(subheadings)) == ("med forspring", len(names))


def test_no_new_rule_is_ignored():
    """With a die of ones on 2 fields, red needs 5 rolls."""

    def run(setting):
        Path("r.yaml").write_text(f"die: [1]\nboard: {{track: [tom, tom]}}\n{setting}")
        found = ok("simulate --rules r.yaml --players 2 --games 60 --json").json
        return found["mean_rolls"], found["wins"]

    assert run("") == (9, [1, 0])
    assert run("ends: all_home") == run("ends: end_of_round") == (10, [1, 0])
    assert run("specials: [{name: a, fields: [1], move: 1}]") == (7, [1, 0])
    assert run("specials: [{name: a, fields: [1], roll_again: true}]") == (9, [1, 0])
    hop = "own_rules: [{name: a, when: {field: [1]}, then: {move: 1}}]"
    assert run(hop) == (7, [1, 0])
    assert run("own_rules: [{name: a, when: {dog: [blå]}, then: {add_pips: 1}}]") == (6, [0, 1])


def test_set_board_and_start_pieces_change_the_game_here_and_in_python():
    """With a die of ones on 2 fields, a dog needs 4 rolls and one for each piece."""
    Path("r.yaml").write_text("board: {track: [tom, tom]}")
    flags = "--board r.yaml --set die=[1] --players 2 --games 9 --start-pieces 1=3 --json"
    run = ok(f"simulate {flags}").json
    assert (run["mean_rolls"], run["wins"], run["start_pieces"]) == (10, [0, 1], [3, 1])
    ones = load_rules("r.yaml", "die=[1]")
    assert simulate(ones, players=2, games=9, start_pieces={1: 3}) == run | {"rules": ones.name}


def test_a_comparison_says_first_if_the_boards_differ():
    Path("r.yaml").write_text("board: {track: [tom, tom]}")
    compare = "simulate --games 9 --rules standard --rules r.yaml"
    assert ok(compare).out.startswith("Regelsættene bruger ikke samme plade")
    assert "samme plade" not in ok(f"{compare} --board r.yaml").out


@pytest.mark.slow
def test_own_rules_give_the_same_figures_on_one_core_and_on_all():
    by_command = ok("simulate --rules slaa-hjem --games 1500 --seed 4 --json").json
    assert simulate("slaa-hjem", games=1500, seed=4) == by_command
