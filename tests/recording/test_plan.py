"""Each writing command: what it writes, and that a refusal's way out works."""

import pytest

from tests.recording.support import B, G, R, Y, follow, outcome, start
from tests.support import logs
from tests.support.facts import has_line
from tests.support.logs import event, rolled
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok, refused


def test_a_whole_game_with_an_undo_on_the_way():
    ok("new g.jsonl --board standard --player Alma --player Søren")
    ok("roll g.jsonl 2 2 5 5 1")
    ok("undo g.jsonl")
    # Blank fields all the way: 2, 7, 11, 15, 20, 24, and 3 more for a dog of one piece.
    assert "Alma (rød) har vundet" in ok("roll g.jsonl 4 4 4 4 5 5 4 4 3").out
    assert events_in()[-1] == {"type": "game_ended", "winner": "rød"}
    assert dogs_in() == {"rød": (27, 1), "blå": (24, 1)}
    ok("verify g.jsonl --winner alma --finished --strict")
    assert "Alma har vundet!" in ok("narrate g.jsonl").out


def test_a_roll_says_what_to_do_on_the_board():
    start("- blå -")
    said = ok("roll g.jsonl 2").out
    for words in ("den røde gravhund", "felt 2", "kødben", "Sørens", "Det er Sørens tur"):
        assert words in said


@pytest.mark.parametrize("pips", ["1 7", "1 0", "21", "4 1"])
def test_rolls_are_written_all_or_none(pips):
    start("-")
    refused(f"roll g.jsonl {pips}")


@pytest.mark.parametrize("player", ["ALMA", "Rød", "roed", "red"])
def test_a_player_is_a_name_or_a_colour(player):
    start("- -")
    ok(f"roll g.jsonl 1 --player {player}")
    follow(refused(f"roll g.jsonl 1 --player {player}"))
    ok(f"roll g.jsonl 1 --player {player}")


def test_what_does_not_exist_gets_the_valid_choices():
    start("- -", rolled("rød", 1))
    assert "Alma (rød) eller Søren (blå)" in refused("observe g.jsonl Bo --front 1", 2).err
    assert "fra 1 til 1" in refused("correct g.jsonl 2 3", 2).err
    assert "fra 1 til 2" in refused("field g.jsonl rød 3 gul", 2).err
    assert "sidste-stykke" in refused("agree g.jsonl last_peace keep", 2).err
    assert "fjernes eller beholdes" in refused("agree g.jsonl last_piece safe", 2).err
    refused("roll g.jsonl 1 2 --paw gul", 2)
    refused("roll missing.jsonl 1", 2)


def test_an_unknown_field_must_be_named_or_left_unknown():
    start("? ? ?")
    follow(refused("roll g.jsonl 1"))
    ok("roll g.jsonl 2 --paw tom")
    assert events_in()[1:] == [rolled("rød", 1), rolled("blå", 2, paw="blank")]
    assert gravhund("verify", "g.jsonl", "--json").json["provisional"]
    ok("field g.jsonl rød 1 blaa")
    assert (findings_in(), dogs_in()["blå"]) == ([], (2, 2))


def test_a_paw_that_the_board_does_not_have_is_refused_until_the_board_is_mended():
    start("- - -")
    follow(refused("roll g.jsonl 1 --paw blå"))
    ok("roll g.jsonl 1 --paw blå")
    assert dogs_in()["blå"] == (0, 2)


@pytest.mark.parametrize("way_out", [0, 1])
def test_both_remedies_for_a_wrong_paw_work(way_out):
    start("- - -", rolled("rød", 1, paw="blå", landed=2))
    follow(gravhund("verify", "g.jsonl"), way_out)


def test_a_correction_keeps_the_paw_and_says_which_learned_fields_moved():
    start(
        "? " * 6,
        rolled("rød", 1, paw="blå"),
        rolled("blå", 1, paw="blank"),
        rolled("rød", 2, paw="gul"),
    )
    said = ok("correct g.jsonl 1 2 --paws follow").out
    assert events_in()[-1] == event("corrected", target=1, pips=2, paw="blå")
    blue, yellow = said.splitlines()[1:3]
    assert has_line(blue, "blåt", "felt 1", "felt 2", "røde")
    assert has_line(yellow, "gult", "felt 3", "felt 4", "røde")
    assert "Ændret" not in ok("correct g.jsonl 1 3 --landed 2").out


def test_a_true_correction_goes_through_though_its_old_paw_no_longer_fits():
    start("? gul -", rolled("rød", 1, paw="blå"))
    ok("correct g.jsonl 1 2 --paws follow")
    assert events_in()[-1] == event("corrected", target=1, pips=2)
    refused("correct g.jsonl 1 7")
    follow(refused("correct g.jsonl 1 2 --paw blå"))


