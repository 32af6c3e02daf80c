"""An honest sheet never comes out wrong: what could be the cause is asked for, or named."""

from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import replay
from tests.support.households import BOXES, HonestGame, random_board, write_board
from tests.support.running import gravhund, ok, refused

BOARD = random_board(Random(1), length=20)
OURS = {"Alma": "gul", "Bo": "grøn"}


def winner_in(log):
    game = replay(log)
    return game.names[game.winner] if game.ok and game.status == "finished" else None


def games_that_need_their_colours():
    """Yields games that do not come out whole with the colours that we would share out."""
    write_board(BOARD)
    for seed in count():
        game = HonestGame(Random(seed), BOARD, OURS)
        game.save("prøve.csv")
        if gravhund("import", "prøve.csv", "x.jsonl", "--board=vores.yaml", "--dry-run").code == 3:
            yield game


@pytest.mark.parametrize("seed", range(8))
def test_no_honest_game_is_sealed_wrong_whatever_is_known(seed):
    random = Random(seed)
    board = random_board(random, random.choice(BOXES))
    spans = random.choice([None, [1, 2, 4, 5, 7, 8, 10, 11]])
    half = {c: [random.choice([p, "unknown"]) for p in lane] for c, lane in board["lanes"].items()}
    shape = [f"--fields={len(half['gul'])}", f"--colours={','.join(board['colours'])}"]
    boards = {
        "none": [],
        "fields": shape,
        "half": ["--board", write_board(board | {"lanes": half}, "halv.yaml", spans=spans)],
        "whole": ["--board", write_board(board, spans=spans)],
    }
    games = [HonestGame(random, board, spans=spans) for _ in range(8)]
    sealed = Counter()
    for known, flags in boards.items():
        for has_colours in (False, True):
            files = [g.save(f"{n}.csv", with_colours=has_colours) for n, g in enumerate(games)]
            for finished in ([], ["--finished"]):
                folder = Path(f"{known}-{has_colours}-{len(finished)}")
                code, _, said = gravhund("import", *files, folder, "--all", *flags, *finished)
                winners = {int(log.stem): winner_in(log) for log in folder.glob("*.jsonl")}
                assert winners == {n: games[n].winner for n in winners}, folder
                assert code == (2 if known == "none" else 0 if len(winners) == len(games) else 3)
                sealed[folder.name] = len(winners)
                assert code == 0 or known != "whole" or not (has_colours or finished), said
    assert sealed["whole-False-1"] == sealed["whole-True-0"] == len(games)
    assert sealed["none-True-1"] == 0


@pytest.mark.parametrize("ends", ["all_home", "end_of_round"])
@pytest.mark.slow
def test_colours_never_pick_the_winner_where_the_last_to_roll_need_not_be_it(ends):
    write_board(BOARD)
    random, sealed = Random(ends), 0
    for number in range(25):
        game = HonestGame(random, BOARD, ends=ends)
        Path("ark.txt").write_text("\n".join(f"{n} {p}" for n, p in game.rolls), "utf-8")
        flags = "--board=vores.yaml", f"--set=ends={ends}", "--finished"
        if gravhund("import", "ark.txt", f"{number}.jsonl", *flags).code != 3:
            assert winner_in(f"{number}.jsonl") == game.winner
            sealed += 1
    assert sealed > 10


def test_one_message_names_the_facts_and_its_one_command_imports_them_all():
    games = games_that_need_their_colours()
    first, second = next(games), next(games)
    result = gravhund(
        "import", first.save("a.csv"), second.save("b.csv"), "klub", "--all", "--board=vores.yaml"
    )
    assert (result.code, Path("klub").exists()) == (3, False)
    assert result.err.count("hvilken farve Alma og Bo havde") == 1
    [command] = result.commands()
    assert gravhund(*command).code == 0
    assert [winner_in(f"klub/{name}.jsonl") for name in "ab"] == [first.winner, second.winner]


def test_a_board_of_only_a_length_names_its_fields_spans_and_colours_together():
    next(games_that_need_their_colours()).save("a.csv")
    result = next(
        result
        for fields in (20, 21, 19)
        if (
            result := gravhund("import", "a.csv", "g.jsonl", f"--fields={fields}", "--dry-run")
        ).code
        == 3
    )
    assert all(fact in result.err for fact in ("hvilken farve", "pladens felter", "hvor lange"))
    write_board(BOARD, "plade.yaml")
    [command] = result.commands()
    assert gravhund(*command).code == 0


