"""Rulesets combine and travel, and a log named as RULES means the same in every command."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import load_rules
from tests.support import logs
from tests.support.random_games import random_game
from tests.support.running import events_in, findings_in, ok, refused

TWO = "--player Alma --player Bo"
HOME = "{name: hjem, when: {beside: true}, then: {who: beside, go_to: 0}}"
NAP = "{name: lur, when: {rolled: [1]}, then: {miss_turns: 1}}"


def files(**texts):
    for name, text in texts.items():
        Path(f"{name}.yaml").write_text(text, "utf-8")


def test_rulesets_add_up():
    files(
        a=f"own_rules: [{HOME}]\nspecials: [{{name: a, fields: [1], move: 1}}]\nmax_pieces: 9",
        b=f"own_rules: [{NAP}, {HOME}]\nspecials: [{{name: b, fields: [2], move: 1}}]",
        c="board: {fields: 9}\nspans: [1, 2, 3, 4, 5, 6, 7, 9]\nreadings: {last_piece: keep}",
    )
    flags = "--rules a.yaml --rules b.yaml --rules c.yaml --rules a.yaml"
    ok(f"new g.jsonl {TWO} {flags}")
    rules = load_rules("g.jsonl")
    assert [each.name for each in (*rules.own_rules, *rules.specials)] == ["hjem", "lur", "a", "b"]
    assert (rules.name, rules.board.length, rules.spans[-3:]) == ("a & b & c", 9, (9, 11, 13))
    assert rules.readings.last_piece == "keep"
    ok(f"verify g.jsonl {flags}")
    ok(f"new 2.jsonl --board standard {TWO}")
    ok(f"mend 2.jsonl {flags}")
    assert load_rules("2.jsonl") == rules


def many(letter):
    return f"own_rules: [{', '.join(NAP.replace('lur', f'{letter}{n}') for n in range(11))}]"


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        ("step_back: 2", "step_back: 3", "step_back: De siger 2 og 3."),
        ("board: {fields: 9}", "board: {fields: 8}", "hver sin plade"),
        (f"own_rules: [{NAP}]", f"own_rules: [{NAP.replace('[1]', '[2]')}]", "hedder »lur«"),
        (f"own_rules: [{NAP}]", "die: [2, 3]", "1 findes ikke på terningen"),
        (many("a"), many("b"), "Der er 22"),
    ],
)
def test_rulesets_that_disagree_are_refused_with_the_cause(a, b, cause):
    files(a=a, b=b)
    error = refused(f"new g.jsonl --board standard {TWO} --rules a.yaml --rules b.yaml", 2).err
    assert "»a« og »b« kan ikke bruges sammen" in error
    assert cause in error


@pytest.mark.parametrize("seed", range(15))
def test_a_whole_file_needs_nothing_beside_it(seed):
    Path("hjem").mkdir()
    logs.write_log(random_game(Random(seed), rolls=0, unknown=True, format_3=True).history[0])
    shutil.move("g.jsonl", "hjem")
    Path("hjem/a.yaml").write_text("extends: g.jsonl\ndescription: 'Vores: [?]'", "utf-8")
    ours = load_rules("hjem/a.yaml")
    ok("rules new ven.yaml --extends hjem/a.yaml --whole")
    shutil.rmtree("hjem")
    assert load_rules("ven.yaml") == replace(ours, name="ven")


def test_the_example_in_a_new_file_works_and_is_written_out_readably():
    ok("rules new a.yaml")
    text = Path("a.yaml").read_text("utf-8")
    files(
        a=text.replace("#own_rules", "own_rules")
        .replace("#  - ", "  - ")
        .replace("#    when", "    when")
        .replace("#    then", "    then")
    )
    shown = ok("rules show a.yaml").out
    assert "Slå hjem: Lander du ved siden af" in shown
    assert "go_to" not in shown
    refused("rules new b.yaml --extends a.yaml --extends hurtig", 2, "b.yaml")
    ok("rules new b.yaml --extends a.yaml --extends hurtig --whole")
    assert "\n    then: {who: beside, go_to: 0}\n" in Path("b.yaml").read_text("utf-8")
    assert load_rules("b.yaml").differences(load_rules("hurtig")) == ["own_rules"]


def test_a_log_means_its_adopted_rules_and_learned_board_everywhere():
    ok(f"new g.jsonl {TWO} --fields 20")
    ok("adopt g.jsonl roll_again_on=6")
    ok("roll g.jsonl 6 --paw tom")
    files(child="extends: g.jsonl")
    ok(f"new 2.jsonl {TWO} --rules g.jsonl")
    for rules in (
        ok("rules show g.jsonl --json").json,
        ok("rules show child.yaml --json").json,
        load_rules("g.jsonl").to_json(),
        events_in("2.jsonl")[0]["rules"],
    ):
        assert (rules["roll_again_on"], rules["board"]["lanes"]["rød"][5]) == ([6], "blank")
    assert "+ roll_again_on: [6]" in ok("rules diff standard g.jsonl").out
    assert ok("replay g.jsonl --rules g.jsonl --json").json["turn"] == "rød"
    ok("verify g.jsonl 2.jsonl --rules g.jsonl")


@pytest.mark.parametrize(
    ("commands", "rules", "line"),
    [
        (["adopt step_back=2", "roll 1"], "standard", 2),
        (["adopt step_back=2", "roll 1"], "a.yaml", None),
        (["roll 1", "adopt step_back=2"], "standard", 3),
        (["roll 1", "adopt step_back=2"], "a.yaml", 1),
        (["roll 1", "adopt step_back=2", "roll 1", "adopt step_back=1"], "standard", 3),
        (["roll 1", "adopt step_back=2", "undo"], "standard", None),
        (["roll 1", "adopt ends=all_home"], "standard", 3),
        (["adjust Alma --front 99", "adopt ends=all_home", "roll 1"], "standard", None),
    ],
)
def test_verify_demands_the_rules_of_every_roll_and_lets_only_playing_on_pass(
    commands, rules, line
):
    files(a="step_back: 2")
    ok(f"new g.jsonl --board standard {TWO}")
    for command in commands:
        name, _, rest = command.partition(" ")
        ok(f"{name} g.jsonl {rest}")
    found = findings_in("g.jsonl", "--rules", rules)
    assert [at for code, _, at in found if code == "other_rules"] == ([line] if line else [])


@pytest.mark.parametrize(("paw", "passes"), [("blå", True), ("tom", False), ("ukendt", False)])
def test_a_learned_board_must_agree_with_the_one_demanded_wherever_a_dog_landed(paw, passes):
    files(a="board: {track: [blå, rød, tom]}")
    ok(f"new g.jsonl {TWO} --fields 3")
    ok(f"roll g.jsonl 1 --paw {paw}")
    codes = [code for code, *_ in findings_in("g.jsonl", "--rules", "a.yaml")]
    assert ("other_rules" not in codes) == passes