def test_a_wrong_claim_is_written_and_can_be_settled():
    start("- - -", rolled("rød", 2))
    assert gravhund("observe", "g.jsonl", "Alma", "--front", 3).code == 1
    ok("adjust g.jsonl Alma --front 3 --reason 'den stod der'")
    assert findings_in() == [("observation_mismatch", "warning", 3), ("adjusted", "warning", 4)]
    refused("adjust g.jsonl Alma --pieces 8")
    ok("adjust g.jsonl Alma --front 6")
    assert events_in()[-1] == event("game_ended", winner="rød")


def test_a_ruling_covers_the_latest_roll_binds_and_is_cited():
    start("rød - -", rolled("rød", 1))
    assert "1 kropsstykke" in ok("agree g.jsonl last_piece keep").out
    assert dogs_in()["rød"] == (1, 1)
    assert "last_piece: keep" in ok("verify g.jsonl").out
    assert "aftaler" in ok("narrate g.jsonl").out
    assert "Aftalt i linje 3" in ok("narrate g.jsonl --style audit").out
    follow(refused("agree g.jsonl last_piece remove"))
    assert "endnu" in ok("agree g.jsonl last_piece remove").out


def test_text_is_stored_in_nfc_without_control_characters():
    start("-")
    ok("note g.jsonl", "pa\u030a\x1b[2J\nbordet")
    assert events_in()[-1]["text"] == "på [2J bordet"
    refused("note g.jsonl " + "x" * 1001)
    refused("note g.jsonl ' '", 2)


def test_a_dog_that_has_left_has_no_turns_and_does_not_grow():
    start("blå - - - - -", seats=(R, B, G))
    ok("leave g.jsonl søren --reason sengetid")
    assert "ude af løbet" in ok("roll g.jsonl 1 2").out
    assert dogs_in() == {R: (1, 1), B: (0, 1), G: (2, 1)}
    assert "gået ud" in ok("status g.jsonl").out
    refused("leave g.jsonl Søren")
    ok("", *refused("adjust g.jsonl Søren --front 1").commands()[0])
    assert "Søren slår" in ok("roll g.jsonl 1 1").out


def test_a_game_that_all_have_left_is_abandoned():
    start("- -")
    ok("leave g.jsonl Alma")
    ok("leave g.jsonl Søren")
    assert outcome() == ("abandoned", None, [], None)
    refused("join g.jsonl Åse")


def test_a_newcomer_sits_where_told_and_the_turn_stays():
    start("- " * 9, rolled(R, 1))
    ok("join g.jsonl Åse::4 --after Alma --head-start 3")
    ok("join g.jsonl Per")
    assert events_in()[2] == event(
        "joined", format=2, name="Åse", colour=G, after=R, age=4, head_start=3
    )
    assert (list(dogs_in()), dogs_in()[G], outcome()[3]) == ([R, G, B, Y], (3, 1), B)
    assert "optaget" in refused("join g.jsonl Ib").err


@pytest.mark.parametrize(
    "who", ["alma", "Åse:rød", "Åse:lilla", "Åse --after Per", "Åse --head-start 3", "blå"]
)
def test_who_cannot_join(who):
    start("- -")
    refused(f"join g.jsonl {who}", 2)


def test_a_dog_that_changes_hands_is_told_by_the_name_of_each_day():
    start("- " * 9, rolled(R, 1), rolled(B, 2), seats=logs.COLOURS)
    ok("leave g.jsonl Søren")
    ok("", *refused("join g.jsonl Mormor").commands()[0])
    ok("roll g.jsonl 1 1 1 3")
    for told in (ok("narrate g.jsonl --style brief").out, ok("replay g.jsonl --csv").out):
        assert "Søren slår 2" in told
        assert "Mormor slår 3 og rykker til felt 5" in told
    assert "Søren gik ud" in ok("verify g.jsonl").out


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("roll_again_on=6", [6]),
        ("Finish = Bounce", "bounce"),
        ("step_back=0", 0),
        (
            "specials={name: Mad, fields: [2], move: -1}",
            [{"name": "Mad", "fields": [2], "move": -1}],
        ),
    ],
)
def test_a_house_rule_is_adopted_once(setting, value):
    start("- -")
    ok("adopt g.jsonl", setting)
    ok("adopt g.jsonl", setting)
    assert [e["value"] for e in events_in()[1:]] == [value]
    assert findings_in() == [("rules_changed", "warning", 2)]


@pytest.mark.parametrize(
    ("setting", "code", "said"),
    [
        ("max_pieces=3", 2, "gravhund mend"),
        ("last_piece=keep", 2, "gravhund agree"),
        ("finish=exakt", 2, "Mente du exact"),
        ("madskål", 2, "NØGLE=VÆRDI"),
        ("start_on=7", 3, "terningen"),
        ("'specials={name: a, fields: [3], move: 1}'", 3, "kun 2 felter"),
    ],
)
def test_a_house_rule_that_cannot_be_adopted(setting, code, said):
    start("- -")
    assert said in refused(f"adopt g.jsonl {setting}", code).err
