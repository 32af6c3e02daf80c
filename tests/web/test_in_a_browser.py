"""The table page, in a real browser at a phone's size."""

from pathlib import Path

import pytest

from gravhund_cli import replay
from tests.support import logs
from tests.support.browsing import DOGS_OUT_OF_SIGHT, PHONES, expect, serious_faults
from tests.support.running import events_in, ok
from tests.web.support import LOG
from tests.web.taps import tap, write_game


def standing(log):
    keys = ("type", "player", "pips", "paw", "question", "answer", "rule", "value", "winner")
    return [[getattr(event, key, None) for key in keys] for event in replay(log).history.standing]


EVENING = [
    *(("2", "2"), ("blå", "blå"), ("5", "5"), ("Tomt felt", "tom"), ("Fortryd", "fortryd")),
    *(("3", "3"), ("Tomt felt", "tom"), ("1", "1"), ("rød", "rød")),
    *(("Uenige?", "uenig"), ("Hvor lang", "2"), ("Alma", "1")),
    *(("1", "1"), ("Aftale fra og med kast 3", "2")),
    *(("1", "1"), ("gul", "gul"), ("6", "6"), ("Spil videre", "spil videre"), ("6", "6")),
]


def test_a_whole_game_by_taps_is_the_game_typed_at_the_terminal(serve, phone):
    page = phone(serve().address)
    assert serious_faults(page) == []
    for label, text in (("Spiller 1", "Alma"), ("Spiller 2", "Bo"), ("Antal felter", "5")):
        page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("button", name="Begynd spillet").tap()
    for name, _ in EVENING:
        expect(page.get_by_role("button", name="Fortryd")).to_be_in_viewport(ratio=1)
        tap(page, name)
    (log,) = Path("spil").iterdir()
    typed = "\n".join(typed for _, typed in EVENING)
    ok("record typed.jsonl --player Alma --player Bo --fields 5", stdin=typed)
    assert standing(log) == standing("typed.jsonl")
    assert (replay(log).places, replay(log).rules.readings.last_piece) == (("rød", "blå"), "keep")
    tap(page, "Spil igen")
    page.get_by_role("button", name="Bo").tap()
    expect(page.get_by_role("heading", name="Bos tur")).to_be_visible()
    assert len(list(Path("spil").iterdir())) == 2


def test_a_double_tap_is_one_roll(serve, phone):
    write_game()
    page = phone(serve().url("/table/g.jsonl"))
    box = page.get_by_role("button", name="4", exact=True).bounding_box()
    for pause in (0, 30, 120):
        page.wait_for_timeout(pause)
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(page.get_by_role("button", name="4", exact=True)).to_be_enabled()
    assert events_in(LOG)[1:] == [logs.rolled("rød", 4)]


def test_other_screens_follow_taps_questions_and_the_terminal(serve, phone):
    write_game("- ? " + "- " * 9)
    server = serve()
    page, other = (phone(server.url("/table/g.jsonl")) for _ in range(2))
    ok(f"roll {LOG} 1")
    for screen in (page, other):
        expect(screen.locator(".said")).to_contain_text("Alma slår en etter")
    tap(page, "2")
    page.reload()
    for screen in (page, other):
        expect(screen.locator("h1")).to_contain_text("Hvilket poteaftryk")
    tap(other, "rød")
    expect(page.locator(".said")).to_contain_text("Gemt Kast 2")


def test_a_menu_that_stayed_open_while_the_game_went_on_writes_nothing(serve, phone):
    write_game()
    ok(f"roll {LOG} 1")
    page = phone(serve().url("/table/g.jsonl"))
    page.get_by_role("button", name="Mere").tap()
    ok(f"skip {LOG}")
    expect(page.locator(".said")).to_contain_text("sprunget over")
    page.get_by_role("button", name="Spring turen over").tap()
    expect(page.locator(".said")).to_contain_text("allerede kommet videre")
    assert [event["type"] for event in events_in(LOG)[1:]] == ["rolled", "skipped"]
    page.get_by_role("button", name="Mere").tap()
    tap(page, "Spring turen over")
    assert len(events_in(LOG)) == 4


