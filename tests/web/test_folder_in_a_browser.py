"""The front page and the standings, in a real browser."""

from itertools import count
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import replay
from tests.support import logs, seasons
from tests.support.browsing import expect, serious_faults
from tests.support.running import ok
from tests.web.messy_folder import write_messy_folder
from tests.web.taps import tap

SMALL = (320, 568)
A4_INSIDE_MARGINS = 680

# What reaches out of its section or of the window, and cells too narrow for what they hold.
CLIPPED = """() => [...document.querySelectorAll("table, th, td")].filter((part) => {
    const [box, room] = [part, part.closest("section")].map((e) => e.getBoundingClientRect());
    const isOutside = box.left < room.left || box.right > Math.min(room.right, innerWidth);
    return box.width && (isOutside || part.scrollWidth > part.clientWidth + 1);
}).map((part) => part.textContent.slice(0, 40))"""


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def begin(page):
    page.get_by_role("button", name="Begynd spillet").tap()
    expect(page.locator("#view")).to_be_visible()


def new_games():
    return [replay(path) for path in sorted(Path("spil").glob("20*.jsonl"))]


def test_a_messy_folder_is_marked_and_only_real_games_can_be_played(serve, phone):
    write_messy_folder()
    server = serve()
    page = phone(server.address, SMALL)
    assert (serious_faults(page), fits(page)) == ([], True)
    running = page.locator("#running li")
    expect(running).to_contain_text(["Klippet over", "den 5. november", "den 4. november"])
    expect(page.get_by_role("link", name="Fortsæt")).to_have_count(3)
    expect(page.locator("#earlier .mark")).to_have_text(
        ["Beskadiget", "To vindere", "To vindere", "Kopi", "To udgaver", "Beskadiget"]
    )

    page.goto(server.url("/table/vundet (konflikt).jsonl"))
    expect(page.locator("main")).to_contain_text("De skilles ved kast 2.")
    expect(page.locator("section")).to_contain_text(["Tæller ikke", "Alma (rød) har vundet"])
    expect(page.locator("a:text('Fortsæt')")).to_have_count(0)
    expect(page.locator("button")).to_have_text(["Behold denne"] * 2)
    assert (serious_faults(page), fits(page)) == ([], True)

    page.get_by_role("link", name="Stillingen").tap()
    expect(page.locator("h1")).to_contain_text("efter 4 spil")
    assert (serious_faults(page), fits(page)) == ([], True)
    left_out = page.locator("section.table + section")
    expect(left_out).to_contain_text("Ikke talt med: 10 filer")
    left_out.locator("li", has_text="også i gang").get_by_role("link", name="Fortsæt").tap()
    tap(page, "6")
    Path("spil/strid.jsonl").unlink()
    page.goto(server.url("/standings"))
    expect(page.locator("h1")).to_contain_text("efter 6 spil")

    page.get_by_role("link", name="Tomt pointark").tap()
    expect(page.locator("td").first).to_have_css("border-top-style", "solid")


def test_a_learned_board_is_chosen_after_other_games(serve, phone):
    Path("spil").mkdir()
    ok("new spil/nov.jsonl --player Ida --player Eva --fields 12 --date 2025-11-01")
    ok(
        "new spil/vores.jsonl --player Alma:lilla --player Bo --fields 9 --colours lilla,sort "
        "--rules slaa-hjem --head-start Alma=2 --date 2025-12-01"
    )
    ok("roll spil/vores.jsonl 3 --paw sort")
    ok("new spil/prøve.jsonl --board standard --player Ida --player Eva --date 2025-12-02")
    ok("mend spil/nov.jsonl --rename Eva=Liv")
    page = phone(serve().address, SMALL)
    chosen = page.locator(".board:has(:checked)")
    for said in ("9 felter", "1. december 2025"):
        expect(chosen).to_contain_text(said)
    for said in ("Slå hjem", "Alma har forspring"):
        expect(page.locator("#terms")).to_contain_text(said)
    page.get_by_label("Spiller 1", exact=True).fill("Per")
    expect(page.locator("#terms")).not_to_contain_text("forspring")
    page.get_by_label("Spiller 1", exact=True).fill("Alma")
    expect(chosen.locator("circle")).to_have_count(1)
    colours = page.get_by_label("Farve til spiller 1").locator("option")
    page.get_by_role("radio", name="12 felter").tap()
    expect(colours).to_have_text(["Farve", "rød", "blå", "grøn", "gul"])
    page.get_by_role("radio", name="9 felter").tap()
    expect(colours).to_have_text(["Farve", "lilla", "sort"])
    begin(page)
    (game,) = new_games()
    assert game.setup.players == replay("spil/vores.jsonl").setup.players
    assert (game.rules.board.paw("lilla", 5), game.rules.own_rules[0].name) == ("sort", "slå hjem")


