"""The plain forms at the table: mending, coming and going, reading the board, playing again."""

import re
from datetime import date
from pathlib import Path

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import dogs_in, events_in, gravhund, ok

R, B, G, Y = logs.COLOURS
TODAY = date.today().isoformat()


def typed(*answers, command="record g.jsonl"):
    return ok(command, stdin="".join(f"{answer}\n" for answer in answers)).out


def at_the_table(track, *answers, **changes):
    logs.write_log(header(rules(track, **changes)))
    return typed(*answers)


@pytest.mark.parametrize(
    ("forms", "command"),
    [
        (
            ["Søren hedder Bo Ib", "Søren hedder egentlig Bo Ib", "blå is called Bo Ib"],
            "mend --rename 'Søren=Bo Ib'",
        ),
        (["Søren er gul", "Søren is yellow"], "mend --colour Søren=gul"),
        (["søren begyndte", "Søren started"], "mend --first Søren"),
        (["pladen har 18 felter", "felter 18", "fields 18"], "mend --fields 18"),
        (["forspring Søren 3", "head start Søren 3"], "mend --head-start Søren=3"),
        (["farverne er rød, blå og sort"], "mend --colours rød,blå,sort"),
        (["glemt 2 5", "glemt kast 2 femmer", "glemt 2\n5", "forgot 2 5"], "correct 2 5 --insert"),
        (["dobbelt 2", "fjern kast 2", "doubled 2"], "correct 2 --remove"),
        (["Søren går", "søren går i seng", "Søren er ude", "Søren leaves"], "leave Søren"),
        (["Åse kommer", "Åse er med", "Åse joins", "Og Åse kommer også"], "join Åse"),
        (["Lille Åse kommer som gul efter Alma"], "join 'Lille Åse:gul' --after Alma"),
        (["husregel\n1", "husregel roll_again_on=6"], "adopt roll_again_on=6"),
        (
            ["husregel\n10\nmad, vand\n99\n7 og 3\n2\n"],
            "adopt 'specials={name: \"mad, vand\", fields: [3, 7], move: -2}'",
        ),
        (["spil videre", "play on"], "adopt ends=all_home"),
        (["3 1 2", "3, 1, 2"], "roll 3 1 2"),
        (["felt gul 2 r t gu"], "field gul 2 r t gu"),
    ],
)
def test_a_plain_form_writes_what_its_command_does(forms, command):
    start = header(rules("- " * 12)), rolled(R, 1), rolled(B, 2), rolled(R, 2)
    name, arguments = command.split(" ", 1)
    ok(f"{name} {logs.write_log(*start, path='c.jsonl')} {arguments}")
    assert len(events_in("c.jsonl")) > len(start)
    for form in forms:
        logs.write_log(*start)
        typed(form)
        assert events_in() == events_in("c.jsonl"), form


@pytest.mark.parametrize(("answer", "length"), [("ja", 3), ("nej", 6), ("fortryd", 6)])
def test_it_asks_before_a_mend_loses_a_paw_print(answer, length):
    assert "gå tabt" in at_the_table("? " * 6, "4 gul", "felter 3", answer)
    assert replay("g.jsonl").rules.board.length == length


def test_a_colour_that_is_taken_asks_whether_they_are_swapped():
    at_the_table("- - -", "1", "Alma er blå", "nej", "Alma er blå", "ja")
    assert (replay("g.jsonl").names, dogs_in()[B]) == ({B: "Alma", R: "Søren"}, (1, 1))


def test_after_a_mend_it_asks_about_the_fields_that_dogs_turn_out_to_have_stood_on():
    assert "Ved kast 1 landede" in at_the_table("? ?", "3", "felter 6", "blå")
    assert (dogs_in()[B], replay("g.jsonl").provisional) == ((0, 2), False)


def test_several_rolls_on_a_line_are_asked_about_and_written_together():
    at_the_table("? " * 9, "1 gul 2, 3 til 5 4", "t", "b", "?")
    assert events_in()[1:] == [
        rolled(R, 1, paw=Y),
        rolled(B, 2, paw="blank"),
        rolled(R, 3, paw=B, landed=5),
        rolled(B, 4),
    ]


def test_none_of_several_rolls_is_lost_when_the_scribe_leaves_at_a_question():
    at_the_table("? " * 9, "1 2 3", "gul")
    assert events_in()[1:] == [rolled(R, 1, paw=Y), rolled(B, 2), rolled(R, 3)]


@pytest.mark.parametrize("line", ["1 7", "1 1 gul", "4 1", "3+2"])
def test_several_rolls_are_written_all_or_none(line):
    at_the_table("-", line)
    assert len(events_in()) == 1


def test_two_dice_are_added_up():
    ok("new g.jsonl --player A --player B --rules to-terninger")
    assert "med to terninger" in typed("3+4", "B 6 + 6", "1+7", "ret 1 1+1", "nej")
    assert [step.event.pips for step in replay("g.jsonl").rolls] == [2, 12]


@pytest.mark.parametrize(
    ("answers", "red", "yellow"),
    [
        (["bane rød b t ?"], [B, "blank", "unknown"], ["unknown"] * 3),
        (["bane alle: b, -, gu"], [B, "blank", Y], [B, "blank", Y]),
        (["baner", "b t", "b t gr", "ens"], [B, "blank", G], [B, "blank", G]),
        (
            ["1 blå", "2 tom", "banerne er ens", ""],
            [B, "blank", "unknown"],
            [B, "blank", "unknown"],
        ),
        (["1 blå", "1 tom", "banerne er ens"], [B, "unknown", "unknown"], ["unknown"] * 3),
    ],
)
def test_the_board_is_read_aloud_in_mid_game(answers, red, yellow):
    at_the_table("? ? ?", *answers)
    lanes = replay("g.jsonl").rules.to_json()["board"]["lanes"]
    assert (lanes[R], lanes[Y]) == (red, yellow)


