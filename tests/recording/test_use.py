"""Rules that the table carries out, and stopping with the leader as the winner."""

import json
from pathlib import Path

import pytest

from gravhund_cli import narrate, replay
from tests.support import logs
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok, refused
from tests.table.support import typed

R, B, G, _ = logs.COLOURS
JOKER = {"name": "kødbensjoker", "text": "Ryk tre frem.", "times": 1}
FREE = {"name": "fri", "text": "=1+1 <b>I bestemmer</b>"}
BARK = {"name": "gø", "when": {"rolled": [6]}, "text": "Gø!", "times": 1}
TAILWIND = {"name": "medvind", "when": {"was": "last"}, "then": {"add_pips": 2}}


def begin(*own_rules, seats=(R, B), **changes):
    rules = logs.rules("- " * 20, own_rules=list(own_rules or (JOKER, FREE, BARK)), **changes)
    logs.write_log(logs.header(rules, seats, format=4))


def said(result):
    return " ".join((result.out + result.err).split())


def at_the_table(*lines):
    return " ".join(typed(*lines).split())


@pytest.mark.parametrize(
    ("flags", "red", "blue", "turn"),
    [
        ("", (4, 1), (2, 1), R),
        ("--dog Alma=9:3", (9, 3), (2, 1), R),
        ("--dog Alma=+3 --dog Søren=-5:-4", (7, 1), (0, 0), R),
        ("--dog Alma=:+20", (4, 7), (2, 1), R),
        ("--dog Alma=Søren --dog blå=rød --turn Søren", (2, 1), (4, 1), B),
    ],
)
def test_a_use_sets_dogs_down_and_gives_the_turn(flags, red, blue, turn):
    begin()
    ok("roll g.jsonl 4 2")
    ok(f"use g.jsonl joker --player Alma {flags}")
    assert (dogs_in(), replay("g.jsonl").turn) == ({R: red, B: blue}, turn)
    assert findings_in() == [("decided", "warning", 4)]


@pytest.mark.parametrize(
    ("rule", "why"),
    [("kødbensjoker", "allerede brugt"), ("medvind", "programmet selv"), ("x", "ingen regel")],
)
def test_a_rule_that_cannot_be_used_is_refused_with_those_that_can(rule, why):
    begin(JOKER, FREE, TAILWIND)
    ok("use g.jsonl kødbensjoker --player Alma")
    told = said(refused(f"use g.jsonl {rule} --player Alma"))
    assert why in told
    assert "Alma kan bruge »fri«." in told


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--dog Alma=:8", 3),
        ("--dog Alma=3 --dog rød=4", 2),
        ("--dog Alma", 2),
        ("--dog Alma=x", 2),
        ("--winner Alma --turn Alma", 2),
        ("--landed 3", 3),
    ],
)
def test_a_faulty_use_writes_nothing(flags, code):
    begin()
    refused(f"use g.jsonl fri --player Alma {flags}", code)


def test_a_use_that_brings_a_dog_home_is_one_act_and_sets_no_record():
    begin()
    ok("use g.jsonl fri --player Søren --dog Søren=23")
    assert [event["type"] for event in events_in()[1:]] == ["decided", "game_ended"]
    table = ok("standings . --json").json
    assert ([mark["why"] for mark in table["marked"]], table["records"]) == (["decided"], {})
    ok("undo g.jsonl")
    assert (replay("g.jsonl").turn, findings_in()) == (R, [("rewound", "warning", 5)])


def test_a_use_covers_the_next_skip_or_roll_of_that_player():
    begin()
    ok("use g.jsonl fri --player Alma")
    assert "Efter reglen »fri«" in said(ok("roll g.jsonl 5 --landed 2"))
    ok("use g.jsonl fri --player Søren")
    ok("skip g.jsonl")
    assert {code for code, *_ in findings_in()} == {"decided"}
    assert "talt forkert" not in narrate("g.jsonl")


def test_the_roll_just_made_can_be_changed_by_a_rule_and_that_undone():
    begin()
    ok("roll g.jsonl 5")
    ok("use g.jsonl fri --player Alma --landed 2")
    assert (dogs_in()[R], [code for code, *_ in findings_in()]) == ((2, 1), ["decided"])
    ok("undo g.jsonl")
    assert (dogs_in()[R], len(replay("g.jsonl").steps)) == ((5, 1), 1)


