"""What each line typed at the prompt is taken to mean."""

import re

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import events_in, ok
from tests.table.support import at_the_prompt, typed

R, B, G, Y = logs.COLOURS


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
    at_the_prompt("? - - - -", typed)
    assert events_in()[1:] == [written]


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
        (
            ["handicap Søren 4", "Søren begynder med 4 kropsstykker", "Søren starts with 4 pieces"],
            "mend --start-pieces Søren=4",
        ),
        (["farverne er rød, blå og sort"], "mend --colours rød,blå,sort"),
        (["glemt 2 5", "glemt kast 2 femmer", "glemt 2\n5", "forgot 2 5"], "correct 2 5 --insert"),
        (["dobbelt 2", "fjern kast 2", "doubled 2"], "correct 2 --remove"),
        (["Søren går", "søren går i seng", "Søren er ude", "Søren leaves"], "leave Søren"),
        (["Åse kommer", "Åse er med", "Åse joins", "Og Åse kommer også"], "join Åse"),
        (["Lille Åse kommer som gul efter Alma"], "join 'Lille Åse:gul' --after Alma"),
        (["husregel\n2\n1\nja", "husregel roll_again_on=6"], "adopt roll_again_on=6"),
        (
            ["husregel\n6\nmad, vand\n99\n7 og 3\n2\n\nja"],
            "adopt 'specials={name: \"mad, vand\", fields: [3, 7], move: -2}'",
        ),
        (["spil videre", "play on"], "adopt ends=all_home"),
        (["3 1 2", "3, 1, 2"], "roll 3 1 2"),
        (["felt gul 2 r t gu"], "field gul 2 r t gu"),
    ],
)
@pytest.mark.slow
def test_a_plain_form_writes_what_its_command_does(forms, command):
    start = header(rules("- " * 12)), rolled(R, 1), rolled(B, 2), rolled(R, 2)
    name, arguments = command.split(" ", 1)
    ok(f"{name} {logs.write_log(*start, path='c.jsonl')} {arguments}")
    assert len(events_in("c.jsonl")) > len(start)
    for form in forms:
        logs.write_log(*start)
        typed(form)
        assert events_in() == events_in("c.jsonl"), form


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
    lines = at_the_prompt("- - -", slip).splitlines()
    assert lines[2].startswith("Kast 1, Alma (rød) > ")
    assert len(events_in()) == 1


def test_two_dice_are_added_up():
    ok("new g.jsonl --board standard --player A --player B --rules to-terninger")
    assert "med to terninger" in typed("3+4", "B 6 + 6", "1+7", "ret 1 1+1", "nej")
    assert [step.event.pips for step in replay("g.jsonl").rolls] == [2, 12]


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
    assert re.findall(r"(?:Mente du|Did you mean) (\w+)", said) == ([hint] if hint else [])
