"""A sheet never overwrites, doubles or trims a game."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import replay, standings
from tests.support.households import random_board, write_board
from tests.support.running import FIXTURES, gravhund, ok, refused

A = "Alma;Bo\n6;2\n6;1\n6;3\n6;4\n6;\n"
"""Alma wins with the last roll, on the example board."""
B = A.replace("4", "5")
UNFINISHED = "Alma (rød);Bo (blå)\n1;2\n3;1\n2;3\n1;4\n2;2\n"
PIPS = "6 2 6 1 6 3 6 4 6"
LOG = "klub/a.jsonl"
UPDATE = "import b.csv klub --all --update"


def imported(text=A, flags="--board standard"):
    Path("a.csv").write_text(text, "utf-8")
    ok(f"import a.csv klub --all {flags}")


def changed_to(text):
    Path("b.csv").write_text(text, "utf-8")


def recorded(pips=PIPS, flags="--player Alma --player Bo"):
    Path("klub").mkdir()
    ok(f"new klub/bord.jsonl --board standard {flags}")
    ok(f"roll klub/bord.jsonl {pips}")


def pips_in(log=LOG):
    return [roll.pips for roll in replay(log).standing_rolls]


def wins():
    return {player["name"]: player["wins"] for player in standings("klub")["players"]}


def by_hand(game):
    """All that stands in a game, but for the pips."""
    return [
        (e.type, getattr(e, "landed", None), getattr(e, "paw", None)) for e in game.history.standing
    ]


@pytest.mark.parametrize(
    "command",
    [
        "correct 2 2 --landed 3",
        "correct 1 1 --paw blå",
        "skip",
        "end",
        "adjust Bo --pieces 3",
        "note hej",
        "adopt step_back=2",
        "leave Bo",
    ],
)
@pytest.mark.slow
def test_all_that_was_done_in_the_log_stays_through_two_updates(command):
    imported(UNFINISHED)
    verb, *words = command.split()
    ok(f"{verb} {LOG}", *words)
    done = by_hand(replay(LOG))
    for pips in (5, 6):
        changed_to(UNFINISHED.replace("4", str(pips)))
        ok(UPDATE)
        assert (by_hand(replay(LOG)), pips_in()[7]) == (done, pips)
    assert "ligger allerede" in ok(UPDATE).out


def test_a_roll_that_was_corrected_by_hand_stays_beside_one_that_the_sheet_corrects():
    imported()
    ok(f"correct {LOG} 2 5")
    changed_to(B)
    ok(UPDATE)
    assert pips_in() == [6, 5, 6, 1, 6, 3, 6, 5, 6]
    ok(f"undo {LOG}")
    assert pips_in() == [6, 5, 6, 1, 6, 3, 6, 4, 6]


@pytest.mark.parametrize(
    ("command", "sheet", "named"),
    [
        ("correct 8 3", UNFINISHED.replace("4", "5"), "kast 8"),
        ("mend --rename Alma=Alba", UNFINISHED.replace("Alma", "Alva"), "Albas navn"),
        ("end", UNFINISHED + "1;1\n", "opgivet"),
        ("roll 3", UNFINISHED + "1;1\n", "kast 11"),
        ("skip", UNFINISHED + "1;1\n", "oversprungne tur"),
        ("undo", UNFINISHED + "1;1\n", "række 7"),
    ],
)
def test_where_both_changed_one_thing_it_is_refused_and_named(command, sheet, named):
    imported(UNFINISHED)
    verb, *words = command.split()
    ok(f"{verb} {LOG}", *words)
    changed_to(sheet)
    assert named in refused(UPDATE, log=LOG).err
    assert len(list(Path("klub").iterdir())) == 1


def test_the_same_change_on_both_sides_is_no_clash():
    imported(UNFINISHED)
    ok(f"correct {LOG} 8 5")
    ok(f"roll {LOG} 1")
    changed_to(UNFINISHED.replace("4", "5") + "1;2\n")
    ok(UPDATE)
    assert pips_in()[7:] == [5, 2, 2, 1, 2]
    changed_to(UNFINISHED.replace("4", "5") + "1;3\n1;\n")
    ok(UPDATE)
    assert pips_in()[7:] == [5, 2, 2, 1, 3, 1]


def test_a_change_that_leaves_rolls_after_the_end_is_refused():
    imported("Alma (rød);Bo (blå)\n6;2\n6;1\n6;3\n6;4\n1;1\n6;\n")
    changed_to("Alma (rød);Bo (blå)\n6;2\n6;1\n6;3\n6;4\n6;1\n6;\n")
    assert "kast 10" in refused(UPDATE, log=LOG).err
    assert gravhund(*UPDATE.split(), "--anyway").code == 1


def test_what_the_flags_no_longer_say_stays():
    write_board(random_board(Random(1), length=30))
    flags = "--rules hurtig --head-start Bo=2 --first Bo --date 2026-01-02"
    imported(UNFINISHED, f"--board vores.yaml {flags}")
    ok("new klub/anden.jsonl --fields 9 --player Ida --player Per")
    before = replay(LOG)
    assert "ligger allerede" in ok("import a.csv klub --all --update").out
    changed_to(UNFINISHED.replace("4", "5"))
    ok(UPDATE)
    assert (replay(LOG).setup, replay(LOG).date) == (before.setup, "2026-01-02")


def test_a_board_that_was_mended_outlasts_the_same_old_flag():
    imported(UNFINISHED)
    ok(f"mend {LOG} --fields 30")
    changed_to(UNFINISHED.replace("4", "5"))
    ok(f"{UPDATE} --board standard")
    assert replay(LOG).rules.board.length == 30


def test_a_recorded_game_is_never_rewritten():
    recorded(f"{PIPS} 1 6 1 6 1", "--player Alma --player Bo --set finish=exact")
    changed_to(B)
    said = refused(UPDATE, log="klub/bord.jsonl").err
    assert ("gravhund diff" in said, "gravhund correct" in said) == (True, True)
    refused("import b.csv klub/bord.jsonl --update", log="klub/bord.jsonl")


@pytest.mark.parametrize("name", ["a.csv", "b.csv"])
def test_other_players_on_another_day_are_another_game_whatever_the_file(name):
    imported(flags="--board standard --date 2026-01-01")
    Path(name).write_text(B.replace("Alma;Bo", "Carl;Dora"))
    ok(f"import {name} klub --all --update --board standard --date 2026-02-02")
    assert wins() == {"Alma": 1, "Bo": 0, "Carl": 1, "Dora": 0}


@pytest.mark.parametrize(
    "sheet", ["2. februar 2026\n" + B, "Alma;Bo\n6;2\n6;1\n", A.replace("Bo", "Søren")]
)
def test_a_resemblance_only_asks_and_naming_the_log_answers(sheet):
    imported(flags="--board standard --date 2026-01-01")
    before = replay(LOG).log.fingerprint
    Path("a.csv").write_text(sheet, "utf-8")
    [command] = refused("import a.csv klub --all --update", log=LOG).commands()
    assert gravhund(*command).code == 0
    assert replay(LOG).log.fingerprint != before


def test_a_recording_and_its_paper_copy_count_once_by_the_recording():
    recorded(flags="--player Alma --player Bo --set finish=exact")
    ok("end klub/bord.jsonl")
    imported()
    assert [path.name for path in Path("klub").iterdir()] == ["bord.jsonl"]
    ok(f"import a.csv {LOG} --board standard")
    assert gravhund("diff", LOG, "klub/bord.jsonl", "--json").json["relation"] == "diverged"
    whys = [each["why"] for each in standings("klub")["passed_over"]]
    assert (wins(), whys) == ({}, ["copy", "abandoned"])


def test_play_is_compared_in_the_order_of_turns():
    recorded(flags="--player Bo:blå --player Alma:rød --first Alma")
    Path("a.csv").write_text(A)
    ok(f"import a.csv {LOG} --board standard")
    assert (ok(f"diff {LOG} klub/bord.jsonl").code, wins()) == (0, {"Alma": 1, "Bo": 0})


@pytest.mark.parametrize("sheet", [B, A.replace("Bo", "Bo (gul)")])
def test_a_paper_copy_that_states_something_else_is_a_conflict(sheet):
    recorded()
    changed_to(sheet)
    gravhund("import", "b.csv", LOG, "--board=standard", "--anyway")
    [passed] = standings("klub")["passed_over"]
    assert (passed["file"], passed["why"]) == (str(Path(LOG)), "conflict")


@pytest.mark.parametrize("flag", ["", "--as-new"])
def test_two_equal_games_in_a_file_are_two_and_each_answers_to_its_own_log(flag):
    for _ in range(2):
        imported(f"Spil 1\n{A}Spil 2\n{A}", f"--board standard {flag}")
        assert wins()["Alma"] == 2
    imported(f"Spil 1\n{B}Spil 2\n{A}", "--update")
    assert [pips_in(f"klub/a-{n}.jsonl")[7] for n in (1, 2)] == [5, 4]


def test_two_files_cannot_both_correct_one_log():
    imported()
    changed_to(B)
    Path("c.csv").write_text(A.replace("4", "1"))
    assert gravhund("import", "b.csv", "c.csv", "klub", "--all", "--update").code == 3
    assert (pips_in()[7], wins()["Alma"]) == (5, 1)


@pytest.mark.parametrize("name", ["release-1", "release-2", "release-3", "release-3-updated"])
def test_a_log_that_an_earlier_release_imported_is_known_again_and_takes_a_correction(name):
    Path("klub").mkdir()
    shutil.copy(FIXTURES / "earlier-imports" / f"{name}.jsonl", LOG)
    sheet = (FIXTURES / "earlier-imports" / "ark.csv").read_text("utf-8")
    changed_to(sheet)
    assert "ligger allerede" in ok("import b.csv klub --all").out
    ok(f"correct {LOG} 2 2")
    changed_to(sheet.replace("3;2", "3;1"))
    ok(UPDATE)
    assert (pips_in(), wins()["Alma"]) == ([6, 2, 6, 2, 5, 3, 4, 1, 3, 1, 6], 1)


class Season:
    """Games on a long board, each with its sheet, its log and what both have been made to say."""

    def __init__(self, random):
        self.random, self.refusals = random, 0
        write_board(random_board(random, length=200))
        self.sheets = [[random.randint(1, 6) for _ in range(24)] for _ in range(3)]
        self.imported = [list(pips) for pips in self.sheets]
        self.due = [list(pips) for pips in self.sheets]
        self.notes = [[] for _ in self.sheets]
        self.miscounts = [{} for _ in self.sheets]
        assert self.run() == {}

    def log(self, game):
        return f"klub/ark-{game + 1}.jsonl"

    def run(self, *flags):
        """Imports the sheet, and returns the record of each game that was left out."""
        lines = []
        for number, pips in enumerate(self.sheets, 1):
            lines += [
                f"Spil {number}",
                *(f"{('Alma', 'Bo')[n % 2]} {p}" for n, p in enumerate(pips)),
            ]
        Path("ark.txt").write_text("\n".join(lines))
        result = gravhund(
            "import", "ark.txt", "klub", "--all", "--json", "--board=vores.yaml", *flags
        )
        records = [json.loads(line) for line in result.out.splitlines()]
        left_out = {game: each for game, each in enumerate(records) if "error" in each}
        assert result.code == (3 if left_out else 0), result.err
        return left_out

    def edit_the_sheet(self, game):
        pips = self.sheets[game]
        if self.random.random() < 0.3:
            pips += [self.random.randint(1, 6) for _ in range(self.random.randint(1, 3))]
        else:
            pips[self.random.randrange(len(pips))] = self.random.randint(1, 6)

    def edit_the_log(self, game):
        random, due, log = self.random, self.due[game], self.log(game)
        at, pips = random.randrange(len(due)), random.randint(1, 6)
        match random.randrange(4):
            case 0:
                ok(f"correct {log} {at + 1} {pips}")
                due[at] = pips
                self.miscounts[game].pop(at, None)
            case 1:
                ok(f"correct {log} {at + 1} {due[at]} --landed {at}")
                self.miscounts[game][at] = at
            case 2:
                ok(f"roll {log} {pips}")
                due.append(pips)
            case 3:
                self.notes[game].append(f"note {random.random()}")
                ok(f"note {log}", self.notes[game][-1])

    def import_again(self):
        is_update = self.random.random() < 0.7
        left_out = self.run(*["--update"] * is_update)
        for game, (sheet, last) in enumerate(zip(self.sheets, self.imported, strict=True)):
            changed = {n: pips for n, pips in enumerate(sheet) if last[n : n + 1] != [pips]}
            due = self.due[game]
            clashes = [
                n
                for n, pips in changed.items()
                if n < len(due) and due[n] != pips
                if last[n : n + 1] != [due[n]] or n in self.miscounts[game]
            ]
            if game in left_out:
                assert changed, left_out[game]
                self.refusals += is_update and not clashes
                if is_update:  # the user gives in
                    sheet[:] = last
                continue
            assert not clashes
            was = list(due)
            for n, pips in changed.items():
                due[n : n + 1] = [pips]
            assert is_update or due == was
            if due != was:  # what both had changed alike is not written, and stays a change
                last[:] = [
                    last[n] if was[n : n + 1] == [p] and n < len(last) else p
                    for n, p in enumerate(sheet)
                ]

    def check(self):
        assert len(list(Path("klub").iterdir())) == len(self.sheets)
        for game, due in enumerate(self.due):
            played = replay(self.log(game))
            rolls = played.standing_rolls
            assert (played.ok, [roll.pips for roll in rolls]) == (True, due)
            assert {
                n: r.landed for n, r in enumerate(rolls) if r.landed is not None
            } == self.miscounts[game]
            assert [s.event.text for s in played.steps if s.event.type == "noted"] == self.notes[
                game
            ]
        assert [each["why"] for each in standings("klub")["passed_over"]] == ["in_progress"] * 3


@pytest.mark.parametrize("seed", range(20))
def test_each_edit_on_either_side_is_in_the_game_or_the_import_was_refused(seed):
    season = Season(random := Random(seed))
    for _ in range(12):
        season.edit_the_sheet(random.randrange(3))
        season.edit_the_log(random.randrange(3))
        season.import_again()
        season.check()
    assert season.refusals <= 1
