"""Narration as Markdown."""

import re

from tests.support import logs
from tests.support.logs import event, header, rolled
from tests.support.running import ok


def test_users_text_stays_text_in_markdown():
    players = [{"name": "1. *Al*", "colour": "rød"}, {"name": "<img src=x>", "colour": "blå"}]
    note = event("noted", text="[link](http://example.com) `x` # & _y_")
    logs.write_log(header(players=players), rolled("rød", 1), note)
    title, body = ok("narrate g.jsonl --markdown").out.split("\n", 1)
    assert title.startswith("# ")
    assert not re.search(r"(?<!\\)[*<>\[\]`#_&]|(?<!\\)://|^\d+\.", body, re.MULTILINE)
