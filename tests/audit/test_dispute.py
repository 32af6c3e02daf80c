import shutil
from random import Random

import pytest

from gravhund_cli import replay
from gravhund_cli.audit.claim import Claim
from gravhund_cli.audit.dispute import dispute
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.disputes import slip_in_words
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.reference import Reference
from tests.support.running import FIXTURES, dogs_in, gravhund, ok, refused


def with_a_slip(truth, kind, at, off_by):
    """The same rolls on a table that slipped once."""
    table = Reference(truth.rules, truth.seats)
    for number, (_, pips) in enumerate(truth.rolls, start=1):
        if not table.winner:
            table.roll(pips, kind if number == at else None, off_by)
    return table


@pytest.mark.parametrize(
    "kind", ["miscount", "forgot_effect", "wrong_dog", "own_paw_grew", "misplaced"]
)
def test_a_planted_slip_is_found_whenever_it_shows(kind, monkeypatch):
    monkeypatch.setattr("gravhund_cli.audit.dispute.find_roll_slips", lambda *_: [])  # for speed
    random, claims = Random(kind), 0
    while claims < 100:
        truth = random_game(random, rolls=random.randint(1, 25))
        at = random.randint(1, len(truth.rolls))
        table = with_a_slip(truth, kind, at, random.choice([1, -1]))
        wrong = [
            Claim(player=c, front=f, pieces=p)
            for c, (f, p) in table.dogs.items()
            if (f, p) != truth.dogs[c]
        ]
        if table.winner not in (None, truth.winner):
            wrong.append(Claim(winner=table.winner))
        for claim in wrong:
            found = dispute(replay(truth.log()), claim=claim)
            assert found.verdict != "upheld"
            assert (kind, at, table.slipped_dog) in [slip[:3] for slip in found.slips]
            assert [s.roll for s in found.slips] == sorted(
                (s.roll for s in found.slips), reverse=True
            )
            assert all(f"{s.roll}" in slip_in_words(Voice(), s) for s in found.slips)
            claims += 1


def test_a_win_claimed_with_the_front_paws_is_found():
    random, claims = Random(0), 0
    while claims < 50:
        truth = random_game(random)
        table = Reference(truth.rules, truth.seats)
        for dog, pips in truth.rolls:
            table.roll(pips)
            if table.front[dog] > table.line and not table.winner:
                found = dispute(replay(table.log()), claim=Claim(winner=dog))
                assert ("front_paws_finish", dog) in [(slip.kind, slip.dog) for slip in found.slips]
                claims += 1
                break


def verdict(flags):
    return ok(f"dispute g.jsonl --json {flags}").json


def test_the_three_verdicts():
    logs.write_log(header(rules("rød - - - - -")), rolled("rød", 1), rolled("blå", 2))
    assert verdict("--player Alma --front 1 --pieces 0")["verdict"] == "upheld"
    assert verdict("--player Alma --pieces 1")["verdict"] == "depends"
    assert verdict("--player Søren --front 3")["verdict"] == "rejected"
    assert verdict("--player Søren --front 0 --roll 1")["verdict"] == "upheld"
    assert verdict("")["verdict"] is None
    assert verdict("--player Søren --front 3")["explanations"] == [
        {"kind": "miscount", "roll": 2, "dog": "blå"},
        {"kind": "forgotten_roll", "roll": 2, "dog": "blå", "pips": 3},
    ]
    assert verdict("--player Søren --front 9")["explanations"] == []
    ok("agree g.jsonl last_piece remove")
    assert verdict("--player Alma --pieces 1")["verdict"] == "rejected"


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        ("--front 2", "Ja"),
        ("--front 3", "Nej"),
        ("--pieces 1", "Det kommer an på"),
        ("--front 6", "Nej"),
    ],
)
def test_it_leads_with_the_answer_and_ends_with_a_command_that_works(claim, answer):
    logs.write_log(header(rules("- rød - - - -")), rolled("rød", 2))
    result = refused(f"dispute g.jsonl --player Alma {claim}", 0)
    assert result.out.startswith(answer)
    assert "Din egen farve" in result.out
    assert result.out.splitlines()[-1].startswith("  gravhund ")
    assert gravhund(*result.commands()[-1]).code == 0


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_open_question_can_change_a_game(question):
    shutil.copy(FIXTURES / "questions" / f"{question}.jsonl", "g.jsonl")
    game, answer = replay("g.jsonl"), QUESTIONS[question][1]
    pips, seats, ruleset = [s.event.pips for s in game.rolls], list(game.dogs), game.rules.to_json()
    other = {**ruleset, "readings": {**ruleset["readings"], question: answer}}
    first_roll = next(
        n
        for n in range(1, len(pips) + 1)
        if Reference(ruleset, seats).play(pips[:n]).dogs
        != Reference(other, seats).play(pips[:n]).dogs
    )
    outcome = Reference(other, seats).play(pips)
    assert outcome.winner != game.winner
    expected = {
        "question": question,
        "answer": answer,
        "first_roll": first_roll,
        "winner": outcome.winner,
    }
    assert expected in verdict("")["questions"]

    words = [entry("da", f"intents.words.{code}") for code in (question, answer)]
    (command,) = [c for c in ok("dispute g.jsonl").commands() if c[2:4] == words]
    assert gravhund(*command).code == 0  # the claim of the winner is replaced with it
    assert dogs_in() == outcome.dogs
    assert question not in [found["question"] for found in verdict("")["questions"]]


