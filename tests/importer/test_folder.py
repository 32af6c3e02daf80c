"""`import --all`: a game that the folder has is left out, and a corrected sheet corrects it."""

import shutil
from pathlib import Path

import pytest

from gravhund_cli import replay
from tests.support.running import gravhund, ok, refused

LOG = "klub/ark.jsonl"
PIPS = [6, 1, 6, 2, 5, 3, 4, 1, 3, 2, 6]
"""Alma wins on the last."""


def sheet(pips=PIPS, names="Alma;Bo", title=""):
    cells = [*map(str, pips), ""]
    rows = [f"{a};{b}" for a, b in zip(cells[::2], cells[1::2], strict=False)]
    Path("ark.csv").write_text("\n".join([title, names, *rows]), "utf-8")


def logs_in_the_folder():
    return sorted(path.name for path in Path("klub").iterdir())


def all_about(log):
    game = replay(log)
    return game.names, game.date, game.rules, game.state.key, game.ok, len(game.rolls)


@pytest.fixture(autouse=True)
def imported_once():
    sheet()
    ok("import ark.csv klub --board standard --all")


@pytest.mark.parametrize(
    ("change", "flags", "said"),
    [
        ({"pips": [6, 1, 6, 4, *PIPS[4:]]}, "", "I kast 4 slog Bo 4, ikke 2."),
        ({"pips": [*PIPS[:-1], 1, 2, 6]}, "", "Der er 2 kast mere."),
        ({"pips": PIPS[:-1]}, "", "Der er 1 kast mindre."),
        ({"names": "Alma;Bob"}, "", "Bo hedder nu Bob."),
        ({"names": "Alma (gul);Bo (rød)"}, "", "Alma har den gule gravhund"),
        ({"title": "24.12.2025"}, "", "Spillet er fra den 24. december 2025."),
        ({}, "--fields 30 --anyway", "Banerne har 30 felter"),
    ],
)
@pytest.mark.slow
def test_a_corrected_sheet_is_refused_and_then_corrects_its_log(change, flags, said):
    before, data = all_about(LOG), Path(LOG).read_bytes()
    sheet(**change)
    flags = flags or "--board standard"
    command = f"import ark.csv klub --all {flags}"
    assert said in refused(command, log=LOG).err
    assert said in ok(f"{command} --update --dry-run").out
    assert Path(LOG).read_bytes() == data
    assert said in ok(f"{command} --update").out
    ok(f"import ark.csv fresh.jsonl {flags}")
    assert all_about(LOG) == all_about("fresh.jsonl")
    assert Path(LOG).read_bytes().startswith(data)
    assert said in ok(f"verify {LOG}").out
    assert "ligger allerede" in ok(command).out
    assert logs_in_the_folder() == ["ark.jsonl"]
    ok(f"undo {LOG}")
    assert all_about(LOG) == before


def test_an_update_keeps_what_was_mended_and_noted_in_the_log():
    ok(f"mend {LOG} --rename Alma=Alba --colour Bo=gul --anyway")
    ok(f"note {LOG} kage")
    assert "ligger allerede" in ok("import ark.csv klub --board standard --all").out
    sheet([6, 1, 6, 4, *PIPS[4:]])
    ok("import ark.csv klub --board standard --all --update")
    game = replay(LOG)
    assert (game.names, game.rolls[3].event.pips) == ({"rød": "Alba", "gul": "Bo"}, 4)
    assert [step.event.text for step in game.steps if step.event.type == "noted"] == ["kage"]


def test_as_new_keeps_both_and_both_count():
    sheet([6, 1, 6, 4, *PIPS[4:]])
    ok("import ark.csv klub --board standard --all --as-new")
    ok("import ark.csv klub --board standard --all")
    table = ok("standings klub --json").json
    assert (table["games"], table["passed_over"], table["lookalikes"]) == (2, [], [])


def test_on_a_terminal_it_asks(monkeypatch):
    monkeypatch.setattr("gravhund_cli.cli.import_sheets.can_ask", lambda: True)
    sheet([6, 1, 6, 4, *PIPS[4:]])
    assert gravhund("import", "--board=standard", "ark.csv", "klub", "--all", stdin="\n").code == 3
    ok("import ark.csv klub --board standard --all", stdin="1\n")
    assert replay(LOG).rolls[3].event.pips == 4


def test_next_weeks_game_under_the_same_name_is_new_and_takes_one_line():
    sheet([2, 5, 1, 6, 3, 6, 4, 4, 1, 3, 2, 6])
    assert len(ok("import ark.csv klub --board standard --all").out.splitlines()) == 2
    assert logs_in_the_folder() == ["ark (2).jsonl", "ark.jsonl"]


def test_a_damaged_log_does_not_keep_its_sheet_out():
    Path(LOG).write_bytes(Path(LOG).read_bytes().replace(b'"pips":5', b'"pips":4'))
    ok("import ark.csv klub --board standard --all")
    assert replay("klub/ark (2).jsonl").winner == "rød"


def test_a_corrected_copy_of_a_log_is_not_dropped():
    shutil.copy(LOG, "b.jsonl")
    ok("correct b.jsonl 2 3")
    assert "I kast 2 slog Bo 3, ikke 1." in refused("import b.jsonl klub --all", log=LOG).err
    ok("import b.jsonl klub --all --update")
    ok(f"diff b.jsonl {LOG}")


def test_a_sheet_is_known_again_without_the_date_that_it_was_given():
    Path("ark.csv").write_text("Ida;Bo\n" + "1;2\n2;1\n" * 3)
    ok("import ark.csv klub --board standard --all --date 2026-09-04")
    assert "ligger allerede" in ok("import ark.csv klub --board standard --all").out
