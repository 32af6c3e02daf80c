"""Each writing command: what it writes, and that a refusal's way out works."""

from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok, refused


def start(track, *events, **changes):
    logs.write_log(header(rules(track, **changes)), *events)


def follow(result, which=-1):
    """Types the command that the program printed."""
    assert gravhund(*result.commands()[which]).code == 0


def test_a_whole_game_with_an_undo_on_the_way():
    ok("new g.jsonl --player Alma --player Søren")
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
    assert "fjernes og beholdes" in refused("agree g.jsonl last_piece safe", 2).err
    refused("roll g.jsonl 1 2 --paw gul", 2)
    refused("roll missing.jsonl 1", 2)


def test_an_unknown_field_must_be_named_or_waved_through():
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


def test_a_known_field_is_mended_from_now_on_unless_a_roll_is_given():
    start("blå - -", rolled("rød", 1))
    ok("field g.jsonl rød 1 tom")
    assert dogs_in()["blå"] == (0, 2)
    assert "Sørens hund" in ok("field g.jsonl rød 1 tom --from-roll 1").out
    assert dogs_in()["blå"] == (0, 1)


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
    said = ok("correct g.jsonl 1 2").out
    assert events_in()[-1] == event("corrected", target=1, pips=2, paw="blå")
    assert "felt 1 fra blå til ukendt, felt 2 fra ukendt til blå, felt 3 fra gul til ukendt" in said
    assert "felt 4 fra ukendt til gul" in said
    assert "Ændret" not in ok("correct g.jsonl 1 3 --landed 2").out


def test_a_true_correction_goes_through_though_its_old_paw_no_longer_fits():
    start("? gul -", rolled("rød", 1, paw="blå"))
    ok("correct g.jsonl 1 2")
    assert events_in()[-1] == event("corrected", target=1, pips=2)
    refused("correct g.jsonl 1 7")
    follow(refused("correct g.jsonl 1 2 --paw blå"))


def test_undo_takes_a_win_back_with_its_claim():
    start("-")
    ok("roll g.jsonl 4")
    ok("note g.jsonl hurra")
    follow(refused("roll g.jsonl 1"))
    assert events_in()[-2:] == [event("voided", target=2), event("voided", target=1)]
    ok("undo g.jsonl")
    refused("undo g.jsonl")
    refused("undo g.jsonl --line 1")
    refused("undo g.jsonl --line 2")
    refused("undo g.jsonl --line 99", 2)


def test_undo_to_keeps_what_covers_the_rolls_that_remain_and_prints_the_rest():
    start("- " * 20)
    for command in (
        "roll g.jsonl 1 2 3",
        "correct g.jsonl 1 4",
        "correct g.jsonl 3 5",
        "skip g.jsonl",
    ):
        ok(command)
    ok("agree g.jsonl last_piece keep --from-roll 1")
    ok("roll g.jsonl 1 --landed 12")
    before, result = dogs_in(), ok("undo g.jsonl --to 1")
    assert [e["target"] for e in events_in() if e["type"] == "voided"] == [8, 6, 5, 3, 2]
    assert result.commands()[0] == ["roll", "g.jsonl", "2", "5"]
    for which in range(3):
        follow(result, which)
    assert dogs_in() == before == {"rød": (12, 1), "blå": (2, 1)}


def test_a_wrong_claim_is_written_and_can_be_settled():
    start("- - -", rolled("rød", 2))
    assert gravhund("observe", "g.jsonl", "Alma", "--front", 3).code == 1
    ok("adjust g.jsonl Alma --front 3 --reason 'den stod der'")
    assert findings_in() == [("observation_mismatch", "warning", 3), ("adjusted", "warning", 4)]
    refused("adjust g.jsonl Alma --pieces 8")
    ok("adjust g.jsonl Alma --front 6")
    assert events_in()[-1] == event("game_ended", winner="rød")


def test_a_new_claim_replaces_the_old_and_the_same_one_writes_nothing():
    start("-")
    assert gravhund("end", "g.jsonl", "--winner", "Søren").code == 1
    ok("roll g.jsonl 4")
    assert events_in()[-2:] == [event("voided", target=1), event("game_ended", winner="rød")]
    refused("end g.jsonl --winner Alma", 0)


def test_a_game_given_up_can_be_taken_up_again():
    start("- -")
    ok("end g.jsonl")
    follow(refused("skip g.jsonl"))
    ok("skip g.jsonl")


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


@pytest.mark.parametrize("form", ["unsealed", "utf-16", "cp1252", "array", "damaged"])
def test_a_log_that_cannot_be_written_to_names_the_import_that_can(form):
    events = [header(), rolled("rød", 1), rolled("blå", 2)]
    text = logs.log(*events).decode()
    forms = {
        "unsealed": logs.as_lines(logs.numbered(*events)),
        "array": f"[{','.join(text.splitlines())}]".encode(),
        "damaged": text.replace('"pips":2', '"pips":5').encode(),
    }
    Path("g.jsonl").write_bytes(forms.get(form) or text.encode(form))
    result = refused("roll g.jsonl 3")
    follow(result)
    copy = result.commands()[-1][2]
    assert dogs_in(copy)["blå"] == (0 if form == "damaged" else 2, 1)
    assert (events_in(copy)[-1]["type"] == "noted") == (form in ("unsealed", "damaged"))
    assert Path(copy).read_text("utf-8").startswith(text[: text.index('{"seq":2')])
    ok(f"roll {copy} 3")
    assert gravhund("import", "g.jsonl", "other.jsonl").code == (3 if form == "damaged" else 0)


def test_an_unsealed_log_is_copied_with_its_text_in_nfc():
    Path("u.jsonl").write_bytes(
        logs.as_lines(logs.numbered(header(), event("noted", text="pa\u030a")))
    )
    ok("import u.jsonl g.jsonl")
    assert events_in()[1]["text"] == "på"


def test_all_that_undo_to_takes_back_can_be_typed_in_again():
    start("? ? rød ? ? ? ? ?")
    for command in (
        "roll g.jsonl 1 --paw unknown",
        "field g.jsonl rød 1 blå",
        "roll g.jsonl 2 --paw unknown",
        "adjust g.jsonl Alma --pieces 1 --reason '-så der'",
        "note g.jsonl -- '-5 grader'",
        "roll g.jsonl 2",
        "agree g.jsonl last_piece keep",
    ):
        ok(command)
    for command in ok("undo g.jsonl --to 0").commands():
        assert gravhund(*command).code == 0
    assert dogs_in() == {"rød": (3, 1), "blå": (2, 2)}
    assert event("noted", text="-5 grader") in events_in()[-5:]


@pytest.mark.parametrize(
    "first",
    [
        [rolled("rød", 1), event("field_seen", lane="rød", field=1, paw="gul", since=1)],
        [rolled("rød", 1, paw="gul")],
    ],
)
def test_a_field_that_was_named_wrongly_can_be_mended(first):
    start("? ?", *first)
    for command in ok("field g.jsonl rød 1 blå").commands():
        ok("", *command)
    assert dogs_in()["blå"] == (0, 2)


def test_the_demand_for_a_finished_game_names_the_undo_that_resumes_it():
    start("- -", event("game_ended", winner=None), event("noted", text="x"))
    follow(gravhund("verify", "g.jsonl", "--finished"))
    ok("roll g.jsonl 1")
