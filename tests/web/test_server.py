"""A real server: no roll is lost or doubled, and nobody else gets in."""

import os
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest

from gravhund_cli.web.app import Folder, make_app
from gravhund_cli.web.forms import INTENTS
from gravhund_cli.web.server import home_addresses
from tests.support import logs
from tests.support.running import FIXTURES, events_in, ok, refused

LOG = "spil/g.jsonl"


@pytest.fixture(autouse=True)
def a_game():
    Path("spil").mkdir()
    logs.write_log(logs.header(logs.rules("- - ? " + "- " * 20)), path=LOG)


def pips():
    return [event["pips"] for event in events_in(LOG) if event["type"] == "rolled"]


def text_of(page):
    return unescape(re.sub(r"(?s)<(style|script|dialog)\b.*?</\1>|<.*?>", " ", page))


@pytest.fixture
def client():
    """In this process, where that is enough."""
    return new_client()


def new_client():
    app = make_app(Folder("spil"), Path("questions"), "da", "k", ["localhost"])
    app.testing = True
    return app.test_client()


def tap(client, do, log="g.jsonl", **form):
    seen = re.search(r'data-seen="(\w+)"', client.get(f"/live/{log}?key=k").text)[1]
    return client.post(f"/live/{log}?key=k", data={"do": do, "seen": seen, **form})


def test_a_retry_a_stale_tab_and_many_phones_write_one_roll(serve):
    server = serve()
    seen = server.seen()
    with ThreadPoolExecutor(8) as phones:
        answers = list(phones.map(lambda _: server.tap("roll", seen, pips=1)[0], range(8)))
    assert (sorted(answers), pips()) == ([200] + [409] * 7, [1])
    status, page = server.tap("roll", seen, pips=2)
    assert (status, "allerede kommet videre" in page, "Alma slår en etter" in page) == (409, 1, 1)


def test_two_servers_and_the_terminal_share_a_log(serve):
    one, other = serve(), serve()
    seen = one.seen()
    with ThreadPoolExecutor(2) as phones:
        list(phones.map(lambda server: server.tap("roll", seen, pips=1), (one, other)))
    seen = one.seen()
    ok(f"roll {LOG} 2")
    assert (one.tap("roll", seen, pips=4)[0], pips()) == (409, [1, 2])
    assert (other.tap("roll", pips=4)[0], pips()) == (200, [1, 2, 4])


def test_a_killed_server_keeps_what_it_confirmed_and_asks_its_question_again(serve):
    server = serve()
    server.tap("roll", pips=1)
    asked, seen = server.tap("roll", pips=3)[1], server.seen()
    assert ("Hvilket poteaftryk" in asked, "Gemt" in text_of(asked), pips()) == (True, False, [1])
    server.kill()
    server = serve()
    assert "Hvilket poteaftryk" in server.ask("/table/g.jsonl")[1]
    assert [server.tap("answer", seen, answer="rød")[0] for _ in range(2)] == [200, 409]
    assert events_in(LOG)[1:] == [logs.rolled("rød", 1), logs.rolled("blå", 3, paw="rød")]
    assert [path.name for path in Path("spil").iterdir()] == ["g.jsonl"]


def test_a_question_that_the_terminal_overtakes_is_dropped_aloud(client):
    tap(client, "roll", pips=3)
    ok(f"roll {LOG} 1")
    assert "spørgsmål er droppet" in client.get("/live/g.jsonl?key=k").text


def test_a_question_that_is_overtaken_while_the_server_is_down_is_dropped_aloud_once(client):
    tap(client, "roll", pips=3)
    ok(f"note {LOG} hej")
    pages = [new_client().get("/live/g.jsonl?key=k").text for _ in range(2)]
    assert ["spørgsmål er droppet" in page for page in pages] == [True, False]


@pytest.mark.parametrize("is_gone", [False, True])
def test_rolls_that_vanish_from_the_log_are_named_and_offered(client, is_gone):
    tap(client, "roll", pips=1)
    older = Path(LOG).read_bytes()
    tap(client, "roll", pips=2)
    whole = Path(LOG).read_bytes()
    Path(LOG).unlink() if is_gone else Path(LOG).write_bytes(older)
    assert "kast 2 (Søren slog 2)" in client.get("/live/g.jsonl?key=k").text
    tap(client, "answer", answer="ja")
    assert Path(LOG).read_bytes() == whole
    tap(client, "roll", pips=4)
    assert pips() == [1, 2, 4]


