"""That the same address works next time, and that nobody else gets in."""

import os
import re
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from gravhund_cli.web.server import MOST_CONNECTIONS
from tests.support.running import ok, refused
from tests.web.support import pips

pytestmark = pytest.mark.usefixtures("a_game")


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


def a_free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def test_a_folder_keeps_its_key_and_its_port(serve):
    first = serve(port=a_free_port())
    first.kill()
    again = serve(port=None)
    assert (again.address, again.host) == (first.address, "127.0.0.1")
    assert serve(folder="andre").query != first.query


def test_a_taken_port_is_said_and_is_the_folders_again_next_time(serve):
    first = serve(port=a_free_port())
    second = serve(port=None)
    assert (second.query, second.ask("/")[0]) == (first.query, 200)
    assert f"Port {first.port} er optaget" in second.kill()[0]
    assert f"Port {first.port} kan ikke" in refused(f"serve --port {first.port}", 2).err
    first.kill()
    assert serve(port=None).address == first.address


def test_a_new_key_shuts_out_the_old_also_from_a_server_that_still_runs(serve):
    old = serve()
    assert old.ask("/")[0] == 200
    new = serve("--new-key")
    assert [old.ask("/")[0], new.ask("/", query=old.query)[0], new.ask("/")[0]] == [403, 403, 200]
    assert serve().query == new.query


@pytest.mark.skipif(sys.platform != "linux", reason="the settings lie elsewhere")
def test_the_key_is_the_users_alone_and_a_damaged_one_is_replaced(serve):
    first = serve()
    (file,) = Path("settings").rglob("*.json")
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert os.listdir("spil") == ["g.jsonl"]
    for damage in ('{"key": ""}', '{"key": "0123456789abcdef", "port": -1}', "[1]", '{"key'):
        file.write_text(damage)
        server = serve()
        assert server.query not in (first.query, "key=", "key=0123456789abcdef")
        assert server.ask("/")[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="the settings lie elsewhere")
def test_it_serves_and_says_so_where_no_key_can_be_kept(serve):
    Path("settings").write_text("a file, in the way of the folder")
    server = serve()
    assert server.ask("/")[0] == 200
    assert "skal scanne igen" in server.kill()[0]
    assert "ny nøgle kan ikke gemmes" in refused("serve --port 0 --new-key").err


def test_idle_connections_block_nobody_for_long(serve):
    script = "from gravhund_cli.web import server; server.IDLE_SECONDS = 1\n"
    script += "from gravhund_cli.cli.main import main; main()"
    server = serve(program=[sys.executable, "-c", script])
    with ExitStack() as idle:
        for _ in range(MOST_CONNECTIONS + 10):
            idle.enter_context(socket.create_connection((server.host, server.port)))
        assert server.tap("roll", pips=1)[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(("display", "opened"), [("", 0), (":0", 1)])
def test_no_browser_is_started_without_a_display(monkeypatch, display, opened):
    started = []
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setattr("gravhund_cli.cli.serve.Thread.start", lambda self: started.append(self))
    monkeypatch.setattr("gravhund_cli.web.server.run", lambda _, sockets: sockets[0].close())
    ok("serve --port 0")
    assert len(started) == opened
