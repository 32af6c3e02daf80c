"""A change is told in the same words everywhere, and apart from ordinary play."""

from html import unescape
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, rolled
from tests.support.running import gravhund, ok
from tests.web.support import new_client

R, B = "rød", "blå"
LOG = "spil/g.jsonl"


@pytest.fixture(autouse=True)
def a_game():
    Path("spil").mkdir()
    logs.write_log(logs.header(logs.rules("- " * 12)), path=LOG)


def run(*commands):
    for command in commands:
        verb, *words = command.split()
        result = gravhund(verb, LOG, *words)
        assert result.code in (0, 1), result.err
    return result.out


@pytest.mark.parametrize(
    ("command", "typed", "words", "anchor"),
    [
        ("correct 2 6 --insert", "glemt 2 6", "Kast 2 er sat ind: Søren slår 6.", 2),
        ("correct 3 --remove", "dobbelt 3", "Kast 3 er fjernet. Der stod: Alma slår 3.", 2),
        ("correct 3 5", "ret 3 5\nnej", "Kast 3 er rettet: Alma slog en femmer, ikke en treer.", 3),
        ("mend --rename Alma=Ida", "Alma hedder Ida", "Alma hedder nu Ida.", 0),
        ("mend --colour Alma=gul", "Alma er gul", "Alma har den gule gravhund, ikke den røde", 0),
        ("undo --to 2", "fortryd til 2", "Fortrudt fra og med kast 3: Alma 3, Søren 4.", 2),
    ],
)
def test_the_command_the_table_the_audit_and_both_pages_agree(command, typed, words, anchor):
    run("roll 1 2 3 4")
    Path("table.jsonl").write_bytes(Path(LOG).read_bytes())
    assert words in ok("record table.jsonl", stdin=typed + "\n").out
    assert words in run(command)
    assert words in run("narrate --style audit")
    assert words in run("verify")
    assert words in unescape(new_client().get("/table/g.jsonl?key=k").text)
    remarks = [line for line in run("report -o -").splitlines() if '<li class="remark' in line]
    (remark,) = remarks
    assert words in unescape(remark)
    assert f'href="#roll-{anchor}"' in remark


def test_a_wrong_claim_that_was_played_past_stays_on_the_page():
    run("roll 6 1", "end --winner Søren", "roll 6 1 6")
    assert "Søren blev meldt som vinder, men havde ikke vundet." in run("report -o -")


def test_ordinary_play_is_summed_up_in_a_line_and_the_json_keeps_every_code():
    run("adopt step_back=2", "mend --head-start Søren=3", "roll 1", "skip", "join Åse")
    run("roll 2 --landed 4", "roll 1", "undo", "leave Åse")
    heading, head_start, ordinary, _fingerprint = run("verify").splitlines()
    assert ": I orden. " in heading
    assert head_start == "Søren har forspring og begynder på felt 3."
    assert ordinary == "Undervejs: Åse kom med; Åse gik ud; 1 oversprunget tur; 1 tællefejl."
    codes = [finding["code"] for finding in ok("verify --json", LOG).json["findings"]]
    assert codes == ["rules_changed", "revised", "skipped", "joined", "miscounted", "left"]
    assert run("verify --strict").count("Advarsel i linje") == 6


def test_a_win_that_is_renamed_is_spelt_out_with_no_comfort():
    run("roll 6 1 6 1 6", "mend --rename Alma=Carl")
    said = run("verify")
    assert "Alma hedder nu Carl. (Gjort efter sejren; vinderen var Alma og er nu Carl.)" in said
    assert "ikke gøre noget" not in said
    run("undo")
    assert ": I orden. Alma" in run("verify")


def test_an_adjustment_that_wins_is_not_ordinary():
    run("roll 1", "adjust Søren --front 30")
    assert "Spillerne rettede Sørens hund til" in run("verify")


def test_the_audit_gives_the_time_and_marks_a_later_day_and_a_ruling_that_reaches_back():
    day, later = {"at": "2026-12-20T15:00:00+01:00"}, {"at": "2026-12-22T09:30:00+01:00"}
    ruling = event("ruled", question="last_piece", answer="keep", since=1, **later)
    events = [rolled(R, 1, **day), rolled(B, 2, **day), ruling]
    logs.write_log(logs.header(logs.rules("rød - - -")), *events, path=LOG)
    (entry,) = [line for line in run("narrate --style audit").splitlines() if "kl. " in line]
    assert entry.startswith("Den 22. december 2026 kl. 09:30:00, linje 4: Aftalt fra og med kast 1")
    assert entry.endswith("(Gjort en senere dag; ændrede stillingen.)")


def test_changes_too_far_back_in_a_long_log_are_still_warned_of(monkeypatch):
    monkeypatch.setattr("gravhund_cli.game.revisions.BUDGET", 0)
    run("roll 1 2", "correct 1 3", "correct 2 4")
    said = run("verify")
    assert "Kast 2 er rettet" in said
    assert "Almas kast blev rettet bagefter" in said
    assert "før linje 5 ikke er gennemgået" in run("narrate --style audit")
