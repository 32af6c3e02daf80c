"""The story that is told roll by roll."""

import re
from random import Random

import pytest

from gravhund_cli import narrate, replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.running import FIXTURES, ok

LEADS = re.compile(
    r"fører (\w+)\.|det (\w+?)s?'? hund, der har kort|er (\w+) tættest på at|tager (\w+) føringen"
)


def story(track, *events, **changes):
    return narrate(logs.log(header(rules(track, **changes)), *events))


@pytest.mark.slow
def test_adding_a_roll_never_rewords_the_earlier_ones():
    random = Random(1)
    for _ in range(10):
        events = random_game(random, rolls=25).events()
        whole = narrate(logs.log(*events))
        assert whole == narrate(logs.log(*events))
        for length in range(1, len(events)):
            so_far, _ending = narrate(logs.log(*events[:length])).rsplit("\n\n", 1)
            assert whole.startswith(so_far + "\n\n")


def test_the_story_is_varied():
    paragraphs = narrate(FIXTURES / "demo.jsonl").split("\n\n")[2:-1]
    plain = r"Alma|Søren|Åse|Niels|en \w+er\b|\d+|[Dd]en \w+ gravhund"
    assert len({re.sub(plain, "", paragraph.split(".")[0]) for paragraph in paragraphs}) >= 12


@pytest.mark.parametrize(
    ("track", "rolls", "changes", "why"),
    [
        ("gul -", [1], {}, "ingen spiller"),
        ("rød -", [1], {"start_pieces": 0}, "ingen kropsstykker"),
        ("rød -", [1], {"last_piece": "keep"}, "det sidste"),
        ("blå -", [1], {"start_pieces": 7}, "ved hundehuset"),
        ("rød - -", [4, 1], {"past_line": "safe"}, "i sikkerhed"),
        ("-", [6], {"finish": "exact"}, "for meget"),
        ("- -", [3], {}, "mangler stadig to felter"),
    ],
)
def test_it_says_why_nothing_happened(track, rolls, changes, why):
    turns = [rolled(colour, pips) for colour, pips in zip(("rød", "blå"), rolls, strict=False)]
    assert why in story(track, *turns, **changes).split("\n\n")[-2]


def test_nobody_is_called_youngest_unless_the_ages_are_known():
    ok("new a.jsonl --board standard --player Alma::5 --player Bo::9")
    ok("new b.jsonl --board standard --player Alma::5 --player Bo")
    assert "yngst" in narrate("a.jsonl")
    assert "yngst" not in narrate("b.jsonl")


def test_the_last_who_is_said_to_lead_is_the_winner():
    for seed in range(40):
        game = replay(random_game(Random(seed)).log())
        said = [name for names in LEADS.findall(narrate(game)) for name in names if name]
        if game.winner and said and "deler" not in narrate(game).split(said[-1] + " ")[-1]:
            assert game.names[game.winner].startswith(said[-1]), seed


def test_an_agreement_is_told_once_where_it_first_matters():
    ruled = event("ruled", question="last_piece", answer="keep", since=1)
    told = story("rød rød - -", rolled("rød", 1), ruled, rolled("blå", 3), rolled("rød", 1))
    assert told.count("aftaler, at en hund beholder") == 1
    assert "aftaler" in told.split("\n\n")[2]


def test_a_house_rule_is_not_cited_roll_after_roll():
    told = story("- " * 30, *[rolled("rød", 6)] * 3, roll_again_on=[6])
    assert (told.count("giver et kast mere"), told.lower().count("husregl")) == (1, 1)


def test_only_a_dog_that_gets_home_is_said_to_run_over_the_line():
    assert "stormer over" in story("-", rolled("rød", 6))
    assert "forpoterne" in story("- -", rolled("rød", 3)).split("\n\n")[2].split(".")[0]