def test_a_board_is_filled_in_by_tapping_and_a_name_is_mended(serve, phone):
    write_game("? ? ?")
    page = phone(serve().url("/table/g.jsonl"))
    page.get_by_role("button", name="Mere").tap()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Udfyld").tap()
    assert serious_faults(page) == []
    page.get_by_role("checkbox").tap()
    for field, paw in ((1, "gul"), (3, "tom"), (2, "blå")):
        page.get_by_role("radio", name=paw).tap()
        page.get_by_role("button", name=f"{field}: ukendt").first.tap()
        expect(page.get_by_role("button", name=f"{field}: {paw}")).to_have_count(2)
    assert set(replay(LOG).rules.board.lanes.values()) == {("gul", "blå", "blank")}
    page.get_by_role("button", name="Luk").tap()
    page.get_by_role("button", name="Mere").tap()
    page.get_by_text("Ret et navn").tap()
    page.get_by_role("textbox", name="Navn").fill("<b>Ida")
    tap(page, "OK")
    expect(page.locator("h1")).to_contain_text("<b>Idas tur")


@pytest.mark.parametrize("size", PHONES)
def test_the_board_the_words_the_die_and_undo_are_in_view_together(serve, phone, size):
    players = [{"name": "W" * 12 + c, "colour": c} for c in logs.COLOURS]
    write_game("blå " * 200, players=players)
    ok(f"adjust {LOG} gul --front 150 --pieces 7")
    ok(f"roll {LOG} 3")
    page = phone(serve().url("/table/g.jsonl"), size)
    assert page.evaluate(DOGS_OUT_OF_SIGHT) == []
    for part in page.locator(".said .tick, .dice button, .bar button, .latest div button").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == list(size)
    assert serious_faults(page) == []


def test_a_question_is_tapped_or_typed_on_a_small_phone(serve, phone):
    write_game()
    page = phone(serve().url("/table/g.jsonl"), (320, 568))
    tap(page, "4")
    page.get_by_role("button", name="Spørg").tap()
    assert serious_faults(page) == []
    page.evaluate("() => { window.heard = []; speak = (texts) => heard.push(...texts); }")
    tap(page, "Hvor langt mangler Søren?")
    expect(page.locator(".said")).to_contain_text("Hvor langt mangler Søren?")
    assert "Sørens hund står ved hundehuset" in page.evaluate("heard.pop()")
    assert page.evaluate("all('.bar button').every((b) => b.scrollWidth <= b.clientWidth)")
    page.get_by_role("button", name="Spørg").tap()
    page.get_by_label("Spørg om spillet").fill("hvis tur er det")
    page.locator("#questions").get_by_role("button", name="Spørg").tap()
    expect(page.locator(".said")).to_contain_text("Det er Sørens tur.")
    assert len(events_in(LOG)) == 2


# The parts of the page that must be scrolled to be read.
CUT_OFF = """() => ["html", ".said", ".asks-choice .answers"].filter((selector) => {
    const part = document.querySelector(selector);
    return part && part.scrollHeight > part.clientHeight + 1;
})"""
QUARRELS = {
    "guesses": (["Hvor en hund", "Alma", "7", "Giv os", "Sætte hunden"], "Ryk Almas hund frem"),
    "a length": (["Hvor lang", "Søren", "1"], "Der skal ikke flyttes noget."),
    "a roll": (["Et kast", "Terningen viste", "Kast 9", "6"], "Tjek til sidst alle hundene"),
    "a rule": (["Hvad reglerne", "Spille videre"], "Der skal ikke flyttes noget."),
}