SETUP = ["Alma, Bo", "3", "", "", "", "", "", ""]


@pytest.mark.parametrize(
    ("answers", "red", "blue"),
    [
        (["r b t", "t t gu"], [R, B, "blank"], ["blank", "blank", Y]),
        (["r b t", "ens"], [R, B, "blank"], [R, B, "blank"]),
        (["ens", "r b t"], [R, B, "blank"], [R, B, "blank"]),
        (["r b t", ""], [R, B, "blank"], ["unknown"] * 3),
        (["r r r", "fortryd", "r b t"], [R, B, "blank"], ["unknown"] * 3),
    ],
)
def test_the_board_is_read_aloud_in_set_up(answers, red, blue):
    typed(*SETUP, *answers)
    (start,) = events_in()
    assert [start["rules"]["board"]["lanes"][lane] for lane in (R, B)] == [red, blue]


def test_a_first_roll_typed_at_the_offer_to_read_the_board_is_not_lost():
    typed(*SETUP, "2 gul")
    assert events_in()[1:] == [rolled(R, 2, paw=Y)]


def test_set_up_questions_can_be_taken_back_and_have_help():
    said = typed("fortryd", "Alma, Bob", "80", "fortryd", "fortryd", "hjælp", *SETUP, "")
    assert said.count("Hvem spiller?") == 4
    assert [player["name"] for player in events_in()[0]["players"]] == ["Alma", "Bo"]


@pytest.mark.parametrize("question", [["2"], ["uenig"], ["1 tom", "ret 1 2"]])
def test_help_at_a_question_asks_it_again(question):
    before, after = at_the_table("? ?", *question, "hjælp").split("> hjælp\n")
    assert before.splitlines()[-1] in after
    assert "fortryd" in after


@pytest.mark.parametrize(
    ("line", "lang", "hint"),
    [
        ("madskål", "da", None),
        ("spil", "da", None),
        ("skib", "da", None),
        ("skib", "en", "skip"),
        ("fortyd", "da", "fortryd"),
        ("fortyd", "en", None),
    ],
)
def test_only_a_near_miss_in_the_users_language_is_suggested(line, lang, hint):
    logs.write_log(header())
    said = typed(line, command=f"record g.jsonl --lang {lang}")
    assert re.findall(r"(?:Mente du|Did you mean) (\w+)", said) == [hint] * bool(hint)


def test_a_dispute_can_end_in_putting_a_forgotten_roll_in():
    said = at_the_table("- " * 20, "6 1", "Alma står 7", "4", "3")
    assert "Sørens glemte kast ind som nr. 2" in said
    assert dogs_in() == {R: (7, 1), B: (3, 1)}


def test_with_no_file_it_offers_the_unfinished_game_then_the_same_again_then_a_new_one():
    logs.write_log(header(rules("? ? ?")), rolled(R, 1, paw=Y))
    Path("junk.jsonl").write_text("junk")
    typed("", "2 tom", command="record")
    assert len(events_in()) == 3
    typed("nej", "ja", "Søren", "2", command="record")
    start, roll = events_in(f"{TODAY}.jsonl")
    assert (start["rules"]["board"]["lanes"][R][0], roll) == (Y, rolled(B, 2))
    typed("nej", "nej", "Ib, Per", "eksempel", "", "", "", command="record")
    assert events_in(f"{TODAY}-2.jsonl")[0]["players"][0]["name"] == "Ib"
    assert gravhund("record", stdin="nej\n").code == 3


def test_again_waits_for_a_result_and_stops_the_race_for_places():
    Path("klub").mkdir()
    ok("new klub/g.jsonl --player Alma::4 --player Bo::9 --fields 1")
    said = typed("igen", "4", "spil videre", "igen", "", "Bo", "4", command="record klub/g.jsonl")
    assert "ikke slut endnu" in said
    ok("verify klub/g.jsonl --finished --winner Alma")
    ok(f"verify klub/{TODAY}.jsonl --finished --winner Bo")


@pytest.mark.parametrize(
    "mend", ["glemt 2 5", "glemt 1 6", "dobbelt 1", "dobbelt 3", "Søren begyndte", "Søren er gul"]
)
def test_undo_takes_a_whole_mend_back_and_after_that_a_roll(mend):
    def told():
        game = replay("g.jsonl")
        return game.setup, [(step.rolled.player, step.rolled.pips) for step in game.rolls]

    at_the_table("- " * 7, "3", "2", "1")
    setup, rolls = told()
    typed(mend)
    assert told() != (setup, rolls)
    typed("fortryd")
    assert told() == (setup, rolls)
    typed("fortryd")
    assert told() == (setup, rolls[:-1])


def test_talk_is_not_taken_for_a_name_without_asking():
    at_the_table("- -", "Alma hedder Freya med y", "nej")
    assert len(events_in()) == 1


def test_a_resumed_game_names_who_is_there_now_and_not_who_began():
    ok("new g.jsonl --player Alma --player Bo --player Åse")
    assert "Alma begynder" in ok("record g.jsonl").out
    for command in ("roll g.jsonl 3", "leave g.jsonl Åse"):
        ok(command)
    said = ok("record g.jsonl").out
    assert "Alma (rød) og Bo (blå) er med." in said
    assert "begynder" not in said
    for name in ("Alma", "Bo"):
        ok("leave g.jsonl", name)
    assert "er med" not in ok("record g.jsonl").out
