"""`mend`, and `correct --insert` and `--remove`. The expected games follow from the rules."""

from pathlib import Path
from random import Random

import pytest

import gravhund_cli
from tests.recording.support import B, G, R, Y, appended, rolls, start
from tests.support import logs
from tests.support.logs import event, header, rolled
from tests.support.random_games import random_game
from tests.support.running import FIXTURES, dogs_in, events_in, findings_in, gravhund, ok, refused


def test_a_name_is_mended_by_one_line_that_is_in_format_2():
    start("? ? ?", rolled(R, 1, paw=B))
    assert "Alma hedder nu Anna" in appended("mend g.jsonl --rename alma=Anna")
    assert [(e["type"], e.get("format")) for e in events_in()] == [
        ("game_started", 1),
        ("rolled", None),
        ("setup_corrected", 2),
    ]
    assert (rolls(), findings_in()) == ([("Anna", 1, B)], [("revised", "warning", 3)])
    refused("mend g.jsonl --rename Anna=Anna", 0)
    ok("undo g.jsonl")
    assert rolls() == [("Alma", 1, B)]


@pytest.mark.parametrize(
    "flags",
    [
        *("", "--rename Alma", "--rename Per=Bo", "--rename Alma=søren", "--rename Alma="),
        *("--colour Alma=blå", "--colour Alma=lilla", "--head-start Alma=4", "--player Alma"),
        *("--head-start Alma=lidt", "--set finish=snart", "--rules madskaal", "--first Per"),
    ],
)
def test_a_mend_that_makes_no_sense_writes_nothing(flags):
    start("? ? ?", rolled(R, 1, paw=B))
    assert refused(f"mend g.jsonl {flags}", 2).err


def test_a_wrong_colour_takes_its_rolls_and_paw_prints_to_the_right_lane():
    look = event("field_seen", lane=B, field=2, paw=R, since=2)
    start("? " * 6, rolled(R, 1, paw=Y), rolled(B, 2), look, event("left", format=2, player=B))
    assert "den gule gravhund" in appended("mend g.jsonl --colour Søren=gul --paws follow")
    game = gravhund_cli.replay("g.jsonl")
    assert game.dogs == {R: (1, 2), Y: (2, 2)}  # now both paw prints hit
    assert (game.rules.board.paw(Y, 2), game.rules.board.paw(B, 2)) == (R, "unknown")
    assert (game.provisional, game.state.racing) == (False, [R])
    assert "Søren slår 2" in ok("narrate g.jsonl --style audit").out.split("Fortrudt")[0]


def test_two_colours_can_be_swapped_in_a_finished_game():
    start("-")
    ok("roll g.jsonl 1 4")
    appended("mend g.jsonl --colour Alma=blå --colour Søren=rød")
    assert rolls() == [("Alma", 1, None), ("Søren", 4, None)]
    ok("verify g.jsonl --winner Søren --finished")


def test_more_fields_take_a_win_back_and_keep_what_was_learned():
    start("? ?")
    for command in ("1 --paw tom", "2 --paw rød", "5"):
        ok(f"roll g.jsonl {command}")
    said = appended("mend g.jsonl --fields 8")
    assert all(
        words in said for words in ("8 felter, ikke 2", "ikke vundet alligevel", "Sørens tur")
    )
    assert dogs_in() == {R: (6, 2), B: (2, 1)}
    assert [code for code, _, _ in findings_in()] == ["unknown_field", "revised"]


