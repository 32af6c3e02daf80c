"""That what is made to be passed on shows the game as it stands, and replaces nobody's file."""

import json
import re
from html import unescape
from pathlib import Path
from random import Random

import pytest

from tests.support import logs
from tests.support.facts import has_line
from tests.support.households import random_board, write_board
from tests.support.running import FIXTURES, gravhund, ok, refused

LOG = "klub/g.jsonl"
FACES = ["etter", "toer", "treer", "firer", "femmer", "sekser"]


@pytest.fixture(autouse=True)
def a_folder():
    Path("klub").mkdir()


def run(line):
    name, *rest = line.split()
    return gravhund(name, LOG, *rest)


def page():
    return unescape(gravhund("report", LOG, "-o", "-").out)


def remarks():
    listed = re.findall(r'<li class="remark \w+">(.*?) <a', page())
    return [re.sub("<.*?>", "", text) for text in listed]


def shared():
    told = [gravhund("narrate", LOG, "--style", style).out for style in ("story", "tale", "brief")]
    return "".join([page(), *told, gravhund("standings", "klub", "-o", "-").out])


def lines_in_log():
    return len(Path(LOG).read_text("utf-8").splitlines())


def something_with_a_secret(random, secret):
    rule = {"name": secret, "when": {"rolled": 6}, "then": [{"move": 1}]}
    return random.choice(
        [
            f"note {secret}",
            f"skip --reason {secret}",
            f"adjust Søren --pieces 3 --reason {secret}",
            f"correct 1 {random.randint(1, 6)} --reason {secret}",
            f"correct 2 3 --insert --reason {secret}",
            f"correct 1 --remove --reason {secret}",
            f"field rød 20 blå --reason {secret}",
            f"agree past_line unaffected --reason {secret}",
            f"adopt finish=exact --reason {secret}",
            f"adopt own_rules={json.dumps([rule], separators=(',', ':'))}",
            f"join {secret} --reason {secret}",
            f"leave Søren --reason {secret}",
            f"mend --rename Søren={secret} --reason {secret}",
        ]
    )


@pytest.mark.parametrize("seed", range(24))
def test_nothing_withdrawn_is_in_anything_made_for_sharing(seed):
    random = Random(seed)
    write_board(random_board(random, length=30))
    ok(f"new {LOG} --board vores.yaml --player Hemmeligalma --player Søren --player Åse")
    run("roll 1 2 3")
    run("note Hemmeligalmas tur")
    Path("klub/earlier.jsonl").write_bytes(Path(LOG).read_bytes())
    for number in range(4):
        rolls = len(ok(f"replay {LOG} --csv").out.splitlines()) - 1
        run("roll 1")
        line = lines_in_log() + 1
        if run(something_with_a_secret(random, f"Hemmelig{number}")).code:
            continue
        how = random.choice(["undo", f"undo --line {line}", "go back"])
        if how != "undo":
            run("roll 1")
        if how == "go back" or run(f"{how} --reason Hemmeligt").code:
            run("undo")
            assert run("undo").code == 0, rolls
    while run(f"roll {random.randint(1, 6)}").code == 0:
        pass
    run(random.choice(["correct 2 6", "mend --first Åse", "undo", "note slut"]))
    ok(f"mend {LOG} --rename Hemmeligalma=Alma --reason", "hed Hemmeligalma")
    assert not re.findall("(?i).{0,60}hemmelig.{0,20}", shared())
    assert "Hemmeligalma hedder nu Alma" in " ".join(run("narrate --style audit").out.split())
    assert "Hemmeligalma" in run("verify").out


def a_game(rolls):
    write_board(logs.rules("- " * 20)["board"])
    ok(f"new {LOG} --board vores.yaml --player Alma --player Søren")
    ok(f"roll {LOG} {rolls}")


def test_a_note_that_was_undone_is_only_said_to_have_been_there():
    a_game("1 2")
    run("note ring-til-hans-mor")
    run("undo")
    assert remarks() == ["Efter kast 2 er dette fortrudt: 1 note."]


def test_a_correction_is_told_by_the_rolls_present_number_and_player():
    a_game("3 4 5 1 4")
    run("correct 4 2")
    run("correct 2 6 --insert")
    inserted, corrected = remarks()
    assert has_line(inserted, "Kast 2", "sat ind", "Søren", "sekser")
    assert has_line(corrected, "Kast 5", "rettet", "Alma", "toer", "etter")


