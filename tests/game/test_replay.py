"""Random logs that mix the rules and events of both formats, held to the reference."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import replay
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from tests.support import logs
from tests.support.evenings import SOFTENED, WARNINGS, Evening, random_evening

BATCHES = range(10)


@cache
def evenings(batch):
    return [Evening(random_evening(Random(100 * batch + seed))) for seed in range(100)]


def all_evenings():
    return [evening for batch in BATCHES for evening in evenings(batch)]


def check(evening):
    log, reference = logs.log(*evening.events), evening.game
    game = replay(log)
    assert {
        "findings": sorted((found.code, found.severity, found.line) for found in game.findings),
        "dogs": game.dogs,
        "turn": game.turn,
        "result": (game.status, game.winner, list(game.places)),
        "rolls": [(step.event.player, step.event.pips) for step in game.rolls],
        "reminded": [[e.name for e in s.effects if e.kind == "reminded"] for s in game.rolls],
    } == {
        "findings": evening.findings,
        "dogs": reference.dogs,
        "turn": None if reference.over else reference.turn,
        "result": (reference.status, reference.winner, reference.places),
        "rolls": reference.rolls,
        "reminded": reference.reminded,
    }, log.decode()
    return game


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.slow
def test_replay_agrees_with_the_reference(batch):
    for evening in evenings(batch):
        check(evening)


@pytest.mark.slow
def test_a_legal_evening_has_no_error_however_far_it_is_read():
    random = Random("legal")
    for _ in range(100):
        events = random_evening(random, legal=True)
        assert check(Evening(events)).ok
        assert check(Evening(events[: random.randint(1, len(events))])).ok


def test_the_evenings_reach_each_finding():
    errors = SOFTENED | {"out_of_turn", "wrong_winner", "wrong_first_player"}
    errors |= {"impossible_pips", "impossible_position"}
    assert {finding[:2] for evening in all_evenings() for finding in evening.findings} == {
        *((code, "error") for code in errors),
        *(
            (code, "warning")
            for code in WARNINGS | SOFTENED | {"wrong_winner", "impossible_position"}
        ),
    }


def how_it_ended(game):
    if game.given_up:
        return "given up with a dog home" if game.home else "given up"
    if not game.home:
        return "all left"
    return f"{game.rule('ends')} with {'some' if game.racing() else 'none'} racing"


def test_the_evenings_reach_each_way_to_end():
    ends = ["first_home", "all_home", "end_of_round"]
    assert {how_it_ended(evening.game) for evening in all_evenings() if evening.game.over} == {
        "given up",
        "given up with a dog home",
        "all left",
        *(f"{rule} with {who} racing" for rule in ends for who in ("some", "none")),
    }


def test_the_evenings_reach_playing_on_and_coming_back():
    played_on = came_back = False
    for evening in all_evenings():
        gone, lines = set(), {line for _, _, line in evening.findings}
        played_on |= any(
            evening.events[seq]["type"] == "adopted" and seq + 1 not in lines
            for seq in evening.standing
        )
        for content in evening.game.events():
            if content["type"] == "left":
                gone.add(content["player"])
            came_back |= content["type"] == "joined" and content["colour"] in gone
    assert played_on
    assert came_back


@pytest.mark.parametrize(
    ("ends", "last"),
    [("all_home", logs.rolled("blå", 4)), ("first_home", logs.event("game_ended", winner=None))],
    ids=["a winner in a game that goes on", "given up"],
)
def test_what_is_left_of_a_damaged_log_stops_short_of_any_result(ends, last):
    start = logs.header(logs.rules("-", ends=ends), format=2)
    Path("g.jsonl").write_bytes(logs.log(start, logs.rolled("rød", 1), last) + b"rubbish\n")
    game = replay_what_is_left(read_log("g.jsonl"))
    assert [step.event.seq for step in game.steps] == [1]
