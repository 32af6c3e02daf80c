"""Every command that reads a log can show any evening, however odd, in both languages."""

from random import Random

import pytest

from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.readers import calmly
from tests.support.running import gravhund

READING = [
    *(["verify"], ["status"], ["replay"], ["replay", "--json"]),
    *(["replay", "--rules", "sidste-runde"], ["narrate", "--style", "audit"], ["dispute"]),
    *(["dispute", "--winner", "rød"], ["dispute", "--player", "blå", "--front", "3"]),
    *(["dispute", "--roll", "2", "--pips", "1"], ["odds"], ["report", "-o", "-"]),
    *(["ask", "hvem fører"], ["ask", "hvad skete der"], ["ask", "hvor lang er den røde"]),
]


@pytest.mark.parametrize("seed", range(24))
def test_an_evening_is_shown_by_every_command(seed, monkeypatch):
    monkeypatch.setattr("gravhund_cli.odds.chances.BUDGET", 50_000)
    monkeypatch.setattr("gravhund_cli.audit.slip_search.EFFECT_BUDGET", 2000)
    log, lang = (
        logs.write_log(*random_evening(Random(seed), legal=seed % 4 == 0)),
        ("da", "en")[seed % 2],
    )
    expected = calmly("verify", log).code
    for name, *flags in READING:
        may_not_exist = name == "dispute" or "--rules" in flags
        calmly(
            name, log, *flags, "--lang", lang, codes=(expected, 2) if may_not_exist else (expected,)
        )
    assert gravhund("replay", log, "--csv").code == expected
    calmly("new", "next.jsonl", "--like", log, codes=(0, 2, 3))
    calmly("rules", "new", "r.yaml", "--from-log", log, codes=(0,))
    calmly("rules", "show", "r.yaml", codes=(0,))