@pytest.mark.parametrize("seed", range(20))
def test_every_roll_in_the_remarks_agrees_with_the_replay(seed):
    random = Random(seed)
    rolls = [random.randint(1, 3) for _ in range(8)]
    a_game(" ".join(map(str, rolls)))
    names, history = ["Alma", "Søren"], []
    for _ in range(6):
        at, pips = random.randrange(len(rolls)), random.randint(1, 3)
        line, now = random.choice(
            [
                (f"correct {at + 1} {pips}", [*rolls[:at], pips, *rolls[at + 1 :]]),
                (f"correct {at + 1} {pips} --insert", [*rolls[:at], pips, *rolls[at:]]),
                (f"correct {at + 1} --remove", [*rolls[:at], *rolls[at + 1 :]]),
                (f"mend --first {names[1]}", rolls),
                ("undo", None),
            ]
        )
        if (now is None and not history) or run(line).code:
            continue
        if now is None:
            rolls, names = history.pop()
        else:
            history.append((rolls, names))
            rolls, names = now, names[::-1] if "--first" in line else names
    told = " ".join(remarks())
    found = re.findall(r"Kast (\d+) er [\w ]+: (\w+) slog en (\w+)", told)
    assert len(found) == told.count("Kast ")
    for number, name, face in found:
        index = int(number) - 1
        assert (name, face) == (names[index % 2], FACES[rolls[index] - 1])
    assert all(int(number) <= len(rolls) for number in re.findall(r"kast (\d+)", told))


def test_a_correction_that_moves_the_win_says_so_outside_the_fold():
    a_game("6 6 6 6 6 6 1 4 6")
    run("correct 8 6")
    told = " ".join(remarks())
    assert "Før ændringen stod Alma som vinder." in told
    assert "Kast 9 (Almas sekser) tæller ikke med" in told
    assert "dette tæller ikke" not in told
    assert "Kontrollen fandt ingen fejl" not in page()
    for style in ("story", "tale"):
        assert "stod Alma som vinder" in " ".join(run(f"narrate --style {style}").out.split())


def test_a_recolouring_is_told_as_a_correction_with_the_dogs_that_it_changed():
    write_board(logs.rules("- gul " + "- " * 18)["board"])
    ok(f"new {LOG} --board vores.yaml --player Alma --player Søren")
    run("roll 2 3")
    run("mend --colour Søren=gul")
    [remark] = remarks()
    assert has_line(remark, "rettet", "Søren", "gule", "blå", "stillingen", "Søren")
    assert "Alma" not in remark


def test_the_board_before_an_edited_last_line_has_its_own_rolls_number():
    a_game("6 1 6 1 6 1 6")
    Path(LOG).write_text(
        Path(LOG).read_text("utf-8").replace('winner":"rød', 'winner":"blå'), "utf-8"
    )
    assert re.findall(r'tabindex="-1">(.*?)<', page())[-2:] == ["Kast 6", "Efter kast 6"]


def test_the_standings_page_gives_no_advice_on_names_or_ages():
    for number, player in enumerate(["Freja::5", "Freja::5", "Frejja::5", "Freja::11"]):
        ok(f"new klub/{number}.jsonl --board standard --player {player} --player Bo")
    written = ok("standings klub -o -")
    assert "ligner" in written.err
    assert "11 år" in written.err
    assert "ligner" not in written.out
    assert "11 år" not in written.out


PAGES = {"replay": f"report {LOG} -o", "standings": "standings klub -o"}


@pytest.mark.parametrize("kind", PAGES)
@pytest.mark.slow
def test_a_page_replaces_only_our_own_of_its_kind(kind):
    a_game("1")
    (other,) = set(PAGES) - {kind}
    ok(f"{PAGES[other]} other.html")
    ok("sheet sheet.html --board standard")
    Path("index.html").write_text("<!DOCTYPE html>\n<title>Stillingen</title><p>Vores klub")
    for file in ("other.html", "sheet.html", "index.html"):
        assert "findes allerede" in refused(f"{PAGES[kind]} {file}", log=file).err
    Path("older.html").write_bytes((FIXTURES / "earlier-pages" / f"{kind}.html").read_bytes())
    ok(f"{PAGES[kind]} ours.html --lang en")
    for file in ("ours.html", "older.html"):
        ok(f"{PAGES[kind]} {file}")
        assert Path(file).read_text("utf-8") == ok(f"{PAGES[kind]} -").out


def test_a_damaged_log_quotes_nothing_that_its_lost_part_may_have_withdrawn():
    a_game("1 2")
    run("note hemmelig")
    run("roll 3")
    run("undo --line 4")
    Path(LOG).write_bytes(Path(LOG).read_bytes().replace(b'"pips":3', b'"pips":4'))
    assert "hemmelig" not in shared()
