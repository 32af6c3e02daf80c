import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from gravhund_cli.recording.setup import spans_through
from tests.support.running import ROOT, events_in, ok, refused

TWO = "--player Alma --player Bo"


def with_a_board(flags):
    return (
        flags
        if re.search("--board|--fields|--like|--colours", flags)
        else f"{flags} --board standard"
    )


def header(flags, log="g.jsonl"):
    ok(f"new {log} {with_a_board(flags)}")
    return events_in(log)[0]


def test_colours_left_out_are_dealt_in_order():
    players = header("--player Alma --player Bo:RØD:5 --player Åse --player gul")["players"]
    assert [player["colour"] for player in players] == ["blå", "rød", "grøn", "gul"]
    assert players[1] == {"name": "Bo", "colour": "rød", "age": 5}


@pytest.mark.parametrize(
    ("flags", "first"),
    [
        ("--player A::9 --player B", "rød"),
        ("--player A::9 --player B::5 --set first_player=any", "rød"),
        ("--player A::5 --player B::5 --first b", "blå"),
    ],
)
def test_who_starts(flags, first):
    assert header(flags)["first"] == first


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        ("--player Alma::5 --player Bo::5", 3, "Alma og Bo"),
        ("--player Alma::5 --player Bo::9 --first Bo", 3, "first_player=any"),
        ("--player Alma --player alma", 2, "Alma"),
        ("--player A:rød --player B:roed", 2, "rød"),
        ("--player A:brun --player B", 2, "--colours"),
        ("--player A:rød:fem-et-halvt --player B", 2, "fx Alma:rød:5"),
        (f"--player {'A' * 41} --player B", 2, "40"),
        (f"{TWO} --colours brun,sort", 2, "--fields"),
        (f"{TWO} --fields 9 --colours brun,tom", 2, "tom"),
        (f"{TWO} --fields 9 --board standard", 2, "--board"),
        (f"{TWO} --set max_peices=3", 2, "max_pieces"),
        (f"{TWO} --set start_pieces=9", 2, "max_pieces"),
        (f"{TWO} --set past_line=save", 2, "safe"),
    ],
)
def test_a_set_up_that_will_not_do_creates_nothing(flags, code, said):
    assert said in refused(f"new g.jsonl {with_a_board(flags)}", code).err
    assert not list(Path().iterdir())


def test_creating_never_overwrites():
    Path("g.jsonl").write_text("precious")
    refused(f"new g.jsonl --board standard {TWO}")


def test_the_example_board_is_called_so():
    ok(f"new a.jsonl --board standard {TWO}")
    assert "eksempelplade" in ok("verify a.jsonl").out
    assert "eksempelplade" not in ok(f"new b.jsonl {TWO} --fields 9").err + ok("verify b.jsonl").out


def test_settings_are_checked_together():
    rules = header(
        f"{TWO} --set start_pieces=9 --set max_pieces=9 --set die=1,2 --set past_line=safe"
    )["rules"]
    assert (rules["start_pieces"], rules["die"], rules["readings"]["past_line"]) == (
        9,
        [1, 2],
        "safe",
    )


def test_a_borrowed_board_brings_its_spans_and_nothing_else():
    Path("set.yaml").write_text(
        "max_pieces: 2\nspans: [2, 3, 5]\nboard: {fields: 5, colours: [a, b]}"
    )
    rules = header(f"{TWO} --rules hurtig --board set.yaml")["rules"]
    assert (rules["max_pieces"], rules["spans"]) == (4, [2, 3, 5, 7, 9])
    assert rules["board"]["colours"] == ["a", "b"]


def test_like_gives_the_same_game_with_what_it_learned():
    first = header(f"{TWO} --first Bo --fields 3 --colours brun,sort,grå --rules hurtig")
    ok("roll g.jsonl 2 --paw grå")
    again = header("--like g.jsonl", "2.jsonl")
    first["rules"]["board"]["lanes"]["sort"][1] = "grå"
    assert again == first
    other = header("--like g.jsonl --rules egen-hund --player X --player Y", "3.jsonl")
    assert other["rules"]["board"] == again["rules"]["board"]
    assert (other["rules"]["max_pieces"], other["players"][0]["name"]) == (7, "X")


