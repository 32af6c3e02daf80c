from pathlib import Path

import pytest

from gravhund_cli import replay
from gravhund_cli.odds import chances
from tests.odds.tiny_game import SEATS, TINY, exactly
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.reference import Reference
from tests.support.running import FIXTURES, ok

# Each dog has one piece, and is pushed back by every field that it lands on.
ENDLESS = "max_pieces: 1\ndie: [1]\nreadings: {absent_colour: lander}\nboard: {track: [gul, gul]}"


def test_nine_in_ten_figures_are_within_their_margin():
    dice = (1, 2, 1, 1)
    game = replay(Reference(TINY, SEATS).play(dice).log())
    within = [
        abs(shares["rød"] - exactly(*dice[:roll])[0]) <= odds.margin
        for odds in (chances.odds(game, seed) for seed in range(40))
        for roll, shares in enumerate(odds.chances)
    ]
    assert (
        0.9 <= sum(within) / len(within) < 1
    )  # all of them would mean that the margin is too wide


def test_luck_and_the_turning_point_follow_from_the_chances():
    log = FIXTURES / "cases" / "whole-game-4.jsonl"
    odds, steps = ok("odds --json", log).json, ok("replay --json", log).json["steps"]
    shares = odds["chances"]
    assert (len(shares), shares[-1]["rød"], odds["unfinished"]) == (34, 1, 0)
    assert odds["margin"] <= 0.01
    assert all(sum(now.values()) == pytest.approx(1) for now in shares)
    swings = [{c: shares[n][c] - shares[n - 1][c] for c in shares[0]} for n in range(1, 34)]
    for colour, luck in odds["luck"].items():
        own = [
            swing[colour]
            for swing, step in zip(swings, steps, strict=True)
            if step["player"] == colour
        ]
        assert luck == pytest.approx(sum(own))
    sizes = [max(map(abs, swing.values())) for swing in swings]
    assert odds["turning_point"] == sizes.index(max(sizes)) + 1


def test_the_same_seed_gives_the_same_figures():
    logs.write_log(header(TINY), rolled("rød", 1))
    for command in ("odds g.jsonl", "simulate --games 150000"):
        assert ok(f"{command} --json --seed 5") == ok(f"{command} --json --seed 5")
        assert ok(f"{command} --json --seed 5") != ok(f"{command} --json --seed 6")


def test_an_adjustment_is_nobodys_luck():
    logs.write_log(
        header(rules("- " * 6, die=[1])), event("adjusted", player="blå", front=5), rolled("rød", 1)
    )
    odds = ok("odds g.jsonl --json").json
    assert odds["chances"] == [{"rød": 1, "blå": 0}, {"rød": 0, "blå": 1}]
    assert odds["luck"] == {"rød": 0, "blå": 0}


def test_unknown_fields_count_as_blank_and_it_says_so():
    logs.write_log(header(rules("? ? ?")))
    logs.write_log(header(rules("- - -")), path="blank.jsonl")
    assert (
        ok("odds g.jsonl --json").json["chances"] == ok("odds blank.jsonl --json").json["chances"]
    )
    assert "6 ukendte felter" in ok("odds g.jsonl").out


def test_over_budget_it_states_the_wider_margin(monkeypatch):
    monkeypatch.setattr(chances, "BUDGET", 100_000)
    odds = ok("odds --json", FIXTURES / "demo.jsonl").json
    assert 50 < odds["playouts"] < 1000
    assert odds["margin"] == pytest.approx(0.98 / odds["playouts"] ** 0.5)
    assert "færre" in ok("odds", FIXTURES / "demo.jsonl").out


def test_games_that_never_end_get_that_answer_and_no_chart():
    Path("r.yaml").write_text(ENDLESS)
    run = ok("simulate --rules r.yaml --players 2 --json").json
    assert (run["games"], run["unfinished"], run["wins"], run["mean_rolls"]) == (
        1000,
        1000,
        None,
        None,
    )
    assert "aldrig" in ok("simulate --rules r.yaml --players 2").out
    ok("new g.jsonl --rules r.yaml --player A --player B")
    ok("roll g.jsonl 1 1")
    odds = ok("odds g.jsonl --json").json
    assert (odds["unfinished"] > 0, odds["chances"]) == (True, None)
    assert "|" not in ok("odds g.jsonl").out
    page = ok("report g.jsonl -o -").out
    assert "5000 kast" in page
    assert "<polyline" not in page


def test_chances_follow_those_who_come_and_go():
    logs.write_log(header(rules("- " * 6, die=[1])), rolled("rød", 1))
    for command in (
        "join g.jsonl Åse --head-start 5",
        "roll g.jsonl 1",
        "leave g.jsonl Åse",
        "roll g.jsonl 1",
    ):
        ok(command)
    certain = [max(shares, key=shares.get) for shares in ok("odds g.jsonl --json").json["chances"]]
    assert certain == ["rød", "rød", "grøn", "rød"]
