from pathlib import Path

import pytest
from hypothesis import given, settings

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import games
from tests.support.running import findings_in, ok, refused


def what_if(ruleset):
    return ok(f"replay g.jsonl --json --rules {ruleset}").json


@settings(max_examples=40)
@given(games)
@pytest.mark.slow
def test_under_its_own_rules_a_log_gives_its_own_game(reference):
    logs.write_log(*reference.events())
    other = what_if("g.jsonl")
    assert other.pop("what_if")["first_difference"] is None
    assert other == ok("replay g.jsonl --json").json


def test_each_player_keeps_their_own_rolls_and_running_out_names_no_winner():
    logs.write_log(
        header(rules("- " * 9)),
        rolled("rød", 6),
        rolled("blå", 1),
        rolled("rød", 2),
        rolled("blå", 3),
    )
    game = what_if("hurtig")
    assert [(step["player"], step["pips"]) for step in game["steps"]] == [
        ("rød", 6),
        ("rød", 2),
        ("blå", 1),
    ]
    assert (game["winner"], game["what_if"]["ending"]) == (None, "out_of_rolls")
    assert (game["what_if"]["first_difference"], game["what_if"]["ahead"]) == (1, ["rød"])
    assert "ikke flere kast" in ok("replay g.jsonl --rules hurtig").out


def test_it_says_what_it_left_out():
    keep = event("ruled", question="last_piece", answer="keep", since=1)
    events = [keep, rolled("rød", 1, landed=2), event("adjusted", player="blå", front=3)]
    logs.write_log(header(rules("rød - - -")), *events)
    game = what_if("standard")
    assert game["dogs"]["rød"] == {"front": 1, "hind": 0, "pieces": 0}
    assert game["what_if"]["left_out"] == {"ruled": 1, "landed": 1, "adjusted": 1}
    assert "1 aftale, 1 tællefejl og 1 justering" in ok("replay g.jsonl --rules standard").out


@pytest.mark.parametrize("ruleset", ["standard", "g.jsonl"])
def test_learned_fields_are_known_and_an_unknown_one_stops_it(ruleset):
    events = [
        rolled("rød", 1, paw="blå"),
        rolled("blå", 1, landed=2, paw="blank"),
        rolled("rød", 6),
    ]
    logs.write_log(header(rules("? ? ?")), *events)
    game = what_if(ruleset)
    assert (game["rolls"], game["winner"], game["what_if"]["ending"]) == (2, None, "unknown_field")
    assert game["dogs"]["blå"]["pieces"] == 2
    assert "ukendt" in ok(f"replay g.jsonl --rules {ruleset}").out


def test_the_logs_spans_stay_and_go_on_by_their_last_step():
    logs.write_log(header(rules("blå -", max_pieces=1, spans=[1, 4])), rolled("rød", 1))
    assert what_if("standard")["dogs"]["blå"] == {"front": 0, "hind": -7, "pieces": 2}


def test_a_ruleset_with_a_board_of_its_own_brings_it():
    logs.write_log(header(), rolled("rød", 4))
    Path("kort.yaml").write_text("board: {track: [blank]}")
    assert what_if("kort.yaml")["winner"] == "rød"
    Path("andre.yaml").write_text("board: {track: [blank], colours: [brun, sort]}")
    refused("replay g.jsonl --rules andre.yaml", 2)


@pytest.mark.parametrize(
    ("text", "differs"),
    [
        ("name: andet\ndescription: andet", False),
        ("spans: [2, 3, 4, 5, 6, 7, 8, 9]", False),
        ("readings: {past_line: safe}", True),
        ("step_back: 2", True),
        ("board: {track: [tom, tom]}", False),
        ("board: {track: [tom, rød]}", True),
        ("board: {track: [tom, tom]}\nspans: [2, 3, 4, 5, 6, 7, 8, 9]", True),
    ],
)
def test_verify_with_rules_reports_only_differences_that_matter(text, differs):
    logs.write_log(header(rules("- -")))
    Path("r.yaml").write_text(text, "utf-8")
    expected = [("other_rules", "error", 1)] if differs else []
    assert findings_in("g.jsonl", "--rules", "r.yaml") == expected


def test_it_has_the_mended_players_leaves_adopted_rules_out_and_stops_where_seats_change():
    logs.write_log(header(rules("- " * 20)))
    for command in (
        "adopt g.jsonl roll_again_on=2",
        "roll g.jsonl 2 1 3",
        "join g.jsonl Åse",
        "roll g.jsonl 1 1 1",
        "mend g.jsonl --head-start Søren=4",
    ):
        ok(command)
    game = what_if("standard")
    assert [(step["player"], step["pips"]) for step in game["steps"]] == [
        ("rød", 2),
        ("blå", 3),
        ("rød", 1),
    ]
    assert (game["dogs"]["blå"]["front"], game["winner"]) == (7, None)
    assert (game["what_if"]["ending"], game["what_if"]["left_out"]) == (
        "players_changed",
        {"adopted": 1},
    )


def test_specials_that_lie_beyond_the_logs_board_are_refused():
    logs.write_log(header())
    assert "felt 15" in refused("replay g.jsonl --rules madskaal", 2).err


def test_where_the_rolls_run_out_it_gives_the_chances():
    """On 2 fields a dog must move 5. Red has 1 to go, and blue, which rolls next, has 5."""
    logs.write_log(header(rules("- -")), rolled("rød", 4))
    found = ok("replay g.jsonl --set step_back=2 --json").json["what_if"]
    assert found["chances"] == pytest.approx({"rød": 2 / 3, "blå": 1 / 3}, abs=2 * found["margin"])


def test_another_board_is_said_first():
    logs.write_log(header(rules("- -")), rolled("rød", 4))
    assert ok("replay g.jsonl --board standard").out.startswith("Pladen eller hundenes længde")
    assert "Pladen eller" not in ok("replay g.jsonl --rules hurtig").out


def test_python_replays_under_other_rules():
    logs.write_log(header(rules("- " * 9)), rolled("rød", 3), rolled("blå", 3))
    assert replay("g.jsonl", rules="slaa-hjem").dogs == {"rød": (0, 1), "blå": (3, 1)}
