"""A family's own rules and a player's start pieces, wherever a game is told or asked about."""

import csv
import re
from random import Random

import pytest

from gravhund_cli import ask, narrate, replay
from gravhund_cli.text.effects import roll_in_words
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.reference import Reference
from tests.support.running import gravhund, ok

R, B = logs.COLOURS[:2]
SEND_HOME = {"name": "slå hjem", "when": {"beside": True}, "then": {"who": "beside", "go_to": 0}}
SENDS_HOME = "Lander du ved siden af en anden hund, må den hjem til hundehuset."
TAILWIND = {"name": "medvind", "when": {"rolled": [2]}, "then": {"add_pips": 3}}
FEAST = {"name": "fest", "when": {"rolled": [5]}, "then": {"pieces": 2, "move": -1}}
NUMBERS = "nul ét to tre fire fem seks syv otte ni ti elleve tolv"
CHANGE = re.compile(
    r"(?:(\w+?)s?'? hund|den) (?:(?:vokser|skrumper) til (\w+)|"
    r"(?:smutter|må|bytter sig til en plads) (\w+) felt(?:er)? (frem|længere|tilbage)|må hjem)"
)


def number(word):
    return int(word) if word.isdigit() else NUMBERS.split().index(word)


def game(own_rules, *events, **changes):
    return [header(rules(own_rules=own_rules, **changes), format=3), *events]


@pytest.mark.slow
def test_what_the_story_says_that_a_rule_did_is_what_the_reference_does():
    changes = 0
    for seed in range(150):
        truth = random_game(Random(seed), rolls=25, format_3=True)
        played = replay(truth.log())
        voice = Voice(aloud=True).about("-", played)
        colours = {name.rstrip("s"): colour for colour, name in played.names.items()}
        starts = {
            p.colour: p.start_pieces for p in played.setup.players if p.start_pieces is not None
        }
        table = Reference(truth.rules, truth.seats, None, starts)
        for step in played.rolls:
            table.play([step.rolled.pips])
            told = roll_in_words(voice, "story", played, step)
            assert all(told.count(f"»{e.name}«") == 1 for e in step.effects if e.name), told
            heard, dog = {}, None
            moves = [e for e in step.effects if e.name and e.kind == "carried"]
            fronts = {e.dog: e.before.front for e in reversed(moves)}
            for name, pieces, fields, way in CHANGE.findall(
                " ".join(re.findall(r"»regel \d«[^.]*", told))
            ):
                dog = colours[name] if name else dog
                if pieces:
                    heard[dog, 1] = 0 if pieces == "kun" else number(pieces)
                elif fields:
                    moved = -number(fields) if way == "tilbage" else number(fields)
                    heard[dog, 0] = heard.get((dog, 0), fronts[dog]) + moved
                else:
                    heard[dog, 0] = 0
            changed = {e.dog for e in step.effects if e.name and e.before != e.after}
            assert {dog for dog, _ in heard} == changed, told
            assert all(table.dogs[dog][measure] == n for (dog, measure), n in heard.items()), told
            changes += len(heard)
    assert changes > 200


@pytest.mark.parametrize("style", ["story", "tale", "audit"])
def test_a_rule_that_acts_is_stated(style):
    told = narrate(logs.log(*game([SEND_HOME], rolled(R, 3), rolled(B, 3))), style=style)
    assert "slå hjem" in told
    assert "hjem til hundehuset" in told


def test_the_opening_does_not_give_every_dog_the_usual_pieces():
    (start,) = game([SEND_HOME])
    start["players"][0]["start_pieces"] = 3
    told = narrate(logs.log(start))
    assert "Søren stiller op med ét kropsstykke" in told
    assert "de har ét" not in told
    assert SENDS_HOME in told
    assert "med 3 kropsstykker" in ask(logs.log(start), "hvad starter hundene med")["message"]


@pytest.mark.parametrize("style", ["story", "tale", "brief", "audit"])
def test_adopting_tells_which_rules_came_and_went(style):
    adopted = event("adopted", format=3, rule="own_rules", value=[FEAST, SEND_HOME])
    told = narrate(logs.log(*game([TAILWIND, FEAST], rolled(R, 1), adopted)), style=style)
    assert "Reglen »medvind« gælder ikke længere. Fra nu af gælder reglen »slå hjem«: " in told
    assert "gælder reglen »fest«" not in told


