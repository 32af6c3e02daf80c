"""Each short cut gives exactly what the long way round gives."""

from operator import or_
from random import Random

import pytest

from gravhund_cli import read, replay
from gravhund_cli.audit.verify import Demands, verify
from gravhund_cli.game import replay as replaying
from gravhund_cli.log import reader
from gravhund_cli.log.fast_reader import read_fast
from gravhund_cli.render.json import verdict_json
from gravhund_cli.season.game_summary import GameResult, LogSummary
from gravhund_cli.season.manifest import manifest_entry
from gravhund_cli.text.verdicts import verdict_lines
from gravhund_cli.text.voice import Voice
from tests.log.test_schemas import mutated
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.random_games import random_game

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


def test_a_skimmed_log_is_what_the_scanner_reads(monkeypatch):
    every = [an_odd_log(Random(seed)) for seed in range(900)]
    quickly = list(map(read, every))
    assert 0.3 < sum(bool(read_fast(data)) for data in every) / len(every) < 0.7
    monkeypatch.setattr(reader, "read_fast", lambda *_: None)
    for data, log in zip(every, quickly, strict=True):
        assert log == read(data), data


@pytest.mark.parametrize("kind", ["game", "evening"])
def test_remembered_rolls_are_those_that_the_engine_plays(kind, monkeypatch):
    every = []
    for seed in range(150):
        random = Random(seed)
        if kind == "game":
            events = random_game(random, unknown=seed % 4 == 0, format_2=seed % 2).events()
        else:
            events = random_evening(random, legal=seed % 2)
        other_dice = [e | {"pips": random.randint(1, 7)} if "pips" in e else e for e in events]
        every += [read(logs.log(*events)), read(logs.log(*other_dice))]

    def in_full(game):
        return game.steps, [step.after.race for step in game.steps], game.findings

    quickly = [in_full(replay(log)) for log in every * 2]
    monkeypatch.setattr(replaying._Replay, "_play_the_ordinary_opening", lambda *_: 0)
    assert quickly == [in_full(replay(log)) for log in every] * 2


def timed_in_part(random):
    """A game that may have come from a sheet, with no times, and gone on at the table."""
    if random.random() < 0.5:
        events = random_evening(random, legal=random.random() < 0.7)
    else:
        events = random_game(random, unknown=random.random() < 0.3, format_2=True).events()
    events = events[: random.randint(1, 2 * len(events))]
    first = random.choice([0, 0, random.randrange(len(events))])
    stamps = [{"at": f"2026-{1 + n % 12:02}-24T15:00:00Z"} for n in range(len(events))]
    return logs.log(*events[:first], *map(or_, events[first:], stamps))


def test_a_log_in_brief_gets_the_verdict_of_the_whole_one():
    def told(data, noted, in_brief):
        log = reader.parse_log(data, in_brief=in_brief)
        demands = Demands(fingerprint=noted, finished=True, winner="rød")
        verdict = verify(log, demands, in_brief=in_brief)
        voice = Voice("da").about("g.jsonl", verdict.game)
        result = not log.damage and GameResult.of(replay(log))
        words = verdict_json(voice, verdict), list(verdict_lines(voice, verdict))
        return *words, LogSummary.of(verdict), manifest_entry(log), result

    shortened = 0
    for seed in range(400):
        random = Random(seed)
        data = an_odd_log(random) if seed % 4 == 0 else timed_in_part(random)
        noted = random.choice(read(data).hashes or ["0" * 20])[:20]
        assert told(data, noted, True) == told(data, noted, False), seed
        brief = verify(reader.parse_log(data, in_brief=True), Demands(), in_brief=True).game
        shortened += bool(brief and brief.untold and None in [e.hash for e in brief.log.events])
    assert shortened > 50