def test_a_log_that_comes_back_is_no_longer_called_gone(client):
    tap(client, "roll", pips=1)
    Path(LOG).rename("away")
    assert "er væk" in client.get("/live/g.jsonl?key=k").text
    Path("away").rename(LOG)
    assert "er væk" not in client.get("/live/g.jsonl?key=k").text
    tap(client, "roll", pips=4)
    assert pips() == [1, 4]


def test_an_emptied_log_goes_on_in_a_new_file(client):
    tap(client, "roll", pips=1)
    whole = Path(LOG).read_bytes()
    Path(LOG).write_bytes(b"")
    answer = tap(client, "answer", answer="ja").text
    assert Path("spil", re.search(r'data-go-to="/table/(.+?)\?', answer)[1]).read_bytes() == whole


def test_a_new_game_does_not_take_the_name_of_one_that_is_open_but_gone(client):
    form = {"file": f"{date.today()}.jsonl", "name0": "Ida", "name1": "Bo", "board": "example"}
    client.get(client.post("/?key=k", data=form).location)
    Path("spil", form["file"]).unlink()
    client.post("/?key=k", data=form)
    for do, answer in (("give_up", ""), ("again", ""), ("answer", "Alma")):
        tap(client, do, answer=answer)
    assert (len(list(Path("spil").iterdir())), Path("spil", form["file"]).exists()) == (3, False)


def test_a_roll_is_not_called_saved_if_the_disk_fails(client, monkeypatch):
    def fail(_):
        raise OSError(28, "full")

    monkeypatch.setattr("os.fsync", fail)
    said = text_of(tap(client, "roll", pips=1).text)
    assert ("Disken er fuld" in said, "Gemt" in said, pips()) == (True, False, [])


def test_each_guard_refuses(serve):
    server = serve()
    roll, ours = {"do": "roll", "pips": 1, "seen": server.seen()}, f"127.0.0.1:{server.port}"
    for path in ("/", "/table/g.jsonl", "/live/g.jsonl", "/replay/g.jsonl", "/standings", "/x"):
        for query in ("", "key=", "key=x", "key=%C3%A6", server.query[:-1]):
            status, page = server.ask(path, query=query)
            assert (status, server.query in page) == (403, False)
    for headers in (
        {"Host": "example.invalid"},
        {"Host": f"example.invalid:{server.port}"},
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
    ):
        assert server.ask("/live/g.jsonl", roll, **headers)[0] == 403
    assert server.ask("/live/g.jsonl", roll, query="")[0] == 403
    assert server.ask("/live/g.jsonl", query=f"{server.query}&do=roll&pips=1")[0] == 200
    assert server.ask("/live/g.jsonl", roll, method="PUT")[0] == 405
    assert server.ask("/live/g.jsonl", roll | {"text": "x" * 20_000})[0] == 413
    assert pips() == []
    assert server.ask("/live/g.jsonl", roll, Origin=f"http://{ours}")[0] == 200
    server.ask("/table/g.jsonl")
    policy = server.headers["Content-Security-Policy"]
    assert re.fullmatch(r"default-src 'none';.*script-src 'sha256-.*frame-ancestors 'none'", policy)
    assert "unsafe" not in policy


def test_it_reaches_only_logs_in_its_folder(client):
    outside = Path(logs.write_log(logs.header(), path="ude.jsonl")).resolve()
    Path("spil/brev.txt").write_bytes(outside.read_bytes())
    names = ["../ude.jsonl", "..%2Fude.jsonl", "..%5Cude.jsonl", f"%2F{outside}", "brev.txt", "%00"]
    if sys.platform != "win32":  # there, making a link takes an administrator
        Path("spil/link.jsonl").symlink_to(outside)
        names.append("link.jsonl")
    new = {"file": "2026-01-01.jsonl", "name0": "A", "name1": "B", "board": "same"}
    for name in names:
        for page in ("table", "live", "replay"):
            assert client.get(f"/{page}/{name}?key=k", follow_redirects=True).status_code == 404
        assert client.post("/?key=k", data=new | {"like": name}).status_code == 404
    for name in ("../2026-01-01.jsonl", "g.jsonl", "brev.txt"):
        assert client.post("/?key=k", data=new | {"file": name}).status_code == 400
    assert "link.jsonl" not in client.get("/?key=k").text + client.get("/standings?key=k").text


