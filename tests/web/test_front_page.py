"""The list of games, the boards that are offered, and the pages that they lead to."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from gravhund_cli import replay
from gravhund_cli.web.listed_games import ListedGame
from tests.support import logs, seasons
from tests.support.facts import has_line
from tests.support.running import ok
from tests.web.messy_folder import TERMINAL_TALK, write_messy_folder
from tests.web.support import LOG, tap, text_of


def test_a_game_that_is_going_is_listed_with_those_who_still_play(client):
    assert "uden kolon" in tap(client, "join", name="Ida:5").text
    tap(client, "join", name="Ida")
    tap(client, "leave", player="rød")
    assert re.findall("<h3>(.*?)</h3>", client.get("/?key=k").text) == ["Søren og Ida"]


def test_the_form_for_the_next_game_has_a_player_who_left_early(client):
    tap(client, "join", name="Ida")
    tap(client, "leave", player="rød")
    names = re.findall(r'name="name\d"[^>]* value="(\w*)"', client.get("/?key=k").text)
    assert names == ["Alma", "Søren", "Ida", ""]


def test_a_copy_is_marked_and_not_offered_for_play(client):
    ok(f"roll {LOG} 1")
    shutil.copy(LOG, "spil/kopi.jsonl")
    ok(f"roll {LOG} 2")
    page = client.get("/?key=k").text
    assert has_line(page, "Tæller ikke", "samme spil", "g.jsonl")
    assert ("/table/g.jsonl" in page, "/table/kopi.jsonl" in page) == (True, False)


def save(name, events):
    logs.write_log(*events, path=f"spil/{name}.jsonl")


def listed(page):
    return re.findall(r'href="/replay/(.*?)\.jsonl', page)


def link(page, label):
    found = re.search(rf'href="([^"]*)">{label}<', page)
    return found and unescape(found[1])


def test_games_are_listed_by_the_day_played_and_paged_both_ways(client):
    for day in range(31, 0, -1):  # so the earliest is written last
        save(day, seasons.game("Ida Bo", [6] if day != 2 else [1], date=f"2026-01-{day:02}"))
    pages = [client.get("/?key=k").text]
    while older := link(pages[-1], "Ældre spil"):
        pages.append(client.get(older).text)
    days = [str(day) for day in range(31, 0, -1) if day != 2]
    assert list(map(listed, pages)) == [["2", "g", *days[:15]], ["2", "g", *days[15:]]]
    assert "den 31. januar 2026" in pages[0]
    assert link(pages[0], "Nyere spil") is None
    assert listed(client.get(link(pages[1], "Nyere spil")).text) == listed(pages[0])
    assert listed(client.get("/?key=k&skip=999").text) == listed(pages[1])


def test_a_copy_is_found_from_another_page_and_has_no_table(client):
    for day in range(1, 20):
        save(day, seasons.game("Ida Bo", [6], date=f"2026-01-{day:02}"))
    shutil.copy("spil/5.jsonl", "spil/5 (1).jsonl")
    pages = [client.get(f"/?key=k&skip={skip}").text for skip in (0, 15)]
    assert (listed(pages[0])[-1], listed(pages[1])[1]) == ("5%20(1)", "5")
    assert "/table/5%20" not in "".join(pages)
    assert client.get("/table/5 (1).jsonl?key=k").location.startswith("/versions/5%20")
    Path("spil/.stversions").mkdir()
    Path("spil/5.jsonl").rename("spil/.stversions/5.jsonl")
    assert client.get("/table/.stversions/5.jsonl?key=k").status_code == 404
    assert client.get("/table/5 (1).jsonl?key=k").status_code == 200


def test_only_what_has_changed_is_read_again(client, monkeypatch):
    save("other", seasons.game("Ida Bo", [6]))
    client.get("/?key=k")
    read, really_read = [], ListedGame.read
    monkeypatch.setattr(ListedGame, "read", lambda path: read.append(path) or really_read(path))
    ok(f"roll {LOG} 1")
    for _ in range(2):
        assert "efter 1 kast" in client.get("/?key=k").text
    assert [Path(path).name for path in read] == ["g.jsonl"]


def test_every_link_from_a_messy_folder_works_and_no_page_talks_of_the_terminal(client):
    write_messy_folder()
    seen, waiting = set(), ["/?key=k"]
    while waiting:
        address = waiting.pop()
        answer = client.get(address, follow_redirects=True)
        assert answer.status_code == 200, address
        if not address.startswith(("/table", "/replay")):
            assert TERMINAL_TALK.findall(text_of(answer.text)) == [], address
            assert str(Path.cwd()) not in answer.text
            found = set(map(unescape, re.findall(r'<a [^>]*href="(.*?)"', answer.text)))
            waiting += found - seen
            seen |= found
    assert sum(address.startswith("/versions") for address in seen) == 4


def boards(client):
    """The boards that are offered, and the one that is chosen."""
    radios = re.findall(r'name="board" value="(.*?)"(.*?)>', client.get("/?key=k").text)
    (chosen,) = (value for value, rest in radios if rest.endswith("checked"))
    return [value.removesuffix(".jsonl") for value, _ in radios], chosen


@pytest.mark.parametrize(
    ("earlier", "later", "offered"),
    [
        ("rød ? ?", "rød - ?", ["earlier"]),
        ("rød - ?", "rød - ?", ["earlier"]),
        ("rød - -", "? ? ?", ["earlier"]),
        ("rød - ?", "blå - ?", ["later", "earlier"]),
        ("? ? ?", "? ? ? ?", ["later", "earlier"]),
    ],
)
def test_a_board_is_offered_once_as_far_as_it_is_learned(client, earlier, later, offered):
    Path(LOG).unlink()
    for name, track, day in (("later", later, "2026-12-01"), ("earlier", earlier, "2026-11-01")):
        save(name, [logs.header(logs.rules(track), meta={"date": day})])
    assert boards(client) == ([*offered, "example", "own"], f"{offered[0]}.jsonl")


def test_the_example_board_is_offered_and_never_chosen(client):
    ok("new spil/eksempel.jsonl --board standard --player Ida --player Bo")
    assert boards(client) == (["g", "example", "own"], "g.jsonl")
    Path(LOG).unlink()
    assert boards(client) == (["example", "own"], "own")


def test_each_table_gets_its_own_house_rules_and_handicaps_as_the_form_showed(client):
    ok("new spil/a.jsonl --player Ida --player Bo --head-start Ida=2")
    ok("new spil/b.jsonl --player Eva --player Liv --rules slaa-hjem")
    for names, has_rule, head_start in (
        ("Bo Ida", False, 2),
        ("Eva Liv", True, None),
        ("Per Ib", False, None),
    ):
        form = dict(zip(("name0", "name1"), names.split(), strict=True), board="g.jsonl")
        shown = client.get("/preview", query_string=form | {"key": "k"}).text
        address = client.post("/?key=k", data=form).location
        setup = replay(Path("spil", re.search("/table/(.*?jsonl)", address)[1])).setup
        assert (bool(setup.rules.own_rules), setup.players[1].head_start) == (has_rule, head_start)
        assert ("Slå hjem" in shown, "forspring" in shown) == (has_rule, bool(head_start))


def test_going_back_to_correct_a_name_keeps_the_board_and_gives_that_child_her_head_start(client):
    ok("new spil/a.jsonl --player Ida --player Bo --head-start Ida=2")
    form = {"form_id": "x", "board": boards(client)[1], "name0": "Iad", "name1": "Bo"}
    first = client.post("/?key=k", data=form).location
    ok("new spil/b.jsonl --player Eva --player Liv --fields 7")
    assert form["board"].removesuffix(".jsonl") in boards(client)[0]
    assert client.post("/?key=k", data=form | {"name0": "Ida"}).location == first
    game = replay(Path("spil", re.search("/table/(.*?jsonl)", first)[1]))
    assert (game.rules.board.length, game.players[0].head_start) == (23, 2)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"colour0": "lilla"}, "Ida kan ikke få farven »lilla«"),
        ({"colour0": "gul", "colour1": "gul"}, "To spillere har farven gul"),
        ({"head_start1": "99"}, "Bo kan ikke begynde på felt 99"),
        ({"start_pieces1": "8"}, "højst begynde med 7"),
        ({"head_start0": "x"}, "tal"),
        ({"board": "own", "fields": "9", "colours": "rød"}, "Farverne duer ikke"),
        ({"board": "own", "fields": "9", "colours": "a,b", "name2": "Eva"}, "kun farverne"),
        ({"board": "own", "fields": "9", "rules": "madskaal"}, "passer ikke til pladen"),
        ({"board": "væk.jsonl"}, "hvilken plade"),
    ],
)
def test_a_form_that_does_not_fit_is_refused_in_a_familys_words(client, typed, said):
    form = {"name0": "Ida", "name1": "Bo", "board": "g.jsonl"} | typed
    answer = client.post("/?key=k", data=form)
    (problem,) = re.findall(r'role="alert">(.*?)</p>', answer.text, re.DOTALL)
    assert (said in problem, TERMINAL_TALK.findall(problem)) == (True, [])
    assert [path.name for path in Path("spil").iterdir()] == ["g.jsonl"]


@pytest.mark.parametrize(
    "commands",
    [
        ["undo {}"],
        ["correct {} 1 4", "undo {}"],
        ["correct {} 1 4", "correct {} 2 5", "undo {} --line 4"],
        ["mend {} --rename Alma=Ida", "undo {}"],
        ["agree {} last_piece keep", "skip {}", "end {}"],
    ],
)
def test_two_versions_are_told_without_line_numbers(client, commands):
    ok(f"roll {LOG} 1 2")
    shutil.copy(LOG, "spil/h.jsonl")
    ok(f"roll {LOG} 4")
    for command in commands:
        ok(command.format("spil/h.jsonl"))
    said = text_of(client.get("/versions/h.jsonl?key=k&other=g.jsonl").text)
    assert ("to udgaver af det samme spil" in said, TERMINAL_TALK.findall(said)) == (True, [])
