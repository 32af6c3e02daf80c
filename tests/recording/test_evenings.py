"""Coming and going, new house rules, playing on, and the claims that follow the result."""

from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, events_in, findings_in, gravhund, ok, refused

R, B, G, Y = logs.COLOURS


def start(track, *events, seats=(R, B), **changes):
    logs.write_log(header(rules(track, **changes), seats), *events)


def result():
    game = ok("replay g.jsonl --json").json
    return game["status"], game["winner"], game["places"], game["turn"]


def types(last):
    return [e["type"] for e in events_in()[-last:]]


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
    assert result() == ("abandoned", None, [], None)
    refused("join g.jsonl Åse")


def test_a_newcomer_sits_where_told_and_the_turn_stays():
    start("- " * 9, rolled(R, 1))
    ok("join g.jsonl Åse::4 --after Alma --head-start 3")
    ok("join g.jsonl Per")
    assert events_in()[2] == event(
        "joined", format=2, name="Åse", colour=G, after=R, age=4, head_start=3
    )
    assert (list(dogs_in()), dogs_in()[G], result()[3]) == ([R, G, B, Y], (3, 1), B)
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


def test_playing_on_keeps_the_first_claim_and_adds_another():
    start("- -", seats=(R, B, G))
    ok("roll g.jsonl 5")
    won = Path("g.jsonl").read_bytes()
    ok("", *refused("roll g.jsonl 1").commands()[0])
    assert result() == ("in_progress", R, [R], B)
    refused("adopt g.jsonl ends=first_home")
    assert "nr. 2" in ok("roll g.jsonl 1 5").out
    assert "1. Alma, 2. Åse, 3. Søren" in ok("roll g.jsonl 4").out
    assert Path("g.jsonl").read_bytes().startswith(won)
    assert types(6) == ["game_ended", "adopted", "rolled", "rolled", "rolled", "game_ended"]
    ok("verify g.jsonl --strict --finished")
    refused("adopt g.jsonl ends=all_home")
    ok("undo g.jsonl")
    assert result() == ("in_progress", R, [R, G], B)
    ok("end g.jsonl")
    assert result() == ("finished", R, [R, G], None)
    assert [e["target"] for e in events_in() if e["type"] == "voided"] == [7, 6]


def test_a_skip_or_a_leaving_can_end_the_last_round():
    for command in ("skip g.jsonl", "leave g.jsonl Søren"):
        logs.write_log(header(rules("-", ends="end_of_round"), format=2), rolled(R, 4))
        assert "Alma (rød) har vundet" in ok(command).out
        assert events_in()[-1] == event("game_ended", winner=R)


def test_correcting_a_mistyped_winning_roll_takes_its_claim_back():
    start("- -")
    ok("roll g.jsonl 5")
    assert "ikke vundet alligevel" in ok("correct g.jsonl 1 2").out
    assert (types(2), result()) == (["corrected", "voided"], ("in_progress", None, [], B))


def test_a_correction_that_changes_the_winner_replaces_the_claim_and_is_undone_with_it():
    start("- -")
    ok("roll g.jsonl 1 3 1 2")
    ok("correct g.jsonl 1 4")
    assert (types(3), result()[:2]) == (["corrected", "voided", "game_ended"], ("finished", R))
    ok("undo g.jsonl")
    assert (events_in()[-1], result()[:2]) == (event("game_ended", winner=B), ("finished", B))


@pytest.mark.parametrize(
    "command", ["field g.jsonl rød 1 blå --from-roll 1", "mend g.jsonl --set start_pieces=2"]
)
def test_any_write_that_changes_the_result_mends_the_claim(command):
    start("- -")
    ok("roll g.jsonl 1 5")
    ok(command)
    assert result() == ("in_progress", None, [], R)


def test_a_false_claim_is_the_tables_own_and_stays():
    start("- -", rolled(R, 1), event("game_ended", winner=B))
    assert gravhund("correct", "g.jsonl", 1, 2).code == 1


def test_all_that_undo_to_takes_back_can_be_typed_in_again():
    start("- " * 9)
    commands = [
        "join g.jsonl Åse::4 --head-start 2",
        "adopt g.jsonl 'specials={name: \"på, tværs\", fields: [1], move: 3}'",
        "leave g.jsonl Søren",
        "roll g.jsonl 1 2",
    ]
    for command in commands:
        ok(command)
    written = events_in()[1:]
    for command in ok("undo g.jsonl --to 0").commands():
        ok("", *command)
    assert events_in()[-5:] == written


def test_several_fields_at_once():
    start("? ? ? ?", rolled(R, 2))
    ok("field g.jsonl alle 1 t b ? gu")
    lanes = ok("new 2.jsonl --like g.jsonl") and events_in("2.jsonl")[0]["rules"]["board"]["lanes"]
    assert lanes == dict.fromkeys(logs.COLOURS, ["blank", B, "unknown", Y])  # noqa: RUF024
    assert (dogs_in()[B], findings_in()) == ((0, 2), [])
    assert "grøn eller gul" in refused("field g.jsonl rød 3 g", 2).err
    refused("field g.jsonl rød 4 t t", 2)


def test_a_copy_keeps_the_seal_of_a_header_that_spells_out_defaults():
    logs.write_log(header(rules(ends="first_home", specials=[]), format=2), rolled(R, 1))
    ok("import g.jsonl copy.jsonl")
    assert Path("copy.jsonl").read_bytes() == Path("g.jsonl").read_bytes()
