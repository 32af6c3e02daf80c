"""A sentence that reports a slip leads to its mend, and nothing is written without a yes."""

import pytest

from gravhund_cli import api
from tests.support.running import ok

LOG = "g.jsonl"


@pytest.fixture(autouse=True)
def _game():
    ok(f"new {LOG} --player Alma --player Oskar --player Far --board standard")
    ok(f"roll {LOG} 3 2 4 5")


def pips():
    return [step.rolled.pips for step in api.replay(LOG).rolls]


def at_the_table(*lines):
    return ok(f"record {LOG}", stdin="\n".join([*lines, "pause\n"])).out


@pytest.mark.parametrize(
    ("lines", "rolls"),
    [
        (["det var en firer", "ja", "nej"], [3, 2, 4, 4]),
        (["det var ikke en femmer", "ja", "6", "nej"], [3, 2, 4, 6]),
        (["kast 2 var en etter", "ja", "nej"], [3, 1, 4, 5]),
        (["vi glemte fars etter", "ja"], [3, 2, 1, 4, 5]),
        (["vi glemte Oskars sekser", "ja"], [3, 2, 4, 5, 6]),
        (["jeg kom til at trykke to gange", "Alma", "ja"], [3, 2, 4]),
    ],
)
def test_a_roll_is_mended_after_a_yes_and_only_then(lines, rolls):
    at_the_table(*lines[: lines.index("ja")], "nej")
    ok(f"ask {LOG} --player Alma", lines[0])
    assert pips() == [3, 2, 4, 5]
    at_the_table(*lines)
    assert pips() == rolls


@pytest.mark.parametrize("verb", ["var", "er"])
def test_a_paw_print_is_mended_from_the_roll_that_landed_on_it(verb):
    before = api.replay(LOG)
    assert before.rules.board.paw("rød", 8) == "grøn"
    at_the_table(f"Almas pote {verb} blå", "ja")
    after = api.replay(LOG)
    gained = {colour: dog.pieces - before.dogs[colour].pieces for colour, dog in after.dogs.items()}
    assert (after.ok, gained) == (True, {"rød": 0, "blå": 1, "grøn": -1})


def test_the_command_for_a_slip_does_what_was_understood():
    said = ok(f"ask {LOG} det var en firer").out
    ok(said.partition("  gravhund ")[2].strip())
    assert pips() == [3, 2, 4, 4]


def test_a_toppled_dog_is_put_back_and_a_cheat_leads_to_a_dispute():
    assert "forpoterne på felt 2" in at_the_table("Oskars hund væltede")
    assert "uenige om" in at_the_table("snyder Oskar?")