@pytest.mark.parametrize(
    ("at_one", "at_seven", "spans"),
    [
        (2, 8, (1, 2, 3, 4, 5, 6, 7, 8)),
        (2, 5, (2, 2, 3, 3, 4, 4, 5, 5)),
        (1, 49, (1, 1, 9, 17, 25, 33, 41, 49, 50)),
    ],
)
def test_spans_follow_the_line_through_two_measurements(at_one, at_seven, spans):
    assert spans_through(at_one, at_seven, len(spans) - 1) == spans


def test_like_says_that_a_ruling_is_not_carried_over():
    header(TWO)
    ok("agree g.jsonl last_piece keep")
    assert "--set last_piece=keep" in ok("new 2.jsonl --like g.jsonl").err
    assert not ok("new 3.jsonl --like g.jsonl --set last_piece=keep").err


def test_a_first_name_will_do_where_it_is_only_one_players():
    header("--player 'Mor Else' --player 'Mor Grete' --player 'Bedstemor Kæthe'")
    ok("observe g.jsonl bedstemor --front 0")
    refused("observe g.jsonl mor --front 0", 2)


@pytest.mark.parametrize(
    ("flags", "number"),
    [
        ("", 1),
        ("--rules hurtig --set ends=first_home --head-start Bo=0", 1),
        ("--rules to-terninger", 1),
        ("--head-start Bo=2", 2),
        ("--set finish=bounce", 2),
        ("--rules madskaal", 2),
    ],
)
def test_a_game_is_written_in_the_lowest_format_that_fits(flags, number):
    start = header(f"{TWO} {flags}")
    assert start["format"] == number
    format_1 = json.loads((ROOT / "schemas" / "formats" / "1.schema.json").read_bytes())
    assert Draft202012Validator(format_1).is_valid({**start, "seq": 0}) == (number == 1)


def test_like_carries_head_starts_mends_newcomers_and_house_rules():
    header(f"{TWO} --player Per --head-start bo=3")
    for command in (
        "mend g.jsonl --rename Bo=Ib",
        "join g.jsonl Åse",
        "leave g.jsonl Per",
        "adopt g.jsonl start_on=6",
    ):
        ok(command)
    again = header("--like g.jsonl", "2.jsonl")
    assert [(p["name"], p.get("head_start")) for p in again["players"]] == [
        ("Alma", None),
        ("Ib", 3),
        ("Åse", None),
    ]
    assert (again["rules"]["start_on"], again["rules"]["name"]) == ([6], "standard + start_on")
    assert "head_start" not in str(header("--like g.jsonl --head-start Ib=0", "3.jsonl"))
    refused("new 4.jsonl --like g.jsonl --fields 2", 2, "4.jsonl")


def test_like_with_another_length_keeps_what_was_learned():
    header(f"{TWO} --fields 3")
    ok("roll g.jsonl 2 --paw gul")
    for fields, lane in ((4, ["unknown", "gul", "unknown", "unknown"]), (2, ["unknown", "gul"])):
        board = header(f"--like g.jsonl --fields {fields}", f"{fields}.jsonl")["rules"]["board"]
        assert board["lanes"]["rød"] == lane


def test_the_example_boards_paw_prints_are_not_kept_for_a_board_of_ones_own():
    header(TWO)
    lanes = header("--like g.jsonl --fields 2", "2.jsonl")["rules"]["board"]["lanes"]
    assert lanes["rød"] == ["unknown"] * 2


def test_specials_must_fit_the_board_that_is_played_on():
    assert "felt 15" in refused(f"new g.jsonl {TWO} --rules madskaal --fields 14", 2).err
    header(f"{TWO} --fields 30 --set 'specials={{name: a, fields: [30], move: -1}}'")


def test_changed_rules_are_not_called_plain_standard():
    changed = header(f"{TWO} --set max_pieces=3 --set last_piece=keep")["rules"]
    assert (changed["name"], "description" in changed) == (
        "standard + max_pieces, last_piece",
        False,
    )
    assert header(f"{TWO} --set max_pieces=7", "2.jsonl")["rules"]["name"] == "standard"
