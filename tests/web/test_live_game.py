"""No roll is lost or doubled, whatever happens to the screens, the server or the log."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gravhund_cli.web.live_game import IDLE_SECONDS, LiveGames, OpenQuestions
from tests.support import logs
from tests.support.running import events_in, ok
from tests.web.support import LOG, new_client, pips, tap, text_of

pytestmark = pytest.mark.usefixtures("a_game")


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
    assert Path("spil", re.search(r'data-go-to="/table/(.+?)"', answer)[1]).read_bytes() == whole


def test_a_roll_is_not_called_saved_if_the_disk_fails(client, monkeypatch):
    def fail(_):
        raise OSError(28, "full")

    monkeypatch.setattr("os.fsync", fail)
    said = text_of(tap(client, "roll", pips=1).text)
    assert ("Disken er fuld" in said, "Gemt" in said, pips()) == (True, False, [])


def test_a_late_screen_is_led_to_the_rematch(client):
    tap(client, "stop")
    tap(client, "answer", answer="3")
    late = re.search(r'data-seen="(\w+)"', client.get("/live/g.jsonl?key=k").text)[1]
    tap(client, "again")
    rematch = re.search(r'data-go-to="(.+?)"', tap(client, "answer", answer="Alma").text)[1]
    refusal = client.post("/live/g.jsonl?key=k", data={"do": "again", "seen": late})
    assert (refusal.status_code, f'data-go-to="{rematch}"' in refusal.text) == (409, True)
    page = client.get("/table/g.jsonl?key=k").text
    assert (f'href="{rematch}"' in page, 'value="again"' in page) == (True, False)


def test_an_idle_table_is_let_go_unless_it_holds_rolls_that_the_log_lost(monkeypatch):
    paths = [logs.write_log(logs.header(), logs.rolled("rød", 1), path=name) for name in "abc"]
    tables = LiveGames(OpenQuestions(Path("questions")))
    for path in paths:
        tables.open(path).refresh()
    logs.write_log(logs.header(), path="b")
    later = time.monotonic() + IDLE_SECONDS + 1
    monkeypatch.setattr("time.monotonic", lambda: later)
    tables.open("c")
    assert [path in tables for path in paths] == [False, True, True]
