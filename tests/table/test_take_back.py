"""The table takes an earlier thing back by choosing it from a list, and needs no line number."""

import pytest

from gravhund_cli import replay
from gravhund_cli.table.dialogue import Pending
from gravhund_cli.table.requests import TakeBack
from tests.recording.support import B, R, start
from tests.support.logs import event, rolled
from tests.support.running import gravhund
from tests.table.support import at_the_prompt, typed

TRACK = "- " * 20
WRONG_CHECK = event("observed", player=R, front=9)


def said_on_opening():
    return " ".join(gravhund("record", "g.jsonl", stdin="pause\n").out.split())


@pytest.mark.parametrize("answers", ["tag tilbage\n1", "take back\n1", "fortryd linje 3"])
def test_an_earlier_error_is_taken_back_and_the_later_rolls_stand(answers):
    start(TRACK, rolled(R, 1), WRONG_CHECK, rolled(B, 3))
    said = said_on_opening()
    assert "Fejl ved kast 1:" in said
    assert "skriv »tag tilbage«." in said
    typed(answers)
    game = replay("g.jsonl")
    assert (game.ok, game.dogs) == (True, {R: (1, 1), B: (3, 1)})


def test_an_error_in_the_latest_thing_needs_only_an_undo():
    start(TRACK, rolled(R, 1), WRONG_CHECK)
    assert "skriv »fortryd«." in said_on_opening()
    typed("fortryd")
    game = replay("g.jsonl")
    assert (game.ok, len(game.rolls)) == (True, 1)


def test_an_agreement_is_taken_back_only_if_it_is_chosen():
    start(TRACK, event("ruled", question="last_piece", answer="keep", since=1), rolled(R, 1))
    typed("tag tilbage", "2")
    assert replay("g.jsonl").rules.setting("last_piece") == "keep"
    typed("tag tilbage", "1")
    game = replay("g.jsonl")
    assert (game.rules.setting("last_piece") == "keep", len(game.rolls)) == (False, 1)


def test_with_nothing_to_choose_from_it_points_to_undo():
    assert "ingen fejl eller aftaler" in at_the_prompt(TRACK, "1", "tag tilbage")
    assert len(replay("g.jsonl").rolls) == 1


def test_the_open_question_can_be_stored():
    assert Pending.from_json(Pending(TakeBack()).to_json()) == Pending(TakeBack())
