"""What a mend is said to have changed."""

import pytest

from gravhund_cli import replay
from gravhund_cli.engine.setup import Player
from gravhund_cli.game.changes import same_players, setup_changes
from tests.support import logs
from tests.support.logs import header
from tests.support.running import ok

R, B, G, Y = logs.COLOURS


def test_a_new_player_is_not_taken_for_one_who_had_another_name_colour_and_seat():
    alma, bo, per = Player("Alma", R), Player("Bo", B), Player("Per", Y)
    assert same_players([alma, bo], [per, alma]) == [(alma, alma)]
    assert same_players([alma, bo], [alma, per]) == [(alma, alma), (bo, per)]


@pytest.mark.parametrize(
    ("flags", "is_told"),
    [("--rename Alma=Anna", False), ("--player Alma --player Åse --player Søren", True)],
)
def test_the_seating_is_among_the_changes_only_if_it_changed(flags, is_told):
    before = replay(logs.write_log(header(seats=(R, B, G))))
    ok(f"mend g.jsonl {flags}")
    told = [change.key for change in setup_changes(before, replay("g.jsonl"))]
    assert ("written.mended.order" in told) == is_told
