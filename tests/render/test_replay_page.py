"""The page that replays a game, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.browsing import DOGS_OUT_OF_SIGHT, PHONES, expect, serious_faults
from tests.support.logs import event, header, rolled, rules
from tests.support.running import FIXTURES, gravhund, ok, refused

GAME = FIXTURES / "cases" / "whole-game-4.jsonl"

# Which fields each dog's paws are drawn over, measured against the fields themselves.
DRAWN_PAWS = """() => [...document.querySelectorAll(".dog")].map((dog) => {
    const shape = document.querySelector(dog.firstElementChild.getAttribute("href"));
    const [legs, scale] = [shape.children[1].getBBox(), shape.transform.baseVal[0].matrix.a];
    const x = new DOMMatrix(getComputedStyle(dog).transform).e;
    const field = (offset) => Math.round((x + scale * (legs.x + offset)) / 40) + 0;
    return { front: field(legs.width), hind: field(0) };
})"""
LAYOUT = """() => {
    const [board, caption] = [".board", "#caption"].map((s) => document.querySelector(s));
    const fits = caption.scrollHeight <= caption.clientHeight && caption.innerText.length > 20;
    return [fits, scrollY, board.offsetTop, board.offsetHeight];
}"""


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
    rows = page.eval_on_selector_all(".lane", "rows => rows.map(row => ({...row.dataset}))")
    return {row["colour"]: {k: int(row[k]) for k in ("front", "hind", "pieces")} for row in rows}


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
    for key, roll in (("ArrowRight", 13), ("ArrowLeft", 12)):
        page.keyboard.press(key)
        assert current(page) == f"roll-{roll}"
    page.fill("#slider", "20")
    page.press("#slider", "ArrowRight")
    assert current(page) == "roll-21"
    expect(page.locator("#roll-21")).to_be_in_viewport()
    page.click("#roll-20")
    assert page.inner_text("#counter") == "Kast 20"


@pytest.mark.parametrize("focused", ["#next", "#slider"])
def test_home_and_end_scroll_and_give_nothing_away(visit, focused):
    page = visit(GAME, "#roll-12", viewport={"width": 320, "height": 568})
    page.press(focused, "End")
    expect(page.locator(".verdict")).to_be_in_viewport()
    page.wait_for_timeout(500)  # a key is lost if it comes while the page still glides
    page.keyboard.press("Home")
    expect(page.locator("header")).to_be_in_viewport()
    assert (current(page), "vundet" in page.inner_text("body")) == ("roll-12", False)


def test_the_chart_says_why_it_is_empty_until_it_is_whole(visit):
    page = visit(GAME)
    assert "afslører vinderen" in page.inner_text(".chances")
    page.click("#reveal")
    assert "afslører vinderen" not in page.inner_text(".chances")


def test_an_edited_winner_stands_after_the_last_roll_and_nobody_is_crowned(visit):
    start, _, claim = GAME.read_text("utf-8").rstrip().rpartition("\n")
    edited = re.sub(r'("winner": ?)"\w+"', r'\1"lilla"', claim)
    Path("g.jsonl").write_text(f"{start}\n{edited}\n", "utf-8")
    page = visit("g.jsonl")
    page.click("#last")
    assert page.inner_text("#counter") == "Efter kast 32"  # the board is shown short of the win
    assert "ast 33" not in page.inner_text("body")
    assert page.locator("[data-role=winner]").count() == 0


def test_a_dog_that_changed_hands_gives_each_player_their_own_chances(visit):
    logs.write_log(header(rules("- " * 20), logs.COLOURS[:3]))
    for command in ("roll {} 6 1 1 6", "leave {} Alma", "join {} Ida:rød"):
        ok(command.format("g.jsonl"))
    page = visit("g.jsonl", "#roll-4")

    def chances():
        figures = [row.split(maxsplit=1) for row in page.locator(".figures li").all_inner_texts()]
        return {name: chance for name, chance in figures[1:] if name in ("Alma", "Ida")}

    assert (int(chances()["Alma"].split()[0]) > 50, chances()["Ida"]) == (True, "–")
    page.click("#last")
    assert (chances()["Alma"], int(chances()["Ida"].split()[0]) > 50) == ("–", True)
    assert "Alma, Søren, Åse og Ida" in page.title()
    said = page.inner_text(".chances")
    assert "hvor Alma slog en sekser: Almas chance" in said
    assert re.search(r"kast\): Alma \+\d+.*, Ida \W?0", said)
    starts = page.eval_on_selector_all("#chart .halo", "all => all.map(p => p.getBBox().x)")
    assert starts == [0, 0, 0, 1000]


def test_the_winning_roll_names_the_winner_though_play_goes_on(visit):
    logs.write_log(header(rules("- - -"), logs.COLOURS[:3]))
    for command in ("roll {} 6", "adopt {} ends=all_home", "roll {} 1 6"):
        ok(command.format("g.jsonl"))
    page = visit("g.jsonl", "#roll-1")
    assert page.inner_text("#caption").count("Alma har vundet!") == 1


def test_a_banner_leaves_the_board_and_the_sentence_on_a_small_screen(visit):
    wrong = [rolled("blå", 1), rolled("blå", 2), rolled("blå", 3)]
    log = logs.write_log(header(rules("- " * 20), logs.COLOURS), *wrong)
    page = visit(log, "#roll-1", viewport={"width": 320, "height": 568})
    for part in (".alarm", ".board", "#caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.click(".alarm summary")
    assert "Almas tur" in page.inner_text(".alarm")


def test_play_follows_the_length_of_the_text_and_the_speed(visit):
    page = visit(GAME, "#roll-30")
    page.evaluate("""() => {
        window.waits = [];
        setTimeout = (then, time) => { window.proceed = then; return waits.push(time); };
    }""")
    page.press("#play", "Enter")
    words = [len(page.inner_text("#caption").split())]
    page.select_option("#speed", label="Hurtigt")
    page.evaluate("proceed()")
    words.append(len(page.inner_text("#caption").split()))
    page.evaluate("proceed()")
    slow, fast = (time / count for time, count in zip(page.evaluate("waits"), words, strict=True))
    assert (350 < slow < 500, fast < slow / 2) == (True, True)
    assert (current(page), page.inner_text("#play")) == ("roll-33", "Afspil")


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_every_dog_and_the_whole_sentence_are_in_view_at_every_roll(visit, width, height):
    page = visit(FIXTURES / "demo.jsonl", viewport={"width": width, "height": height})
    first = page.evaluate(LAYOUT)
    for _ in range(27):
        page.click("#next")
        assert page.evaluate(DOGS_OUT_OF_SIGHT) == []
        assert page.evaluate(LAYOUT) == [True, 0, *first[2:]]
    for part in ("#caption", ".controls", "[data-role=winner] .crown"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    assert serious_faults(page) == []


def test_the_winner_is_kept_secret_until_asked_for(visit):
    page = visit(GAME, "#roll-32")
    assert "vundet" not in page.inner_text("body") + page.title()
    page.click("text=Vis resultatet")
    assert "har vundet" in page.inner_text(".about")


def test_an_adjustment_is_a_moment_of_its_own_with_its_own_chances(visit):
    won = event("adjusted", player="blå", front=20, reason="far hjalp")
    page = visit(logs.write_log(header(), rolled("rød", 6), won), "#roll-1")
    assert dogs_on(page)["blå"]["front"] == 0
    page.click("#next")
    assert " ".join(page.inner_text(".figures").split()) == "Efter kast 1 Alma 0 % Søren 100 %"
    assert "far hjalp" in page.inner_text(".remarks")
    assert ok("odds g.jsonl --json").json["now"] == {"rød": 0, "blå": 1}


def test_a_game_with_no_rolls_has_chances(visit):
    assert visit(logs.write_log(header())).inner_text(".figures").count("%") == 2


def test_corrections_and_undone_rolls_are_listed_in_plain_words_at_their_rolls(visit):
    events = [rolled("rød", 1), rolled("blå", 6), event("voided", target=2), rolled("blå", 2)]
    page = visit(logs.write_log(header(), *events, event("corrected", target=4, pips=3)))
    undone, corrected = page.locator(".remarks li").all_inner_texts()
    assert undone == "Efter kast 1 er en sekser fortrudt. Se kastet"
    assert corrected.startswith("Kast 2 er rettet: Søren slog en treer, ikke en toer.")
    page.click(".remarks li:last-child a")
    assert (current(page), page.locator(".marks circle").count()) == ("roll-2", 2)
    assert not re.search("linje|revised|gravhund \\w+ g", page.inner_text("body"))
    assert "ændrede stillingen for Søren" in corrected


def test_back_after_a_jump_returns_to_the_same_spot(visit):
    page = visit(logs.write_log(header(), rolled("rød", 1), event("corrected", target=1, pips=3)))
    page.set_viewport_size({"width": 360, "height": 640})
    page.click(".remarks a")
    page.go_back()
    expect(page.locator(".remarks a")).to_be_in_viewport()
    assert current(page) == "roll-0"


def test_a_link_to_a_missing_roll_says_so(visit):
    page = visit(GAME, "#roll-99")
    expect(page.locator("#caption")).to_contain_text("ikke er med i dette spil")
    page.click("#next")
    assert (current(page), "ikke er med" in page.inner_text("#caption")) == ("roll-1", False)


def test_a_phone_shows_how_far_each_dog_has_to_go_and_that_the_page_goes_on(visit):
    page = visit(GAME, "#roll-12")
    page.set_viewport_size({"width": 320, "height": 568})
    for pose in page.locator(".pose").all():
        assert re.match(r"mangler \d+ felter", pose.locator(".in_brief").inner_text())
    expect(page.locator("#more")).to_be_in_viewport(ratio=1)
    page.click("#more")
    expect(page.locator("#story-heading")).to_be_in_viewport()


def test_an_edited_roll_is_not_put_in_the_roll_before_it(visit):
    page = visit(FIXTURES / "cases" / "edited-roll.jsonl")
    assert page.inner_text(".remarks li").startswith("Efter kast 4: Her er der ændret")


def test_a_button_copies_a_link_to_the_roll(visit):
    page = visit(GAME, "#roll-7", permissions=["clipboard-read", "clipboard-write"])
    page.click("#copy")
    expect(page.locator("#copied")).to_contain_text("Linket er kopieret.")
    assert "send dem selve filen" in page.inner_text("#copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("g.html#roll-7")


def test_the_printed_axis_is_where_its_lines_are(visit):
    page = visit(GAME)
    page.emulate_media(media="print")
    chart, zero = (page.locator(part).bounding_box() for part in ("#chart", ".plot span >> nth=2"))
    assert zero["y"] + zero["height"] / 2 == pytest.approx(chart["y"] + chart["height"], abs=1)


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
    assert note in page.text_content("#roll-1")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_errors_stand_at_the_top_and_findings_and_rulings_at_their_rolls(visit):
    ruling = event("ruled", question="past_line", answer="safe", since=1)
    page = visit(
        logs.write_log(header(), rolled("rød", 1), ruling, rolled("rød", 2), rolled("blå", 3))
    )
    assert "Sørens tur" in page.text_content("body > :first-child")
    assert "Sørens tur" in page.text_content("#roll-2")
    assert "i sikkerhed" in page.text_content("#roll-1 .ruling-text")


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
    assert "HTML" in ok("report g.jsonl -o g.pdf").err