def test_a_new_game_is_made_once_and_over_nothing(client):
    form = {"file": "2026-01-01.jsonl", "name0": "Ida", "name2": "Bo", "first": 2, "board": "same"}
    form |= {"like": "g.jsonl", "colour0": "gul", "rules": "hurtig"}
    places = [client.post("/?key=k", data=form).location for _ in range(2)]
    assert places == ["/table/2026-01-01.jsonl?key=k"] * 2
    (header,) = events_in("spil/2026-01-01.jsonl")
    assert (header["first"], header["players"][0]) == ("rød", {"name": "Ida", "colour": "gul"})
    assert (header["rules"]["max_pieces"], len(header["rules"]["board"]["lanes"]["gul"])) == (4, 23)
    assert client.post("/?key=k", data=form | {"name0": "Eva"}).location not in places
    assert client.post("/?key=k", data=form).location == places[0]
    assert events_in("spil/2026-01-01.jsonl") == [header]
    again = client.post("/?key=k", data=form | {"name2": "ida"})
    assert (again.status_code, 'value="ida"' in again.text) == (422, True)


def test_an_old_form_never_opens_a_finished_game(client):
    form = {"file": "2026-01-01.jsonl", "name0": "Ida", "name1": "Bo", "board": "example"}
    first = client.post("/?key=k", data=form).location
    ok("end spil/2026-01-01.jsonl")
    second, third = (client.post("/?key=k", data=form).location for _ in range(2))
    assert first != second == third


def test_a_late_screen_is_led_to_the_rematch(client):
    tap(client, "give_up")
    late = re.search(r'data-seen="(\w+)"', client.get("/live/g.jsonl?key=k").text)[1]
    tap(client, "again")
    rematch = re.search(r'data-go-to="(.+?)"', tap(client, "answer", answer="Alma").text)[1]
    refusal = client.post("/live/g.jsonl?key=k", data={"do": "again", "seen": late})
    assert (refusal.status_code, f'data-go-to="{rematch}"' in refusal.text) == (409, True)
    page = client.get("/table/g.jsonl?key=k").text
    assert (f'href="{rematch}"' in page, 'value="again"' in page) == (True, False)


def test_a_game_that_is_going_is_listed_with_those_who_still_play(client):
    assert "uden kolon" in tap(client, "join", name="Ida:5").text
    tap(client, "join", name="Ida")
    tap(client, "leave", player="rød")
    assert re.findall("<b>(.*?)</b>", client.get("/?key=k").text) == ["Søren og Ida"]


def test_it_listens_on_loopback_unless_asked(serve):
    assert serve().host == "127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in refused(f"serve --port {taken.getsockname()[1]}", 2).err


@pytest.mark.skipif(sys.platform == "darwin", reason="only 127.0.0.1 is loopback there")
def test_lan_adds_the_home_address_and_a_code_for_it(serve):
    script = (
        "from gravhund_cli.web import server; server.home_addresses = lambda: ['127.0.0.2']\n"
        "from gravhund_cli.cli.main import main; main()"
    )
    server = serve("--lan", program=[sys.executable, "-c", script])
    server.host = "127.0.0.2"
    printed = "".join(
        iter(lambda: server.process.stdout.readline().decode(), server.url("/") + os.linesep)
    )
    assert printed.count("▀") > 50
    assert (server.ask("/")[0], server.ask("/", query="")[0]) == (200, 403)


