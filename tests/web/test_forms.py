"""The new-game form."""

import pytest

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.web.forms import Form, setup_from

SECOND_ROW_EMPTY = {"name0": "Ida", "name1": "", "name2": "Bo", "name3": "Eva", "board": "example"}


@pytest.mark.parametrize(("row", "starter"), [("0", "Ida"), ("2", "Bo"), ("3", "Eva")])
def test_the_player_in_the_marked_row_starts_also_after_an_empty_row(row, starter):
    setup = setup_from(Form(SECOND_ROW_EMPTY | {"first": row}), like=None)
    assert setup.names[setup.first] == starter


def test_an_empty_row_cannot_start():
    with pytest.raises(WrongUsage) as refusal:
        setup_from(Form(SECOND_ROW_EMPTY | {"first": "1"}), like=None)
    assert refusal.value.message.key == "web.nobody_starts"
