"""A log at its limit takes nothing more, and says how to go on."""

from pathlib import Path

from gravhund_cli import replay
from tests.recording.support import B, G, R, start
from tests.support.logs import event, rolled
from tests.support.running import ok, refused


def test_the_game_in_a_full_log_goes_on_in_a_new_one_with_the_same_dogs_and_turn():
    notes = [event("noted", text="x")] * 19_997  # with the header and two rolls, 20,000 events
    start("blå - - - -", rolled(R, 1), rolled(B, 3), *notes, seats=(R, B, G))
    for command in refused("roll g.jsonl 2").commands():
        ok("", *command)
    game = replay("g-2.jsonl")
    assert (game.dogs, game.turn) == ({R: (1, 1), B: (3, 2), G: (0, 1)}, G)


def test_the_new_log_has_the_handicaps_and_own_rules_of_the_full_one():
    rule = {"name": "Far's, [x]", "when": {"rolled": [1]}, "then": {"move": 1}, "times": 1}
    ida = event("joined", format=3, name="Ida", colour=G, after=B, head_start=2, start_pieces=0)
    adopted = event("adopted", format=3, rule="own_rules", value=[rule])
    start("- - - - -", ida, adopted, rolled(R, 1), *[event("noted", text="x")] * 19_996)
    result = refused("roll g.jsonl 2")
    assert "er fuld. Det, jeres egne regler har talt, begynder forfra." in result.err
    for command in result.commands():
        ok("", *command)
    full, new = replay("g.jsonl"), replay("g-2.jsonl")
    assert (new.players, new.dogs, new.turn) == (full.players, full.dogs, full.turn)
    assert new.rules.own_rules == full.rules.own_rules != ()


def test_the_table_moves_on_to_a_new_log_by_itself():
    start("blå - - - -", rolled(R, 1), rolled(B, 3), *[event("noted", text="x")] * 19_997)
    result = ok("record g.jsonl", stdin="2\nja\n2\npause\n")
    assert "--" not in result.out + result.err
    (new,) = set(Path().glob("*.jsonl")) - {Path("g.jsonl")}
    assert replay(new).dogs == {R: (3, 1), B: (3, 2)}
