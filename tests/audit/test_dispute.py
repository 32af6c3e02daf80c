import shutil
from random import Random
from textwrap import wrap

import pytest

import gravhund_cli
from gravhund_cli import replay
from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.dispute import dispute
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.disputes import slip_message
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.facts import has_line
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.reference import Reference
from tests.support.running import FIXTURES, dogs_in, gravhund, ok, refused
from tests.support.slips import KINDS, ON_THE_BOARD, measure, plant, with_a_slip


@pytest.mark.parametrize("kind", ON_THE_BOARD)
@pytest.mark.slow
def test_a_planted_slip_is_found_whenever_it_shows(kind):
    random, claims = Random(kind), 0
    while claims < 40:
        truth = random_game(random, rolls=random.randint(1, 16))
        at, dice = random.randint(1, len(truth.rolls)), [pips for _, pips in truth.rolls]
        table = with_a_slip(truth.rules, truth.seats, dice, kind, at, random.choice([1, -1]))
        wrong = [Claim(dogs={c: Seen(*d)}) for c, d in table.dogs.items() if d != truth.dogs[c]]
        if table.winner not in (None, truth.winner):
            wrong.append(Claim(winner=table.winner))
        # Many rolls after the board had a winner are evidence against the slip.
        for claim in wrong if len(dice) - len(table.rolls) < 4 else ():
            found = dispute(replay(truth.log()), claim=claim).suspects.likelihoods
            assert (kind, at, table.slipped_dog) in [slip[:3] for slip in found]
            assert sum(found.values()) == pytest.approx(1)
            assert all(f"{slip.roll}" in Voice().tell(slip_message(slip)) for slip in found)
            claims += 1


@pytest.mark.slow
def test_with_the_whole_board_the_true_slip_is_mostly_first_and_likelihoods_are_honest():
    shares = measure(320)
    assert shares["first"] >= 0.6
    assert shares["among three"] >= 0.88
    assert shares["of those, right"] == pytest.approx(shares["mean of those given 70-90%"], abs=0.1)
    assert shares["right when a mend is offered"] >= 0.9


@pytest.mark.parametrize("setting", [{}, {"known": 0.0}, {"house_rules": True}], ids=str)
@pytest.mark.slow
def test_the_answer_fits_15_lines_of_80_and_its_mend_gives_the_board(setting):
    random = Random(21)
    for kind in KINDS * 3:
        planted = plant(random, kind, **setting)
        logs.write_log(*planted.events)
        dogs = [f"--dog={colour}={front}:{n}" for colour, (front, n) in planted.board.items()]
        for claim in (dogs[:1], dogs):
            result = gravhund("dispute", "g.jsonl", *claim)
            assert sum(len(wrap(line, 80)) for line in result.out.splitlines()) <= 15
        for command in result.commands():
            if command[0] == "correct" and not setting:
                ok("", *command)
                assert dogs_in() == planted.board


@pytest.mark.slow
def test_a_win_claimed_with_the_front_paws_is_found():
    random, claims = Random(0), 0
    while claims < 50:
        truth = random_game(random)
        table = Reference(truth.rules, truth.seats)
        for dog, pips in truth.rolls:
            table.roll(pips)
            if table.front[dog] > table.line and not table.winner:
                found = dispute(replay(table.log()), claim=Claim(winner=dog)).suspects.likelihoods
                assert ("front_paws_finish", dog) in [(slip.kind, slip.dog) for slip in found]
                claims += 1
                break


def verdict(flags):
    return ok(f"dispute g.jsonl --json {flags}").json


def slips(flags):
    return [(s["kind"], s["roll"], s["dog"], s.get("pips")) for s in verdict(flags)["explanations"]]


def test_the_three_verdicts():
    logs.write_log(header(rules("rød - - - - -")), rolled("rød", 1), rolled("blå", 2))
    assert verdict("--player Alma --front 1 --pieces 0")["verdict"] == "upheld"
    assert verdict("--player Alma --pieces 1")["verdict"] == "depends"
    assert verdict("--player Søren --front 3")["verdict"] == "rejected"
    assert verdict("--player Søren --front 0 --roll 1")["verdict"] == "upheld"
    assert verdict("")["verdict"] is None
    # Of two rolls, either may be miscounted in two ways or have any of five other faces, and a
    # roll with any of six faces may be forgotten in three places.
    weights = [1 / (2 * 2), 1 / (2 * 5), 1 / (3 * 6)]
    first, second, third = (pytest.approx(weight / sum(weights)) for weight in weights)
    assert verdict("--player Søren --front 3")["explanations"] == [
        {"kind": "miscount", "roll": 2, "dog": "blå", "likelihood": first},
        {"kind": "wrong_pips", "roll": 2, "dog": "blå", "pips": 3, "likelihood": second},
        {"kind": "forgotten_roll", "roll": 2, "dog": "blå", "pips": 3, "likelihood": third},
    ]
    assert verdict("--player Søren --front 9")["explanations"] == []
    ok("agree g.jsonl last_piece remove")
    assert verdict("--player Alma --pieces 1")["verdict"] == "rejected"


@pytest.mark.parametrize(
    ("claim", "answer", "to_do"),
    [
        ("Alma=2", "Ja", ["  gravhund record g.jsonl"]),
        ("Alma=3", "Nej", ["Almas", "tilbage", "felt 2"]),
        ("Alma=:1", "Det kommer an på", ["  gravhund agree g.jsonl"]),
        ("Søren=0:2", "Nej", ["ét stykke af", "Sørens", "1"]),
        ("Alma=1:3", "Nej", ["Almas", "frem", "felt 2", "3 stykker af"]),
    ],
)
def test_it_leads_with_the_answer_and_ends_with_what_to_do(claim, answer, to_do):
    logs.write_log(header(rules("- rød - - - -")), rolled("rød", 2))
    result = refused(f"dispute g.jsonl --dog {claim}", 0)
    assert result.out.startswith(answer)
    assert has_line(result.out.splitlines()[-1], *to_do)
    assert all(gravhund(*command).code == 0 for command in result.commands()[-1:])


