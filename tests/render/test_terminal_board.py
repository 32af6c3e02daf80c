from random import Random

import pytest

from gravhund_cli import replay
from gravhund_cli.engine.board import Board
from gravhund_cli.render.terminal_board import draw_board, paw_letters
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game


def draw(data):
    game = replay(data)
    return list(draw_board(Voice().about("-", game), game.rules, game.state))


def test_dogs_stand_on_their_fields_at_their_real_length():
    log = logs.log(header(rules("- blå gul ? -", max_pieces=2)), rolled("rød", 2), rolled("blå", 6))
    assert draw(log) == [
        "               0         5",
        "rød            ^ . B U ? .|",
        "              ~o===O>     |",
        "blå            ^ . B U ? .|",
        "                    ~o=====O>",
    ]


@pytest.mark.parametrize("fronts", [(0, 0), (3, 100), (120, 199), (35, 36), (201, 1_000_000)])
def test_a_long_board_shows_every_dog_whole_and_the_finish_line(fronts):
    places = [
        event("adjusted", player=c, front=f) for c, f in zip(("rød", "blå"), fronts, strict=True)
    ]
    lines = draw(logs.log(header(rules("- " * 200)), *places))
    assert sum("~o===O>" in line for line in lines) >= 2
    assert any(line.endswith(".|") for line in lines)
    assert max(map(len, lines)) <= 80
    assert len(lines) < 25


@pytest.mark.slow
def test_any_board_fits_80_columns():
    random = Random(0)
    for _ in range(200):
        assert max(map(len, draw(random_game(random).log()))) <= 80


def test_each_colour_gets_a_letter_of_its_own():
    letters = paw_letters(Voice(), Board.unknown(("grøn", "grå", "g", "gul"), 1))
    assert letters == {"grøn": "G", "grå": "R", "g": "A", "gul": "U"}
