"""Picking, making up and dropping a house rule at the table."""

from datetime import date
from itertools import product
from pathlib import Path

import pytest

from gravhund_cli import replay
from gravhund_cli.engine.rules import value_to_json
from gravhund_cli.recording.store import Store
from gravhund_cli.rulesets.loader import load_rules
from gravhund_cli.table.dialogue import Pending
from gravhund_cli.table.requests import ChooseHouseRule
from gravhund_cli.table.table import Table
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.facts import has_line
from tests.support.running import dogs_in, events_in, ok
from tests.table.support import at_the_table, typed

R, B, G, Y = logs.COLOURS
TRACK = "- " * 12
SEND_HOME = ("husregel", "1", "3", "ja")
THREE_TRIES = ("husregel", "1", "4", "ja")


@pytest.fixture(autouse=True)
def few_trial_games(monkeypatch):
    monkeypatch.setattr("gravhund_cli.odds.forecast._BUDGET", 40_000)


def own_rules(log="g.jsonl"):
    return value_to_json(replay(log).rules.own_rules)


def types():
    return [event["type"] for event in events_in()[1:]]


def on_one_line(said):
    return " ".join(said.split())


@pytest.mark.parametrize(
    ("number", "name"),
    [
        *(("1", "byt-plads"), ("2", "medvind"), ("3", "slaa-hjem"), ("4", "tre-forsoeg")),
        *(("5 1", "tre-seksere"), ("5 2", "joker")),
    ],
)
def test_a_well_known_rule_before_the_first_roll_is_the_set_up_of_its_ruleset(number, name):
    at_the_table(TRACK, "husregel", "1", *number.split(), "")
    assert types() == ["setup_corrected"]
    assert replay("g.jsonl").setup.rules.differences(load_rules(name)) == []


def test_a_rule_is_read_back_and_written_only_after_a_yes():
    said = on_one_line(at_the_table(TRACK, "3", *SEND_HOME[:-1], "nej"))
    assert has_line(said, "den hjem til hundehuset", "varer resten")
    assert types() == ["rolled"]
    typed(*SEND_HOME, "3")
    assert dogs_in() == {R: (0, 1), B: (3, 1)}


def test_a_rule_with_a_setting_of_its_own_is_one_act():
    said = at_the_table(TRACK, "3", *THREE_TRIES, "1 2 6")
    assert "Der skal en sekser til" in said
    assert dogs_in() == {R: (3, 1), B: (6, 1)}
    typed(*["fortryd"] * 4)
    assert (own_rules(), replay("g.jsonl").rules.start_on, dogs_in()[R]) == ([], (), (3, 1))


def test_a_rule_that_holds_is_not_offered_again_but_can_be_dropped():
    at_the_table(TRACK, *SEND_HOME, "3")
    assert "Slå hjem" not in typed("husregel", "1").partition("Hvilken af de kendte?")[2]
    typed("husregel", "8", "1", "ja", "3")
    assert (own_rules(), dogs_in()) == ([], {R: (3, 1), B: (3, 1)})


def test_before_the_first_roll_a_rule_is_added_to_one_that_was_adopted():
    at_the_table(TRACK, "husregel own_rules={name: a, when: {rolled: [1]}, then: {move: 1}}")
    typed(*SEND_HOME)
    assert [rule["name"] for rule in own_rules()] == ["a", "slå hjem"]


def test_after_the_game_the_rule_begins_the_next_one():
    at_the_table("-", "4")
    before = Path("g.jsonl").read_bytes()
    assert "i næste spil?" in typed(*SEND_HOME, "Søren")
    rematch = replay(f"{date.today()}.jsonl")
    assert (rematch.turn, rematch.setup.rules.own_rules) == (B, load_rules("slaa-hjem").own_rules)
    assert Path("g.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("answers", "when", "then"),
    [
        (
            "1|7|en etter eller 2|2|1|1|3|",
            {"rolled": [1, 2], "was": "last"},
            {"who": "roller", "move": 3},
        ),
        ("2|6|3|1|3|2|", {"rolled": [6], "in_a_row": 3}, {"who": "others", "go_to": 0}),
        ("3|13|felt 7 og 3|1|5|2|", {"field": [3, 7]}, {"who": "last", "swap": True}),
        ("4|1|3|6|1|2|", {"paw": "own", "was": "first"}, {"who": "roller", "pieces": 2}),
        ("5|1|8|5||", {"beside": True}, {"who": "beside", "miss_turns": 1}),
        ("7|3|2|10|2|", {"dog": [B]}, {"add_pips": "pips"}),
        ("7|1|10|3|2|", {"was": "last"}, {"add_pips": 2}),
        ("1|1|1|10|5|", {"rolled": [1]}, {"add_pips": -20, "turn": "again"}),
        ("3|0|1|9|2|5|1-2|", {"field": [0], "roll_in_turn": [1, 2]}, {"turn": "again"}),
        ("1|6|1|4|1|9|1|5|", {"rolled": [6]}, {"who": "roller", "go_to": 9, "turn": "over"}),
    ],
)
def test_a_rule_is_built_from_when_who_and_what(answers, when, then):
    name = 'no: "<b>", {x} #1'
    at_the_table(TRACK, "husregel", "4", *answers.split("|"), name, "ja")
    assert own_rules() == [{"name": name, "when": when, "then": then}]


