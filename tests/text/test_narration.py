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
from tests.support.running import gravhund, ok

NEVER = re.compile(
    r"[{}]|None|\S  |\b1 (felter|kropsstykker|øjne|fields|body pieces)"
    r"|\b0 (felter|kropsstykker)"
    r"|\b([2-9]|\d\d) (felt|kropsstykke|øje)\b|\b(han|hun|hans|hendes|ham|hende|he|she|his|hers)\b"
    r"|felt (0|-)|(?<!\d)[.!] [a-zæøå]"
)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.slow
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


@pytest.mark.parametrize("style", ["story", "brief", "audit"])
def test_a_house_rule_that_decided_an_effect_is_named(style):
    def told(**changes):
        return narrate(logs.log(header(rules("blå -", **changes)), rolled("rød", 1)), style=style)

    assert "usreg" in told(who_grows="lander").split("felt 1")[-1]
    assert "usreg" not in told()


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


def test_a_sentence_begins_with_a_capital_and_a_strange_colour_goes_by_its_owner():
    ok("new g.jsonl --player ida:turkis --player mor:rød --fields 3 --colours turkis,rød")
    said = ok("roll g.jsonl 1 --paw rød").out + ok("roll g.jsonl 6").out
    for style in ("story", "tale", "brief"):
        said += narrate("g.jsonl", style=style)
    assert not re.search(r"(^|[.!?] )[a-zæøå]|gravhunden i farven", said, re.MULTILINE)
    assert "Ryk idas hund" in said
