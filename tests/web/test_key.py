"""That the key lets a browser in, and is then in no page or address."""

import re
from pathlib import Path

import pytest

from gravhund_cli.web.keys import Entrance, KeyFile
from tests.support.running import ok

pytestmark = pytest.mark.usefixtures("a_game")

AS_A_BROWSER = {"Accept": "text/html,*/*"}


def test_no_served_page_holds_the_key(serve):
    ok("roll spil/g.jsonl 1")
    Path("spil/kopi.jsonl").write_bytes(Path("spil/g.jsonl").read_bytes())
    server = serve()
    key = server.query.removeprefix("key=")
    assert server.ask("/", **AS_A_BROWSER)[0] == 303
    assert server.headers["Location"] == f"http://{server.host}:{server.port}/"
    cookie = server.headers["Set-Cookie"].partition(";")[0]
    waiting, seen = ["/", "/nowhere", "/live/g.jsonl", "/replay/g.jsonl"], set()
    while waiting:
        seen.add(address := waiting.pop())
        path, _, query = address.partition("?")
        status, page = server.ask(path, query=query, Cookie=cookie, **AS_A_BROWSER)
        assert status != 403
        assert key not in page + server.headers.get("Location", "")
        waiting += set(re.findall(r'href="(/[^"]*)"', page)) - seen
    assert {"/standings", "/sheet", "/table/g.jsonl"} <= seen


def test_a_bookmark_works_after_a_restart_and_only_for_its_own_folder(serve, browser):
    first = serve()
    with browser.new_context() as phone:
        page = phone.new_page()
        page.goto(first.url("/table/g.jsonl") + "#x")
        bookmark = page.url
        assert bookmark == f"http://{first.host}:{first.port}/table/g.jsonl#x"
        (cookie,) = phone.cookies()
        assert cookie["httpOnly"]
        assert cookie["expires"] > 0
        other = serve(folder="andre")
        assert page.goto(f"http://{other.host}:{other.port}/").status == 403
        assert "Scan koden" in page.inner_text("main")
        assert page.goto(other.address).status == 200
        first.kill()
        again = serve(port=first.port)
        assert page.goto(bookmark).status == 200
        again.kill()
        serve("--new-key", port=first.port)
        assert page.reload().status == 403


def test_a_folder_has_one_key_in_any_letter_case():
    settings = Path("settings").resolve()
    KeyFile(settings, Path("spil").resolve()).save(Entrance("0123456789abcdef"))
    assert KeyFile(settings, Path("SPIL").resolve()).load() == Entrance("0123456789abcdef")
