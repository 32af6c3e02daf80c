"""What the table did is written whole, undone whole, and leaves nothing stale."""

import subprocess
import time
from pathlib import Path

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import PROGRAM, dogs_in, findings_in, gravhund, ok, refused

R, B = "rød", "blå"


def start(track="- " * 20, *events, **rules):
    header = logs.header(logs.rules(track, **rules), format=2 if "ends" in rules else 1)
    logs.write_log(header, *events)


def run(*commands):
    for command in commands:
        verb, _, rest = command.partition(" ")
        result = gravhund(verb, "g.jsonl", *rest.split())
        assert result.code in (0, 1), result.err
    return result


def pips():
    return [step.event.pips for step in replay("g.jsonl").rolls]


def test_undoing_a_giving_up_leaves_the_roll_that_was_put_in_before_it():
    start()
    run("roll 1 2 3 4", "correct 2 6 --insert", "end", "undo")
    assert (pips(), replay("g.jsonl").status) == ([1, 6, 2, 3, 4], "in_progress")


def test_two_inserts_and_then_each_roll_are_undone_one_at_a_time():
    start()
    run("roll 1 2 3", "correct 2 6 --insert", "correct 1 5 --insert")
    for left in ([1, 6, 2, 3], [1, 2, 3], [1, 2], [1], []):
        run("undo")
        assert pips() == left
    refused("undo g.jsonl")


def test_a_removed_roll_stays_gone_once_its_removal_and_then_the_roll_are_undone():
    start()
    run("roll 1 2", "correct 2 --remove", "undo", "undo", "undo")
    assert pips() == []


def test_undoing_a_mend_brings_back_nothing_that_was_undone_since():
    start()
    run("roll 1 2 3 4 5", "correct 2 6 --insert", "undo --to 3", "undo")
    assert pips() == [1, 2]


def test_undo_to_prints_the_commands_for_all_that_it_took():
    start()
    before = run("roll 1 2 3", "observe Alma --front 4", "end", "status --json").json
    for command in run("undo --to 1").commands():
        assert gravhund(*command).code == 0
    after = ok("status g.jsonl --json").json
    assert (after["status"], after["dogs"]) == ("abandoned", before["dogs"])


def test_a_race_for_places_goes_on_after_an_insert_that_ended_it_is_removed():
    start("- - -", ends="all_home")
    run("roll 6 1", "correct 3 6 --insert")
    assert replay("g.jsonl").status == "finished"
    run("correct 3 --remove")
    assert (replay("g.jsonl").status, replay("g.jsonl").turn) == ("in_progress", B)


def test_rolls_that_a_correction_put_after_the_end_stay_warnings_through_a_mend():
    start("- " * 5)
    run("roll 2 1 1 1 1", "correct 3 6", "mend --colour Søren=gul")
    after_end = [severity for code, severity, _ in findings_in() if code == "after_end"]
    assert after_end == ["warning", "warning"]


@pytest.mark.parametrize("mend", ["correct 1 5", "correct 1 5 --insert", "mend --first Søren"])
def test_checks_that_a_mend_makes_wrong_are_taken_out_and_come_back_with_its_undo(mend):
    start()
    run("roll 1 2", "observe Alma --front 9", "observe Alma --front 1")
    assert "passer ikke længere" in run(mend).out
    assert replay("g.jsonl").ok
    run("undo")
    assert ("observation_mismatch", "warning") in [found[:2] for found in findings_in()]


def test_a_check_that_was_wrong_already_is_not_excused_by_a_mend():
    start()
    run("roll 1 2", "observe Alma --front 9", "correct 2 3")
    assert not replay("g.jsonl").ok


def test_a_field_from_an_earlier_game_holds_against_a_paw_print_that_follows_onto_it():
    start("? ? ? gul ? ?")
    run("roll 1 --paw tom", "roll 1 --paw tom", "roll 2 --paw blå")
    result = run("correct 1 2 --paws follow")
    board = replay("g.jsonl").rules.board
    assert (result.code, board.lanes[R][:4]) == (0, ("unknown", "blank", "unknown", "gul"))
    assert "Et blåt poteaftryk på felt 3" in result.out


