"""Where the server listens, and that nobody else gets in."""

import os
import re
import socket
import sys
from types import SimpleNamespace

import pytest

from gravhund_cli.web.server import home_addresses
from tests.support.running import refused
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
