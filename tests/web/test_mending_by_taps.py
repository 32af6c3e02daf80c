"""Mending a game on the table page, in a real browser at a small phone's size."""

import pytest

from gravhund_cli import replay
from tests.support.browsing import expect, serious_faults
from tests.support.running import ok
from tests.web.support import LOG
from tests.web.taps import tap, write_game
from tests.web.test_in_a_browser import CUT_OFF


@pytest.fixture
def table(serve, phone):
    return lambda: phone(serve().url("/table/g.jsonl"), (320, 568))


def rolls():
    return [(roll.pips, roll.paw) for roll in replay(LOG).standing_rolls]


@pytest.mark.slow
def test_a_tap_on_one_of_the_latest_rolls_corrects_just_what_is_chosen(table):
    write_game("? " * 20)
    ok(f"record {LOG}", stdin="4 gul\n2 tom\n")
    page = table()

    def open_roll(name):
        page.get_by_role("button", name=f"Ret {name}").tap()
        return page.locator("dialog[open]")

    assert open_roll("Kast 1: Alma slog 4").locator("[aria-current]").count() == 2
    assert serious_faults(page) == []
    page.locator("dialog[open]").get_by_role("button", name="grøn").tap()
    expect(page.locator(".said")).to_contain_text("Kast 1 er rettet")
    assert rolls() == [(4, "grøn"), (2, "blank")]
    open_roll("Kast 2").get_by_role("button", name="5").tap()
    expect(page.locator("h1")).to_contain_text("Stod den virkelig")
    tap(page, "Nej")
    expect(page.locator(".said")).to_contain_text("Kiggede I under poterne")
    assert page.evaluate(CUT_OFF) == []
    tap(page, "Under hundens")
    assert rolls() == [(4, "grøn"), (5, "blank")]
    open_roll("Kast 2")
    tap(page, "Fjern kastet", "På det felt")
    assert rolls() == [(4, "grøn")]


@pytest.mark.slow
def test_a_roll_that_is_undone_elsewhere_while_it_is_open_is_not_corrected(table):
    write_game()
    ok(f"roll {LOG} 1 2")
    page = table()
    page.get_by_role("button", name="Ret Kast 2").tap()
    ok(f"undo {LOG} --to 1")
    expect(page.locator(".said")).to_contain_text("fortrudt")
    ok(f"roll {LOG} 3")
    expect(page.locator(".said")).to_contain_text("treer")
    page.locator("dialog[open]").get_by_role("button", name="6").tap()
    expect(page.locator(".said")).to_contain_text("allerede kommet videre")
    assert [pips for pips, _ in rolls()] == [1, 3]


@pytest.mark.parametrize(("typed", "first"), [("1 gul", "gul"), ("", "unknown")])
@pytest.mark.slow
def test_lanes_that_are_alike_are_copied_and_the_rest_is_tapped_in_once(table, typed, first):
    write_game("? ? ?")
    ok(f"record {LOG}", stdin=typed)
    page = table()
    page.get_by_role("button", name="Mere").tap()
    tap(page, "Alle baner er ens")
    assert page.locator("#asked").count() == 0
    page.get_by_role("button", name="Udfyld felterne").tap()
    page.get_by_role("radio", name="blå").tap()
    page.get_by_role("button", name="2: ukendt").first.tap()
    expect(page.get_by_role("button", name="2: blå")).to_have_count(2)
    assert set(replay(LOG).rules.board.lanes.values()) == {(first, "blå", "unknown")}


@pytest.mark.slow
def test_the_crown_waits_until_every_landing_is_known(table):
    write_game("? - -")
    ok(f"record {LOG}", stdin="1 ?\n6\n")
    page = table()
    expect(page.locator(".lane").last).to_contain_text("er foreløbig vinder")
    expect(page.locator(".crown:visible")).to_have_count(0)
    tap(page, "Fortæl, hvad hundene", "Tomt felt")
    expect(page.locator(".crown:visible")).to_have_count(1)


@pytest.mark.slow
def test_the_winning_roll_names_the_winner_though_play_goes_on(table):
    write_game("- - -")
    ok(f"adopt {LOG} ends=all_home")
    page = table()
    tap(page, "6")
    expect(page.locator(".said")).to_contain_text("Alma har vundet!")
    tap(page, "1")
    assert "vundet" not in page.inner_text(".said")
