"""The fast reader gives exactly what the careful one gives."""

from random import Random

import pytest

from gravhund_cli import read
from gravhund_cli.log import reader
from gravhund_cli.log.fast_reader import read_fast
from gravhund_cli.log.seal import sealed_lines
from tests.log.test_schemas import mutated
from tests.support import logs
from tests.support.evenings import random_evening

TIMES = [
    *("2026-12-24T15:00:00+01:00", "2026-12-31T23:59:60.000123Z", "2028-02-29T00:00:00Z"),
    *("2026-02-29T00:00:00Z", "2026-04-31T00:00:00Z", "2026-12-24T24:00:00Z", "i går"),
]
TEXTS = ["100%", "%s", '"}', ',"at":"2026-01-01T00:00:00Z"', "\u2028", "æ" * 1000]
EDITS = [
    *((b'"pips":', b'"pips":1,"pips":'), (b',"type"', b'.0,"type"'), (b'{"seq":', b'{"seq":0')),
    *((b',"hash"', b',"seq":1,"hash"'), (b"\n", b"\r\n"), (b"\n", b"\n\n"), (b"\n", b"")),
    *((b',"hash"', b',"at":"2026-12-24T15:00:00Z","hash"'), (b',"at"', b'.0,"at"')),
    *((b'"type"', b' "type"'), (b'"type"', b'"\\u0074ype"'), (b"r", b"\xff"), (b"1", b"2")),
]


def an_odd_log(random):
    """Mostly whole, and sealed after any change to an event, so that only the schema can tell."""
    events = random_evening(random, legal=True)[: random.randint(1, 25)]
    events.append(logs.event("noted", text=random.choice(TEXTS)))
    if random.random() < 0.8:
        events = [event | {"at": random.choice(TIMES[:2])} for event in events]
    victim = random.randrange(len(events))
    match random.randrange(6):
        case 0:
            events[victim] = mutated(events[victim], random)
        case 1:
            events[victim] |= {"at": random.choice(TIMES)}
        case 2:
            events[victim] |= {"meta": {"at": random.choice(TEXTS)}}
        case 3:
            events.insert(victim, logs.rolled(random.choice(logs.COLOURS), 1, paw="lilla"))
    lines = logs.log(*events).splitlines(keepends=True)
    if random.random() < 0.3:
        lines[victim] = lines[victim].replace(*random.choice(EDITS), 1)
    return b"".join(lines)


@pytest.mark.slow
def test_the_fast_reader_reads_what_the_careful_one_reads(monkeypatch):
    every = [an_odd_log(Random(seed)) for seed in range(900)]
    quickly = list(map(read, every))
    assert 0.3 < sum(bool(read_fast(data)) for data in every) / len(every) < 0.7
    monkeypatch.setattr(reader, "read_fast", lambda *_: None)
    for data, log in zip(every, quickly, strict=True):
        assert log == read(data), data


@pytest.mark.parametrize("seq", [0, 2, 7])
def test_a_wrong_number_is_damage_even_under_a_true_seal(seq):
    events = [logs.header() | {"seq": 0}, logs.rolled("rød", 1) | {"seq": seq}]
    data = sealed_lines("", [{"seq": event["seq"], **event} for event in events])
    assert read_fast(sealed_lines("", [{"seq": 0, **logs.header()}]))
    assert read_fast(data) is None
    assert read(data).damage.code == "sequence"
