"""An effect names the settings without which it would have gone otherwise, and no others."""

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules


def hit(track, front, pieces, **changes):
    """What red's landing on field 1 does to a blue dog that stands so."""
    placed = event("adjusted", player="blå", front=front, pieces=pieces)
    game = replay(logs.log(header(rules(f"blå {track}", **changes)), placed, rolled("rød", 1)))
    return game.rolls[0].effects[1].kind, game.rolls[0].effects[1].decided_by


@pytest.mark.parametrize(
    ("max_pieces", "pieces", "expected"),
    [
        (9, 6, ("grew", ())),
        (9, 7, ("grew", ("max_pieces",))),
        (7, 6, ("grew", ())),
        (7, 7, ("stepped_back", ())),
        (9, 9, ("stepped_back", ())),
        (6, 6, ("stepped_back", ("max_pieces",))),
        (6, 5, ("grew", ())),
    ],
)
def test_max_pieces_decides_only_where_seven_would_not_have_done_the_same(
    max_pieces, pieces, expected
):
    assert hit("- - -", 3, pieces, max_pieces=max_pieces) == expected


@pytest.mark.parametrize("answer", ["ignored", "applies"])
@pytest.mark.parametrize(("paw", "decides"), [("-", False), ("gul", True), ("?", True)])
def test_step_back_field_decides_only_where_that_field_may_hold_a_paw_print(answer, paw, decides):
    found = hit(f"{paw} - -", 3, 7, step_back_field=answer)
    assert found == ("stepped_back", ("step_back_field",) * decides)
