"""The board that several games have learned together."""

from tests.support import logs
from tests.support.logs import header, rules
from tests.support.running import ok, refused

R, B, G, Y = logs.COLOURS


def test_pooled_games_fill_in_each_others_fields_but_for_those_they_disagree_on():
    for path, track in (("a.jsonl", "blå gul ? - ?"), ("b.jsonl", "blå ? grøn rød ?")):
        logs.write_log(header(rules(track)), path=path)
    ok("rules new ours.yaml --from-log a.jsonl b.jsonl")
    lanes = ok("rules show ours.yaml --json").json["board"]["lanes"]
    assert lanes[R] == [B, Y, G, "unknown", "unknown"]


def test_games_on_boards_of_different_lengths_are_not_pooled():
    for path, track in (("a.jsonl", "? ?"), ("b.jsonl", "? ? ?")):
        logs.write_log(header(rules(track)), path=path)
    refused("rules new ours.yaml --from-log a.jsonl b.jsonl", 2, "ours.yaml")
