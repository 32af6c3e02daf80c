"""A phone through restarts, lost answers and an old browser."""

import io
import sys
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from gravhund_cli import replay
from tests.support import logs
from tests.support.browsing import DOGS_OUT_OF_SIGHT, expect, serious_faults
from tests.support.running import ok
from tests.web.support import LOG, pips
from tests.web.taps import tap, write_game

SMALL = (320, 568)
TABLE = "/table/g.jsonl"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


@pytest.mark.parametrize("is_loaded_again", [False, True])
def test_a_tap_that_waited_through_a_restart_is_saved_once(serve, phone, is_loaded_again):
    write_game()
    server = serve()
    page = phone(server.url(TABLE), SMALL)
    tap(page, "2")
    server.kill()
    press(page, "4")
    expect(page.get_by_role("alert")).to_contain_text("stadig at gemme »Sørens tur – 4«")
    assert page.evaluate(DOGS_OUT_OF_SIGHT) == []
    for part in page.locator(".said p").all():
        expect(part).to_be_in_viewport(ratio=0.95)
    if is_loaded_again:
        page.goto("about:blank")
    again = serve(port=server.port)
    if is_loaded_again:
        page.goto(again.url(TABLE))
    expect(page.locator(".said")).to_contain_text("Gemt Kast 2")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    tap(page, "1")
    assert pips() == [2, 4, 1]


def test_a_tap_whose_answer_was_lost_is_written_once(serve, phone):
    write_game()
    page = phone(serve().url(TABLE))
    page.route("**/live/**", lambda route: (route.fetch(), route.abort()))
    expect(page.get_by_role("alert")).to_contain_text("Ingen forbindelse til computeren")
    press(page, "4")
    expect(page.get_by_role("alert")).to_contain_text("Vi prøver stadig")
    assert "Gemt" not in page.inner_text(".said")
    page.unroute_all(behavior="wait")
    expect(page.locator(".said")).to_contain_text("Gemt Kast 1")
    assert "»Almas tur – 4« er ikke gemt" not in page.inner_text(".said")
    assert pips() == [4]


def test_a_bookmark_outlives_a_restart_but_not_a_new_key_and_the_lost_tap_is_named(serve, phone):
    write_game()
    server = serve()
    bookmark = server.url(TABLE)
    server.kill()
    server = serve(port=server.port)
    page = phone(bookmark, SMALL)
    tap(page, "3")
    server.kill()
    serve("--new-key", port=server.port)
    expect(page.get_by_role("alert")).to_contain_text("Scan koden på computeren igen")
    press(page, "5")
    expect(page.get_by_role("alert")).to_contain_text("»Sørens tur – 5« er ikke gemt. Denne")
    expect(phone(bookmark).locator("main")).to_contain_text("Scan koden")
    assert pips() == [3]


def test_a_tap_that_came_too_late_is_named_until_the_next(serve, phone):
    write_game()
    page = phone(serve().url(TABLE), SMALL)
    page.route("**version=**", lambda route: route.fulfill(status=204))
    ok(f"roll {LOG} 1")
    tap(page, "6")
    expect(page.get_by_role("alert")).to_have_text("»Almas tur – 6« er ikke gemt.")
    assert serious_faults(page) == []
    tap(page, "2")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert pips() == [1, 2]


def test_two_tables_at_once_keep_their_own_rolls_and_questions(serve, phone):
    write_game("? " + "- " * 9)
    other = logs.write_log(logs.header(logs.rules(), ("gul", "grøn")), path="spil/b.jsonl")
    server = serve()
    one, two = phone(server.url(TABLE), SMALL), phone(server.url("/table/b.jsonl"), SMALL)
    tap(one, "1")
    tap(two, "5", "6")
    tap(one, "blå", "3")
    assert (pips(), [step.event.pips for step in replay(other).rolls]) == ([1, 3], [5, 6])


def test_the_field_editor_keeps_every_quick_tap(serve, phone):
    write_game("? " * 10)
    page = phone(serve().url(TABLE), SMALL)
    press(page, "Mere")
    page.get_by_role("button", name="Udfyld").tap()
    page.get_by_role("radio", name="blå").tap()
    boxes = [button.bounding_box() for button in page.locator(".grid button").all()[:10]]
    for box in boxes:
        page.mouse.click(box["x"] + 9, box["y"] + 9, delay=25)
    expect(page.get_by_role("button", name="10: blå")).to_be_visible()
    assert replay(LOG).rules.board.lanes["rød"] == ("blå",) * 10


AN_OLD_IPHONE = """
delete SubmitEvent.prototype.submitter;
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
delete Navigator.prototype.wakeLock;
"""


def test_a_phone_without_submitter_and_dialogs_can_roll_and_use_the_menu(serve, phone):
    write_game()
    page = phone(serve().url(TABLE), SMALL, AN_OLD_IPHONE)
    tap(page, "4")
    press(page, "Mere")
    press(page, "Luk")
    expect(page.locator("#more")).to_be_hidden()
    press(page, "Mere")
    tap(page, "Spring turen over", "2")
    assert [(step.event.player, step.event.pips) for step in replay(LOG).rolls] == [
        ("rød", 4),
        ("rød", 2),
    ]


def test_a_browser_that_cannot_run_the_script_is_told_why(serve, browser):
    write_game()
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(serve().url(TABLE))
        assert page.inner_text("body").startswith("Siden kan ikke bruges her.")
        assert page.get_by_role("button").count() == 0


def test_the_screen_is_kept_awake_again_when_the_page_comes_back(serve, phone):
    write_game()
    script = "asked = []; WakeLock.prototype.request = async (kind) => asked.push(kind);"
    page = phone(serve().url(TABLE), script=script)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == ["screen", "screen"]


def test_a_page_restored_by_back_is_loaded_again(serve, phone):
    write_game()
    page = phone(serve().url(TABLE))
    with page.expect_navigation() as loaded:
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert loaded.value.url == page.url


@pytest.mark.skipif(sys.platform == "darwin", reason="only 127.0.0.1 is loopback there")
def test_the_computers_front_page_has_the_code_for_the_phone(serve, phone):
    Path("spil").mkdir()
    server = serve("--address", "127.0.0.2")
    picture = phone(server.address, (1280, 800)).get_by_role("img", name="QR-kode").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)), try_invert=False)
    assert code.text == server.address.replace("127.0.0.1", "127.0.0.2")