def test_other_pips_can_be_tried_and_then_corrected():
    logs.write_log(
        header(rules("? ? blå - -")), rolled("rød", 1, paw="gul"), rolled("blå", 2, paw="blank")
    )
    assert verdict("--roll 1 --pips 3 --player Søren --pieces 2")["verdict"] == "upheld"
    assert gravhund(*ok("dispute g.jsonl --roll 1 --pips 3").commands()[-1]).code == 0
    assert dogs_in() == {"rød": (3, 1), "blå": (2, 2)}


def test_the_pips_tried_give_the_game_that_correcting_would():
    logs.write_log(header(rules("? " * 9)), rolled("rød", 3, paw="blå"))
    tried = verdict("--pips 4")["dogs"]
    ok("correct g.jsonl 1 4")
    assert tried == ok("replay g.jsonl --json").json["dogs"]
    assert dogs_in() == {"rød": (4, 1), "blå": (0, 2)}


def test_the_search_goes_200_rolls_back():
    def slips(rolls):
        turns = [rolled(("rød", "blå")[n % 2], 1) for n in range(rolls)]
        game = replay(logs.log(header(rules("blå" + " -" * 199)), *turns))
        return [
            slip.roll
            for slip in dispute(game, claim=Claim(player="blå", pieces=0, front=rolls // 2)).slips
        ]

    assert 1 in slips(200)
    assert 1 not in slips(201)


def test_the_position_now_includes_an_adjustment():
    logs.write_log(header(), rolled("rød", 1), event("adjusted", player="rød", front=20))
    assert verdict("--winner Alma")["verdict"] == "upheld"
    assert verdict("--winner Alma --roll 1")["verdict"] == "rejected"


def test_a_dispute_before_any_roll_or_about_nothing_that_exists():
    logs.write_log(header())
    assert verdict("--player Alma --front 0")["verdict"] == "upheld"
    ok("dispute g.jsonl")
    for flags in ("--roll 1", "--pips 3", "--player Bo --front 1", "--front 1", "--player Alma"):
        refused(f"dispute g.jsonl {flags}", 2)


@pytest.mark.parametrize("claim", ["--player Søren --front 6", "--player Åse --front 8"])
def test_a_forgotten_roll_is_found_with_the_command_that_mends_it(claim):
    """The true rolls were 3 5 2 4 1 6 2, and the 5 was left out."""
    logs.write_log(header(rules("- " * 20), ("rød", "blå", "grøn")))
    ok("roll g.jsonl 3 2 4 1 6 2")
    found = {"kind": "forgotten_roll", "roll": 2, "dog": "blå", "pips": 5}
    assert found in verdict(claim)["explanations"]
    mending = ["correct", "g.jsonl", "2", "5", "--insert"]
    assert mending in ok(f"dispute g.jsonl {claim}").commands()
    ok("", *mending)
    assert dogs_in() == {"rød": (9, 1), "blå": (6, 1), "grøn": (8, 1)}


@pytest.mark.parametrize("seed", range(12))
def test_a_doubled_roll_is_found_and_every_command_offered_makes_the_claim_true(seed):
    random = Random(seed)
    ruleset, seats = rules("blå - rød grøn - " * 12), ("rød", "blå", "grøn")
    dice, at = [random.randint(1, 6) for _ in range(7)], random.randint(1, 7)
    truth, written = (Reference(ruleset, seats).play(d) for d in (dice, dice[:at] + dice[at - 1 :]))
    colour = next(c for c in seats if truth.front[c] != written.front[c])
    claim = f"--player {colour} --front {truth.front[colour]} --pieces {truth.pieces[colour]}"
    logs.write_log(*written.events())
    assert ("doubled_roll", at + 1) in [
        (s["kind"], s["roll"]) for s in verdict(claim)["explanations"]
    ]
    for command in [c for c in ok(f"dispute g.jsonl {claim}").commands() if c[0] == "correct"]:
        logs.write_log(*written.events())
        ok("", *command)
        assert dogs_in()[colour] == truth.dogs[colour]


def test_a_claim_about_one_who_had_not_joined_yet():
    logs.write_log(header(), rolled("rød", 1))
    ok("join g.jsonl Åse")
    assert verdict("--player Åse --front 0")["verdict"] == "upheld"
    refused("dispute g.jsonl --roll 1 --player Åse --front 0", 2)


def test_a_game_of_long_chains_is_searched_within_the_budget_and_says_what_was_left(monkeypatch):
    monkeypatch.setattr("gravhund_cli.audit.slips.EFFECT_BUDGET", 5000)
    monkeypatch.setattr("gravhund_cli.audit.dispute.EFFECT_BUDGET", 5000)
    ruleset = logs.rules("-", start_pieces=7, step_back_field="applies")
    lanes = {"rød": ["blå"] * 200, "blå": ["rød"] * 200}
    events = [logs.header(ruleset | {"board": {"colours": list(lanes), "lanes": lanes}})]
    for colour in ["rød", "blå"] * 10:
        events += [logs.event("adjusted", player=each, front=199) for each in lanes]
        events.append(logs.rolled(colour, 1))
    game = replay(logs.write_log(*events))
    assert len(game.rolls[0].effects) > 390
    assert game.rolls[0].effects[9] is game.rolls[2].effects[9]  # or a long log would fill memory
    said = ok("dispute g.jsonl --player rød --front 77").out
    assert ("ikke har ledt i de første 20 kast" in said, len(said.splitlines()) < 60) == (
        True,
        True,
    )
    found = ok("dispute g.jsonl --player rød --front 77 --json").json
    assert (found["rolls_searched"], len(found["questions_untried"])) == (0, 4)