@pytest.mark.parametrize(
    ("flags", "lost", "left"),
    [
        ("--fields 4", "et gult poteaftryk", [("Alma", 5, None), ("Søren", 1, B)]),
        ("--fields 2 --paws follow", "ville", [("Alma", 5, None)]),
        ("--colours rød,blå,grøn", "farve", [("Alma", 5, None), ("Søren", 1, B)]),
    ],
)
def test_a_mend_that_would_lose_something_is_refused_until_told_to_go_on(flags, lost, left):
    start("? " * 6, rolled(R, 5, paw=Y), rolled(B, 1, paw=B))
    assert lost in refused(f"mend g.jsonl {flags}").err
    appended(f"mend g.jsonl {flags} --anyway")
    assert rolls() == left


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ("--first Søren", "Søren Åse Alma Søren"),
        ("--player Alma --player Åse --player Søren", "Alma Åse Søren Alma"),
        ("--player Alma --player Søren --player Åse --player Per", "Alma Søren Åse Per"),
        ("--player Alma --player Åse", "Alma Åse Alma Åse"),
        ("--player Alma --player Bo --player Åse", "Alma Bo Åse Alma"),
        ("--set roll_again_on=6", "Alma Alma Søren Åse"),
    ],
)
def test_rolls_go_in_order_to_those_whose_turns_they_really_were(flags, names):
    start("- " * 20, seats=(R, B, G))
    ok("roll g.jsonl 6 2 3 4")
    appended(f"mend g.jsonl {flags}")
    assert rolls() == [
        (name, pips, None) for name, pips in zip(names.split(), (6, 2, 3, 4), strict=True)
    ]


def test_skips_that_stood_in_for_a_house_rule_go_when_it_is_written_down():
    start("- " * 20, rolled(R, 6), event("skipped", player=B), rolled(R, 2), rolled(B, 1))
    appended("mend g.jsonl --set roll_again_on=6")
    assert rolls() == [("Alma", 6, None), ("Alma", 2, None), ("Søren", 1, None)]


def test_one_who_joined_can_be_mended_too():
    start("- " * 20)
    for command in ("roll g.jsonl 1", "join g.jsonl Aase", "roll g.jsonl 2 3"):
        ok(command)
    appended("mend g.jsonl --rename Aase=Åse --colour Aase=gul --head-start Alma=2")
    assert (rolls()[-1], dogs_in()) == (("Åse", 3, None), {R: (3, 1), B: (2, 1), Y: (3, 1)})


def test_the_remedy_for_a_wrong_first_player_works():
    Path("g.jsonl").write_bytes((FIXTURES / "cases" / "wrong-first-player.jsonl").read_bytes())
    ok("", *gravhund("verify", "g.jsonl").commands()[0])


def test_a_forgotten_roll_gives_the_later_ones_back_with_their_paw_prints():
    written = [rolled(R, 3, paw="blank"), rolled(B, 2, paw=R), rolled(G, 4, paw=G)]
    start("? " * 9, *written, seats=(R, B, G))
    assert "Åse 2 rød, Alma 4 grøn" in appended(
        "correct g.jsonl 2 5 --insert --paw tom --paws follow"
    )
    assert rolls() == [("Alma", 3, "blank"), ("Søren", 5, "blank"), ("Åse", 2, R), ("Alma", 4, G)]
    assert dogs_in() == {R: (7, 2), B: (5, 1), G: (2, 2)}
    assert [code for code, _, _ in findings_in()] == ["rewound"]
    appended("correct g.jsonl 2 --remove --paws follow")
    assert rolls() == [("Alma", 3, "blank"), ("Søren", 2, R), ("Åse", 4, G)]


def test_corrections_rulings_and_notes_follow_their_rolls():
    start("- - rød - - - - - -")
    ok("roll g.jsonl 1 1 1 1")
    for command in ("correct g.jsonl 4 2", "agree g.jsonl last_piece keep", "note g.jsonl hej"):
        ok(command)
    appended("correct g.jsonl 2 --remove")
    assert dogs_in() == {
        R: (3, 1),
        B: (1, 1),
    }  # red's 2 reaches its own colour, and keeps its piece
    assert "hej" in ok("narrate g.jsonl").out


