"""Table mode through a pipe."""

from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok


def at_the_table(track, *answers, **changes):
    """Gives what was said from the first prompt on."""
    logs.write_log(header(rules(track, **changes)))
    said = ok("record g.jsonl", stdin="".join(f"{answer}\n" for answer in answers)).out
    return said[said.index("Kast 1, ") :]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2", rolled("rød", 2)),
        (" To ", rolled("rød", 2)),
        ("Alma 2", rolled("rød", 2)),
        ("1 GUL", rolled("rød", 1, paw="gul")),
        ("1 tom", rolled("rød", 1, paw="blank")),
        ("1 ?", rolled("rød", 1)),
        ("4 til 3", rolled("rød", 4, landed=3)),
        ("4 to 1 yellow", rolled("rød", 4, paw="gul", landed=1)),
        ("Alma står 0", event("observed", player="rød", front=0)),
        ("blaa stykker 1", event("observed", player="blå", pieces=1)),
        ("felt blå 1 gul", event("field_seen", lane="blå", field=1, paw="gul", since=1)),
        ("spring", event("skipped", player="rød")),
        ("note Mormor er her!", event("noted", text="Mormor er her!")),
        ("opgiv", event("game_ended", winner=None)),
    ],
)
def test_what_each_answer_writes(typed, written):
    at_the_table("? - - - -", typed)
    assert events_in()[1:] == [written]


@pytest.mark.parametrize(
    "slip",
    [
        "7",
        "44",
        "4 7",
        "fortyd",
        "ret",
        "ret 9 1",
        "felt",
        "2 lilla",
        "Bo står 3",
        "Søren 2",
        "\x1b[A",
        "fortryd",
    ],
)
def test_a_slip_of_the_finger_gets_one_line_and_the_same_prompt(slip):
    lines = at_the_table("- - -", slip).splitlines()
    assert lines[2].startswith("Kast 1, Alma (rød) > ")
    assert len(events_in()) == 1


@pytest.mark.parametrize("typed", ["", "?", "stilling", "pause"])
def test_some_answers_write_nothing(typed):
    at_the_table("- - -", typed)
    assert len(events_in()) == 1


def test_a_roll_is_not_lost_when_the_scribe_leaves_at_the_question():
    at_the_table("? ?", "2")
    assert events_in()[1:] == [rolled("rød", 2)]
    resumed = ok("record g.jsonl", stdin="felt rød 2 blå\n").out
    assert "Kast 1: Alma slår 2" in resumed
    assert (findings_in(), dogs_in()["blå"]) == ([], (0, 2))


def test_a_question_can_be_backed_out_of():
    at_the_table("? ?", "2", "fortryd", "1", "4", "tom")
    assert events_in()[1:] == [rolled("rød", 1, paw="blank")]


@pytest.mark.parametrize(
    ("answers", "written"),
    [
        (["1"], []),
        (["2", ""], [rolled("rød", 1)]),
        (["2", "2"], [rolled("rød", 1, paw="gul", landed=2)]),
        (
            ["3"],
            [
                event("field_seen", lane="rød", field=1, paw="gul", since=1),
                rolled("rød", 1, paw="gul"),
            ],
        ),
    ],
    ids=["the typing", "the count, mended", "the count, let stand", "our board"],
)
def test_another_paw_than_we_know_asks_which_is_wrong(answers, written):
    at_the_table("blå gul -", "1 gul", *answers)
    assert events_in()[1:] == written


def test_it_asks_about_a_field_that_a_step_back_makes_count():
    said = at_the_table("? ? ? ?", "3 tom", "1 rød", "rød", max_pieces=1, step_back_field="applies")
    assert "bakker til felt 2" in said
    assert (findings_in(), dogs_in()["rød"]) == ([], (2, 0))


@pytest.mark.parametrize(("answer", "front", "shifts"), [("ja", 3, False), ("n", 4, True)])
def test_a_correction_never_shifts_learned_fields_without_a_word(answer, front, shifts):
    said = at_the_table("? " * 6, "1 gul", "1 tom", "2 blå", "ret 1 2", "måske", answer)
    assert dogs_in()["rød"][0] == front
    assert ("felt 4 fra ukendt til blå" in said) == shifts


def test_correcting_an_overshoot_does_not_land_the_dog_again():
    at_the_table("- - blå", "3", "1", "6", "ret 3 5", finish="exact")
    assert events_in()[-1] == event("corrected", target=3, pips=5)


