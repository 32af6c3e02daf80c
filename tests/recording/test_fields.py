"""What the table says that fields hold, and from which roll it counts."""

import pytest

from gravhund_cli import replay
from tests.recording.support import B, R, Y, start
from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import dogs_in, events_in, findings_in, ok, refused


def test_a_known_field_is_mended_from_now_on_unless_a_roll_is_given():
    start("blå - -", rolled("rød", 1))
    ok("field g.jsonl rød 1 tom")
    assert dogs_in()["blå"] == (0, 2)
    assert "Sørens hund" in ok("field g.jsonl rød 1 tom --from-roll 1").out
    assert dogs_in()["blå"] == (0, 1)


@pytest.mark.parametrize(
    "first",
    [
        [rolled("rød", 1), event("field_seen", lane="rød", field=1, paw="gul", since=1)],
        [rolled("rød", 1, paw="gul")],
    ],
)
def test_a_field_that_was_named_wrongly_can_be_mended(first):
    start("? ?", *first)
    for command in ok("field g.jsonl rød 1 blå").commands():
        ok("", *command)
    assert dogs_in()["blå"] == (0, 2)


def test_several_fields_at_once():
    start("? ? ? ?", rolled(R, 2))
    ok("field g.jsonl alle 1 t b ? gu")
    lanes = ok("new 2.jsonl --like g.jsonl") and events_in("2.jsonl")[0]["rules"]["board"]["lanes"]
    assert lanes == dict.fromkeys(logs.COLOURS, ["blank", B, "unknown", Y])  # noqa: RUF024
    assert (dogs_in()[B], findings_in()) == ((0, 2), [])
    assert "grøn eller gul" in refused("field g.jsonl rød 3 g", 2).err
    refused("field g.jsonl rød 4 t t", 2)


def test_a_paw_print_stays_where_it_was_seen_when_a_mended_field_moves_its_roll():
    ok("new g.jsonl --player Asta --player Bo --fields 14 --rules medvind")
    for roll in ("2 --paw blå", "1 --paw tom", "1 --paw gul"):
        ok(f"roll g.jsonl {roll}")
    # Without the blue paw print Bo stays short, so Asta is last, and her one counts three.
    ok("record g.jsonl", stdin="felt rød 2 tom fra 1\n")
    game = replay("g.jsonl")
    assert (game.ok, game.dogs["rød"].front) == (True, 5)
    assert game.rules.board.lanes["rød"][1:5] == ("blank", "gul", "unknown", "unknown")
    ok("undo g.jsonl")
    assert replay("g.jsonl").rules.board.lanes["rød"][1:3] == ("blå", "gul")
