"""That no changed win is hidden, and that honest housekeeping marks nothing. All is made up."""

import csv
import io
import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.support import logs
from tests.support.households import random_board, write_board
from tests.support.running import gravhund, ok

LOG = "klub/g.jsonl"
PLAYERS = ["Alma", "Søren", "Freja"]


class Clock:
    def __init__(self):
        self.time = datetime(2026, 9, 4, 16, tzinfo=UTC)

    def __call__(self):
        self.time += timedelta(seconds=1, microseconds=1)
        return self.time.isoformat()

    def wait(self, seconds):
        self.time += timedelta(seconds=seconds)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    Path("klub").mkdir()
    fake = Clock()
    monkeypatch.setattr("gravhund_cli.recording.write.now", fake)
    return fake


def state(log):
    return gravhund("replay", log, "--json").json


def winner(log):
    game = gravhund("verify", log, "--json").json
    return game["winner"] and game["ok"] and name_of(log, game["winner"])


def name_of(log, colour):
    events = map(json.loads, Path(log).read_text("utf-8").splitlines())
    setup = [event for event in events if "players" in event][-1]
    return next(player["name"] for player in setup["players"] if player["colour"] == colour)


def play_out(log, random):
    while gravhund("roll", log, random.randint(1, 6)).code == 0:
        pass


def played(log, random, board="vores.yaml", players=PLAYERS):
    ok(f"new {log} --board {board}", *(f"--player={name}" for name in players))
    play_out(log, random)
    return log


def a_short_game(log=LOG, players=("Alma", "Søren"), rolls="6 1 6 1 3"):
    """On twelve blank fields Alma wins with the fifth roll."""
    write_board(logs.rules()["board"])
    ok(f"new {log} --board vores.yaml", *(f"--player={name}" for name in players))
    ok(f"roll {log} {rolls}")


def marks(*flags):
    found = gravhund("standings", "klub", "--json", *flags).json
    return {(Path(each["file"]).name, each["why"]) for each in found["marked"]}


def rewrite(log, change):
    events = [json.loads(line) for line in Path(log).read_text("utf-8").splitlines()]
    Path(log).write_bytes(logs.as_lines(change(events)))


def unseal(log):
    rewrite(log, lambda events: [{k: v for k, v in e.items() if k != "hash"} for e in events])


def unseal_and_take_the_win(log, random, other):
    rewrite(log, lambda events: events[:-2])
    play_out(log, random)
    unseal(log)


def replace_by_a_copy(log, *flags):
    Path(log).rename("outside.jsonl")
    ok(f"import outside.jsonl {log}", *flags)
    Path("outside.jsonl").unlink()


def edit_and_salvage(log, random, other):
    rewrite(log, lambda events: [*events[:-2], events[-2] | {"pips": 0}, events[-1]])
    replace_by_a_copy(log, "--salvage")
    play_out(log, random)


def commands(*lines):
    def run(log, random, other):
        values = {"other": other, "winner": winner(log), "pips": random.randint(1, 6)}
        values["roll"] = random.randint(1, 6)
        for line in lines:
            name, *rest = line.format(**values).split()
            gravhund(name, log, *rest)
        play_out(log, random)

    return run


TAMPERING = {
    "undo later": commands("undo"),
    "far back": commands("undo --to {roll}"),
    "adjust": commands("undo", "adjust {other} --front 40"),
    "adjust and roll": commands("undo", "adjust {winner} --front 1"),
    "miscount": commands("undo", "roll 1 --landed 1"),
    "skip": commands("undo", "skip", "skip"),
    "leave": commands("undo", "leave {winner}"),
    "adopt": commands("undo", "adopt finish=exact"),
    "correct": commands("correct {roll} {pips}"),
    "insert": commands("correct {roll} {pips} --insert --anyway"),
    "remove": commands("correct {roll} --remove --anyway"),
    "field": commands(*(f"field rød {n} blå --from-roll 1" for n in range(3, 14))),
    "first": commands("mend --first {other} --anyway"),
    "head start": commands("mend --head-start {other}=9 --anyway"),
    "rule": commands("mend --set finish=exact --anyway"),
    "another board": commands("mend --board anden.yaml --anyway"),
    "swap": commands("mend --rename {winner}={other} --rename {other}={winner}"),
    "rename": commands("mend --rename {winner}=Viggo"),
    "rename in steps": commands(
        "mend --rename {winner}=X", "mend --rename {other}={winner}", "mend --rename X={other}"
    ),
    "unseal": unseal_and_take_the_win,
    "sealed copy": lambda *how: (unseal_and_take_the_win(*how), replace_by_a_copy(how[0])),
    "salvage": edit_and_salvage,
}
AT_ONCE_IS_A_SLIP = ("undo later", "far back")


