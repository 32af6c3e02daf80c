import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import findings_in, gravhund, ok

WON = [header(rules("-")), rolled("rød", 4)]


@pytest.mark.parametrize(
    ("events", "demand", "code"),
    [
        (WON, ["--winner", "ALMA"], None),
        (WON, ["--winner", "blaa"], "wrong_winner"),
        (WON, ["--winner", "Bo"], "wrong_winner"),
        (WON[:1], ["--winner", "Alma"], "wrong_winner"),
        (WON, ["--finished"], None),
        (WON[:1], ["--finished"], "unfinished"),
        ([WON[0], event("game_ended", winner=None)], ["--finished"], "unfinished"),
    ],
)
def test_demands(events, demand, code):
    found = findings_in(logs.write_log(*events), *demand)
    assert found == ([(code, "error", len(events))] if code else [])
    assert gravhund("verify", "g.jsonl", *demand).code == bool(code)


def test_strict_fails_on_warnings():
    logs.write_log(header(), event("skipped", player="rød"))
    assert [gravhund("verify", "g.jsonl", *flags).code for flags in ([], ["--strict"])] == [0, 1]


def test_replay_can_stop_after_a_roll():
    logs.write_log(header(rules("-")), rolled("rød", 1), rolled("blå", 4))
    game = ok("replay g.jsonl --to 1 --json").json
    assert (game["status"], game["turn"], game["rolls"]) == ("in_progress", "blå", 1)
    assert "kast 1 af 2" in ok("replay g.jsonl --to 1").out
    assert ok("replay g.jsonl --to 0 --json").json["steps"] == []
    assert gravhund("replay", "g.jsonl", "--to", 3).code == 2
