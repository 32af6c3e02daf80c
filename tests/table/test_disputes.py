"""Checks of the board, and disputes at the table."""

import re
from textwrap import wrap

import pytest

from gravhund_cli import replay
from gravhund_cli.table import disputes
from tests.support import logs
from tests.support.facts import has_line
from tests.support.logs import event
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok
from tests.table.support import at_the_prompt, at_the_table, typed

R, B, G, Y = logs.COLOURS
BLUE_ON_3 = "4", "3", "1"  # something else: field 3, with 1 piece
SKIP = "4"  # the answer that passes the other dog by


@pytest.mark.parametrize(
    ("choice", "front", "codes"), [(1, 2, 1), (2, 3, 2), (3, 2, 0), ("fortryd", 2, 0)]
)
def test_a_failed_check_gives_the_likely_slip_and_a_way_on(choice, front, codes):
    assert "ét felt for langt" in at_the_prompt("- " * 5, "2", "Alma står 3", SKIP, choice)
    assert (dogs_in()["rød"][0], len(findings_in())) == (front, codes)
    ok("verify g.jsonl")


def test_hvorfor_gives_the_rule_behind_the_latest_roll():
    assert "En andens farve" in at_the_prompt("blå -", "1", "hvorfor")


@pytest.mark.parametrize(
    "answers", [("2", "1", "1", "2"), ("4", "2", "2")], ids=["a claim", "the rules"]
)
def test_uenig_can_end_in_a_ruling(answers):
    at_the_prompt("rød - -", "1", "uenig", *answers)
    assert events_in()[-1] == event("ruled", question="last_piece", answer="keep", since=1)


def test_it_asks_about_the_dog_that_tells_most_and_can_end_in_a_mend():
    """The true rolls were 6 3 1, so Søren's dog is on field 3."""
    said = at_the_table("- " * 20, "6 1", "Alma står 7", *BLUE_ON_3, "4")
    assert "Se på Sørens hund" in said
    assert dogs_in() == {R: (7, 1), B: (3, 1)}
    ok("verify g.jsonl")


def test_the_last_thing_said_is_how_to_put_the_board_right():
    said = at_the_table("blå - -", "1", "uenig", "2", "2", "1", "3", "1")
    assert "Sæt ét stykke på Sørens hund, så den har 2." in said.rpartition("Hvad vil I gøre?")[2]
    assert events_in()[-1]["type"] == "rolled"


def test_playing_on_from_the_board_sets_every_dog_down_in_one_act():
    at_the_table("- " * 20, "6 1", "Alma står 7", *BLUE_ON_3, "2")
    assert dogs_in() == {R: (7, 1), B: (3, 1)}
    gravhund("undo", "g.jsonl")
    assert dogs_in() == {R: (6, 1), B: (1, 1)}


def rolls_that_stand():
    return [(roll.player, roll.pips) for roll in replay("g.jsonl").standing_rolls]


@pytest.mark.parametrize(
    ("answers", "rolls"),
    [
        (("1",), [(R, 6), (B, 1), (R, 2)]),
        (("2", "2", "5"), [(R, 6), (B, 1), (R, 5)]),
        (("2", "3", "1", "4"), [(R, 4), (B, 1), (R, 2)]),
        (("3", "1", "4"), [(R, 6), (B, 4), (R, 1), (B, 2)]),
        (("3", "3", "4"), [(R, 6), (B, 1), (R, 2), (B, 4)]),
        (("4", "1"), [(R, 6), (B, 2)]),
        (("4", "fortryd"), [(R, 6), (B, 1), (R, 2)]),
    ],
    ids=["nothing", "a face", "an older face", "skipped", "not typed", "too many", "backing out"],
)
def test_a_quarrel_about_a_roll_is_mended_as_the_table_says(answers, rolls):
    said = at_the_table("- " * 20, "6 1 2", "uenig", "5", *answers)
    assert re.search(r"Kast 2\b.*Søren.* 1\b.*\nKast 3\b.*Alma.* 2\b.*\n.*Sørens tur", said)
    assert rolls_that_stand() == rolls


def test_rolls_that_cannot_be_told_apart_are_put_to_the_table():
    """Alma's dog is three fields ahead, so either of her ones may have been a four."""
    said = at_the_table("- " * 20, "1 6 1", "uenig", "1", "1", "5", SKIP, "3", "2", "2", "4")
    assert "Kast 1: Alma slog 1.\nKast 3: Alma slog 1." in said
    assert rolls_that_stand() == [(R, 1), (B, 6), (R, 4)]


def test_a_length_that_is_right_is_explained_and_nothing_is_moved():
    said = at_the_table("blå - -", "1", "uenig", "2", "2", "2").rpartition("> 2")[2]
    assert "Alma har givet den 1 kropsstykke (kast 1)" in said
    assert "Der skal ikke flyttes noget." in said


def test_a_mend_that_would_decide_the_game_names_no_face():
    """Only a six takes Alma's hind paws over the line, and her dog stands as after one."""
    claim = "1", "uenig", "1", "1", "6"
    said = at_the_table("- - -", *claim, "1", "fortryd").partition("uenig")[2]
    assert "Hvad viste terningen" in said
    assert "sekser" not in said
    assert "Spille videre, som hunden står" not in said
    assert replay("g.jsonl").winner is None
    at_the_table("- - -", *claim, "1", "6")
    assert replay("g.jsonl").winner == R


def test_a_ruling_that_would_decide_the_game_says_so():
    said = at_the_table("rød - -", "1 2 4", "uenig", "4", "2")
    assert has_line(said, "beholder", "sidste kropsstykke", "ingen vundet")


def test_one_quarrel_searches_once_and_the_next_searches_anew(monkeypatch):
    searched, search = [], disputes.dispute

    def counted(game, claim):
        searched.append(game.latest_roll)
        return search(game, claim=claim)

    monkeypatch.setattr(disputes, "dispute", counted)
    quarrel = "uenig", "2", "2", "1", "3", "1"
    at_the_table("blå - -", "1", *quarrel, "2", *quarrel)
    assert searched == [1, 2]


def test_a_verdict_its_choices_and_four_lanes_fit_24_lines():
    logs.write_log(logs.header(logs.rules("blå grøn - rød " * 6), logs.COLOURS))
    said = typed("3 4 6 3 3 4 4 3 2", "uenig", "1", "1", "7", "5", "1")
    (screen,) = [part for part in said.split("\n> ") if "Hvad vil I gøre?" in part]
    assert screen.count("~o") == 4
    assert "De bedste gæt" in screen
    assert sum(len(wrap(line, 80)) for line in screen.splitlines()) <= 24
