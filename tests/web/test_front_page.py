"""The list of games."""

import re
import shutil

from tests.support.running import ok
from tests.web.support import LOG, tap


def test_a_game_that_is_going_is_listed_with_those_who_still_play(client):
    assert "uden kolon" in tap(client, "join", name="Ida:5").text
    tap(client, "join", name="Ida")
    tap(client, "leave", player="rød")
    assert re.findall("<b>(.*?)</b>", client.get("/?key=k").text) == ["Søren og Ida"]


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
    assert "Tæller ikke, for det samme spil står i g.jsonl." in page
    assert ("/table/g.jsonl" in page, "/table/kopi.jsonl" in page) == (True, False)
