import re
from random import Random

import pytest

from gravhund_cli import LANGUAGES, narrate, replay
from gravhund_cli.text.confirmations import instructions
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_game
from tests.support.running import FIXTURES, gravhund, ok

NEVER = re.compile(
    r"[{}]|None|\S  |\b1 (felter|kropsstykker|øjne|fields|body pieces)"
    r"|\b0 (felter|kropsstykker)"
    r"|\b([2-9]|\d\d) (felt|kropsstykke|øje)\b|\b(han|hun|hans|hendes|ham|hende|he|she|his|hers)\b"
    r"|felt (0|-)|[.!] [a-zæøå]"
)


def story(track, *events, **changes):
    return narrate(logs.log(header(rules(track, **changes)), *events))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_random_games_are_told_in_good_form(lang):
    random = Random(lang)
    for number in range(240):
        reference = random_game(random, unknown=True, format_2=number % 3 == 1)
        game = replay(
            logs.log(*random_evening(random, legal=True)) if number % 3 == 2 else reference.log()
        )
        longest = max(e.rules.board.length for e in game.log.events if hasattr(e, "rules"))
        told = [
            narrate(game, style=style, lang=lang) for style in ("story", "tale", "brief", "audit")
        ]
        told += [instructions(Voice(lang).about("-", game), game, step) for step in game.rolls]
        for line in "\n".join(told).splitlines():
            assert not NEVER.search(line.strip()), line
            assert all(int(field) <= longest for field in re.findall(r"(?:felt|field) (\d+)", line))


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


@pytest.mark.parametrize("style", ["story", "brief", "audit"])
def test_a_house_rule_that_decided_an_effect_is_named(style):
    def told(**changes):
        return narrate(logs.log(header(rules("blå -", **changes)), rolled("rød", 1)), style=style)

    assert "usreg" in told(who_grows="lander").split("felt 1")[-1]
    assert "usreg" not in told()


def test_nobody_is_called_youngest_unless_the_ages_are_known():
    ok("new a.jsonl --player Alma::5 --player Bo::9")
    ok("new b.jsonl --player Alma::5 --player Bo")
    assert "yngst" in narrate("a.jsonl")
    assert "yngst" not in narrate("b.jsonl")


def test_a_provisional_result_is_worded_so():
    logs.write_log(header(rules("?")), rolled("rød", 1), rolled("blå", 4))
    for command in ("narrate", "verify", "status", "replay"):
        assert "foreløbig" in ok(f"{command} g.jsonl").out


def test_the_audit_shows_what_was_voided_and_corrected():
    events = [
        rolled("rød", 1),
        rolled("blå", 6),
        event("voided", target=2),
        event("corrected", target=1, pips=2),
    ]
    logs.write_log(header(), *events)
    audit = ok("narrate g.jsonl --style audit").out
    for words in ("Søren slår 6", "Fortrudt i linje 4", "Rettet i linje 5", "[move]"):
        assert words in audit
    assert "Søren slår" not in ok("narrate g.jsonl --style brief").out


@pytest.mark.parametrize("command", ["narrate", "status", "replay"])
def test_a_partial_replay_never_looks_like_a_whole_one(command):
    data = logs.log(header(rules("-")), rolled("rød", 1), rolled("blå", 4)) + b"junk\n"
    result = gravhund(command, "-", stdin=data)
    assert (result.code, "not_json" in result.err) == (1, True)
    assert "beskadiget" in result.out
    assert "felt 1" in result.out
    assert "vundet" not in result.out


def test_users_text_stays_text_in_markdown():
    players = [{"name": "1. *Al*", "colour": "rød"}, {"name": "<img src=x>", "colour": "blå"}]
    note = event("noted", text="[link](http://example.com) `x` # & _y_")
    logs.write_log(header(players=players), rolled("rød", 1), note)
    title, body = ok("narrate g.jsonl --markdown").out.split("\n", 1)
    assert title.startswith("# ")
    assert not re.search(r"(?<!\\)[*<>\[\]`#_&]|(?<!\\)://|^\d+\.", body, re.MULTILINE)


LEADS = re.compile(
    r"fører (\w+)\.|det (\w+?)s?'? hund, der har kort|er (\w+) tættest på at|tager (\w+) føringen"
)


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


def test_a_sentence_begins_with_a_capital_and_a_strange_colour_goes_by_its_owner():
    ok("new g.jsonl --player ida:turkis --player mor:rød --fields 3 --colours turkis,rød")
    said = ok("roll g.jsonl 1 --paw rød").out + ok("roll g.jsonl 6").out
    for style in ("story", "tale", "brief"):
        said += narrate("g.jsonl", style=style)
    assert not re.search(r"(^|[.!?] )[a-zæøå]|gravhunden i farven", said, re.MULTILINE)
    assert "Ryk idas hund" in said
