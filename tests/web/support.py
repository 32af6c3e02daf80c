"""Helpers for tests that send forms to the app without a browser. `taps.py` has those with one."""

import re
from html import unescape
from pathlib import Path

from gravhund_cli.web.app import Folder, make_app
from tests.support.running import events_in

LOG = "spil/g.jsonl"


def pips():
    return [event["pips"] for event in events_in(LOG) if event["type"] == "rolled"]


def text_of(page):
    return unescape(re.sub(r"(?s)<(style|script|dialog)\b.*?</\1>|<.*?>", " ", page))


def new_client(lang="da"):
    app = make_app(Folder("spil"), Path("questions"), lang, "k", ["localhost"])
    app.testing = True
    return app.test_client()


def tap(client, do, log="g.jsonl", **form):
    seen = re.search(r'data-seen="(\w+)"', client.get(f"/live/{log}?key=k").text)[1]
    return client.post(f"/live/{log}?key=k", data={"do": do, "seen": seen, **form})