def test_a_field_that_was_learned_wrongly_is_mended_on_the_spot():
    assert "felt rød 1 blå fra 1" in at_the_table(
        "? ?", "1 gul", "felt rød 1 blå", "felt rød 1 blå fra 1"
    )
    assert dogs_in()["blå"] == (0, 2)
    ok("verify g.jsonl")


def test_a_second_game_asks_only_about_fields_not_seen_before():
    at_the_table("? " * 6, "1 blå", "2 tom")
    said = ok("record 2.jsonl --like g.jsonl", stdin="1\n2\n2\ngul\n").out
    assert said.count("Hvilket poteaftryk") == 1
    assert dogs_in("2.jsonl") == {"rød": (3, 1), "blå": (2, 2)}


@pytest.mark.parametrize(
    ("choice", "front", "codes"), [(1, 2, 1), (2, 3, 2), (3, 2, 0), ("fortryd", 2, 0)]
)
def test_a_failed_check_gives_the_likely_slip_and_a_way_on(choice, front, codes):
    assert "1 felt for langt" in at_the_table("- " * 5, "2", "Alma står 3", choice)
    assert (dogs_in()["rød"][0], len(findings_in())) == (front, codes)
    ok("verify g.jsonl")


def test_hvorfor_gives_the_rule_behind_the_latest_roll():
    assert "En andens farve" in at_the_table("blå -", "1", "hvorfor")


@pytest.mark.parametrize(
    "answers", [("2", "1", "1", "2"), ("4", "2")], ids=["a claim", "the rules"]
)
def test_uenig_can_end_in_a_ruling(answers):
    at_the_table("rød - -", "1", "uenig", *answers)
    assert events_in()[-1] == event("ruled", question="last_piece", answer="keep", since=1)


def test_a_roll_that_was_left_unsettled_is_said_not_to_be_saved():
    assert "ikke skrevet ned" in at_the_table("blå gul -", "1 gul")
    assert len(events_in()) == 1


def test_the_fingerprint_to_note_comes_only_once_the_result_is_final():
    before, after = at_the_table("?", "1 ?", "4", "felt rød 1 tom").split("> felt rød 1 tom")
    assert "felt rød 1" in before.split("> 4")[1]
    assert "fingeraftryk" not in before
    assert ok("verify g.jsonl --json").json["fingerprint"] in after.replace(" ", "")


def test_going_back_many_rolls_lists_them_and_fits_a_small_screen():
    logs.write_log(header(rules("? " * 12), logs.COLOURS))
    said = ok(
        "record g.jsonl",
        stdin="1 tom\n2 gul\n2 til 3 tom\n1 rød\n" + "4 tom\n" * 4 + "fortryd til 1\n",
    ).out
    answer = said.split("fortryd til 1\n")[1].split("Kast 2, ")[0]
    assert "Søren 2 gul, Åse 2 til 3 tom, Niels 1 rød, Alma 4 tom" in answer
    assert sum(len(line) // 80 + 1 for line in answer.splitlines()) < 24


def test_a_rule_can_be_looked_up_at_the_table():
    assert "Hvis tur er det?" in at_the_table("-", "regel må man slå om?")


def test_a_win_can_still_be_taken_back():
    said = at_the_table("-", "4", "1", "fortryd", "1")
    assert "Alma (rød) har vundet" in said
    assert dogs_in() == {"rød": (1, 1), "blå": (0, 1)}


def test_set_up_asks_again_until_it_has_good_answers():
    answers = [
        "Alma",
        "Alma, Bo og Åse",
        "x",
        "9 felter",
        "brun sort",
        "Brun, sort, grå",
        "3",
        "2",
        "15",
    ]
    ok("record g.jsonl", stdin="\n".join([*answers, "gul", "den grå", "grå", "", "Per", "åse", ""]))
    (start,) = events_in()
    assert [player["colour"] for player in start["players"]] == ["grå", "brun", "sort"]
    assert (start["first"], start["rules"]["spans"]) == ("sort", [1, 3, 5, 7, 9, 11, 13, 15])
    assert start["rules"]["board"]["lanes"]["grå"] == ["unknown"] * 9


def test_set_up_asks_only_for_what_the_flags_leave_out():
    ok("record g.jsonl --player A --player B --lang en", stdin="example\n3\n")
    assert events_in()[1:] == [rolled("rød", 3)]


def test_leaving_during_set_up_creates_nothing():
    assert gravhund("record", "g.jsonl", stdin="Alma, Bo\n").code == 3
    assert not Path("g.jsonl").exists()