def test_own_colours_and_a_head_start_and_going_back_makes_no_second_game(serve, phone):
    page = phone(serve().address, SMALL)
    page.get_by_text("Andre farver").tap()
    page.get_by_text("Forspring og handicap").tap()
    typed = {"Antal felter": "9", "Farverne": "Lilla, sort og pink", "Forspring til spiller 2": "3"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    for label, name in (("Spiller 1", "Alam"), ("Spiller 2", "Bo")):
        page.get_by_label(label, exact=True).fill(name)
    page.get_by_label("Farve til spiller 1").select_option("pink")
    assert (serious_faults(page), fits(page)) == ([], True)
    begin(page)
    page.go_back()
    begin(page)
    page.go_back()
    page.get_by_label("Spiller 1", exact=True).fill("Alma")
    begin(page)
    (game,) = new_games()
    players = [(p.name, p.colour, p.head_start) for p in game.players]
    assert players == [("Alma", "pink", None), ("Bo", "lilla", 3)]


@pytest.mark.parametrize("lang", ["da", "en"])
def test_no_table_is_clipped_at_any_width_or_on_a4(serve, phone, lang):
    Path("spil").mkdir()
    names = ["Alma", "Bo", "Anne-Mette-Kirstine", "W" * 40, "Freja", "Søren"]
    random, numbers = Random(1), count()
    for die, games in (([1, 2, 3, 4, 5, 6], 120), (list(range(1, 21)), 2)):
        for _ in range(games):
            pips = seasons.race(4, lambda _, die=die: random.choice(die), 100)
            events = seasons.game(" ".join(random.sample(names, 4)), pips, fields=100, die=die)
            logs.write_log(*events, path=f"spil/{next(numbers)}.jsonl")
    seats = " ".join(f"--player {name}" for name in names[:4])
    ok(f"new spil/alle.jsonl {seats} --rules alle-i-maal --set die=[20] --fields 3")
    ok("roll spil/alle.jsonl 20 20 20")
    page = phone(serve("--lang", lang).url("/standings"))
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    widths = [("screen", width) for width in (*range(320, 1000, 20), 641, 1366, 1920)]
    for media, width in [*widths, ("print", A4_INSIDE_MARGINS)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 600})
        assert (page.evaluate(CLIPPED), fits(page)) == ([], True), (media, width)
        expect(page.locator(".table th:visible", has_text=" 3")).to_have_count(1)


def test_going_back_keeps_a_board_that_was_not_the_likeliest(a_game, serve, phone):
    page = phone(serve().address, SMALL)
    page.get_by_role("radio", name="eksempelplade").tap()
    begin(page)
    page.go_back()
    expect(page.get_by_role("radio", name="eksempelplade")).to_be_checked()
    begin(page)
    (game,) = new_games()
    assert (len(game.log.events), game.rules.board.unknown_fields) == (1, 0)


def test_a_player_who_is_typed_into_another_row_brings_their_colour(a_game, serve, phone):
    page = phone(serve().address, SMALL)
    page.fill("[name=name0]", "Søren")
    page.fill("[name=name1]", "Alma")
    assert [page.input_value(f"[name=colour{row}]") for row in (0, 1)] == ["blå", "rød"]