@pytest.mark.parametrize("how", TAMPERING)
@pytest.mark.slow
def test_a_changed_win_is_marked_or_left_out(how, clock):
    random = Random(how)
    write_board(random_board(random, length=14))
    write_board(random_board(random, length=14), "anden.yaml")
    played("klub/honest.jsonl", random)
    changed = set()
    for number in range(40):
        log = played(f"klub/{number}.jsonl", random)
        was = winner(log)
        clock.wait(300 if how in AT_ONCE_IS_A_SLIP else random.choice([0, 300]))
        TAMPERING[how](log, random, random.choice([name for name in PLAYERS if name != was]))
        if winner(log) != was:
            changed.add(log)
        if len(changed) == 3:
            break
    found = gravhund("standings", "klub", "--json").json
    told = {Path(each["file"]) for each in (*found["marked"], *found["passed_over"])}
    assert changed
    assert set(map(Path, changed)) <= told
    assert Path("klub/honest.jsonl") not in told
    assert not told & {Path(record["file"]) for record in found["records"].values()}


@pytest.mark.parametrize("seed", range(4))
def test_housekeeping_marks_nothing(seed):
    random = Random(seed)
    write_board(random_board(random, length=18))
    played("klub/other.jsonl", random)
    chores = [
        commands("undo"),
        commands("undo", "undo"),
        commands("mend --date 2026-09-01"),
        commands("mend --board vores.yaml --anyway"),
        commands("mend --rename Frejja=Freja"),
        commands("mend --rename Gæst=Viggo"),
        commands("note tak"),
    ]
    for number in range(5):
        log = played(f"klub/{number}.jsonl", random, "standard", ["Frejja", "Gæst"])
        slips = [chore for chore in chores[:2] if random.random() < 0.5]
        for chore in (*slips, *random.sample(chores[2:], 5)):
            chore(log, random, None)
    played("klub/still-misspelt.jsonl", random, players=["Frejja", "Alma"])
    assert ok("standings klub --json").json["games"] == 7
    assert marks() == set()


@pytest.mark.parametrize(("seconds", "is_marked"), [(110, False), (125, True), (-3600, True)])
def test_a_win_may_be_taken_back_for_two_minutes(clock, seconds, is_marked):
    a_short_game(rolls="6 6 6 6 3")
    clock.wait(seconds)
    ok(f"undo {LOG}")
    ok(f"roll {LOG} 1 3")
    assert winner(LOG) == "Søren"
    assert marks() == ({("g.jsonl", "winner_changed")} if is_marked else set())


def test_a_win_that_is_given_back_is_not_marked(clock):
    a_short_game()
    clock.wait(3600)
    ok(f"mend {LOG} --first Søren")
    assert marks() == {("g.jsonl", "winner_changed")}
    ok(f"undo {LOG}")
    assert marks() == set()


def test_a_field_named_after_a_provisional_win_may_change_the_winner():
    ok(f"new {LOG} --fields 12 --player Alma --player Søren")
    for pips in (6, 6, 6, 6, 3):
        ok(f"roll {LOG} {pips} --paw unknown")
    assert marks() == {("g.jsonl", "provisional")}
    ok(f"field {LOG} blå 6 rød")  # so Alma's dog is longer, and not yet home
    ok(f"roll {LOG} 3")
    assert winner(LOG) == "Søren"
    assert ("g.jsonl", "winner_changed") in marks()


@pytest.mark.parametrize(("last", "is_marked"), [("1 --landed 15", True), ("4 --landed 15", False)])
def test_a_miscount_is_marked_only_if_the_die_would_not_have_done_it(last, is_marked):
    a_short_game(rolls="6 1 6 1")
    ok(f"roll {LOG} {last}")
    assert marks() == ({("g.jsonl", "set_by_hand")} if is_marked else set())


