"""What a replayed game and its steps tell."""

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules

R, B, G, Y = logs.COLOURS


@pytest.mark.parametrize("name", ["Bo", "Åse"])
def test_a_dog_that_is_taken_over_has_its_new_players_name(name):
    joined = event("joined", format=2, name=name, colour=B, after=R)
    game = replay(logs.log(header(), event("left", format=2, player=B), joined))
    assert game.names == {R: "Alma", B: name}


def test_a_long_chain_is_abridged_with_the_number_of_effects_left_out():
    board = {"colours": [R, B], "lanes": {R: [B] * 20, B: [R] * 20}}
    ruleset = rules(start_pieces=7, step_back_field="applies", board=board)
    placed = [event("adjusted", player=colour, front=19) for colour in (R, B)]
    (step,) = replay(logs.log(header(ruleset), *placed, rolled(R, 1))).rolls
    (left_out,) = (part for part in step.abridged if isinstance(part, int))
    assert len(step.abridged) - 1 + left_out == len(step.effects)
