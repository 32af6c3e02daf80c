"""The folder knows its board, and no game is begun on a guess."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import GravhundError, create, load_rules, replay
from gravhund_cli.recording.known_boards import known_boards
from gravhund_cli.recording.recent_games import MOST_LOGS_READ, recent_games
from tests.support import logs
from tests.support.households import HonestGame, random_board, write_board
from tests.support.running import events_in, gravhund, ok, refused

TWO = "--player Alma --player Bo"


def boards(folder="."):
    return [known.rules.board for known in known_boards(recent_games(folder))]


def play(log, *rolls, flags="--fields 20"):
    ok(f"new {log} {TWO} {flags}")
    for roll in rolls:
        pips, paw = roll.split()
        ok(f"roll {log} {pips} --paw {paw}")


@pytest.mark.parametrize(
    "command",
    [
        f"new g.jsonl {TWO}",
        f"new g.jsonl {TWO} --rules hurtig",
        "sheet g.xlsx",
        "import a.csv g.jsonl",
        "import a.csv klub --all",
    ],
)
def test_with_no_board_nothing_is_written_and_the_example_is_never_the_folders(command):
    Path("a.csv").write_text("Ida;Per\n1;2\n3;4\n")
    play("eksempel.jsonl", flags="--board standard")
    ok("field eksempel.jsonl rød 1 gul")
    ok("new omkamp.jsonl --like eksempel.jsonl")
    before = set(Path().iterdir())
    assert "--board standard" in refused(command, 2).err
    assert set(Path().iterdir()) == before


def test_the_next_game_gets_the_board_and_nothing_else():
    play(
        "a.jsonl",
        "3 gul",
        flags="--fields 9 --rules hurtig --head-start Bo=2 --set spans=1,2,4,6,8",
    )
    assert "mappens plade med 9 felter" in ok(f"new b.jsonl {TWO}").err
    setup = replay("b.jsonl").setup
    assert (setup.rules.board.paw("rød", 3), setup.rules.spans[:5]) == ("gul", (1, 2, 4, 6, 8))
    assert (setup.rules.max_pieces, setup.players[1].head_start) == (7, None)


def test_two_tables_learn_one_board_together():
    play("a.jsonl", "3 gul", "2 tom")
    play("b.jsonl", "5 blå", "2 tom")
    ok(f"new c.jsonl {TWO}")
    ok("new d.jsonl --like a.jsonl")
    ok("end b.jsonl")
    ok("record b.jsonl", stdin="igen\n\n")
    for log in ("c.jsonl", "d.jsonl", *Path().glob("20*.jsonl")):
        assert replay(log).rules.board.lanes["rød"][2:5] == ("gul", "unknown", "blå")
    assert len(boards()) == 1


@pytest.mark.parametrize(
    "correction", ["field {} rød 3 grøn", "correct a.jsonl 1 3 --paw grøn"], ids=["look", "roll"]
)
def test_a_field_that_was_corrected_stays_corrected(correction):
    play("a.jsonl", "3 gul")
    for log in ("b.jsonl", "c.jsonl", "d.jsonl"):
        play(log, flags="")
    ok(correction.format("b.jsonl"))
    ok("roll d.jsonl 3 --paw gul")
    assert [board.paw("rød", 3) for board in boards()] == ["grøn"]
    ok("new e.jsonl --like d.jsonl")
    assert replay("e.jsonl").rules.board.paw("rød", 3) == "grøn"


def test_a_paw_print_that_a_mend_moved_is_not_handed_down_on_its_old_field():
    play("a.jsonl", "3 gul")
    play("b.jsonl", flags="")
    ok("correct a.jsonl 1 4 --paws follow")
    assert boards()[0].lanes["rød"][2:4] == ("unknown", "gul")


def test_a_field_that_two_tables_read_differently_is_asked_about_again():
    agreed = ["1 tom"] * 4
    play("a.jsonl", *agreed, "1 gul")
    play("b.jsonl", *agreed, "1 grøn")
    shutil.copy("a.jsonl", "kopi.jsonl")
    assert [board.paw("rød", 3) for board in boards()] == ["unknown"]
    play("c.jsonl", "3 grøn", flags="")
    assert [board.paw("rød", 3) for board in boards()] == ["grøn"]


@pytest.mark.parametrize(
    "other",
    [
        "--fields 21",
        "--fields 20 --colours brun,gul",
        "--board b.yaml",
        "--board a.yaml --set spans=1,3,5,7,9,11,13,15",
    ],
)
def test_boards_that_plainly_differ_stay_apart(other):
    for seed, name in enumerate(("a.yaml", "b.yaml")):
        write_board(random_board(Random(seed), length=20), name)
    play("a.jsonl", flags="--board a.yaml")
    play("b.jsonl", flags=other)
    assert all(f"{name}.jsonl" in refused(f"new g.jsonl {TWO}", 2).err for name in "ab")


def test_a_terminal_is_asked_which(monkeypatch):
    monkeypatch.setattr("gravhund_cli.cli.asking.can_ask", lambda: True)
    ok(f"new a.jsonl {TWO}", stdin="7\n\n\n\n")
    play("b.jsonl")
    assert gravhund("new", "c.jsonl", *TWO.split()).code == 3
    ok(f"new c.jsonl {TWO}", stdin="9\n2\n")
    assert replay("c.jsonl").rules.board.length == 7


@pytest.mark.parametrize("seed", range(10))
def test_games_on_two_real_boards_never_teach_each_other(seed):
    random = Random(seed)
    real = [random_board(random, length=20) for _ in range(2)]
    for number in range(12):
        board = real[number % 2]
        events = [logs.header(logs.rules("? " * 20), seats=logs.COLOURS)]
        for lane in logs.COLOURS:
            for field in random.sample(range(1, 21), 8):
                paw = board["lanes"][lane][field - 1]
                events.append(logs.event("field_seen", lane=lane, field=field, paw=paw, since=1))
        logs.write_log(*events, path=f"{number}.jsonl")

    def is_true_of(learned, board):
        lanes = ((learned.lanes[c], board["lanes"][c]) for c in logs.COLOURS)
        return all(a in (b, "unknown") for pair in lanes for a, b in zip(*pair, strict=True))

    fits = sorted([is_true_of(learned, board) for board in real] for learned in boards())
    assert fits == [[False, True], [True, False]]


def test_only_the_newest_logs_in_the_folder_itself_are_read():
    Path("under").mkdir()
    play("under/a.jsonl", flags="--fields 5")
    play("old.jsonl", flags="--fields 6")
    os.utime("old.jsonl", (1, 1))
    Path("junk.jsonl").write_text("junk")
    assert [board.length for board in boards()] == [6]
    for number in range(MOST_LOGS_READ):
        logs.write_log(logs.header(), path=f"{number}.jsonl")
    assert [board.length for board in boards()] == [12]


def test_the_api_follows_suit():
    with pytest.raises(GravhundError) as error:
        create("a.jsonl", ["Ida", "Bo"], rules=load_rules("hurtig"))
    assert (error.value.code, Path("a.jsonl").exists()) == ("wrong_usage", False)
    assert create("a.jsonl", ["Ida", "Bo"], board="standard").rules.board.length == 24
    play("b.jsonl", "2 gul")
    for number, rules in enumerate(("hurtig", load_rules("hurtig"))):
        made = create(f"{number}.jsonl", ["Ida", "Bo"], rules=rules).rules
        assert (made.board.paw("rød", 2), made.max_pieces) == ("gul", 4)


class TestAForgottenBoard:
    BOX = random_board(Random(3), ["brun", "sort", "grå", "gul"], 20)

    @pytest.fixture
    def games(self):
        write_board(self.BOX)
        games = [HonestGame(Random(seed), self.BOX) for seed in range(6)]
        files = [game.save(f"{number}.csv") for number, game in enumerate(games)]
        gravhund("import", *files, "klub", "--all", "--board=standard", "--anyway")
        return games

    @pytest.mark.slow
    def test_the_advice_puts_it_right_in_a_box_of_other_colours(self, games):
        result = gravhund("mend", "klub", "--board", "vores.yaml")
        [command] = result.commands()
        assert (result.code, gravhund(*command).code) == (3, 0)
        for number, game in enumerate(games):
            log = replay(f"klub/{number}.jsonl")
            assert (log.ok, log.names[log.winner]) == (True, game.winner)
            assert log.assumed_colours == list(log.names)

    def test_a_recorded_game_needs_its_colours_said(self):
        write_board(self.BOX)
        play("g.jsonl", "2 tom", flags="--board standard")
        [command] = refused("mend g.jsonl --board vores.yaml").commands()
        said = {"Alma=FARVE": "Alma=grå", "Bo=FARVE": "Bo=gul"}
        assert gravhund(*(said.get(word, word) for word in command), "--anyway").code == 0
        assert replay("g.jsonl").names == {"grå": "Alma", "gul": "Bo"}

    def test_the_table_asks_for_the_colours_and_keeps_the_paw_prints(self):
        play("g.jsonl", "2 blå", "3 gul")
        ok("record g.jsonl", stdin="farverne er brun, sort, grå, gul\nsort\nbrun\n")
        game = replay("g.jsonl")
        assert (game.names, game.dogs["brun"], game.ok) == (
            {"sort": "Alma", "brun": "Bo"},
            (3, 2),
            True,
        )
        assert (game.rules.board.paw("sort", 2), game.rules.board.paw("brun", 3)) == ("brun", "gul")

    @pytest.mark.slow
    def test_on_a_folder_games_keep_their_own_board_and_date(self, games):
        play("klub/egen.jsonl", flags="--fields 9")
        ok("field klub/egen.jsonl rød 1 blå")
        gravhund("mend", "klub/0.jsonl", "--date=2026-01-01")
        own = Path("klub/egen.jsonl").read_bytes()
        ok("mend klub --board vores.yaml --finished --date 2026-02-02")
        assert Path("klub/egen.jsonl").read_bytes() == own
        assert [replay(f"klub/{n}.jsonl").date for n in (0, 1)] == ["2026-01-01", "2026-02-02"]
        ok("mend klub/egen.jsonl klub/0.jsonl --date 2026-03-03")
        assert replay("klub/egen.jsonl").date == "2026-03-03"


def test_a_length_alone_takes_the_colours_of_the_folders_board_of_that_length():
    ok("new a.jsonl --fields 20 --colours lilla,orange,rød,grøn --player Alma --player Bo")
    assert "Alma (lilla)" in ok("new b.jsonl --fields 20 --player Alma --player Bo").out
    ok("new c.jsonl --player Alma --player Bo")
    assert "Alma (blå)" in ok("new d.jsonl --fields 20 --player Alma:blå --player Bo").out


def test_a_folders_board_goes_to_a_game_of_which_no_field_is_known():
    ok("new a.jsonl --fields 12 --player Alma --player Bo")
    write_board(logs.rules()["board"])
    assert "1 spil er rettet" in ok("mend . --board vores.yaml").out


@pytest.mark.parametrize("typed", ["Mormor på 70", "Mormor på 70 år", "Mormor (70)"])
def test_an_age_is_no_part_of_a_name(typed):
    ok("new g.jsonl --board standard --player Bo::5 --player", typed)
    assert events_in()[0]["players"][1] == {"name": "Mormor", "colour": "blå", "age": 70}
