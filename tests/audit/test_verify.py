import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import findings_in, gravhund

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
def test_a_demand_that_is_not_met_is_an_error(events, demand, code):
    found = findings_in(logs.write_log(*events), *demand)
    assert found == ([(code, "error", len(events))] if code else [])
    assert gravhund("verify", "g.jsonl", *demand).code == bool(code)


def test_strict_fails_on_warnings():
    logs.write_log(header(), event("skipped", player="rød"))
    assert [gravhund("verify", "g.jsonl", *flags).code for flags in ([], ["--strict"])] == [0, 1]
