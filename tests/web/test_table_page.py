"""The buttons that the table page offers for errors in the log."""

import re
from html import unescape

from tests.support import logs
from tests.support.running import ok
from tests.web.support import LOG, tap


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
