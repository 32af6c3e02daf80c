"""The findings about play, each on the line and with the severity that the format gives it."""

import pytest

from gravhund_cli import describe, replay
from gravhund_cli.recording.actions import resolved
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import Field
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import findings_in, gravhund

R, B = "rød", "blå"
E, W = "error", "warning"
KEEP = {"question": "last_piece", "answer": "keep"}


def observed(**keys):
    return event("observed", player=R, **keys)


def look(field, paw, since):
    return event("field_seen", lane=R, field=field, paw=paw, since=since)


CASES = {
    "impossible pips": ("- " * 9, [rolled(R, 7)], [("impossible_pips", E, 2)]),
    "another paw": ("blå -", [rolled(R, 1, paw="gul")], [("paw_mismatch", E, 2)]),
    "a paw past the line": ("- -", [rolled(R, 3, paw="gul")], [("paw_mismatch", E, 2)]),
    "blank past the line": ("gul -", [rolled(R, 3, paw="blank")], []),
    "landed where due": ("- -", [rolled(R, 2, landed=2)], []),
    "a skip out of turn": (
        "-",
        [event("skipped", player=B)],
        [("out_of_turn", E, 2), ("skipped", W, 2)],
    ),
    "too many pieces": (
        "-",
        [event("adjusted", player=R, pieces=8)],
        [("impossible_position", E, 2)],
    ),
    "half settled": (
        "- -",
        [observed(front=1, pieces=2), observed(front=0)],
        [("observation_mismatch", E, 2)],
    ),
    "settled in two": (
        "- -",
        [observed(front=1, pieces=2), observed(front=0), observed(pieces=1)],
        [("observation_mismatch", W, 2)],
    ),
    "settled by another dog": (
        "- -",
        [observed(front=1), event("observed", player=B, front=0)],
        [("observation_mismatch", E, 2)],
    ),
    "the same ruling twice": ("-", [event("ruled", **KEEP, since=1)] * 2, []),
    "a withdrawn ruling": (
        "-",
        [
            event("ruled", **KEEP, since=1),
            event("voided", target=1),
            event("ruled", question="last_piece", answer="remove", since=1),
        ],
        [],
    ),
    "after the end, nothing else": ("-", [rolled(R, 4), rolled(R, 9)], [("after_end", E, 3)]),
    "an earlier correction excuses nothing": (
        "-",
        [rolled(R, 1), event("corrected", target=1, pips=4), rolled(B, 1)],
        [("revised", W, 3), ("after_end", E, 4)],
    ),
    "a later ruling excuses nothing that it does not reach": (
        "-",
        [
            rolled(R, 1),
            event("corrected", target=1, pips=4),
            rolled(B, 1),
            event("ruled", **KEEP, since=4),
        ],
        [("revised", W, 3), ("after_end", E, 4)],
    ),
    "a ruling that reaches back": (
        "-",
        [rolled(R, 4), rolled(B, 1), event("ruled", **KEEP, since=1)],
        [("after_end", W, 3)],
    ),
    "given up after a win": (
        "-",
        [rolled(R, 4), event("game_ended", winner=None)],
        [("wrong_winner", E, 3)],
    ),
    "another winner": (
        "-",
        [rolled(R, 4), event("game_ended", winner=B)],
        [("wrong_winner", E, 3)],
    ),
    "undos in order": (
        "- -",
        [rolled(R, 1), rolled(B, 1), *(event("voided", target=t) for t in (2, 1))],
        [("rewound", W, 5)],
    ),
    "the roll just typed, twice over": (
        "- -",
        [rolled(R, 1), event("voided", target=1), rolled(R, 2), event("voided", target=3)],
        [],
    ),
    "one at a time, far back": (
        "- -",
        [
            rolled(R, 1),
            rolled(B, 1),
            event("voided", target=2),
            event("noted", text="x"),
            event("voided", target=4),
            event("voided", target=1),
        ],
        [("rewound", W, 7)],
    ),
    "a late undo of a roll is only revised": (
        "- -",
        [rolled(R, 1), rolled(B, 1), event("voided", target=1)],
        [("out_of_turn", E, 3), ("revised", W, 4)],
    ),
    "a late undo": (
        "-",
        [event("noted", text="x"), rolled(R, 1), event("voided", target=1)],
        [("revised", W, 4)],
    ),
    "on the roll's own line": (
        "- " * 9,
        [rolled(R, 1), event("corrected", target=1, pips=8)],
        [("impossible_pips", E, 2), ("revised", W, 3)],
    ),
    "a correction erases the paw": (
        "? ?",
        [rolled(R, 1, paw=B), event("corrected", target=1, pips=1)],
        [("unknown_field", W, 2), ("revised", W, 3)],
    ),
    "a look that comes too late": ("? ?", [rolled(R, 1), look(1, B, 2)], [("unknown_field", W, 2)]),
    "a look that reaches back": ("? ?", [rolled(R, 1), look(1, B, 1)], []),
    "a look against a roll's paw": (
        "? ?",
        [rolled(R, 1, paw=B), look(1, R, 1)],
        [("paw_mismatch", E, 2)],
    ),
    "a look that agrees": ("blå", [look(1, B, 1)], []),
}


