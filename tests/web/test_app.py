"""Which logs the app serves, and how it names new ones."""

import re
import sys
from datetime import date
from html import unescape
from itertools import permutations
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from gravhund_cli import replay
from gravhund_cli.game.learned_board import is_same_board
from gravhund_cli.season import two_players
from gravhund_cli.web import kept_standings
from tests.support import logs, seasons
from tests.support.running import FIXTURES, events_in, ok
from tests.web.support import LOG, tap, text_of

LINUX_NAMES = ["to\nlinjer", "s\udcf8ren"] if sys.platform == "linux" else []


def test_it_reaches_only_logs_in_its_folder(client):
    outside = Path(logs.write_log(logs.header(), path="ude.jsonl")).resolve()
    Path("spil/brev.txt").write_bytes(outside.read_bytes())
    names = ["../ude.jsonl", "..%2Fude.jsonl", "..%5Cude.jsonl", f"%2F{outside}", "brev.txt", "%00"]
    if sys.platform != "win32":  # there, making a link takes an administrator
        Path("spil/link.jsonl").symlink_to(outside)
        names.append("link.jsonl")
    for name in names:
        for page in ("table", "live", "replay", "versions"):
            answer = client.get(f"/{page}/{name}?key=k&other=g.jsonl", follow_redirects=True)
            assert answer.status_code == 404
        assert client.get(f"/versions/g.jsonl?key=k&other={name}").status_code == 404
        new = {"name0": "A", "name1": "B", "board": unquote(name)}
        assert "hvilken plade I spiller" in client.post("/?key=k", data=new).text
    assert "link.jsonl" not in client.get("/?key=k").text + client.get("/standings?key=k").text


@pytest.mark.slow
def test_any_log_can_be_listed_and_opened(client):
    for source in [*(FIXTURES / "cases").glob("*.jsonl"), *(FIXTURES / "cases-2").glob("*.jsonl")]:
        Path("spil", source.name).write_bytes(source.read_bytes())
        assert client.get(f"/table/{source.name}?key=k").status_code in (200, 302, 422)
    pages = [client.get(f"/?key=k&skip={skip}").text for skip in range(0, 90, 15)]
    files, listed = {path.name for path in Path("spil").iterdir()}, "".join(pages)
    assert all(f"<bdi>{name}</bdi>" in listed for name in files)
    with_no_race = files - set(re.findall(r'href="/replay/(.*?)"', listed))
    assert with_no_race == {"empty.jsonl", "newer-format.jsonl"}
    assert "Stillingen efter" in client.get("/standings?key=k").text
    assert "beskadiget" in client.get("/replay/empty.jsonl?key=k").text


@pytest.mark.parametrize("name", ["a\xa0b", "👨\u200d👩\u200d👧", "a  b ", "50% #1", *LINUX_NAMES])
@pytest.mark.slow
def test_a_log_with_an_odd_name_is_listed_counted_opened_and_played_like(client, name):
    logs.write_log(*seasons.game("Ida Bo", [6], date="2026-01-01"), path=f"spil/{name}.jsonl")
    front = client.get("/?key=k").text
    links = re.findall(r'href="(/(?:table|replay)/.*?)"', front)
    assert [client.get(link).status_code for link in links] == [200] * 4
    assert "Stillingen efter 1 spil" in client.get("/standings?key=k").text
    board = unescape(re.findall(r'name="board" value="(.*?)"', front)[0])
    assert len(start(client, board=board).rules.board.lanes["rød"]) == 3


def start(client, **form):
    """The game that the new-game form leads to."""
    answer = client.post("/?key=k", data={"name0": "Ida", "name1": "Bo"} | form)
    assert answer.status_code == 303, text_of(answer.text)
    return replay("spil" + urlsplit(answer.location).path.removeprefix("/table"))


