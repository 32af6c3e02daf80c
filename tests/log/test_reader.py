import json

import pytest

from gravhund_cli import read, verify
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import gravhund

EVENTS = logs.sealed(
    header(), rolled("rød", 3), event("noted", text="Æbleskiver – på"), rolled("blå", 2)
)
TEXT = logs.as_lines(EVENTS).decode()
PRETTY = "\n".join(json.dumps(e, indent=2, ensure_ascii=False) for e in EVENTS)

SAVED_AGAIN = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be": ("\ufeff" + TEXT).encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "blank lines": ("\n \n" + TEXT.replace("\n", "\n\n")).encode(),
    "no last newline": TEXT.rstrip().encode(),
    "escaped and sorted": "\n".join(json.dumps(e, sort_keys=True) for e in EVENTS).encode(),
    "array": json.dumps(EVENTS).encode(),
    "pretty array": json.dumps(EVENTS, indent="\t").encode(),
    "pretty": PRETTY.encode(),
    "pretty, back to back": PRETTY.replace("}\n{", "}{").encode(),
}


def damage(data):
    verdict = verify(data.encode() if isinstance(data, str) else data)
    assert (verdict.ok, verdict.status, verdict.winner) == (False, None, None)
    (finding,) = verdict.findings
    return finding.code, finding.line


def unsealed(*events):
    return logs.as_lines(logs.numbered(*events))


@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_a_log_that_was_only_saved_again_reads_the_same(form):
    verdict = verify(SAVED_AGAIN[form])
    assert (verdict.findings, verdict.fingerprint) == ([], EVENTS[-1]["hash"][:20])
    assert verdict.game.dogs == {"rød": (3, 1), "blå": (2, 1)}


def test_only_lf_ends_a_line():
    assert verify(logs.log(header(), event("noted", text="a\u2028b"))).ok
    assert damage(TEXT.replace("\n", "\r")) == ("not_json", 1)


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"", 1),
        (b" \n\n", 1),
        (b"[]", 1),
        (b"\x89PNG\r\n\x1a\n\0\0", 1),
        (b"spiller,pips\nAlma,3\n", 1),
        (TEXT.encode().replace("Æ".encode(), b"\xc3"), 3),
        (TEXT.replace('"pips":3', '"pips":NaN'), 2),
        (TEXT.replace("}\n", "}", 1), 1),
        (TEXT.replace("}\n", "},\n"), 1),
        (json.dumps(EVENTS)[:-1], 1),
        (json.dumps(EVENTS) + "\n" + TEXT, 2),
        (PRETTY.replace('"pips": 2,', '"pips" 2,'), PRETTY.count("\n") - 1),
        (TEXT[:100], 1),
        (TEXT[:-1] + "\x1a", 4),
        (TEXT.replace("\n", "\r").replace("\r", "\n", 1), 2),
        (unsealed(header()) + b'{"seq":1,"ty', 2),
    ],
)
def test_what_is_not_json_is_reported_on_its_line(data, line):
    assert damage(data) == ("not_json", line)


@pytest.mark.parametrize(
    "text",
    [
        '"type":"rolled","player":"rød","pips":4.0',
        '"type":"rolled","player":"rød","pips":4e0',
        '"type":"rolled","player":"rød","pips":true',
        '"type":"rolled","player":"rød","pips":' + "9" * 5000,
        '"type":"rolled","player":"rød","pips":0',
        '"type":"rolled","player":"rød","pips":21',
        '"type":"rolled","player":"rød","pips":4,"pips":4',
        '"type":"rolled","player":"rød","pips":4,"paw":null',
        '"type":"rolled","player":"rød","pips":4,"paw":"unknown"',
        '"type":"rolled","player":"rød","pips":4,"paw":"lilla"',
        '"type":"rolled","player":"rød","pips":4,"landed":1000001',
        '"type":"rolled","player":"rød","pips":4,"extra":1',
        '"type":"rolled","player":"rød\\n","pips":4',
        '"type":"rolled","player":"grøn","pips":4',
        '"type":"rolled","player":"rød"',
        '"type":"observed","player":"rød"',
        '"type":"noted","text":"\\ud800"',
        '"type":"noted","text":"\\u001b[2J"',
        '"type":"noted","text":"' + "x" * 1001 + '"',
        '"type":"noted","text":"x","at":"2026-12-24T15:00:00"',
        '"type":"noted","text":"x","at":"2026-02-30T15:00:00Z"',
        '"type":"noted","text":"x","meta":{"å":"x"}',
        '"type":"noted","text":"x","meta":{"row":7}',
        '"type":"noted","text":"x","hash":"abc"',
        '"type":"ruled","question":"last_piece","answer":"safe","since":1',
        '"type":"field_seen","lane":"rød","field":13,"paw":"blank","since":1',
        '"type":"field_seen","lane":"sort","field":1,"paw":"blank","since":1',
        '"type":"game_ended","winner":"gul"',
        '"type":"game_ended"',
        '"type":"barked"',
        '"type":["rolled"]',
    ],
    ids=lambda text: text[7:70],
)
def test_an_event_that_does_not_fit(text):
    data = unsealed(header()) + f'{{"seq":1,{text}}}\n'.encode()
    assert damage(data) == ("schema", 2)
    for lang in ("da", "en"):
        assert gravhund("verify", "-", "--lang", lang, stdin=data).code == 1


ALMA = {"name": "Alma", "colour": "rød"}