def test_a_paw_print_tells_when_the_slip_was_made():
    """Alma rolled 1 twice, and her dog is on 3. What lay under it tells which roll it was."""
    track = "gul - grøn - -"
    for first_paw, roll in (("gul", 3), ("blank", 1)):
        rolls = rolled("rød", 1, paw=first_paw), rolled("blå", 4), rolled("rød", 1)
        logs.write_log(header(rules(track)), *rolls)
        found = gravhund("dispute", "g.jsonl", "--dog", "Alma=3", "--dog", "blå=4", "--json").json
        best, *others = found["explanations"]
        assert (best["kind"], best["roll"]) == ("miscount", roll)
        assert sum(each["likelihood"] for each in others if each["roll"] != roll) < 0.1


def test_a_check_that_agreed_clears_the_rolls_before_it():
    rolls = rolled("rød", 1), rolled("blå", 2)
    logs.write_log(header(), *rolls, event("observed", player="rød", front=1), *rolls)
    found = verdict("--dog Alma=3")["explanations"]
    assert sum(each["likelihood"] for each in found if each["roll"] <= 2) < 0.05


def test_a_slip_is_found_though_it_put_the_dog_on_a_field_that_nobody_has_named():
    logs.write_log(header(rules("- ? - -")), rolled("rød", 1))
    assert ("miscount", 1, "rød", None) in slips("--dog Alma=2:1 --dog Søren=0:2")


@pytest.mark.parametrize("flags", ["", "--all"])
def test_a_guess_never_hands_out_a_win(flags):
    """Only a six would take Alma home, whether it was forgotten or written as a one."""
    logs.write_log(header(rules("- " * 9)), rolled("rød", 6), rolled("blå", 1))
    result = ok(f"dispute g.jsonl --winner Alma --dog Alma=12:1 --dog Søren=1:1 {flags}")
    assert "sekser" not in result.out.partition("trin for trin")[0]
    assert "Hvad viste terningen" in result.out
    assert result.commands() == [["correct", "g.jsonl", "3", "ØJNE", "--insert"]]


def test_a_claim_that_no_slip_explains_can_be_played_on_from():
    logs.write_log(header(), rolled("rød", 1))
    result = ok("dispute g.jsonl --dog Alma=9:4 --dog Søren=8")
    assert "Vi kan ikke se, hvornår" in result.out
    assert "Ellers: Ryk Almas hund tilbage til felt 1" in result.out
    for command in result.commands():
        ok("", *command)
    assert dogs_in() == {"rød": (9, 4), "blå": (8, 1)}


@pytest.mark.parametrize("dog", ["Alma", "Alma=", "Alma=:", "Alma=1:2:3", "Alma=-1", "=3", "Bo=3"])
def test_a_dog_that_cannot_be_read_is_refused(dog):
    logs.write_log(header())
    assert "Alma" in refused(f"dispute g.jsonl --dog {dog}", 2).err


def test_two_claims_about_one_dog_must_agree():
    logs.write_log(header(), rolled("rød", 1))
    assert verdict("--dog Alma=1 --dog rød=:1 --player Alma --front 1")["verdict"] == "upheld"
    refused("dispute g.jsonl --dog Alma=1 --dog rød=2", 2)


def test_the_api_takes_dogs():
    logs.write_log(header(), rolled("rød", 1))
    expected = verdict("--dog Alma=2:1 --dog Søren=0")
    assert gravhund_cli.dispute("g.jsonl", dogs={"Alma": (2, 1), "Søren": (0, None)}) == expected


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
    (command,) = [c for c in ok("dispute g.jsonl --all").commands() if c[2:4] == words]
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
    [command] = ok("dispute g.jsonl --pips 4").commands()
    ok("", *command)
    assert tried == ok("replay g.jsonl --json").json["dogs"]
    assert dogs_in() == {"rød": (4, 1), "blå": (0, 2)}


@pytest.mark.slow
def test_the_search_goes_200_rolls_back():
    def slipped_rolls(rolls):
        turns = [rolled(("rød", "blå")[n % 2], 1) for n in range(rolls)]
        game = replay(logs.log(header(rules("blå" + " -" * 199)), *turns))
        claim = Claim(dogs={"blå": Seen(rolls // 2, 0)})
        return [slip.roll for slip in dispute(game, claim=claim).suspects.likelihoods]

    assert 1 in slipped_rolls(200)
    assert 1 not in slipped_rolls(201)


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
    assert ("forgotten_roll", 2, "blå", 5) in slips(claim)
    mending = ["correct", "g.jsonl", "2", "5", "--insert"]
    assert mending in ok(f"dispute g.jsonl --all {claim}").commands()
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
    for command in [
        c for c in ok(f"dispute g.jsonl --all {claim}").commands() if c[0] == "correct"
    ]:
        logs.write_log(*written.events())
        ok("", *command)
        assert dogs_in()[colour] == truth.dogs[colour]


def test_a_claim_about_one_who_had_not_joined_yet():
    logs.write_log(header(), rolled("rød", 1))
    ok("join g.jsonl Åse")
    assert verdict("--player Åse --front 0")["verdict"] == "upheld"
    refused("dispute g.jsonl --roll 1 --player Åse --front 0", 2)


def test_a_game_of_long_chains_is_searched_within_the_budget_and_says_what_was_left(monkeypatch):
    monkeypatch.setattr("gravhund_cli.audit.slip_search.EFFECT_BUDGET", 5000)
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
