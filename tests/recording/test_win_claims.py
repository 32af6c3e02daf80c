"""The claims of a win follow the result."""

from pathlib import Path

import pytest

from tests.recording.support import B, G, R, follow, outcome, start
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import events_in, gravhund, ok, refused


def types(last):
    return [e["type"] for e in events_in()[-last:]]


def test_a_new_claim_replaces_the_old_and_the_same_one_writes_nothing():
    start("-")
    assert gravhund("end", "g.jsonl", "--winner", "Søren").code == 1
    ok("roll g.jsonl 4")
    assert events_in()[-2:] == [event("voided", target=1), event("game_ended", winner="rød")]
    refused("end g.jsonl --winner Alma", 0)


def test_a_game_given_up_can_be_taken_up_again():
    start("- -")
    ok("end g.jsonl")
    follow(refused("skip g.jsonl"))
    ok("skip g.jsonl")


def test_the_demand_for_a_finished_game_names_the_undo_that_resumes_it():
    start("- -", event("game_ended", winner=None), event("noted", text="x"))
    follow(gravhund("verify", "g.jsonl", "--finished"))
    ok("roll g.jsonl 1")


def test_playing_on_keeps_the_first_claim_and_adds_another():
    start("- -", seats=(R, B, G))
    ok("roll g.jsonl 5")
    won = Path("g.jsonl").read_bytes()
    ok("", *refused("roll g.jsonl 1").commands()[0])
    assert outcome() == ("in_progress", R, [R], B)
    refused("adopt g.jsonl ends=first_home")
    assert "nr. 2" in ok("roll g.jsonl 1 5").out
    assert "1. Alma, 2. Åse, 3. Søren" in ok("roll g.jsonl 4").out
    assert Path("g.jsonl").read_bytes().startswith(won)
    assert types(6) == ["game_ended", "adopted", "rolled", "rolled", "rolled", "game_ended"]
    ok("verify g.jsonl --strict --finished")
    refused("adopt g.jsonl ends=all_home")
    ok("undo g.jsonl")
    assert outcome() == ("in_progress", R, [R, G], B)
    ok("end g.jsonl")
    assert outcome() == ("finished", R, [R, G], None)
    assert [e["target"] for e in events_in() if e["type"] == "voided"] == [7, 6]


def test_a_skip_or_a_leaving_can_end_the_last_round():
    for command in ("skip g.jsonl", "leave g.jsonl Søren"):
        logs.write_log(header(rules("-", ends="end_of_round"), format=2), rolled(R, 4))
        assert "Alma (rød) har vundet" in ok(command).out
        assert events_in()[-1] == event("game_ended", winner=R)


def test_correcting_a_mistyped_winning_roll_takes_its_claim_back():
    start("- -")
    ok("roll g.jsonl 5")
    assert "ikke vundet alligevel" in ok("correct g.jsonl 1 2").out
    assert (types(2), outcome()) == (["corrected", "voided"], ("in_progress", None, [], B))


def test_a_correction_that_changes_the_winner_replaces_the_claim_and_is_undone_with_it():
    start("- -")
    ok("roll g.jsonl 1 3 1 2")
    ok("correct g.jsonl 1 4")
    assert (types(3), outcome()[:2]) == (["corrected", "voided", "game_ended"], ("finished", R))
    ok("undo g.jsonl")
    assert (events_in()[-1], outcome()[:2]) == (event("game_ended", winner=B), ("finished", B))


@pytest.mark.parametrize(
    "command", ["field g.jsonl rød 1 blå --from-roll 1", "mend g.jsonl --set start_pieces=2"]
)
def test_any_write_that_changes_the_result_mends_the_claim(command):
    start("- -")
    ok("roll g.jsonl 1 5")
    ok(command)
    assert outcome() == ("in_progress", None, [], R)


def test_a_false_claim_is_the_tables_own_and_stays():
    start("- -", rolled(R, 1), event("game_ended", winner=B))
    assert gravhund("correct", "g.jsonl", 1, 2).code == 1