def test_a_new_game_is_made_once_and_over_nothing(client):
    form = {"name1": "", "name2": "Bo", "first": 2, "board": "g.jsonl", "colour0": "gul"}
    form |= {"rules": "hurtig"}
    one, other = (start(client, **form, form_id=each).log.file for each in "ab")
    assert one == other == f"spil/{date.today()}.jsonl"
    (header,) = events_in(one)
    assert (header["first"], header["players"][0]) == ("rød", {"name": "Ida", "colour": "gul"})
    assert (header["rules"]["max_pieces"], len(header["rules"]["board"]["lanes"]["gul"])) == (4, 23)
    assert start(client, **form, form_id="c", name0="Eva").log.file != one
    assert events_in(one) == [header]
    again = client.post("/?key=k", data=form | {"name0": "Ida", "name2": "ida"})
    assert (again.status_code, 'value="ida"' in again.text) == (422, True)


def test_an_old_form_opens_its_game_while_that_runs_and_never_after(client):
    form = {"form_id": "a", "board": "example"}
    first = start(client, **form).log.file
    ok(f"roll {first} 1")
    assert start(client, **form).log.file == first
    ok(f"end {first}")
    second, third = (start(client, **form).log.file for _ in range(2))
    assert first != second == third


FORMS = [
    {"board": "example"},
    {"board": "example", "rules": "hurtig", "name2": "Eva", "first": 2, "head_start1": 3},
    {"board": "own", "fields": 23, "name1": "Bob", "start_pieces0": 0},
    {"board": "own", "fields": 9, "colours": "lilla sort", "colour0": "sort", "span_one": 3},
    {"board": "g.jsonl", "rules": "slaa-hjem", "name0": "Bo", "name1": "Ida"},
]


@pytest.mark.parametrize(("before", "after"), list(permutations(FORMS, 2)))
@pytest.mark.slow
def test_a_form_that_is_corrected_before_the_first_roll_corrects_its_game(client, before, after):
    first = start(client, form_id="a", **before).log.file
    mended = start(client, form_id="a", **after)
    assert mended.log.file == first
    Path(first).unlink()
    fresh = start(client, form_id="b", **after)
    assert mended.setup[:2] == fresh.setup[:2]
    assert is_same_board(mended.rules, fresh.rules)
    assert set(mended.rules.differences(fresh.rules)) <= {"spans"}  # the same, but written out


def test_a_corrected_form_leaves_alone_another_table_and_a_game_with_rolls(client):
    first = start(client, form_id="a", board="example").log.file
    second = start(client, form_id="a", board="example", name0="Eva", name1="Liv").log.file
    ok(f"roll {second} 1")
    third = start(client, form_id="a", board="example", name0="Eva", name1="Lis").log.file
    names = [list(replay(file).names.values()) for file in (first, second, third)]
    assert names == [["Ida", "Bo"], ["Eva", "Liv"], ["Eva", "Lis"]]


def test_a_new_game_does_not_take_the_name_of_one_that_is_open_but_gone(client):
    form = {"name0": "Ida", "name1": "Bo", "board": "example"}
    client.get(client.post("/?key=k", data=form).location)
    gone = Path("spil", f"{date.today()}.jsonl")
    gone.unlink()
    client.post("/?key=k", data=form)
    for do, answer in (("stop", ""), ("answer", "3"), ("again", ""), ("answer", "Alma")):
        tap(client, do, answer=answer)
    assert (len(list(Path("spil").iterdir())), gone.exists()) == (3, False)


def test_the_standings_are_worked_out_again_only_when_the_folder_changes(client, monkeypatch):
    read = []
    real = kept_standings.read_season
    monkeypatch.setattr(
        kept_standings, "read_season", lambda *a, **k: read.append(1) or real(*a, **k)
    )
    first = client.get("/standings?key=k").text
    assert (client.get("/standings?key=k").text, len(read)) == (first, 1)
    ok(f"roll {LOG} 1")
    client.get("/standings?key=k")
    two_players.tell_apart(Path(LOG).parent, "Alma", "Alme")
    client.get("/standings?key=k")
    assert len(read) == 3


def test_a_replay_to_send_has_no_link_to_the_server(client):
    assert '<a href="?to_send" download="g.html">' in client.get("/replay/g.jsonl?key=k").text
    assert not re.search(r'href="[/?]', client.get("/replay/g.jsonl?key=k&to_send").text)