@pytest.mark.parametrize(
    ("paws", "red", "blue"), [("follow", "? ? ? ?", "? ? gul ?"), ("stay", "? ? gul ?", "? ? ? ?")]
)
def test_paw_prints_follow_their_dog_into_another_lane_or_stay(paws, red, blue):
    start("? ? ? ?")
    run("roll 3 --paw gul", f"mend --first Søren --paws {paws}")
    lanes = replay("g.jsonl").rules.board.lanes
    assert [" ".join(lanes[c]).replace("unknown", "?") for c in (R, B)] == [red, blue]


def test_undoing_a_roll_that_brought_a_dog_home_is_rewound():
    start("- - -", ends="all_home")
    run("roll 1", "undo")
    assert findings_in() == []
    run("roll 6", "undo", "roll 1 6")
    assert findings_in() == [("rewound", "warning", 5)]
    assert gravhund("verify", "g.jsonl", "--strict").code == 1


def test_a_roll_cannot_be_put_in_after_the_end():
    start("- -", rolled(R, 6), rolled(B, 1))
    for flags in ("", "--anyway"):
        assert "slut efter kast 1" in refused(f"correct g.jsonl 2 3 --insert {flags}").err


def test_a_name_may_not_be_given_a_colon_but_one_that_has_can_come_back():
    start()
    assert "kolon" in refused("mend g.jsonl --rename Alma=A:B", 2).err
    players = [{"name": "A:B", "colour": R}, {"name": "Bo", "colour": B}]
    logs.write_log(logs.header(players=players), event("left", format=2, player=R))
    (remedy,) = refused("roll g.jsonl 1 --player rød").commands()
    assert gravhund(*remedy).code == 0


def test_a_name_that_is_taken_is_offered_no_dog():
    logs.write_log(logs.header(seats=logs.COLOURS), event("left", format=2, player=B))
    assert refused("join g.jsonl Alma", 2).commands() == []


def test_skipping_a_named_player_is_checked_against_the_turn():
    start()
    refused("skip g.jsonl --player Søren")
    data = Path("g.jsonl").read_bytes()
    ok("record g.jsonl", stdin="spring Søren\nspring Søren over\nspring Søren sover\n")
    assert Path("g.jsonl").read_bytes() == data
    ok("record g.jsonl", stdin="spring Alma\n")
    assert replay("g.jsonl").turn == B


def test_rolls_that_another_program_added_after_half_an_act_are_not_taken_for_its_rest():
    mark = {"meta": {"act": "insert", "seqs": "2-9"}, "at": "2026-12-24T15:00:00Z"}
    start("- " * 9, rolled(R, 1), event("voided", target=1, **mark), rolled(R, 5))
    assert pips() == [5]


def test_salvage_stops_before_a_mend_that_the_damage_is_in():
    start()
    run("roll 1 2 3 4", "correct 2 6 --insert")
    lines = Path("g.jsonl").read_bytes().splitlines(keepends=True)
    Path("g.jsonl").write_bytes(b"".join([*lines[:8], b"junk\n", *lines[9:]]))
    assert ok("import g.jsonl copy.jsonl --salvage --json").json["rolls"] == 4


@pytest.mark.slow
def test_a_kill_as_a_long_mend_reaches_the_file_loses_no_roll():
    start("- " * 200, *(rolled([R, B][n % 2], 1, landed=1) for n in range(1500)))
    log, before = Path("g.jsonl"), dogs_in()
    size = log.stat().st_size
    with subprocess.Popen(
        [*PROGRAM, "correct", log, "1", "1", "--insert"], stdout=subprocess.DEVNULL
    ) as mending:
        while log.stat().st_size == size and mending.poll() is None:
            time.sleep(0)
        mending.kill()
    assert len(pips()) in (1500, 1501)
    assert dogs_in() == before
