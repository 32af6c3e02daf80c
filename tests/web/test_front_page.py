"""The list of games."""

import re

from tests.web.support import tap


def test_a_game_that_is_going_is_listed_with_those_who_still_play(client):
    assert "uden kolon" in tap(client, "join", name="Ida:5").text
    tap(client, "join", name="Ida")
    tap(client, "leave", player="rød")
    assert re.findall("<b>(.*?)</b>", client.get("/?key=k").text) == ["Søren og Ida"]
