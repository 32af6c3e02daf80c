"""Setting a game up, resuming it and playing again."""

from datetime import date
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import events_in, gravhund, ok
from tests.table.support import SETUP, typed

R, B, G, Y = logs.COLOURS


TODAY = date.today().isoformat()


def test_set_up_asks_again_until_it_has_good_answers():
    answers = [
        "Alma",
        "Alma, Bo og Åse",
        "x",
        "9 felter",
        "brun sort",
        "Brun, sort, grå",
        "3",
        "2",
        "15",
    ]
    ok("record g.jsonl", stdin="\n".join([*answers, "gul", "den grå", "grå", "", "Per", "åse", ""]))
    (start,) = events_in()
    assert [player["colour"] for player in start["players"]] == ["grå", "brun", "sort"]
    assert (start["first"], start["rules"]["spans"]) == ("sort", [1, 3, 5, 7, 9, 11, 13, 15])
    assert start["rules"]["board"]["lanes"]["grå"] == ["unknown"] * 9


def test_set_up_asks_only_for_what_the_flags_leave_out():
    ok("record g.jsonl --player A --player B --lang en", stdin="example\n3\n")
    assert events_in()[1:] == [rolled("rød", 3)]


def test_set_up_questions_can_be_taken_back_and_have_help():
    said = typed("fortryd", "Alma, Bob", "80", "fortryd", "fortryd", "hjælp", *SETUP, "")
    assert said.count("Hvem spiller?") == 4
    assert [player["name"] for player in events_in()[0]["players"]] == ["Alma", "Bo"]


def test_leaving_during_set_up_creates_nothing():
    assert gravhund("record", "g.jsonl", stdin="Alma, Bo\n").code == 3
    assert not Path("g.jsonl").exists()


def test_with_no_file_it_offers_the_unfinished_game_then_the_same_again_then_a_new_one():
    logs.write_log(header(rules("? ? ?")), rolled(R, 1, paw=Y))
    Path("junk.jsonl").write_text("junk")
    typed("", "2 tom", command="record")
    assert len(events_in()) == 3
    typed("nej", "ja", "Søren", "2", command="record")
    start, roll = events_in(f"{TODAY}.jsonl")
    assert (start["rules"]["board"]["lanes"][R][0], roll) == (Y, rolled(B, 2))
    typed("nej", "nej", "Ib, Per", "nej", "eksempel", "", "", "", command="record")
    assert events_in(f"{TODAY}-2.jsonl")[0]["players"][0]["name"] == "Ib"
    assert gravhund("record", stdin="nej\n").code == 3


def last_night():
    """A game with a house rule and handicaps, from which Bo went to bed."""
    players = "--player Alma:gul --player Far:grøn --player Bo:rød --first Far"
    ok(f"new g.jsonl {players} --fields 6 --head-start Alma=2 --start-pieces Far=3")
    typed("1 blå", "husregel roll_again_on=6", "Bo går", "opgiv")


def assert_only_bo_is_changed(log):
    start = events_in(log)[0]
    assert start["players"] == [
        {"name": "Alma", "colour": Y, "head_start": 2},
        {"name": "Ida", "colour": R},
        {"name": "Far", "colour": G, "start_pieces": 3},
    ]
    assert (start["first"], start["rules"]["roll_again_on"]) == (G, [6])
    assert start["rules"]["board"]["lanes"][G] == [B, *["unknown"] * 5]


def test_one_changed_player_changes_nothing_else():
    last_night()
    typed("nej", "Alma, Ida, Far", *[""] * 5, command="record")
    assert_only_bo_is_changed(f"{TODAY}.jsonl")


def test_a_named_log_gets_the_folders_board_and_the_same_offer():
    last_night()
    assert "mappens plade" in typed("Alma, Ida, Far", *[""] * 5, command="record ny.jsonl")
    assert_only_bo_is_changed("ny.jsonl")


def test_a_child_who_left_early_is_in_the_next_offer():
    last_night()
    assert "Sidst spillede Alma, Far og Bo" in typed("ja", "", command="record")
    assert events_in(f"{TODAY}.jsonl")[0]["players"] == events_in()[0]["players"]


def test_a_board_with_too_few_dogs_is_not_offered_again():
    ok("new g.jsonl --player A --player B --fields 6 --colours brun,sort")
    said = typed("nej", "nej", "A, B, C", "eksempel", *[""] * 4, command="record")
    assert "som sidst" not in said
    assert len(events_in(f"{TODAY}.jsonl")[0]["players"]) == 3


def test_again_waits_for_a_result_and_stops_the_race_for_places():
    Path("klub").mkdir()
    ok("new klub/g.jsonl --player Alma::4 --player Bo::9 --fields 1")
    said = typed("igen", "4", "spil videre", "igen", "", "Bo", "4", command="record klub/g.jsonl")
    assert "ikke slut endnu" in said
    ok("verify klub/g.jsonl --finished --winner Alma")
    ok(f"verify klub/{TODAY}.jsonl --finished --winner Bo")


def test_a_resumed_game_names_who_is_there_now_and_not_who_began():
    ok("new g.jsonl --board standard --player Alma --player Bo --player Åse")
    assert "Alma begynder" in ok("record g.jsonl").out
    for command in ("roll g.jsonl 3", "leave g.jsonl Åse"):
        ok(command)
    said = ok("record g.jsonl").out
    assert "Alma (rød) og Bo (blå) er med." in said
    assert "begynder" not in said
    for name in ("Alma", "Bo"):
        ok("leave g.jsonl", name)
    assert "er med" not in ok("record g.jsonl").out


@pytest.mark.parametrize(
    "names",
    [
        "Oskar 8 år, Alma 5 år og Far",
        "Oskar på 8 år Alma på fem år, Far",
        "Oskar (8), Alma (5½ år), Far",
        "Oskar, 8 år, Alma, 5 år, Far",
    ],
)
def test_an_age_is_no_part_of_a_name(names):
    typed(names, "eksempel", *[""] * 4)
    (start,) = events_in()
    ages = [(player["name"], player.get("age")) for player in start["players"]]
    assert (ages, start["first"]) == ([("Oskar", 8), ("Alma", 5), ("Far", None)], B)


def test_another_tables_game_gives_no_rule_and_takes_no_head_start():
    ok("new a.jsonl --player Alma --player Bo --fields 9 --head-start Alma=2")
    ok("new b.jsonl --player Eva --player Liv --rules slaa-hjem")
    assert "Alma begynder på felt 2" in typed("Alma, Bo", *[""] * 4)
    start = events_in()[0]
    assert (start["players"][0]["head_start"], "own_rules" in start["rules"]) == (2, False)
    typed("Eva, Liv", "", "", "nej", "", command="record h.jsonl")
    assert "own_rules" not in events_in("h.jsonl")[0]["rules"]


@pytest.mark.parametrize(("answer", "written"), [("nej", []), ("ja", ["game_ended"])])
def test_a_false_claim_is_asked_about_first(answer, written):
    logs.write_log(header())
    said = gravhund("record", "g.jsonl", stdin=f"vinder Alma\n{answer}\n").out
    assert ("ingen vundet endnu" in said, [e["type"] for e in events_in()[1:]]) == (True, written)


@pytest.mark.parametrize("command", ["narrate", "report -o side.html"])
def test_a_story_is_of_the_game_just_won_and_not_of_an_untouched_rematch(command):
    ok("new g.jsonl --player Alma --player Bo --fields 1")
    typed("6", "igen", "")
    assert "g.jsonl" in ok(command).err
    assert TODAY in ok("status").err
