"""The page, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import FIXTURES, gravhund, ok, refused

GAME = FIXTURES / "cases" / "whole-game-4.jsonl"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Which fields each dog's paws are drawn over, measured against the fields themselves.
DRAWN_PAWS = """() => [...document.querySelector(".tile").querySelectorAll(".dog")].map((dog) => {
    const shape = document.querySelector(dog.firstElementChild.getAttribute("href"));
    const legs = shape.children[1].getBBox();
    const x = new DOMMatrix(getComputedStyle(dog).transform).e;
    const field = (offset) => Math.round((x + legs.x + offset) / 40) + 0;
    return { front: field(legs.width), hind: field(0) };
})"""


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not program:
        give_up = pytest.fail if os.environ.get("GRAVHUND_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a log's page, and fails on any console message or any request but for the page."""
    noise, pages = [], []

    def open_page(log, link="", **options):
        gravhund("report", log, "-o", "g.html")
        address = Path("g.html").resolve().as_uri()
        page = browser.new_page(reduced_motion="reduce", **options)
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error))
        page.on(
            "request", lambda request: request.url.startswith(address) or noise.append(request.url)
        )
        page.goto(address + link)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert noise == []


def dogs_on(page):
    rows = page.eval_on_selector_all(
        ".standings [data-colour]", "rows => rows.map(row => ({...row.dataset}))"
    )
    return {row.pop("colour"): {key: int(value) for key, value in row.items()} for row in rows}


def current(page):
    return page.get_attribute("article[aria-current]", "id")


def test_stepping_finds_the_engines_positions_at_each_roll(visit):
    page = visit(GAME)
    assert dogs_on(page)["rød"] == {"front": 0, "hind": -2, "pieces": 1}
    for step in ok("replay --json", GAME).json["steps"]:
        page.click("#next")
        assert dogs_on(page) == step["dogs"]
        assert page.evaluate(DRAWN_PAWS) == [
            {"front": d["front"], "hind": d["hind"]} for d in step["dogs"].values()
        ]
        assert current(page) == f"roll-{step['roll']}"
    assert page.url.endswith("#roll-33")


def test_a_link_the_keys_the_slider_and_the_story_all_step(visit):
    page = visit(GAME, "#roll-12")
    assert current(page) == "roll-12"
    for key, roll in (
        ("ArrowRight", 13),
        ("ArrowLeft", 12),
        ("End", 33),
        ("ArrowRight", 33),
        ("Home", 0),
    ):
        page.keyboard.press(key)
        assert current(page) == f"roll-{roll}"
    page.fill("#slider", "20")
    page.press("#slider", "ArrowRight")
    assert current(page) == "roll-21"
    expect(page.locator("#roll-21")).to_be_in_viewport()
    page.click("#roll-22")
    assert page.inner_text("#counter") == "Kast 22 af 33"


def test_the_play_button_plays_to_the_end(visit):
    page = visit(GAME, "#roll-31")
    page.press("#play", "Enter")
    expect(page.locator("#roll-33")).to_have_attribute("aria-current", "step", timeout=30_000)
    assert page.inner_text("#play") == "Afspil"


def test_without_scripts_it_shows_the_story_and_the_final_board(visit):
    page = visit(GAME, java_script_enabled=False)
    assert dogs_on(page) == ok("replay --json", GAME).json["dogs"]
    assert page.is_visible("#roll-33")
    assert not page.is_visible("#next")
    assert "9a17 5a6b 57e4 7015 7f35" in page.inner_text(".verdict")


@pytest.mark.parametrize("fields", [1, 24, 200])
def test_it_fits_a_phone(visit, fields):
    players = [{"name": "W" * 40, "colour": "rød"}, {"name": "Bo", "colour": "blå"}]
    log = logs.write_log(header(rules("? " * fields), players=players), rolled("rød", 1))
    page = visit(log, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_users_text_stays_text(visit):
    name, note = "<img src=x onerror=alert(1)>", "</script><script>alert(1)</script> {{ 7*7 }}"
    players = [{"name": name, "colour": "rød"}, {"name": '"Bo"', "colour": "blå"}]
    page = visit(
        logs.write_log(header(players=players), rolled("rød", 1), event("noted", text=note))
    )
    assert name in page.title()
    assert note in page.inner_text("#roll-1")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_errors_stand_at_the_top_and_findings_and_rulings_at_their_rolls(visit):
    ruling = event("ruled", question="past_line", answer="safe", since=1)
    page = visit(
        logs.write_log(header(), rolled("rød", 1), ruling, rolled("rød", 2), rolled("blå", 3))
    )
    assert "Sørens tur" in page.inner_text("body > :first-child")
    assert "Sørens tur" in page.inner_text("#roll-2")
    assert "i sikkerhed" in page.inner_text("#roll-1 .ruling-text")


@pytest.mark.parametrize("name", ["empty", "edited-roll"])
def test_a_damaged_log_gives_a_page_that_says_so_and_has_no_result(name):
    result = gravhund("report", FIXTURES / "cases" / f"{name}.jsonl", "-o", "g.html")
    page = Path("g.html").read_text("utf-8")
    assert (result.code, 'role="alert"' in page, "beskadiget" in page) == (1, True, True)
    assert "har vundet" not in page


def test_output_replaces_a_page_but_never_a_log_or_another_file():
    logs.write_log(header())
    shutil.copy("g.jsonl", "copy.html")
    Path("sheet.csv").write_text("Alma,3")
    for output in ("g.jsonl", "copy.html", "sheet.csv", "new.jsonl"):
        refused(f"report g.jsonl -o {output}", log=output)
    ok("report g.jsonl -o g.html")
    ok("report g.jsonl -o g.html")
