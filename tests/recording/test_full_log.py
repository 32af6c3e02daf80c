"""A log at its limit takes nothing more, and says how to go on."""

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