def test_a_roll_that_is_put_in_or_undone_keeps_a_use_with_its_roll():
    begin()
    ok("roll g.jsonl 1 1")
    ok("use g.jsonl fri --player Alma")
    ok("roll g.jsonl 5 --landed 2")
    ok("correct g.jsonl 3 4 --insert")
    assert [step.event.type for step in replay("g.jsonl").steps][2:] == [
        "rolled",
        "decided",
        "rolled",
    ]
    ok("undo g.jsonl")
    ok("undo g.jsonl --to 2")
    assert len(replay("g.jsonl").steps) == 2


def test_a_new_rule_gives_back_no_spent_joker():
    begin()
    at_the_table("2", "Alma bruger joker", "3 frem", "husregel Syng en sang", "1", "3", "", "ja")
    assert events_in()[-1]["keep_counts"] is True
    refused("use g.jsonl joker --player Alma")
    ok("use g.jsonl joker --player Søren")


def test_a_game_with_nothing_new_is_written_in_the_older_formats():
    ok("new g.jsonl --board standard --player Alma --player Bo --rules medvind")
    ok("adopt g.jsonl", f"own_rules={json.dumps([TAILWIND | {'name': 'modvind'}])}")
    assert [(e["format"], "keep_counts" in e) for e in events_in()] == [(3, False)] * 2


def test_a_mend_leaves_a_use_as_written_and_names_it_or_takes_its_step_again():
    begin()
    ok("roll g.jsonl 4 2")
    ok("use g.jsonl joker --player Alma --dog Alma=+3")
    told = said(ok("correct g.jsonl 1 1"))
    assert dogs_in()[R] == (7, 1)
    assert "da Alma brugte »kødbensjoker«" in told
    assert "--retake" in told
    ok("undo g.jsonl")
    ok("correct g.jsonl 1 1 --retake")
    assert dogs_in()[R] == (4, 1)
    ok("undo g.jsonl")
    assert dogs_in()[R] == (7, 1)


def test_a_recolouring_rewrites_every_colour_of_a_use():
    begin()
    ok("roll g.jsonl 4 2")
    ok("use g.jsonl fri --player Alma --dog Alma=Søren --dog Søren=Alma --turn Søren")
    assert "brugte" not in said(ok("mend g.jsonl --colour Alma=gul --colour Søren=rød"))
    ok("correct g.jsonl 1 6 --retake")
    assert (dogs_in(), replay("g.jsonl").turn) == ({"gul": (2, 1), R: (6, 1)}, R)


def test_the_leader_wins_at_bedtime_and_a_tie_must_be_settled():
    begin(seats=(R, B, G))
    ok("roll g.jsonl 4 4 1")
    ways = refused("end g.jsonl --leader").commands()
    assert "ikke Åse" in said(refused("end g.jsonl --leader --winner Åse"))
    assert gravhund(*ways[1]).code == 0
    found = ok("verify g.jsonl --json").json
    assert (found["winner"], found["places"], found["decided"]) == (B, [B], True)
    assert "game_ended" not in [event["type"] for event in events_in()]
    refused("adopt g.jsonl ends=all_home")
    assert "Afgjort ved bordet: 1 spil" in said(ok("standings ."))


def test_a_mend_that_changes_the_leader_at_bedtime_offers_the_new_winner():
    begin()
    ok("roll g.jsonl 4 2")
    ok("end g.jsonl --leader")
    before = Path("g.jsonl").read_bytes()
    assert "Søren, der førte" in at_the_table("ret 1 1", "nej", "ja")
    assert replay("g.jsonl").winner == B
    ok("undo g.jsonl")
    assert replay("g.jsonl").winner == R
    Path("g.jsonl").write_bytes(before)
    assert "--retake" in said(refused("correct g.jsonl 1 1 --insert"))
    [way] = ok("correct g.jsonl 1 1").commands()
    assert replay("g.jsonl").winner is None
    gravhund(*way)
    assert (replay("g.jsonl").winner, replay("g.jsonl").ok) == (B, True)


