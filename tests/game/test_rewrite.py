"""A forgotten or doubled roll is mended, and all else in the game keeps its meaning."""

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, gravhund, ok

R, B, G, Y = logs.COLOURS


def test_a_ruling_still_begins_at_its_roll_when_earlier_rolls_are_put_in():
    logs.write_log(header(rules("- - - - rød - - - -")))
    ok("roll g.jsonl 1 2 3")
    ok("agree g.jsonl last_piece keep --from-roll 3")
    ok("correct g.jsonl 1 5 --insert")
    # Red's first roll comes before the ruling, so its own colour takes its only piece.
    assert dogs_in() == {R: (7, 0), B: (4, 1)}


def test_a_look_still_begins_at_its_roll_when_an_earlier_one_is_taken_out():
    logs.write_log(header(rules("- " * 9)))
    ok("roll g.jsonl 5 1 2 3")
    ok("field g.jsonl rød 1 blå --from-roll 4")
    ok("field g.jsonl rød 4 blå --from-roll 4")
    ok("correct g.jsonl 1 --remove")
    # Red lands on field 1 before the looks hold, and on field 4 with the roll that they hold from.
    assert dogs_in() == {R: (4, 1), B: (2, 2)}


def test_a_forgotten_last_roll_is_played_before_the_game_is_given_up():
    logs.write_log(header(rules("- " * 9)), rolled(R, 1), event("game_ended", winner=None))
    ok("correct g.jsonl 2 3 --insert")
    game = replay("g.jsonl")
    assert (game.dogs, game.status, game.ok) == ({R: (1, 1), B: (3, 1)}, "abandoned", True)


def test_a_paw_print_that_was_wrong_already_does_not_stand_in_the_way_of_a_mend():
    logs.write_log(header(rules("- " * 9)), rolled(R, 1, paw=Y), rolled(B, 2))
    assert gravhund("correct", "g.jsonl", 2, 4, "--insert").code == 1
    game = replay("g.jsonl")
    assert [(step.event.pips, step.event.paw) for step in game.rolls] == [
        (1, Y),
        (4, None),
        (2, None),
    ]
    assert [finding.code for finding in game.findings if finding.is_error] == ["paw_mismatch"]


def test_a_doubled_roll_explains_where_a_dog_stood_just_after_a_later_roll():
    """The true rolls were 6 1, and the 6 was written twice."""
    logs.write_log(header(rules("- " * 9)), rolled(R, 6), rolled(B, 6), rolled(R, 1))
    verdict = gravhund(
        "dispute", "g.jsonl", "--player", B, "--front", 1, "--roll", 3, "--json"
    ).json
    assert "doubled_roll" in [slip["kind"] for slip in verdict["explanations"]]