def test_a_claimed_winner_does_not_stand_in_for_finished():
    game = next(games_that_need_their_colours())
    Path("a.csv").write_text(f"{game.sheet()}Vinder: {game.winner}", "utf-8")
    refused("import a.csv g.jsonl --board vores.yaml")


def test_the_usual_colours_are_tried_first_and_said_to_be_assumed():
    game = next(games_that_need_their_colours())
    ok("new før.jsonl --board vores.yaml --player Alma:gul --player Bo:grøn")
    assert "mappens plade" in ok("import", game.save("a.csv"), "g.jsonl").err
    log = replay("g.jsonl")
    assert (log.names, log.assumed_colours) == ({"gul": "Alma", "grøn": "Bo"}, ["gul", "grøn"])
    for command in ("narrate g.jsonl", "narrate g.jsonl --style tale", "report g.jsonl -o -"):
        assert "et gæt" in ok(command).out
    ok("mend g.jsonl --rename Alma=Alba --colour Bo=grøn")
    assert replay("g.jsonl").assumed_colours == ["gul"]
    ok("undo g.jsonl")
    assert replay("g.jsonl").assumed_colours == ["gul", "grøn"]


def test_a_game_that_no_fact_could_finish_or_mend_goes_in():
    game = next(games_that_need_their_colours())
    ok("import --fields 20", game.save("kort.csv", rolls=4), "kort.jsonl")
    ok("import --board vores.yaml", game.save("næsten.csv", rolls=-1, with_colours=True), "n.jsonl")
    Path("fejl.txt").write_text("Alma 3\nBo 2\nAlma 1\nBo 1\nVinder: Bo")
    assert gravhund("import", "fejl.txt", "fejl.jsonl", "--fields=20").code == 1
    assert replay("kort.jsonl").status == replay("n.jsonl").status == "in_progress"


def test_anyway_seals_it_as_it_stands_and_it_is_known_again():
    next(games_that_need_their_colours()).save("a.csv")
    gravhund("import", "a.csv", "klub", "--all", "--board=vores.yaml", "--anyway")
    assert winner_in("klub/a.jsonl") is None
    assert "ligger allerede" in ok("import a.csv klub --all").out


@pytest.mark.parametrize("answers", ["1\n", "2\ngul\nlilla\ngrøn\n"])
def test_a_terminal_is_asked_once_for_all_the_sheets(answers, monkeypatch):
    games = games_that_need_their_colours()
    first, second = next(games), next(games)
    monkeypatch.setattr("gravhund_cli.cli.import_sheets.can_ask", lambda: True)
    command = f"import {first.save('a.csv')} {second.save('b.csv')} klub --all --board vores.yaml"
    assert ok(command, stdin=answers).out.count("Hvad gør vi?") == 1
    assert [winner_in(f"klub/{name}.jsonl") for name in "ab"] == [first.winner, second.winner]


def test_a_terminal_gives_the_whole_board_from_nothing(monkeypatch):
    game = next(games_that_need_their_colours())
    monkeypatch.setattr("gravhund_cli.cli.import_sheets.can_ask", lambda: True)
    game.save("a.csv", with_colours=True)
    lanes = [" ".join(lane) for lane in BOARD["lanes"].values()]
    said = ok("import a.csv g.jsonl", stdin="\n".join(["20", "", "", "", "1", *lanes, ""])).out
    assert ("Hvor mange felter" in said, winner_in("g.jsonl")) == (True, game.winner)


@pytest.mark.slow
def test_a_game_that_is_faulty_by_our_guess_is_pointed_to_its_colours_and_not_to_an_undo():
    random = Random(3)
    board = random_board(random)
    write_board(board)
    for number in count():
        game, log = HonestGame(random, board), f"{number}.jsonl"
        result = gravhund("import", game.save("a.csv"), log, "--board", "vores.yaml", "--anyway")
        if result.code == 1:
            break
        Path(log).unlink()
    assert result.commands()[0] == ["mend", log, "--finished"]
    ok("", *result.commands()[0])
    assert winner_in(log) == game.winner