@pytest.mark.slow
def test_every_rule_that_can_be_built_keeps_the_limits_of_the_format():
    at_the_table(TRACK)
    store = Store()
    game = store.open("g.jsonl")
    built = 0
    for when, whose, then, more in product(range(1, 8), range(1, 5), range(1, 15), (1, 2)):
        wanted = {"when": when, "whose": whose, "then": then, "more": more}
        answers = ["4"]
        while True:
            asked = Table(store, game, Pending(ChooseHouseRule(), tuple(answers))).question
            topic = asked.text.key.rpartition(".")[2]
            is_split = topic == "then" and asked.options[-1].key.endswith(".other")
            if is_split and wanted.get(topic, 0) > 9:
                answers.append("10")
                wanted[topic] -= 9
                continue
            if topic == "name" or wanted.get(topic, 0) > len(asked.options):
                break
            answers.append(str(wanted.pop(topic, asked.default or (1 if asked.options else 2))))
        if topic == "name":
            Path("copy.jsonl").write_bytes(Path("g.jsonl").read_bytes())
            pending = Pending(ChooseHouseRule(), (*answers, "x", "ja"))
            assert Table(store, store.open("copy.jsonl"), pending).game.rules.own_rules, answers
            built += 1
    assert built == 2 * (4 * 4 * 14 + 2 * 4 * 10 + 3 * 14)


@pytest.mark.parametrize(
    ("answers", "key", "value"),
    [
        ("7|1", "die", tuple(sorted(load_rules("to-terninger").die))),
        ("7|2|3", "max_pieces", 3),
        ("7|3|0", "start_pieces", 0),
        ("7|4|1 1 2 3", "die", (1, 1, 2, 3)),
        ("2|6|1|1 og 6", "roll_again_on", (1, 6)),
        ("2|6|3|4", "step_back", 4),
    ],
)
def test_the_die_and_the_dogs_are_chosen_before_the_first_roll(answers, key, value):
    at_the_table(TRACK, "husregel", *answers.split("|"), "ja")
    assert replay("g.jsonl").setup.rules.setting(key) == value


def test_the_die_cannot_change_in_mid_game():
    assert "midt i et spil" in on_one_line(at_the_table(TRACK, "3", "husregel", "7"))
    assert types() == ["rolled"]


@pytest.mark.parametrize(
    ("answers", "more"),
    [
        ("husregel TEXT|1|1", {"times": 1}),
        ("husregel|TEXT|1|2|3", {"times": 3}),
        ("husregel|5|TEXT|2|1|6|1|3", {"when": {"rolled": [6]}}),
    ],
)
def test_any_sentence_is_a_rule(answers, more):
    text = "Hvis du gør <b>2 = 4</b>, må du {rykke}"
    said = at_the_table(TRACK, *answers.replace("TEXT", text).split("|"), "gø", "ja")
    assert own_rules() == [{"name": "gø", "text": text, **more}]
    assert f"»{text}«" in on_one_line(said)
    assert "varer" not in said


def test_a_sentence_that_is_too_long_is_refused_whole():
    assert "1-200 tegn" in at_the_table(TRACK, "husregel " + "vov " * 60)
    assert types() == []


def test_a_name_is_proposed_and_may_not_be_taken():
    again_on_one = ("husregel", "4", "1", "1", "1", "9", "")
    said = at_the_table(TRACK, *again_on_one, "", "ja", *again_on_one, "Regel 1", "", "ja")
    assert "Find på et andet navn" in on_one_line(said)
    assert [rule["name"] for rule in own_rules()] == ["regel 1", "regel 2"]


def test_undo_goes_one_question_back_and_at_last_out():
    said = at_the_table(TRACK, "husregel", "4", "5", *["fortryd"] * 3, "2")
    assert said.count("Hvornår sker der noget?") == 2
    assert types() == ["rolled"]


def test_twenty_rules_are_dropped_from_short_lists_and_no_more_is_offered():
    rules = [{"name": f"r{n}", "when": {"rolled": [1]}, "then": {"move": n}} for n in range(1, 21)]
    logs.write_log(logs.header(logs.rules(TRACK, own_rules=rules), format=3))
    table = Table(Store(), Store().open("g.jsonl"))
    table.do(ChooseHouseRule())
    assert "selv bygger" not in " ".join(map(Voice().tell, table.question.options))
    table.answer(str(len(table.question.options)))
    for answer in ("6", "6", "6", "5"):
        assert len(table.question.options) <= 6
        table.answer(answer)
    table.answer("ja")
    assert own_rules() == rules[:-1]


def test_the_table_hears_who_is_favoured_and_that_a_game_may_never_end():
    said = at_the_table("? " * 12, "husregel", "4", "7", "3", "2", "1", "1", "9", "", "x")
    assert "Det er bedst for Søren" in on_one_line(said)
    assert "jævnt fordelt på de ukendte felter" in on_one_line(said)
    said = typed("husregel", "4", "1", "1 2 3 4 5 6", "1", "3", "1", "", "x")
    assert "slutter spillet nok aldrig" in on_one_line(said)
    ok("verify g.jsonl")
    assert types() == []