def test_a_forgotten_roll_can_change_the_winner_or_be_the_last():
    start("- -")
    ok("roll g.jsonl 1 5")
    appended("correct g.jsonl 2 1 --insert")
    ok("verify g.jsonl --winner Alma --finished")
    assert "slut" in refused("correct g.jsonl 1 6 --insert").err
    assert "slut" in refused("correct g.jsonl 4 1 --insert").err
    appended("correct g.jsonl 3 --remove")
    appended("correct g.jsonl 3 2 --insert")
    assert dogs_in() == {R: (3, 1), B: (1, 1)}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("3 1 --insert", 2),
        ("0 1 --insert", 2),
        ("1 7 --insert", 3),
        ("1 --insert", 2),
        ("1", 2),
        ("2 --remove", 2),
        ("1 1 --remove", 2),
        ("1 --remove --insert", 2),
        ("1 1 --insert --paw gul", 3),
    ],
)
def test_an_insertion_or_removal_that_will_not_do(arguments, code):
    start("- - -", rolled(R, 1))
    refused(f"correct g.jsonl {arguments}", code)


@pytest.mark.parametrize("seed", range(25))
def test_forgetting_any_roll_and_putting_it_in_gives_the_true_game(seed):
    random = Random(seed)
    truth = random_game(random, rolls=20, format_2=True)
    number = random.randint(1, len(truth.rolls))
    logs.write_log(truth.events()[0])
    for index, (_, pips) in enumerate(truth.rolls, start=1):
        if index != number and gravhund("roll", "g.jsonl", pips).code:
            return  # the shifted game was over before the true one, so it could not be recorded
    appended(f"correct g.jsonl {number} {truth.rolls[number - 1][1]} --insert")
    game = gravhund_cli.replay("g.jsonl")
    assert [(step.event.player, step.event.pips) for step in game.rolls] == truth.rolls
    assert (game.dogs, game.winner, game.ok) == (truth.dogs, truth.winner, True)


def test_a_wrong_first_player_does_not_stand_in_the_way_of_another_mend():
    players = [{"name": "Alma", "colour": R, "age": 9}, {"name": "Bo", "colour": B, "age": 5}]
    logs.write_log(header(players=players), rolled(R, 1))
    assert gravhund("mend", "g.jsonl", "--rename", "Alma=Anna").code == 1
    assert rolls() == [("Anna", 1, None)]


def test_a_mend_may_not_make_the_first_player_wrong():
    start("- -", rolled(R, 1))
    refused("mend g.jsonl --player Alma::9 --player Søren::5")


def test_a_new_name_leaves_a_roll_out_of_turn_with_the_one_who_made_it():
    start("- " * 9, rolled(R, 1), rolled(R, 2))
    assert gravhund("mend", "g.jsonl", "--rename", "Alma=Anna").code == 1
    assert rolls() == [("Anna", 1, None), ("Anna", 2, None)]


@pytest.mark.parametrize("flags", ["1 --remove", "1 3 --insert"])
def test_the_reason_for_moving_rolls_is_on_record(flags):
    start("- " * 9, rolled(R, 1), rolled(B, 2))
    ok(f"correct g.jsonl {flags} --reason 'skrevet forkert'")
    assert "skrevet forkert" in [written.get("reason") for written in events_in()]


def test_the_day_is_mended_once_outlasts_another_mend_and_can_be_undone():
    def day():
        return ok("verify g.jsonl --json").json["date"]

    ok("new g.jsonl --board standard --player Alma --player Bo --date 2026-09-04")
    ok("roll g.jsonl 1")
    assert "11. september" in appended("mend g.jsonl --date 11.9.2026")
    refused("mend g.jsonl --date 2026-09-11", 0)
    refused("mend g.jsonl --date juleaften", 2)
    ok("mend g.jsonl --rename Bo=Bob")
    assert day() == "2026-09-11"
    ok("undo g.jsonl")
    assert day() == "2026-09-11"
    ok("undo g.jsonl")
    assert (day(), len(rolls())) == ("2026-09-04", 1)


@pytest.mark.parametrize("command", ["correct g.jsonl 1 2", "mend g.jsonl --colour Alma=gul"])
def test_where_paw_prints_may_follow_or_stay_it_asks_or_refuses(command, monkeypatch):
    start("? " * 6, rolled(R, 1, paw=B))
    assert "--paws stay" in refused(command).err
    monkeypatch.setattr("gravhund_cli.cli.mend_questions.can_ask", lambda: True)
    ok(command, stdin="2\n")
    assert gravhund_cli.replay("g.jsonl").rules.board.paw(R, 1) == B