@pytest.mark.parametrize(("answers", "last_word"), QUARRELS.values(), ids=list(QUARRELS))
def test_a_quarrel_of_four_is_in_view_with_the_board_on_a_small_phone(
    serve, phone, answers, last_word
):
    Path("spil").mkdir()
    logs.write_log(logs.header(logs.rules("blå grøn - rød " * 6), logs.COLOURS), path=LOG)
    ok(f"roll {LOG} 3 4 6 3 3 4 4 3 2")
    page = phone(serve().url("/table/g.jsonl"), (320, 568))
    for answer in ("Uenige?", *answers):
        if page.locator(".answers input").count():
            page.locator(".answers input").fill(answer)
            tap(page, "OK")
        else:
            tap(page, answer)
        cut_off = page.evaluate(CUT_OFF)
        if page.locator(
            "[data-after-a-mend]"
        ).count():  # the board stays, and the last words give way
            expect(page.locator(".said [data-say]").first).to_contain_text("Stil ")
            expect(page.locator(".tick")).to_be_in_viewport()
            cut_off = [part for part in cut_off if part != ".said"]
        assert (cut_off, page.evaluate(DOGS_OUT_OF_SIGHT)) == ([], []), answer
    assert serious_faults(page) == []
    page.reload()
    expect(page.locator(".said p").last).to_contain_text(last_word)


def test_the_page_asks_what_the_die_showed_before_a_mend_gives_a_win(serve, phone):
    write_game("- - -")
    ok(f"roll {LOG} 1")
    page = phone(serve().url("/table/g.jsonl"), (320, 568))
    tap(page, "Uenige?", "Hvor en hund", "Alma")
    page.locator(".answers input").fill("6")
    tap(page, "OK")
    assert "sekser" not in page.inner_text("#view")
    tap(page, "Sige, hvad terningen viste")
    assert page.locator(".answers button").all_inner_texts() == list("123456")
    assert replay(LOG).winner is None
    tap(page, "6")
    assert replay(LOG).winner == "rød"


def test_house_rules_are_agreed_played_and_kept_for_a_rematch_on_a_small_phone(serve, phone):
    players = [{"name": n, "colour": c} for n, c in zip(logs.NAMES, logs.COLOURS, strict=True)]
    write_game("- " * 8 + "?", players=players)
    page = phone(serve().url("/table/g.jsonl"), (320, 568))

    def choose(*names):
        for name in names:
            for button in page.locator(".answers button, .bar button:visible").all():
                expect(button).to_be_in_viewport(ratio=0.97)  # but for a pixel
            assert page.evaluate("one('.said').scrollHeight <= one('.said').clientHeight + 1")
            tap(page, name)

    def open_house_rules():
        page.get_by_role("button", name="Mere").tap()
        tap(page, "Husregler")

    open_house_rules()
    choose("En af de kendte", "Slå hjem")
    expect(page.locator(".said")).to_contain_text("Så varer spillet omkring")
    assert serious_faults(page) == []
    choose("Ja")
    tap(page, "3", "3")
    open_house_rules()
    choose("En, vi selv", "Når man slår noget")
    page.get_by_role("textbox").fill("1")
    choose("OK", "Hvem som helst", "En hund rykker frem", "Ens egen", "OK", "Nej, det er hele")
    page.get_by_role("textbox").fill("<i>trøst")
    choose("OK")
    expect(page.locator(".said")).to_contain_text("<i>trøst: Slår du en etter, rykker din hund 2")
    choose("Ja")
    tap(page, "1")
    assert [dog.front for dog in replay(LOG).dogs.values()] == [0, 3, 3, 0]
    ok(f"end {LOG}")
    expect(page.get_by_role("button", name="Spil igen")).to_be_visible()
    open_house_rules()
    choose("Vi vil af med", "Slå hjem", "Ja")
    page.get_by_role("button", name="Åse").tap()
    expect(page.get_by_role("heading", name="Åses tur")).to_be_visible()
    (rematch,) = set(Path("spil").iterdir()) - {Path(LOG)}
    assert [rule.name for rule in replay(rematch).setup.rules.own_rules] == ["<i>trøst"]
