"""What is said of a rule or a position agrees with the game."""

import pytest

from gravhund_cli import replay
from gravhund_cli.clauses.rules import how_it_stands
from tests.support import logs
from tests.support.logs import event, header, rules
from tests.support.running import ok

R, B, G, Y = logs.COLOURS


@pytest.mark.parametrize(("front", "is_home"), [(0, False), (4, False), (5, True), (6, True)])
def test_a_dog_is_called_home_only_when_its_hind_paws_are_over_the_line(front, is_home):
    logs.write_log(header(rules("- -")), event("adjusted", player=R, front=front))
    game = replay("g.jsonl")
    assert how_it_stands(game.rules, game.state, R).key == (
        "board.home" if is_home else "board.racing"
    )


@pytest.mark.parametrize(("move", "way"), [(1, "ahead"), (-1, "back")])
def test_a_special_is_said_to_send_a_dog_the_way_that_it_does(move, way):
    specials = [{"name": "Mad", "fields": [2], "move": move}]
    logs.write_log(header(rules(specials=specials), format=2))
    assert f"1 field {way}" in " ".join(ok("rules show g.jsonl --lang en").out.split())