def test_the_home_address_comes_from_the_interfaces(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "8.8.8.8", ("fe80::1", 0, 2), "192.168.1.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert home_addresses() == ["192.168.1.7", "172.17.0.1"]


TAPPED_AND_TYPED = [
    *(("roll pips=1", "1"), ("roll pips=2", "2"), ("roll pips=4 landed=6", "4 til 6")),
    *(("undo", "fortryd"), ("correct roll=1 pips=1 paw=blank", "ret 1 1 tom")),
    *(("insert roll=2 pips=4", "glemt 2 4"), ("answer answer=blank", "tom")),
    *(("remove roll=3", "dobbelt 3"), ("field at=blå:9 paw=gul", "felt blå 9 gul")),
    *(("field at=blå:8 paw=rød alike=yes", "felt alle 8 rød"), ("skip", "spring")),
    *(("observe player=rød front=1", "Alma står 1"), ("why", "hvorfor")),
    *(("look_up text=kødben", "regel kødben"), ("join name=Bo colour=gul", "Bo kommer som gul")),
    *(("leave player=gul", "Bo går"), ("rename player=rød name=Ida", "Alma hedder Ida")),
    *(("recolour player=blå colour=grøn", "Søren er grøn"), ("fields fields=20", "felter 20")),
    *(("head_start player=rød fields=3", "forspring Ida 3"), ("first player=rød", "Ida begyndte")),
    ("colours text=rød,blå,grøn,gul", "farver rød,blå,grøn,gul"),
    *(
        ("agree answer=past_line:safe", "aftal over-stregen i-sikkerhed"),
        ("note text=hej", "note hej"),
    ),
    *(("house_rule", "husregel"), ("answer answer=1", "1"), ("give_up", "opgiv")),
    *(("undo", "fortryd"), ("winner player=rød", "vinder Ida"), ("undo to=1", "fortryd til 1")),
]


def test_every_form_writes_what_the_terminal_writes(client):
    Path("typed.jsonl").write_bytes(Path(LOG).read_bytes())
    ok("record typed.jsonl", stdin="\n".join(typed for _, typed in TAPPED_AND_TYPED))
    pages = client.get("/table/g.jsonl?key=k").text
    for do, *values in (tapped.split() for tapped, _ in TAPPED_AND_TYPED):
        pages += tap(client, do, **dict(value.split("=") for value in values)).text
    assert events_in(LOG) == events_in("typed.jsonl")
    assert len({event["type"] for event in events_in(LOG)}) == 14
    offered = set(re.findall(r'name="do" value="(\w+)"', pages))
    assert INTENTS.keys() - offered == {"play_on"}
    assert not re.search(r"gravhund \w+ g.jsonl|Enter|Skriv »", text_of(pages))


def test_a_remedy_is_a_button(client):
    logs.write_log(logs.header(), logs.rolled("blå", 1), path=LOG)
    page = client.get("/live/g.jsonl?key=k").text
    (remedy,) = re.findall(r'name="remedy" value="(.*?)"', page)
    assert ">Gå tilbage til start<" in page
    assert 'name="remedy"' not in tap(client, "remedy", remedy=unescape(remedy)).text
    assert tap(client, "remedy", remedy="Skip(reason=None)").status_code == 400
    assert ok(f"verify {LOG} --json").json["rolls"] == 0


def test_each_button_says_what_it_takes_back(client):
    wrong = logs.event("observed", player="rød", front=9), logs.event("game_ended", winner="blå")
    logs.write_log(logs.header(), *wrong, path=LOG)
    buttons = re.findall("Tag tilbage: (.*?)<", client.get("/live/g.jsonl?key=k").text)
    assert [("felt 9" in text, "Søren har vundet" in text) for text in buttons] == [(1, 0), (0, 1)]


def test_any_log_can_be_listed_and_opened(client):
    for source in [*(FIXTURES / "cases").glob("*.jsonl"), *(FIXTURES / "cases-2").glob("*.jsonl")]:
        Path("spil", source.name).write_bytes(source.read_bytes())
        assert client.get(f"/table/{source.name}?key=k").status_code in (200, 422)
    pages = [client.get(f"/?key=k&skip={skip}").text for skip in range(0, 90, 15)]
    assert len(set(re.findall(r'href="/replay/(.*?)\?', "".join(pages)))) == len(
        list(Path("spil").iterdir())
    )
    assert "Stillingen efter" in client.get("/standings?key=k").text
    assert "beskadiget" in client.get("/replay/empty.jsonl?key=k").text
