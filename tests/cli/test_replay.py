from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import gravhund, ok


def test_replay_can_stop_after_a_roll():
    logs.write_log(header(rules("-")), rolled("rød", 1), rolled("blå", 4))
    game = ok("replay g.jsonl --to 1 --json").json
    assert (game["status"], game["turn"], game["rolls"]) == ("in_progress", "blå", 1)
    assert "kast 1 af 2" in ok("replay g.jsonl --to 1").out
    assert ok("replay g.jsonl --to 0 --json").json["steps"] == []
    assert gravhund("replay", "g.jsonl", "--to", 3).code == 2
