"""Table mode, colour and progress, in a pseudo-terminal."""

import os
import shutil

import pytest

from tests.support import logs
from tests.support.running import PROGRAM, dogs_in, events_in, gravhund, ok
from tests.support.seasons import game, save

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def terminal(*arguments, **environment):
    import pexpect

    env = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **environment}
    return pexpect.spawn(
        PROGRAM[0], [*PROGRAM[1:], *arguments], env=env, encoding="utf-8", timeout=60
    )


def converse(table, *exchanges):
    for heard, answer in exchanges:
        table.expect_exact(heard)
        if not heard.endswith("> "):
            table.expect_exact("> ")
        table.sendline(answer)


def leave(table):
    said = table.read()
    table.close()
    assert table.exitstatus == 0
    return said


@pytest.mark.slow
def test_a_whole_first_game_on_an_unknown_board():
    table = terminal("record", "spil.jsonl")
    converse(
        table,
        ("Hvem spiller", "Alma, Niels"),
        ("felter", "8"),
        ("farver", "brun, sort, grå, gul"),
        ("[2] > ", ""),
        ("[8] > ", ""),
        ("[brun] > ", ""),
        ("[sort] > ", "grå"),
        ("[Alma] > ", ""),
        ("[senere] > ", ""),
        ("Kast 1, Alma (brun) > ", "33"),  # a typing slip
        ("Kast 1, Alma (brun) > ", "3"),
        ("felt 3", "grå"),  # Niels' dog grows to 2
        ("Kast 2, Niels (grå) > ", "6 tom"),
        ("Kast 3, Alma (brun) > ", "fortryd"),
        ("Kast 2, Niels (grå) > ", "2 gul"),
        ("Kast 3, Alma (brun) > ", "2 til 6"),  # a miscount let stand
        ("felt 6", "brun"),  # Alma's dog loses its piece
        ("Kast 4, Niels (grå) > ", "ret 2 1"),
        ("virkelig", "nej"),
        ("Hvor kiggede I", "1"),
    )
    table.expect_exact("Kast 4, Niels (grå) > ")
    table.sendintr()
    assert "gravhund record spil.jsonl" in leave(table)

    table = terminal("record", "spil.jsonl")
    table.expect_exact("Kast 3: Alma slår 2")
    converse(
        table,
        ("Kast 4, Niels (grå) > ", "9\x7f5"),  # mended with the backspace key
        ("felt 6", "tom"),
        ("Kast 5, Alma (brun) > ", "4"),
        ("Alma (brun) har vundet", ""),
    )
    leave(table)
    verdict = ok("verify spil.jsonl --json --winner Alma").json
    assert (verdict["provisional"], verdict["rolls"]) == (False, 5)
    assert dogs_in("spil.jsonl") == {"brun": (10, 0), "grå": (6, 2)}


@pytest.mark.slow
def test_two_games_of_a_real_evening_from_record_alone():
    table = terminal("record")
    converse(
        table,
        ("Hvem spiller", "Frejja, Bo, Mor"),
        ("felter", "6"),
        *[("> ", "")] * 7,  # the usual colours and dogs, and Frejja starts
        ("[senere] > ", "t t t gu t t"),
        ("[senere] > ", "ens"),
        ("Kast 1, Frejja (rød) > ", "3"),
        ("Kast 2, Bo (blå) > ", "Frejja hedder Freja"),
        ("Kast 2, Bo (blå) > ", "Bo er gul"),
        ("Kast 2, Bo (gul) > ", "1"),  # Bo's 2 was forgotten, and this 1 is Mor's
        ("Kast 3, Mor (grøn) > ", "glemt 2 2"),
        ("Kast 4, Freja (rød) > ", "1"),  # onto yellow, so Bo's dog grows
        ("Kast 5, Bo (gul) > ", "Bo går"),
        ("Kast 5, Mor (grøn) > ", "Åse kommer"),
        ("Kast 5, Mor (grøn) > ", "3 6 5"),  # Freja is on 9, which wins on 6 fields
        ("Freja (rød) har vundet", "pladen har 8 felter"),
        ("Kast 8, Mor (grøn) > ", "1 1"),
        ("felt 7", "t"),
        ("Kast 10, Freja (rød) > ", "2"),
        ("Freja (rød) har vundet", "spil videre"),
        ("Kast 11, Mor (grøn) > ", "5 4 1"),
        ("1. Freja, 2. Åse, 3. Mor", ""),
    )
    leave(table)
    (first,) = os.listdir()
    assert ok(f"verify {first} --json --finished").json["places"] == ["rød", "blå", "grøn"]
    assert dogs_in(first) == {"rød": (11, 1), "gul": (2, 2), "grøn": (11, 1), "blå": (11, 1)}

    table = terminal("record")
    converse(
        table,
        ("Sidst spillede Freja, Bo, Mor og Åse", ""),
        ("Hvem begynder", "Åse"),
        ("Kast 1, Åse (blå) > ", "6 1 1 1 5"),
        ("Åse (blå) har vundet", ""),
    )
    leave(table)
    assert "Åse 1" in ok("verify .").out


@pytest.mark.slow
def test_two_scribes_do_not_enter_one_roll_twice():
    table = terminal("record", logs.write_log(logs.header()))
    table.expect_exact("Kast 1, Alma (rød) > ")
    ok("roll g.jsonl 3")
    table.sendline("3")
    table.expect_exact("Intet er skrevet")
    converse(table, ("Kast 2, Søren (blå) > ", "5"))
    table.expect_exact("Kast 3, Alma (rød) > ")
    table.sendeof()
    leave(table)
    assert [event["pips"] for event in events_in()[1:]] == [3, 5]


@pytest.mark.slow
def test_colour_is_only_for_a_terminal_that_wants_it():
    log = logs.write_log(logs.header())
    assert "\x1b[" in leave(terminal("status", log))
    assert "\x1b" not in leave(terminal("status", log, NO_COLOR="1")) + gravhund("status", log).out


@pytest.mark.slow
def test_prose_is_wrapped_to_a_terminal():
    assert max(map(len, leave(terminal("demo", NO_COLOR="1")).splitlines())) <= 80


@pytest.mark.slow
def test_long_runs_show_progress_on_a_terminal_only():
    os.mkdir("many")
    for number in range(250):
        shutil.copy(logs.write_log(logs.header()), f"many/{number}.jsonl")
    assert "250/250" in leave(terminal("verify", "many"))
    assert "500000/500000" in leave(terminal("simulate", "--games", "500000"))
    assert not ok("verify many").err


@pytest.mark.parametrize(
    ("answer", "code", "is_written"), [("ja", 0, True), ("nej", 3, False), ("", 3, False)]
)
@pytest.mark.slow
def test_mend_asks_before_it_writes_to_a_folder(answer, code, is_written):
    log = save("a", game("Frejja Bo", [6]))
    before = log.read_bytes()
    mend = terminal("mend", "klub", "--rename", "Frejja=Freja")
    mend.expect_exact("Skal 1 spil rettes?")
    assert log.read_bytes() == before
    mend.sendline(answer)
    mend.read()
    mend.close()
    assert (mend.exitstatus, log.read_bytes() != before) == (code, is_written)
