"""Redo, and what going back to a roll keeps."""

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.running import dogs_in, findings_in, gravhund, ok, refused


@pytest.fixture(autouse=True)
def a_game():
    logs.write_log(logs.header(logs.rules("- " * 8 + "? " * 4)))


def run(*lines):
    for line in lines:
        name, _, rest = line.partition(" ")
        said = ok(f"{name} g.jsonl {rest}").out
    return said


def test_there_is_nothing_to_redo_at_first_or_once_something_new_is_written():
    refused("redo g.jsonl")
    run("roll 1 2", "undo", "roll 3")
    refused("redo g.jsonl")


def test_undos_that_were_redone_leave_no_warning():
    run("roll 1 2 3", "undo", "undo", "redo")
    assert dogs_in() == {"rød": (1, 1), "blå": (2, 1)}
    assert "Kast 3" in run("redo")
    assert (dogs_in()["rød"], findings_in()) == ((4, 1), [])
    refused("redo g.jsonl")


def test_a_win_that_is_redone_is_not_marked():
    run("roll 6 1 2 1 6", "roll 1", "roll 1", "undo --to 1", "redo")
    assert replay("g.jsonl").winner == "rød"
    assert ok("standings . --json").json["marked"] == []


def test_an_undone_mend_is_redone_and_can_be_undone_again():
    run("roll 1 2", "mend --rename Alma=Ida", "undo")
    assert "Alma hedder nu Ida" in run("redo")
    run("undo")
    assert replay("g.jsonl").names["rød"] == "Alma"


def test_going_back_keeps_what_was_agreed_before_the_next_roll_and_every_field():
    run("roll 1 2 3", "adopt step_back=2", "field rød 9 blå", "roll 1", "field rød 10 gul")
    run("adopt finish=exact", "roll 5 --paw blå", "roll 6 --paw grøn", "undo --to 3")
    game = replay("g.jsonl")
    assert (len(game.rolls), game.rules.step_back, game.rules.finish) == (3, 2, "any_roll")
    seen = [game.rules.board.paw(*place) for place in (("rød", 9), ("rød", 10), ("blå", 9))]
    assert seen == ["blå", "gul", "unknown"]


def test_an_undone_rule_is_told_by_its_name():
    run("roll 1", "adopt 'own_rules={name: turbo, when: {rolled: 6}, then: {move: 1}}'")
    assert "»turbo«" in run("undo")


def test_the_table_redoes_and_says_first_where_the_dogs_go():
    said = gravhund("record", "g.jsonl", stdin="3\nfortryd\ngør om\n").out
    assert said.partition("gør om\n")[2].startswith("Stil Almas forpoter på felt 3")
