"""A change is told in the same words everywhere, and apart from ordinary play."""

import json
from html import unescape
from pathlib import Path
from unicodedata import normalize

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
        ("correct 2 6 --insert", "glemt 2 6", "Kast 2 er sat ind: Søren slog en sekser.", 2),
        (
            "correct 3 --remove",
            "dobbelt 3",
            "Kast 3 er fjernet. Der stod, at Alma slog en treer.",
            2,
        ),
        ("correct 3 5", "ret 3 5\nnej", "Kast 3 er rettet: Alma slog en femmer, ikke en treer.", 3),
        ("mend --rename Alma=Ida", "Alma hedder Ida", "Alma hedder nu Ida.", 0),
        ("mend --colour Alma=gul", "Alma er gul", "Alma har den gule gravhund, ikke den røde", 0),
        ("undo --to 2", "fortryd til 2", "Fortrudt fra og med kast 3: Alma 3, Søren 4.", 2),
    ],
)
def test_every_front_end_agrees_and_the_replay_marks_the_roll(command, typed, words, anchor):
    run("roll 1 2 3 4")
    Path("table.jsonl").write_bytes(Path(LOG).read_bytes())
    assert words in ok("record table.jsonl", stdin=typed + "\n").out
    assert words in run(command)
    assert words in run("narrate --style audit")
    assert words in run("verify")
    assert words in unescape(new_client().get("/table/g.jsonl?key=k").text)
    remarks = [line for line in run("report -o -").splitlines() if '<li class="remark' in line]
    (remark,) = remarks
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
    assert "Almas kast blev rettet fra" in said
    assert "før linje 5 ikke er gennemgået" in run("narrate --style audit")


def start(track, *rolls, **rules):
    """Begins the game again on that track, with rolls given as `PIPS PAW`."""
    header = logs.header(logs.rules(track, **rules), format=2 if "ends" in rules else 1)
    logs.write_log(header, path=LOG)
    for roll in rolls:
        run("roll " + roll.replace(" ", " --paw "))


@pytest.mark.parametrize(
    ("act", "words"),
    [
        ("agree last_piece keep --from-roll 1", "Aftalt fra og med kast 1"),
        ("field rød 1 gul --from-roll 1", "Felt 1 i den røde bane har et gult poteaftryk"),
    ],
)
@pytest.mark.parametrize("undo", ["undo", "undo --to 0"])
def test_the_audit_lists_what_reached_back_also_once_it_is_undone(act, words, undo):
    start("rød - - -")
    run("roll 1 1 1 1", act, undo)
    assert f"linje 6: {words}" in run("narrate --style audit")
    is_a_field_that_stays = act.startswith("field") and "--to" in undo
    assert (words in run("verify")) == is_a_field_that_stays


def test_an_undone_look_that_was_ordinary_play_is_listed_only_as_its_undo():
    start("? ? ? ?", "1 unknown")
    run("field rød 1 gul", "undo")
    assert run("narrate --style audit").count(" kl. ") == 1


def test_a_false_claim_is_named_by_the_act_that_takes_it():
    claim = "meldingen om, at Søren havde vundet."
    run("roll 1 2 3", "end --winner Søren", "roll 2")
    assert f"er taget ud: {claim}" in run("end")
    run("undo")
    assert f"Fortrudt: {claim}" in run("undo --to 1")


def test_a_win_that_changes_hands_in_a_race_for_places_is_told_both_ways():
    start("- " * 6, "4", "4", "1", "5", ends="all_home")
    assert "Søren har ikke vundet alligevel.\nNu er det Alma, der" in run("correct 2 1 --insert")
    assert "Alma har ikke vundet alligevel.\nNu er det Søren, der" in run("correct 2 --remove")


def test_a_stop_that_a_mend_drops_is_told_but_not_a_claim_that_only_followed_a_win():
    start("- " * 6, "4", "1", "5", "1", ends="all_home")
    assert "taget ud: beslutningen om at stoppe løbet." in run("end", "correct 2 1 --insert")
    start("- " * 6, "4", "1", "5")
    assert "taget ud" not in run("correct 2 1 --insert")