def test_a_diff_has_only_the_rules_that_differ():
    logs.write_log(*game([TAILWIND, FEAST]), path="a.jsonl")
    logs.write_log(*game([FEAST, SEND_HOME]), path="b.jsonl")
    logs.write_log(*game([FEAST, TAILWIND]), path="c.jsonl")
    said = gravhund("rules", "diff", "a.jsonl", "b.jsonl").out
    assert "- own_rules: Medvind" in said
    assert "+ own_rules: Slå hjem" in said
    assert "Fest" not in said
    assert "»fest« og »medvind«" in gravhund("rules", "diff", "a.jsonl", "c.jsonl").out


def test_two_rules_with_the_same_effect_keep_their_names_in_json():
    logs.write_log(*game([TAILWIND, TAILWIND | {"name": "mere"}], rolled(R, 2)))
    assert re.findall(r'"name": ?"(m\w+)"', ok("replay g.jsonl --json").out)[-2:] == [
        "medvind",
        "mere",
    ]


@pytest.mark.parametrize("name", ["=1+1", "<b onclick=x>{0}", "@a;b"])
@pytest.mark.slow
def test_a_name_stays_text(name):
    logs.write_log(*game([TAILWIND | {"name": name}], rolled(R, 2)))
    *_, row = csv.reader(ok("replay g.jsonl --csv").out.splitlines(), delimiter=";")
    assert f"»{name}«" in row[-1]
    assert row[-1].startswith("Alma slår")
    assert "<b on" not in ok("report g.jsonl -o -").out
    assert name in ok("status g.jsonl").out


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("hvad er slå hjem", SENDS_HOME),
        ("hvad sker der, hvis man lander ved siden af en anden", SENDS_HOME),
        ("kan man sende de andre hjem", SENDS_HOME),
        ("hvad sker der, når man slår en toer", "I det kast virker »medvind«"),
        ("mister man sine stykker når man bliver slået hjem", "beholder sine kropsstykker"),
        ("hvilke husregler har vi", "»fest« lyder"),
        ("hvorfor Alma", "Reglen »fest« har givet den 2 kropsstykker (kast 1)"),
        ("hvad skete der i kast 2", "til felt 5, som er tomt. I det kast virkede »medvind«."),
        ("hvor langt mangler Søren", "en toer, en femmer eller en sekser. Så er »medvind« regnet"),
    ],
)
def test_questions_know_the_rules(question, words):
    rolls = rolled(R, 5), rolled(B, 2)
    log = logs.log(*game([SEND_HOME, TAILWIND, FEAST], *rolls, track="- " * 7))
    said = ask(log, question)["message"]
    assert words in said
    assert not said.startswith("Nej")


def test_a_rule_named_like_a_question_does_not_answer_it():
    log = logs.log(*game([TAILWIND | {"name": "tur"}]))
    assert ask(log, "hvis tur er det")["topic"] == "turn"
    assert ask(log, "hvad betyder reglen tur")["topic"] == "rule"


@pytest.mark.parametrize(
    ("changes", "rolls", "board", "words"),
    [
        ({"own_rules": [SEND_HOME]}, (3, 3), "--dog Alma=3:1 --dog Søren=3:1", SENDS_HOME),
        ({"own_rules": [TAILWIND]}, (2, 1), "--dog Alma=2:1", "glemte I reglen »medvind«"),
        ({"own_rules": [FEAST]}, (5, 1), "--dog Alma=5:1", "glemte I reglen »fest«"),
        (
            {"own_rules": [FEAST], "specials": [{"name": "bold", "fields": [1], "move": 7}]},
            (6, 1),
            "--dog Søren=1:1",
            "»bold« på felt 1 sender hunden 7 felter frem",
        ),
    ],
)
def test_a_forgotten_rule_is_the_likeliest_slip(changes, rolls, board, words):
    logs.write_log(header(rules(**changes), format=3), *map(rolled, (R, B), rolls))
    assert words in " ".join(gravhund("dispute", "g.jsonl", *board.split()).out.split())
    found = gravhund("dispute", "g.jsonl", *board.split(), "--json").out
    assert re.search(r'"kind": ?"(\w+)", ?\s*"roll"', found)[1] == "forgot_effect"
