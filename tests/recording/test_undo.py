"""What an undo takes back, and what it leaves standing."""

from pathlib import Path

import pytest

from gravhund_cli import replay
from tests.recording.support import B, R, follow, outcome, start
from tests.support import logs
from tests.support.facts import has_line
from tests.support.logs import event, header, rolled
from tests.support.running import dogs_in, events_in, gravhund, ok, refused


def test_undo_takes_a_win_back_with_its_claim():
    start("-")
    ok("roll g.jsonl 4")
    ok("note g.jsonl hurra")
    follow(refused("roll g.jsonl 1"))
    assert events_in()[-2:] == [event("voided", target=2), event("voided", target=1)]
    ok("undo g.jsonl")
    refused("undo g.jsonl")
    refused("undo g.jsonl --line 1")
    refused("undo g.jsonl --line 2")
    refused("undo g.jsonl --line 99", 2)


def test_undo_to_keeps_what_covers_the_rolls_that_remain_and_prints_the_rest():
    start("- " * 20)
    for command in (
        "roll g.jsonl 1 2 3",
        "correct g.jsonl 1 4",
        "correct g.jsonl 3 5",
        "skip g.jsonl",
    ):
        ok(command)
    ok("agree g.jsonl last_piece keep --from-roll 1")
    ok("roll g.jsonl 1 --landed 12")
    before, result = dogs_in(), ok("undo g.jsonl --to 1")
    assert [e["target"] for e in events_in() if e["type"] == "voided"] == [8, 6, 5, 3, 2]
    assert result.commands()[0] == ["roll", "g.jsonl", "2", "5"]
    for which in range(3):
        follow(result, which)
    assert dogs_in() == before == {"rød": (12, 1), "blå": (2, 1)}


def test_all_that_undo_to_takes_back_can_be_typed_in_again():
    start("? ? rød ? ? ? ? ?")
    for command in (
        "roll g.jsonl 1 --paw unknown",
        "field g.jsonl rød 1 blå",
        "roll g.jsonl 2 --paw unknown",
        "adjust g.jsonl Alma --pieces 1 --reason '-så der'",
        "note g.jsonl -- '-5 grader'",
        "roll g.jsonl 2",
        "agree g.jsonl last_piece keep",
    ):
        ok(command)
    for command in ok("undo g.jsonl --to 0").commands():
        assert gravhund(*command).code == 0
    assert dogs_in() == {"rød": (3, 1), "blå": (2, 2)}
    assert event("noted", text="-5 grader") in events_in()[-5:]


def test_comings_goings_and_house_rules_that_undo_to_takes_back_can_be_typed_in_again():
    start("- " * 9)
    commands = [
        "roll g.jsonl 1",
        "join g.jsonl Åse::4 --head-start 2",
        "adopt g.jsonl 'specials={name: \"på, tværs\", fields: [1], move: 3}'",
        "leave g.jsonl Søren",
        "roll g.jsonl 1 2",
    ]
    for command in commands:
        ok(command)
    written = events_in()[1:]
    for command in ok("undo g.jsonl --to 0").commands():
        ok("", *command)
    assert events_in()[-6:] == written


def test_a_mend_can_be_undone_though_that_puts_a_dog_on_an_unknown_field():
    ok("new u.jsonl --player Ida --player Bo --fields 7")
    for command in ("roll u.jsonl 1 --paw unknown", "correct u.jsonl 1 --remove", "undo u.jsonl"):
        ok(command)
    assert ok("verify u.jsonl --json").json["rolls"] == 1


def test_taking_back_a_removed_roll_says_how_the_rolls_stand_again():
    ok("new u.jsonl --board standard --player Alma --player Bo")
    for command in ("roll u.jsonl 1 2 3 4", "correct u.jsonl 2 --remove"):
        ok(command)
    assert has_line(ok("undo u.jsonl").out, "kast 2", "Bo 2", "Alma 3", "Bo 4")


def test_undo_to_keeps_the_claim_of_a_win_just_as_long_as_the_winning_roll():
    start("- -")
    ok("roll g.jsonl 1 5")
    ok("note g.jsonl hurra")
    assert gravhund("undo", "g.jsonl", "--to", "2").code == 3
    assert "game_ended" in [step.event.type for step in replay("g.jsonl").steps]
    ok("undo g.jsonl --to 1")
    assert (outcome(), replay("g.jsonl").ok) == (("in_progress", None, [], B), True)


@pytest.mark.parametrize("blank_lines", [0, 300])
def test_only_an_undo_of_the_header_points_to_mend(blank_lines):
    played = logs.log(header(), rolled(R, 1), event("voided", target=1))
    Path("g.jsonl").write_bytes(b"\n" * blank_lines + played)
    assert "gravhund mend" in refused(f"undo g.jsonl --line {blank_lines + 1}").err
    assert "gravhund mend" not in refused(f"undo g.jsonl --line {blank_lines + 2}").err
