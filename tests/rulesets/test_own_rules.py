"""Own rules as people type them, in a file, with `--set` and with `adopt`."""

import json
from pathlib import Path

import pytest

from gravhund_cli import load_rules, replay
from gravhund_cli.text.catalogue import topic
from tests.support.running import events_in, ok, refused

TWO = "--player Alma --player Bo"
NAP = {"name": "lur", "when": {"rolled": [1]}, "then": {"miss_turns": 1}}


def rule_file(when="rolled: [1]", then="move: 1", name="x"):
    text = f"own_rules:\n  - name: {name}\n    when:\n      {when}\n    then:\n      {then}\n"
    Path("r.yaml").write_text(text, "utf-8")


def own_rules(reference="r.yaml"):
    return ok(f"rules show {reference} --json").json.get("own_rules")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rolled: 6", {"rolled": [6]}),
        ("Rolled: 1, 2 eller 6", {"rolled": [1, 2, 6]}),
        ("field: [0, 10-12]", {"field": [0, 10, 11, 12]}),
        ("beside: Ja", {"beside": True}),
        ("dog: Rød og blå", {"dog": ["rød", "blå"]}),
    ],
)
def test_conditions_are_read_as_typed(typed, meant):
    rule_file(typed, "move: \u22122")
    assert own_rules() == [{"name": "x", "when": meant, "then": {"move": -2}}]


@pytest.mark.parametrize("name", ["123", "no", "null", "a [?] b,-,c", 'Far\'s "6": #1'])
def test_a_name_stays_text_through_a_file_an_adoption_and_its_retyping(name):
    rule_file(name=json.dumps(name) if ":" in name else name)
    [rule] = own_rules()
    assert rule["name"] == name
    ok(f"new g.jsonl --board standard {TWO}")
    ok("roll g.jsonl 2")
    ok("adopt g.jsonl", f"own_rules={json.dumps([rule])}")
    for command in ok("undo g.jsonl --to 0").commands():
        ok("", *command)
    ok("rules new ven.yaml --extends g.jsonl --whole")
    assert own_rules("ven.yaml") == [rule]


@pytest.mark.parametrize(
    ("when", "then", "line", "cause", "example"),
    [
        ("roled: [1]", "move: 1", 4, "rolled", "rolled: [1]"),
        ("rolled: 7", "move: 1", 4, "7 findes ikke på terningen", "rolled: [1]"),
        ("field: 9-5", "move: 1", 4, "helt tal", "field: [4, 9]"),
        ("dog: røf", "move: 1", 4, "ingen hund i farven røf", "dog: [rød]"),
        ("beside: nej", "move: 1", 4, "duer ikke", "beside: true"),
        ("rolled: 1", "goto: 0", 6, "go_to", "go_to: 0"),
        ("rolled: 1", "turn: agian", 6, "again", "turn: again"),
        ("rolled: 1", "add_pips: dobbelt", 6, "dobbelt", "add_pips: pips"),
    ],
)
def test_a_fault_gets_its_line_its_cause_and_an_example(when, then, line, cause, example):
    rule_file(when, then)
    said, _, shown = refused("rules show r.yaml", 1).err.partition("En regel kan se sådan ud:")
    assert said.startswith(f"r.yaml, linje {line}: ")
    assert cause in said
    assert example in shown


@pytest.mark.parametrize("lang", ["da", "en"])
def test_each_example_is_a_right_rule_with_its_key(lang):
    for key, example in topic(lang, "rulesets")["examples"].items():
        [rule] = load_rules("standard", f"own_rules={example.format()}").to_json()["own_rules"]
        assert key in {*rule, *rule.get("when", ()), *rule.get("then", ())}


@pytest.mark.parametrize("none", ["[]", "", "none", "Ingen", "null"])
def test_own_rules_are_adopted_given_up_undone_and_carried_on(none):
    ok(f"new g.jsonl --board standard {TWO}")
    ok("adopt g.jsonl 'own_rules={name: lur, when: {rolled: 1}, then: {miss_turns: 1}}'")
    ok("roll g.jsonl 1 2 2")
    assert [step.event.player for step in replay("g.jsonl").rolls] == ["rød", "blå", "blå"]
    ok(f"adopt g.jsonl own_rules={none}")
    assert events_in()[-1] == {"type": "adopted", "format": 3, "rule": "own_rules", "value": []}
    ok("new 2.jsonl --like g.jsonl")
    assert (events_in("2.jsonl")[0]["format"], own_rules("2.jsonl")) == (1, None)
    ok("undo g.jsonl")
    ok("new 3.jsonl --like g.jsonl")
    assert own_rules("3.jsonl") == [NAP]


def test_a_rule_stays_with_its_colour_when_a_player_changes_dog():
    rule = "own_rules={name: x, when: {dog: rød}, then: {add_pips: 2}}"
    ok(f"new g.jsonl --board standard {TWO} --set '{rule}'")
    ok("roll g.jsonl 1 1")
    ok("mend g.jsonl --colour Alma=blå --colour Bo=rød")
    game = replay("g.jsonl")
    assert {game.names[c]: dog.front for c, dog in game.dogs.items()} == {"Alma": 1, "Bo": 3}
