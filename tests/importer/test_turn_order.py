from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from gravhund_cli import replay
from tests.importer.sheets import SHORT, assert_refused, imported, rolls_in
from tests.support import logs
from tests.support.random_games import random_game
from tests.support.running import events_in, findings_in


def test_a_colour_stands_for_itself_and_whoever_rolls_first_is_first():
    assert "Alma (blå)" in imported("Alma;rød\n;2\n3;1").out
    assert (events_in()[0]["first"], findings_in()) == ("rød", [])


def test_a_round_begins_with_the_first_player_given():
    imported("Alma;Søren\n3;2\n1;4", "--first", "Søren")
    assert [e["pips"] for e in events_in()[1:]] == [2, 3, 4, 1]


def test_who_started_is_not_guessed():
    text = "Bo: 2, 4\nAlma: 3, 1, 5"
    assert_refused(imported(text), "--first")
    assert (imported(text, "--first=Alma").code, rolls_in()) == (0, SHORT + " Alma:5")


@pytest.mark.parametrize(
    "text", ["Alma;Bo\n1;3\n-;2\n4;1", "Alma;Bo\n1;3\n;2\n4;1", "Alma: 1, 4\nBo: 3, 2, 1"]
)
def test_a_missed_turn_is_dealt_by_the_engine(text):
    imported(text, "--set", "specials={name: Mad, fields: [1], miss_turns: 1}")
    assert (rolls_in(), findings_in()) == ("Alma:1 Bo:3 Bo:2 Alma:4 Bo:1", [])


def test_many_rolls_after_the_end_are_one_passage():
    result = imported("Alma 6\nBo 5\n" * 100)
    assert result.code == 1
    assert len(result.out.splitlines()) < 15


THREE_TRIES = "own_rules={name: x, when: {field: 0, roll_in_turn: [1, 2]}, then: {turn: again}}"


@pytest.mark.parametrize("text", ["Alma;Bo\n1 2 3;6\n4 6;2", "Alma: 1, 2, 3, 4, 6\nBo: 6, 2"])
def test_three_tries_are_dealt_by_the_engine(text):
    imported(text, "--set", THREE_TRIES, "--set", "start_on=6")
    assert (rolls_in(), findings_in()) == ("Alma:1 Alma:2 Alma:3 Bo:6 Alma:4 Alma:6 Bo:2", [])


def test_a_dash_marks_a_turn_that_another_players_roll_took():
    rule = "own_rules={name: x, when: {rolled: 1}, then: {who: others, miss_turns: 1}}"
    imported("Alma;Bo\n1;-\n2;3\n4;5", "--set", rule)
    assert (rolls_in(), findings_in()) == ("Alma:1 Alma:2 Bo:3 Alma:4 Bo:5", [])


def test_a_paw_print_on_the_sheet_can_decide_the_turn():
    rule = "own_rules={name: x, when: {paw: own}, then: {turn: again}}"
    imported("Alma;Bo\n1 rød;3 tom\n2 tom;", "--set", rule, "--fields", "9")
    assert (rolls_in(), findings_in()) == ("Alma:1 Alma:2 Bo:3", [])


def rolls_of(truth):
    return [(e["player"], e["pips"]) for e in truth.history if e["type"] == "rolled"]


def games_with_several_rolls_each():
    """A row with one roll would not be told from a line with one."""
    for seed in count():
        truth = random_game(Random(seed), rolls=30, format_3=True)
        rolls_each = Counter(colour for colour, _ in rolls_of(truth))
        if len(rolls_each) > 1 and min(rolls_each.values()) > 1:
            yield truth


@pytest.mark.parametrize("truth", list(islice(games_with_several_rolls_each(), 30)))
@pytest.mark.slow
def test_each_players_rolls_give_the_true_game_under_random_own_rules(truth):
    logs.write_log(truth.history[0], path="like.jsonl")
    rolls = rolls_of(truth)
    lines = [f"{c}: " + ", ".join(str(n) for by, n in rolls if by == c) for c in dict(rolls)]
    flags = "--like", "like.jsonl", "--first", truth.first, "--layout", "rows"
    assert imported("\n".join(lines), *flags).code == 0
    assert [(s.event.player, s.event.pips) for s in replay("g.jsonl").rolls] == rolls
