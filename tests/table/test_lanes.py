"""Reading the board aloud."""

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import rolled
from tests.support.running import events_in
from tests.table.support import SETUP, at_the_table, typed

R, B, G, Y = logs.COLOURS


@pytest.mark.parametrize(
    ("answers", "red", "yellow"),
    [
        (["bane rød b t ?"], [B, "blank", "unknown"], ["unknown"] * 3),
        (["bane alle: b, -, gu"], [B, "blank", Y], [B, "blank", Y]),
        (["baner", "b t", "b t gr", "ens"], [B, "blank", G], [B, "blank", G]),
        (
            ["1 blå", "2 tom", "banerne er ens", ""],
            [B, "blank", "unknown"],
            [B, "blank", "unknown"],
        ),
        (["1 blå", "1 tom", "banerne er ens"], [B, "unknown", "unknown"], ["unknown"] * 3),
    ],
)
def test_the_board_is_read_aloud_in_mid_game(answers, red, yellow):
    at_the_table("? ? ?", *answers)
    lanes = replay("g.jsonl").rules.to_json()["board"]["lanes"]
    assert (lanes[R], lanes[Y]) == (red, yellow)


@pytest.mark.parametrize(
    ("answers", "red", "blue"),
    [
        (["r b t", "t t gu"], [R, B, "blank"], ["blank", "blank", Y]),
        (["r b t", "ens"], [R, B, "blank"], [R, B, "blank"]),
        (["ens", "r b t"], [R, B, "blank"], [R, B, "blank"]),
        (["r b t", ""], [R, B, "blank"], ["unknown"] * 3),
        (["r r r", "fortryd", "r b t"], [R, B, "blank"], ["unknown"] * 3),
    ],
)
@pytest.mark.slow
def test_the_board_is_read_aloud_in_set_up(answers, red, blue):
    typed(*SETUP, *answers)
    (start,) = events_in()
    assert [start["rules"]["board"]["lanes"][lane] for lane in (R, B)] == [red, blue]


def test_a_first_roll_typed_at_the_offer_to_read_the_board_is_not_lost():
    typed(*SETUP, "2 gul")
    assert events_in()[1:] == [rolled(R, 2, paw=Y)]