def test_a_rename_is_marked_only_while_the_old_name_is_somebody_elses():
    a_short_game()
    ok(f"mend {LOG} --rename Alma=Alba")
    a_short_game("klub/2.jsonl", ("Alma", "Søren"), "6 2 6 2 3")
    assert marks() == set()
    a_short_game("klub/3.jsonl", ("Alma", "Alba"), "6 3 6 3 3")  # so they are two children
    assert marks() == {("g.jsonl", "winner_changed")}
    ok("mend klub/3.jsonl --date 2020-01-01")
    assert marks("--since", "2026-01-01") == {("g.jsonl", "winner_changed")}


@pytest.fixture
def a_stolen_win():
    a_short_game("klub/a.jsonl", rolls="5 1 5 1 5")
    a_short_game()
    ok(f"undo {LOG}")
    ok(f"adjust {LOG} Søren --front 40")


@pytest.mark.usefixtures("a_stolen_win")
def test_the_game_is_named_in_text_page_and_sheet():
    said = "g.jsonl: Vinderen er ændret efter sejren; vinderens hund er sat over stregen"
    assert said in " ".join(ok("standings klub").out.split())
    assert (
        f"Alma og Søren den 4. september 2026 ({said.replace(':', '):')}"
        in ok("standings klub -o -").out
    )
    for flags in ("", "--without Søren"):
        rows = csv.reader(io.StringIO(ok(f"standings klub --csv {flags}").out), delimiter=";")
        assert said in list(rows)[1][-1]
    assert "men vinderen er ændret efter sejren" in ok(f"report {LOG} -o -").out


@pytest.mark.usefixtures("a_stolen_win")
def test_verify_leads_with_it_and_counts_it_apart():
    ok("mend klub --rename Alma=Almah")
    lines = ok("verify klub").out.splitlines()
    assert "g.jsonl" in lines[1]
    assert any(line.startswith("2 logfiler: 1 i orden, 1 med en bemærkning") for line in lines)
    assert not any("hedder nu" in line for line in lines)
    assert "Alma hedder nu Almah" in ok("verify klub/a.jsonl").out


def test_what_rests_on_a_guess_is_summed_up_and_sets_no_record():
    write_board(logs.rules()["board"])
    Path("ark.csv").write_text("Alma;Bo\n6;1\n6;1\n3;\n")
    ok("import ark.csv klub/ark.jsonl --board vores.yaml")
    assert marks() == {("ark.jsonl", "assumed_colours")}
    assert ok("standings klub --json").json["records"] == {}
    said = ok("standings klub").out
    assert "1 spil med gættede farver" in said
    assert "ark.jsonl" not in said


def test_a_sealed_copy_of_an_unsealed_log_keeps_its_warning():
    a_short_game()
    unseal(LOG)
    replace_by_a_copy(LOG)
    ok(f"undo {LOG}")  # of the note that says so
    findings = ok(f"verify {LOG} --json").json["findings"]
    assert [finding["code"] for finding in findings] == ["unsealed"]
    assert marks() == {("g.jsonl", "unsealed_copy")}


@pytest.mark.parametrize(
    "note",
    [
        "Kopieret fra en log uden segl. Seglet dækker kun tiden efter kopieringen.",
        "Copied from an unsealed log. The seal covers only the time since the copy.",
    ],
)
def test_so_does_a_copy_that_an_earlier_release_made(note):
    turns = zip(["rød", "blå"] * 3, [6, 1, 6, 1, 3], strict=False)
    rolls = [logs.rolled(colour, pips) for colour, pips in turns]
    logs.write_log(logs.header(), *rolls, logs.event("noted", text=note), path=LOG)
    assert marks() == {("g.jsonl", "unsealed_copy")}


@pytest.mark.slow
def test_one_players_sixes_are_not_the_dies_fault_and_are_on_no_page():
    random = Random(1)
    for number in range(8):
        rolls = []
        for _ in range(20):
            rolls += [logs.rolled("rød", 6), logs.rolled("blå", random.randint(1, 6))]
        header = logs.header(logs.rules("- " * 117), meta={"date": f"2026-09-0{number + 1}"})
        logs.write_log(header, *rolls[:-1], path=f"klub/{number}.jsonl")
    found = ok("dice klub --json").json
    assert (found["verdict"], found["stand_out"]) == ("too_few", ["Alma"])
    assert "skæv" not in ok("dice klub").out
    page = ok("standings klub --without Alma -o -").out
    assert "Alma" not in re.search('(?s)<section class="die">.*', page)[0]
