"""The new-game form."""

import pytest

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.web.forms import Form, setup_from
from tests.support.running import ok

SECOND_ROW_EMPTY = {"name0": "Ida", "name1": "", "name2": "Bo", "name3": "Eva", "board": "example"}


@pytest.mark.parametrize(("row", "starter"), [("0", "Ida"), ("2", "Bo"), ("3", "Eva")])
def test_the_player_in_the_marked_row_starts_also_after_an_empty_row(row, starter):
    setup = setup_from(Form(SECOND_ROW_EMPTY | {"first": row}), like=None)
    assert setup.names[setup.first] == starter


def test_on_the_same_board_a_player_keeps_a_handicap_and_the_rules_stay():
    ok("new g.jsonl --player Alma --player Bo --rules slaa-hjem --start-pieces Bo=3")
    setup = setup_from(Form(SECOND_ROW_EMPTY | {"board": "same"}), like="g.jsonl")
    assert [player.start_pieces for player in setup.players] == [None, 3, None]
    assert [rule.name for rule in setup.rules.own_rules] == ["slå hjem"]


def test_an_empty_row_cannot_start():
    with pytest.raises(WrongUsage) as refusal:
        setup_from(Form(SECOND_ROW_EMPTY | {"first": "1"}), like=None)
    assert refusal.value.message.key == "front.nobody_starts"
