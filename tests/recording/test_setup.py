from pathlib import Path

import pytest

from gravhund_cli.recording.seating import spans_through
from tests.support.running import events_in, ok, refused

TWO = "--player Alma --player Bo"


def header(flags, log="g.jsonl"):
    ok(f"new {log} {flags}")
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
        ("--player A:rød:fem-et-halvt --player B", 2, "NAVN:FARVE:ALDER"),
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
    assert said in refused(f"new g.jsonl {flags}", code).err
    assert not list(Path().iterdir())


def test_creating_never_overwrites():
    Path("g.jsonl").write_text("precious")
    refused(f"new g.jsonl {TWO}")


def test_the_example_board_is_called_so_unless_one_was_chosen():
    assert "eksempelplade" in ok(f"new a.jsonl {TWO}").err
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