@pytest.mark.parametrize(("track", "events", "expected"), CASES.values(), ids=CASES)
def test_findings(track, events, expected):
    assert findings_in(logs.write_log(header(rules(track)), *events)) == expected
    for lang in ("da", "en"):
        told = gravhund("narrate", "g.jsonl", "--style", "audit", "--lang", lang)
        assert all(code in told.out for code, _, _ in expected)


def test_a_paw_is_not_checked_on_an_overshoot():
    assert (
        findings_in(logs.write_log(header(rules("-", finish="exact")), rolled(R, 6, paw=B))) == []
    )


def test_an_adjustment_can_win_and_does_not_land():
    start = header(rules("blå - -"))
    assert replay(logs.log(start, event("adjusted", player=R, front=1))).dogs[B] == (0, 1)
    assert replay(logs.log(start, event("adjusted", player=B, front=5, pieces=0))).winner == B


def test_the_latest_standing_correction_counts():
    fixes = [event("corrected", target=1, pips=pips) for pips in (2, 3, 4)]
    game = replay(logs.log(header(), rolled(R, 1), *fixes, event("voided", target=4)))
    assert game.dogs[R].front == 3


def test_a_second_ruling_with_the_same_answer_can_reach_further_back():
    events = [rolled(R, 1), event("ruled", **KEEP, since=2), event("ruled", **KEEP, since=1)]
    assert replay(logs.log(header(rules("rød -")), *events[:2])).dogs[R].pieces == 0
    assert replay(logs.log(header(rules("rød -")), *events)).dogs[R].pieces == 1


@pytest.mark.parametrize("sinces", [(1, 2), (2, 1)])
def test_of_two_rulings_that_agree_the_one_that_reaches_furthest_covers_a_roll(sinces):
    rulings = [event("ruled", **KEEP, since=since) for since in sinces]
    logs.write_log(header(rules("rød -")), rolled(R, 1), *rulings)
    assert "fra og med kast 1:" in gravhund("verify", "g.jsonl").out
    assert "(Aftalt: " in gravhund("narrate", "g.jsonl", "--style", "brief").out


def test_a_finding_carries_its_remedies_as_intents():
    (finding,) = replay(logs.log(header(rules("blå -")), rolled(R, 1, paw="gul"))).findings
    assert [*map(resolved, finding.cause.remedies)] == [
        Correct(1, 1, paw=B),
        Field(R, 1, ("gul",), from_roll=1),
    ]


def test_a_roll_after_the_end_has_a_number_but_is_not_counted():
    logs.write_log(header(rules("-")), rolled(R, 4), rolled(B, 1))
    verdict = gravhund("verify", "g.jsonl", "--json").json
    assert (verdict["rolls"], verdict["findings"][0]["roll"]) == (1, 2)
    assert verdict["findings"][0]["rule"] == "game_end"


@pytest.mark.parametrize(
    ("ages", "who", "found"), [((5, 5), "youngest", 0), ((6, 5), "any", 0), ((6, 5), "youngest", 1)]
)
def test_the_first_player_is_checked_against_the_ages(ages, who, found):
    players = [{"name": c, "colour": c, "age": age} for c, age in zip((R, B), ages, strict=True)]
    assert (
        len(findings_in(logs.write_log(header(rules(first_player=who), players=players)))) == found
    )


def test_a_correction_of_the_pips_is_told_with_what_they_were():
    def told(was):
        game = replay(logs.log(header(), rolled(R, was), event("corrected", target=1, pips=5)))
        return describe(game.findings[0], game)

    assert told(2) != told(3)