def test_strict_gives_no_comfort_and_tells_the_set_up_from_a_later_change():
    run("mend --rename Søren=Bo", "roll 6 1 6", "skip", "roll 6", "mend --rename Alma=Åse")
    said = run("verify --strict")
    assert "for der er 3 advarsler, og --strict tillader ingen" in said
    assert "ikke gøre noget" not in said
    assert said.count("før første kast") == said.count("efter at spillet var begyndt") == 1


def test_changes_are_called_afterwards_only_after_the_end_and_each_undone_thing_has_a_line():
    run("roll 1 2 3", "note saft", "skip", "undo --to 1")
    assert run("verify").splitlines()[1:5] == [
        "Rettet undervejs:",
        "- Fortrudt: Sørens oversprungne tur.",
        "  Fortrudt: noten »saft«.",
        "  Fortrudt fra og med kast 2: Søren 2, Alma 3.",
    ]
    assert "Rettet undervejs og bagefter:" in run("end", "correct 1 2", "verify")


@pytest.mark.parametrize(
    ("mend", "words", "missing"),
    [
        (
            "correct 2 1 --insert --paws follow",
            "Felt 4 i den blå bane står ikke længere som tomt.",
            "felt 8",
        ),
        ("mend --fields 4 --anyway", "taget ud, for feltet findes ikke længere.", "felt 5"),
    ],
)
def test_no_paw_print_is_told_on_a_field_that_the_board_lacks(mend, words, missing):
    start("? " * 6, "4 tom", "4 tom", "1 gul", ends="all_home")
    said = run(mend)
    assert words in said
    assert missing not in said.replace("før: på felt", "")


def test_a_correction_that_changes_nothing_is_not_written_and_an_older_one_is_told_so():
    run("roll 1")
    assert "intet er skrevet" in run("correct 1 1")
    assert ok("correct --json", LOG, "1", "1").json["written"] == []
    logs.write_log(logs.header(), rolled(R, 1), event("corrected", target=1, pips=1), path=LOG)
    assert "Kast 1 er skrevet ned igen uden ændringer" in run("narrate --style audit")


@pytest.mark.parametrize(
    ("correction", "words"),
    [
        (
            "1 1 --landed 2",
            "Alma slog en etter, ikke en toer, men hunden bliver stående på felt 2.",
        ),
        (
            "1 2 --paw gul",
            "Alma slog en toer (set: et gult poteaftryk). Før stod der en toer (tomt",
        ),
    ],
)
def test_a_correction_says_what_else_it_changed(correction, words):
    start("? " * 6, "2 tom")
    assert words in run(f"correct {correction}")


@pytest.mark.parametrize(
    ("mend", "words"),
    [
        ("correct 2 6 --insert", "Det indsatte kast 2 (Sørens sekser) er taget ud igen."),
        ("correct 2 --remove", "Kast 2 (Sørens toer) er sat ind igen."),
        ("correct 2 5", "Ved kast 2 står der nu igen, at Søren slog en toer."),
        ("mend --colour Søren=gul", "Søren har igen den blå gravhund."),
        ("mend --rename Alma=Ida", "Ida hedder igen Alma."),
        ("mend --first Søren", "Det første kast er igen Almas."),
        ("mend --fields 14", "Banerne har igen 12 felter."),
        ("mend --head-start Søren=2", "Søren har ikke længere forspring."),
    ],
)
def test_an_undone_mend_says_what_now_holds(mend, words):
    assert f"Fortrudt: {words}" in run("roll 1 2 3", mend, "undo")
    assert f"Fortrudt: {words}" in run("narrate --style audit")


@pytest.mark.parametrize("times", [1, -1])
def test_a_colour_saved_as_separate_characters_is_said_to_be(times):
    text = json.dumps({"seq": 0, **logs.header()}, ensure_ascii=False)
    Path(LOG).write_text(text.replace(B, normalize("NFD", B), times), encoding="utf-8")
    assert "gemt som to tegn" in run("verify")


def test_undoing_the_last_dog_home_does_not_seem_to_take_the_win_away():
    logs.write_log(logs.header(logs.rules("-", ends="all_home"), format=2))
    ok("roll g.jsonl 4 4")
    assert "vundet" not in ok("undo g.jsonl").out.splitlines()[0]