@pytest.mark.parametrize(
    ("answers", "red", "blue", "turn"),
    [
        ("Søren|3 frem", (4, 1), (3, 1), B),
        ("Søren|Alma 2 tilbage og 1 stykke af", (2, 1), (0, 0), B),
        ("2|byt med Alma", (0, 1), (4, 1), B),
        ("2|Alma hjem", (0, 1), (0, 1), B),
        ("2|1|Alma|7|2|2|1|", (4, 3), (0, 1), R),
        ("2|1|3|1|2|3|", (6, 1), (2, 1), R),
        ("2|alle 2 frem og de andre 1 længere", (6, 2), (2, 1), B),
        ("2|1 længere og byt krop med Alma", (4, 1), (0, 1), B),
        ("2|3", (4, 1), (0, 1), R),
        ("2|4", (0, 1), (0, 1), R),
        ("1|5|1 kortere|", (0, 0), (0, 1), B),
        ("1|6|2", (2, 1), (0, 1), B),
        ("1|6|0", (0, 1), (0, 1), B),
        ("2|7|5|3", (4, 1), (3, 1), R),
        ("2|9", (4, 1), (0, 1), B),
    ],
)
def test_the_table_asks_what_a_rule_did(answers, red, blue, turn):
    begin()
    at_the_table("4", "brug fri", *answers.split("|"))
    assert (dogs_in(), replay("g.jsonl").turn) == ({R: red, B: blue}, turn)
    assert {code for code, *_ in findings_in()} == {"decided"}


@pytest.mark.parametrize(
    ("answer", "status", "winner"),
    [("1", "in_progress", None), ("2", "finished", R), ("3", "abandoned", None)],
)
def test_the_table_stops_in_one_of_three_ways(answer, status, winner):
    begin()
    at_the_table("4", "vi stopper", answer)
    game = replay("g.jsonl")
    assert (game.status, game.winner) == (status, winner)


def test_a_reminder_is_told_as_written_and_as_often_as_it_says():
    begin()
    assert at_the_table("6", "1", "6").count("Husk reglen »gø«: »Gø!«") == 1
    assert ok("replay g.jsonl --json").json["steps"][0]["reasons"][-1] == {
        "kind": "reminded",
        "dog": R,
        "rule": "turn_order",
        "decided_by": ["own_rules"],
        "name": "gø",
    }


@pytest.mark.parametrize(
    "command",
    ["odds g.jsonl", "simulate --rules g.jsonl --games 50", "replay g.jsonl --set step_back=2"],
)
def test_what_the_dice_alone_play_says_that_table_rules_are_left_out(command):
    begin()
    ok("roll g.jsonl 4")
    assert "I selv udfører, er ikke regnet med" in said(ok(command))


def test_two_dice_are_added_up_by_a_command_too():
    begin(die=[a + b for a in range(1, 7) for b in range(1, 7)])
    ok("roll g.jsonl 3+4 1+1")
    ok("correct g.jsonl 2 6+6")
    assert dogs_in() == {R: (7, 1), B: (12, 1)}
    begin()
    assert "én terning" in said(refused("roll g.jsonl 3+2", 2))


@pytest.mark.parametrize(
    ("rules", "rolls", "in_the_read_back", "at_the_roll"),
    [
        ([TAILWIND], "3", "Ligger flere lige", "Alma deler sidstepladsen"),
        (
            [{"when": {"field": [18]}, "then": {"move": 5}}],
            "6 1 6 1 6",
            "ingen hund over målstregen",
            "ingen hund over målstregen",
        ),
        (
            [
                {"when": {"rolled": [6]}, "then": {"pieces": 5}},
                {"when": {"rolled": [1]}, "then": {"who": "first", "swap": True}},
            ],
            "6 4 1",
            "bytte sig baglæns",
            "bytte sig baglæns",
        ),
        (
            [
                {"when": {"rolled": [1]}, "then": {"move": 2}},
                {"when": {"field": [3]}, "then": {"pieces": 1}},
            ],
            "1",
            "tæller ikke, men »r1« gør",
            "Et poteaftryk dér tæller ikke. Reglen »r1«",
        ),
        (
            [{"when": {"rolled": [1]}, "then": {"miss_turns": 1}}],
            "1 1",
            "Skal alle vente",
            "går lige op. Det er Almas tur",
        ),
    ],
)
def test_a_rule_never_surprises(rules, rolls, in_the_read_back, at_the_roll):
    begin(*({"name": f"r{n}", **rule} for n, rule in enumerate(rules)))
    assert in_the_read_back in said(ok("rules show g.jsonl"))
    assert at_the_roll in said(ok(f"roll g.jsonl {rolls}"))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("{name: x}", "then eller text"),
        ("{name: x, when: {rolled: [1]}}", "then eller text"),
        ("{name: x, then: {move: 1}}", "skal when sige"),
        ("{name: x, text: " + "a" * 201 + "}", "200"),
    ],
)
def test_a_faulty_rule_gets_its_line_and_a_right_example(rule, cause):
    Path("r.yaml").write_text(f"name: r\nown_rules:\n  - {rule}\n")
    told = said(gravhund("rules", "show", "r.yaml"))
    assert all(part in told for part in ("r.yaml, linje 3", cause, "kan se sådan ud: {name"))
