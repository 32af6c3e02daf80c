from pathlib import Path

import pytest

from gravhund_cli.game.replay import read_game
from tests.support.running import events_in, ok, refused

TWO = "--player Alma --player Far"


def pieces(log="g.jsonl"):
    return [dog.pieces for dog in read_game(log).start.dogs.values()]


@pytest.mark.parametrize(("n", "said"), [(0, "uden kropsstykker"), (7, "med 7 kropsstykker")])
def test_a_handicap_is_written_told_and_carried_on(n, said):
    sentence = f"Fars hund begynder {said}."
    assert sentence in ok(f"new g.jsonl --board standard {TWO} --start-pieces far={n}").out
    header = events_in("g.jsonl")[0]
    assert (header["format"], header["players"][1]["start_pieces"]) == (3, n)
    assert sentence in ok("verify g.jsonl").out
    ok("mend g.jsonl --player Bedste:gul --player Alma --player Far:grøn")
    ok("new 2.jsonl --like g.jsonl")
    assert pieces() == pieces("2.jsonl") == [1, 1, n]


def test_the_rules_own_number_takes_a_handicap_away():
    ok(f"new g.jsonl --board standard {TWO} --start-pieces Far=0")
    ok("new 2.jsonl --like g.jsonl --start-pieces Far=1")
    assert events_in("2.jsonl")[0]["format"] == 1
    assert "som reglerne siger, ikke 0" in ok("mend g.jsonl --start-pieces Far=1").out
    assert pieces() == [1, 1]
    assert "Fars hund begynder igen uden kropsstykker" in ok("undo g.jsonl").out
    assert pieces() == [1, 0]


@pytest.mark.parametrize(
    "command",
    [
        "mend g.jsonl --start-pieces Far=8",
        "mend g.jsonl --start-pieces Far=lang",
        "mend g.jsonl --start-pieces 3",
        "mend g.jsonl --set max_pieces=3",
        "join g.jsonl Åse --start-pieces 8",
        "new 2.jsonl --like g.jsonl --set max_pieces=3",
        "replay g.jsonl --rules kort.yaml",
    ],
)
def test_a_handicap_that_does_not_fit_is_refused(command):
    Path("kort.yaml").write_text("max_pieces: 3")
    ok(f"new g.jsonl --board standard {TWO} --start-pieces Far=4")
    refused(command, 2, "g.jsonl")


def test_a_newcomer_may_have_a_handicap():
    ok(f"new g.jsonl --board standard {TWO}")
    assert "ved hundehuset uden kropsstykker." in ok("join g.jsonl Åse --start-pieces 0").out
    ok("mend g.jsonl --rename Åse=Ida")
    ok("new 2.jsonl --like g.jsonl")
    assert pieces("2.jsonl") == [1, 1, 0]


def test_a_folder_is_mended_where_the_player_is():
    Path("klub").mkdir()
    ok(f"new klub/1.jsonl --board standard {TWO}")
    ok("new klub/2.jsonl --board standard --player Alma --player Bo")
    ok("mend klub --start-pieces Far=3")
    assert (pieces("klub/1.jsonl"), pieces("klub/2.jsonl")) == ([1, 3], [1, 1])


def test_a_sheet_keeps_its_handicap_when_it_is_imported_again():
    Path("ark.csv").write_text("Alma;Far\n1;2\n3;4\n")
    ok("import ark.csv klub --board standard --all --start-pieces Far=3")
    Path("ark.csv").write_text("Alma;Far\n1;2\n3;4\n5;6\n")
    ok("import ark.csv klub --board standard --all --update --start-pieces Far=3")
    assert (pieces("klub/ark.jsonl"), len(read_game("klub/ark.jsonl").rolls)) == ([1, 3], 6)
    Path("ark.csv").write_text("Alma;Far\n1;2\n3;4\n5;6\n1;1\n")
    ok("mend klub --start-pieces Alma=0")
    ok("import ark.csv klub --board standard --all --update --start-pieces Far=3")
    assert (pieces("klub/ark.jsonl"), len(read_game("klub/ark.jsonl").rolls)) == ([0, 3], 8)
