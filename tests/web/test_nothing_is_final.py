"""Careless taps on a small phone, and a child's own season. The games are made up."""

import re
import shutil
from pathlib import Path

from gravhund_cli import replay
from tests.support import logs
from tests.support.browsing import expect, serious_faults
from tests.support.running import ok
from tests.web.support import LOG
from tests.web.taps import tap, write_game

SMALL = (320, 568)
CHILDREN = [
    "Alma",
    "Alva",
    "Bo",
    "Christoffer",
    "Ida",
    "Viggo",
    "Ægir",
    "Søren",
    "Åse",
    "Niels",
    "Freja",
    "Josephine",
]


def logs_there():
    return sorted(path.name for path in Path("spil").glob("*.jsonl"))


def test_taps_after_the_win_do_nothing_and_an_untouched_rematch_leads_back(serve, phone):
    write_game("- " * 3)
    page = phone(serve().url("/table/g.jsonl"), SMALL)
    faces = [face.bounding_box() for face in page.locator(".dice button").all()]
    tap(page, "6")
    expect(page.get_by_role("button", name="Spil igen")).to_be_enabled()
    for box in faces:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 3)
    assert (replay(LOG).status, logs_there()) == ("finished", ["g.jsonl"])
    tap(page, "Spil igen")
    page.get_by_role("button", name="Alma", exact=True).tap()
    expect(page).not_to_have_url(re.compile("/g.jsonl"))
    page.get_by_role("button", name="Fortryd").tap()
    expect(page).to_have_url(re.compile("/g.jsonl"))
    expect(page.get_by_role("button", name="Spil igen")).to_be_visible()
    assert (replay(LOG).winner, logs_there()) == ("rød", ["g.jsonl"])


def test_too_many_undos_are_redone(serve, phone):
    write_game()
    ok(f"roll {LOG} 1 2 3")
    page = phone(serve().url("/table/g.jsonl"), SMALL)
    expect(page.get_by_role("button", name="Gør om")).to_have_count(0)
    tap(page, "Fortryd", "Fortryd", "Fortryd")
    for button in page.locator(".bar button").all():
        expect(button).to_be_in_viewport(ratio=1)
    tap(page, "Gør om", "Gør om", "Gør om")
    expect(page.locator(".said")).to_contain_text("Stil Almas forpoter på felt 4")
    expect(page.get_by_role("button", name="Gør om")).to_have_count(0)
    assert [step.event.pips for step in replay(LOG).rolls] == [1, 2, 3]


def test_a_try_out_is_discarded_and_restored_and_its_table_is_told(serve, phone):
    write_game()
    ok(f"roll {LOG} 1")
    before, address = Path(LOG).read_bytes(), serve().url("/table/g.jsonl")
    page, other = phone(address, SMALL), phone(address, SMALL)
    page.get_by_role("button", name="Mere").tap()
    page.get_by_text("Det var ikke et rigtigt spil").tap()
    page.get_by_role("button", name="Læg i papirkurven").tap()
    expect(other.locator(".said")).to_contain_text("papirkurven")
    assert (logs_there(), serious_faults(page)) == ([], [])
    page.get_by_role("button", name="Hent tilbage").tap()
    expect(page.get_by_role("link", name="Fortsæt")).to_be_visible()
    expect(other.locator(".said")).not_to_contain_text("papirkurven")
    assert Path(LOG).read_bytes() == before


def test_a_conflict_is_settled_and_a_damaged_log_is_cleared(serve, phone):
    write_game()
    ok(f"roll {LOG} 1 2")
    shutil.copy(LOG, "spil/rival.jsonl")
    ok(f"roll {LOG} 3")
    ok("roll spil/rival.jsonl 4")
    Path("spil/bad.jsonl").write_text("{")
    page = phone(serve().address, SMALL)
    page.get_by_role("link", name="Se forskellen").tap()
    page.locator("section", has=page.locator("h2", has_text="rival")).get_by_role("button").tap()
    page.get_by_role("button", name="Læg i papirkurven").tap()
    expect(page.get_by_role("button", name="Hent tilbage")).to_have_count(2)
    assert logs_there() == ["rival.jsonl"]


def a_season():
    Path("spil").mkdir()
    for number, name in enumerate(CHILDREN):
        rival = CHILDREN[(number + 3) % len(CHILDREN)]
        players = [{"name": name, "colour": "rød"}, {"name": rival, "colour": "blå"}]
        day = {"date": f"2026-{9 + number // 8:02}-{number + 1:02}"}
        header = logs.header(logs.rules("-"), players=players, meta=day)
        logs.write_log(header, logs.rolled("rød", 4), path=f"spil/{number}.jsonl")


def test_one_childs_games_one_month_and_two_names_told_apart(serve, phone):
    a_season()
    page = phone(serve().url("/standings"), SMALL)
    page.get_by_role("link", name="Bo", exact=True).tap()
    games = page.locator(".player:visible li").all_inner_texts()
    assert [text.partition(":")[0] for text in games] == [
        "Josephine og Bo den 12. oktober 2026",
        "Bo og Viggo den 3. september 2026",
    ]
    page.go_back()
    page.get_by_role("button", name="to forskellige").tap()
    expect(page.get_by_role("button", name="to forskellige")).to_have_count(0)
    page.get_by_text("Vælg periode").tap()
    page.get_by_role("link", name="Oktober 2026").tap()
    expect(page.locator("h1")).to_contain_text("efter 4 spil")
    page.get_by_text("Vælg periode").tap()
    page.get_by_label("Fra dato").fill("2026-09-08")
    page.get_by_role("button", name="Vis").tap()
    expect(page.locator("h1")).to_contain_text("efter 5 spil")
    assert serious_faults(page) == []


def test_twelve_children_print_on_one_page_unless_head_to_head_is_chosen(serve, phone):
    a_season()
    page = phone(serve().url("/standings"), SMALL)
    heights = {name.bounding_box()["height"] for name in page.locator(".league:visible bdi").all()}
    assert len(heights) == 1  # no name is broken
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
    page.get_by_label("indbyrdes opgør").check()
    page.emulate_media(media="print")
    expect(page.locator(".head-to-head")).to_be_visible()