@pytest.mark.parametrize(
    "start",
    [
        rolled("rød", 1),
        header(format=True),
        header(format=0),
        header(first="gul"),
        header(players=[ALMA]),
        header(players=[ALMA, {"name": "Alma", "colour": "blå"}]),
        header(players=[ALMA, {"name": "Bo", "colour": "rød"}]),
        header(players=[ALMA, {"name": "Bo", "colour": "sort"}]),
        header(players=[ALMA, {"name": "B" * 41, "colour": "blå"}]),
        header(players=[{"name": "Åse", "colour": "rød"}, {"name": "A\u030ase", "colour": "blå"}]),
        header(rules(extends="standard")),
        header(rules(readings={"last_piece": "keep"})),
        header({key: value for key, value in rules().items() if key != "spans"}),
        header(rules(start_pieces=8)),
        header(rules(spans=[1, 2])),
        header(rules(spans=[2, 1, 3, 4, 5, 6, 7, 8])),
        header(rules(finish="exact", die=[2])),
        header(rules(roll_again_on=[7])),
        header(rules(roll_again_on=[1, 2, 3, 4, 5, 6])),
        header(rules("sort")),
        header(rules("- " * 201)),
        header(
            rules(
                board={"colours": ["rød", "blå"], "lanes": {"rød": ["blank"], "blå": ["blank"] * 2}}
            )
        ),
        header(
            rules(board={"colours": ["rød", "blå"], "lanes": {"rød": ["blank"], "gul": ["blank"]}})
        ),
    ],
)
def test_a_header_that_does_not_fit(start):
    assert damage(unsealed(start)) == ("schema", 1)
    assert gravhund("verify", "-", stdin=unsealed(start)).code == 1


def test_a_newer_format_is_named_whatever_else_it_holds():
    assert damage(unsealed(header(format=5, weight=0.5))) == ("newer_format", 1)
    assert damage(unsealed(header(), event("teleported", format=5))) == ("newer_format", 2)


@pytest.mark.parametrize(
    "events",
    [
        [event("voided", target=2)],
        [event("voided", target=1), event("voided", target=1)],
        [event("voided", target=1), event("voided", target=2)],
        [event("voided", target=1), event("corrected", target=1, pips=2)],
        [event("noted", text="x"), event("corrected", target=2, pips=2)],
        [event("ruled", question="last_piece", answer="keep", since=0)],
        [event("field_seen", lane="rød", field=1, paw="blank", since=3)],
    ],
)
def test_a_bad_reference(events):
    assert damage(logs.log(header(), rolled("rød", 1), *events)) == (
        "bad_reference",
        2 + len(events),
    )


def test_the_first_damage_is_the_only_finding():
    data = logs.log(header(), rolled("blå", 7), event("voided", target=0)) + b"junk\n"
    assert damage(data) == ("bad_reference", 3)


@pytest.mark.parametrize(
    "tail", [b'{"seq":4,"type":"rol', b"\0\0\0\0", b'{"seq":4,"player":"r\xc3']
)
def test_a_torn_tail_is_left_out_with_a_warning(tail):
    verdict = verify(TEXT.encode() + tail)
    assert (verdict.ok, verdict.rolls, verdict.fingerprint) == (True, 2, EVENTS[-1]["hash"][:20])
    assert [(finding.code, finding.line) for finding in verdict.findings] == [("torn_tail", 5)]
    assert damage(TEXT.encode() + tail + b"\n") == ("not_json", 5)


def test_events_are_read_with_every_key():
    keys = {"paw": "blank", "landed": 2, "at": "2024-02-29t23:59:60.50-01:00", "meta": {"id": "æ"}}
    roll = read(logs.log(header(), rolled("rød", 1, **keys))).events[1]
    assert {key: getattr(roll, key) for key in keys} == keys


JOINED = {"format": 2, "name": "Åse", "colour": "grøn", "after": "rød"}
LONGER = header(logs.rules("- " * 13), ("rød", "gul")) | {"type": "setup_corrected", "format": 2}


@pytest.mark.parametrize(
    "events",
    [
        [header(logs.rules(ends="first_home"))],
        [header(logs.rules(finish="bounce"))],
        [
            header(
                players=[
                    {"name": "A", "colour": "rød", "head_start": 1},
                    {"name": "B", "colour": "blå"},
                ]
            )
        ],
        [
            header(
                players=[
                    {"name": "A", "colour": "rød", "head_start": 13},
                    {"name": "B", "colour": "blå"},
                ],
                format=2,
            )
        ],
        [header(), event("left", player="rød")],
        [header(), event("left", format=1, player="rød")],
        [header(), event("left", format=2, player="gul")],
        [header(), rolled("rød", 1, format=2)],
        [header(), event("joined", **JOINED | {"colour": "lilla"})],
        [header(), event("joined", **JOINED, head_start=13)],
        [header(), event("adopted", format=2, rule="max_pieces", value=3)],
        [header(), event("adopted", format=2, rule="ends", value=3)],
        [header(), event("adopted", format=2, rule="step_back", value=-1)],
        [header(), LONGER | {"first": "blå"}],
    ],
)
def test_a_line_that_does_not_fit_its_format(events):
    assert damage(unsealed(*events)) == ("schema", len(events))


def test_a_line_may_name_what_any_earlier_set_up_had_and_is_then_left_out():
    look = event("field_seen", lane="rød", field=13, paw="gul", since=1)
    data = logs.log(header(), LONGER, event("voided", target=1), look, rolled("gul", 1))
    found = gravhund("verify", "-", "--json", stdin=data).json["findings"]
    assert [(f["code"], f["line"]) for f in found] == [("not_in_game", 4), ("not_in_game", 5)]
